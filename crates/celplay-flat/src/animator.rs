use crate::{ClipId, Event, Hitbox, Origin, Place, Point, Quad, Sprite};
use celplay::internal::EventCursor;
use celplay::{Error, Play, Pose, Result, SheetId, Snapshot, WindowBox};
use smallvec::{SmallVec, smallvec};

/// A clip, as a caller names it.
#[derive(Clone, Copy, Debug)]
pub enum Clip<'a> {
    /// By its name.
    Name(&'a str),
    /// By its id.
    Id(ClipId),
}

/// The four ways to start a clip. Each is the method of that name on [`celplay::Animator`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// Unless it is playing.
    Play,
    /// Unless it is playing or has finished.
    Set,
    /// In any case.
    Restart,
    /// After the others.
    Queue,
}

/// An animator that keeps its sprites alive, and hands out its events one at a time.
///
/// Each is an allocation of its own, so what an advance and its events read lies together.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Animator {
    origin: Origin,
    sprites: SmallVec<[(SheetId, Sprite); 1]>,
    cursor: EventCursor,
    unread: Unread,
    inner: celplay::Animator,
    /// A reload empties the log, so events that were still unread are read from this copy.
    before_reload: Option<Box<celplay::Animator>>,
}

/// Which events of the last advance are still to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unread {
    None,
    All,
    AfterCursor,
    BeforeReload,
}

impl Animator {
    /// An animator that plays nothing yet.
    pub fn new(sprite: &Sprite) -> Self {
        let (sprites, inner) =
            (smallvec![(SheetId::default(), sprite.clone())], celplay::Animator::new(sprite.sheet()));
        let (origin, cursor, before_reload) = Default::default();
        Self { origin, sprites, cursor, unread: Unread::None, inner, before_reload }
    }

    /// The animator that it wraps.
    #[inline]
    pub fn inner(&self) -> &celplay::Animator {
        &self.inner
    }

    /// That animator, for all but advancing, restoring and changing its sheets.
    #[inline]
    pub fn inner_mut(&mut self) -> &mut celplay::Animator {
        &mut self.inner
    }

    /// The sprite with this index. The one that it was made with is 0.
    pub fn sprite(&self, index: usize) -> Result<&Sprite> {
        let found = self.sprites.get(index).map(|(_, sprite)| sprite);
        found.ok_or_else(|| Error::invalid(format!("the animator has no sprite {index}")))
    }

    /// The sprite that one of its poses is from.
    pub fn sprite_of(&self, pose: &Pose<'_>) -> &Sprite {
        &self.sprites[pose.sheet_id().index()].1
    }

    /// Makes the clips of another sprite playable, and gives its index.
    pub fn add_sprite(&mut self, sprite: &Sprite) -> Result<usize> {
        if self.sprites.len() > u16::MAX.into() {
            return Err(Error::invalid("an animator cannot have more than 65,536 sprites"));
        }
        let id = self.inner.add_sheet(sprite.sheet());
        self.sprites.push((id, sprite.clone()));
        Ok(id.index())
    }

    /// Takes a new version of one of its sprites, as [`celplay::Animator::reload`] does. Unread events stay.
    pub fn reload(&mut self, index: usize, sprite: &Sprite) -> Result<()> {
        self.sprite(index)?;
        if self.unread == Unread::All {
            self.cursor = EventCursor::default();
        }
        if matches!(self.unread, Unread::All | Unread::AfterCursor) {
            (self.before_reload, self.unread) = (Some(Box::new(self.inner.clone())), Unread::BeforeReload);
        }
        let (id, old) = &mut self.sprites[index];
        *old = sprite.clone();
        self.inner.reload_sheet(*id, sprite.sheet())
    }

