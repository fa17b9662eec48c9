//! Seeded properties of game feel, over random art, machines and input.

mod slow;

use crate::properties::{any_times, config, standing, total};
use crate::support::*;
use celplay_core::*;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use slow::{Drawn, Game, Model, Move, Seen, Way};

const MOVES: [&str; 3] = ["a", "b", "c"];
const FRAMES_EACH: u32 = 6;

#[derive(Clone, Copy, Debug)]
enum Input {
    Nothing,
    Strike,
    Release,
    Freeze(u32),
    /// In halves.
    Speed(u32),
    Pause,
}

prop_compose! {
    fn any_frame()(ms in 1..9_u32, has_hit in weighted(0.25), blades in select(&[0, 0, 1, 2][..]), root in proptest::option::weighted(0.85, 0..40)) -> Drawn {
        Drawn { ms, has_hit, blades, root }
    }
}

prop_compose! {
    fn any_move(index: u32)(
        (direction, repeat) in (select(&Direction::ALL[..2]), 0..3_u16),
        (inner_direction, inner_repeat) in (select(&Direction::ALL[..]), 0..5_u16),
        ends in (1..FRAMES_EACH - 1, 1..FRAMES_EACH - 1),
        holds in weighted(0.4),
    ) -> Move {
        let first = index * FRAMES_EACH;
        let inner = tag("inner", first + ends.0.min(ends.1)..=first + ends.0.max(ends.1)).direction(inner_direction);
        // One pass of ping-pong never turns round, so it is a forward or reverse tag by another name.
        let is_one_way = inner_repeat == 1 && Direction::ALL[2..].contains(&inner_direction);
        let tag = tag(MOVES[index as usize], first..=first + FRAMES_EACH - 1).direction(direction).repeat(repeat);
        Move { tag, inner: Tag { is_clip: false, ..inner.repeat(if is_one_way { 0 } else { inner_repeat }) }, holds }
    }
}

prop_compose! {
    fn any_way()((from, to) in (0..3_usize, 0..3_usize), needs_strike: bool, wait in 0..5, after_ms in select(&[0, 0, 1, 7, 30][..])) -> Way {
        // Ways back take time, so that no ring of them is instant.
        let after_ms = after_ms.max((to <= from).into());
        let (needs_finish, during_inner, on_hit) = (wait == 1, wait == 2 || wait == 4, wait >= 3);
        Way { from, to, needs_strike, needs_finish, during_inner, on_hit, after_ms }
    }
}

prop_compose! {
    fn any_game()(
        frames in vec(any_frame(), 3 * FRAMES_EACH as usize),
        moves in [any_move(0), any_move(1), any_move(2)],
        mut ways in vec(any_way(), 0..7),
        buffer_ms in 1..40_u32,
    ) -> Game {
        let has_hit = |tag: &Tag| (tag.from..=tag.to).any(|frame| frames[frame as usize].has_hit);
        ways.retain(|way| (!way.on_hit || has_hit(&moves[way.from].tag)) && (!way.needs_finish || moves[way.from].tag.repeat > 0));
        Game { frames, moves: moves.into(), ways, buffer_ms }
    }
}

/// Inputs, each with the milliseconds of the advance that follows it.
fn any_script() -> impl Strategy<Value = Vec<(Input, u32)>> {
    let input = prop_oneof![
        6 => Just(Input::Nothing),
        4 => Just(Input::Strike),
        2 => Just(Input::Release),
        1 => (0..20_u32).prop_map(|half| Input::Freeze(2 * half)),
        2 => select(&[0, 1, 2, 2, 4][..]).prop_map(Input::Speed),
        1 => Just(Input::Pause),
    ];
    vec((input, prop_oneof![4 => 0..6_u32, 1 => 0..150_u32].prop_map(|half| 2 * half)), 1..40)
}

prop_compose! {
    /// A game in mid-play, with what the model leaves out: ping-pong clips, any speed, queues, fades and seeks.
    fn any_animator()(
        mut game in any_game(),
        direction in select(&Direction::ALL[..]),
        script in any_script(),
        speed in select(&[1.0, 1.0, 0.37, 3.0, -1.0, -0.3_f32][..]),
        meddling in 0..8,
        last in any_times(),
    ) -> Animator {
        game.moves[0].tag.direction = direction;
        let mut hero = animator(&game);
        for (input, time) in script {
            apply(&mut hero, input);
            hero.advance(ms(time.into()));
        }
        hero.set_paused(false);
        hero.set_speed(speed);
        hero.advance(last[0]);
        match meddling {
            0 => hero.trigger("strike").unwrap(),
            1 => hero.freeze(last[0]),
            2 => hero.queue(Play::new("a").hold("inner").fade(ms(9))).unwrap(),
            3 => hero.restart(Play::new("b").hold("inner").fade(ms(20))).unwrap(),
            4 => hero.seek_share(0.6),
            5 => hero.set_flip_x(true),
            _ => {}
        }
        hero
    }
}

