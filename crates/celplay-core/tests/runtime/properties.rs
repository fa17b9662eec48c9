//! Seeded properties, over random sheets and plays.

use crate::machine::{fighter, running};
use crate::support::*;
use celplay_core::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const CLIPS: [&str; 3] = ["a", "b", "c"];
const SPEEDS: &[f32] = &[1.0, 1.0, 1.0, 0.25, 3.0, 0.7, -1.0, -0.3];

pub fn config() -> ProptestConfig {
    ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

prop_compose! {
    fn any_tag()(ends in (0..6_u32, 0..6_u32), direction in select(&Direction::ALL[..]), repeat in 0..4_u16) -> Tag {
        tag("", ends.0.min(ends.1)..=ends.0.max(ends.1)).direction(direction).repeat(repeat)
    }
}

prop_compose! {
    fn any_sheet()(durations in vec(1..30_u32, 6), tags in vec(any_tag(), 3), marked in 0..6_usize) -> Sheet {
        let tags = tags.into_iter().zip(CLIPS).map(|(tag, name)| Tag { name: name.into(), ..tag }).collect();
        let mut source = Source { tags, ..timeline(&durations) };
        source.frames[marked].data.push("mark".into());
        source.bake().unwrap()
    }
}

prop_compose! {
    fn any_play()(
        clip in select(&CLIPS[..]),
        speed in select(SPEEDS),
        repeat in proptest::option::of(0..4_u16),
        direction in proptest::option::of(select(&Direction::ALL[..])),
        fade in select(&[0, 0, 7, 40][..]),
        keep_phase in proptest::bool::weighted(0.2),
    ) -> Play<'static> {
        let play = Play::new(clip).speed(speed).fade(ms(fade));
        let play = repeat.map_or(play, |repeat| play.repeat(repeat));
        let play = direction.map_or(play, |direction| play.direction(direction));
        if keep_phase { play.keep_phase() } else { play }
    }
}

/// Whole milliseconds often land on a step's edge, where the mistakes are.
pub fn any_times() -> impl Strategy<Value = Vec<Ticks>> {
    vec(prop_oneof![(0..12_u64).prop_map(ms), (0..200_000_u64).prop_map(Ticks::new)], 1..30)
}

pub fn total(times: &[Ticks]) -> Ticks {
    times.iter().fold(Ticks::ZERO, |sum, &time| sum + time)
}

