//! Holds a sprite's clips against their terms.

use super::Breach;
use super::file::{ClipTerms, Moment, SpriteTerms};
use super::sprite::choices;
use crate::tools::outline::{Outline, Outliner, Sort, Step, merged, spans, when, which_steps};
use crate::tools::words::list;
use crate::{Clip, Error, Property, Sheet, Sprite, UserData};
use serde_json::json;
use std::cell::LazyCell;
use std::ops::Range;

/// A breach's code, message and help.
type Fault = (&'static str, String, Option<String>);

/// A clip of the art.
struct Found<'a> {
    sheet: &'a Sheet,
    clip: Clip<'a>,
    outline: Outline<'a>,
}

pub(super) fn breaches(sprite: &Sprite, terms: &SpriteTerms) -> Vec<Breach> {
    const MOST_TRIED: usize = 100;
    let (sheet, outliner) = (sprite.sheet(), Outliner::new(sprite.sheet()));
    let found = |clip| Found { sheet, clip, outline: outliner.outline(clip) };
    let unclaimed = sheet.clips().filter(|clip| !terms.clips.contains_key(clip.name()));
    let unclaimed = LazyCell::new(|| Vec::from_iter(unclaimed.take(MOST_TRIED).map(found)));
    let mut breaches = Vec::new();
    for (name, own) in &terms.clips {
        let faults = sheet.find_clip(name).map(|clip| found(clip).faults(own));
        for (code, message, help) in faults.unwrap_or_else(|| vec![missing(sheet, name, own, &unclaimed)]) {
            breaches.push(Breach { clip: Some(name.clone()), ..Breach::new(sprite.path(), code, message, help) });
        }
    }
    breaches
}

