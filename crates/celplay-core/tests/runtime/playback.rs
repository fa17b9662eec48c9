use crate::support::*;
use celplay_core::*;

fn started<'a>(sheet: &Sheet, play: impl Into<Play<'a>>) -> Playhead {
    let mut head = Playhead::new(sheet, play).unwrap();
    head.advance(sheet, 0.0);
    head
}

#[test]
fn a_playhead_is_at_most_24_bytes() {
    assert!(size_of::<Playhead>() <= 24);
}

#[test]
fn common_frame_rates_are_whole_ticks() {
    let ticks =
        [Ticks::from(1.0 / 60.0_f32), Ticks::from(1.0 / 120.0), std::time::Duration::from_secs_f64(1.0 / 144.0).into()];
    assert_eq!(ticks.map(Ticks::get), [60_000, 30_000, 25_000]);
}

#[test]
fn a_step_lasts_up_to_but_not_including_its_end() {
    let sheet = hero();
    let mut head = started(&sheet, "idle");
    assert!(!head.advance(&sheet, ms(100) - Ticks::new(1)).has_events());
    assert_eq!(all(head.advance(&sheet, Ticks::new(1))), ["frame 1"]);
}

#[test]
fn one_long_advance_loses_no_event() {
    let sheet = hero();
    let events = all(Playhead::new(&sheet, "attack").unwrap().advance(&sheet, 60.0));
    assert_eq!(events, ["started attack", "frame 8", "frame 9", "marker hit", "frame 10", "finished attack"]);
}

#[test]
fn looped_comes_before_the_first_steps_markers_and_only_in_an_endless_clip() {
    let sheet = hero();
    assert_eq!(told(started(&sheet, "run").advance(&sheet, 0.2)), ["looped run", "marker step"]);
    assert_eq!(told(started(&sheet, Play::new("run").repeat(2)).advance(&sheet, 0.4)), ["marker step", "finished run"]);
}

#[test]
fn events_of_a_very_long_advance_cost_nothing_until_read() {
    let sheet = hero();
    let mut head = started(&sheet, Play::new("walk").speed(1000.0));
    assert_eq!(all(head.advance(&sheet, Ticks::MAX).into_iter().take(2)), ["frame 3", "frame 4"]);
}

#[test]
fn each_ending_shows_its_own_frame() {
    let sheet = hero();
    let ending_on = |ending| {
        let mut head = started(&sheet, Play::new("attack").ending(ending));
        head.advance(&sheet, 0.24);
        assert!(head.is_finished());
        (head.frame(&sheet), head.pose(&sheet).boxes().count())
    };
    assert_eq!(
        [Ending::HoldLast, Ending::HoldFirst, Ending::Hide].map(ending_on),
        [(Some(10), 1), (Some(8), 1), (None, 0)]
    );
}

#[test]
fn backwards_a_step_is_entered_from_its_far_end() {
    let sheet = hero();
    let mut head = started(&sheet, Play::new("attack").speed(-1.0));
    assert_eq!((head.frame(&sheet), head.time_left(&sheet)), (Some(10), ms(240)));
    assert_eq!(all(head.advance(&sheet, 0.1)), ["frame 9", "marker hit"]);
    assert_eq!(head.time(&sheet), ms(140));
    assert_eq!(all(head.advance(&sheet, 0.14)), ["frame 8", "finished attack"]);
}

#[test]
fn turning_round_keeps_the_place_and_revives_a_finished_clip() {
    let sheet = hero();
    let mut head = started(&sheet, "attack");
    head.advance(&sheet, 1.0);
    head.set_speed(&sheet, -2.0);
    assert_eq!(all(head.advance(&sheet, 0.06)), ["frame 9", "marker hit"]);
    assert_eq!(head.time(&sheet), ms(120));
}

#[test]
fn a_slow_speed_carries_its_remainder() {
    let sheet = hero();
    let mut head = started(&sheet, Play::new("idle").speed(0.1));
    let advances = (1..).find(|_| head.advance(&sheet, Ticks::new(9)).has_events());
    assert_eq!(advances, Some(400_000));
}

#[test]
fn nan_infinity_and_negative_time_change_nothing() {
    let sheet = hero();
    let mut head = started(&sheet, "walk");
    let before = head;
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        head.advance(&sheet, bad);
        head.set_speed(&sheet, bad as f32);
    }
    head.advance(&sheet, -1.0);
    head.seek_share(&sheet, f64::NAN);
    assert_eq!(head, before);
}

#[test]
fn a_paused_playhead_stands_still() {
    let sheet = hero();
    let mut head = started(&sheet, "walk");
    head.set_paused(true);
    assert!(!head.advance(&sheet, 1.0).has_events());
    head.set_paused(false);
    assert_eq!(all(head.advance(&sheet, 0.1)), ["frame 3"]);
}

#[test]
fn seeking_is_silent_and_wraps_or_stops_at_the_end() {
    let sheet = hero();
    let mut head = started(&sheet, "attack");
    head.seek_step(&sheet, 1);
    assert!(!head.advance(&sheet, 0.0).has_events());
    head.seek_step(&sheet, 99);
    assert_eq!(head.frame(&sheet), Some(10));

    let mut head = started(&sheet, "walk");
    head.seek_time(&sheet, 0.65);
    assert_eq!((head.step(&sheet), head.progress(&sheet)), (2, 0.625));
    head.seek_share(&sheet, 0.25);
    head.step_by(&sheet, -2);
    assert_eq!(head.frame(&sheet), Some(5));
}

