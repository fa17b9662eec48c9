//! The JSON reader: keys, placement, and the flattening of split layers.
#![no_main]

use std::path::Path;

const IMAGE: &[u8] = include_bytes!("../../tests/conformance/knight/split-layers-packed.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, path) = (celplay_fuzz::options().part("*a*"), Path::new("sprite.json"));
    let with_image = options.load_with(path, |file| Ok(Some(if file == path { bytes } else { IMAGE }.to_vec())));
    if let Ok(sprite) = with_image.or_else(|_| options.load_bytes(bytes)) {
        celplay_fuzz::play(sprite.sheet());
        _ = (sprite.frame_image(0), sprite.to_lua(), sprite.titles().next().map(|title| sprite.unpack(title)));
    }
});
