use crate::{Name, Tag, Warning};
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// Renames each clip whose name is empty or taken. The first holder keeps the plain name.
pub(super) fn make_distinct(tags: &mut [Tag], warnings: &mut Vec<Warning>) {
    let mut written: SmallVec<[&str; 8]> = tags.iter().filter(|tag| tag.is_clip).map(|tag| &*tag.name).collect();
    written.sort_unstable();
    if written.first() != Some(&"") && written.is_sorted_by(|a, b| a < b) {
        return;
    }
    drop(written);
    // A new name must also avoid those that later tags have by right.
    let mut taken: BTreeSet<Name> = tags.iter().map(|tag| tag.name.clone()).collect();
    let mut holders: BTreeMap<Name, u32> = BTreeMap::new();
    for tag in tags.iter_mut().filter(|tag| tag.is_clip) {
        let count = holders.entry(tag.name.clone()).or_default();
        *count += 1;
        let (code, stem, fault) = match &*tag.name {
            "" => ("unnamed-tag", "unnamed", "has no name".to_owned()),
            _ if *count == 1 => continue,
            name => ("duplicate-tag", name, format!("is not the first one named {name:?}")),
        };
        let distinct = loop {
            let candidate: Name = if *count == 1 { stem.into() } else { format!("{stem}#{count}").into() };
            if taken.insert(candidate.clone()) {
                break candidate;
            }
            *count += 1;
        };
        let message = format!("the tag on frames {}-{} {fault}, so its clip is called {distinct:?}", tag.from, tag.to);
        warnings.push(Warning::new(code, message));
        tag.name = distinct;
    }
}
