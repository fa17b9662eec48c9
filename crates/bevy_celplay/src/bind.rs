//! Gives each animation its assets: when it is spawned, when they load, and when they are reloaded.

use crate::asset::{Art, Cut};
use crate::draw::{Drawn, Surface};
use crate::{Aseprite, CelplaySystems, SpriteAnimation, StateMachine};
use bevy::asset::UntypedAssetLoadFailedEvent;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use celplay::Sheet;
use std::num::NonZeroU32;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Versions>()
        .add_systems(PostUpdate, bind::<Added<SpriteAnimation>>.in_set(CelplaySystems::Bind));
}

/// The version of each asset that was last seen. Bevy's own asset events come too late: after the UI's layout.
#[derive(Resource)]
pub(crate) struct Versions {
    sprites: HashMap<AssetId<Aseprite>, Aseprite>,
    machines: HashMap<AssetId<StateMachine>, StateMachine>,
    /// Rises whenever an asset loads, changes or fails.
    generation: NonZeroU32,
}

impl Default for Versions {
    fn default() -> Self {
        Self { sprites: default(), machines: default(), generation: NonZeroU32::MIN }
    }
}

/// Says whether any asset is new or has changed.
fn refresh<A: Asset + Clone>(seen: &mut HashMap<AssetId<A>, A>, assets: &Assets<A>, is: fn(&A, &A) -> bool) -> bool {
    seen.retain(|&id, known| assets.get(id).is_some_and(|asset| is(asset, known)));
    let unchanged = seen.len();
    for (id, asset) in assets.iter() {
        seen.entry(id).or_insert_with(|| asset.clone());
    }
    seen.len() > unchanged
}

/// All that animations are bound to.
#[derive(SystemParam)]
pub(crate) struct Library<'w> {
    pub sprites: ResMut<'w, Assets<Aseprite>>,
    pub machines: Res<'w, Assets<StateMachine>>,
    images: ResMut<'w, Assets<Image>>,
    server: Res<'w, AssetServer>,
    versions: ResMut<'w, Versions>,
}

impl Library<'_> {
    pub fn generation(&self) -> NonZeroU32 {
        self.versions.generation
    }

    pub fn art(&mut self, asset: AssetId<Aseprite>, cut: Cut) -> Option<Arc<Art>> {
        self.sprites.get(asset)?.0.cut(cut, &mut self.images)
    }

    pub fn asset_of(&mut self, sheet: &Sheet) -> Option<(Handle<Aseprite>, Arc<Art>)> {
        let (id, asset) = self.sprites.iter().find(|(_, asset)| asset.sheet().is(sheet))?;
        let art = asset.0.clone();
        let handle = match id {
            AssetId::Uuid { uuid } => uuid.into(),
            // Only the server's own handle keeps the file watched.
            AssetId::Index { .. } => self.server.get_id_handle(id).or_else(|| self.sprites.get_strong_handle(id))?,
        };
        Some((handle, art))
    }

    pub fn is_loading<A: Asset>(&self, assets: &Assets<A>, asset: &Handle<A>) -> bool {
        !assets.contains(asset) && self.server.load_state(asset).is_loading()
    }

    /// Does nothing to an animation that is bound already.
    pub fn bind(&mut self, mut animation: Mut<SpriteAnimation>, mut drawn: Mut<Drawn>, fills_canvas: bool) {
        if animation.is_bound(self.generation(), fills_canvas) {
            return;
        }
        let awaited_flips = animation.animator().is_none().then(|| animation.awaited_flips());
        if animation.bypass_change_detection().bind(self, fills_canvas) {
            animation.set_changed();
            awaited_flips.into_iter().for_each(|awaited| drawn.start_again(awaited));
        }
    }
}

pub(crate) type Animations<'w, 's, Filter> =
    Query<'w, 's, (&'static mut SpriteAnimation, &'static mut Drawn, Surface), Filter>;

/// Binds those that the filter picks, or all when an asset has changed. `Advance` binds any that the game has changed.
pub(crate) fn bind<Filter: QueryFilter + 'static>(
    mut animations: ParamSet<(Animations<()>, Animations<Filter>)>,
    mut library: Library,
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    mut bound: Local<Option<NonZeroU32>>,
) {
    let Library { sprites, machines, versions, .. } = &mut library;
    if refresh(&mut versions.sprites, sprites, |one, other| Arc::ptr_eq(&one.0, &other.0))
        | refresh(&mut versions.machines, machines, StateMachine::is)
        | (failures.read().count() > 0)
    {
        versions.generation = versions.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
    }
    if bound.replace(library.generation()) == Some(library.generation()) {
        animations.p1().iter_mut().for_each(|(animation, drawn, on)| library.bind(animation, drawn, on.fills_canvas()));
    } else {
        animations.p0().iter_mut().for_each(|(animation, drawn, on)| library.bind(animation, drawn, on.fills_canvas()));
    }
}
