//! What to draw for one frame, and where its boxes are.

mod mount;
mod parts;

pub use mount::Mount;
pub use parts::PartVisibility;

use crate::{Frame, Name, Piece, PixelPoint, PixelRect, Rect, Sheet, SheetId, Size, Slice, SliceKey, UserData, Vec2};

/// One rectangle to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// The index of the page to take it from.
    pub page: usize,
    /// The pixels on that page.
    pub source: PixelRect,
    /// Where they go.
    pub target: Rect,
    /// Whether to mirror them left to right within `target`.
    pub flip_x: bool,
    /// Whether to mirror them top to bottom within `target`.
    pub flip_y: bool,
}

/// A slice or painted box on one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hitbox<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where it is.
    pub rect: Rect,
    /// Its place in [`Sheet::slices`].
    pub index: usize,
    /// Its data on this frame: a painted box's is its cel's, or else its layer's.
    pub data: &'a UserData,
    /// The slice.
    pub slice: &'a Slice,
    /// The key that holds on this frame, in canvas pixels, for its nine-patch centre and pivot.
    pub key: &'a SliceKey,
}

impl Hitbox<'_> {
    /// An RGBA colour to outline it in when debugging. Neighbouring slices get different ones.
    pub fn debug_color(&self) -> [u8; 4] {
        const COLORS: [u32; 6] = [0xff5a5aff, 0x5aaaffff, 0x50dc78ff, 0xffc83cff, 0xdc78ffff, 0x46e1e1ff];
        COLORS[self.index % COLORS.len()].to_be_bytes()
    }
}

/// One frame, placed. Picture, boxes and points go through one transform, so they cannot drift apart.
///
/// Results are relative to the origin, with y down, until [`Pose::at`] puts the origin somewhere. The origin is the one
/// from [`with_origin`](Self::with_origin), else the point that the import option `origin` names, else the frame's
/// pivot, else the anchor, which is the canvas's top left corner by default.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pose<'a> {
    sheet: &'a Sheet,
    sheet_id: SheetId,
    frame: usize,
    hidden: bool,
    parts: Option<&'a PartVisibility>,
    origin: Option<Vec2>,
    anchor: Vec2,
    /// Negative along a flipped axis.
    scale: Vec2,
    position: Vec2,
}

impl<'a> Pose<'a> {
    /// A frame of a sheet, or its last frame if there is no such one.
    #[inline]
    pub fn new(sheet: &'a Sheet, frame: usize) -> Self {
        Self {
            sheet,
            sheet_id: SheetId::default(),
            frame: frame.min(sheet.frames().len() - 1),
            hidden: false,
            parts: None,
            origin: None,
            anchor: Vec2::default(),
            scale: Vec2::new(1.0, 1.0),
            position: Vec2::default(),
        }
    }

    #[inline]
    pub(crate) fn hidden(self, hidden: bool) -> Self {
        Self { hidden, ..self }
    }

    #[inline]
    pub(crate) fn on(self, sheet_id: SheetId) -> Self {
        Self { sheet_id, ..self }
    }

