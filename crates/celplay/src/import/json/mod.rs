//! Aseprite's JSON exports, Array and Hash alike, and the packs that celplay writes in their form.

mod assemble;
mod blank_clips;
mod document;
mod fields;
mod flatten;
mod images;
mod layers;
mod parse;
mod placement;
mod recolour;
mod split_grid;

#[cfg(feature = "export")]
pub(crate) use document::{PackInfo, PackedPart};
pub(super) use images::ImageSearch;

use super::draft::Draft;
use super::patterns::Patterns;
use crate::pixels::{Pixel, straight};
use crate::sprite::member::Member;
use crate::sprite::{ImageName, Paint, check_pieces};
use crate::{Error, Image, Options, Page, Piece, Result, Warning};
use flatten::Stack;
use foldhash::HashMap;
use serde::Deserialize;
use std::borrow::Cow;

/// The version of `meta.celplay` that is written, and the latest that is read.
pub(crate) const PACK_VERSION: u32 = 2;
/// What Aseprite gives a new frame.
const DEFAULT_DURATION_MS: u32 = 100;
/// Work that grows with the product of two lists counts against the limit `steps`, at this rate.
const TRIES_A_STEP: u64 = 8;

/// An export that has been read, and waits for its images.
#[derive(Debug)]
pub(super) struct Export {
    draft: Box<Draft>,
    /// The frame and the index of each piece that lies rotated on the sheet.
    turned: Vec<(usize, usize)>,
    /// Set for a split-layer export.
    stack: Option<Box<Stack>>,
    /// The tags whose frames were all left out for being empty.
    blank_tags: Vec<usize>,
}

impl Export {
    /// The export, and the images that it needs.
    pub fn read(bytes: &[u8], options: &Options) -> Result<(Self, Vec<ImageName>)> {
        parse::with_document(bytes, &options.limits, |document| {
            let split_grid = split_grid::take_apart(document)?;
            let mut skipped = Patterns::new(&options.skip_tags);
            for tag in document.meta.frame_tags.iter_mut().flatten() {
                tag.is_left_out = skipped.matches(&tag.name, &tag.name);
            }
            let mut placement = placement::place(document, &options.limits)?;
            placement.warnings.extend(split_grid);
            assemble::export(document, &mut placement, options)
        })
    }

    /// Finishes it. A pack brings the options that it was made with, wherever the caller has left the default.
    pub fn with_pages(
        self,
        mut pages: Vec<Page>,
        palette: Option<&[Pixel]>,
        options: &mut Cow<'_, Options>,
    ) -> Result<Box<Draft>> {
        let Self { mut draft, turned, stack, blank_tags } = self;
        let page_count = pages.len() / (1 + draft.maps.len());
        draft.maps.iter_mut().rev().for_each(|map| map.pages = pages.split_off(pages.len() - page_count));
        check_pieces(&draft.source, &pages)?;
        let has_pixels = !pages[0].is_missing() && pages[0].foreign_file().is_none();
        let mut unswapped = None;
        if let Some(palette) = palette {
            let pieces = draft.source.frames.iter().flat_map(|frame| &frame.pieces).enumerate();
            let drawn = pieces.filter(|&(index, _)| stack.as_ref().is_none_or(|stack| stack.draws(index)));
            let swapped =
                recolour::by_index(&pages[0], palette, drawn.map(|(_, piece)| piece.source), &options.limits)?;
            unswapped = Some(std::mem::replace(&mut pages[0], swapped.into()));
        }
        draft.pages = pages;
        if !turned.is_empty() {
            turn_upright(&mut draft, &turned, has_pixels, options)?;
        }
        if let Some(stack) = stack {
            stack.flatten(&mut draft, has_pixels, unswapped, &options.limits)?;
        }
        blank_clips::add(&mut draft, &blank_tags, &options.limits)?;
        if draft.members.windows(2).any(|two| two[0].options != two[1].options) {
            let rules = |member: &Member| {
                let mut own = Options::from(options.rules());
                own.take_rules_of(&member.import_options()?);
                Ok(own.rules())
            };
            draft.members.rules = draft.members.iter().map(rules).collect::<Result<_>>()?;
        }
        let member = options.sprite.as_ref().map_or(draft.members.first(), |title| draft.members.find(title).ok());
        if let Some(packed) = member.map(Member::import_options).transpose()? {
            let options = options.to_mut();
            options.take_rules_of(&packed);
            // The pages are as this load asks, whichever way they were packed.
            if packed.premultiply && std::mem::take(&mut options.premultiply) {
                draft.paint = Paint::Premultiplied;
            } else if packed.premultiply {
                for page in draft.pages.iter_mut().filter(|page| !page.is_missing()) {
                    *page = page.image()?.map(straight).into();
                }
            }
        }
        Ok(draft)
    }
}

impl Options {
    fn take_rules_of(&mut self, packed: &Self) {
        if self.hitbox == Self::new().hitbox {
            self.hitbox.clone_from(&packed.hitbox);
        }
        self.pivot = self.pivot.take().or_else(|| packed.pivot.clone());
        self.origin = self.origin.take().or_else(|| packed.origin.clone());
        self.inner_tags &= packed.inner_tags;
    }
}

impl Member {
    /// The options that it was loaded with. Their paths start from the pack's folder.
    pub fn import_options(&self) -> Result<Options> {
        let read = self.options.as_ref().map_or_else(|| Ok(Options::new()), Options::deserialize);
        read.map_err(|cause| Error::invalid(format!("the options of {:?}: {cause}", self.title)).help("pack it again"))
    }
}

fn turn_upright(draft: &mut Draft, turned: &[(usize, usize)], has_pixels: bool, options: &Options) -> Result<()> {
    let (mut upright, mut pixels) = (HashMap::<_, Piece>::default(), 0);
    for &(frame, index) in turned {
        let Piece { source, offset, .. } = draft.source.frames[frame].pieces[index];
        if has_pixels && !upright.contains_key(&source) {
            pixels += source.size().area();
            options.limits.check_pixels(pixels)?;
            let picture = Image::upright(draft.pages[0].image()?.view(source));
            upright.insert(source, draft.add_picture(picture, offset));
        }
        let blank = Piece { page: 0, source: Default::default(), offset, part: None };
        draft.source.frames[frame].pieces[index] = Piece { offset, ..*upright.get(&source).unwrap_or(&blank) };
    }
    if !has_pixels {
        let message = "its rotated frames are blank, because there is no image to turn them in";
        draft.warnings.push(Warning::new("no-image", message));
    }
    Ok(())
}
