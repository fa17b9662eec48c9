//! A sprite redrawn so that each picture is one whole rectangle, as user interfaces need.

use super::draft::{Draft, draw};
use crate::sprite::Map;
use crate::{
    Error, Frame, Options, Packing, Page, Piece, PixelPoint, PixelRect, Result, Slice, SliceKey, Source, Sprite,
};
use foldhash::HashMap;

impl Sprite {
    /// The sprite cut down to one slice. It has the same clips, each frame's canvas is the slice, and the slice's pivot
    /// and nine-patch centre are kept. Like [`untrimmed`](Self::untrimmed), its pictures fill their canvas.
    pub fn slice(&self, name: &str) -> Result<Self> {
        self.cut_slice(name, Some(Packing::default()))
    }

    /// The same sprite with every picture as large as its canvas, for an engine that cannot offset a trimmed one.
    pub fn untrimmed(&self) -> Result<Self> {
        self.cut(|frame| Some(frame.canvas.into()), self.sheet.slices().to_vec(), Some(Packing::default()))
    }

    pub(crate) fn cut_slice(&self, name: &str, packing: Option<Packing>) -> Result<Self> {
        let slices = self.sheet.slices();
        let unknown = || Error::unknown("slice", name, slices.iter().map(|slice| &*slice.name)).in_file(self.path());
        let slice = slices.iter().find(|slice| &*slice.name == name).ok_or_else(unknown)?;
        let keys = slice.keys.iter().map(|key| SliceKey { bounds: key.bounds.size().into(), ..*key }).collect();
        self.cut(|frame| Some(slice.key_at(frame.number)?.bounds), vec![Slice { keys, ..slice.clone() }], packing)
    }

    fn cut(
        &self,
        area_of: impl Fn(&Frame) -> Option<PixelRect>,
        slices: Vec<Slice>,
        packing: Option<Packing>,
    ) -> Result<Self> {
        let mut source = Source { slices, ..self.sheet.source().clone() };
        // Each distinct picture: a piece, or nothing for a blank frame, within an area.
        let mut pictures: HashMap<(Option<Piece>, PixelRect), u32> = HashMap::default();
        for frame in &mut source.frames {
            let Some(area) = area_of(frame) else {
                frame.pieces.clear();
                continue;
            };
            let originals = frame.pieces.iter().copied().map(Some).chain(frame.pieces.is_empty().then_some(None));
            let pieces = originals.map(|original| {
                let next = pictures.len() as u32;
                let (page, part) =
                    (*pictures.entry((original, area)).or_insert(next), original.and_then(|piece| piece.part));
                Piece { page, source: area.size().into(), offset: PixelPoint::default(), part }
            });
            (frame.pieces, frame.canvas) = (pieces.collect(), area.size());
        }
        let mut pictures: Vec<_> = pictures.into_iter().collect();
        pictures.sort_unstable_by_key(|&(_, page)| page);

        let options = Options { packing, ..Options::from(self.sheet.rules().clone()) };
        let sets = 1 + self.maps.len() as u64;
        let redraw = || {
            let limits = &options.limits;
            pictures.iter().try_for_each(|((_, area), _)| limits.check_size(area.size()))?;
            limits.check_pixels(pictures.iter().map(|((_, area), _)| area.size().area()).sum::<u64>() * sets)?;
            let cut_out = |pages: &[Page]| -> Result<Vec<Page>> {
                pictures.iter().map(|&((original, area), _)| Ok(draw(original, pages, area)?.into())).collect()
            };
            let maps = self.maps.iter().map(|map| Ok(Map { name: map.name.clone(), pages: cut_out(&map.pages)? }));
            let (pages, maps, palette) = (cut_out(&self.pages)?, maps.collect::<Result<_>>()?, self.palette.clone());
            let draft = Box::new(Draft { source, pages, maps, palette, is_loose: true, ..Draft::default() });
            let cut = draft.bake(&options, self.files.clone())?;
            Ok(Self { paint: self.paint, unlisted: self.unlisted, warnings: self.warnings.clone(), ..cut })
        };
        redraw().map_err(|error: Error| error.in_file(self.path()))
    }
}
