//! `inspect --json`.

use crate::commands::trace::{by_name, points};
use celplay::internal::words::hex_colour;
use celplay::{Clip, Layer, Pose, Sprite, Tag, UserData};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn print(sprite: &Sprite, out: &mut dyn Write) -> io::Result<()> {
    let sheet = sprite.sheet();
    let slices = sheet.slices().iter().map(|slice| with_data(json!({"name": slice.name}), &slice.user_data));
    let parts = sheet.parts().iter().map(|part| json!({"name": part.name, "path": part.path, "visible": part.visible}));
    let own = json!({
        "parts": Value::from_iter(parts),
        "maps": Value::from_iter(sprite.maps().map(|(name, _)| name)),
        "palette": Value::from_iter(sprite.palette().iter().copied().map(hex_colour)),
        "pixel_ratio": sheet.source().pixel_ratio,
        "slices": Value::from_iter(slices),
        "warnings": sprite.warnings(),
    });
    let lists = (
        Lazy((0..sheet.frames().len()).map(|index| frame(Pose::new(sheet, index)))),
        Lazy(sheet.clips().map(clip)),
        Lazy(sheet.layers().iter().map(layer)),
    );
    let mut writer = serde_json::Serializer::new(&mut *out);
    let mut object = writer.serialize_map(None)?;
    object.serialize_entry("frames", &lists.0)?;
    object.serialize_entry("clips", &lists.1)?;
    object.serialize_entry("layers", &lists.2)?;
    for (key, value) in with_data(own, sheet.user_data()).as_object().into_iter().flatten() {
        object.serialize_entry(key, value)?;
    }
    object.end()?;
    writeln!(out)
}

/// A list that is made as it is written, because a clip's whole run can be far larger than its tables.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn with_data(mut object: Value, data: &UserData) -> Value {
    object["data"] = json!(data.text);
    object["color"] = json!(data.color.map(hex_colour));
    object["properties"] = json!(data.properties);
    object
}

fn frame(pose: Pose<'_>) -> Value {
    let (pose, frame) = (pose.with_origin((0.0, 0.0)), &pose.sheet().frames()[pose.frame()]);
    let boxes = pose.boxes().map(|found| {
        let key = found.key;
        with_data(
            json!({"name": found.name, "bounds": key.bounds, "center": key.center, "pivot": key.pivot}),
            found.data,
        )
    });
    let mut object = json!({
        "number": frame.number,
        "duration_ms": frame.duration_ms,
        "canvas": frame.canvas,
        "points": points(pose),
        "pivot": pose.pivot(),
        "origin": pose.sheet().origin(pose.frame()),
        "data": pose.data(),
    });
    object["slices"] = by_name(pose.boxes().map(|found| (found.name, json!(found.key.bounds))));
    object["boxes"] = boxes.collect();
    object
}

fn tag(name: &str, tag: &Tag) -> Value {
    let fields =
        json!({"name": name, "from": tag.from, "to": tag.to, "direction": tag.direction, "repeat": tag.repeat});
    with_data(fields, &tag.user_data)
}

fn clip(clip: Clip<'_>) -> impl Serialize {
    #[derive(serde::Serialize)]
    struct Described<Frames> {
        #[serde(flatten)]
        tag: Value,
        duration_ms: u64,
        inner_tags: Value,
        frames: Frames,
    }
    let inner_tags = clip.inner_tags().map(|inner| tag(&inner.name, inner)).collect();
    Described {
        tag: tag(clip.name(), clip.tag()),
        duration_ms: clip.duration_ms(),
        inner_tags,
        frames: Lazy(clip.frames()),
    }
}

fn layer(layer: &Layer) -> impl Serialize {
    #[derive(serde::Serialize)]
    struct Described<Cels> {
        #[serde(flatten)]
        layer: Value,
        cels: Cels,
    }
    let cels = Lazy(layer.cels.iter().map(|cel| with_data(json!({"frame": cel.frame}), &cel.user_data)));
    Described {
        layer: with_data(json!({"name": layer.name, "path": layer.path, "group": layer.group}), &layer.user_data),
        cels,
    }
}
