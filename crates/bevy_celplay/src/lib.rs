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
mod state_machine;
#[cfg(feature = "ui")]
mod ui;
mod world_space;

pub use advance::{AnimationClock, AnimationEvent};
pub use animation::SpriteAnimation;
pub use asset::{Aseprite, AsepriteLoader};
pub use celplay;
#[cfg(feature = "gizmos")]
pub use gizmos::ShowBoxes;
pub use state_machine::StateMachine;

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

/// Loads [`Aseprite`] assets, and plays each [`SpriteAnimation`]. Add it after Bevy's asset and image plugins.
#[derive(Debug, Default)]
pub struct CelplayPlugin;

/// The plugin's work, in this order in `PostUpdate`. `Advance` also runs in `FixedPostUpdate`, for the fixed clock.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CelplaySystems {
    /// Gives animations their assets, as those load and reload.
    Bind,
    /// Moves time on, updates plain `Sprite`s, and sends [`AnimationEvent`]s.
    Advance,
    /// Updates `ImageNode`s, parts and fades, and whatever the game or an observer has just changed.
    Draw,
}

impl Plugin for CelplayPlugin {
    fn build(&self, app: &mut App) {
        use CelplaySystems::{Advance, Bind, Draw};
        let sets = (Bind, Advance, Draw).chain();
        app.init_asset::<Aseprite>()
            .init_asset_loader::<AsepriteLoader>()
            .init_resource::<bind::Catalogue>()
            .register_type::<SpriteAnimation>()
            .register_type::<AnimationClock>()
            .add_message::<AnimationEvent>()
            .add_observer(bind::give_picture)
            .add_observer(draw::remove_overlays)
            .add_observer(draw::forget_overlay)
            .configure_sets(
                PostUpdate,
                sets.before(TransformSystems::Propagate).before(VisibilitySystems::CalculateBounds),
            )
            .configure_sets(PostUpdate, Draw.before(VisibilitySystems::VisibilityPropagate))
            .add_systems(PostUpdate, (bind::bind.in_set(Bind), advance::virtual_time.in_set(Advance)))
            .add_systems(PostUpdate, (draw::sprites, draw::overlays).chain().in_set(Draw))
            .add_systems(FixedPostUpdate, advance::fixed_time.in_set(Advance));
        #[cfg(feature = "ui")]
        app.add_observer(ui::become_node)
            .add_systems(PostUpdate, ui::image_nodes.in_set(Draw).before(bevy::ui::UiSystems::Prepare));
        #[cfg(feature = "gizmos")]
        app.register_type::<ShowBoxes>().add_systems(
            PostUpdate,
            gizmos::show_boxes.after(TransformSystems::Propagate).run_if(resource_exists::<GizmoConfigStore>),
        );
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod guide {}
