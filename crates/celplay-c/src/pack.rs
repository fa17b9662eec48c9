//! Packing
//!
//! The import option `packing` sets the padding, the extrusion and the size of the pages. Files are written whole or
//! not at all, and without `force` they replace only what celplay wrote.

use crate::boundary::{Buffer, guard, text};
use crate::control::read_sprites;
use crate::errors::{ErrorKind, Failure, Result};
use crate::handles::Sprite;
use crate::load::read_options;
use celplay::Atlas;
use std::ffi::c_char;
use std::path::Path;

/// Puts sprites on shared pages, so that they draw in one batch. `packed` gets a new sprite for each, yours to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_atlas(
    sprites: *const *mut Sprite,
    count: usize,
    options: *const c_char,
    packed: *mut *mut Sprite,
) -> bool {
    guard(false, || {
        // SAFETY: the caller's array and string are valid.
        let atlas = unsafe { pack(&read_sprites(sprites, count)?, &read_options(options)?) }?;
        let handles = atlas.sprites().iter().map(|sprite| Box::into_raw(Box::new(sprite.clone().into())));
        // SAFETY: the caller's array has room for as many as it gave.
        unsafe { Buffer::new(packed, count) }?.fill(handles).map(|_| true)
    })
}

/// Writes such an atlas as a JSON pack at `path`, with its images beside it, as `celplay pack` does.
/// `options` are those that the sprites were loaded with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_pack(
    sprites: *const *mut Sprite,
    count: usize,
    options: *const c_char,
    path: *const c_char,
    force: bool,
) -> bool {
    guard(false, || {
        // SAFETY: the caller's array and strings are valid.
        let (inputs, options, path) =
            unsafe { (read_sprites(sprites, count)?, read_options(options)?, text(path, "path")?) };
        let (atlas, inputs) = (pack(&inputs, &options)?, inputs.iter().flat_map(|sprite| sprite.files()));
        on_own_threads(|| atlas.to_pack(Path::new(path), &options)?.force(force).write(inputs))?;
        Ok(true)
    })
}

fn pack(sprites: &[&celplay::Sprite], options: &celplay::Options) -> Result<Atlas> {
    if sprites.is_empty() {
        return Err(Failure::new(ErrorKind::Argument, format_args!("there is no sprite to pack")));
    }
    let sprites: Vec<_> = sprites.iter().copied().cloned().collect();
    Ok(Atlas::pack(&sprites, options.packing.unwrap_or_default())?)
}

/// Threads of rayon's global pool would never end, and the caller may unload the library.
fn on_own_threads(work: impl FnOnce() -> celplay::Result<()> + Send) -> Result<()> {
    let mut threads = Vec::new();
    let builder = rayon::ThreadPoolBuilder::new().spawn_handler(|thread| {
        threads.push(std::thread::Builder::new().spawn(|| thread.run())?);
        Ok(())
    });
    let done = builder.build().map(|pool| pool.install(work));
    threads.into_iter().for_each(|thread| _ = thread.join());
    Ok(done.map_err(|cause| Failure::new(ErrorKind::Io, format_args!("cannot start a thread: {cause}")))??)
}
