//! Which clip of the old sprite each clip of the new one was.

use super::version::Version;
use crate::{Clip, Sheet};
use foldhash::{HashMap, HashSet};
use std::cmp::Reverse;

pub(super) struct Pairing<'a> {
    /// For each new clip.
    pub before: Vec<Option<Clip<'a>>>,
    pub removed: Vec<Clip<'a>>,
}

impl<'a> Pairing<'a> {
    /// By the tag's name and the clip around it, or else by the clip's name, its looks or its place on the timeline.
    pub fn new([old, new]: [&Version<'a>; 2]) -> Self {
        let [old_sheet, new_sheet] = [old, new].map(|version| version.sprite.sheet());
        let mut unpaired = Vec::from_iter(old_sheet.clips().map(Some));
        let mut before = vec![None; new_sheet.clips().len()];

        // The number in `cancel#2` shifts whenever an earlier `cancel` comes or goes.
        let numbered = old_sheet.clips().chain(new_sheet.clips()).filter(|clip| clip.name() != &*clip.tag().name);
        let shared = HashSet::from_iter(numbered.map(|clip| &*clip.tag().name));
        if !shared.is_empty() {
            let [old_places, new_places] = [old_sheet, new_sheet].map(|sheet| inner_places(sheet, &shared));
            for (place, index) in new_places {
                before[index] = old_places.get(&place).and_then(|&old| unpaired[old].take());
            }
        }
        for (clip, before) in new_sheet.clips().zip(&mut before).filter(|(_, before)| before.is_none()) {
            *before = old_sheet.find_clip(clip.name()).and_then(|old| unpaired[old.id().index()].take());
        }

        // Indexes into `unpaired`, the last first.
        let mut by_trait: HashMap<u64, Vec<usize>> = HashMap::default();
        for &clip in unpaired.iter().flatten().rev() {
            old.traits(clip).into_iter().for_each(|each| by_trait.entry(each).or_default().push(clip.id().index()));
        }
        for (clip, before) in new_sheet.clips().zip(&mut before).filter(|(_, before)| before.is_none()) {
            *before = new.traits(clip).iter().find_map(|each| {
                let alike = by_trait.get_mut(each)?;
                std::iter::from_fn(|| alike.pop()).find_map(|index| unpaired[index].take())
            });
        }
        Self { before, removed: unpaired.into_iter().flatten().collect() }
    }
}

/// The index of each inner clip of these names, by that name, the outermost clip around it, and its count in there.
fn inner_places<'a>(sheet: &'a Sheet, names: &HashSet<&str>) -> HashMap<(&'a str, &'a str, u32), usize> {
    let mut clips = Vec::from_iter(sheet.clips());
    clips.sort_by_key(|clip| (clip.tag().from, Reverse(clip.tag().to)));
    let (mut places, mut counts, mut outermost) = (HashMap::default(), HashMap::default(), None::<Clip<'a>>);
    for clip in clips {
        let name = &*clip.tag().name;
        match outermost.filter(|outer| outer.tag().holds(clip.tag())) {
            None => outermost = Some(clip),
            Some(outer) if names.contains(name) => {
                let count = *counts.entry((name, outer.name())).and_modify(|count| *count += 1).or_insert(0);
                places.insert((name, outer.name(), count), clip.id().index());
            }
            Some(_) => {}
        }
    }
    places
}