#[test]
fn overrides_leave_the_shared_clip_as_it_was() {
    let sheet = hero();
    let mut head = Playhead::new(&sheet, Play::new("walk").direction(Direction::PingPongReverse).repeat(2)).unwrap();
    let frames = head.advance(&sheet, 9.0).into_iter().filter(|event| event.kind() == "frame");
    assert_eq!(all(frames), [5, 4, 3, 2, 3, 4, 5].map(|frame| format!("frame {frame}")));
    assert!(sheet.clip("walk").unwrap().loops());
}

#[test]
fn a_fitted_clip_ends_on_time() {
    let sheet = hero();
    let mut head = started(&sheet, Play::new("attack").fit(0.7));
    head.advance(&sheet, ms(699));
    assert!(!head.is_finished());
    head.advance(&sheet, ms(1));
    assert!(head.is_finished());
}

#[test]
fn inner_tags_are_entered_and_left_like_brackets() {
    let sheet = tagged(4, [tag("all", 0..=3).repeat(1), tag("late", 1..=3), tag("last", 3..=3)]).bake().unwrap();
    let events = told(started(&sheet, "all").advance(&sheet, 1.0));
    assert_eq!(events, ["tag late entered", "tag last entered", "tag last left", "tag late left", "finished all"]);
}

#[test]
fn the_wrong_sheet_never_panics() {
    let (large, small) = (hero(), timeline(&[5]).bake().unwrap());
    for (own, other) in [(&large, &small), (&small, &large)] {
        for clip in own.clips() {
            let mut head = started(own, Play::new(clip.id()).repeat(9).start_step(7));
            for dt in [0.0, 0.01, 0.3, 9.0] {
                assert!(head.advance(other, dt).into_iter().count() < 10_000);
                assert!(head.pose(other).frame() < other.frames().len());
                assert!((0.0..=1.0).contains(&head.progress(other)));
                head.set_speed(other, -head.speed());
            }
        }
    }
}

#[test]
fn a_reload_keeps_the_clip_and_time_and_takes_the_new_repeat() {
    let old = hero();
    let mut head = started(&old, "walk");
    head.advance(&old, 0.25);
    let new =
        Source { tags: vec![tag("other", 0..=0), tag("walk", 1..=9).repeat(1)], ..timeline(&[50; 10]) }.bake().unwrap();
    head.reload(&old, &new).unwrap();
    assert_eq!((head.frame(&new), head.time(&new), head.is_finite()), (Some(6), ms(250), true));
}

#[test]
fn a_crowd_member_can_be_changed_and_removed() {
    let sheet = hero();
    let mut crowd = Crowd::new(&sheet);
    for clip in ["idle", "walk", "run"] {
        crowd.push(started(&sheet, clip));
    }
    crowd.advance(0.05);
    crowd.edit(1, |head, sheet| head.set_speed(sheet, 5.0));
    crowd.advance(0.01);
    assert_eq!(
        crowd.changes().map(|(index, advance)| (index, all(advance))).collect::<Vec<_>>(),
        [(1, vec!["frame 3".to_owned()])]
    );
    assert_eq!(crowd.swap_remove(0).unwrap().time(&sheet), ms(60));
    assert_eq!(crowd.pose(0).unwrap().frame(), 6);
}

#[test]
fn the_longest_frames_play_to_the_millisecond() {
    let sheet = timeline(&[u32::MAX; 3]).bake().unwrap();
    let mut head = Playhead::new(&sheet, Play::default()).unwrap();
    let mut crowd = Crowd::new(&sheet);
    crowd.push(head);
    for (dt, frame) in [(0, 0), (1, 0), (u64::from(u32::MAX) - 2, 0), (1, 1), (1, 1), (u32::MAX.into(), 2)] {
        head.advance(&sheet, ms(dt));
        crowd.advance(ms(dt));
        assert_eq!((head.frame(&sheet), crowd.get(0)), (Some(frame), Some(head)));
    }
}

#[test]
fn a_backwards_start_on_a_boundary_is_the_far_end_of_the_step_before() {
    for (share, frame) in [(1.0, "frame 5"), (0.5, "frame 3"), (0.0, "frame 5")] {
        let sheet = hero();
        let mut head = Playhead::new(&sheet, Play::new("walk").reversed().start_share(share)).unwrap();
        assert_eq!(all(head.advance(&sheet, 0.0)), ["started walk", frame]);
    }
}

#[test]
fn a_backwards_play_that_is_reloaded_shorter_starts_from_the_new_end() {
    let [long, short] = [3, 1].map(|last| tagged(4, [tag("a", 0..=last).repeat(1)]).bake().unwrap());
    let mut head = Playhead::new(&long, Play::new("a").reversed()).unwrap();
    head.reload(&long, &short).unwrap();
    head.advance(&short, 0.2);
    assert!(head.is_finished());
}

#[test]
fn a_start_in_the_middle_of_a_step_enters_its_inner_tags() {
    let sheet = tagged(3, [tag("a", 0..=2).repeat(1), tag("safe", 1..=1)]).bake().unwrap();
    let mut head = Playhead::new(&sheet, Play::new("a").start_share(0.5)).unwrap();
    assert_eq!(told(head.advance(&sheet, 1.0)), ["started a", "tag safe entered", "tag safe left", "finished a"]);
}

#[test]
fn at_speed_0_nothing_moves_even_on_a_steps_edge() {
    let sheet = hero();
    let mut head = Playhead::new(&sheet, Play::new("walk").reversed()).unwrap();
    head.advance(&sheet, 0.1);
    head.set_speed(&sheet, 1.0);
    head.set_speed(&sheet, 0.0);
    assert!(!head.advance(&sheet, 0.1).has_events());
}
