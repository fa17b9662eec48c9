use crate::{Name, Tag, Warning};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// A distinct name for each tag's clip, or nothing at all if the artist's own will do. The first holder keeps the plain
/// name. `by_range` has each tag before all that it holds.
pub(super) fn distinct(tags: &[Tag], by_range: &[u32], warnings: &mut Vec<Warning>) -> Vec<Name> {
    let mut written: SmallVec<[&str; 8]> = tags.iter().filter(|tag| tag.is_clip).map(|tag| &*tag.name).collect();
    written.sort_unstable();
    if written.first() != Some(&"") && written.is_sorted_by(|a, b| a < b) {
        return Vec::new();
    }
    // A new name must also avoid those that later tags have by right.
    let mut taken: BTreeSet<Name> = tags.iter().map(|tag| tag.name.clone()).collect();
    // For each name: how many have it so far, and the tags that those lie within.
    let mut holders: BTreeMap<&str, (u32, BTreeSet<Option<u32>>)> = BTreeMap::new();
    let mut names: Vec<Name> = tags.iter().map(|tag| tag.name.clone()).collect();
    let clips = tags.iter().zip(outer_tags(tags, by_range)).zip(&mut names).filter(|((tag, _), _)| tag.is_clip);
    for ((tag, outer), name) in clips {
        let (count, outers) = holders.entry(&tag.name).or_default();
        *count += 1;
        // A `cancel` within every attack is ordinary.
        let is_ordinary = outers.insert(outer) && !outers.contains(&None) && !tag.name.is_empty();
        let (code, stem, fault) = match &*tag.name {
            "" => ("unnamed-tag", "unnamed", "has no name".to_owned()),
            _ if *count == 1 => continue,
            name => ("duplicate-tag", name, format!("is not the first one named {name:?}")),
        };
        *name = loop {
            let candidate: Name = if *count == 1 { stem.into() } else { format!("{stem}#{count}").into() };
            if taken.insert(candidate.clone()) {
                break candidate;
            }
            *count += 1;
        };
        let message = format!("the tag on frames {}-{} {fault}, so its clip is called {name:?}", tag.from, tag.to);
        warnings.extend((!is_ordinary).then(|| Warning::new(code, message)));
    }
    names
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
