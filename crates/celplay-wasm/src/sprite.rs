use crate::js::{self, List, Result};
use crate::names::inner_tags;
use celplay::{Event, Hitbox, Rect, Sheet, UserData};
use foldhash::{HashMap, HashSet};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

/// A sprite, with the JavaScript values of its names and user data. Each is made once, as decoding text is dear.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Sprite(Rc<Shared>);

struct Shared {
    flat: celplay_flat::Sprite,
    names: RefCell<HashMap<Box<str>, JsValue>>,
    /// By its address in the sheet.
    user_data: RefCell<HashMap<usize, JsValue>>,
    inner_tags: OnceCell<HashSet<Box<str>>>,
}

#[wasm_bindgen]
impl Sprite {
    /// Another handle, for a call that takes a list of them and so uses them up.
    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn describe(&self) -> JsValue {
        js::parse_frozen(self.flat().describe())
    }

    pub fn map_names(&self) -> Vec<String> {
        self.flat().inner().maps().map(|(name, _)| name.to_owned()).collect()
    }

    /// The pages of the picture, or of a map.
    pub fn pages(&self, map: Option<String>) -> Result<Vec<Page>> {
        let of = |sprite: &celplay::Sprite| sprite.pages().iter().cloned().map(Page).collect();
        Ok(match map {
            Some(name) => of(&self.flat().inner().map(&name)?),
            None => of(self.flat().inner()),
        })
    }

    pub fn frame_pixels(&self, frame: usize) -> Result<JsValue> {
        Ok(js::copy_of(Clamped(self.flat().inner().frame_image(frame)?.rgba())))
    }
}

impl Sprite {
    pub(crate) fn new(sprite: celplay::Sprite) -> Self {
        let (names, user_data, inner_tags) = Default::default();
        Self(Rc::new(Shared { flat: celplay_flat::Sprite::new(sprite), names, user_data, inner_tags }))
    }

    pub(crate) fn flat(&self) -> &celplay_flat::Sprite {
        &self.0.flat
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        self.0.flat.sheet()
    }

    pub(crate) fn name(&self, name: &str) -> JsValue {
        let mut names = self.0.names.borrow_mut();
        match names.get(name) {
            Some(known) => known.clone(),
            None => names.entry(name.into()).or_insert(name.into()).clone(),
        }
    }

    /// A game may ask on every update, so this does not walk the clips each time.
    pub(crate) fn has_inner_tag(&self, name: &str) -> bool {
        self.0.inner_tags.get_or_init(|| inner_tags(self.sheet()).map(Box::from).collect()).contains(name)
    }

    pub(crate) fn list_event(&self, list: &List, event: &Event) {
        match event {
            Event::Frame(frame) => js::add_frame_event(list, *frame),
            _ => {
                let name = self.name(event.name().unwrap_or_default());
                js::add_named_event(list, &self.name(event.kind()), &name, event.entered());
            }
        }
    }

    pub(crate) fn list_boxes<'a>(&self, list: &List, boxes: impl Iterator<Item = Hitbox<'a>>) {
        boxes.for_each(|found| self.list_box(list, found.name, found.rect, found.data, None));
    }

    /// `data` must be borrowed from this sprite's sheet.
    pub(crate) fn list_box(&self, list: &List, name: &str, rect: Rect, data: &UserData, swing: Option<u32>) {
        let mut known = self.0.user_data.borrow_mut();
        let parse = || js::parse_frozen(&celplay_flat::user_data_json(data).to_string());
        let data = known.entry(std::ptr::from_ref(data).addr()).or_insert_with(parse);
        js::add_box(list, &self.name(name), rect.x, rect.y, rect.w, rect.h, data, swing);
    }
}

/// One texture.
#[wasm_bindgen]
pub struct Page(celplay::Page);

#[wasm_bindgen]
impl Page {
    pub fn width(&self) -> Option<u32> {
        self.0.size().map(|size| size.w)
    }

    pub fn height(&self) -> Option<u32> {
        self.0.size().map(|size| size.h)
    }

    pub fn is_missing(&self) -> bool {
        self.0.is_missing()
    }

    pub fn file_name(&self) -> Option<String> {
        self.0.file().map(|(file, _)| file.to_string_lossy().into_owned())
    }

    /// An export's image as it was read, for the browser to decode.
    pub fn file_bytes(&self) -> Option<Vec<u8>> {
        self.0.file().map(|(_, bytes)| bytes.to_vec())
    }

    /// Equal for pages of the same content.
    pub fn content_hash(&self) -> Result<u64> {
        Ok(self.0.content_hash()?)
    }

    pub fn pixels(&self) -> Result<JsValue> {
        Ok(js::copy_of(Clamped(self.0.image()?.rgba())))
    }
}
