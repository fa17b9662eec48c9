use crate::support::*;
use celplay_core::*;

/// Every frame lasts 100 ms.
///
/// - `idle` 0-1.
/// - `slash` 2-6, once: `hit` on 3, two `blade`s on 3 and one on 4, and `cancel` on 5.
/// - `bow` 7-10, once: `drawn` on 8-9.
/// - `walk` 11-13, whose `root` lies at 0, 2 and 5.
pub fn duelist_source() -> Source {
    let inner = |name, frames| Tag { is_clip: false, ..tag(name, frames) };
    let clips = [tag("idle", 0..=1), tag("slash", 2..=6).repeat(1), tag("bow", 7..=10).repeat(1), tag("walk", 11..=13)];
    let mut source = tagged(14, clips.into_iter().chain([inner("cancel", 5..=5), inner("drawn", 8..=9)]));
    source.frames[3].data.push("hit".into());
    let sharp = UserData { text: Some("sharp".into()), ..UserData::default() };
    let roots = [(7, 0), (8, 1), (9, 4), (10, 9), (11, 0), (12, 2), (13, 5)];
    source.slices = vec![
        slice("body", [key(0, [0, 0, 4, 8], None)]),
        Slice { user_data: sharp, ..slice("blade", [key(3, [4, 0, 4, 2], None), key(5, [0; 4], None)]) },
        slice("blade", [key(3, [4, 6, 2, 2], None), key(4, [0; 4], None)]),
        Slice { is_point: true, ..slice("root", roots.map(|(frame, x)| key(frame, [x, 0, 2, 2], None))) },
    ];
    source
}

pub fn baked(source: Source) -> Sheet {
    source.bake_with(&Rules { origin: Some("root".into()), ..Rules::default() }).unwrap()
}

fn duelist<'a>(play: impl Into<Play<'a>>) -> Animator {
    let mut hero = Animator::new(&baked(duelist_source()));
    hero.play(play).unwrap();
    hero
}

pub fn combo() -> Definition {
    Definition::new("slash")
        .parameter("strike", Parameter::BufferedTrigger(ms(150)))
        .state("bow", State::default().play(Play::default().hold("drawn")))
        .transition(Transition::new("slash", "bow").when("strike").during("cancel"))
        .transition(Transition::new("slash", "idle").finished())
        .transition(Transition::new("bow", "slash").finished())
}

pub fn under(definition: Definition) -> Animator {
    let mut hero = Animator::new(&baked(duelist_source()));
    hero.set_machine(&definition.build(hero.sheets()).unwrap()).unwrap();
    hero
}

fn frames(hero: &mut Animator, time: u64) -> Vec<usize> {
    hero.advance(ms(time))
        .filter_map(|event| if let Event::Frame(frame) = event { Some(frame) } else { None })
        .collect()
}

fn swings(hero: &mut Animator, name: &str, time: u64) -> Vec<u32> {
    hero.advance(ms(time));
    hero.hit_boxes().filter(|found| found.name == name).map(|found| found.swing).collect()
}

#[test]
fn a_buffered_strike_is_taken_as_the_cancel_window_opens_and_is_forgotten_after_exactly_its_time() {
    let after_striking_at = |time| {
        let mut hero = under(combo());
        hero.advance(ms(time));
        hero.trigger("strike").unwrap();
        hero.advance(ms(550 - time));
        (hero.state().unwrap().to_owned(), hero.time_in_state())
    };
    assert_eq!(after_striking_at(150), ("idle".into(), ms(50)));
    assert_eq!(after_striking_at(151), ("bow".into(), ms(250)));
    assert_eq!(after_striking_at(399), ("bow".into(), ms(151)));
    assert_eq!(after_striking_at(400), ("idle".into(), ms(50)));
}

