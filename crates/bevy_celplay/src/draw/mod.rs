//! Shows animations: as sprites, on UI nodes, or through materials.

#[cfg(feature = "3d")]
mod billboard;
mod drawn;
#[cfg(any(feature = "material2d", feature = "3d"))]
mod material;
mod overlays;
mod picture;
mod sprite;
mod surface;
#[cfg(feature = "ui")]
mod ui;

#[cfg(feature = "3d")]
pub use billboard::Billboard;
pub(crate) use drawn::Drawn;
#[cfg(any(feature = "material2d", feature = "3d"))]
pub use material::*;
pub use picture::Picture;
pub(crate) use sprite::{OwnSprite, draw_own, turn_movers};
pub(crate) use surface::Surface;

use crate::{CelplaySystems, any_animation};
use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    use CelplaySystems::Draw;
    let layered = sprite::overlays.run_if(any_animation::<With<overlays::Overlays>>);
    app.configure_sets(PostUpdate, (FlipSystems, OverlaySystems).chain().in_set(Draw))
        .add_systems(PostUpdate, (sprite::own.in_set(FlipSystems), layered.in_set(OverlaySystems)))
        .add_plugins((surface::plugin, overlays::plugin));
    #[cfg(feature = "ui")]
    app.add_observer(ui::become_node).add_systems(
        PostUpdate,
        ui::image_nodes.in_set(OverlaySystems).before(bevy::ui::UiSystems::Prepare).run_if(any_animation::<With<Node>>),
    );
    #[cfg(feature = "material2d")]
    app.add_plugins(AnimatedMaterial2dPlugin::<ColorMaterial>::default());
    #[cfg(feature = "3d")]
    app.add_plugins((AnimatedMaterialPlugin::<StandardMaterial>::default(), billboard::plugin));
}

/// After this, animators have the flips that the game has set on their sprites.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FlipSystems;

/// The systems that may spawn overlays.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct OverlaySystems;
