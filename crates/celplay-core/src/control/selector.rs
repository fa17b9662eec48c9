use crate::{ClipId, Error, Name, OwnedPlay, Play, Result, Sheet, Vec2};
use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;
use std::sync::Arc;

/// The eight ways with their spellings, in order of preference when a heading lies midway between two.
const WAYS: [(Vec2, &[&str]); 8] = [
    (Vec2::new(1.0, 0.0), &["right", "east", "e"]),
    (Vec2::new(-1.0, 0.0), &["left", "west", "w"]),
    (Vec2::new(0.0, 1.0), &["down", "south", "s"]),
    (Vec2::new(0.0, -1.0), &["up", "north", "n"]),
    (Vec2::new(DIAGONAL, DIAGONAL), &["downright", "rightdown", "southeast", "se"]),
    (Vec2::new(-DIAGONAL, DIAGONAL), &["downleft", "leftdown", "southwest", "sw"]),
    (Vec2::new(DIAGONAL, -DIAGONAL), &["upright", "rightup", "northeast", "ne"]),
    (Vec2::new(-DIAGONAL, -DIAGONAL), &["upleft", "leftup", "northwest", "nw"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Threshold,
    Nearest,
    Facing,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub clip: Name,
    /// Where that clip was when the selector was made.
    pub id: ClipId,
    pub mirrored: bool,
    at: Vec2,
}

/// Picks one of several clips from a number, a vector or a direction. It holds no state, and clones share one copy.
///
/// Give it to [`Animator::select`](crate::Animator::select).
#[derive(Clone, Debug)]
pub struct Selector {
    rule: Rule,
    /// Never empty.
    choices: Arc<[Choice]>,
    pub(crate) options: OwnedPlay,
}

impl Selector {
    /// Picks the clip with the highest threshold that the number has reached, or else the one with the lowest.
    pub fn by_number<'a>(sheet: &Sheet, thresholds: impl IntoIterator<Item = (&'a str, f32)>) -> Result<Self> {
        Self::thresholds(std::slice::from_ref(sheet), thresholds)
    }

    /// Picks the clip whose point is nearest to the vector.
    pub fn by_vector<'a>(sheet: &Sheet, points: impl IntoIterator<Item = (&'a str, [f32; 2])>) -> Result<Self> {
        Self::points(std::slice::from_ref(sheet), points)
    }

    /// Picks among the clips named `prefix` plus a way, such as `walk_left`, `walkUp`, `walk down right` or `walk-ne`.
    ///
    /// It takes the nearest of the ways that exist, so there may be two, four or eight. A side that the artist did not
    /// draw is the other one mirrored. Directions have y down.
    pub fn facing(sheet: &Sheet, prefix: &str) -> Result<Self> {
        Self::ways(std::slice::from_ref(sheet), prefix)
    }

    /// Plays each clip with these options, such as a fade.
    #[must_use]
    pub fn play(self, options: Play<'_>) -> Self {
        Self { options: options.into(), ..self }
    }

    pub(super) fn thresholds<'a>(sheets: &[Sheet], clips: impl IntoIterator<Item = (&'a str, f32)>) -> Result<Self> {
        let mut selector = Self::points(sheets, clips.into_iter().map(|(clip, threshold)| (clip, [threshold, 0.0])))?;
        Arc::make_mut(&mut selector.choices).sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        Ok(Self { rule: Rule::Threshold, ..selector })
    }

    pub(super) fn points<'a>(sheets: &[Sheet], clips: impl IntoIterator<Item = (&'a str, [f32; 2])>) -> Result<Self> {
        let choice = |(name, at): (&str, [f32; 2])| {
            let (_, clip) = Sheet::first_with_clip(sheets, name)?;
            Ok(Choice { clip: clip.shared_name().clone(), id: clip.id(), mirrored: false, at: at.into() })
        };
        let choices = clips.into_iter().map(choice).collect::<Result<Arc<[_]>>>()?;
        if choices.is_empty() {
            return Err(Error::invalid("a selector needs at least one clip"));
        }
        Ok(Self { rule: Rule::Nearest, choices, options: OwnedPlay::default() })
    }

    pub(super) fn ways(sheets: &[Sheet], prefix: &str) -> Result<Self> {
        let clips = || sheets.iter().flat_map(Sheet::clips);
        let drawn = |way: Vec2| {
            let (_, spellings) = WAYS.iter().find(|(known, _)| *known == way)?;
            let clip =
                clips().find(|clip| way_in(clip.name(), prefix).is_some_and(|way| spellings.contains(&&*way)))?;
            Some((clip.shared_name().clone(), clip.id()))
        };
        let choice = |&(at, _): &(Vec2, _)| match drawn(at) {
            Some((clip, id)) => Some(Choice { clip, id, mirrored: false, at }),
            None => drawn(Vec2::new(-at.x, at.y)).map(|(clip, id)| Choice { clip, id, mirrored: true, at }),
        };
        let choices: Arc<[Choice]> = WAYS.iter().filter_map(choice).collect();
        if choices.is_empty() {
            return Err(Error::unknown("clip", &format!("{prefix}_right"), clips().map(|clip| clip.name()))
                .at(format!("no clip is {prefix:?} plus a direction")));
        }
        Ok(Self { rule: Rule::Facing, choices, options: OwnedPlay::default() })
    }

    /// Whether it was made by [`facing`](Self::facing), and so reads a direction with y down.
    pub fn is_facing(&self) -> bool {
        self.rule == Rule::Facing
    }

    pub(crate) fn clips(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().map(|choice| &*choice.clip)
    }

    pub(crate) fn has_clip(&self, name: &str) -> bool {
        self.clips().any(|clip| std::ptr::eq(clip, name) || clip == name)
    }

    /// Whether some choice lies towards `heading`. A side-on sprite has none for straight up, and should not turn.
    pub(crate) fn can_face(&self, heading: Vec2) -> bool {
        self.choices.iter().any(|choice| dot(choice.at, heading) > 0.0)
    }

    pub(crate) fn pick(&self, value: Vec2) -> &Choice {
        let distance = |choice: &Choice| match self.rule {
            Rule::Threshold if choice.at.x <= value.x => -choice.at.x,
            Rule::Threshold => f32::INFINITY,
            Rule::Nearest => (choice.at.x - value.x).powi(2) + (choice.at.y - value.y).powi(2),
            Rule::Facing => -dot(choice.at, value),
        };
        self.choices
            .iter()
            .fold(&self.choices[0], |best, next| if distance(next) < distance(best) { next } else { best })
    }
}

/// What follows `prefix` in a clip's name, as lower-case letters without separators.
fn way_in(name: &str, prefix: &str) -> Option<String> {
    let suffix = name.strip_prefix(prefix)?;
    // "walks" is not "walk" to the south, though "walk_s" and "walkS" are.
    let runs_on =
        suffix.len() == 1 && suffix.starts_with(char::is_lowercase) && prefix.ends_with(char::is_alphanumeric);
    (!runs_on).then(|| suffix.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase())
}

fn dot(a: Vec2, b: Vec2) -> f32 {
    a.x * b.x + a.y * b.y
}
