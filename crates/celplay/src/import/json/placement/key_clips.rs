//! Clips that only the keys name, as `walk_0.png`, `walk_1.png` and `idle_0.png` do in an export without tags.

use super::counters::Counters;
use super::{Placement, Slot};
use crate::import::json::document::Document;
use foldhash::HashMap;

/// `placement` has a slot for each of the counters, in their order.
pub(super) fn add(placement: &mut Placement, counters: &Counters<'_>, document: &Document<'_>) {
    if !document.meta.tags().is_empty() || counters.runs().nth(1).is_none() {
        return;
    }
    let (mut indexes, mut clips) = (HashMap::default(), Vec::<(&str, Vec<usize>)>::new());
    for (position, counter) in counters.list.iter().enumerate().filter(|(_, counter)| !counter.title.is_empty()) {
        let index = *indexes.entry(counter.title).or_insert(clips.len());
        clips.extend((index == clips.len()).then(|| (counter.title, Vec::new())));
        clips[index].1.push(position);
    }
    for (title, positions) in clips {
        let slots = &mut placement.slots;
        let (mut first, mut last) = (positions[0], positions[positions.len() - 1]);
        // A clip is a range, so entries that lie apart come again at the end.
        if last - first >= positions.len() {
            (first, last) = (slots.len(), slots.len() + positions.len() - 1);
            for position in positions {
                slots.push(Slot { number: slots[slots.len() - 1].number + 1, ..slots[position] });
                placement.repeated_frames += 1;
            }
        }
        placement.key_clips.push((title.to_owned(), slots[first].number..=slots[last].number));
    }
}
