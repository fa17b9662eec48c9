//! The rules of game feel, followed one millisecond at a time and with no tables.

use celplay_core::{Direction, Event, Tag};

/// What the artist drew on one frame.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub ms: u32,
    pub has_hit: bool,
    pub blades: usize,
    pub root: Option<i32>,
}

/// A forward or reverse clip, the tag `inner` that touches neither of its ends, and whether its state holds that.
#[derive(Clone, Debug)]
pub struct Move {
    pub tag: Tag,
    pub inner: Tag,
    pub holds: bool,
}

/// A transition between two moves.
#[derive(Clone, Debug)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    pub needs_strike: bool,
    pub needs_finish: bool,
    pub during_inner: bool,
    pub on_hit: bool,
    pub after_ms: u32,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub frames: Vec<Drawn>,
    pub moves: Vec<Move>,
    pub ways: Vec<Way>,
    pub buffer_ms: u32,
}

/// All that one advance gives.
#[derive(Debug, Default, PartialEq)]
pub struct Seen {
    pub events: Vec<Event>,
    /// The frame and swing of each blade.
    pub blades: Vec<(usize, u32)>,
    pub motion: i32,
}

#[derive(Default)]
struct Place {
    frame: u32,
    shown_ms: u32,
    passes: u16,
    inner_passes: u16,
    inner_rising: bool,
    last_move: i32,
    is_held: bool,
    /// Released within the inner tag.
    is_leaving: bool,
    is_announced: bool,
    is_finished: bool,
}