fn missing(sheet: &Sheet, name: &str, terms: &ClipTerms, unclaimed: &[Found<'_>]) -> Fault {
    let fitting = unclaimed.iter().filter(|other| other.faults(terms).is_empty());
    let fitting: Vec<&str> = fitting.map(|other| other.clip.name()).collect();
    let heir = match fitting[..] {
        [only] => Some(only),
        _ => Error::nearest(name, &fitting),
    };
    match heir {
        Some(heir) => {
            let help = "the tag was probably renamed: name it back, or change the game and the contract";
            ("missing-clip", format!("clip {name:?} is gone; {heir:?} has its frames"), Some(help.into()))
        }
        None => {
            ("missing-clip", format!("clip {name:?} is gone"), choices("clip", name, sheet.clips().map(Clip::name)))
        }
    }
}

impl Found<'_> {
    fn faults(&self, terms: &ClipTerms) -> Vec<Fault> {
        let (clip, name, mut faults) = (self.clip, self.clip.name(), Vec::new());
        let (count, duration) = (clip.step_count(), clip.duration_ms());
        if let Some(wanted) = terms.frames.filter(|&wanted| wanted != count) {
            let verb = if count > wanted { "added" } else { "removed" };
            let guess = format!("frames were {verb}, or the tag's range, direction or repeat changed");
            faults.push(("frames", format!("clip {name:?} has {count} frames, not {wanted}"), Some(guess)));
        }
        if let Some(wanted) = terms.duration_ms.filter(|&wanted| wanted != duration) {
            let guess = (terms.frames == Some(count)).then(|| "a frame's duration changed".to_owned());
            faults.push(("duration", format!("clip {name:?} lasts {duration} ms, not {wanted}"), guess));
        }
        if terms.loops == Some(!clip.loops()) {
            let (state, guess) =
                if clip.loops() { ("loops, but must finish", "cleared") } else { ("finishes, but must loop", "set") };
            faults.push(("loops", format!("clip {name:?} {state}"), Some(format!("the tag's Repeat was {guess}"))));
        }
        faults.extend(terms.pivot.and_then(|wanted| self.pivot_fault(wanted)));
        faults.extend(terms.moments().filter_map(|(sort, moment)| self.misplaced(sort, moment)));
        faults
    }

    fn pivot_fault(&self, wanted: bool) -> Option<Fault> {
        let wrong = self.outline.steps.iter().filter(|step| self.sheet.pivot(step.frame).is_some() != wanted);
        let (name, wrong) = (self.clip.name(), Vec::from_iter(wrong.copied()));
        let guess = "the slice with the pivot was removed or renamed, or another slice got a pivot too";
        (!wrong.is_empty()).then(|| match wanted {
            true => ("pivot", format!("clip {name:?} has no pivot on {}", which_steps(&wrong)), Some(guess.into())),
            false => ("pivot", format!("clip {name:?} has a pivot, which moves its origin, and must have none"), None),
        })
    }

    fn misplaced(&self, sort: Sort, moment: &Moment) -> Option<Fault> {
        let (clip, noun, name) = (self.clip.name(), sort.noun(), &moment.name);
        let code = if sort == Sort::InnerTag { "inner-tag" } else { noun };
        if self.outline.frames_with(sort, name).is_empty() {
            let help = choices(noun, name, self.outline.names(sort));
            return Some((code, format!("clip {clip:?} has no {noun} {name:?}"), help));
        }
        let fault =
            |what: String, guess: &str| (code, format!("in clip {clip:?}, {noun} {name:?} {what}"), Some(guess.into()));
        let steps = LazyCell::new(|| self.outline.steps_with(sort, name));
        if let Some(wanted) = moment.spans_ms.as_ref().filter(|&wanted| *wanted != spans(&steps)) {
            let [is, wanted] =
                [&spans(&steps), wanted].map(|spans| list(spans.iter().map(|[from, to]| format!("{from}-{to}"))));
            return Some(fault(
                format!("is at {is} ms, not at {wanted} ms"),
                "it was moved, or frames were added, removed or retimed",
            ));
        }

        let single = Some((moment.step, moment.time_ms)).filter(|single| *single != (None, None));
        let by_index = moment.steps.iter().map(|&index| (Some(index), None));
        let by_time = moment.times_ms.iter().map(|&ms| (None, Some(ms)));
        let mut frames = Vec::new();
        for (index, time_ms) in single.into_iter().chain(by_index).chain(by_time) {
            if let Some(step) = self.step_at(&steps, sort, index, time_ms) {
                frames.push(step.frame..step.frame + 1);
                continue;
            }
            let wanted = [index.map(|index| format!("step {index}")), time_ms.map(|ms| format!("{ms} ms"))];
            let wanted = Vec::from_iter(wanted.into_iter().flatten()).join(", ");
            let guess = match index.map(|_| self.step_at(&steps, sort, index, None)) {
                Some(None) => "a frame was added or removed before it, or it was moved",
                _ => "the frames before it take another time",
            };
            return Some(fault(format!("is at {}, not at {wanted}", when(&steps)), guess));
        }
        let frames = if frames.is_empty() { self.outline.frames_with(sort, name) } else { &frames };
        let frame = self.frame_without_data(sort, moment, frames)?;
        let data = moment.data.iter().map(|text| format!("{text:?}"));
        let stated = data.chain(moment.properties.iter().map(|(key, value)| format!("{key} = {}", json!(value))));
        let steps = Vec::from_iter(self.outline.steps.iter().copied().filter(|step| step.frame == frame));
        Some(fault(
            format!("does not have the data {} on {}", Vec::from_iter(stated).join(", "), which_steps(&steps)),
            "the user data of its cel, layer or slice changed",
        ))
    }

    /// The one of `steps` that is at this index and time. An outline has only the first of a finite clip's cycles.
    fn step_at(&self, steps: &[Step], sort: Sort, index: Option<u64>, time_ms: Option<u64>) -> Option<Step> {
        let cycle = &self.outline.steps[..self.clip.cycle_frames().len().min(self.outline.steps.len())];
        let (cycle_steps, cycle_ms) = (cycle.len() as u64, cycle.last()?.end_ms);
        let (cycles, place) = match (index, time_ms) {
            (Some(index), _) if index < self.clip.step_count() => {
                (index / cycle_steps, steps.partition_point(|step| step.index < index % cycle_steps))
            }
            (None, Some(ms)) if ms < self.clip.duration_ms() => {
                (ms / cycle_ms, steps.partition_point(|step| step.end_ms <= ms % cycle_ms))
            }
            _ => return None,
        };
        let step = *steps.get(place)?;
        let start = cycles * cycle_ms + step.start_ms;
        // A marker fires as its step begins. The others are there all through their step.
        let is_on_time = |ms| if sort == Sort::Marker { start == ms } else { (start..start + step.ms()).contains(&ms) };
        (index.is_none_or(|index| index % cycle_steps == step.index) && time_ms.is_none_or(is_on_time)).then_some(step)
    }

    /// The first of these frames on which no box of the moment's name has the data that it states.
    fn frame_without_data(&self, sort: Sort, moment: &Moment, frames: &[Range<usize>]) -> Option<usize> {
        if moment.data.is_none() && moment.properties.is_empty() {
            return None;
        }
        let boxes = self.outline.runs.get(&*moment.name).into_iter().flatten();
        let fitting = boxes.filter(|run| sort == Sort::Box && !run.slice.is_point && has_data(run.data, moment));
        let fitting = merged(fitting.map(|run| run.frames.clone()));
        frames.iter().find_map(|wanted| {
            let begun = &fitting[..fitting.partition_point(|range| range.start <= wanted.start)];
            Some(begun.last().map_or(0, |range| range.end).max(wanted.start)).filter(|first| wanted.contains(first))
        })
    }
}

fn has_data(data: &UserData, moment: &Moment) -> bool {
    let is_same = |a: &Property, b: &Property| json!(a) == json!(b) || a.as_f64().is_some() && a.as_f64() == b.as_f64();
    (moment.data.is_none() || data.text.as_deref() == moment.data.as_deref())
        && moment
            .properties
            .iter()
            .all(|(key, wanted)| data.properties.get(key).is_some_and(|own| is_same(own, wanted)))
}
