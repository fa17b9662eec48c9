//! What a sprite holds, as JSON, for a binding to turn into objects of its own.

use celplay::{Clip, Frame, Layer, Sheet, Sprite, Tag, UserData};
use serde_json::{Value, json};

/// `{"text": …, "color": [r, g, b, a], "properties": {…}}`, with null for no text or colour.
pub fn user_data_json(data: &UserData) -> Value {
    json!(data)
}

pub(crate) fn sprite(sprite: &Sprite) -> Value {
    let sheet = sprite.sheet();
    json!({
        "clips": list(sheet.clips(), clip),
        "frames": list(sheet.frames().iter().enumerate(), |(index, each)| frame(sheet, index, each)),
        "slices": list(sheet.slices(), |slice| {
            json!({"name": slice.name, "is_point": slice.is_point, "user_data": slice.user_data})
        }),
        "layers": list(sheet.layers(), layer),
        "parts": list(sheet.parts(), |part| json!({"name": part.name, "path": part.path, "visible": part.visible})),
        "pages": list(sprite.pages(), |page| json!(page.size())),
        "maps": list(sprite.maps(), |(name, _)| name.into()),
        "user_data": sheet.user_data(),
        "warnings": sprite.warnings(),
    })
}

fn clip(clip: Clip<'_>) -> Value {
    json!({
        "name": clip.name(),
        "tag": tag(clip.tag()),
        "steps": clip.step_count(),
        "duration_ms": clip.duration_ms(),
        "inner_tags": list(clip.inner_tags(), |tag| json!(tag.name)),
        "cycle": list(clip.cycle_frames(), Value::from),
    })
}

fn tag(tag: &Tag) -> Value {
    json!({
        "name": tag.name,
        "from": tag.from,
        "to": tag.to,
        "direction": tag.direction.name(),
        "repeat": tag.repeat,
        "user_data": tag.user_data,
    })
}

fn layer(layer: &Layer) -> Value {
    json!({
        "name": layer.name,
        "path": layer.path,
        "user_data": layer.user_data,
        "cels": list(&layer.cels, |cel| json!({"number": cel.frame, "user_data": cel.user_data})),
    })
}

fn frame(sheet: &Sheet, index: usize, frame: &Frame) -> Value {
    json!({
        "number": frame.number,
        "duration_ms": frame.duration_ms,
        "canvas": frame.canvas,
        "pivot": sheet.pivot(index),
        "origin": sheet.origin(index),
        "data": sheet.frame_data(index),
    })
}

fn list<T>(items: impl IntoIterator<Item = T>, describe: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(describe).collect()
}
