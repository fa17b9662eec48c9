//! One update at 60 Hz, of sprites at random phases over the clips in the folder.

use celplay::{Crowd, Options, PixelRect, Play, Playhead, Sheet, Source, Tag};
use celplay_bench::Outcome;
use celplay_bench::measure::{Row, race};
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

const MOST_CLIPS: usize = 64;
/// A crowd divides to find a deadline, but not at speed 1. This is so close to 1 that the steps come as often.
const OTHER_SPEED: f32 = 1.01;
const DT: Duration = Duration::from_nanos(16_666_667);

pub fn run(files: &[PathBuf]) -> Outcome<Vec<Row>> {
    let clips = durations_of_clips(files);
    let mut source = Source::default();
    for (index, durations) in clips.iter().enumerate() {
        source = source.with_clip(
            Tag::new(index.to_string()),
            vec![PixelRect::new(0, 0, 1, 1); durations.len()],
            durations,
        )?;
    }
    let sheet = source.bake()?;
    let frame = |(index, &ms): (usize, &u32)| benimator::Frame::new(index, Duration::from_millis(ms.into()));
    let animations: Vec<_> =
        clips.iter().map(|clip| benimator::Animation::from_frames(clip.iter().enumerate().map(frame))).collect();

    let sizes = [time(1_000, 1.0, &sheet, &animations)?, time(100_000, 1.0, &sheet, &animations)?];
    let mut rows = Vec::new();
    for (way, case) in ["playhead", "crowd"].into_iter().enumerate() {
        let row = |case: String, &(count, times): &(usize, [f64; 3])| {
            Row::new(case, times[way], format!("each of {count} sprites, on {} clips", clips.len()))
                .against("benimator", times[2])
        };
        let worst = sizes.iter().min_by(|(_, a), (_, b)| (a[2] / a[way]).total_cmp(&(b[2] / b[way])));
        rows.extend(worst.map(|size| row(case.to_owned(), size)));
        rows.extend(sizes.iter().map(|size| row(format!("{case}-{}", size.0), size)));
    }
    let (count, times) = time(100_000, OTHER_SPEED, &sheet, &animations)?;
    let note = format!("each of {count} sprites, at speed {OTHER_SPEED}");
    rows.push(Row::new("crowd-other-speed", times[1], note).against("benimator", times[2]));
    Ok(rows)
}

/// A seeded choice among the clips that have more than one frame.
fn durations_of_clips(files: &[PathBuf]) -> Vec<Vec<u32>> {
    let mut clips = Vec::new();
    for sprite in files.iter().filter_map(|file| Options::new().unpacked().load(file).ok()) {
        let duration = |frame: usize| sprite.sheet().frames()[frame].duration_ms;
        clips.extend(sprite.sheet().clips().map(|clip| clip.cycle_frames().map(duration).collect::<Vec<_>>()));
    }
    if clips.iter().any(|clip| clip.len() > 1) {
        clips.retain(|clip| clip.len() > 1);
    }
    fastrand::Rng::with_seed(1).choose_multiple(clips, MOST_CLIPS)
}

/// The time for each sprite: as playheads, as a crowd, and in benimator.
fn time(count: usize, speed: f32, sheet: &Sheet, animations: &[benimator::Animation]) -> Outcome<(usize, [f64; 3])> {
    let (mut random, mut heads, mut crowd, mut states) =
        (fastrand::Rng::with_seed(2), Vec::new(), Crowd::new(sheet), Vec::new());
    for _ in 0..count {
        let (clip, phase) = (random.usize(..animations.len()), Duration::from_micros(random.u64(..10_000_000)));
        let (mut head, mut state) =
            (Playhead::new(sheet, Play::new(&clip.to_string()).speed(speed))?, benimator::State::new());
        head.advance(sheet, phase);
        state.update(&animations[clip], phase);
        heads.push(head);
        crowd.push(head);
        states.push((state, &animations[clip]));
    }
    let times = race(
        101,
        [
            &mut || {
                let dt = black_box(DT);
                black_box(&mut heads).iter_mut().for_each(|head| _ = head.advance(sheet, dt));
            },
            &mut || black_box(&mut crowd).advance(black_box(DT)),
            &mut || {
                let dt = black_box(DT);
                black_box(&mut states).iter_mut().for_each(|(state, animation)| state.update(animation, dt));
            },
        ],
    );
    Ok((count, times.map(|time| time / count as f64)))
}
