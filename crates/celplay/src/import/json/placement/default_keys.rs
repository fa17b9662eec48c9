//! Aseprite's default key: `title [(layer)] [#tag] [n].EXT`. Names may hold spaces, brackets and `#`, so they are
//! matched against those in `meta`.

use super::by_title::{Key, Keys};
use crate::import::json::TRIES_A_STEP;
use crate::import::json::document::{Document, JsonLayer, JsonTag};
use crate::{Limits, Result};
use foldhash::HashMap;
use std::ops::Range;

/// What may stand between a title and a tag in a tag's name.
const TITLE_SEPARATORS: [&str; 6] = ["/", "_", "-", " ", ".", ":"];
/// How many `#` or `(` in a key are tried as the start of a name. It keeps a key's cost in step with its length.
const MOST_TRIES: usize = 16;

type Holders<'a> = HashMap<&'a str, Vec<usize>>;

struct KeyReader<'a> {
    tags: &'a [JsonTag<'a>],
    layers: &'a [JsonLayer<'a>],
    /// These two are filled at the first key that needs them. Most exports have none.
    tags_by_name: Option<Holders<'a>>,
    layers_by_name: Option<Holders<'a>>,
    unlisted_layers: Vec<String>,
    /// How often each key with a tag or a layer has come. The `n`th belongs to the `n`th tag or layer of that name.
    seen: HashMap<&'a str, usize>,
    /// Until it turns out that the keys are not in Aseprite's order.
    walk: Option<LayerWalk<'a>>,
    /// How often a key has been tried on a tag. Many tags of one name make that far more than there are keys.
    tries: u64,
}

/// Aseprite writes each sprite's tags in turn, each tag's layers in turn, and each layer's frames in turn. Following
/// that tells apart layers of one name, though some have no entry on some frames.
#[derive(Default)]
struct LayerWalk<'a> {
    /// The title, tag, number and layer of the last key.
    last: Option<(&'a str, Option<usize>, Option<u32>, usize)>,
    /// The layers that this sprite's keys have named so far lie within this.
    span: Range<usize>,
}

impl<'a> LayerWalk<'a> {
    /// `None` if the keys are in another order.
    fn layer_of(&mut self, title: &'a str, key: &Key<'_>, holders: &[usize]) -> Option<usize> {
        let lowest = match self.last {
            Some((other, ..)) if other != title => {
                self.span.start = self.span.end;
                self.span.start
            }
            Some((_, tag, number, layer)) if tag == key.tag => layer + usize::from(key.number <= number),
            _ => self.span.start,
        };
        let layer = *holders.get(holders.partition_point(|&layer| layer < lowest))?;
        (self.last, self.span.end) = (Some((title, key.tag, key.number, layer)), self.span.end.max(layer + 1));
        Some(layer)
    }
}

/// `None` if the keys are of a custom pattern.
pub(super) fn read<'a>(document: &'a Document<'a>, limits: &Limits) -> Result<Option<Keys<'a>>> {
    let entries = &document.frames.entries;
    let is_native = entries.iter().all(|entry| native_stem(&entry.filename).is_some());
    // A sprite that was opened from a GIF or PNG has that extension, but so do the files that other packers take in.
    let is_aseprites = || {
        document
            .meta
            .app
            .as_ref()
            .is_none_or(|app| ["aseprite", "libresprite"].iter().any(|own| app.to_lowercase().contains(own)))
    };
    if !(is_native || entries.iter().any(|entry| entry.filename.contains(' ')) && is_aseprites()) {
        return Ok(None);
    }
    let mut reader = KeyReader::new(document, Some(LayerWalk::default()));
    let mut list = reader.read_all(document, limits)?;
    if reader.walk.is_none() {
        reader = KeyReader::new(document, None);
        list = reader.read_all(document, limits)?;
    }
    if let [only] = &mut list[..]
        && document.meta.tags().iter().all(|tag| tag.to == 0)
    {
        // A sprite of one frame gets no number, so that of "tile 2.aseprite" is part of its title.
        only.number = None;
    }
    let keys = Keys { list, unlisted_layers: reader.unlisted_layers, are_default: true };
    let counts_from_one = || is_plain(&keys) && keys.list.iter().all(|key| key.number > Some(0));
    // Aseprite does not pad its numbers.
    let is_padded = || {
        entries.iter().any(|entry| {
            without_extension(&entry.filename).rsplit(' ').next().is_some_and(|number| number.starts_with('0'))
        })
    };
    let is_custom =
        !is_native && looks_like_image_names(&keys, document.meta.tags()) || counts_from_one() && is_padded();
    Ok((!is_custom).then_some(keys))
}

