use celplay_core::*;

pub fn ms(ms: u64) -> Ticks {
    Ticks::from_ms(ms)
}

/// Frames of these lengths, each 8 pixels square.
pub fn timeline(durations: &[u32]) -> Source {
    let cells = (0..durations.len() as i32).map(|index| PixelRect::new(8 * index, 0, 8, 8));
    Source { tags: Vec::new(), ..Source::default().with_clip(Tag::new(""), cells, durations).unwrap() }
}

pub fn tagged(frames: usize, tags: impl IntoIterator<Item = Tag>) -> Source {
    Source { tags: tags.into_iter().collect(), ..timeline(&vec![100; frames]) }
}

pub fn tag(name: &str, frames: std::ops::RangeInclusive<u32>) -> Tag {
    Tag::new(name).frames(frames)
}

pub fn key(frame: u32, bounds: [i32; 4], pivot: Option<[i32; 2]>) -> SliceKey {
    let bounds = PixelRect::new(bounds[0], bounds[1], bounds[2] as u32, bounds[3] as u32);
    SliceKey { frame, bounds, center: None, pivot: pivot.map(|[x, y]| PixelPoint::new(x, y)) }
}

pub fn slice(name: &str, keys: impl IntoIterator<Item = SliceKey>) -> Slice {
    Slice { name: name.into(), keys: keys.into_iter().collect(), ..Slice::default() }
}

/// `idle` 0-1, `walk` 2-5 and `run` 6-7 loop. `attack` 8-10 plays once, and its 40 ms middle frame has `hit` and `blade`.
/// Every other frame lasts 100 ms.
pub fn hero_source() -> Source {
    let mut source =
        tagged(11, [tag("idle", 0..=1), tag("walk", 2..=5), tag("run", 6..=7), tag("attack", 8..=10).repeat(1)]);
    source.frames[2].data.push("step".into());
    source.frames[6].data.push("step".into());
    source.frames[9].data.push("hit".into());
    source.frames[9].duration_ms = 40;
    source.slices = vec![
        slice("hitbox", [key(0, [2, 1, 3, 7], Some([1, 7]))]),
        slice("blade", [key(9, [5, 2, 6, 2], None), key(10, [0; 4], None)]),
    ];
    source
}

pub fn hero() -> Sheet {
    hero_source().bake().unwrap()
}

pub fn all(events: impl IntoIterator<Item = Event>) -> Vec<String> {
    events.into_iter().map(|event| event.to_string()).collect()
}

/// Without the frame events.
pub fn told(events: impl IntoIterator<Item = Event>) -> Vec<String> {
    all(events.into_iter().filter(|event| event.kind() != "frame"))
}

pub fn playing<'a>(play: impl Into<Play<'a>>) -> Animator {
    let mut animator = Animator::new(&hero());
    animator.play(play).unwrap();
    animator.advance(0.0);
    animator
}
