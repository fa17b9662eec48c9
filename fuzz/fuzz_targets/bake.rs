//! The bake, on sources that no reader has tidied.
#![no_main]

use celplay::{Direction, Frame, PixelPoint, PixelRect, Size, Slice, SliceKey, Source, Tag};

/// For each frame, the gap before it and its duration.
type Frames = Vec<(u8, u32)>;
/// For each tag: name, ends, direction, repeat, and whether it is a clip.
type Tags = Vec<(u8, [u8; 2], u8, u16, bool)>;
/// For each key of each slice: frame, corner, size and pivot.
type Slices = Vec<Vec<(u8, [i32; 2], [u32; 2], Option<[i32; 2]>)>>;

const NAMES: [&str; 5] = ["", "a", "a#2", "hitbox", "default"];

libfuzzer_sys::fuzz_target!(|input: (Frames, Tags, Slices)| {
    let (mut source, name) = (Source::default(), |index: u8| NAMES[usize::from(index) % NAMES.len()]);
    for (gap, duration_ms) in input.0 {
        let number = source.timeline_len() + u32::from(gap / 200);
        source.frames.push(Frame {
            number,
            duration_ms,
            canvas: Size::new(1, 1),
            pieces: Default::default(),
            data: Vec::new(),
        });
    }
    for (index, [from, to], direction, repeat, is_clip) in input.1 {
        let tag = Tag::new(name(index)).frames((from % 32).into()..=(to % 32).into()).repeat(repeat);
        source.tags.push(Tag { is_clip, ..tag.direction(Direction::ALL[usize::from(direction % 4)]) });
    }
    for (index, keys) in (0..=u8::MAX).zip(input.2) {
        let keys = keys.into_iter().map(|(frame, [x, y], [w, h], pivot)| SliceKey {
            frame: (frame % 32).into(),
            bounds: PixelRect::new(x, y, w, h),
            center: None,
            pivot: pivot.map(|[x, y]| PixelPoint::new(x, y)),
        });
        source.slices.push(Slice { name: name(index).into(), keys: keys.collect(), ..Slice::default() });
    }
    if let Ok(sheet) = source.bake_with(&celplay_fuzz::options().rules()) {
        celplay_fuzz::play(&sheet);
    }
});