fn queueing(sheet: &Sheet, plays: &[Play<'_>]) -> Animator {
    let mut animator = Animator::new(sheet);
    plays.iter().for_each(|&play| animator.queue(play).unwrap());
    animator
}

fn replay(animator: &mut Animator, times: &[Ticks]) -> Vec<Event> {
    times.iter().flat_map(|&time| animator.advance(time)).collect()
}

/// Its state without the last advance, which is all that a split may change.
pub fn standing(mut animator: Animator) -> Snapshot {
    animator.advance(Ticks::ZERO);
    animator.snapshot()
}

/// The rules of playback for a clip without inner tags, one millisecond at a time, with no tables.
struct Model {
    tag: Tag,
    durations: Vec<u32>,
    frame: u32,
    rising: bool,
    passes: u16,
    shown_ms: u32,
    finished: bool,
}

impl Model {
    fn new(tag: Tag, durations: Vec<u32>) -> Self {
        let rising = matches!(tag.direction, Direction::Forward | Direction::PingPong);
        Self {
            frame: if rising { tag.from } else { tag.to },
            tag,
            durations,
            rising,
            passes: 0,
            shown_ms: 0,
            finished: false,
        }
    }

    fn millisecond(&mut self, events: &mut Vec<Event>) {
        self.shown_ms += 1;
        if self.finished || self.shown_ms < self.durations[self.frame as usize] {
            return;
        }
        let Tag { from, to, direction, repeat, .. } = self.tag;
        let home = if matches!(direction, Direction::Forward | Direction::PingPong) { from } else { to };
        let at_end = self.frame == if self.rising { to } else { from };
        self.passes += u16::from(at_end);
        if at_end && self.passes == repeat {
            self.finished = true;
            return events.push(Event::Finished("a".into()));
        }
        let bounces = matches!(direction, Direction::PingPong | Direction::PingPongReverse) && from != to;
        self.rising ^= at_end && bounces;
        self.frame = match (at_end && !bounces, self.rising) {
            (true, _) => home,
            (false, true) => self.frame + 1,
            (false, false) => self.frame - 1,
        };
        self.shown_ms = 0;
        events.extend((self.frame == home && repeat == 0).then(|| Event::Looped("a".into())));
        events.push(Event::Frame(self.frame as usize));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_slow_model_agrees_with_the_playhead(durations in vec(1..30_u32, 6), tag in any_tag(), times in vec(0..90_u64, 1..30)) {
        let sheet = Source { tags: vec![Tag { name: "a".into(), ..tag.clone() }], ..timeline(&durations) }.bake().unwrap();
        let (mut head, mut model) = (Playhead::new(&sheet, "a").unwrap(), Model::new(tag, durations));
        head.advance(&sheet, 0.0);
        for time in times {
            let mut expected = Vec::new();
            (0..time).for_each(|_| model.millisecond(&mut expected));
            prop_assert_eq!(head.advance(&sheet, ms(time)).into_iter().collect::<Vec<_>>(), expected);
            prop_assert_eq!((head.frame(&sheet), head.is_finished()), (Some(model.frame as usize), model.finished));
        }
    }

    #[test]
    fn backwards_is_forwards_in_reverse(sheet in any_sheet(), repeat in 1..4_u16) {
        let frames = |play: Play<'_>| -> Vec<Event> {
            Playhead::new(&sheet, play.repeat(repeat)).unwrap().advance(&sheet, 99.0).into_iter().filter(|event| event.kind() == "frame").collect()
        };
        prop_assert!(frames(Play::new("a")).into_iter().rev().eq(frames(Play::new("a").reversed())));
    }

    #[test]
    fn any_split_gives_a_playhead_the_same_steps_and_events(sheet in any_sheet(), play in any_play(), times in any_times()) {
        let mut split = Playhead::new(&sheet, play).unwrap();
        let mut whole = split;
        let events: Vec<Event> = times.iter().flat_map(|&time| split.advance(&sheet, time)).collect();
        prop_assert_eq!(events, whole.advance(&sheet, total(&times)).into_iter().collect::<Vec<_>>());
        prop_assert_eq!(split, whole);
    }

    #[test]
    fn any_split_is_the_same_across_queues_and_fades(sheet in any_sheet(), plays in vec(any_play(), 1..5), times in any_times()) {
        let (mut split, mut whole) = (queueing(&sheet, &plays), queueing(&sheet, &plays));
        prop_assert_eq!(replay(&mut split, &times), replay(&mut whole, &[total(&times)]));
        prop_assert_eq!(standing(split), standing(whole));
    }

    #[test]
    fn any_split_is_the_same_under_a_state_machine(times in any_times(), speed in select(&[0.0, 1.0, 5.0_f32][..]), forced in select(&["moving", "attack"][..])) {
        let mut whole = running(fighter());
        whole.force_state(forced).unwrap();
        whole.set_number("speed", speed).unwrap();
        let mut split = whole.clone();
        prop_assert_eq!(replay(&mut split, &times), replay(&mut whole, &[total(&times)]));
        prop_assert_eq!(standing(split), standing(whole));
    }

    #[test]
    fn a_machine_that_coasts_does_what_one_woken_for_every_advance_does(
        script in vec((select(&[0.0, 0.1, 1.0, 2.0, 3.0, 5.0_f32][..]), 0..12, 0..150_u64), 1..60),
    ) {
        let (mut coasting, mut woken) = (running(fighter()), running(fighter()));
        for (speed, input, time) in script {
            for hero in [&mut coasting, &mut woken] {
                match input {
                    0 => hero.trigger("strike").unwrap(),
                    1 => hero.play("attack").unwrap(),
                    2..6 => hero.set_number("speed", speed).unwrap(),
                    _ => {}
                }
            }
            woken.freeze(0.0);
            prop_assert_eq!(all(coasting.advance(ms(time))), all(woken.advance(ms(time))));
            prop_assert_eq!(coasting.snapshot(), woken.snapshot());
        }
    }

    #[test]
    fn swings_are_counted_by_name_on_sheets_of_any_number_of_slices(
        sheets in vec(vec((0..6_usize, 0..8_u32, 1..3_u32), 0..80), 2),
        script in vec((0..8_usize, 0..300_u64), 1..30),
    ) {
        const NAMES: [&str; 6] = ["u", "v", "w", "x", "y", "z"];
        let bake = |slices: &Vec<(usize, u32, u32)>| {
            // The later slices have names of their own, so that those come and go too.
            let slices = slices.iter().enumerate().map(|(index, &(name, from, len))| {
                slice(NAMES[if index < 60 { name % 2 } else { name }], [key(from, [0, 0, 1, 1], None), key(from + len, [0; 4], None)])
            });
            Source { slices: slices.collect(), ..tagged(8, [tag("a", 0..=4), tag("b", 5..=7)]) }.bake().unwrap()
        };
        let mut hero = Animator::new(&bake(&sheets[0]));
        let ids = [SheetId::default(), hero.add_sheet(&bake(&sheets[1]))];
        hero.play("a").unwrap();
        let (mut counts, mut open) = ([0; 6], [false; 6]);
        for (choice, time) in script {
            if choice < 4 {
                hero.restart(Play::new(CLIPS[choice % 2]).on(ids[choice / 2])).unwrap();
            }
            hero.advance(ms(time));
            let mut expected = Vec::new();
            for pose in hero.hit_window() {
                for (index, name) in NAMES.iter().enumerate() {
                    let is_present = pose.hitbox(name).is_some();
                    counts[index] += u32::from(is_present && !open[index]);
                    open[index] = is_present;
                }
                expected.extend(pose.boxes().map(|found| counts[NAMES.iter().position(|name| *name == found.name).unwrap()]));
            }
            prop_assert_eq!(hero.hit_boxes().map(|found| found.swing).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn an_advance_that_says_it_has_one_frame_event_has_no_other(sheet in any_sheet(), plays in vec(any_play(), 1..4), times in vec(0..20_u64, 40)) {
        let mut hero = queueing(&sheet, &plays);
        for time in times {
            let kinds: Vec<_> = hero.advance(ms(time)).map(|event| event.kind()).collect();
            prop_assert!(!hero.has_one_frame_event() || kinds == ["frame"], "{:?}", kinds);
        }
    }

    #[test]
    fn each_finite_clip_finishes_exactly_once(sheet in any_sheet(), plays in vec(any_play(), 1..5), mut times in any_times()) {
        let plays: Vec<Play<'_>> = plays.into_iter().map(|play| play.repeat(2)).collect();
        let mut animator = queueing(&sheet, &plays);
        times.extend([ms(1_000_000), ms(1), ms(1000)]);
        let finished: Vec<Event> = replay(&mut animator, &times).into_iter().filter(|event| event.kind() == "finished").collect();
        prop_assert!(finished.iter().map(Event::name).eq(plays.iter().map(Play::name)));
        prop_assert!(animator.is_finished());
    }

    #[test]
    fn time_left_is_exactly_the_time_to_the_finish(sheet in any_sheet(), play in any_play(), elapsed in 0..3000_u64) {
        let mut head = Playhead::new(&sheet, play.repeat(3)).unwrap();
        head.advance(&sheet, Ticks::new(elapsed));
        head.advance(&sheet, head.time_left(&sheet) - Ticks::new(1));
        prop_assert!(!head.is_finished());
        head.advance(&sheet, Ticks::new(1));
        prop_assert!(head.is_finished());
    }

    #[test]
    fn a_restored_snapshot_replays_alike(
        sheet in any_sheet(),
        plays in vec(any_play(), 1..5),
        (before, after) in (any_times(), any_times()),
        meddling in 0..5,
    ) {
        let (mut original, mut restored) = (queueing(&sheet, &plays), Animator::new(&sheet));
        replay(&mut original, &before);
        match meddling {
            0 => original.set_speed(-1.0),
            1 => original.restart(plays[0]).unwrap(),
            2 => original.stop_after_cycle(),
            3 => original.seek_share(1.0),
            _ => {}
        }
        restored.restore(&original.snapshot()).unwrap();
        prop_assert_eq!(restored.playhead(), original.playhead());
        prop_assert_eq!(replay(&mut restored, &after), replay(&mut original, &after));
        prop_assert_eq!(restored.snapshot(), original.snapshot());
    }

    #[test]
    fn a_crowd_equals_its_playheads(sheet in any_sheet(), plays in vec(any_play(), 1..70), mut times in any_times()) {
        let mut heads: Vec<Playhead> = plays.iter().map(|&play| Playhead::new(&sheet, play).unwrap()).collect();
        // Some get a fraction of a tick, or turn on a step's edge, and then go on forwards.
        for (index, head) in heads.iter_mut().enumerate().step_by(2) {
            head.advance(&sheet, Ticks::new(index as u64 % 3));
            head.set_speed(&sheet, [1.0, 1.0, 0.37, 9000.0, 0.0][index % 5]);
        }
        let mut crowd = Crowd::new(&sheet);
        heads.iter().for_each(|&head| _ = crowd.push(head));
        prop_assert!(crowd.iter().eq(heads.iter().copied()));
        times.insert(times.len() / 2, Ticks::new(5 << 30));
        for time in times {
            crowd.advance(time);
            let some = |advance: Advance<'_>| advance.into_iter().take(20).collect::<Vec<_>>();
            let each = heads.iter_mut().map(|head| head.advance(&sheet, time)).enumerate().filter(|(_, advance)| advance.has_events());
            prop_assert!(each.map(|(index, advance)| (index, some(advance))).eq(crowd.changes().map(|(index, advance)| (index, some(advance)))));
            prop_assert!((0..heads.len()).all(|index| crowd.pose(index).unwrap().frame() == heads[index].pose(&sheet).frame()));
            prop_assert!(crowd.iter().eq(heads.iter().copied()));
        }
    }
}
