use crate::sheet::ClipTables;
use crate::{ClipId, Name, Tag, Warning};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// The clips in the order of their names, after renaming those whose names are empty or taken.
pub(super) fn sort_distinct(
    clips: &mut [ClipTables],
    tags: &[Tag],
    by_range: &[u32],
    warnings: &mut Vec<Warning>,
) -> SmallVec<[ClipId; 8]> {
    let mut by_name: SmallVec<[ClipId; 8]> = (0..clips.len()).map(|index| ClipId(index as u16)).collect();
    by_name.sort_unstable_by_key(|id| &clips[id.index()].name);
    let name = |place: usize| &*clips[by_name[place].index()].name;
    if name(0).is_empty() || (1..clips.len()).any(|place| name(place - 1) == name(place)) {
        rename(clips, tags, by_range, warnings);
        by_name.sort_unstable_by_key(|id| &clips[id.index()].name);
    }
    by_name
}

/// The first holder keeps the plain name. `by_range` has each tag before all that it holds.
fn rename(clips: &mut [ClipTables], tags: &[Tag], by_range: &[u32], warnings: &mut Vec<Warning>) {
    // A new name must also avoid those that later tags have by right.
    let mut taken: BTreeSet<Name> = tags.iter().map(|tag| tag.name.clone()).collect();
    // For each name: how many have it so far, and the tags that those lie within.
    let mut holders: BTreeMap<&str, (u32, BTreeSet<Option<u32>>)> = BTreeMap::new();
    let outer_tags = outer_tags(tags, by_range);
    for clip in clips {
        let (tag, outer) = (&tags[clip.tag as usize], outer_tags[clip.tag as usize]);
        let (count, outers) = holders.entry(&tag.name).or_default();
        *count += 1;
        // A `cancel` within every attack is ordinary.
        let is_ordinary = outers.insert(outer) && !outers.contains(&None) && !tag.name.is_empty();
        let (code, stem, fault) = match &*tag.name {
            "" => ("unnamed-tag", "unnamed", "has no name".to_owned()),
            _ if *count == 1 => continue,
            name => ("duplicate-tag", name, format!("is not the first one named {name:?}")),
        };
        clip.name = loop {
            let candidate: Name = if *count == 1 { stem.into() } else { format!("{stem}#{count}").into() };
            if taken.insert(candidate.clone()) {
                break candidate;
            }
            *count += 1;
        };
        let message =
            format!("the tag on frames {}-{} {fault}, so its clip is called {:?}", tag.from, tag.to, clip.name);
        warnings.extend((!is_ordinary).then(|| Warning::new(code, message)));
    }
}

/// For each tag, the innermost one that holds it.
fn outer_tags(tags: &[Tag], by_range: &[u32]) -> Vec<Option<u32>> {
    let (mut outers, mut open) = (vec![None; tags.len()], Vec::<u32>::new());
    for &index in by_range {
        while open.pop_if(|outer| !tags[*outer as usize].holds(&tags[index as usize])).is_some() {}
        outers[index as usize] = open.last().copied();
        open.push(index);
    }
    outers
}
