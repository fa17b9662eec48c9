//! Holds a sprite that has loaded against its terms.

use super::file::SpriteTerms;
use super::{Breach, clips};
use crate::import::patterns::Patterns;
use crate::{Error, Options, Sprite};
use std::collections::BTreeSet;

pub(crate) fn breaches(sprite: &Sprite, terms: &SpriteTerms) -> Vec<Breach> {
    let damage = sprite.warnings().iter().filter(|warning| warning.code == "damaged-file");
    let mut breaches: Vec<Breach> =
        damage.map(|warning| Breach::new(sprite.path(), "unreadable", warning.message.clone(), None)).collect();
    breaches.extend(clips::breaches(sprite, terms));

    let parts = sprite.sheet().parts().iter().flat_map(|part| [&*part.name, &*part.path]);
    let maps = sprite.maps().map(|(name, _)| name);
    for (noun, wanted, present) in
        [("part", &terms.parts, BTreeSet::from_iter(parts)), ("map", &terms.maps, maps.collect())]
    {
        breaches.extend(wanted.iter().filter(|name| !present.contains(name.as_str())).map(|name| {
            let help = choices(noun, name, present.iter().copied());
            Breach::new(sprite.path(), noun, format!("the {noun} {name:?} is gone"), help)
        }));
    }
    breaches
}

/// The options that name what the sprite does not have.
pub(crate) fn unmatched(sprite: &Sprite, options: &Options) -> impl Iterator<Item = Breach> {
    drop_unmatched(&mut options.clone(), sprite).into_iter().map(|(option, name)| {
        let message = format!("the option `{option}` names {name:?}, and the sprite has nothing of that name");
        let help = "name it back, or take it out of the options of the game and the contract";
        Breach::new(sprite.path(), if option == "parts" { "part" } else { "option" }, message, Some(help.into()))
    })
}

/// Takes out of the options each name that picks nothing from this sprite, and gives those with their options.
pub(crate) fn drop_unmatched(options: &mut Options, sprite: &Sprite) -> Vec<(&'static str, String)> {
    let (sheet, mut dropped) = (sprite.sheet(), Vec::new());
    let parts = Vec::from_iter(sheet.parts().iter().map(|part| (&part.name, &part.path)));
    let layers = Vec::from_iter(sheet.layers().iter().map(|layer| (&layer.name, &layer.path)));
    let only_layers = options.only_layers.clone();
    for (option, patterns, named) in
        [("parts", &mut options.parts, parts), ("only_layers", &mut options.only_layers, layers)]
    {
        let is_unmatched = |pattern: &mut String| {
            let mut pattern = Patterns::new(std::slice::from_ref(pattern));
            !named.iter().any(|(name, path)| pattern.matches(name, path))
        };
        dropped.extend(patterns.extract_if(.., is_unmatched).map(|pattern| (option, pattern)));
    }
    // With none at all, every layer would show.
    if options.only_layers.is_empty() {
        options.only_layers = only_layers;
    }
    let is_unknown = |name: &str| sheet.slices().iter().all(|slice| *slice.name != *name);
    for (option, name) in [("pivot", &mut options.pivot), ("origin", &mut options.origin)] {
        dropped.extend(name.take_if(|name| is_unknown(name)).map(|name| (option, name)));
    }
    if options.hitbox != Options::new().hitbox && is_unknown(&options.hitbox) {
        dropped.push(("hitbox", std::mem::replace(&mut options.hitbox, Options::new().hitbox).into()));
    }
    dropped
}

/// The nearest name and the others, as a help. Of thousands, it looks only at the first.
pub(super) fn choices<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    const MOST_TRIED: usize = 200;
    Error::unknown(noun, name, known.take(MOST_TRIED)).problems()[0].help.clone()
}
