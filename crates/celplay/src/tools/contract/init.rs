//! A first contract, from the art as it is today.

use super::file::CONTRACT_VERSION;
use crate::tools::diff::outline::{Beat, Outline};
use crate::tools::paths::relative_path;
use crate::{Clip, Error, Options, Result, Sprite};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The text of a contract that will lie in `folder`, with each key filled in from these sprites as they are today.
pub fn contract_for(sprites: &[PathBuf], folder: &Path, options: &Options) -> Result<String> {
    let tables: Vec<Result<String>> =
        sprites.par_iter().map(|path| Ok(table(&options.clone().unpacked().load(path)?, folder, options))).collect();
    let header = "# What the game's code relies on. `celplay check` fails when the art no longer has it.\n\
                  # Delete whatever the artists may change freely.";
    Ok(format!("{header}\nversion = {CONTRACT_VERSION}\n{}", tables.into_iter().collect::<Result<String, Error>>()?))
}

fn table(sprite: &Sprite, folder: &Path, options: &Options) -> String {
    let name = quoted(&relative_path(folder, sprite.path()));
    let image = options.image.as_ref().map(|image| relative_path(folder, image).into());
    let options = Options { image, packing: Options::default().packing, ..options.clone() };
    let [options, defaults] = [options, Options::default()].map(|each| toml::Value::try_from(each).ok());
    let options = options.and_then(|options| without_defaults(options, defaults.as_ref()));
    let has_image = sprite.pages().iter().any(|page| page.file().is_some());
    let keys = has_image.then(|| "image = true\n".to_owned()).into_iter();
    let keys: String = keys.chain(options.map(|options| format!("options = {options}\n"))).collect();
    let head = if keys.is_empty() { keys } else { format!("\n[sprites.{name}]\n{keys}") };
    let clips: String = sprite.sheet().clips().map(|clip| line(sprite, clip)).collect();
    format!("{head}\n[sprites.{name}.clips]\n{clips}")
}

fn without_defaults(value: toml::Value, default: Option<&toml::Value>) -> Option<toml::Value> {
    match (value, default) {
        (value, Some(default)) if value == *default => None,
        (toml::Value::Table(table), Some(default)) => {
            let changed =
                |(key, value): (String, _)| without_defaults(value, default.get(&key)).map(|left| (key, left));
            Some(toml::Value::Table(table.into_iter().filter_map(changed).collect()))
        }
        (value, _) => Some(value),
    }
}

fn line(sprite: &Sprite, clip: Clip<'_>) -> String {
    let outline = Outline::new(sprite.sheet(), clip);
    let mut terms =
        format!("frames = {}, duration_ms = {}, loops = {}", clip.step_count(), clip.duration_ms(), clip.loops());
    if outline.without_pivot.is_empty() {
        terms += ", pivot = true";
    }
    let markers = outline.markers.iter().flat_map(|(name, beats)| {
        beats
            .iter()
            .map(|beat| format!("{{ name = {}, step = {}, time_ms = {} }}", quoted(name), beat.step, beat.start_ms))
    });
    let shape = |(name, beats): (&&str, &Vec<Beat>)| {
        let steps: BTreeSet<u64> = beats.iter().map(|beat| beat.step).collect();
        if steps.len() == outline.beats.len() {
            return vec![quoted(name)];
        }
        steps.iter().map(|step| format!("{{ name = {}, step = {step} }}", quoted(name))).collect()
    };
    let [boxes, points] = [&outline.boxes, &outline.points].map(|all| all.iter().flat_map(shape).collect());
    for (key, items) in [("markers", markers.collect::<Vec<_>>()), ("boxes", boxes), ("points", points)] {
        if !items.is_empty() {
            terms += &format!(", {key} = [{}]", items.join(", "));
        }
    }
    let is_bare = clip.name().chars().all(|character| character.is_ascii_alphanumeric() || "_-".contains(character));
    format!("{} = {{ {terms} }}\n", if is_bare { clip.name().to_owned() } else { quoted(clip.name()) })
}

/// A JSON string is a TOML basic string too, but for a raw DEL. Unlike TOML's own writer, it never takes several lines.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007F")
}
