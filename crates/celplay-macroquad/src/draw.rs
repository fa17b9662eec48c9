use crate::{Aseprite, log_once};
use celplay::{Animator, Blend, Error, Layers, Pose, Quad};
use macroquad::prelude::*;

/// Where and how to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawParams {
    /// Where the origin goes.
    pub position: Vec2,
    /// About the origin.
    pub scale: Vec2,
    /// Clockwise about the origin, in radians.
    pub rotation: f32,
    /// Mirrors left and right about the origin, on top of an animator's own flip.
    pub flip_x: bool,
    /// Mirrors top and bottom about the origin, on top of an animator's own flip.
    pub flip_y: bool,
    /// Multiplies the colours.
    pub tint: Color,
    /// The origin, in pixels on the canvas. Without one it is the frame's pivot, or else the canvas's top left corner.
    pub origin: Option<Vec2>,
}

impl Default for DrawParams {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip_x: false,
            flip_y: false,
            tint: WHITE,
            origin: None,
        }
    }
}

impl DrawParams {
    /// Plain, with the origin here.
    #[inline]
    pub fn at(x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), ..Self::default() }
    }

    /// A pose where these would draw it, but for rotation. Its boxes and points are then those on the screen.
    #[inline]
    pub fn place<'a>(&self, pose: Pose<'a>) -> Pose<'a> {
        let pose = self.origin.map_or(pose, |origin| pose.with_origin(origin.to_array()));
        pose.flip_x(self.flip_x).flip_y(self.flip_y).scaled(self.scale.to_array()).at(self.position.to_array())
    }

    pub(crate) fn turned<const N: usize>(&self, points: [Vec2; N]) -> [Vec2; N] {
        let turn = Vec2::from_angle(self.rotation);
        points.map(|point| self.position + turn.rotate(point - self.position))
    }
}

/// An [`Animator`] with its fade, [`Layers`], or a single [`Pose`].
pub trait Drawable {
    /// Its poses, bottom first.
    fn blends(&self) -> impl Iterator<Item = Blend<'_>>;
}

impl Drawable for Animator {
    #[inline]
    fn blends(&self) -> impl Iterator<Item = Blend<'_>> {
        self.blend()
    }
}

impl Drawable for Layers {
    fn blends(&self) -> impl Iterator<Item = Blend<'_>> {
        self.blend().map(|(_, blend)| blend)
    }
}

impl<T: Drawable> Drawable for &T {
    #[inline]
    fn blends(&self) -> impl Iterator<Item = Blend<'_>> {
        T::blends(self)
    }
}

impl Drawable for Pose<'_> {
    #[inline]
    fn blends(&self) -> impl Iterator<Item = Blend<'_>> {
        std::iter::once(Blend { pose: *self, weight: 1.0, alpha: 1.0 })
    }
}

impl Aseprite {
    /// Draws something that plays this sprite.
    pub fn draw(&self, what: &impl Drawable, params: DrawParams) {
        draw(&[self], what, params);
    }
}

/// Like [`Aseprite::draw`], for something that plays several sprites.
pub fn draw(sprites: &[&Aseprite], what: &impl Drawable, params: DrawParams) {
    each_quad(sprites, what, &params, |page, Quad { source, target, flip_x, flip_y, .. }, tint| {
        let shape = DrawTextureParams {
            source: Some(Rect::new(source.x as f32, source.y as f32, source.w as f32, source.h as f32)),
            dest_size: Some(vec2(target.w, target.h)),
            rotation: params.rotation,
            pivot: Some(params.position),
            flip_x,
            flip_y,
        };
        draw_texture_ex(page, target.x, target.y, tint, shape);
    });
}

/// Gives each rectangle, bottom first and not yet turned, with its texture and colour.
#[inline(always)]
pub(crate) fn each_quad<'a>(
    sprites: &[&'a Aseprite],
    what: &impl Drawable,
    params: &DrawParams,
    mut put: impl FnMut(&'a Texture2D, Quad, Color),
) {
    for Blend { pose, alpha, .. } in what.blends() {
        let Some(sprite) = sprites.iter().find(|sprite| sprite.sheet().is(pose.sheet())) else {
            log_stranger();
            continue;
        };
        let tint = params.tint.with_alpha(params.tint.a * alpha);
        for quad in params.place(pose).quads() {
            put(&sprite.pages()[quad.page], quad, tint);
        }
    }
}

#[cold]
fn log_stranger() {
    let error = Error::invalid("cannot draw a pose of another sprite");
    log_once(&error.help("pass each sprite to `draw`, and each animator to `reload`"));
}

/// Outlines a pose's boxes, and marks its points and origin.
pub fn draw_boxes(pose: Pose<'_>, params: DrawParams) {
    let pose = params.place(pose);
    for found in pose.boxes() {
        let celplay::Rect { x, y, w, h } = found.rect;
        let corners = params.turned([(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)].map(Vec2::from));
        for edge in corners.windows(2) {
            draw_line(edge[0].x, edge[0].y, edge[1].x, edge[1].y, 2.0, found.debug_color().into());
        }
    }
    for point in pose.points().flat_map(|(_, point)| params.turned([vec2(point.x, point.y)])).chain([params.position]) {
        draw_circle(point.x, point.y, 3.0, WHITE);
    }
}
