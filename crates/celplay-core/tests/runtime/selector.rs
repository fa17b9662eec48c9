use crate::support::*;
use celplay_core::*;

fn faces(names: &[&str], ways: &[(f32, f32)]) -> Vec<String> {
    let sheet = tagged(1, names.iter().map(|name| tag(name, 0..=0))).bake().unwrap();
    let (selector, mut hero) = (Selector::facing(&sheet, "walk").unwrap(), Animator::new(&sheet));
    let face = |&way: &(f32, f32)| {
        hero.select(&selector, way).unwrap();
        format!("{}{}", hero.clip().name(), if hero.flip_x() { " mirrored" } else { "" })
    };
    ways.iter().map(face).collect()
}

#[test]
fn a_number_picks_the_highest_threshold_reached_and_keeps_the_phase() {
    let selector = Selector::by_number(&hero(), [("run", 3.0), ("idle", 0.0), ("walk", 0.1)]).unwrap();
    let mut hero = playing("attack");
    hero.advance(0.12);
    let mut pick = |speed, dt: f64| {
        hero.select_number(&selector, speed).unwrap();
        hero.advance(dt);
        (hero.clip().name().to_owned(), hero.progress())
    };
    assert_eq!(pick(1.0, 0.1), ("walk".into(), 0.25));
    assert_eq!(pick(3.0, 0.0), ("run".into(), 0.25));
    assert_eq!(pick(-1.0, 0.0), ("idle".into(), 0.25));
}

#[test]
fn a_vector_picks_the_nearest_point() {
    let selector =
        Selector::by_vector(&hero(), [("idle", [0.0, 0.0]), ("walk", [1.0, 0.0]), ("run", [1.0, 2.0])]).unwrap();
    let mut hero = playing("idle");
    hero.select(&selector, (0.8, 1.2)).unwrap();
    assert_eq!(hero.clip().name(), "run");
}

#[test]
fn a_side_that_was_not_drawn_is_the_other_mirrored_and_rest_keeps_the_facing() {
    let picked = faces(&["walk_up", "walk_down", "walk_right"], &[(0.1, -1.0), (-1.0, 0.2), (0.0, 0.0), (1.0, 1.0)]);
    assert_eq!(picked, ["walk_up", "walk_right mirrored", "walk_right mirrored", "walk_right"]);
}

#[test]
fn eight_ways_are_found_however_they_are_spelt() {
    let names = ["walks", "walkUp", "walk down left", "walk-NE", "walk_e"];
    let picked = faces(&names, &[(0.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (0.1, 1.0)]);
    assert_eq!(picked, ["walkUp", "walk down left mirrored", "walk-NE mirrored", "walk down left mirrored"]);
}

#[test]
fn a_side_on_sprite_does_not_turn_when_it_moves_straight_up() {
    assert_eq!(faces(&["walk_left", "walk_right"], &[(-1.0, 0.0), (0.0, -1.0)]), ["walk_left", "walk_left"]);
}

#[test]
fn unknown_clips_are_found_when_the_selector_is_made() {
    assert!(Selector::by_number(&hero(), [("sprint", 1.0)]).unwrap_err().to_string().contains("\"sprint\""));
    assert!(Selector::facing(&hero(), "swim").unwrap_err().to_string().contains("\"swim\" plus a direction"));
}

#[test]
fn the_pose_that_fades_out_keeps_the_way_that_it_faced() {
    let sheet = tagged(2, [tag("walk_right", 0..=0), tag("walk_up", 1..=1)]).bake().unwrap();
    let selector = Selector::facing(&sheet, "walk").unwrap().play(Play::default().fade(0.1));
    let (mut first, mut hero) = (Animator::new(&sheet), Animator::new(&sheet));
    first.select(&selector, (-1.0, 0.0)).unwrap();
    first.select(&selector, (0.0, -1.0)).unwrap();
    hero.restore(&first.snapshot()).unwrap();
    assert!(hero.blend().flat_map(|blend| blend.pose.quads()).map(|quad| quad.flip_x).eq([true, false]));
}

#[test]
fn a_pick_after_a_finished_one_plays_whole_unless_it_only_turns() {
    let sheet = tagged(4, [tag("hit_up", 0..=1).repeat(1), tag("hit_down", 2..=3).repeat(1)]).bake().unwrap();
    let by_height = Selector::by_vector(&sheet, [("hit_up", [0.0, -1.0]), ("hit_down", [0.0, 1.0])]).unwrap();
    for (selector, progress) in [(by_height, 0.0), (Selector::facing(&sheet, "hit").unwrap(), 1.0)] {
        let mut hero = Animator::new(&sheet);
        hero.select(&selector, (0.0, -1.0)).unwrap();
        hero.advance(1.0);
        hero.select(&selector, (0.0, 1.0)).unwrap();
        assert_eq!((hero.clip().name(), hero.progress()), ("hit_down", progress));
        assert_eq!((hero.is_finished(), hero.tick(0.0)), (progress == 1.0, progress == 0.0));
    }
}
