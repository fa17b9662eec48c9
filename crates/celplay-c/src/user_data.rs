//! User data
//!
//! Clips and boxes carry the id of theirs.

use crate::boundary::{answer, ask, nth, optional_text, result, text};
use crate::errors::Result;
use crate::handles::Sprite;
use celplay::{Cel, Error, Layer, Property, UserData};
use celplay_flat::UserDataId;
use std::ffi::c_char;
use std::ptr::null;

/// That of the sprite itself. A failure gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_sprite_data(sprite: Option<&Sprite>) -> UserDataId {
    ask(sprite, 0, |Sprite(sprite)| Ok(sprite.user_data_id(sprite.sheet().user_data())))
}

/// That of a layer, by its name or its path. A failure gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_layer_data(sprite: Option<&Sprite>, layer: *const c_char) -> UserDataId {
    // SAFETY: the caller's string is valid.
    ask(sprite, 0, |Sprite(sprite)| Ok(sprite.user_data_id(&unsafe { find_layer(sprite, layer) }?.user_data)))
}

/// That of a layer's cel on a frame. A failure gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_cel_data(sprite: Option<&Sprite>, layer: *const c_char, frame: u32) -> UserDataId {
    ask(sprite, 0, |Sprite(sprite)| {
        let number = nth(sprite.sheet().frames(), frame, "frame")?.number;
        // SAFETY: the caller's string is valid.
        let cel = Cel::find(&unsafe { find_layer(sprite, layer) }?.cels, number);
        Ok(cel.map_or(0, |cel| sprite.user_data_id(&cel.user_data)))
    })
}

unsafe fn find_layer(sprite: &celplay_flat::Sprite, name: *const c_char) -> Result<&Layer> {
    // SAFETY: it asks the same of the pointer.
    let (name, layers) = (unsafe { text(name, "layer's name") }?, sprite.sheet().layers().iter());
    let found = layers.clone().find(|layer| *layer.path == *name).or(layers.clone().find(|layer| *layer.name == *name));
    Ok(found.ok_or_else(|| Error::unknown("layer", name, layers.map(|layer| &*layer.path)))?)
}

/// The text of this property, or with a `property` of NULL the data's own text. NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_data_text(
    sprite: Option<&Sprite>,
    data: UserDataId,
    property: *const c_char,
) -> *const c_char {
    ask(sprite, null(), |Sprite(sprite)| {
        let UserData { text, properties, .. } = &*sprite.user_data(data)?;
        // SAFETY: the caller's string is valid.
        let found = match unsafe { optional_text(property, "property's name") }?.map(|name| properties.get(name)) {
            None => text.as_deref(),
            Some(Some(Property::Text(text))) => Some(text.as_str()),
            Some(_) => None,
        };
        Ok(found.map_or(null(), |text| sprite.text(text).chars))
    })
}

/// The number in this property, with 1 and 0 for true and false, or else `otherwise`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_data_number(
    sprite: Option<&Sprite>,
    data: UserDataId,
    property: *const c_char,
    otherwise: f64,
) -> f64 {
    ask(sprite, otherwise, |Sprite(sprite)| {
        // SAFETY: the caller's string is valid.
        Ok(match sprite.user_data(data)?.properties.get(unsafe { text(property, "property's name") }?) {
            Some(&Property::Bool(flag)) => flag.into(),
            found => found.and_then(Property::as_f64).unwrap_or(otherwise),
        })
    })
}

/// Its colour in the editor, as 0xRRGGBBAA, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn celplay_data_color(sprite: Option<&Sprite>, data: UserDataId, rgba: *mut u32) -> bool {
    ask(sprite, false, |Sprite(sprite)| {
        // SAFETY: the caller's pointer is valid.
        answer(unsafe { result(rgba) }?, sprite.user_data(data)?.color.map(u32::from_be_bytes))
    })
}

/// All of it, with lists and nested properties: {"text": ..., "color": [r, g, b, a], "properties": {...}}.
#[unsafe(no_mangle)]
pub extern "C" fn celplay_data_json(sprite: Option<&Sprite>, data: UserDataId) -> *const c_char {
    ask(sprite, null(), |Sprite(sprite)| Ok(sprite.describe_user_data(data)?.chars))
}