    /// `options`, applied to one of its clips.
    pub fn find<'a>(&self, clip: Clip<'a>, options: Play<'a>) -> Result<Play<'a>> {
        match clip {
            Clip::Name(name) => Ok(options.of(name)),
            Clip::Id(id) => {
                let sprites = &self.sprites;
                let (sheet, owner) = sprites.iter().find(|(_, sprite)| sprite.owns(id)).unwrap_or(&sprites[0]);
                Ok(options.of(owner.clip(id)?.id()).on(*sheet))
            }
        }
    }

    /// Starts or queues a clip.
    pub fn start<'a>(&mut self, how: How, clip: Clip<'a>, options: Play<'a>) -> Result<()> {
        let play = self.find(clip, options)?;
        match how {
            How::Play => self.inner.play(play),
            How::Set => self.inner.set(play),
            How::Restart => self.inner.restart(play),
            How::Queue => self.inner.queue(play),
        }
    }

    /// Moves on, and says whether there are events. Those of the advance before are dropped.
    #[inline]
    pub fn advance(&mut self, seconds: f64) -> bool {
        let has_events = self.inner.tick(seconds);
        self.unread = if has_events { Unread::All } else { Unread::None };
        has_events
    }

    /// The next event of the last advance.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        match self.unread {
            Unread::None => return None,
            Unread::All => (self.cursor, self.unread) = (EventCursor::default(), Unread::AfterCursor),
            Unread::AfterCursor => {}
            Unread::BeforeReload => return self.next_event_before_reload(),
        }
        let event = self.inner.next_event(&mut self.cursor)?;
        Some(Event::new(event, 0, &self.sprites[0].1))
    }

    #[cold]
    fn next_event_before_reload(&mut self) -> Option<Event> {
        let event = self.before_reload.as_ref()?.next_event(&mut self.cursor)?;
        Some(Event::new(event, 0, &self.sprites[0].1))
    }

    /// Which point of the canvas its poses are placed by.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The same, to change it.
    pub fn origin_mut(&mut self) -> &mut Origin {
        &mut self.origin
    }

    /// The present pose, placed.
    #[inline]
    pub fn pose(&self, place: Place) -> Pose<'_> {
        self.origin.place(self.inner.pose(), place)
    }

    /// All that there is to draw, bottom first, with any pose that is fading out.
    #[inline]
    pub fn quads(&self, place: Place) -> impl Iterator<Item = Quad> {
        let origin = self.origin;
        self.inner.blend().flat_map(move |blend| Quad::all_of(&origin.place(blend.pose, place), blend.alpha, 0))
    }

    /// The boxes of the present pose.
    pub fn boxes(&self, place: Place) -> impl Iterator<Item = Hitbox> {
        let pose = self.pose(place);
        Hitbox::all_of(&pose, self.sprite_of(&pose))
    }

    /// The boxes of every step that showed during the last advance, in order.
    pub fn hit_window(&self, place: Place) -> impl Iterator<Item = Hitbox> {
        self.inner.hit_boxes().map(move |found| {
            let WindowBox { name, rect, data, swing, pose, index, .. } =
                found.placed(|pose| self.origin.place(pose, place));
            Hitbox { swing, ..Hitbox::new(name, rect, data, index, &pose, self.sprite_of(&pose)) }
        })
    }

    /// The painted points of the present pose.
    pub fn points(&self, place: Place) -> impl Iterator<Item = Point> {
        let pose = self.pose(place);
        Point::all_of(&pose, self.sprite_of(&pose))
    }

    /// Its [`Snapshot`], as JSON.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(&self.inner.snapshot()).map_err(|cause| Error::invalid(cause.to_string()))
    }

    /// Takes on the state in such bytes. The events of its last advance can be read again. After an error nothing is
    /// changed.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let saved: Snapshot = serde_json::from_str(&String::from_utf8_lossy(bytes))
            .map_err(|cause| Error::invalid(format!("the bytes are not a whole snapshot: {cause}")))?;
        self.inner.restore(&saved)?;
        self.unread = Unread::All;
        Ok(())
    }
}
