//! The tags and slice chunks.

use super::bytes::Bytes;
use crate::{Direction, Result, Slice, SliceKey, Tag, Warning};

pub(super) fn read_tags(mut chunk: Bytes<'_>, tags: &mut Vec<Tag>) -> Result<()> {
    let count = chunk.word()?;
    chunk.skip(8)?;
    for _ in 0..count {
        let (from, to, direction, repeat) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
        chunk.skip(6)?;
        let [r, g, b, _] = chunk.array()?;
        let direction = Direction::ALL.get(usize::from(direction)).copied().unwrap_or_default();
        let mut tag = Tag::new(chunk.string()?).frames(from.into()..=to.into()).direction(direction).repeat(repeat);
        tag.user_data.color = Some([r, g, b, 255]);
        tags.push(tag);
    }
    Ok(())
}

/// Aseprite opens a file whose tags reach past its last frame, and plays what there is.
pub(super) fn fit_tags(tags: &mut Vec<Tag>, frames: u32, warnings: &mut Vec<Warning>) {
    tags.retain_mut(|tag| {
        let Tag { name, from, to, .. } = tag;
        let has_frames = *from < frames && from <= to;
        if *to >= frames || !has_frames {
            let outcome = if has_frames { "it ends early" } else { "it is left out" };
            let message = format!("tag {name:?} is on frames {from}-{to}, but the sprite has {frames}, so {outcome}");
            warnings.push(Warning::new("tag-out-of-range", message));
            *to = frames - 1;
        }
        has_frames
    });
}

pub(super) fn read_slice(chunk: &mut Bytes<'_>) -> Result<Slice> {
    const HAS_CENTER: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    const NO_PIVOT: crate::PixelPoint = crate::PixelPoint::new(i32::MIN, i32::MIN);
    let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
    let key = |_| {
        let (frame, bounds) = (chunk.dword()?, chunk.rect()?);
        let center = (flags & HAS_CENTER != 0).then(|| chunk.rect()).transpose()?;
        let pivot = (flags & HAS_PIVOT != 0).then(|| chunk.point()).transpose()?;
        let pivot = pivot.filter(|&pivot| pivot != NO_PIVOT);
        Ok(SliceKey { frame, bounds, center: center.filter(|center| !center.is_empty()), pivot })
    };
    Ok(Slice { name, keys: (0..count).map(key).collect::<Result<_>>()?, ..Slice::default() })
}
