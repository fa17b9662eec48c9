//! An atlas as Aseprite-style JSON. What that form cannot say goes under `celplay`, which other loaders ignore.

use super::titles::titles;
use crate::import::json::{PACK_VERSION, PackInfo, PackedPart};
use crate::sprite::{Paint, member::Member};
use crate::tools::paths::{is_json, relative_path};
use crate::tools::{mark, outputs, words};
use crate::{
    Atlas, Cel, Error, Frame, Image, Options, Outputs, Page, PixelRect, Result, Rules, Size, Slice, SliceKey, Source,
    Sprite, Tag, UserData,
};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

impl Atlas {
    /// Records the folders whose sprites these are, so that `check` notices one that is added to them.
    #[doc(hidden)]
    #[must_use]
    pub fn of_folders(self, folders: Vec<PathBuf>) -> Self {
        Self { folders, ..self }
    }

    /// The files of a pack: `path`, which must end in `.json`, and its pages beside it.
    ///
    /// With several sprites, each clip is named `title/clip`, and [`Options::sprite`] loads one of them by itself.
    /// `options` are those that the sprites were loaded with. They are recorded so that a stale pack can be found.
    pub fn to_pack(&self, path: &Path, options: &Options) -> Result<Outputs> {
        if !is_json(path) {
            return Err(Error::invalid("a pack's name must end in .json").in_file(path));
        }
        if let Some([one, other]) =
            self.sprites.windows(2).find(|two| is_premultiplied(&two[0]) != is_premultiplied(&two[1]))
        {
            let (one, other) = (one.path().display(), other.path().display());
            let message =
                format!("only some of its sprites are premultiplied, such as one of \"{one}\" and \"{other}\"");
            return Err(Error::invalid(message).help("load all of them with `premultiply`, or none").in_file(path));
        }
        let (folder, blank) = (path.parent().unwrap_or(Path::new("")), self.blank.unwrap_or_default().1);
        let mut pack = Pack::default();
        for (sprite, title) in self.sprites.iter().zip(titles(&self.sprites)) {
            let member = pack.next_member(sprite, title, folder, options);
            options
                .limits
                .check_frames(member.frames.end.into())
                .map_err(|error| error.help("pack fewer sprites into each file").in_file(path))?;
            pack.add(sprite.sheet.source(), member, self.sprites.len() > 1, blank);
        }

        let sets = [&self.pages].into_iter().chain(self.maps.iter().map(|map| &map.pages));
        let pages: Vec<&Page> = sets.flatten().collect();
        let images = pages.par_iter().map(|page| Ok(mark::on_image("pack", page.image()?.to_small_png()?)));
        let images: Vec<Vec<u8>> = images.collect::<Result<_>>()?;
        let names = |set: usize| (0..self.pages.len()).map(move |page| page_name(path, set, page));
        let mut own_pages = names(0).zip(self.pages.iter().map(|page| page.size().unwrap_or_default()));
        let first_page = own_pages.next().unwrap_or_default();
        pack.info = PackInfo {
            version: PACK_VERSION,
            pages: own_pages.collect(),
            maps: self.maps.iter().zip(1..).map(|(map, set)| (map.name.clone(), names(set).collect())).collect(),
            marks: images.iter().map(|image| Image::png_mark(image).unwrap_or_default().to_owned()).collect(),
            folders: self.folders.iter().map(|packed| relative_path(folder, packed)).collect(),
            ..pack.info
        };
        let images =
            (0..).flat_map(names).zip(images).map(|(name, image)| outputs::file(path.with_file_name(name), image));
        // The JSON goes last, so that a program that watches it finds the pages in place.
        Ok(images.chain([outputs::file(path, pack.into_text(first_page))]).collect())
    }
}

fn is_premultiplied(sprite: &Sprite) -> bool {
    sprite.paint == Paint::Premultiplied
}

/// Such as `atlas.png` and `atlas.1.png`, or for the first map `atlas.map1.png` and `atlas.map1.1.png`.
fn page_name(pack: &Path, set: usize, page: usize) -> String {
    let [set, page] =
        [(".map", set), (".", page)].map(|(lead, n)| if n == 0 { String::new() } else { format!("{lead}{n}") });
    format!("{}{set}{page}.png", pack.file_stem().unwrap_or_default().display())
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
        let Rules { default_clip, hitbox, pivot, origin, inner_tags, .. } = sprite.sheet.rules().clone();
        // A load goes by these, so they are the sprite's own, whatever the caller says.
        let premultiply = is_premultiplied(sprite);
        let options = Options { default_clip, hitbox, pivot, origin, inner_tags, premultiply, ..options.visible() }
            .with_paths(|file| relative_path(folder, file).into());
        Member {
            title,
            frames: first..first + length,
            layers: self.layers.len()..self.layers.len() + source.layers.len(),
            slices: self.slices.len()..self.slices.len() + source.slices.len(),
            parts: self.info.parts.len()..self.info.parts.len() + source.parts.len(),
            maps: sprite.maps.iter().map(|map| map.name.clone()).collect(),
            user_data: source.user_data.clone(),
            pixel_ratio: source.pixel_ratio,
            source: sprite.path().file_name().map(|_| relative_path(folder, sprite.path())),
            options: (options != Options::default()).then(|| json!(options)),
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
            let fields = json!({
                "name": layer.name,
                "group": layer.group,
                "path": layer.group.as_ref().map(|_| &layer.path),
                "opacity": 255,
                "blendMode": "normal",
                "markers": (!layer.has_markers).then_some(false),
                "cels": cels(&layer.cels, first, length),
            });
            with_data(fields, &layer.user_data).to_string()
        }));
        let parts = source.parts.iter().map(|part| {
            let parent = part.parent.map(|parent| first_part + parent);
            PackedPart(part.name.clone(), part.visible, parent, Some(part.path.clone()))
        });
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
    with_data(fields, &tag.user_data).to_string()
}

fn slice(slice: &Slice, first: u32, length: u32, is_shared: bool) -> String {
    // It must not linger on into the next sprite's frames.
    let end = is_shared.then_some(SliceKey { frame: length, ..SliceKey::default() });
    let keys = slice.keys.iter().copied().filter(|key| key.frame < length).chain(end).map(|key| {
        without_nulls(
            json!({"frame": first + key.frame, "bounds": key.bounds, "center": key.center, "pivot": key.pivot}),
        )
    });
    let fields = json!({
        "name": slice.name,
        "keys": keys.collect::<Vec<_>>(),
        "point": slice.is_point.then_some(true),
        "cels": cels(&slice.cels, first, length),
    });
    with_data(fields, &slice.user_data).to_string()
}

fn cels(cels: &[Cel], first: u32, length: u32) -> Option<Vec<Value>> {
    let cel = |cel: &Cel| with_data(json!({"frame": first + cel.frame}), &cel.user_data);
    (!cels.is_empty()).then(|| cels.iter().filter(|cel| cel.frame < length).map(cel).collect())
}

fn with_data(mut fields: Value, data: &UserData) -> Value {
    fields["color"] = json!(data.color.map(words::hex_colour));
    fields["data"] = json!(data.text);
    fields["properties"] = json!(Some(&data.properties).filter(|properties| !properties.is_empty()));
    without_nulls(fields)
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
