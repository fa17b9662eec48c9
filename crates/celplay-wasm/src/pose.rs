//! What an animator shows, and where its boxes are.

use crate::animator::{Animator, Member};
use crate::js::{self, List, Result};
use celplay::{Pose, Rect, Vec2};
use celplay_flat::{Place, Quad};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Animator {
    /// Places the queries that follow. It saves each of them four arguments.
    pub fn place(&self, x: f32, y: f32, scale_x: f32, scale_y: f32) {
        self.member().place = Place { x, y, scale_x, scale_y };
    }

    pub fn set_origin(&self, x: Option<f32>, y: Option<f32>) {
        self.member().flat.origin_mut().point = x.zip(y).map(Vec2::from);
    }

    pub fn set_anchor(&self, x: f32, y: f32) {
        self.member().flat.origin_mut().anchor = Vec2::new(x, y);
    }

    pub fn frame(&self) -> usize {
        self.inner().pose().frame()
    }

    pub fn sprite(&self) -> usize {
        self.inner().pose().sheet_id().index()
    }

    pub fn canvas_width(&self) -> u32 {
        self.inner().pose().canvas().w
    }

    pub fn canvas_height(&self) -> u32 {
        self.inner().pose().canvas().h
    }

    pub fn is_visible(&self) -> bool {
        self.inner().pose().is_visible()
    }

    pub fn flip_x(&self) -> bool {
        self.inner().flip_x()
    }

    pub fn set_flip_x(&self, flip: bool) {
        self.inner().set_flip_x(flip);
    }

    pub fn flip_y(&self) -> bool {
        self.inner().flip_y()
    }

    pub fn set_flip_y(&self, flip: bool) {
        self.inner().set_flip_y(flip);
    }

    pub fn show_part(&self, part: &str, visible: bool) -> Result<()> {
        Ok(self.inner().show_part(part, visible)?)
    }

    pub fn quads(&self, list: &List, sprites: &List) {
        let Member { flat, place, .. } = &*self.member();
        flat.quads(*place).for_each(|quad| list_quad(list, sprites, &quad));
    }

    /// Those of this name, or else all.
    pub fn boxes(&self, list: &List, name: Option<String>) -> Result<()> {
        let member = self.member();
        name.as_ref().map_or(Ok(()), |name| member.check_box(name))?;
        let pose = member.pose();
        let boxes = pose.boxes().filter(|found| name.as_ref().is_none_or(|name| name == found.name));
        member.sprites[pose.sheet_id().index()].list_boxes(list, boxes);
        Ok(())
    }

    pub fn primary_box_name(&self) -> JsValue {
        let member = self.member();
        member.sprites[0].name(&member.pose().sheet().rules().hitbox)
    }

    pub fn hit_boxes(&self, list: &List) {
        let Member { flat, place, sprites, .. } = &*self.member();
        for found in flat.inner().hit_boxes() {
            let rect = found.placed(|pose| flat.origin().place(pose, *place)).rect;
            sprites[found.pose.sheet_id().index()].list_box(list, found.name, rect, found.data, Some(found.swing));
        }
    }

    pub fn point(&self, list: &List, name: &str) -> Result<()> {
        let member = self.member();
        match member.pose().point(name) {
            Some(point) => js::add_point(list, point.x, point.y),
            None => member.check_point(name)?,
        }
        Ok(())
    }

    pub fn mount(&self, list: &List, point: &str, aim: Option<String>) -> Result<()> {
        let member = self.member();
        member.check_point(point)?;
        aim.as_ref().map_or(Ok(()), |aim| member.check_point(aim))?;
        if let Some(mount) = member.pose().mount(point, aim.as_deref()) {
            js::add_mount(list, mount.position.x, mount.position.y, mount.angle, mount.flip_x, mount.flip_y);
        }
        Ok(())
    }

    pub fn motion(&self, list: &List) {
        let motion = self.inner().motion();
        js::add_point(list, motion.x, motion.y);
    }
}

impl Member {
    pub fn pose(&self) -> Pose<'_> {
        self.flat.pose(self.place)
    }
}

pub fn list_quad(list: &List, sprites: &List, quad: &Quad) {
    for rect in [quad.source, quad.target] {
        js::add_rect(list, rect.x, rect.y, rect.w, rect.h);
    }
    js::add_quad(list, sprites, quad.sprite, quad.page, quad.flip_x, quad.flip_y, quad.alpha);
}

#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "numbers cross for nothing, and a rectangle would not")]
pub fn overlaps(x: f32, y: f32, w: f32, h: f32, other_x: f32, other_y: f32, other_w: f32, other_h: f32) -> bool {
    Rect::new(x, y, w, h).overlaps(Rect::new(other_x, other_y, other_w, other_h))
}
