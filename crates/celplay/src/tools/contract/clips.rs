//! Holds a sprite's clips against their terms.

use super::Breach;
use super::file::{ClipTerms, Mention, Moment, SpriteTerms};
use crate::tools::diff::outline::{Appearances, Beat, Outline, steps, when};
use crate::{Clip, Error, Sheet, Sprite};

/// A breach's code, message and help.
type Fault = (&'static str, String, Option<String>);

pub(super) fn breaches(sprite: &Sprite, terms: &SpriteTerms) -> Vec<Breach> {
    let sheet = sprite.sheet();
    let of_clip = |(name, own): (&String, &ClipTerms)| {
        let faults =
            sheet.find_clip(name).map_or_else(|| vec![missing(sheet, name, terms)], |clip| faults(sheet, clip, own));
        let breach = |(code, message, help)| Breach {
            clip: Some(name.clone()),
            help,
            ..Breach::new(sprite.path(), code, message)
        };
        faults.into_iter().map(breach).collect::<Vec<_>>()
    };
    terms.clips.iter().flat_map(of_clip).collect()
}

fn missing(sheet: &Sheet, name: &str, terms: &SpriteTerms) -> Fault {
    const MOST_TRIED: usize = 200;
    let unclaimed = sheet.clips().filter(|clip| !terms.clips.contains_key(clip.name())).take(MOST_TRIED);
    let fitting: Vec<&str> =
        unclaimed.filter(|&clip| faults(sheet, clip, &terms.clips[name]).is_empty()).map(Clip::name).collect();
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

fn choices<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    Error::unknown(noun, name, known).problems()[0].help.clone()
}

fn faults(sheet: &Sheet, clip: Clip<'_>, terms: &ClipTerms) -> Vec<Fault> {
    let (name, outline, mut faults) = (clip.name(), Outline::new(sheet, clip), Vec::new());
    let (count, duration) = (clip.step_count(), clip.duration_ms());
    if let Some(wanted) = terms.frames.filter(|&wanted| wanted != count) {
        let guess = format!(
            "frames were {}, or the tag's range, direction or repeat changed",
            if count > wanted { "added" } else { "removed" }
        );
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
    match terms.pivot {
        Some(true) if !outline.without_pivot.is_empty() => {
            let guess = "the slice with the pivot was removed or renamed, or another slice got a pivot too";
            faults.push((
                "pivot",
                format!("clip {name:?} has no pivot on {}", steps(&outline.without_pivot)),
                Some(guess.into()),
            ));
        }
        Some(false) if outline.without_pivot.len() < outline.beats.len() => {
            faults.push((
                "pivot",
                format!("clip {name:?} has a pivot, which moves its origin, and must have none"),
                None,
            ));
        }
        _ => {}
    }
    let sorts = [
        ("marker", &terms.markers, &outline.markers),
        ("box", &terms.boxes, &outline.boxes),
        ("point", &terms.points, &outline.points),
    ];
    for (noun, mentions, present) in sorts {
        let misplaced =
            |Mention(moment): &Mention| misplaced(name, noun, moment, earlier_cycles(clip, &outline, moment), present);
        faults.extend(mentions.iter().filter_map(misplaced));
    }
    faults
}

/// The steps and milliseconds of the whole cycles before a moment of a finite clip. An outline has only the first.
fn earlier_cycles(clip: Clip<'_>, outline: &Outline<'_>, moment: &Moment) -> (u64, u64) {
    let steps = clip.cycle_frames().len() as u64;
    let ms = outline.beats.iter().take(steps as usize).next_back().map_or(1, |beat| beat.end_ms);
    let cycles = match *moment {
        Moment { step: Some(step), .. } if step < clip.step_count() => step / steps,
        Moment { step: None, time_ms: Some(time), .. } if time < clip.duration_ms() => time / ms,
        _ => 0,
    };
    (cycles * steps, cycles * ms)
}

fn misplaced(
    clip: &str,
    noun: &'static str,
    moment: &Moment,
    (steps_before, ms_before): (u64, u64),
    present: &Appearances<'_>,
) -> Option<Fault> {
    let Moment { name, step, time_ms } = moment;
    let Some(beats) = present.get(name.as_str()) else {
        return Some((
            noun,
            format!("clip {clip:?} has no {noun} {name:?}"),
            choices(noun, name, present.keys().copied()),
        ));
    };
    // A marker fires as its step begins. A box or point is there all through its step.
    let is_on_time = |beat: &Beat, ms: u64| {
        let (start, end) = (ms_before + beat.start_ms, ms_before + beat.end_ms);
        if noun == "marker" { start == ms } else { (start..end).contains(&ms) }
    };
    let is_on_step = |beat: &Beat| step.is_none_or(|step| step == steps_before + beat.step);
    if beats.iter().any(|beat| is_on_step(beat) && time_ms.is_none_or(|ms| is_on_time(beat, ms))) {
        return None;
    }
    let wanted = [step.map(|step| format!("step {step}")), time_ms.map(|ms| format!("{ms} ms"))];
    let wanted = wanted.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let guess = match step {
        Some(_) if !beats.iter().any(is_on_step) => "a frame was added or removed before it, or it was moved",
        _ => "the frames before it take another time",
    };
    Some((
        noun,
        format!("in clip {clip:?}, {noun} {name:?} is at {}, not at {wanted}", when(beats)),
        Some(guess.into()),
    ))
}
