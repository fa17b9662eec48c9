//! What both readers fill, and its way to a [`Sprite`].

use crate::pixels::{BlendMode, OVERDRAW, Pixel, premultiplied};
use crate::sprite::member::Members;
use crate::sprite::{Map, Paint, Unlisted, atlas};
use crate::{
    Image, Limits, Name, Options, Page, Part, Piece, PixelPoint, PixelRect, Result, Slice, Source, Sprite, Warning,
};
use foldhash::{HashMap, HashSet};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// A sprite before baking. It is large, and so is handed on in a box.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub source: Source,
    pub pages: Vec<Page>,
    pub paint: Paint,
    pub maps: Vec<Map>,
    pub palette: Vec<Pixel>,
    /// The slices of `boxes:` layers, whose order is settled.
    pub patches: Vec<Slice>,
    pub warnings: Vec<Warning>,
    /// Whether celplay drew any of its pages, as single pictures that may be packed.
    pub is_loose: bool,
    pub members: Members,
    pub unlisted: Unlisted,
}

/// A picture of a `map:` layer: the map's index, and a piece on the draft's own pages.
pub(crate) type MapPiece = (usize, Piece);

impl Draft {
    /// Adds a picture as a page of its own, and gives a piece that shows it with its corner here on the canvas.
    pub fn add_picture(&mut self, picture: Image, offset: PixelPoint) -> Piece {
        let piece = Piece { page: self.pages.len() as u32, source: picture.size().into(), offset, part: None };
        self.pages.push(picture.into());
        self.is_loose = true;
        piece
    }

    /// Like [`add_picture`](Self::add_picture), without its transparent margins. `None` if nothing is painted.
    pub fn add_trimmed(&mut self, picture: Image, offset: PixelPoint) -> Option<Piece> {
        picture.trimmed().map(|(picture, margin)| self.add_picture(picture, offset + margin))
    }

    pub fn drop_unused_pages(&mut self) {
        let (pages, mut kept) = (std::mem::take(&mut self.pages), HashMap::<u32, u32>::default());
        for piece in self.source.frames.iter_mut().flat_map(|frame| &mut frame.pieces) {
            piece.page = *kept.entry(piece.page).or_insert_with(|| {
                self.pages.push(pages[piece.page as usize].clone());
                self.pages.len() as u32 - 1
            });
        }
    }

    /// Redraws each picture beside the same area of every map, which grows to hold all that the maps paint.
    /// `painted` has the pieces of the maps for each frame.
    pub fn add_maps(&mut self, names: Vec<Name>, painted: &[Vec<MapPiece>], limits: &Limits) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let pages = std::mem::take(&mut self.pages);
        self.maps = names.into_iter().map(|name| Map { name, pages: Vec::new() }).collect();
        let (mut known, mut pixels, mut work) = (HashMap::<(Option<Piece>, Vec<MapPiece>), Piece>::default(), 0, 0);
        for (index, painted) in painted.iter().enumerate() {
            let pieces = std::mem::take(&mut self.source.frames[index].pieces);
            let bare = bare_parts(&pieces, painted, &self.source.parts);
            let pictures = pieces.into_iter().map(|piece| (Some(piece), piece.part));
            for (picture, part) in bare.into_iter().map(|part| (None, part)).chain(pictures) {
                let key = (picture, maps_of(part, painted, &self.source.parts));
                let widening = key.1.iter().map(|&(_, piece)| piece).filter(|map| map.part == part);
                let areas = picture.into_iter().chain(widening).map(|piece| piece.on_canvas());
                let Some(area) = areas.reduce(PixelRect::union) else { continue };
                if !known.contains_key(&key) {
                    pixels += area.size().area() * (1 + self.maps.len() as u64);
                    work += area.size().area() * painted.len() as u64;
                    limits.check_pixels(pixels.max(work / OVERDRAW))?;
                    for (map, Map { pages: own, .. }) in self.maps.iter_mut().enumerate() {
                        let pieces = key.1.iter().filter(|&&(other, _)| other == map).map(|&(_, piece)| piece);
                        own.push(draw(pieces, &pages, area)?.into());
                    }
                    let piece = self.add_picture(draw(picture, &pages, area)?, area.corner());
                    known.insert(key.clone(), Piece { part, ..piece });
                }
                self.source.frames[index].pieces.push(known[&key]);
            }
        }
        Ok(())
    }

    pub fn bake(mut self: Box<Self>, options: &Options, files: Vec<PathBuf>) -> Result<Sprite> {
        if let Some(packing) = options.packing.filter(|_| self.is_loose) {
            (self.pages, self.maps) =
                atlas::pack_loose(&mut self.source, &self.pages, &self.maps, packing, &options.limits)?;
        }
        for page in self.pages.iter_mut().filter(|page| options.premultiply && !page.is_missing()) {
            *page = page.image()?.map(premultiplied).into();
        }
        let paint = if options.premultiply { Paint::Premultiplied } else { self.paint };
        let Self { source, pages, maps, palette, mut warnings, members, unlisted, .. } = *self;
        let sheet = source.bake_with(&options.rules())?;
        warnings.extend_from_slice(sheet.warnings());
        Ok(Sprite { sheet, pages, paint, maps, palette, warnings, files, members, unlisted })
    }
}

/// The parts that need a blank picture to carry their maps, having none on this frame. `None` is the sprite itself.
fn bare_parts(pictures: &[Piece], painted: &[MapPiece], parts: &[Part]) -> BTreeSet<Option<u32>> {
    let mut carried = HashSet::default();
    for picture in pictures {
        let shows = owners(picture.part, parts).flatten().all(|part| parts[part as usize].visible);
        let carries = |map: &Piece| map.part == picture.part || shows && picture.on_canvas().contains(map.on_canvas());
        carried.extend(maps_of(picture.part, painted, parts).into_iter().filter(|(_, map)| carries(map)));
    }
    painted.iter().filter(|&map| !carried.contains(map)).map(|(_, piece)| piece.part).collect()
}

/// A part, each part around it, and then the sprite itself.
fn owners(part: Option<u32>, parts: &[Part]) -> impl Iterator<Item = Option<u32>> {
    std::iter::successors(Some(part), |owner| owner.map(|owner| parts[owner as usize].parent))
}

/// The pieces of each map that a part takes: its own, or else those of the nearest part around it, or the sprite's.
fn maps_of(part: Option<u32>, painted: &[MapPiece], parts: &[Part]) -> Vec<MapPiece> {
    let mut taken = Vec::<MapPiece>::new();
    for owner in owners(part, parts) {
        let is_new = |map: usize| taken.iter().all(|&(other, _)| other != map);
        let own = Vec::from_iter(painted.iter().copied().filter(|&(map, piece)| piece.part == owner && is_new(map)));
        taken.extend(own);
    }
    taken
}

/// What these pieces show within an area of the canvas.
pub(super) fn draw(pieces: impl IntoIterator<Item = Piece>, pages: &[Page], area: PixelRect) -> Result<Image> {
    let mut image = Image::new(area.size());
    for piece in pieces {
        let view = pages[piece.page as usize].image()?.view(piece.source);
        image.draw(view, piece.offset - area.corner(), u8::MAX, BlendMode::Normal);
    }
    Ok(image)
}
