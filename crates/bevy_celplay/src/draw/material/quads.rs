use crate::Picture;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// A game that moves origins about makes new shapes without end. Past this many, the unused ones are let go.
const MOST_QUADS: usize = 16_384;

/// A mesh for each shape that a trimmed frame has had. Entities share them.
#[derive(Resource, Default)]
pub(super) struct Quads(HashMap<([u32; 4], [bool; 2]), Handle<Mesh>>);

impl Quads {
    pub fn fitting(&mut self, picture: &Picture, meshes: &mut ResMut<Assets<Mesh>>) -> Handle<Mesh> {
        if self.0.len() >= MOST_QUADS {
            self.0.clear();
        }
        let (Rect { min, max }, flips) = (picture.target, [picture.flip_x, picture.flip_y]);
        let quad = || {
            // Mirrored tangents mirror a normal map with the picture.
            let [x, y] = flips.map(|flip| if flip { -1.0 } else { 1.0 });
            let mesh = Mesh::from(Rectangle::from_size(max - min)).translated_by(picture.target.center().extend(0.0));
            meshes.add(mesh.with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, vec![[x, 0.0, 0.0, x * y]; 4]))
        };
        self.0.entry(([min.x, min.y, max.x, max.y].map(f32::to_bits), flips)).or_insert_with(quad).clone()
    }
}
