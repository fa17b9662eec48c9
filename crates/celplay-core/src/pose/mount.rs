use super::Pose;
use crate::Vec2;

/// Where a pose carries another sprite. Flip that sprite, turn it about its origin, and put its origin here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    /// Where the carrying point is.
    pub position: Vec2,
    /// The turn, in radians and clockwise with y down, that aims a sprite which was drawn pointing right.
    pub angle: f32,
    /// Whether the pose is mirrored left to right.
    pub flip_x: bool,
    /// Whether the pose is mirrored top to bottom.
    pub flip_y: bool,
}

impl Pose<'_> {
    /// The mount at a [`point`](Self::point), if that is present on this frame. It is aimed at the point `aim`, and
    /// without that it is not turned.
    pub fn mount<'n>(&self, point: &str, aim: impl Into<Option<&'n str>>) -> Option<Mount> {
        let (position, flip_x, flip_y) = (self.point(point)?, self.scale.x < 0.0, self.scale.y < 0.0);
        let angle = aim.into().and_then(|aim| self.point(aim)).map_or(0.0, |aim| {
            // A mirrored sprite points left before it is turned.
            let (from, to) = if flip_x { (aim, position) } else { (position, aim) };
            (to.y - from.y).atan2(to.x - from.x)
        });
        Some(Mount { position, angle, flip_x, flip_y })
    }
}
