//! What changed between two versions of a sprite, as the game would see it.

mod change;
mod clip;
pub(crate) mod lossy;
mod pairing;
mod sweep;
mod version;
mod whole;

pub use change::{Change, ChangeKind};

use crate::tools::words::list;
use crate::{Clip, Result, Sprite};
use pairing::Pairing;
use sweep::Sweep;
use version::Version;

/// Every difference between two sprites, which may be of different kinds of file. Pictures are compared as they look on
/// the canvas, however they are trimmed or packed, and only if both sprites [have pixels](Sprite::has_pixels).
pub fn diff(old: &Sprite, new: &Sprite) -> Result<Vec<Change>> {
    let versions = [&Version::new(old, new)?, &Version::new(new, old)?];
    let (mut changes, mut pairs) = (Vec::new(), Vec::new());
    let (pairing, mut sweep) = (Pairing::new(versions), Sweep::new(versions));
    for (clip, before) in new.sheet().clips().zip(pairing.before) {
        let own =
            before.map_or_else(|| vec![added(clip)], |before| clip::changes(versions, [before, clip], &mut sweep));
        changes.extend(own.into_iter().map(|change| change.in_clip(clip, before)));
        pairs.extend(before.map(|before| [before, clip]));
    }
    let removed = |clip| Change::new(ChangeKind::Removed, "removed").breaking(true).in_clip(clip, Some(clip));
    changes.extend(pairing.removed.into_iter().map(removed));
    changes.extend(renumbered(&pairs));
    // A frame that comes or goes moves every later clip, which is not worth saying.
    let has_shifted = old.sheet().frames().len() != new.sheet().frames().len();
    changes.extend(order(&pairs, has_shifted));
    changes.extend(whole::changes(versions));
    Ok(changes)
}

fn added(clip: Clip<'_>) -> Change {
    Change::new(ChangeKind::Added, format!("added, with {} frames in {} ms", clip.step_count(), clip.duration_ms()))
}

/// One change for all, since a `cancel` that comes or goes gives another number to every later one.
fn renumbered(pairs: &[[Clip<'_>; 2]]) -> Option<Change> {
    let shifted = pairs.iter().filter(|[old, new]| old.name() != new.name() && old.tag().name == new.tag().name);
    let names = Vec::from_iter(shifted.map(|[old, new]| format!("{:?} -> {:?}", old.name(), new.name())));
    let message = format!("the clips of tags that share a name have other numbers: {}", list(names.iter()));
    (!names.is_empty()).then(|| Change::new(ChangeKind::Renamed, message).breaking(true))
}

/// A game sees both: the first clip is the one that plays by itself, and a pose tells its frame.
fn order(pairs: &[[Clip<'_>; 2]], has_shifted: bool) -> impl Iterator<Item = Change> {
    let swapped = pairs.windows(2).find(|two| two[0][0].id().index() > two[1][0].id().index());
    let swapped = swapped.map(|two| {
        let message = format!("the clip {:?} now comes before {:?}", two[0][1].name(), two[1][1].name());
        Change::new(ChangeKind::Order, message)
    });
    let moved = pairs.iter().filter(move |_| !has_shifted).filter_map(|&[old, new]| {
        let ranges = [old, new].map(|clip| format!("{}-{}", clip.tag().from, clip.tag().to));
        Some(Change::between(ChangeKind::Order, "timeline frames", ranges)?.in_clip(new, Some(old)))
    });
    moved.chain(swapped)
}
