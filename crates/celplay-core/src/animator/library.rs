use super::{Animator, FoundPlay};
use crate::playback::{ClipKey, Span};
use crate::{Clip, Error, Name, Play, Result, Sheet, SheetId};
use smallvec::{SmallVec, smallvec};

/// A marker that code put on a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct AddedMarker {
    pub sheet: SheetId,
    pub clip: Name,
    pub step: u32,
    pub text: Name,
}

impl AddedMarker {
    /// Whether it is on the step that a span of its sheet begins on.
    #[inline(never)]
    pub fn is_on(&self, sheet: &Sheet, span: Span) -> bool {
        self.step == span.route(sheet, None).start() && *self.clip == *sheet.clip_by_id(span.clip).name()
    }
}

/// What an animator can play.
#[derive(Clone, Debug)]
pub(super) struct Library {
    /// Never empty.
    pub sheets: SmallVec<[Sheet; 1]>,
    pub markers: Vec<AddedMarker>,
}

impl Library {
    pub fn new(sheet: &Sheet) -> Self {
        Self { sheets: smallvec![sheet.clone()], markers: Vec::new() }
    }

    /// A sheet whose id this library has given out or checked.
    #[inline]
    pub fn sheet(&self, id: SheetId) -> &Sheet {
        &self.sheets[id.index()]
    }

    pub fn checked_sheet(&self, id: SheetId) -> Result<&Sheet> {
        self.sheets.get(id.index()).ok_or_else(|| {
            Error::invalid(format!("the animator has no sheet {}", id.index())).help("add it with `add_sheet` first")
        })
    }

    pub fn find(&self, play: Play<'_>) -> Result<FoundPlay> {
        let (sheet, clip) = match (play.sheet, play.clip) {
            (None, ClipKey::Name(name)) => Sheet::first_with_clip(&self.sheets, name)?,
            (sheet, key) => (sheet.unwrap_or_default(), key.find(self.checked_sheet(sheet.unwrap_or_default())?)?),
        };
        let hold = play.settings.hold.map(|tag| clip.inner_tag_named(tag)).transpose()?;
        Ok(FoundPlay { sheet, clip: clip.id(), settings: play.settings.with_hold(hold.map(|tag| tag.name.clone())) })
    }

    /// For a play that was checked before: if a reload has since taken its held tag away, it plays without.
    pub fn find_again(&self, mut play: Play<'_>) -> Result<FoundPlay> {
        self.find(play).or_else(|_| {
            play.settings.hold = None;
            self.find(play)
        })
    }

    pub fn clip(&self, found: &FoundPlay) -> Clip<'_> {
        self.sheet(found.sheet).clip_by_id(found.clip)
    }
}

impl Animator {
    #[inline]
    pub(super) fn library(&self) -> &Library {
        self.log.library()
    }

    /// The sheet on show lies nearer to hand than the library's.
    #[inline]
    pub(super) fn sheet_of(&self, id: SheetId) -> &Sheet {
        if id == self.playing.sheet_id { &self.playing.sheet } else { self.library().sheet(id) }
    }

    /// Makes the clips of another sheet playable. [`Pose::sheet_id`](crate::Pose::sheet_id) tells whose pages to draw.
    pub fn add_sheet(&mut self, sheet: &Sheet) -> SheetId {
        let sheets = &mut self.log.library_mut().sheets;
        sheets.push(sheet.clone());
        SheetId(sheets.len() as u32 - 1)
    }

    /// Its sheets, in the order of their ids.
    pub fn sheets(&self) -> &[Sheet] {
        &self.library().sheets
    }

    /// The id under which it has this very sheet.
    pub fn sheet_id(&self, sheet: &Sheet) -> Option<SheetId> {
        self.sheets().iter().position(|own| own.is(sheet)).map(|index| SheetId(index as u32))
    }

    /// Makes a marker fire, for this animator only, whenever `clip` enters this step of its cycle.
    pub fn add_marker<'a>(&mut self, clip: impl Into<Play<'a>>, step: u32, text: &str) -> Result<()> {
        let found = self.library().find(clip.into())?;
        let clip = self.library().clip(&found);
        if step as usize >= clip.cycle_frames().len() {
            let message =
                format!("clip {:?} has no step {step}: its cycle has {}", clip.name(), clip.cycle_frames().len());
            return Err(Error::invalid(message).help("steps count from 0"));
        }
        let marker = AddedMarker { sheet: found.sheet, clip: clip.shared_name().clone(), step, text: text.into() };
        self.log.library_mut().markers.push(marker);
        self.details.wake();
        Ok(())
    }
}
