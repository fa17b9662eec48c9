//! A slice's own picture, for sheets of buttons and panels.

use crate::sprite::Draft;
use crate::{Error, Frame, Options, Packing, Piece, PixelPoint, Pose, Result, Slice, SliceKey, Source, Sprite};

impl Sprite {
    /// The sprite cut down to one slice. It has the same clips, each frame's canvas is the slice, and the slice's pivot
    /// and nine-patch centre are kept. Its pictures are not trimmed, so each is one rectangle that can be stretched.
    pub fn slice(&self, name: &str) -> Result<Self> {
        self.cut_slice(name, Some(Packing::default())).map_err(|error| error.in_file(self.path()))
    }

    pub(crate) fn cut_slice(&self, name: &str, packing: Option<Packing>) -> Result<Self> {
        let slices = self.sheet.slices();
        let slice = slices.iter().find(|slice| &*slice.name == name);
        let slice = slice.ok_or_else(|| Error::unknown("slice", name, slices.iter().map(|slice| &*slice.name)))?;
        let areas = self.sheet.frames().iter().filter_map(|frame| slice.key_at(frame.number));
        self.sheet
            .rules()
            .limits
            .check_pixels(areas.fold(0, |sum, key| key.bounds.size().area().saturating_add(sum)))?;

        let at_corner = |key: &SliceKey| SliceKey { bounds: key.bounds.size().into(), ..*key };
        let Source { tags, layers, .. } = self.sheet.source();
        let slices = vec![Slice { keys: slice.keys.iter().map(at_corner).collect(), ..slice.clone() }];
        let source = Source { tags: tags.clone(), layers: layers.clone(), slices, ..Source::default() };
        let mut draft = Draft { source, ..Draft::default() };
        for (index, frame) in self.sheet.frames().iter().enumerate() {
            let (mut pieces, mut canvas) = (Vec::new(), frame.canvas);
            if let Some(key) = slice.key_at(frame.number) {
                let (page, source) = draft.add_picture(self.draw(&Pose::new(&self.sheet, index), key.bounds)?);
                pieces.push(Piece { page, source, offset: PixelPoint::default(), part: None });
                canvas = key.bounds.size();
            }
            draft.source.frames.push(Frame { canvas, pieces, data: frame.data.clone(), ..*frame });
        }
        let options = Options { rules: self.sheet.rules().clone(), packing, ..Options::default() };
        Ok(Self { warnings: self.warnings.clone(), ..draft.bake(&options, self.files.clone())? })
    }
}
