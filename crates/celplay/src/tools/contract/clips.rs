//! Holds a sprite's clips against their terms.

use super::Breach;
use super::file::{ClipTerms, Moment, SpriteTerms};
use super::sprite::choices;
use crate::tools::outline::{Beat, Outline, Outliner, Sort, merged, spans, steps, when};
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
        let wrong = self.outline.beats.iter().filter(|beat| self.sheet.pivot(beat.frame).is_some() != wanted);
        let (name, wrong) = (self.clip.name(), Vec::from_iter(wrong.copied()));
        let guess = "the slice with the pivot was removed or renamed, or another slice got a pivot too";
        (!wrong.is_empty()).then(|| match wanted {
            true => ("pivot", format!("clip {name:?} has no pivot on {}", steps(&wrong)), Some(guess.into())),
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
        let beats = LazyCell::new(|| self.outline.beats_with(sort, name));
        if let Some(wanted) = moment.spans_ms.as_ref().filter(|&wanted| *wanted != spans(&beats)) {
            let [is, wanted] =
                [&spans(&beats), wanted].map(|spans| list(spans.iter().map(|[from, to]| format!("{from}-{to}"))));
            return Some(fault(
                format!("is at {is} ms, not at {wanted} ms"),
                "it was moved, or frames were added, removed or retimed",
            ));
        }

        let single = Some((moment.step, moment.time_ms)).filter(|single| *single != (None, None));
        let listed = moment
            .steps
            .iter()
            .map(|&step| (Some(step), None))
            .chain(moment.times_ms.iter().map(|&ms| (None, Some(ms))));
        let mut frames = Vec::new();
        for (step, time_ms) in single.into_iter().chain(listed) {
            if let Some(beat) = self.beat_at(&beats, sort, step, time_ms) {
                frames.push(beat.frame..beat.frame + 1);
                continue;
            }
            let wanted = [step.map(|step| format!("step {step}")), time_ms.map(|ms| format!("{ms} ms"))];
            let wanted = Vec::from_iter(wanted.into_iter().flatten()).join(", ");
            let guess = match step.map(|_| self.beat_at(&beats, sort, step, None)) {
                Some(None) => "a frame was added or removed before it, or it was moved",
                _ => "the frames before it take another time",
            };
            return Some(fault(format!("is at {}, not at {wanted}", when(&beats)), guess));
        }
        let frames = if frames.is_empty() { self.outline.frames_with(sort, name) } else { &frames };
        let frame = self.frame_without_data(sort, moment, frames)?;
        let data = moment.data.iter().map(|text| format!("{text:?}"));
        let stated = data.chain(moment.properties.iter().map(|(key, value)| format!("{key} = {}", json!(value))));
        let beats = Vec::from_iter(self.outline.beats.iter().copied().filter(|beat| beat.frame == frame));
        Some(fault(
            format!("does not have the data {} on {}", Vec::from_iter(stated).join(", "), steps(&beats)),
            "the user data of its cel, layer or slice changed",
        ))
    }

    /// The one of `beats` that is at this step and time. An outline has only the first of a finite clip's cycles.
    fn beat_at(&self, beats: &[Beat], sort: Sort, step: Option<u64>, time_ms: Option<u64>) -> Option<Beat> {
        let cycle = &self.outline.beats[..self.clip.cycle_frames().len().min(self.outline.beats.len())];
        let (cycle_steps, cycle_ms) = (cycle.len() as u64, cycle.last()?.end_ms);
        let (cycles, index) = match (step, time_ms) {
            (Some(step), _) if step < self.clip.step_count() => {
                (step / cycle_steps, beats.partition_point(|beat| beat.step < step % cycle_steps))
            }
            (None, Some(ms)) if ms < self.clip.duration_ms() => {
                (ms / cycle_ms, beats.partition_point(|beat| beat.end_ms <= ms % cycle_ms))
            }
            _ => return None,
        };
        let beat = *beats.get(index)?;
        let start = cycles * cycle_ms + beat.start_ms;
        // A marker fires as its step begins. The others are there all through their step.
        let is_on_time = |ms| if sort == Sort::Marker { start == ms } else { (start..start + beat.ms()).contains(&ms) };
        (step.is_none_or(|step| step % cycle_steps == beat.step) && time_ms.is_none_or(is_on_time)).then_some(beat)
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
