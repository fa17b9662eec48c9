//! Seeded calls on every clip, played in Rust and written down for the LÖVE library to repeat.

use celplay::LuaValue::{self, Bool, List, Number, Record};
use celplay::{Animator, Clip, Ending, Event, Play, Playhead, Sheet, Ticks};
use fastrand::Rng;

const SPEEDS: [f32; 6] = [1.0, 2.0, 0.5, 0.3, -1.0, -0.7];

pub fn text(text: impl ToString) -> LuaValue<'static> {
    LuaValue::Text(text.to_string().into())
}

pub fn played(file: &str, sheet: &Sheet, random: &mut Rng) -> LuaValue<'static> {
    let scenarios =
        sheet.clips().flat_map(|clip| [false, true].map(|is_busy| scenario(sheet, clip, is_busy, random))).collect();
    let clips = sheet.clips().map(|clip| moments(sheet, clip, random)).collect();
    Record(vec![("file", text(file)), ("scenarios", List(scenarios)), ("clips", List(clips))])
}

/// Whole tens of milliseconds often land on a step's edge.
fn any_dt(random: &mut Rng) -> Ticks {
    match random.u8(..8) {
        0 => Ticks::ZERO,
        1 => Ticks::new(random.u64(..6_000_000)),
        2..5 => Ticks::from_ms(10 * random.u64(..15)),
        _ => Ticks::new(60_000),
    }
}

/// What an anim8-style animation should show.
fn moments(sheet: &Sheet, clip: Clip<'_>, random: &mut Rng) -> LuaValue<'static> {
    let mut head = Playhead::new(sheet, clip.id()).unwrap();
    let moment = |_| {
        let dt = any_dt(random);
        head.advance(sheet, dt);
        let line = format!("{} {}", head.step(sheet) + 1, if head.is_finished() { "paused" } else { "playing" });
        Record(vec![("dt", Number(dt.as_secs())), ("line", text(line))])
    };
    Record(vec![
        ("name", text(clip.name())),
        ("steps", Number(clip.step_count() as f64)),
        ("moments", List((0..20).map(moment).collect())),
    ])
}

fn call(method: &str, arguments: Vec<LuaValue<'static>>, line: String) -> LuaValue<'static> {
    Record(vec![("method", text(method)), ("arguments", List(arguments)), ("line", text(line))])
}

/// Plays `clip` through. A busy scenario also makes every other sort of call on the way.
fn scenario(sheet: &Sheet, clip: Clip<'_>, is_busy: bool, random: &mut Rng) -> LuaValue<'static> {
    let mut animator = Animator::new(sheet);
    animator.play(clip.id()).unwrap();
    let mut calls = vec![call("play", vec![text(clip.name())], String::new())];
    for _ in 0..25 {
        while is_busy && random.u8(..3) == 0 {
            let (method, arguments) = meddle(&mut animator, sheet, clip, random);
            calls.push(call(method, arguments, String::new()));
        }
        let dt = any_dt(random);
        animator.tick(dt);
        calls.push(call("update", vec![Number(dt.as_secs())], describe(&animator)));
    }
    List(calls)
}

fn meddle(
    animator: &mut Animator,
    sheet: &Sheet,
    own: Clip<'_>,
    random: &mut Rng,
) -> (&'static str, Vec<LuaValue<'static>>) {
    let (speed, number) = (SPEEDS[random.usize(..SPEEDS.len())], random.u16(..4));
    let typed = |speed: f32| Number(speed.to_string().parse().unwrap());
    let clip = if random.bool() { own } else { sheet.clips().nth(random.usize(..sheet.clips().len())).unwrap() };
    let (play, options) = match random.u8(..5) {
        0 => (Play::new(clip.id()).speed(speed), vec![("speed", typed(speed))]),
        1 => (
            Play::new(clip.id()).repeat(number).ending(Ending::Hide),
            vec![("passes", Number(number.into())), ("ending", text("hide"))],
        ),
        2 => (
            Play::new(clip.id()).start_step(number.into()).ending(Ending::HoldFirst),
            vec![("step", Number((number + 1).into())), ("ending", text("hold_first"))],
        ),
        _ => (Play::new(clip.id()), Vec::new()),
    };
    let cue = vec![text(clip.name()), Record(options)];
    let (method, (), arguments) = match random.u8(..13) {
        0 => ("play", animator.play(play).unwrap(), cue),
        1 => ("set", animator.set(play).unwrap(), cue),
        2 => ("restart", animator.restart(play).unwrap(), cue),
        3..6 => ("queue", animator.queue(play).unwrap(), cue),
        6 => ("stop", animator.stop(), Vec::new()),
        7 => ("setSpeed", animator.set_speed(speed), vec![typed(speed)]),
        8 if number == 0 => ("pause", animator.set_paused(true), Vec::new()),
        9 => ("gotoFrame", animator.seek_step(number.into()), vec![Number((number + 1).into())]),
        10 => ("seek", animator.seek_time(f64::from(number) / 4.0), vec![Number(f64::from(number) / 4.0)]),
        11 => ("setFlip", animator.set_flip_x(number < 3), vec![Bool(number < 3)]),
        _ => ("resume", animator.set_paused(false), Vec::new()),
    };
    (method, arguments)
}

/// As `lua/test/scenarios.lua` writes it, with frames counted from 1.
fn describe(animator: &Animator) -> String {
    let (pose, rect) = (animator.pose(), |name: &str, at: celplay::Rect| {
        format!("{name} {} {} {} {}", at.x + 0.0, at.y + 0.0, at.w, at.h)
    });
    let frame = if pose.is_visible() { (pose.frame() + 1).to_string() } else { "nil".into() };
    let mut parts = vec![animator.clip().name().to_owned(), frame, animator.is_finished().to_string()];
    parts.extend(
        animator.events().map(|event| {
            if let Event::Frame(frame) = event { format!("frame {}", frame + 1) } else { event.to_string() }
        }),
    );
    parts.extend(pose.boxes().map(|found| rect(found.name, found.rect)));
    parts.extend(animator.hit_window().filter_map(|pose| Some(rect("swept", pose.hitbox("blade")?))));
    parts.join("|")
}
