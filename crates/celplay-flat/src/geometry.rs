//! Where things go, and what is there.

use crate::{Sprite, UserDataId};
use celplay::{Pose, UserData};
use std::ffi::c_char;

/// A position or a direction, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl From<celplay::Vec2> for Vec2 {
    #[inline]
    fn from(celplay::Vec2 { x, y }: celplay::Vec2) -> Self {
        Self { x, y }
    }
}

/// A rectangle. Its width and height are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl From<celplay::Rect> for Rect {
    #[inline]
    fn from(celplay::Rect { x, y, w, h }: celplay::Rect) -> Self {
        Self { x, y, w, h }
    }
}

impl From<celplay::PixelRect> for Rect {
    #[inline]
    fn from(celplay::PixelRect { x, y, w, h }: celplay::PixelRect) -> Self {
        // Signed numbers convert four at a time.
        Self { x: x as f32, y: y as f32, w: w as i32 as f32, h: h as i32 as f32 }
    }
}

/// Where a sprite's origin is in the game, and how it is scaled about that. A negative scale mirrors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Place {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
    /// 1 is the artist's width.
    pub scale_x: f32,
    /// 1 is the artist's height.
    pub scale_y: f32,
}

impl Default for Place {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, scale_x: 1.0, scale_y: 1.0 }
    }
}

/// The caller's say in which point of the canvas is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin {
    /// See [`Pose::with_origin`].
    pub point: Option<celplay::Vec2>,
    /// See [`Pose::with_anchor`].
    pub anchor: celplay::Vec2,
}

impl Origin {
    /// A pose at its place.
    #[inline]
    pub fn place(self, pose: Pose<'_>, place: Place) -> Pose<'_> {
        let pose = pose.with_anchor(self.anchor).scaled((place.scale_x, place.scale_y)).at((place.x, place.y));
        self.point.map_or(pose, |point| pose.with_origin(point))
    }
}

/// One rectangle to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Quad {
    /// The pixels on the page.
    pub source: Rect,
    /// Where they go.
    pub target: Rect,
    /// The opacity, which is below 1 only in a fade.
    pub alpha: f32,
    /// The member of a crowd that it shows. Otherwise 0.
    pub member: u32,
    /// The index of the page.
    pub page: u32,
    /// Which of an animator's sprites has that page. The one that it was made with is 0.
    pub sprite: u16,
    /// Whether to mirror the pixels left to right within `target`.
    pub flip_x: bool,
    /// Whether to mirror them top to bottom.
    pub flip_y: bool,
}

impl Quad {
    /// Those of a pose.
    #[inline]
    pub fn all_of<'a>(pose: &Pose<'a>, alpha: f32, member: usize) -> impl Iterator<Item = Self> + use<'a> {
        let sprite = pose.sheet_id().index() as u16;
        pose.quads().map(move |quad| Self {
            source: quad.source.into(),
            target: quad.target.into(),
            alpha,
            member: member as u32,
            page: quad.page as u32,
            sprite,
            flip_x: quad.flip_x,
            flip_y: quad.flip_y,
        })
    }
}

/// A slice or painted box on one frame.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Hitbox {
    /// Its name. Never null.
    pub name: *const c_char,
    /// The name's length in bytes.
    pub name_len: u32,
    /// A key to cache the name under: no other text has this number.
    pub name_id: u32,
    /// Where it is.
    pub rect: Rect,
    /// In a hit window, the same through one unbroken run of steps that have a box of this name. Otherwise 0.
    pub swing: u32,
    /// What the artist attached to it, such as its damage.
    pub user_data: UserDataId,
    /// Which of an animator's sprites that user data belongs to.
    pub sprite: u32,
    /// The place of its slice or layer among the sprite's, such as to pick a colour to outline it in.
    pub index: u32,
}

impl Hitbox {
    pub(crate) fn new(
        name: &str,
        rect: celplay::Rect,
        data: &UserData,
        index: usize,
        pose: &Pose<'_>,
        owner: &Sprite,
    ) -> Self {
        let name = owner.name(name);
        Self {
            name: name.chars,
            name_len: name.len,
            name_id: name.id,
            rect: rect.into(),
            swing: 0,
            user_data: owner.user_data_id(data),
            sprite: pose.sheet_id().index() as u32,
            index: index as u32,
        }
    }

    /// Those of a pose of `owner`.
    pub fn all_of<'a>(pose: &Pose<'a>, owner: &'a Sprite) -> impl Iterator<Item = Self> + use<'a> {
        let pose = *pose;
        pose.boxes().map(move |found| Self::new(found.name, found.rect, found.data, found.index, &pose, owner))
    }
}

/// A painted point on one frame.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Point {
    /// Its name. Never null.
    pub name: *const c_char,
    /// The name's length in bytes.
    pub name_len: u32,
    /// A key to cache the name under: no other text has this number.
    pub name_id: u32,
    /// Where it is.
    pub position: Vec2,
}

impl Point {
    /// Those of a pose of `owner`.
    pub fn all_of<'a>(pose: &Pose<'a>, owner: &'a Sprite) -> impl Iterator<Item = Self> + use<'a> {
        pose.points().map(move |(name, position)| {
            let name = owner.name(name);
            Self { name: name.chars, name_len: name.len, name_id: name.id, position: position.into() }
        })
    }
}