fn is_plain(keys: &Keys<'_>) -> bool {
    keys.list.iter().all(|key| key.layer.is_none() && key.tag.is_none() && key.unlisted_tag.is_none())
}

/// Such as `rock.png`, `walk (2).png`, or `walk 1.png` and on, where the tags end with the entries or there are none.
fn looks_like_image_names(keys: &Keys<'_>, tags: &[JsonTag<'_>]) -> bool {
    if !is_plain(keys) {
        return keys.unlisted_layers.iter().any(|layer| layer.bytes().all(|byte| byte.is_ascii_digit()));
    }
    let mut spans: HashMap<&str, (u32, u32, u32)> = HashMap::default();
    for key in &keys.list {
        let Some(number) = key.number else { continue };
        let (count, first, last) = spans.entry(key.title).or_insert((0, number, number));
        (*count, *first, *last) = (*count + 1, number.min(*first), number.max(*last));
    }
    let are_from_one = spans.values().all(|&(count, first, last)| first == 1 && last == count);
    let last_tagged = tags.iter().map(|tag| tag.to as usize).max();
    are_from_one && (spans.len() != 1 || last_tagged.is_none_or(|last| last + 1 == keys.list.len()))
}

impl<'a> KeyReader<'a> {
    fn new(document: &'a Document<'a>, walk: Option<LayerWalk<'a>>) -> Self {
        let (tags, layers) = (document.meta.tags(), document.meta.layers());
        Self {
            tags,
            layers,
            tags_by_name: None,
            layers_by_name: None,
            unlisted_layers: Vec::new(),
            seen: HashMap::default(),
            walk,
            tries: 0,
        }
    }

