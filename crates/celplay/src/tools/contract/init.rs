//! A first contract, from the art as it is today.

use super::file::CONTRACT_VERSION;
use crate::tools::outline::{Outline, Outliner, Sort, Step, merged, spans};
use crate::{Clip, Error, ErrorKind, Limits, Options, Result, Sheet, Sprite, UserData};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// What a sprite's table says of files. Paths start from the contract's folder.
pub(crate) struct FileTerms {
    pub name: String,
    pub options: Options,
    pub machine: Option<String>,
    pub has_lua_pack: bool,
}

/// Writes the tables of one contract, perhaps on many threads.
#[derive(Default)]
pub(crate) struct Writer {
    length: AtomicU64,
}

impl Writer {
    pub fn finish(tables: &[String]) -> String {
        let header = "# What the game's code relies on. `celplay check` fails when the art no longer has it.\n\
                      # Delete whatever the artists may change freely.";
        format!("{header}\nversion = {CONTRACT_VERSION}\n{}", tables.concat())
    }

    pub fn table(&self, sprite: &Sprite, files: &FileTerms) -> Result<String> {
        let (name, sheet) = (quoted(&files.name), sprite.sheet());
        let options = toml::Value::try_from(&files.options).ok().filter(|_| files.options != Options::new());
        let keys = [
            options.map(|options| format!("options = {options}")),
            sprite
                .missing_images()
                .next()
                .map(|_| "image = false # It was not found. Delete this if the game loads it.".into()),
            files.has_lua_pack.then(|| "lua = true".into()),
            array("machines", files.machine.iter().map(|file| quoted(file)).collect()),
            array("parts", sheet.parts().iter().map(|part| quoted(&part.path)).collect()),
            array("maps", sprite.maps().map(|(name, _)| quoted(name)).collect()),
        ];
        let keys: String = keys.into_iter().flatten().map(|key| key + "\n").collect();
        let head = if keys.is_empty() { keys } else { format!("\n[sprites.{name}]\n{keys}") };
        let outliner = Outliner::new(sheet);
        let clips: Result<String> = sheet.clips().map(|clip| self.line(sheet, clip, &outliner.outline(clip))).collect();
        Ok(format!("{head}\n[sprites.{name}.clips]\n{}", clips.map_err(|error| error.in_file(sprite.path()))?))
    }

    fn line(&self, sheet: &Sheet, clip: Clip<'_>, outline: &Outline<'_>) -> Result<String> {
        let (count, ms) = (clip.step_count(), clip.duration_ms());
        let mut terms = vec![format!("frames = {count}, duration_ms = {ms}, loops = {}", clip.loops())];
        terms.extend(clip.cycle_frames().all(|frame| sheet.pivot(frame).is_some()).then(|| "pivot = true".into()));
        for (sort, key) in Sort::ALL.into_iter().zip(["markers", "inner_tags", "boxes", "points"]) {
            let holders = holders(outline, sort).into_iter();
            let mentions =
                holders.map(|((name, data), frames)| self.counted(mention(outline, sort, name, &data, frames)));
            terms.extend(array(key, mentions.collect::<Result<_>>()?));
        }
        let is_bare =
            clip.name().chars().all(|character| character.is_ascii_alphanumeric() || "_-".contains(character));
        let name = self.counted(if is_bare { clip.name().to_owned() } else { quoted(clip.name()) })?;
        Ok(format!("{name} = {{ {} }}\n", terms.join(", ")))
    }

    /// A small sprite can have one long name in very many clips. Reading TOML takes many times its size in memory.
    fn counted(&self, text: String) -> Result<String> {
        let limit = Limits::default().file_bytes / 8;
        if self.length.fetch_add(text.len() as u64, Ordering::Relaxed) > limit {
            let message = format!("its contract would be past the limit of {} MiB", limit >> 20);
            return Err(
                Error::new(ErrorKind::Limit, message).help("write it by hand, with only what the game relies on")
            );
        }
        Ok(text)
    }
}

/// The frames that have each name of a sort. Boxes of one name stand apart by their data, which is given as its terms.
fn holders<'a>(outline: &Outline<'a>, sort: Sort) -> BTreeMap<(&'a str, String), Vec<Range<usize>>> {
    if sort != Sort::Box {
        let holder = |name| ((name, String::new()), outline.frames_with(sort, name).to_vec());
        return outline.names(sort).map(holder).collect();
    }
    // By address first, so that data which many frames share is written out once.
    let mut by_address: BTreeMap<(&str, *const UserData), (&UserData, Vec<_>)> = BTreeMap::new();
    for run in outline.runs.values().flatten().filter(|run| !run.slice.is_point) {
        by_address.entry((&run.slice.name, run.data)).or_insert((run.data, Vec::new())).1.push(run.frames.clone());
    }
    let mut holders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for ((name, _), (data, frames)) in by_address {
        holders.entry((name, data_terms(data))).or_default().extend(frames);
    }
    holders
}

fn data_terms(data: &UserData) -> String {
    let values =
        data.properties.iter().filter_map(|(key, value)| Some((key.clone(), toml::Value::try_from(value).ok()?)));
    let properties = Some(toml::Table::from_iter(values)).filter(|table| !table.is_empty());
    let properties = properties.map(|table| format!(", properties = {}", toml::Value::from(table)));
    data.text.iter().map(|text| format!(", data = {}", quoted(text))).chain(properties).collect()
}

fn mention(outline: &Outline<'_>, sort: Sort, name: &str, data: &str, frames: Vec<Range<usize>>) -> String {
    const MOST_LISTED: usize = 64;
    let frames = merged(frames.into_iter());
    let is_few = frames.iter().map(Range::len).sum::<usize>() <= MOST_LISTED;
    let numbers = |one: &str, many: &str, field: fn(&Step) -> u64| match &outline.steps_on(&frames)[..] {
        [only] => format!(", {one} = {}", field(only)),
        steps => format!(", {many} = {:?}", Vec::from_iter(steps.iter().map(field))),
    };
    let indexes = || numbers("step", "steps", |step| step.index);
    let moments = match sort {
        Sort::Marker => indexes() + &numbers("time_ms", "times_ms", |step| step.start_ms),
        Sort::Box | Sort::Point if outline.is_covered_by(&frames) => String::new(),
        Sort::Box | Sort::Point if is_few || frames != outline.frames_with(sort, name) => indexes(),
        _ => format!(", spans_ms = {:?}", spans(&outline.steps_on(&frames))),
    };
    if moments.is_empty() && data.is_empty() {
        quoted(name)
    } else {
        format!("{{ name = {}{moments}{data} }}", quoted(name))
    }
}

fn array(key: &str, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("{key} = [{}]", items.join(", ")))
}

/// A JSON string is a TOML basic string too, but for a raw DEL. Unlike TOML's own writer, it never takes several lines.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007F")
}
