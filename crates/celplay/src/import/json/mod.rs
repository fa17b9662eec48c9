//! Aseprite's JSON exports, Array and Hash alike, and the packs that celplay writes in their form.

mod assemble;
mod default_keys;
mod document;
mod fields;
mod flatten;
mod image_path;
mod key;
mod own_keys;
mod parse;
mod placement;
mod split_grid;
mod sprites;

#[cfg(feature = "export")]
pub(crate) use document::PackInfo;
pub(crate) use image_path::ImageName;

use crate::import::draft::Draft;
use crate::sprite::check_pieces;
use crate::{Options, Page, Result, Rules};
use flatten::Stack;

/// The version of `meta.celplay` that is written, and the latest that is read.
pub(crate) const PACK_VERSION: u32 = 1;
/// Work that grows with the product of two lists counts against the limit `steps`, at this rate.
const TRIES_A_STEP: u64 = 8;

/// An export that has been read, and waits for its images.
#[derive(Debug)]
pub(crate) struct Export {
    draft: Draft,
    /// One for each page that is still to be settled.
    pub images: std::collections::VecDeque<ImageName>,
    /// Set for a split-layer export.
    stack: Option<Stack>,
}

impl Export {
    pub fn read(bytes: &[u8], options: &Options) -> Result<Self> {
        parse::with_document(bytes, &options.rules.limits, |document| {
            let split_grid = split_grid::take_apart(document)?;
            let mut placement = placement::place(document, &options.rules.limits)?;
            placement.warnings.extend(split_grid);
            assemble::export(document, placement, options)
        })
    }

    /// Finishes it. A pack brings the rules that it was made with, wherever the caller has left the default.
    pub fn with_pages(mut self, pages: Vec<Page>, Options { rules, sprite, .. }: &mut Options) -> Result<Draft> {
        check_pieces(&self.draft.source, &pages)?;
        self.draft.pages = pages;
        if let Some(stack) = self.stack {
            stack.flatten(&mut self.draft, &rules.limits)?;
        }
        let member =
            self.draft.members.iter().find(|member| sprite.as_ref().is_none_or(|title| *title == member.title));
        if let Some(packed) = member.and_then(|member| member.options.as_ref()) {
            let default = Rules::default();
            for (own, default, packed) in [
                (&mut rules.hitbox, default.hitbox, &packed.rules.hitbox),
                (&mut rules.pivot, default.pivot, &packed.rules.pivot),
            ] {
                if *own == default {
                    own.clone_from(packed);
                }
            }
            rules.inner_tags &= packed.rules.inner_tags;
        }
        Ok(self.draft)
    }
}
