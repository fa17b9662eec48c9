//! The JSON reader: keys, placement, and the flattening of split layers.
#![no_main]

use serde_json::{Value, json};
use std::path::Path;

const IMAGE: &[u8] = include_bytes!("../../tests/conformance/knight/split-layers-packed.png");

/// An export from lines: `#NAME FROM TO` is a tag with those two words' lengths as its range, `(NAME` is a layer, and
/// any other is a key. Most changes to JSON only break its syntax, and never reach the keys.
fn export_of(lines: &str) -> String {
    let (mut frames, mut tags, mut layers) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines.lines() {
        match (line.strip_prefix('#').map(|tag| Vec::from_iter(tag.rsplitn(3, ' '))).as_deref(), line.strip_prefix('('))
        {
            (Some([to, from, name]), _) => tags.push(json!({"name": name, "from": from.len(), "to": to.len()})),
            (_, Some(name)) => layers.push(json!({"name": name, "blendMode": (name.len() > 1).then_some("normal")})),
            _ => frames.push(json!({"filename": line, "frame": {"x": 0, "y": 0, "w": 1, "h": 1}})),
        }
    }
    let meta = json!({"frameTags": tags, "layers": layers});
    let entries = frames.into_iter();
    if lines.len().is_multiple_of(2) {
        return json!({"frames": entries.collect::<Value>(), "meta": meta}).to_string();
    }
    let sorted = entries.map(|entry| (entry["filename"].as_str().unwrap_or_default().to_owned(), entry));
    json!({"frames": sorted.collect::<Value>(), "meta": meta}).to_string()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !bytes.contains(&b'{') {
        let sprite = celplay_fuzz::options().load_bytes(export_of(&String::from_utf8_lossy(bytes)).as_bytes());
        return sprite.iter().for_each(|sprite| celplay_fuzz::play(sprite.sheet()));
    }
    let (options, path) = (celplay_fuzz::options().part("*a*"), Path::new("sprite.json"));
    let with_image = options.load_with(path, |file| Ok(Some(if file == path { bytes } else { IMAGE }.to_vec())));
    if let Ok(sprite) = with_image.or_else(|_| options.load_bytes(bytes)) {
        celplay_fuzz::play(sprite.sheet());
        _ = (sprite.frame_image(0), sprite.to_lua(), sprite.titles().next().map(|title| sprite.unpack(title)));
    }
});