fn animator(game: &Game) -> Animator {
    let mut source = timeline(&game.frames.iter().map(|frame| frame.ms).collect::<Vec<_>>());
    source.tags = game.moves.iter().flat_map(|each| [each.tag.clone(), each.inner.clone()]).collect();
    for (frame, _) in source.frames.iter_mut().zip(&game.frames).filter(|(_, drawn)| drawn.has_hit) {
        frame.data.push("hit".into());
    }
    let painted = |name, left: &dyn Fn(&Drawn) -> Option<i32>| {
        slice(
            name,
            (0..).zip(&game.frames).map(|(at, drawn)| key(at, left(drawn).map_or([0; 4], |x| [x, 0, 2, 2]), None)),
        )
    };
    source.slices = [0, 1].map(|nth| painted("blade", &|drawn| (drawn.blades > nth).then_some(5))).into();
    source.slices.push(Slice { is_point: true, ..painted("root", &|drawn| drawn.root) });
    let sheet = source.bake_with(&Rules { origin: Some("root".into()), ..Rules::default() }).unwrap();

    let mut definition =
        Definition::new("a").parameter("strike", Parameter::BufferedTrigger(ms(game.buffer_ms.into())));
    for (name, each) in MOVES.into_iter().zip(&game.moves) {
        let play = if each.holds { Play::default().hold("inner") } else { Play::default() };
        definition = definition.state(name, State::default().play(play).forced());
    }
    for way in &game.ways {
        let each = Transition::new(MOVES[way.from], MOVES[way.to]).after(ms(way.after_ms.into()));
        let each = if way.needs_strike { each.when("strike") } else { each };
        let each = if way.needs_finish { each.finished() } else { each };
        let each = if way.during_inner { each.during("inner") } else { each };
        definition = definition.transition(if way.on_hit { each.on("hit") } else { each });
    }
    let mut hero = Animator::new(&sheet);
    hero.set_machine(&definition.build([&sheet]).unwrap()).unwrap();
    hero
}

fn apply(hero: &mut Animator, input: Input) {
    match input {
        Input::Nothing => {}
        Input::Strike => hero.trigger("strike").unwrap(),
        Input::Release => hero.release(),
        Input::Freeze(time) => hero.freeze(ms(time.into())),
        Input::Speed(halves) => {
            hero.set_paused(false);
            hero.set_speed(halves as f32 / 2.0);
        }
        Input::Pause => hero.set_paused(true),
    }
}

fn seen(hero: &Animator) -> Seen {
    let blades = hero.hit_boxes().map(|blade| (blade.pose.frame(), blade.swing)).collect();
    Seen { events: hero.events().collect(), blades, motion: hero.motion().x as i32 }
}

/// What these advances gave, as one. A step that lasts into the next advance is in both windows, so repeats are dropped.
fn joined(hero: &mut Animator, times: &[Ticks]) -> Seen {
    let mut all = Seen::default();
    for &time in times {
        hero.advance(time);
        let Seen { events, blades, motion } = seen(hero);
        all.events.extend(events);
        all.blades.extend(blades);
        all.motion += motion;
    }
    all.blades.dedup();
    all
}

pub fn answers(hero: &Animator) -> String {
    let blend: Vec<_> = hero.blend().map(|blend| (blend.pose.frame(), blend.weight)).collect();
    let window: Vec<_> = hero.hit_boxes().map(|blade| blade.rect).collect();
    let machine = (hero.state(), hero.time_in_state(), hero.parameter("strike"));
    let feel = (hero.is_holding(), hero.freeze_left(), hero.in_tag("inner"), hero.time_left());
    format!("{:?}", (seen(hero), blend, window, machine, feel, hero.playhead(), hero.queued().collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_slow_model_agrees_with_the_animator(game in any_game(), script in any_script()) {
        let (mut hero, mut model) = (animator(&game), Model::new(&game));
        for (input, time) in script {
            apply(&mut hero, input);
            match input {
                Input::Nothing => {}
                Input::Strike => model.strike_ms = game.buffer_ms,
                Input::Release => model.release(),
                Input::Freeze(time) => model.freeze_ms = model.freeze_ms.max(time),
                Input::Speed(halves) => model.pace = halves,
                Input::Pause => model.pace = 0,
            }
            hero.advance(ms(time.into()));
            prop_assert_eq!(seen(&hero), model.advance(time));
            prop_assert_eq!((hero.state(), hero.time_in_state()), (Some(MOVES[model.state]), ms(model.state_ms.into())));
            prop_assert_eq!((hero.pose().frame(), hero.in_tag("inner")), (model.frame(), model.in_inner()));
            prop_assert_eq!(hero.parameter("strike") == Ok(1.0), model.strike_ms > 0);
        }
    }

    #[test]
    fn any_split_gives_the_same_states_events_swings_and_motion(mut whole in any_animator(), times in any_times()) {
        let mut split = whole.clone();
        prop_assert_eq!(joined(&mut split, &times), joined(&mut whole, &[total(&times)]));
        prop_assert_eq!(standing(split), standing(whole));
    }

    #[test]
    fn after_a_restore_every_query_answers_alike_and_so_does_the_replay(mut hero in any_animator(), script in any_script()) {
        let (saved, before) = (hero.snapshot(), answers(&hero));
        let replay = |hero: &mut Animator| -> Vec<String> {
            let update = |&(input, time): &(Input, u32)| {
                apply(hero, input);
                hero.advance(ms(time.into()));
                answers(hero)
            };
            script.iter().map(update).collect()
        };
        let first = replay(&mut hero);
        hero.restore(&postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap()).unwrap();
        prop_assert_eq!((hero.snapshot(), answers(&hero)), (saved, before));
        prop_assert_eq!(replay(&mut hero), first);
    }

}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..config() })]

    #[test]
    fn the_longest_advance_ends_at_any_speed(mut hero in any_animator(), speed in select(&[1.0, 0.0, -0.001, 11_000.0_f32][..])) {
        hero.set_speed(speed);
        hero.advance(Ticks::MAX);
        prop_assert!(hero.motion().x.is_finite());
        hero.advance(Ticks::ZERO);
        prop_assert!(hero.hit_window().count() <= MOVES.len() + 1);
    }
}
