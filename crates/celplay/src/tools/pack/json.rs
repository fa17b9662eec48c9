//! An atlas as Aseprite-style JSON. What that form cannot say goes under `celplay`, which other loaders ignore.

use super::titles::titles;
use crate::Outputs;
use crate::import::json::{PACK_VERSION, PackInfo};
use crate::sprite::member::Member;
use crate::tools::paths::{is_json, relative_path};
use crate::{
    Atlas, Error, Frame, Limits, Options, PixelRect, Result, Rules, Size, Slice, SliceKey, Source, Sprite, Tag,
    UserData,
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use std::path::Path;

impl Atlas {
    /// The files of a pack: `path`, which must end in `.json`, and its pages beside it.
    ///
    /// With several sprites, each clip is named `title/clip`, and [`Options::sprite`] loads one of them by itself.
    /// `options` are those that the sprites were loaded with. They are recorded so that a stale pack can be found.
    pub fn to_pack(&self, path: &Path, options: &Options) -> Result<Outputs> {
        if !is_json(path) {
            return Err(Error::invalid("a pack's name must end in .json").in_file(path));
        }
        let page_path = |page: usize| path.with_extension(if page == 0 { "png".into() } else { format!("{page}.png") });
        let mut pages = self.pages.iter().enumerate().map(|(index, page)| {
            (
                page_path(index).file_name().unwrap_or_default().to_string_lossy().into_owned(),
                page.size().unwrap_or_default(),
            )
        });
        let first_page = pages.next().unwrap_or_default();
        let info = PackInfo { version: PACK_VERSION, pages: pages.collect(), ..PackInfo::default() };
        let mut pack = Pack { info, ..Pack::default() };

        let (folder, blank) = (path.parent().unwrap_or(Path::new("")), self.blank.unwrap_or_default().1);
        for (sprite, title) in self.sprites.iter().zip(titles(&self.sprites)) {
            let member = pack.next_member(sprite, title, folder, options);
            options
                .rules
                .limits
                .check_frames(member.frames.end.into())
                .map_err(|error| error.help("pack fewer sprites into each file").in_file(path))?;
            pack.add(sprite.sheet.source(), member, self.sprites.len() > 1, blank);
        }
        let images = self
            .pages
            .par_iter()
            .enumerate()
            .map(|(index, page)| Ok(Outputs::file(page_path(index), page.image()?.to_png()?)));
        let images: Vec<Outputs> = images.collect::<Result<_>>()?;
        // The JSON goes last, so that a program that watches it finds the pages in place.
        Ok(images.into_iter().chain([Outputs::file(path, pack.into_text(first_page))]).collect())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    /// Its index. Phaser finds frames by that.
    filename: String,
    frame: PixelRect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: PixelRect,
    source_size: Size,
    duration: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    celplay: Option<&'a Value>,
}

/// The lists of the JSON, with a line for each item.
#[derive(Default)]
struct Pack {
    frames: Vec<String>,
    tags: Vec<String>,
    layers: Vec<String>,
    slices: Vec<String>,
    info: PackInfo,
}

impl Pack {
    fn next_member(&self, sprite: &Sprite, title: String, folder: &Path, options: &Options) -> Member {
        let (source, first) = (sprite.sheet.source(), self.frames.len() as u32);
        let length = sprite.sheet.clips().map(|clip| clip.tag().to + 1).fold(source.timeline_len(), u32::max);
        let is_reproducible = options.image.is_none() && sprite.path().file_name().is_some();
        let rules = Rules { limits: Limits::default(), ..sprite.sheet.rules().clone() };
        let options = Options { rules, image: None, packing: Options::default().packing, ..options.clone() };
        Member {
            title,
            frames: first..first + length,
            layers: self.layers.len()..self.layers.len() + source.layers.len(),
            slices: self.slices.len()..self.slices.len() + source.slices.len(),
            parts: self.info.parts.len()..self.info.parts.len() + source.parts.len(),
            source: is_reproducible.then(|| relative_path(folder, sprite.path())),
            options: (options != Options::default()).then_some(options),
        }
    }

    fn add(&mut self, source: &Source, member: Member, is_shared: bool, blank: PixelRect) {
        let (first, length, first_part) = (member.frames.start, member.frames.len() as u32, member.parts.start as u32);
        let gap = Frame { duration_ms: 0, pieces: Default::default(), data: Vec::new(), ..source.frames[0] };
        for number in 0..length {
            let frame = source.frame_index(number).map(|index| &source.frames[index]);
            let extra = frame.map_or_else(|| Some(json!({"missing": true})), |frame| pieces(frame, first_part));
            self.frames.push(entry(frame.unwrap_or(&gap), first + number, blank, extra.as_ref()));
        }
        let prefix = if is_shared { format!("{}/", member.title) } else { String::new() };
        let is_used = |tag: &&Tag| tag.is_clip || source.tags.iter().any(|clip| clip.is_clip && clip.holds(tag));
        self.tags.extend(source.tags.iter().filter(is_used).map(|each| tag(each, &prefix, first)));
        self.slices.extend(source.slices.iter().map(|each| slice(each, first, length, is_shared)));
        self.layers.extend(source.layers.iter().map(|layer| {
            let texts = layer.cel_texts.iter().filter(|(frame, _)| *frame < length);
            let cels: Vec<Value> = texts.map(|(frame, text)| json!({"frame": first + frame, "data": text})).collect();
            let cels = Some(cels).filter(|cels| !cels.is_empty());
            let fields =
                json!({"name": layer.name, "group": layer.group, "opacity": 255, "blendMode": "normal", "cels": cels});
            line(fields, &layer.user_data)
        }));
        let parts = source
            .parts
            .iter()
            .map(|part| (part.name.clone(), part.visible, part.parent.map(|parent| first_part + parent)));
        self.info.parts.extend(parts);
        self.info.sprites.push(member);
    }

    fn into_text(self, (image, size): (String, Size)) -> String {
        let list = |lines: &[String]| {
            if lines.is_empty() { "[]".to_owned() } else { format!("[\n  {}\n ]", lines.join(",\n  ")) }
        };
        let meta = [
            ("app", json!("celplay").to_string()),
            ("version", json!(env!("CARGO_PKG_VERSION")).to_string()),
            ("image", json!(image).to_string()),
            ("format", json!("RGBA8888").to_string()),
            ("size", json!(size).to_string()),
            ("scale", json!("1").to_string()),
            ("frameTags", list(&self.tags)),
            ("layers", list(&self.layers)),
            ("slices", list(&self.slices)),
            ("celplay", json!(self.info).to_string()),
        ];
        let meta = meta.map(|(key, value)| format!(" \"{key}\": {value}")).join(",\n");
        format!("{{\"frames\": {},\n\"meta\": {{\n{meta}\n}}}}\n", list(&self.frames))
    }
}

/// A frame's pieces, unless the entry's own rectangle says it all.
fn pieces(frame: &Frame, first_part: u32) -> Option<Value> {
    let is_plain = matches!(&frame.pieces[..], [only] if only.page == 0 && only.part.is_none());
    let pieces = frame.pieces.iter().map(|piece| {
        json!({"page": piece.page, "frame": piece.source, "offset": piece.offset, "part": piece.part.map(|part| first_part + part)})
    });
    (!is_plain).then(|| json!({"pieces": pieces.collect::<Vec<_>>()}))
}

fn entry(frame: &Frame, index: u32, blank: PixelRect, celplay: Option<&Value>) -> String {
    let shown = frame.pieces.first().map_or((blank, blank.size().into()), |piece| (piece.source, piece.on_canvas()));
    let entry = Entry {
        filename: index.to_string(),
        frame: shown.0,
        rotated: false,
        trimmed: shown.1 != frame.canvas.into(),
        sprite_source_size: shown.1,
        source_size: frame.canvas,
        duration: frame.duration_ms,
        data: match &frame.data[..] {
            [] => None,
            [only] => Some(json!(only)),
            several => Some(json!(several)),
        },
        celplay,
    };
    serde_json::to_string(&entry).unwrap_or_default()
}

fn tag(tag: &Tag, prefix: &str, first: u32) -> String {
    let fields = json!({
        "name": format!("{prefix}{}", tag.name),
        "from": first + tag.from,
        "to": first + tag.to,
        "direction": tag.direction,
        "repeat": (tag.repeat > 0).then(|| tag.repeat.to_string()),
        "clip": (!tag.is_clip).then_some(false),
    });
    line(fields, &tag.user_data)
}

fn slice(slice: &Slice, first: u32, length: u32, is_shared: bool) -> String {
    // It must not linger on into the next sprite's frames.
    let end = is_shared.then_some(SliceKey { frame: length, ..SliceKey::default() });
    let keys = slice.keys.iter().copied().filter(|key| key.frame < length).chain(end).map(|key| {
        without_nulls(
            json!({"frame": first + key.frame, "bounds": key.bounds, "center": key.center, "pivot": key.pivot}),
        )
    });
    line(
        json!({"name": slice.name, "keys": keys.collect::<Vec<_>>(), "point": slice.is_point.then_some(true)}),
        &slice.user_data,
    )
}

fn line(mut fields: Value, data: &UserData) -> String {
    fields["color"] = json!(data.color.map(|color| format!("#{:08x}", u32::from_be_bytes(color))));
    fields["data"] = json!(data.text);
    fields["properties"] = json!(Some(&data.properties).filter(|properties| !properties.is_empty()));
    without_nulls(fields).to_string()
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
