//! The JavaScript that the module calls. None of it throws, which would leave the caller's handle borrowed for ever.

use celplay::ErrorKind;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/results.js")]
extern "C" {
    /// An array that a query adds its results to.
    #[wasm_bindgen(typescript_type = "unknown[]")]
    pub type List;

    #[wasm_bindgen(js_name = addFrameEvent)]
    pub fn add_frame_event(list: &List, frame: usize);
    #[wasm_bindgen(js_name = addNamedEvent)]
    pub fn add_named_event(list: &List, kind: &JsValue, name: &JsValue, entered: Option<bool>);
    #[wasm_bindgen(js_name = addNumber)]
    pub fn add_number(list: &List, number: usize);
    #[wasm_bindgen(js_name = markMember)]
    pub fn mark_member(list: &List, member: usize);
    #[wasm_bindgen(js_name = addBox)]
    pub fn add_box(list: &List, name: &JsValue, x: f32, y: f32, w: f32, h: f32, data: &JsValue, swing: Option<u32>);
    #[wasm_bindgen(js_name = addPoint)]
    pub fn add_point(list: &List, x: f32, y: f32);
    #[wasm_bindgen(js_name = addMount)]
    pub fn add_mount(list: &List, x: f32, y: f32, angle: f32, flip_x: bool, flip_y: bool);
    #[wasm_bindgen(js_name = addRect)]
    pub fn add_rect(list: &List, x: f32, y: f32, w: f32, h: f32);
    /// Takes the last two rectangles of the list as its source and target.
    #[wasm_bindgen(js_name = addQuad)]
    pub fn add_quad(list: &List, sprites: &List, sprite: u16, page: u32, flip_x: bool, flip_y: bool, alpha: f32);
    #[wasm_bindgen(js_name = parseFrozen)]
    pub fn parse_frozen(json: &str) -> JsValue;
    #[wasm_bindgen(js_name = copyOf)]
    pub fn copy_of(pixels: Clamped<&[u8]>) -> JsValue;
}

#[wasm_bindgen(raw_module = "../dist/error.js")]
extern "C" {
    type CelplayError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str, file: Option<&str>) -> CelplayError;
}

#[wasm_bindgen]
extern "C" {
    /// An array that JavaScript owns.
    #[wasm_bindgen(typescript_type = "Float32Array")]
    pub type Floats;

    #[wasm_bindgen(method)]
    pub fn set(this: &Floats, numbers: &[f32]);
}

/// An error on its way to being thrown as a `CelplayError`.
pub struct Thrown(celplay::Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<celplay::Error> for Thrown {
    fn from(error: celplay::Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let kind = match error.kind() {
            ErrorKind::Io => "io",
            ErrorKind::Ambiguous => "ambiguous",
            ErrorKind::Limit => "limit",
            ErrorKind::UnknownName => "unknown-name",
            _ => "invalid",
        };
        CelplayError::new(kind, &error.to_string(), error.file().and_then(|file| file.to_str())).into()
    }
}
