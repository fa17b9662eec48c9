//! What every fuzz target does with an input that loads.

use celplay::{Animator, Limits, Options, Play, Sheet, Ticks};

/// Small limits keep each run quick. The code that checks them is the same.
pub fn options() -> Options {
    Options::new().limits(Limits { frames: 2_000, side: 512, pixel_bytes: 1 << 21, steps: 5_000, ..Limits::default() })
}

/// Plays some clips both ways, and checks that splitting the time changes nothing.
pub fn play(sheet: &Sheet) {
    for (clip, speed) in sheet.clips().zip([1.0, -1.0, 0.37]) {
        let mut split = Animator::new(sheet);
        split.play(Play::new(clip.id()).speed(speed)).unwrap();
        split.queue(Play::default()).unwrap();
        let mut whole = split.clone();
        let events: Vec<_> = [0, 30, 100, 70].into_iter().flat_map(|ms| split.advance(Ticks::from_ms(ms))).collect();
        assert!(whole.advance(Ticks::from_ms(200)).eq(events));
        assert_eq!(split.playhead(), whole.playhead());
        whole.restore(&split.snapshot()).unwrap();
        assert_eq!(split.playhead(), whole.playhead());
        assert!(split.pose().flip_x(true).boxes().all(|found| found.rect.w > 0.0));
    }
}
