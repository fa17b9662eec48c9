use crate::support::*;
use celplay_core::*;

#[test]
fn play_restarts_only_a_finished_clip_set_never_does_and_restart_always() {
    let after = |elapsed: f64, call: fn(&mut Animator) -> Result<()>| {
        let mut hero = playing("attack");
        hero.advance(elapsed);
        call(&mut hero).unwrap();
        told(hero.advance(0.0))
    };
    assert!(after(0.1, |hero| hero.play("attack")).is_empty());
    assert_eq!(after(1.0, |hero| hero.play("attack")), ["started attack"]);
    assert!(after(1.0, |hero| hero.set("attack")).is_empty());
    assert_eq!(after(0.1, |hero| hero.restart("attack")), ["interrupted attack", "started attack"]);
}

#[test]
fn a_queued_clip_gets_the_time_left_over() {
    let mut hero = playing("attack");
    hero.queue("walk").unwrap();
    assert_eq!(told(hero.advance(0.3)), ["marker hit", "finished attack", "started walk", "marker step"]);
    assert_eq!((hero.time(), hero.is_finished()), (ms(60), false));
}

#[test]
fn behind_an_endless_clip_the_queue_waits_for_the_cycles_end() {
    let mut hero = playing("run");
    hero.advance(0.25);
    hero.queue("idle").unwrap();
    assert_eq!(told(hero.advance(0.15)), ["interrupted run", "started idle"]);
}

#[test]
fn a_handler_can_play_another_clip_with_a_fresh_timer() {
    let mut hero = playing("attack");
    for event in hero.advance(0.13) {
        if event.is_marker("hit") {
            hero.play("run").unwrap();
        }
    }
    assert_eq!((hero.clip().name(), hero.time()), ("run", Ticks::ZERO));
    assert_eq!(told(hero.advance(0.0)), ["interrupted attack", "started run", "marker step"]);
}

#[test]
fn events_that_are_kept_do_not_change_with_later_advances() {
    let mut hero = playing("attack");
    hero.queue("idle").unwrap();
    let kept = hero.advance(0.3);
    hero.play("run").unwrap();
    hero.advance(0.1);
    assert_eq!(told(kept), ["marker hit", "finished attack", "started idle"]);
}

#[test]
fn stop_holds_the_frame_and_stopping_after_the_cycle_finishes() {
    let mut hero = playing("walk");
    hero.advance(0.15);
    hero.stop();
    assert_eq!((told(hero.advance(1.0)), hero.pose().frame()), (vec!["interrupted walk".to_owned()], 3));

    let mut hero = playing("walk");
    hero.stop_after_cycle();
    assert_eq!((told(hero.advance(1.0)), hero.pose().frame()), (vec!["finished walk".to_owned()], 5));
}

#[test]
fn keeping_the_phase_does_not_sound_a_footstep_twice() {
    let mut hero = playing("walk");
    hero.play(Play::new("run").keep_phase()).unwrap();
    assert_eq!(told(hero.advance(0.15)), ["interrupted walk", "started run"]);
    hero.play(Play::new("walk").keep_phase()).unwrap();
    assert_eq!(hero.time(), ms(300));
}

#[test]
fn a_fade_has_two_poses_and_one_is_always_opaque() {
    let mut hero = playing("idle");
    hero.play(Play::new("run").fade(0.4)).unwrap();
    let mut after = |dt| {
        hero.advance(dt);
        hero.blend().map(|blend| (blend.pose.frame(), blend.weight, blend.alpha)).collect::<Vec<_>>()
    };
    assert_eq!(after(0.1), [(1, 0.75, 1.0), (7, 0.25, 0.5)]);
    assert_eq!(after(0.1), [(0, 0.5, 1.0), (6, 0.5, 1.0)]);
    assert_eq!(after(0.2), [(6, 1.0, 1.0)]);
}

#[test]
fn a_short_blade_still_hits_during_a_hitch() {
    let mut hero = playing("attack");
    hero.advance(0.09);
    hero.advance(0.1);
    assert_eq!(hero.pose().hitbox("blade"), None);
    assert_eq!(hero.hit_window().filter_map(|pose| pose.hitbox("blade")).count(), 1);
    hero.advance(0.01);
    assert_eq!(hero.hit_window().map(|pose| pose.frame()).collect::<Vec<_>>(), [10]);
}

