//! Pixels are whole numbers on a canvas or page. `Vec2` and `Rect` are places in the game. In both, y points down.

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The width.
    pub w: u32,
    /// The height.
    pub h: u32,
}

impl Size {
    /// A size.
    pub const fn new(w: u32, h: u32) -> Self {
        Self { w, h }
    }

    /// The number of pixels.
    #[doc(hidden)]
    pub const fn area(self) -> u64 {
        self.w as u64 * self.h as u64
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.w, self.h)
    }
}

/// A pixel's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PixelPoint {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl PixelPoint {
    /// A point.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl std::ops::Add for PixelPoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl std::ops::Sub for PixelPoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PixelRect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: u32,
    /// The height.
    pub h: u32,
}

impl PixelRect {
    /// A rectangle.
    pub const fn new(x: i32, y: i32, w: u32, h: u32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle of this size, with its top left at `corner`.
    pub const fn at(corner: PixelPoint, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.w, size.h)
    }

    /// The top left corner.
    pub const fn corner(self) -> PixelPoint {
        PixelPoint::new(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        Size::new(self.w, self.h)
    }

    /// The first column past it.
    pub const fn right(self) -> i64 {
        self.x as i64 + self.w as i64
    }

    /// The first row past it.
    pub const fn bottom(self) -> i64 {
        self.y as i64 + self.h as i64
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.w == 0 || self.h == 0
    }

    /// Whether all of `other` lies in it.
    pub const fn contains(self, other: Self) -> bool {
        other.x >= self.x && other.y >= self.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    /// The pixels that both hold, if there are any.
    #[doc(hidden)]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let corner = PixelPoint::new(self.x.max(other.x), self.y.max(other.y));
        let common = Self::reaching(corner, self.right().min(other.right()), self.bottom().min(other.bottom()));
        (!common.is_empty()).then_some(common)
    }

    /// The least rectangle that holds both.
    #[doc(hidden)]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let corner = PixelPoint::new(self.x.min(other.x), self.y.min(other.y));
        Self::reaching(corner, self.right().max(other.right()), self.bottom().max(other.bottom()))
    }

    fn reaching(corner: PixelPoint, right: i64, bottom: i64) -> Self {
        let length = |from: i32, to: i64| (to - i64::from(from)).clamp(0, u32::MAX.into()) as u32;
        Self::at(corner, Size::new(length(corner.x, right), length(corner.y, bottom)))
    }
}

impl From<Size> for PixelRect {
    fn from(size: Size) -> Self {
        Self::at(PixelPoint::default(), size)
    }
}

impl std::fmt::Display for PixelRect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {},{}", self.size(), self.x, self.y)
    }
}

/// A position, direction or scale. It converts from `(x, y)` and `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Vec2 {
    /// A vector.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<PixelPoint> for Vec2 {
    fn from(point: PixelPoint) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

#[cfg(feature = "mint")]
impl From<mint::Vector2<f32>> for Vec2 {
    fn from(vector: mint::Vector2<f32>) -> Self {
        Self::new(vector.x, vector.y)
    }
}

#[cfg(feature = "mint")]
impl From<Vec2> for mint::Vector2<f32> {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

/// A rectangle in the game. Its width and height are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

impl Rect {
    /// A rectangle.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.w
            && other.x < self.x + self.w
            && self.y < other.y + other.h
            && other.y < self.y + self.h
    }
}