    /// Mirrors left and right about the origin, if `flip` is true. Two flips cancel.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.scaled((if flip { -1.0 } else { 1.0 }, 1.0))
    }

    /// Mirrors top and bottom about the origin, if `flip` is true. Two flips cancel.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.scaled((1.0, if flip { -1.0 } else { 1.0 }))
    }

    /// Scales about the origin. A negative factor flips.
    #[inline]
    pub fn scaled(self, factors: impl Into<Vec2>) -> Self {
        let factors = factors.into();
        Self { scale: Vec2::new(self.scale.x * factors.x, self.scale.y * factors.y), ..self }
    }

    /// Puts the origin at this position in the game.
    #[inline]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Takes this point of the canvas, in pixels, as the origin, whatever the pivot.
    #[inline]
    pub fn with_origin(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// Takes this share of the canvas as the origin of a frame that has no pivot. `(0.5, 0.5)` is the middle.
    #[inline]
    pub fn with_anchor(self, share: impl Into<Vec2>) -> Self {
        Self { anchor: share.into(), ..self }
    }

    /// Draws the parts that this instance shows, instead of those that the artist left showing.
    #[inline]
    pub fn with_parts(self, parts: &'a PartVisibility) -> Self {
        Self { parts: Some(parts), ..self }
    }

    /// The sheet that it is from.
    pub fn sheet(&self) -> &'a Sheet {
        self.sheet
    }

    /// Which of an animator's sheets that is, and so whose pages to draw from.
    pub fn sheet_id(&self) -> SheetId {
        self.sheet_id
    }

    /// The index of its frame.
    #[inline]
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// False once a clip has finished by hiding. It then has nothing to draw, and no boxes or points.
    #[inline]
    pub fn is_visible(&self) -> bool {
        !self.hidden
    }

    /// The size of the untrimmed frame.
    #[inline]
    pub fn canvas(&self) -> Size {
        self.own_frame().canvas
    }

    /// The frame's texts.
    pub fn data(&self) -> &'a [Name] {
        self.sheet.frame_data(self.frame)
    }

    /// The frame's pivot, in canvas pixels.
    #[inline]
    pub fn pivot(&self) -> Option<PixelPoint> {
        self.sheet.pivot(self.frame)
    }

    /// The frame's pivot, as a share of the canvas size.
    pub fn pivot_share(&self) -> Option<Vec2> {
        let (pivot, canvas) = (Vec2::from(self.pivot()?), self.canvas());
        Some(Vec2::new(pivot.x / canvas.w.max(1) as f32, pivot.y / canvas.h.max(1) as f32))
    }

    /// The origin, in canvas pixels.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.origin.or_else(|| self.sheet.origin(self.frame)).or_else(|| self.pivot().map(Vec2::from)).unwrap_or_else(
            || Vec2::new(self.anchor.x * self.canvas().w as f32, self.anchor.y * self.canvas().h as f32),
        )
    }

    /// Where a point of the canvas ends up.
    #[inline]
    pub fn place_point(&self, point: impl Into<Vec2>) -> Vec2 {
        let (point, origin) = (point.into(), self.origin());
        Vec2::new(
            self.position.x + (point.x - origin.x) * self.scale.x,
            self.position.y + (point.y - origin.y) * self.scale.y,
        )
    }

    /// Where a rectangle of the canvas ends up.
    #[inline]
    pub fn place_rect(&self, rect: PixelRect) -> Rect {
        let corner = self.place_point(rect.corner());
        let (w, h) = (rect.w as f32 * self.scale.x, rect.h as f32 * self.scale.y);
        Rect::new(corner.x + w.min(0.0), corner.y + h.min(0.0), w.abs(), h.abs())
    }

    /// The pieces that show, bottom first, as they lie on the canvas.
    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let (sheet, parts) = (self.sheet, self.parts.unwrap_or(PartVisibility::AS_DRAWN));
        let pieces = if self.hidden { &[][..] } else { &self.own_frame().pieces };
        pieces.iter().filter(move |piece| piece.part.is_none_or(|part| parts.shows(sheet, part)))
    }

    /// All that there is to draw, bottom first. A flattened sprite has one quad, or none on a blank frame.
    #[inline]
    pub fn quads(&self) -> impl Iterator<Item = Quad> + use<'a> {
        let pose = *self;
        self.pieces().map(move |piece| Quad {
            page: piece.page as usize,
            source: piece.source,
            target: pose.place_rect(piece.on_canvas()),
            flip_x: pose.scale.x < 0.0,
            flip_y: pose.scale.y < 0.0,
        })
    }

    /// The page of a flattened sprite's one quad.
    pub fn page(&self) -> usize {
        self.quads().next().map_or(0, |quad| quad.page)
    }

    /// The source rectangle of a flattened sprite's one quad. It is empty when there is nothing to draw.
    pub fn source(&self) -> PixelRect {
        self.quads().next().map_or_else(PixelRect::default, |quad| quad.source)
    }

    /// Where the top left corner of a flattened sprite's one quad goes, with trim and flips allowed for.
    pub fn offset(&self) -> Vec2 {
        self.quads().next().map_or(self.position, |quad| Vec2::new(quad.target.x, quad.target.y))
    }

    /// The nine-patch centre, in canvas pixels, if a slice that has one covers all of the canvas.
    pub fn nine_patch(&self) -> Option<PixelRect> {
        self.boxes().filter(|found| found.key.bounds == self.canvas().into()).find_map(|found| found.key.center)
    }

    /// Every box that is present on this frame.
    pub fn boxes(&self) -> impl Iterator<Item = Hitbox<'a>> + use<'a> {
        self.shapes(|slice| !slice.is_point)
    }

    /// The first box of this name, if one is present on this frame.
    pub fn hitbox(&self, name: &str) -> Option<Rect> {
        self.boxes_named(name).next()
    }

    /// The box that [`Rules::hitbox`](crate::Rules::hitbox) names, if it is present on this frame.
    pub fn primary_box(&self) -> Option<Rect> {
        self.hitbox(&self.sheet.rules().hitbox)
    }

    /// Whether any of its boxes named `mine` overlaps any box of `other` named `theirs`. Place both with [`Pose::at`].
    pub fn hits(&self, mine: &str, other: &Pose<'_>, theirs: &str) -> bool {
        self.boxes_named(mine).any(|mine| other.boxes_named(theirs).any(|theirs| mine.overlaps(theirs)))
    }

    /// Every painted point that is present on this frame.
    pub fn points(&self) -> impl Iterator<Item = (&'a str, Vec2)> + use<'a> {
        self.shapes(|slice| slice.is_point).map(|shape| (shape.name, shape.rect.center()))
    }

    /// A place to attach things: the painted point of this name, or else the pivot of the slice of this name.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        let painted = self.points().find(|&(found, _)| found == name).map(|(_, point)| point);
        painted.or_else(|| {
            let mut keys = self.shapes(|slice| &*slice.name == name).map(|shape| shape.key);
            keys.find_map(|key| Some(self.place_point(key.bounds.corner() + key.pivot?)))
        })
    }

    fn boxes_named(&self, name: &str) -> impl Iterator<Item = Rect> {
        self.shapes(move |slice| !slice.is_point && &*slice.name == name).map(|shape| shape.rect)
    }

    fn shapes<F: Fn(&Slice) -> bool>(&self, wanted: F) -> impl Iterator<Item = Hitbox<'a>> + use<'a, F> {
        let (pose, number) = (*self, self.own_frame().number);
        let slices = self.sheet.slices_on(self.frame).filter(move |(_, slice, _)| !pose.hidden && wanted(slice));
        slices.map(move |(index, slice, key)| {
            let (rect, data) = (pose.place_rect(key.bounds), slice.data_at(number));
            Hitbox { name: &slice.name, rect, index, data, slice, key }
        })
    }

    #[inline]
    fn own_frame(&self) -> &'a Frame {
        &self.sheet.frames()[self.frame]
    }
}