#[test]
fn a_window_opens_at_once_when_a_selector_picks_a_clip_in_the_middle_of_it() {
    let moving = State::by_number("speed", [("walk", 0.0), ("bow", 1.0)]);
    let definition = Definition::new("move").parameter("speed", Parameter::Number(0.0)).state("move", moving);
    let mut hero = under(definition.transition(Transition::new("move", "idle").during("drawn")));
    hero.advance(ms(120));
    // That is 160 ms into `bow`.
    hero.set_number("speed", 1.0).unwrap();
    hero.advance(ms(10));
    assert_eq!((hero.state(), hero.time_in_state()), (Some("idle"), ms(10)));
}

#[test]
fn a_transition_that_waits_for_the_end_and_for_a_window_or_a_marker_is_refused() {
    let ending = || Transition::new("slash", "idle").finished();
    for transition in [ending().during("cancel"), ending().on("hit")] {
        let refusal = Definition::new("slash")
            .transition(transition)
            .build([&duelist_source().bake().unwrap()])
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(r#""idle""#) && refusal.contains("can never be taken"), "{refusal}");
    }
}

#[test]
fn a_pick_at_the_very_end_of_an_advance_starts_within_it() {
    let moving = State::by_number("speed", [("walk", 0.0), ("idle", 1.0)]);
    let mut hero = under(Definition::new("move").parameter("speed", Parameter::Number(0.0)).state("move", moving));
    hero.play("slash").unwrap();
    hero.advance(ms(450));
    assert_eq!(told(hero.advance(ms(50))), ["finished slash", "started walk"]);
}

#[test]
fn a_transition_starts_its_clip_on_the_animators_own_version_of_the_sheet() {
    let (mut hero, mut slower) = (under(combo()), duelist_source());
    slower.frames[0].duration_ms = 500;
    hero.reload(&baked(slower)).unwrap();
    hero.advance(ms(900));
    assert_eq!((hero.state(), hero.pose().frame()), (Some("idle"), 0));
}

#[test]
fn a_transition_on_a_marker_follows_it_and_keeps_its_blade_in_the_window() {
    let mut hero = under(Definition::new("slash").transition(Transition::new("slash", "idle").on("hit")));
    assert_eq!(told(hero.advance(ms(130)))[2..5], ["marker hit", "interrupted slash", "state slash left"]);
    assert_eq!((hero.time(), hero.hit_boxes().filter(|found| found.name == "blade").count()), (ms(30), 2));
}

#[test]
fn a_marker_that_has_passed_opens_no_transition() {
    let parry = Transition::new("slash", "idle").on("hit").when("parry");
    let mut hero = under(Definition::new("slash").parameter("parry", Parameter::Trigger).transition(parry));
    hero.advance(ms(100));
    hero.trigger("parry").unwrap();
    hero.advance(ms(50));
    assert_eq!(hero.state(), Some("slash"));
}

#[test]
fn a_machines_time_follows_speed_pause_and_freeze() {
    let mut hero = under(Definition::new("idle").transition(Transition::new("idle", "walk").after(ms(100))));
    hero.set_paused(true);
    hero.advance(1.0);
    hero.set_paused(false);
    hero.set_speed(-0.5);
    hero.freeze(ms(500));
    hero.advance(ms(699));
    assert_eq!((hero.state(), hero.time_in_state()), (Some("idle"), Ticks::from_ms_f64(99.5)));
    hero.advance(ms(1));
    assert_eq!(hero.state(), Some("walk"));
}

#[test]
fn a_name_that_the_art_lacks_is_refused_with_those_that_it_has() {
    let sheet = baked(duelist_source());
    let refusal = |transition| combo().transition(transition).build([&sheet]).unwrap_err().to_string();
    assert!(refusal(Transition::new("slash", "idle").during("cancle")).contains("did you mean \"cancel\""));
    assert!(refusal(Transition::new("slash", "idle").during("drawn")).contains("the choices are \"cancel\""));
    assert!(refusal(Transition::new("bow", "idle").on("hit")).contains("from \"bow\" to \"idle\": no marker"));
    assert!(refusal(Transition::from_any("idle").on("hot")).contains("the choices are \"hit\""));
    assert!(refusal(Transition::new("idle", "bow").play(Play::default().hold("x"))).contains("are \"drawn\""));
    assert!(duelist("idle").play(Play::new("bow").hold("x")).unwrap_err().to_string().contains("are \"drawn\""));
    assert!(Playhead::new(&sheet, Play::new("bow").hold("drawn")).unwrap_err().to_string().contains("animator"));
}

#[test]
fn a_reload_that_loses_a_window_or_a_held_tag_says_so_and_plays_on() {
    let mut source = duelist_source();
    source.tags.truncate(4);
    let mut hero = under(combo());
    hero.force_state("bow").unwrap();
    let error = hero.reload(&baked(source)).unwrap_err().to_string();
    assert!(error.contains("\"cancel\"") && error.contains("\"drawn\""), "{error}");
    hero.force_state("bow").unwrap();
    hero.advance(ms(400));
    assert_eq!(hero.state(), Some("slash"));
}

#[test]
fn a_held_tag_goes_round_in_silence_until_it_is_released_and_then_ends_its_pass() {
    let mut hero = duelist(Play::new("bow").hold("drawn"));
    hero.queue("idle").unwrap();
    assert_eq!(told(hero.clone().advance(ms(550))), ["started bow", "tag drawn entered"]);
    assert_eq!(frames(&mut hero, 550), [7, 8, 9, 8, 9, 8]);
    assert!(hero.is_holding() && hero.in_tag("drawn") && hero.time_left() == Ticks::MAX);
    hero.release();
    assert_eq!(frames(&mut hero, 250), [9, 10, 0]);
}

#[test]
fn a_release_before_the_tag_leaves_the_clip_as_it_was_drawn() {
    let mut source = duelist_source();
    source.tags[5].repeat = 2;
    for (held_ms, after) in [(50, &[8, 9, 8, 9, 10][..]), (150, &[9, 10])] {
        let mut hero = Animator::new(&baked(source.clone()));
        hero.play(Play::new("bow").hold("drawn")).unwrap();
        hero.advance(ms(held_ms));
        hero.release();
        assert_eq!(frames(&mut hero, 1000), after);
    }
}

#[test]
fn a_hold_goes_round_backwards_and_at_the_clips_edge() {
    assert_eq!(frames(&mut duelist(Play::new("bow").hold("drawn").reversed()), 450), [10, 9, 8, 9, 8]);
    let mut hero = Animator::new(&tagged(3, [tag("glide", 0..=2).repeat(1), tag("loop", 1..=2)]).bake().unwrap());
    hero.play(Play::new("glide").hold("loop")).unwrap();
    assert_eq!(frames(&mut hero, 450), [0, 1, 2, 1, 2]);
    hero.release();
    assert_eq!(told(hero.advance(ms(50))), ["tag loop left", "finished glide"]);
}

#[test]
fn tags_of_one_name_that_overlap_are_held_as_one_however_the_time_is_split() {
    let tags = [tag("bow", 0..=6).repeat(1), tag("drawn", 1..=2), tag("drawn", 2..=3), tag("drawn", 4..=5)];
    let mut whole = Animator::new(&tagged(7, tags).bake().unwrap());
    whole.play(Play::new("bow").hold("drawn").start_step(1)).unwrap();
    let mut split = whole.clone();
    assert_eq!(frames(&mut whole, 600), [1, 2, 3, 1, 2, 3, 1]);
    assert_eq!(Vec::from_iter((0..6).flat_map(|_| frames(&mut split, 100))), [1, 2, 3, 1, 2, 3, 1]);

    whole.restart(Play::new("bow").hold("drawn").reversed().start_step(3)).unwrap();
    assert_eq!(Vec::from_iter((0..6).flat_map(|_| frames(&mut whole, 100))), [3, 2, 1, 3, 2, 1, 3]);
}

#[test]
fn turning_round_does_not_hold_a_released_tag_again() {
    let tags = [tag("aim_left", 0..=2), tag("drawn", 1..=1), tag("aim_right", 3..=5), tag("drawn", 4..=4)];
    let mut hero = Animator::new(&tagged(6, tags).bake().unwrap());
    let aim = Selector::facing(&hero.sheets()[0], "aim").unwrap().play(Play::default().hold("drawn"));
    for x in [1.0, -1.0] {
        hero.select(&aim, [x, 0.0]).unwrap();
        assert!(hero.is_holding());
    }
    hero.release();
    hero.select(&aim, [1.0, 0.0]).unwrap();
    assert!(!hero.is_holding());
}

#[test]
fn the_longer_freeze_holds_and_the_rest_of_the_advance_counts() {
    let mut hero = duelist("walk");
    [0.08, 0.05, -1.0, f64::NAN].into_iter().for_each(|seconds| hero.freeze(seconds));
    hero.advance(ms(50));
    assert_eq!((hero.time(), hero.freeze_left()), (ms(0), ms(30)));
    hero.advance(ms(50));
    assert_eq!((hero.time(), hero.freeze_left()), (ms(20), ms(0)));
}

#[test]
fn a_window_keeps_every_box_of_one_name_with_its_data_and_place() {
    let mut hero = duelist("slash");
    hero.set_flip_x(true);
    hero.advance(ms(350));
    let blades = hero.hit_boxes().filter(|found| found.name == "blade").map(|found| found.at([10.0, 0.0]));
    let (wide, small) = (Rect::new(2.0, 0.0, 4.0, 2.0), Rect::new(4.0, 6.0, 2.0, 2.0));
    let expected = [(wide, Some("sharp")), (small, None), (wide, Some("sharp"))];
    assert_eq!(blades.map(|found| (found.rect, found.data.text.as_deref())).collect::<Vec<_>>(), expected);
}

#[test]
fn each_run_of_a_box_is_a_new_swing_however_many_laps_went_unread() {
    let mut hero = duelist(Play::new("slash").repeat(0));
    assert_eq!(swings(&mut hero, "blade", 650), [1, 1, 1, 2, 2]);
    assert_eq!(swings(&mut hero, "blade", 100), [2, 2, 2]);
    hero.advance(ms(500_000_000));
    (0..50).for_each(|_| _ = hero.tick(ms(100)));
    assert_eq!((swings(&mut hero, "blade", 0), swings(&mut hero, "body", 0)), (vec![1_000_012], vec![1]));
}

#[test]
fn a_swing_goes_on_into_the_next_clip_unless_none_was_playing() {
    let mut hero = duelist("slash");
    hero.queue("bow").unwrap();
    assert_eq!(swings(&mut hero, "body", 2000), [1; 9]);
    assert!(swings(&mut hero, "body", 10).is_empty());
    hero.play("idle").unwrap();
    assert_eq!(swings(&mut hero, "body", 10), [2]);
}

#[test]
fn motion_is_each_steps_move_and_a_loop_repeats_the_last() {
    let mut hero = duelist("walk");
    let mut moved = |time| {
        hero.advance(ms(time));
        hero.motion().x
    };
    assert_eq!([50, 50, 100, 100, 100, 300_000].map(&mut moved), [0.0, 2.0, 3.0, 3.0, 2.0, 8000.0]);
    hero.set_flip_x(true);
    assert_eq!(hero.motion(), Vec2::new(-8000.0, 0.0));

    let mut hero = duelist(Play::new("bow").hold("drawn"));
    hero.advance(ms(450));
    assert_eq!(hero.motion().x, 1.0 + 3.0 + 3.0 + 3.0);
    let mut hero = duelist(Play::new("walk").direction(Direction::PingPong));
    hero.advance(ms(4000));
    assert_eq!(hero.motion().x, 0.0);
}

#[test]
fn what_showed_before_a_state_turned_the_sprite_is_not_mirrored() {
    let mut source = duelist_source();
    source.tags[0].name = "idle_right".into();
    let mut hero = Animator::new(&baked(source));
    let definition = Definition::new("bow")
        .parameter("x", Parameter::Number(-1.0))
        .parameter("y", Parameter::Number(0.0))
        .state("idle", State::facing(["x", "y"], "idle"))
        .transition(Transition::new("bow", "idle").finished());
    hero.set_machine(&definition.build(hero.sheets()).unwrap()).unwrap();
    hero.advance(ms(450));
    assert_eq!((hero.flip_x(), hero.motion().x), (true, 9.0));
}

#[test]
fn a_mount_points_at_its_aim_whichever_way_the_pose_is_flipped() {
    let point = |name, x, y| Slice { is_point: true, ..slice(name, [key(0, [x, y, 2, 2], None)]) };
    let sheet = Source { slices: vec![point("hand", 1, 4), point("tip", 4, 1)], ..timeline(&[100]) }.bake().unwrap();
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let pose = Pose::new(&sheet, 0).flip_x(flip_x).flip_y(flip_y).at([20.0, 0.0]);
        let (mount, tip) = (pose.mount("hand", "tip").unwrap(), pose.point("tip").unwrap());
        let reach = if mount.flip_x { -1.0 } else { 1.0 } * 18_f32.sqrt();
        let end = (mount.position.x + reach * mount.angle.cos(), mount.position.y + reach * mount.angle.sin());
        assert!((end.0 - tip.x).hypot(end.1 - tip.y) < 1e-4 && mount.flip_y == flip_y, "{mount:?}");
        assert_eq!((pose.mount("hand", None).unwrap().angle, pose.mount("foot", "tip")), (0.0, None));
    }
}