#[test]
fn the_animators_speed_and_pause_last_through_changes_of_clip() {
    let mut hero = playing("idle");
    hero.set_speed(2.0);
    hero.set_paused(true);
    hero.play(Play::new("walk").speed(1.5)).unwrap();
    hero.advance(1.0);
    hero.set_paused(false);
    hero.advance(0.1);
    assert_eq!(hero.time(), ms(300));
}

#[test]
fn clips_of_several_sheets_share_one_queue() {
    let mut hero = playing("attack");
    let emotes = hero.add_sheet(&tagged(2, [tag("wave", 0..=0).repeat(1), tag("idle", 1..=1)]).bake().unwrap());
    hero.queue("wave").unwrap();
    hero.queue(Play::new("idle").on(emotes)).unwrap();
    assert_eq!(told(hero.advance(0.4))[1..], ["finished attack", "started wave", "finished wave", "started idle"]);
    assert_eq!((hero.pose().sheet_id(), hero.pose().frame()), (emotes, 1));
}

#[test]
fn a_marker_added_in_code_follows_the_artists_own() {
    let mut hero = playing("attack");
    hero.add_marker("attack", 1, "shake").unwrap();
    assert_eq!(told(hero.advance(0.1)), ["marker hit", "marker shake"]);
    assert!(hero.add_marker("attack", 3, "late").unwrap_err().to_string().contains("no step 3"));
}

#[test]
fn layers_draw_in_order_with_their_weights() {
    let mut layers = Layers::default();
    layers.insert("arms", 1, playing("attack"));
    layers.insert("legs", 0, playing("run"));
    layers.set_weight("arms", 0.5).unwrap();
    let saved = layers.snapshot();
    let markers = |layers: &mut Layers| -> Vec<String> {
        layers
            .advance(0.2)
            .filter(|(_, event)| event.kind() == "marker")
            .map(|(layer, event)| format!("{layer}: {event}"))
            .collect()
    };
    assert_eq!(markers(&mut layers), ["legs: marker step", "arms: marker hit"]);
    assert_eq!(
        layers.blend().map(|(name, blend)| (name, blend.alpha)).collect::<Vec<_>>(),
        [("legs", 1.0), ("arms", 0.5)]
    );
    layers.set_order("arms", -1).unwrap();
    layers.restore(&saved).unwrap();
    assert_eq!(markers(&mut layers), ["legs: marker step", "arms: marker hit"]);
}

fn without(clip: &str) -> Sheet {
    let mut source = hero_source();
    source.tags.retain(|tag| &*tag.name != clip);
    source.bake().unwrap()
}

#[test]
fn a_snapshot_binds_by_name_and_fails_clearly_without_its_clip() {
    let mut hero = playing("run");
    hero.advance(0.15);
    let mut moved = Animator::new(&without("idle"));
    moved.restore(&hero.snapshot()).unwrap();
    assert_eq!((moved.clip().name(), moved.time()), ("run", ms(150)));
    let error = Animator::new(&without("run")).restore(&hero.snapshot()).unwrap_err();
    assert!(error.to_string().starts_with("cannot restore the snapshot: no clip is named \"run\""), "{error}");
}

#[test]
fn when_a_reload_deletes_the_clip_the_queue_or_the_first_clip_takes_over() {
    let mut hero = playing("attack");
    hero.queue("run").unwrap();
    assert!(hero.reload(&without("attack")).unwrap_err().to_string().contains("\"attack\""));
    assert_eq!(told(hero.advance(0.0)), ["interrupted attack", "started run", "marker step"]);
    assert!(hero.reload(&without("run")).is_err());
    assert_eq!(told(hero.advance(0.0)), ["interrupted run", "started idle"]);
}

#[test]
fn the_queue_can_be_read() {
    let mut hero = playing("attack");
    ["run", "idle"].into_iter().for_each(|clip| hero.queue(clip).unwrap());
    assert!(hero.queued().map(Clip::name).eq(["run", "idle"]));
}

#[test]
fn an_animator_can_be_sent_to_another_thread_and_read_from_several() {
    let hero = std::thread::spawn(|| playing("run")).join().unwrap();
    assert_eq!(std::thread::scope(|threads| threads.spawn(|| hero.pose().frame()).join().unwrap()), 6);
}
