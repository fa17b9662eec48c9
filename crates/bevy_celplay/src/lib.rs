//! Plays Aseprite files and JSON exports in Bevy, exactly as the artist saw them.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_celplay::{CelplayPlugin, SpriteAnimation};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     commands.spawn(SpriteAnimation::new(assets.load("knight.aseprite")).playing("run"));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, CelplayPlugin)).add_systems(Startup, spawn).run();
//! ```
//!
//! Every rule of import, playback and geometry is [`celplay`]'s. This crate only connects it to Bevy.

mod advance;
mod animation;
mod asset;
mod bind;
mod draw;
#[cfg(feature = "gizmos")]
mod gizmos;
mod mount;
mod state_machine;

pub use advance::{AnimationClock, AnimationEvent, DespawnOnFinish, RootMotion};
pub use animation::{AnimationLayer, SpriteAnimation, WorldBox};
pub use asset::{Aseprite, AsepriteLoader, AsepriteVariants};
pub use celplay;
#[cfg(any(feature = "material2d", feature = "3d"))]
pub use draw::AnimatedMaterial;
#[cfg(feature = "material2d")]
pub use draw::AnimatedMaterial2dPlugin;
pub use draw::Picture;
#[cfg(feature = "3d")]
pub use draw::{AnimatedMaterialPlugin, Billboard};
#[cfg(feature = "gizmos")]
pub use gizmos::ShowBoxes;
pub use mount::Mount;
pub use state_machine::StateMachine;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

/// Loads [`Aseprite`] assets, and plays each [`SpriteAnimation`]. Add it after Bevy's asset and image plugins.
#[derive(Debug, Default)]
pub struct CelplayPlugin;

/// The plugin's work, in this order in `PostUpdate`. `Advance` also runs in `FixedPostUpdate`, for the fixed clock.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CelplaySystems {
    /// Gives animations their assets, as those load and reload.
    Bind,
    /// Moves time on, updates plain `Sprite`s, applies [`RootMotion`] and sends [`AnimationEvent`]s.
    Advance,
    /// Updates `ImageNode`s, materials, parts, fades and [`Mount`]s, and whatever an observer has just changed.
    Draw,
}

impl Plugin for CelplayPlugin {
    fn build(&self, app: &mut App) {
        use CelplaySystems::{Advance, Bind, Draw};
        let sets = (Bind, Advance, Draw)
            .chain()
            .before(AssetEventSystems)
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate);
        app.configure_sets(PostUpdate, sets)
            .register_type::<SpriteAnimation>()
            .add_plugins((asset::plugin, state_machine::plugin, bind::plugin, advance::plugin, draw::plugin))
            .add_plugins(mount::plugin);
        #[cfg(feature = "gizmos")]
        app.register_type::<ShowBoxes>().add_systems(
            PostUpdate,
            gizmos::show_boxes
                .after(TransformSystems::Propagate)
                .run_if(resource_exists::<GizmoConfigStore>.and_then(any_animation::<With<ShowBoxes>>)),
        );
    }
}

/// Systems that do at once what [`SpriteAnimation::advance`] otherwise leaves to `PostUpdate`: they start new
/// animations, apply [`RootMotion`], send events, despawn and move [`Mount`]s.
///
/// A rollback game adds them to its own schedule, after it has advanced, so that each replayed frame is whole.
pub fn catch_up() -> ScheduleConfigs<ScheduleSystem> {
    // Observers of the events may spawn animations, or change their assets.
    let bind = bind::bind::<Changed<SpriteAnimation>>;
    (bind, advance::manual_time, bind, advance::despawn_manual, mount::ride).chain()
}

/// Whether any animation has this. Handing a system to a thread costs more than a thousand animations do, even if it
/// has nothing to do, so each system of a feature waits for one that uses it.
fn any_animation<F: QueryFilter>(animations: Query<(), (With<SpriteAnimation>, F)>) -> bool {
    !animations.is_empty()
}

#[cfg(all(doctest, feature = "3d"))]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}