#[test]
fn parameters_are_listed_and_answer_to_their_ids() {
    let mut hero = under(combo().parameter("armed", Parameter::Bool(true)));
    let machine = hero.machine().unwrap().clone();
    assert!(
        machine.parameters().eq([("armed", Parameter::Bool(true)), ("strike", Parameter::BufferedTrigger(ms(150)))])
    );
    let strike = machine.parameter("strike").unwrap();
    hero.trigger(strike).unwrap();
    assert_eq!(hero.parameter("strike"), Ok(1.0));
    assert!(hero.set_bool(strike, true).unwrap_err().to_string().contains("is a trigger"));
    assert!(hero.trigger(ParameterId::from_index(2)).unwrap_err().to_string().contains("no parameter 2"));
}

#[test]
fn a_new_version_of_a_machine_keeps_the_state_and_parameters_by_name() {
    let mut hero = under(combo());
    hero.advance(ms(200));
    hero.trigger("strike").unwrap();
    hero.advance(ms(60));
    hero.reload_machine(&combo().parameter("armed", Parameter::Bool(true)).build(hero.sheets()).unwrap()).unwrap();
    hero.advance(ms(50));
    assert_eq!((hero.state(), hero.time_in_state()), (Some("bow"), ms(10)));
    hero.reload_machine(&Definition::new("walk").build(hero.sheets()).unwrap()).unwrap();
    assert_eq!(told(hero.advance(0.0)), ["interrupted bow", "state bow left", "state walk entered", "started walk"]);
}

#[test]
fn a_restored_animator_repeats_itself_to_the_bit_past_a_forgotten_trigger() {
    let strike = Parameter::BufferedTrigger(ms(40));
    let definition = Definition::new("idle").parameter("strike", strike);
    let definition = definition.transition(Transition::new("idle", "slash").when("strike").after(0.1));
    for first in [10, 60] {
        let mut hero = under(definition.clone());
        hero.trigger("strike").unwrap();
        hero.advance(ms(first));
        hero.advance(ms(90 - first));
        let mut restored = hero.clone();
        restored.restore(&hero.snapshot()).unwrap();
        assert_eq!(all(hero.advance(ms(20))), all(restored.advance(ms(20))));
        assert_eq!(hero.snapshot(), restored.snapshot());
    }
}
