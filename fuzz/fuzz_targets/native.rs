//! The native reader and compositor.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = celplay_fuzz::options();
    let options = if bytes.first().is_some_and(|byte| byte % 2 == 1) { options.part("*a*") } else { options };
    if let Ok(sprite) = options.load_bytes(bytes) {
        celplay_fuzz::play(sprite.sheet());
        sprite.frame_image(0).unwrap();
        _ = sprite.sheet().slices().first().map(|slice| sprite.slice(&slice.name));
    }
    // The file serves as its own palette.
    _ = celplay_fuzz::options().palette("palette").load_with("sprite".as_ref(), |_| Ok(Some(bytes.to_vec())));
});
