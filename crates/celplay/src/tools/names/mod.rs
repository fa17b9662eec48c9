//! A sprite's names as constants, so that code which uses one that is gone stops building.
//!
//! There is one for each clip, inner tag, marker, box, point, part and map, and for each text and property of a box:
//! `clips::WALK_LEFT` for `walk left`. Identifiers are ASCII. Names that would share one get a suffix, except the one
//! that is plain lower case.

mod code;

pub use code::{csharp, lua, rust, typescript};

use crate::{Clip, Slice, Sprite};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};

/// One sort of name: what they are called together, what one is called as a type, and each identifier with its name.
struct Group<'a> {
    plural: &'static str,
    singular: &'static str,
    constants: BTreeMap<String, &'a str>,
}

fn groups<'a>(sprite: &'a Sprite, identifier: fn(&str) -> String) -> [Group<'a>; 9] {
    let sheet = sprite.sheet();
    let group = |plural, singular, names: BTreeSet<&'a str>| Group {
        plural,
        singular,
        constants: constants(names, identifier),
    };
    let boxes = || sheet.slices().iter().filter(|slice| !slice.is_point);
    let is_place = |slice: &&Slice| slice.is_point || slice.keys.iter().any(|key| key.pivot.is_some());
    let data = || boxes().flat_map(|slice| slice.cels.iter().map(|cel| &*cel.user_data).chain([&slice.user_data]));
    let markers = (0..sheet.frames().len()).flat_map(|frame| sheet.frame_data(frame));
    [
        group("clips", "Clip", sheet.clips().map(Clip::name).collect()),
        group("tags", "Tag", sheet.clips().flat_map(Clip::inner_tags).map(|tag| &*tag.name).collect()),
        group("markers", "Marker", markers.map(|text| &**text).collect()),
        group("boxes", "Box", boxes().map(|slice| &*slice.name).collect()),
        group("box_data", "BoxData", data().filter_map(|data| data.text.as_deref()).collect()),
        group(
            "box_properties",
            "BoxProperty",
            data().flat_map(|data| data.properties.keys()).map(|key| &**key).collect(),
        ),
        group("points", "Point", sheet.slices().iter().filter(is_place).map(|slice| &*slice.name).collect()),
        group("parts", "Part", sheet.parts().iter().flat_map(|part| [&*part.name, &*part.path]).collect()),
        group("maps", "MapName", sprite.maps().map(|(name, _)| name).collect()),
    ]
}

fn constants(names: BTreeSet<&str>, identifier: fn(&str) -> String) -> BTreeMap<String, &str> {
    let mut holders: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    names.into_iter().for_each(|name| holders.entry(identifier(name)).or_default().push(name));
    let constants = holders.iter().flat_map(|(plain, names)| {
        let keeper = names.iter().find(|&&name| names.len() == 1 || name == upper_case(name).to_lowercase());
        // The suffix comes from the name and not from its place, so that reordering the tags changes nothing.
        // A plain identifier never has two underscores in a row.
        let suffixed = move |name: &str| format!("{plain}__{:.8X}", Sha256::digest(name));
        names.iter().map(move |name| (if keeper == Some(name) { plain.clone() } else { suffixed(name) }, *name))
    });
    constants.collect()
}

/// Such as `WALK_LEFT`, which is a keyword of no language.
fn upper_case(name: &str) -> String {
    const LONGEST: usize = 100;
    let (mut spaced, mut previous) = (String::new(), ' ');
    for character in name.chars().take(LONGEST) {
        match character {
            'A'..='Z' if previous.is_ascii_lowercase() => spaced.extend([' ', character]),
            _ if character.is_ascii_alphanumeric() => spaced.push(character.to_ascii_uppercase()),
            _ if character.is_alphanumeric() => spaced += &format!(" U{:04X} ", u32::from(character)),
            _ => spaced.push(' '),
        }
        previous = character;
    }
    match spaced.split_whitespace().collect::<Vec<_>>().join("_") {
        words if words.is_empty() => "UNNAMED".to_owned(),
        words if words.starts_with(|first: char| first.is_ascii_digit()) => format!("_{words}"),
        words => words,
    }
}

/// Such as `WalkLeft`.
fn pascal_case(name: &str) -> String {
    let word = |word: &str| {
        word.split_at_checked(1).map_or("_".into(), |(first, others)| first.to_owned() + &others.to_lowercase())
    };
    upper_case(name).split('_').map(word).collect()
}
