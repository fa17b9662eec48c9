//! One update at 60 Hz, of sprites at random phases over the clips in the folder.

mod machine;

use benimator::Animation;
use celplay::{Crowd, Options, PixelRect, Play, Playhead, Sheet, Source, Tag};
use celplay_bench::Outcome;
use celplay_bench::inputs::KNIGHT;
use celplay_bench::measure::{Row, race};
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

const MOST_CLIPS: usize = 64;
const CROWDS: [usize; 2] = [1_000, 100_000];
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
    let both_ways = |clip: &Vec<u32>| {
        let frames = clip.iter().enumerate().map(frame);
        [Animation::from_frames(frames.clone()), Animation::from_frames(frames.rev())]
    };
    let animations: Vec<_> = clips.iter().map(both_ways).collect();

    let mut rows = Vec::new();
    for (is_mixed, cases) in [(false, &[("playhead", 0), ("crowd", 1)][..]), (true, &[("crowd-mixed", 1)])] {
        let sizes = CROWDS.iter().map(|&count| Ok((count, time(count, is_mixed, &sheet, &animations)?)));
        let sizes = sizes.collect::<Outcome<Vec<_>>>()?;
        for &(case, way) in cases {
            let row = |case: String, &(count, times): &(usize, [f64; 3])| {
                Row::new(case, times[way], format!("each of {count} sprites, on {} clips", clips.len()))
                    .against("benimator", times[2])
            };
            let worst = sizes.iter().min_by(|(_, a), (_, b)| (a[2] / a[way]).total_cmp(&(b[2] / b[way])));
            rows.extend(worst.map(|size| row(case.to_owned(), size)));
            rows.extend(sizes.iter().map(|size| row(format!("{case}-{}", size.0), size)));
        }
    }
    rows.extend(machine::run(celplay::from_bytes(KNIGHT)?.sheet())?);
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
///
/// In a mixed crowd each has a speed from 0.5 to 1.5, a sixth play backwards, and a sixth are finite, with repeats
/// enough that none is let off by finishing. benimator has neither speeds nor repeats: it loops, frames reversed where
/// need be, and is handed each sprite's `dt` ready scaled.
fn time(count: usize, is_mixed: bool, sheet: &Sheet, animations: &[[Animation; 2]]) -> Outcome<[f64; 3]> {
    let (mut random, mut crowd) = (fastrand::Rng::with_seed(2), Crowd::new(sheet));
    let (mut heads, mut states, mut scaled_dts) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..count {
        let (clip, phase) = (random.usize(..animations.len()), Duration::from_micros(random.u64(..10_000_000)));
        let (speed, sort) = if is_mixed { (0.5 + random.f32(), random.u8(..6)) } else { (1.0, u8::MAX) };
        let (name, is_backwards, repeat) = (clip.to_string(), sort == 0, if sort == 1 { u16::MAX } else { 0 });
        let play = Play::new(&name).speed(if is_backwards { -speed } else { speed }).repeat(repeat);
        let (mut head, mut state) = (Playhead::new(sheet, play)?, benimator::State::new());
        let animation = &animations[clip][usize::from(is_backwards)];
        head.advance(sheet, phase);
        state.update(animation, phase.mul_f32(speed));
        heads.push(head);
        crowd.push(head);
        states.push((state, animation));
        scaled_dts.push(DT.mul_f32(speed));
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
                let (dt, states) = (black_box(DT), black_box(&mut states).iter_mut());
                if is_mixed {
                    states.zip(&scaled_dts).for_each(|((state, animation), &dt)| state.update(animation, dt));
                } else {
                    states.for_each(|(state, animation)| state.update(animation, dt));
                }
            },
        ],
    );
    Ok(times.map(|time| time / count as f64))
}