pub struct Model<'a> {
    game: &'a Game,
    pub state: usize,
    pub state_ms: u32,
    /// How long the trigger has left.
    pub strike_ms: u32,
    pub freeze_ms: u32,
    /// The animator's milliseconds in two of the caller's.
    pub pace: u32,
    place: Place,
    swing: u32,
    has_blade: bool,
    seen: Seen,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (state, state_ms, strike_ms, freeze_ms, place, swing, has_blade, seen) = Default::default();
        let mut model = Self { game, state, state_ms, strike_ms, freeze_ms, pace: 2, place, swing, has_blade, seen };
        model.begin(0);
        model
    }

    pub fn frame(&self) -> usize {
        self.place.frame as usize
    }

    pub fn in_inner(&self) -> bool {
        !self.place.is_finished && self.playing().inner.contains(self.place.frame)
    }

    pub fn release(&mut self) {
        self.place.is_leaving |= std::mem::take(&mut self.place.is_held) && self.in_inner();
    }

    pub fn advance(&mut self, ms: u32) -> Seen {
        let frozen = self.freeze_ms.min(ms);
        self.freeze_ms -= frozen;
        self.decide(false);
        if self.place.is_announced && !self.place.is_finished {
            self.show();
        }
        self.announce();
        for _ in 0..(ms - frozen) / 2 * self.pace {
            self.has_blade &= !self.place.is_finished;
            self.state_ms += 1;
            self.strike_ms = self.strike_ms.saturating_sub(1);
            self.place.shown_ms += 1;
            let step_ends = !self.place.is_finished && self.place.shown_ms == self.game.frames[self.frame()].ms;
            let (was_finished, entered) = (self.place.is_finished, step_ends && self.step());
            self.decide(entered);
            // A clip that took over at the very finish goes on with the swing.
            self.has_blade &= !was_finished && !self.place.is_finished;
            self.announce();
        }
        std::mem::take(&mut self.seen)
    }

    fn playing(&self) -> &'a Move {
        &self.game.moves[self.state]
    }

    fn tell(&mut self, event: fn(celplay_core::Name) -> Event, tag: &Tag) {
        self.seen.events.push(event(tag.name.clone()));
    }

    fn begin(&mut self, state: usize) {
        (self.state, self.state_ms) = (state, 0);
        let Move { tag, holds, .. } = self.playing();
        let frame = if tag.direction == Direction::Forward { tag.from } else { tag.to };
        self.place = Place { frame, is_held: *holds, ..Place::default() };
        self.tell(Event::StateEntered, tag);
    }

    fn announce(&mut self) {
        while !std::mem::replace(&mut self.place.is_announced, true) {
            self.tell(Event::Started, &self.playing().tag);
            self.enter();
            self.decide(true);
        }
    }

    fn decide(&mut self, has_entered: bool) {
        let is_possible = |way: &&Way| {
            way.from == self.state
                && (!way.needs_strike || self.strike_ms > 0)
                && (!way.needs_finish || self.place.is_finished)
                && (!way.during_inner || self.in_inner())
                && (!way.on_hit || has_entered && self.game.frames[self.frame()].has_hit)
                && self.state_ms >= way.after_ms
        };
        let Some(way) = self.game.ways.iter().find(is_possible) else { return };
        let Move { tag, inner, .. } = self.playing();
        if way.needs_strike {
            self.strike_ms = 0;
        }
        if !self.place.is_announced {
            self.tell(Event::Started, tag);
        }
        if self.in_inner() {
            self.tell(Event::TagLeft, inner);
        }
        if !self.place.is_finished {
            self.tell(Event::Interrupted, tag);
        }
        self.tell(Event::StateExited, tag);
        self.begin(way.to);
        self.decide(false);
    }

    /// Leaves a step, and says whether another follows.
    fn step(&mut self) -> bool {
        let (Move { tag, inner, .. }, was_inside, from) = (self.playing(), self.in_inner(), self.frame());
        let Some(starts_again) = self.move_on() else {
            self.place.is_finished = true;
            self.tell(Event::Finished, tag);
            return false;
        };
        if starts_again && !was_inside && tag.repeat == 0 {
            self.tell(Event::Looped, tag);
        }
        if was_inside != self.in_inner() {
            self.tell(if was_inside { Event::TagLeft } else { Event::TagEntered }, inner);
        }
        self.place.last_move = match (self.game.frames[from].root, self.game.frames[self.frame()].root) {
            (Some(_), Some(_)) if starts_again => self.place.last_move,
            (Some(before), Some(after)) => after - before,
            _ => 0,
        };
        self.seen.motion += self.place.last_move;
        self.place.shown_ms = 0;
        self.enter();
        true
    }

    /// Goes to the next frame, if there is one, and says whether a tag has started again.
    fn move_on(&mut self) -> Option<bool> {
        let (Move { tag, inner, .. }, place) = (self.playing(), &mut self.place);
        let rising = tag.direction == Direction::Forward;
        let start = |tag: &Tag, rising| if rising { tag.from } else { tag.to };
        let next = |frame: u32, rising| if rising { frame + 1 } else { frame - 1 };
        if inner.contains(place.frame) {
            if place.frame != start(inner, !place.inner_rising) {
                place.frame = next(place.frame, place.inner_rising);
                return Some(false);
            }
            let bounces = matches!(inner.direction, Direction::PingPong | Direction::PingPongReverse);
            let passes = if inner.repeat > 0 { inner.repeat } else { 1 + u16::from(bounces) };
            place.inner_passes += 1;
            let is_at_exit = !bounces || inner.from == inner.to || place.inner_passes % 2 == passes % 2;
            if place.is_held || !is_at_exit || !(place.is_leaving || place.inner_passes >= passes) {
                place.inner_rising ^= bounces;
                place.frame = start(inner, place.inner_rising);
                if bounces && inner.from != inner.to {
                    place.frame = next(place.frame, place.inner_rising);
                }
                return Some(!bounces);
            }
            (place.frame, place.is_leaving) = (next(start(inner, !rising), rising), false);
        } else if place.frame == start(tag, !rising) {
            place.passes += 1;
            return (place.passes != tag.repeat).then(|| place.frame = start(tag, rising)).map(|()| true);
        } else {
            place.frame = next(place.frame, rising);
            if inner.contains(place.frame) {
                place.inner_rising = rising == matches!(inner.direction, Direction::Forward | Direction::PingPong);
                (place.frame, place.inner_passes) = (start(inner, place.inner_rising), 0);
            }
        }
        Some(false)
    }

    fn enter(&mut self) {
        let drawn = &self.game.frames[self.frame()];
        self.seen.events.push(Event::Frame(self.frame()));
        self.seen.events.extend(drawn.has_hit.then(|| Event::Marker("hit".into())));
        self.swing += u32::from(drawn.blades > 0 && !self.has_blade);
        self.has_blade = drawn.blades > 0;
        self.show();
    }

    fn show(&mut self) {
        self.seen.blades.extend(std::iter::repeat_n((self.frame(), self.swing), self.game.frames[self.frame()].blades));
    }
}
