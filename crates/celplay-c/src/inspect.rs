//! What a sprite holds

use crate::boundary::{Buffer, answer, ask, nth, result, text};
use crate::handles::Sprite;
use celplay::Pose;
use celplay_flat::{ClipId, DIRECTION_FORWARD, ENDLESS, UserDataId, Vec2};
use std::ffi::c_char;
use std::ptr::null;

/// One texture.
#[repr(C)]
pub struct Page {
    /// Rows of RGBA bytes from the top, with no gaps. Alpha is straight, but for the option `premultiply`.
    pub pixels: *const u8,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// A tag, ready to play.
#[repr(C)]
pub struct Clip {
    /// Its name, which no other clip of the sprite has.
    pub name: *const c_char,
    /// Its id.
    pub id: ClipId,
    /// The number of steps in the whole run of a finite clip, or in one cycle of an endless one.
    pub steps: u64,
    /// How long those take.
    pub seconds: f64,
    /// Its one-way passes, or CELPLAY_ENDLESS.
    pub repeat: i32,
    /// A CELPLAY_DIRECTION_ value.
    pub direction: u32,
    /// What the artist attached to the tag.
    pub user_data: UserDataId,
}

/// One column of the timeline.
#[repr(C)]
pub struct Frame {
    /// How long it shows.
    pub seconds: f64,
    /// The width of the untrimmed canvas.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// The point of the canvas that is placed: that of the option `origin`, else the pivot, else the top left corner.
    pub origin: Vec2,
    /// Whether it has such a point or a pivot.
    pub has_origin: bool,
}

/// The number of pages.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_page_count(sprite: Option<&Sprite>) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| Ok(sprite.inner().pages().len() as i32))
}

/// A page, to make a texture of. An export's image is decoded at the first call, which fails if it is missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_page(sprite: Option<&Sprite>, index: u32, page: *mut Page) -> bool {
    ask(sprite, false, |Sprite(sprite)| {
        let image = nth(sprite.inner().pages(), index, "page")?.image()?;
        let found = Page { pixels: image.rgba().as_ptr(), width: image.size().w, height: image.size().h };
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(page) }?, Some(found))
    })
}

/// A number that is equal for pages of the same content, so that they can share a texture. It decodes no image, and
/// holds only while the library stays loaded. It is 0 if the call fails, as for an export without its image.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_page_hash(sprite: Option<&Sprite>, index: u32) -> u64 {
    ask(sprite, 0, |Sprite(sprite)| Ok(nth(sprite.inner().pages(), index, "page")?.content_hash()?))
}

/// The number of clips, which is at least 1.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_clip_count(sprite: Option<&Sprite>) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| Ok(sprite.sheet().clips().len() as i32))
}

/// A clip, by its place in the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_clip_at(sprite: Option<&Sprite>, index: u32, clip: *mut Clip) -> bool {
    ask(sprite, false, |Sprite(sprite)| {
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(clip) }?, Some(Clip::new(sprite, nth(sprite.sheet().clips(), index, "clip")?)))
    })
}

/// A clip, by its name. The error lists the names that exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_clip_named(sprite: Option<&Sprite>, name: *const c_char, clip: *mut Clip) -> bool {
    ask(sprite, false, |Sprite(sprite)| {
        // SAFETY: the caller's pointers are valid.
        let (name, clip) = unsafe { (text(name, "clip's name")?, result(clip)?) };
        answer(clip, Some(Clip::new(sprite, sprite.sheet().clip(name)?)))
    })
}

impl Clip {
    fn new(sprite: &celplay_flat::Sprite, clip: celplay::Clip<'_>) -> Self {
        Self {
            name: sprite.name(clip.name()).chars,
            id: sprite.clip_id(clip.id()),
            steps: clip.step_count(),
            seconds: clip.duration_ms() as f64 / 1000.0,
            repeat: if clip.loops() { ENDLESS } else { clip.tag().repeat.into() },
            direction: DIRECTION_FORWARD + clip.tag().direction as u32,
            user_data: sprite.user_data_id(clip.user_data()),
        }
    }
}

/// The frame of each step in one cycle of a clip. Its `steps` go round these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_clip_frames(
    sprite: Option<&Sprite>,
    clip: ClipId,
    frames: *mut u32,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(frames, capacity) }?.fill(sprite.clip(clip)?.cycle_frames().map(|frame| frame as u32))
    })
}

/// The number of frames, which is at least 1.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_frame_count(sprite: Option<&Sprite>) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| Ok(sprite.sheet().frames().len() as i32))
}

/// A frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_frame_at(sprite: Option<&Sprite>, index: u32, frame: *mut Frame) -> bool {
    ask(sprite, false, |Sprite(sprite)| {
        let celplay::Frame { duration_ms, canvas, .. } = nth(sprite.sheet().frames(), index, "frame")?;
        let pose = Pose::new(sprite.sheet(), index as usize);
        let found = Frame {
            seconds: f64::from(*duration_ms) / 1000.0,
            width: canvas.w,
            height: canvas.h,
            origin: pose.origin().into(),
            has_origin: pose.pivot().is_some() || sprite.sheet().origin(pose.frame()).is_some(),
        };
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(frame) }?, Some(found))
    })
}

/// The texts of a frame, which fire as markers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_frame_markers(
    sprite: Option<&Sprite>,
    frame: u32,
    texts: *mut *const c_char,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        nth(sprite.sheet().frames(), frame, "frame")?;
        let markers = sprite.sheet().frame_data(frame as usize).iter().map(|text| sprite.name(text).chars);
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(texts, capacity) }?.fill(markers)
    })
}

/// The bytes of the sprite's palette: four of RGBA for each colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_palette(sprite: Option<&Sprite>, rgba: *mut u8, capacity: usize) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(rgba, capacity) }?.fill(sprite.inner().palette().as_flattened().iter().copied())
    })
}

/// What loaded, but perhaps not as the artist meant it. Show these to your artist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_warnings(
    sprite: Option<&Sprite>,
    messages: *mut *const c_char,
    capacity: usize,
) -> i32 {
    ask(sprite, -1, |Sprite(sprite)| {
        let warnings = sprite.inner().warnings().iter().map(|warning| sprite.text(&warning.message).chars);
        // SAFETY: the caller's array is valid.
        unsafe { Buffer::new(messages, capacity) }?.fill(warnings)
    })
}

/// All of the above as JSON, with the slices, layers, parts and maps, for a tool or a binding.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_describe(sprite: Option<&Sprite>) -> *const c_char {
    ask(sprite, std::ptr::null(), |Sprite(sprite)| Ok(sprite.text(sprite.describe()).chars))
}

/// The first of those with this code, such as "no-image", or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_warning(sprite: Option<&Sprite>, code: *const c_char) -> *const c_char {
    ask(sprite, null(), |Sprite(sprite)| {
        // SAFETY: the caller's string is valid.
        let code = unsafe { text(code, "warning's code") }?;
        let found = sprite.inner().warnings().iter().find(|warning| warning.code == code);
        Ok(found.map_or(null(), |warning| sprite.text(&warning.message).chars))
    })
}
