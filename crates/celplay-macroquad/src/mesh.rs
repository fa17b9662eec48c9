//! Draws many sprites as one mesh, which spares each the work of a `draw_texture_ex`.

use crate::draw::each_quad;
use crate::{Aseprite, DrawParams, Drawable};
use celplay::Quad;
use macroquad::prelude::*;

/// The mesh goes to macroquad in pieces of this many quads, which stay in the cache. It joins them into draw calls.
const PIECE: usize = 64;

static INDICES: [[u16; 6]; PIECE] = {
    let (mut indices, mut quad) = ([[0; 6]; PIECE], 0);
    while quad < PIECE {
        let first = 4 * quad as u16;
        indices[quad] = [first, first + 1, first + 2, first, first + 2, first + 3];
        quad += 1;
    }
    indices
};

impl Aseprite {
    /// Draws each of these in turn, as [`draw`](Self::draw) would, in much less time.
    ///
    /// The iterator must not draw anything itself.
    pub fn draw_many(&self, all: impl IntoIterator<Item = (impl Drawable, DrawParams)>) {
        draw_many(&[self], all);
    }
}

/// Like [`Aseprite::draw_many`], for things that play several sprites.
pub fn draw_many(sprites: &[&Aseprite], all: impl IntoIterator<Item = (impl Drawable, DrawParams)>) {
    let mesh = Mesh { vertices: Vec::with_capacity(4 * PIECE), indices: Vec::new(), texture: None };
    let mut piece = Piece { mesh, page: None, texel: Vec2::ZERO };
    all.into_iter().for_each(|(what, params)| {
        each_quad(sprites, &what, &params, |page, quad, tint| piece.push(page, quad, tint, &params));
    });
    piece.flush();
}

/// Quads of one page that macroquad has not been given yet.
struct Piece<'a> {
    mesh: Mesh,
    page: Option<&'a Texture2D>,
    /// The size of a pixel of that page, in texture coordinates.
    texel: Vec2,
}

impl<'a> Piece<'a> {
    #[inline(always)]
    fn push(&mut self, page: &'a Texture2D, quad: Quad, tint: Color, params: &DrawParams) {
        if !self.page.is_some_and(|own| std::ptr::eq(own, page)) {
            self.turn_to(page);
        }
        let Quad { source, target, flip_x, flip_y, .. } = quad;
        let ends =
            |start: f32, length: f32, flip: bool| if flip { [start + length, start] } else { [start, start + length] };
        let [u0, u1] = ends(source.x as f32, source.w as f32, flip_x).map(|x| x * self.texel.x);
        let [v0, v1] = ends(source.y as f32, source.h as f32, flip_y).map(|y| y * self.texel.y);
        let ([x0, x1], [y0, y1]) = (ends(target.x, target.w, false), ends(target.y, target.h, false));
        let mut corners = [vec2(x0, y0), vec2(x1, y0), vec2(x1, y1), vec2(x0, y1)];
        if params.rotation != 0.0 {
            corners = params.turned(corners);
        }
        let color = [tint.r, tint.g, tint.b, tint.a].map(|channel| (channel * 255.0) as u8);
        let vertex =
            |corner: Vec2, u, v| Vertex { position: corner.extend(0.0), uv: vec2(u, v), color, normal: Vec4::ZERO };
        let [a, b, c, d] = corners;
        self.mesh.vertices.extend([vertex(a, u0, v0), vertex(b, u1, v0), vertex(c, u1, v1), vertex(d, u0, v1)]);
        if self.mesh.vertices.len() == 4 * PIECE {
            self.flush();
        }
    }

    #[cold]
    fn turn_to(&mut self, page: &'a Texture2D) {
        self.flush();
        (self.page, self.mesh.texture, self.texel) = (Some(page), Some(page.clone()), page.size().recip());
    }

    fn flush(&mut self) {
        if !self.mesh.vertices.is_empty() {
            INDICES[..self.mesh.vertices.len() / 4].as_flattened().clone_into(&mut self.mesh.indices);
            draw_mesh(&self.mesh);
            self.mesh.vertices.clear();
        }
    }
}
