//! The ways in which custom keys may count one sprite's frames, weighed against the tags and the names in the keys.

use super::counters::{Counter, Counters, unknown_start};
use super::tag_names::TagNames;
use super::{Placement, Slot, by_tag, check_reach};
use crate::import::json::document::{Document, JsonTag};
use crate::{Error, Limits, Result};

/// A frame for each of the counters.
type Reading = Vec<u32>;

/// `None` if no reading fits, as when the numbers start again for each of several sprites.
pub(super) fn place(
    counters: &Counters<'_>,
    names: Option<&TagNames>,
    document: &Document<'_>,
    limits: &Limits,
) -> Result<Option<Placement>> {
    let (tags, names) = (document.meta.tags(), names.filter(|names| names.tell_entries_apart()));
    let is_order_whole = is_order_whole(counters, tags);
    let in_order = || Ok(Some(Placement::in_order(counters.list.iter().map(|counter| counter.entry), document)));

    if let Some(names) = names {
        let test = names.test(tags);
        let fits =
            |reading: &Reading| counters.list.iter().zip(reading).all(|(counter, &frame)| test(counter.entry, frame));
        let does_order_fit = fits(&(0..counters.list.len() as u32).collect());
        if is_order_whole && does_order_fit {
            return in_order();
        }
        let mut fitting: Vec<Reading> = named_readings(counters, names, tags).filter(fits).collect();
        fitting.dedup();
        match &fitting[..] {
            // The numbers are part of the names, as in `tile1` and `tile5`.
            [] if does_order_fit && tags.iter().all(|tag| (tag.to as usize) < counters.list.len()) => {
                return in_order();
            }
            [] => {}
            [only] => return place_reading(counters, only, Some(names), document, limits),
            _ => return Err(unknown_start(counters)),
        }
    }
    if !counters.are_rising() {
        return if tags.is_empty() || is_order_whole && runs_are_tags(counters, tags) { in_order() } else { Ok(None) };
    }
    match counters.list[0].number {
        0 => place_reading(counters, &numbered(counters, |_| 0, 0).unwrap_or_default(), None, document, limits),
        _ if is_order_whole => in_order(),
        _ if counters.list.windows(2).any(|pair| is_hole(pair, true)) => Err(unknown_start(counters)),
        _ => {
            let (held, is_kept) = (counters.list.len() as u32, |tag: &&JsonTag<'_>| !tag.is_left_out);
            let beyond = tags.iter().filter(is_kept).filter(|tag| tag.to >= held);
            Error::all(beyond.map(|tag| super::tag_out_of_range(tag, held))).map(|()| None)
        }
    }
}

/// Whether the entries reach every tag's end, with no number left out on the way there.
fn is_order_whole(counters: &Counters<'_>, tags: &[JsonTag<'_>]) -> bool {
    let needed = tags.iter().filter(|tag| !tag.is_left_out).map(|tag| tag.to as usize + 1).max().unwrap_or(0);
    let are_rising = counters.are_rising();
    counters.list.get(..needed).is_some_and(|tagged| !tagged.windows(2).any(|pair| is_hole(pair, are_rising)))
}

fn is_hole(pair: &[Counter<'_>], across_titles: bool) -> bool {
    (across_titles || pair[0].title == pair[1].title) && pair[1].number - pair[0].number > 1
}

/// Whether each title lasts exactly as long as some tag, which makes it that tag's under another spelling.
fn runs_are_tags(counters: &Counters<'_>, tags: &[JsonTag<'_>]) -> bool {
    let ranges: foldhash::HashSet<(u32, u32)> = tags.iter().map(|tag| (tag.from, tag.len())).collect();
    let lengths = counters.runs().map(|run| run.len() as u32);
    lengths.scan(0, |next, len| Some((std::mem::replace(next, *next + len), len))).all(|run| ranges.contains(&run))
}

/// The numbers as frames of the timeline, or of the tag that each key names, counted from 0 or from 1.
fn named_readings(counters: &Counters<'_>, names: &TagNames, tags: &[JsonTag<'_>]) -> impl Iterator<Item = Reading> {
    let tag_start = |counter: &Counter<'_>| names.of_entry[counter.entry].map_or(0, |tag| tags[tag].from);
    let starts = [0, 1, counters.list[0].number].into_iter().filter(|_| counters.are_rising());
    let along_timeline = starts.filter_map(|start| numbered(counters, |_| 0, start));
    along_timeline.chain([0, 1].into_iter().filter_map(move |start| numbered(counters, tag_start, start)))
}

fn numbered(counters: &Counters<'_>, offset: impl Fn(&Counter<'_>) -> u32, start: u32) -> Option<Reading> {
    counters.list.iter().map(|counter| counter.number.checked_sub(start)?.checked_add(offset(counter))).collect()
}

fn place_reading(
    counters: &Counters<'_>,
    reading: &[u32],
    names: Option<&TagNames>,
    document: &Document<'_>,
    limits: &Limits,
) -> Result<Option<Placement>> {
    let slot = |(counter, &number): (&Counter<'_>, &u32)| Slot { number, layer: None, entry: counter.entry };
    let mut slots: Vec<Slot> = counters.list.iter().zip(reading).map(slot).collect();
    slots.sort_by_key(|slot| slot.number);
    if !slots.is_sorted_by(|a, b| a.number < b.number) {
        return names.and_then(|names| by_tag::place_slots(&slots, names, document, limits)).transpose();
    }
    let held = slots.last().map_or(0, |slot| slot.number.saturating_add(1));
    limits.check_frames(held.into())?;
    Error::all(document.meta.tags().iter().filter_map(|tag| check_reach(tag, held)))?;
    let mut placement = Placement { slots, ..Placement::in_order([], document) };
    placement.warn_of_untagged_gaps(document.meta.tags());
    Ok(Some(placement))
}
