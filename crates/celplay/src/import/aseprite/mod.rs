//! `.aseprite` and `.ase` files, by `docs/ase-file-specs.md` in Aseprite's repository.

mod bytes;
mod cel;
mod compose;
mod decode;
mod document;
mod palette;
mod parse;
mod plan;
mod surface;
mod tiles;
mod timeline;
mod user_data;

use crate::import::draft::Draft;
use crate::import::layer_roles::{Node, Roles};
use crate::import::painted::Painted;
use crate::{Frame, Layer, Options, Piece, Result};
use compose::Composer;
use document::{Document, LayerKind};
use plan::{Plan, Purpose};
use std::path::Path;

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&parse::FILE_MAGIC.to_le_bytes())
}

pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["ase", "aseprite"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Draft> {
    let mut draft = Draft::default();
    let mut document = parse::document(bytes, &options.rules.limits, &mut draft.warnings)?;
    let nodes = document.layers.iter().map(|layer| Node {
        name: &layer.name,
        parent: layer.parent,
        visible: layer.visible,
        unusable: layer.reference || layer.kind == LayerKind::Unreadable,
    });
    let roles = Roles::new(nodes, options, &mut draft.warnings);
    let plan = Plan::new(&document, &roles.roles, &options.rules.limits, &mut draft.warnings)?;

    draft.source.frames = (0..)
        .zip(&document.frames)
        .map(|(number, frame)| Frame {
            number,
            duration_ms: frame.duration_ms,
            canvas: document.canvas,
            pieces: Default::default(),
            data: Vec::new(),
        })
        .collect();
    let mut painted = Painted::new(roles.shapes);
    draw(&document, &plan, &mut draft, &mut painted)?;

    draft.source.layers = layers(&mut document, &roles.seen);
    draft.source.tags = document.tags;
    draft.source.slices = document.slices;
    draft.source.slices.extend(painted.into_slices());
    draft.source.parts = roles.parts;
    Ok(draft)
}

/// Composes each picture of the plan once, and hands it to every frame that shows it.
fn draw(document: &Document<'_>, plan: &Plan, draft: &mut Draft, painted: &mut Painted) -> Result<()> {
    let mut composer = Composer::new(document, plan);
    let mut pieces: Vec<Option<Piece>> = Vec::with_capacity(plan.pictures.len());
    for picture in &plan.pictures {
        let composed = composer.compose(picture, &mut draft.warnings);
        let trimmed = composed.map_err(|error| error.at(format!("frame {}", picture.frame)))?.trimmed();
        pieces.push(trimmed.map(|(image, margin)| {
            let (page, source) = if picture.is_shape { (0, image.size().into()) } else { draft.add_picture(image) };
            Piece { page, source, offset: picture.bounds.corner() + margin, part: None }
        }));
    }
    for showing in &plan.showings {
        let Some(piece) = pieces[showing.picture] else { continue };
        match showing.purpose {
            Purpose::Piece(part) => draft.source.frames[showing.frame as usize].pieces.push(Piece { part, ..piece }),
            Purpose::Shape(shape) => painted.add(shape, showing.frame, piece.on_canvas()),
        }
    }
    Ok(())
}

fn layers(document: &mut Document<'_>, seen: &[bool]) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::with_capacity(document.layers.len());
    for layer in &mut document.layers {
        let (name, user_data) = (layer.name.clone(), std::mem::take(&mut layer.user_data));
        let group = layer.parent.map(|parent| layers[parent].name.clone());
        layers.push(Layer { name, group, user_data, cel_texts: Vec::new() });
    }
    for (number, frame) in (0..).zip(&document.frames) {
        for cel in document.cels[frame.cels.clone()].iter().filter(|cel| seen[cel.layer]) {
            if let Some(text) = &document.bitmaps[cel.bitmap].text {
                layers[cel.layer].cel_texts.push((number, text.clone()));
            }
        }
    }
    layers
}
