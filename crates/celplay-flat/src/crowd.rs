use crate::{Clip, Event, Hitbox, Origin, Place, Point, Quad, Sprite};
use celplay::internal::EventRef;
use celplay::{Error, ErrorKind, Play, Playhead, Pose, Result, Sheet};

/// A crowd lists at most this many events, and [`EVENTS_A_MEMBER`] more for each member.
const MOST_EVENTS: usize = 1 << 20;
const EVENTS_A_MEMBER: usize = 64;

/// A crowd that keeps its sprite alive, and lists its events in one array.
#[derive(Debug)]
pub struct Crowd {
    inner: celplay::Crowd,
    sprite: Sprite,
    origin: Origin,
    events: Vec<Event>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(sprite: &Sprite) -> Self {
        let inner = celplay::Crowd::new(sprite.sheet());
        Self { inner, sprite: sprite.clone(), origin: Origin::default(), events: Vec::new() }
    }

    /// The crowd that it wraps.
    pub fn inner(&self) -> &celplay::Crowd {
        &self.inner
    }

    /// The sprite that its members play.
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// Which point of the canvas its poses are placed by.
    pub fn origin_mut(&mut self) -> &mut Origin {
        &mut self.origin
    }

    /// Adds a member, and gives its index.
    pub fn push(&mut self, clip: Clip<'_>, options: Play<'_>) -> Result<usize> {
        let head = self.playhead(clip, options)?;
        Ok(self.inner.push(head))
    }

    /// Starts a clip on a member, whatever it was playing.
    pub fn restart(&mut self, member: usize, clip: Clip<'_>, options: Play<'_>) -> Result<()> {
        let started = self.playhead(clip, options)?;
        self.edit(member, |head, _| *head = started)
    }

    /// A member as it stands now.
    pub fn get(&self, member: usize) -> Result<Playhead> {
        self.inner.get(member).ok_or_else(|| self.no_member(member))
    }

    /// Changes a member, as [`celplay::Crowd::edit`] does.
    pub fn edit<T>(&mut self, member: usize, edit: impl FnOnce(&mut Playhead, &Sheet) -> T) -> Result<T> {
        self.inner.edit(member, edit).ok_or_else(|| self.no_member(member))
    }

    /// Takes a member out. The last one gets its index.
    pub fn remove(&mut self, member: usize) -> Result<()> {
        self.inner.swap_remove(member).map(drop).ok_or_else(|| self.no_member(member))
    }

    /// Advances every member.
    pub fn advance(&mut self, seconds: f64) {
        self.inner.advance(seconds);
    }

    /// Lists the events of the last advance, by rising member. There are none once a member has been removed.
    pub fn events(&mut self) -> Result<&[Event]> {
        self.events.clear();
        each_event(&self.inner, |member, event| self.events.push(Event::new(event, member, &self.sprite)))?;
        Ok(&self.events)
    }

    /// Hands `each` the same events, each with its member, as the run time has them.
    pub fn each_event(&self, each: impl FnMut(usize, EventRef<'_>)) -> Result<()> {
        each_event(&self.inner, each)
    }

    /// Hands `each` all that there is to draw, by rising member. There must be a place for each member.
    #[inline]
    pub fn quads(&self, places: &[Place], mut each: impl FnMut(Quad)) -> Result<()> {
        let (members, given) = (self.inner.len(), places.len());
        let short = || Error::invalid(format!("the crowd has {members} members, and there are only {given} places"));
        let origin = self.origin;
        for (member, &place) in places.get(..members).ok_or_else(short)?.iter().enumerate() {
            let Some(pose) = self.inner.pose(member) else { break };
            // `for_each` is not inlined here, which costs half as much again.
            for quad in Quad::all_of(&origin.place(pose, place), 1.0, member) {
                each(quad);
            }
        }
        Ok(())
    }

    /// A member's pose, placed.
    pub fn pose(&self, member: usize, place: Place) -> Result<Pose<'_>> {
        Ok(self.origin.place(self.inner.pose(member).ok_or_else(|| self.no_member(member))?, place))
    }

    /// A member's boxes.
    pub fn boxes(&self, member: usize, place: Place) -> Result<impl Iterator<Item = Hitbox>> {
        Ok(Hitbox::all_of(&self.pose(member, place)?, &self.sprite))
    }

    /// A member's painted points.
    pub fn points(&self, member: usize, place: Place) -> Result<impl Iterator<Item = Point>> {
        Ok(Point::all_of(&self.pose(member, place)?, &self.sprite))
    }

    /// Takes a new version of its sprite, as [`celplay::Crowd::reload`] does.
    pub fn reload(&mut self, sprite: &Sprite) -> Result<()> {
        self.sprite = sprite.clone();
        self.inner.reload(sprite.sheet())
    }

    fn playhead(&self, clip: Clip<'_>, options: Play<'_>) -> Result<Playhead> {
        let play = match clip {
            Clip::Name(name) => options.of(name),
            Clip::Id(id) => options.of(self.sprite.clip(id)?.id()),
        };
        Playhead::new(self.sprite.sheet(), play)
    }

    fn no_member(&self, member: usize) -> Error {
        Error::invalid(format!("the crowd has no member {member}: it has {}, counted from 0", self.inner.len()))
    }
}

fn each_event(crowd: &celplay::Crowd, mut each: impl FnMut(usize, EventRef<'_>)) -> Result<()> {
    let most = MOST_EVENTS.saturating_add(crowd.len().saturating_mul(EVENTS_A_MEMBER));
    let mut count = 0;
    for (member, advance) in crowd.changes() {
        let mut events = advance.into_iter();
        while let Some(event) = events.next_ref() {
            if count == most {
                return Err(Error::new(ErrorKind::Limit, format!("the advance has more than {most} events"))
                    .help("advance the crowd by less at a time"));
            }
            count += 1;
            each(member, event);
        }
    }
    Ok(())
}
