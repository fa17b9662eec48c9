//! One advance, as a line of JSON.

use celplay::{Animator, Event, Pose, Rect, Vec2, WindowBox};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

pub fn write_line(animator: &Animator, out: &mut impl Write) -> io::Result<()> {
    let (pose, clip, state) = (animator.pose(), json!(animator.clip().name()), json!(animator.state()));
    write!(out, r#"{{"clip":{clip},"frame":{},"finished":{},"state":{state},"#, pose.frame(), animator.is_finished())?;
    write!(out, r#""boxes":{},"points":{},"motion":{}"#, boxes(pose), points(pose), point(animator.motion()))?;
    write_list("window", animator.hit_boxes().map(window_box), out)?;
    write_list("events", animator.events().map(|each| event(&each)), out)?;
    writeln!(out, "}}")
}

/// One by one, because a long `dt` can hold more than fit in memory.
fn write_list(key: &str, items: impl Iterator<Item = Value>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

/// Whole numbers are written without a fraction.
fn number(value: f32) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// An object in which the first of each name stands.
pub fn by_name<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> Value {
    let mut object = Map::new();
    entries.for_each(|(name, value)| _ = object.entry(name).or_insert(value));
    object.into()
}

fn point(Vec2 { x, y }: Vec2) -> Value {
    json!({"x": number(x), "y": number(y)})
}

fn rect(Rect { x, y, w, h }: Rect) -> Value {
    json!({"x": number(x), "y": number(y), "w": number(w), "h": number(h)})
}

fn boxes(pose: Pose<'_>) -> Value {
    by_name(pose.boxes().map(|found| (found.name, rect(found.rect))))
}

pub fn points(pose: Pose<'_>) -> Value {
    by_name(pose.points().map(|(name, at)| (name, point(at))))
}

fn window_box(found: WindowBox<'_>) -> Value {
    let mut object = rect(found.rect);
    object["name"] = json!(found.name);
    object["data"] = json!(found.data.text.as_deref());
    object["swing"] = json!(found.swing);
    object
}

fn event(event: &Event) -> Value {
    match (event, event.entered()) {
        (Event::Frame(frame), _) => json!({"kind": event.kind(), "frame": frame}),
        (_, Some(entered)) => json!({"kind": event.kind(), "name": event.name(), "entered": entered}),
        (_, None) => json!({"kind": event.kind(), "name": event.name()}),
    }
}
