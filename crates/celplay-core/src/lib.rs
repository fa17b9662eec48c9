//! The run time of celplay: it plays baked Aseprite tags, with boxes, pivots and events. It does no I/O and holds no
//! pixels. Games usually depend on the `celplay` crate, which loads files and re-exports all of this.
//!
//! A [`Source`] is baked into a shared [`Sheet`]. A [`Playhead`] plays one clip of it, an [`Animator`] adds
//! transitions, and a [`Crowd`] advances thousands at once. Each gives [`Event`]s, and a [`Pose`] to draw.
//!
//! ```
//! use celplay_core::{Grid, Playhead, Size, Source, Tag};
//!
//! let grid = Grid::new(Size::new(32, 32), Size::new(128, 32));
//! let sheet = Source::default().with_clip(Tag::new("walk"), grid.cells(0..=3, 0..=0)?, &[100])?.bake()?;
//!
//! let mut playhead = Playhead::new(&sheet, "walk")?;
//! playhead.advance(&sheet, 0.25);
//! assert_eq!(playhead.pose(&sheet).source().x, 64);
//! # Ok::<(), celplay_core::Error>(())
//! ```

mod animator;
mod bake;
mod control;
mod error;
mod geometry;
mod limits;
mod playback;
mod pose;
mod rules;
mod sheet;
mod source;
mod time;

pub use animator::{Animator, Blend, Events, Layers, LayersSnapshot, Snapshot, WindowBox};
pub use control::{Definition, Machine, Parameter, ParameterId, ParameterKey, Selector, State, Transition};
pub use error::{Error, ErrorKind, Problem, Result, Warning};
pub use geometry::{PixelPoint, PixelRect, Rect, Size, Vec2};
pub use limits::Limits;
pub use playback::{Advance, Crowd, Ending, Event, OwnedPlay, Play, Playhead, PlayheadSnapshot};
pub use pose::{Hitbox, Mount, PartVisibility, Pose, Quad};
pub use rules::Rules;
pub use sheet::{Clip, ClipId, Sheet, SheetId};
pub use source::{
    Cel, Direction, Frame, Grid, Layer, Name, Part, Piece, Pieces, Property, Slice, SliceKey, Source, Tag, UserData,
};
pub use time::Ticks;

/// What only celplay's own crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::animator::EventCursor;
    pub use crate::playback::{AdvanceEvents, EventKind, EventRef};
    pub use crate::sheet::Round;
}
