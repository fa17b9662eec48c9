//! What the page of `celplay diff --html` says of a sprite's changes.

use super::Exhibit;
use super::contents::{Entry, Level, Listing, Notice};
use crate::{Change, ChangeKind, Result, Sprite};
use std::collections::HashMap;
use std::path::Path;

impl Exhibit {
    /// For a diff page. `versions` are old and new, each `None` if there is no such file.
    pub fn of_changes(name: &Path, versions: &[Option<Result<Sprite>>; 2], changes: &[Change]) -> Self {
        let versions = versions.each_ref().map(|version| version.as_ref().map(Result::as_ref));
        let mut entry = Entry::new(name, &versions);
        entry.notices.extend(changes.iter().filter(|change| change.clip.is_none()).map(notice));
        entry.notices.sort_by_key(|notice| notice.level);
        if let ([Some(Ok(old)), Some(Ok(new))], [_, ..]) = (versions, changes) {
            entry.clips = listings(old, new, changes);
        }
        Self::new(entry)
    }

    /// The whole diff page, with the gravest changes first.
    pub fn diff_page<'a>(exhibits: impl IntoIterator<Item = &'a Self>) -> String {
        let mut exhibits = Vec::from_iter(exhibits);
        exhibits.sort_by_key(|exhibit| exhibit.gravest);
        super::html::page(true, &exhibits)
    }
}

fn notice(change: &Change) -> Notice {
    let level = match change.kind {
        _ if change.breaks => Level::Breaks,
        ChangeKind::Added | ChangeKind::Pictures | ChangeKind::Parts | ChangeKind::Layers | ChangeKind::Maps => {
            Level::Looks
        }
        _ => Level::Plays,
    };
    Notice { level, text: change.message.clone(), side: None }
}

fn listings<'a>(old: &'a Sprite, new: &'a Sprite, changes: &'a [Change]) -> Vec<Listing<'a>> {
    let index = |sprite: &Sprite, name: Option<&str>| Some(sprite.sheet().find_clip(name?)?.id().index());
    let listing = |name, old_name, is_removed: bool| Listing {
        name,
        sides: vec![index(old, old_name), index(new, Some(name).filter(|_| !is_removed))],
        notices: Vec::new(),
    };
    let (mut listings, mut places) = (Vec::new(), HashMap::new());
    for change in changes {
        let Some(name) = change.clip.as_deref() else { continue };
        // The name of a removed `cancel` may have passed to the next one.
        let is_removed = change.kind == ChangeKind::Removed;
        let place = *places.entry((name, is_removed)).or_insert_with(|| {
            listings.push(listing(name, change.old_clip.as_deref(), is_removed));
            listings.len() - 1
        });
        listings[place].notices.push(notice(change));
    }
    listings.iter_mut().for_each(|listing| listing.notices.sort_by_key(|notice| notice.level));
    listings.sort_by_key(|listing| listing.notices[0].level);
    // A change of the whole sprite, such as its pixel ratio, can be seen in any clip.
    if listings.is_empty() {
        listings.extend(new.sheet().clips().next().map(|clip| listing(clip.name(), Some(clip.name()), false)));
    }
    listings
}