    fn read_all(&mut self, document: &'a Document<'a>, limits: &Limits) -> Result<Vec<Key<'a>>> {
        let mut keys = Vec::with_capacity(document.frames.entries.len());
        for entry in &document.frames.entries {
            keys.push(self.read(&entry.filename));
            limits.check_steps(self.tries / TRIES_A_STEP).map_err(|error| error.at("its tags that share a name"))?;
        }
        Ok(keys)
    }

    #[inline]
    fn read(&mut self, text: &'a str) -> Key<'a> {
        let stem = without_extension(text);
        let (rest, number) = split_number(stem);
        let mut key = Key { title: rest, layer: None, tag: None, unlisted_tag: None, number };
        if !rest.ends_with(')') && !rest.bytes().any(|byte| byte == b'#') {
            return key;
        }
        let seen = self.seen.entry(text).or_default();
        let mut repeats = std::mem::replace(seen, *seen + 1);

        if self.tags.is_empty() {
            (key.title, key.unlisted_tag) =
                rest.split_once(" #").map_or((rest, None), |(title, tag)| (title, Some(tag)));
        } else if let readings @ [_, ..] = &self.tag_readings(stem, repeats)[..] {
            let (tag, title, number) = readings[repeats % readings.len()];
            (key.tag, key.title, key.number) = (Some(tag), title, number);
            repeats /= readings.len();
        }
        if let Some((title, layer)) = self.split_layer(&key, repeats) {
            (key.title, key.layer) = (title, Some(layer));
        }
        key
    }

    /// Each tag that the key may be of, with what comes before the tag's name and the number after it.
    /// `run 1` may be frame 1 of `run`, or all of `run 1`.
    fn tag_readings(&mut self, stem: &'a str, repeats: usize) -> Vec<(usize, &'a str, Option<u32>)> {
        let tags = self.tags;
        let by_name = self.tags_by_name.get_or_insert_with(|| holders(tags.iter().map(|tag| &*tag.name)));
        let numbered = Some(split_number(stem)).filter(|(_, number)| number.is_some());
        let mut readings = Vec::new();
        for (rest, number) in numbered.into_iter().chain([(stem, None)]) {
            for (at, _) in rest.match_indices(" #").take(MOST_TRIES) {
                let (before, name) = (&rest[..at], &rest[at + 2..]);
                let title = before.split(" (").next().unwrap_or(before);
                let titled = || TITLE_SEPARATORS.iter().find_map(|mark| by_name.get(&*format!("{title}{mark}{name}")));
                let holders = by_name.get(name).or_else(titled).into_iter().flatten().inspect(|_| self.tries += 1);
                let fitting = holders.filter(|&&tag| number.map_or(tags[tag].len() == 1, |n| n < tags[tag].len()));
                readings.extend(fitting.take(repeats + 1).map(|&tag| (tag, before, number)));
            }
        }
        readings.sort_by_key(|&(tag, ..)| tag);
        readings
    }

    fn split_layer(&mut self, key: &Key<'a>, repeats: usize) -> Option<(&'a str, usize)> {
        let (inner, layers) = (key.title.strip_suffix(')')?, self.layers);
        let by_name = self.layers_by_name.get_or_insert_with(|| {
            let mut by_name = holders(layers.iter().map(|layer| &*layer.name));
            // A group has no entries, and no blend mode.
            let is_group = |layer: &usize| layers[*layer].blend_mode.is_none();
            for holders in by_name.values_mut().filter(|holders| !holders.iter().all(is_group)) {
                holders.retain(|layer| !is_group(layer));
            }
            by_name
        });
        let mut splits = inner.match_indices(" (").take(MOST_TRIES).map(|(at, _)| (&inner[..at], &inner[at + 2..]));
        if !layers.is_empty() {
            let (title, holders) = splits.find_map(|(title, name)| Some((title, by_name.get(name)?)))?;
            let walked = self.walk.as_mut().and_then(|walk| walk.layer_of(title, key, holders));
            self.walk.take_if(|_| walked.is_none());
            return Some((title, walked.unwrap_or(holders[repeats.min(holders.len() - 1)])));
        }
        // With no list of layers, the name is what the last bracket closes.
        let (title, name) = splits.find(|(_, name)| is_balanced(name))?;
        let holders = by_name.entry(name).or_default();
        if holders.len() <= repeats {
            holders.push(self.unlisted_layers.len());
            self.unlisted_layers.push(name.to_owned());
        }
        Some((title, holders[repeats.min(holders.len() - 1)]))
    }
}

fn holders<'a>(names: impl Iterator<Item = &'a str>) -> Holders<'a> {
    let mut holders = Holders::default();
    names.enumerate().for_each(|(index, name)| holders.entry(name).or_default().push(index));
    holders
}

#[inline]
fn native_stem(key: &str) -> Option<&str> {
    [".aseprite", ".ase"].iter().find_map(|extension| {
        let (stem, end) = key.split_at_checked(key.len().checked_sub(extension.len())?)?;
        (end == *extension || end.eq_ignore_ascii_case(extension)).then_some(stem)
    })
}

/// The extension of a sprite that was never saved is empty.
#[inline]
fn without_extension(key: &str) -> &str {
    if let Some(stem) = native_stem(key) {
        return stem;
    }
    let letters = key.bytes().rev().take_while(u8::is_ascii_alphanumeric).count();
    let (stem, extension) = key.split_at(key.len() - letters);
    let is_word = !extension.starts_with(|first: char| first.is_ascii_digit());
    stem.strip_suffix('.').filter(|_| is_word).unwrap_or(key)
}

#[inline]
fn split_number(stem: &str) -> (&str, Option<u32>) {
    let digits = stem.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (rest, number) = stem.split_at(stem.len() - digits);
    let numbered = rest.strip_suffix(' ').and_then(|rest| Some((rest, Some(number.parse().ok()?))));
    numbered.unwrap_or((stem, None))
}

fn is_balanced(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, character| match character {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
