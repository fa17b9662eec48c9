//! What changed between two versions of a sprite, as the game would see it.

mod change;
mod clip;
pub(crate) mod lossy;
mod sweep;
mod version;
mod whole;

pub use change::{Change, ChangeKind};

use crate::{Clip, Result, Sprite};
use foldhash::HashMap;
use sweep::Sweep;
use version::Version;

/// Every difference between two sprites, which may be of different kinds of file. Pictures are compared as they look on
/// the canvas, however they are trimmed or packed, and only if both sprites [have pixels](Sprite::has_pixels).
pub fn diff(old: &Sprite, new: &Sprite) -> Result<Vec<Change>> {
    let versions = [&Version::new(old, new)?, &Version::new(new, old)?];
    let (mut changes, mut pairs) = (Vec::new(), Vec::new());
    let (mut gone, mut sweep) = (Gone::new(versions[0], new), Sweep::new(versions));
    for clip in new.sheet().clips() {
        let before = old.sheet().find_clip(clip.name()).or_else(|| gone.take_like(versions[1], clip));
        let own =
            before.map_or_else(|| vec![added(clip)], |before| clip::changes(versions, [before, clip], &mut sweep));
        changes.extend(own.into_iter().map(|change| change.in_clip(clip, before)));
        pairs.extend(before.map(|before| [before, clip]));
    }
    let removed = |clip| Change::new(ChangeKind::Removed, "removed").breaking(true).in_clip(clip, Some(clip));
    changes.extend(gone.clips.into_iter().flatten().map(removed));
    // A frame that comes or goes moves every later clip, which is not worth saying.
    let has_shifted = old.sheet().frames().len() != new.sheet().frames().len();
    changes.extend(order(&pairs, has_shifted));
    changes.extend(whole::changes(versions));
    Ok(changes)
}

fn added(clip: Clip<'_>) -> Change {
    Change::new(ChangeKind::Added, format!("added, with {} frames in {} ms", clip.step_count(), clip.duration_ms()))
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

/// The old clips whose names are gone, to be found by their looks or else by their place on the timeline.
struct Gone<'a> {
    clips: Vec<Option<Clip<'a>>>,
    /// Indexes into `clips`, the last first.
    by_trait: HashMap<u64, Vec<usize>>,
}

impl<'a> Gone<'a> {
    fn new(old: &Version<'a>, new: &Sprite) -> Self {
        let clips =
            Vec::from_iter(old.sprite.sheet().clips().filter(|clip| new.sheet().find_clip(clip.name()).is_none()));
        let mut by_trait: HashMap<u64, Vec<usize>> = HashMap::default();
        for (index, &clip) in clips.iter().enumerate().rev() {
            old.traits(clip).into_iter().for_each(|each| by_trait.entry(each).or_default().push(index));
        }
        Self { clips: clips.into_iter().map(Some).collect(), by_trait }
    }

    fn take_like(&mut self, new: &Version<'_>, clip: Clip<'_>) -> Option<Clip<'a>> {
        new.traits(clip).iter().find_map(|each| {
            let alike = self.by_trait.get_mut(each)?;
            std::iter::from_fn(|| alike.pop()).find_map(|index| self.clips[index].take())
        })
    }
}
