//! Loads and reloads. Each runs from asking the asset server to having the asset, with Bevy's updates while it waits.

use crate::apps::{FILE, Stage, load};
use bevy::prelude::*;
use bevy_aseprite_ultra::AsepriteUltraPlugin;
use bevy_aseprite_ultra::prelude::Aseprite as Theirs;
use bevy_celplay::{Aseprite as Ours, CelplayPlugin};
use celplay_bench::Outcome;
use celplay_bench::measure::{Row, medians, nanos_since};
use std::time::Instant;

const ENTITIES: usize = 1_000;
const ROUNDS: usize = 51;

pub fn run(note: &str, native: &[u8]) -> Outcome<[Row; 2]> {
    let stage = Stage::new(native, &[])?;
    let row = |case, note: String, [ours, theirs]: [f64; 2]| {
        Row::new(case, ours, note).against("bevy_aseprite_ultra", theirs)
    };

    let (mut ours, mut theirs) = (stage.app(CelplayPlugin), stage.app(AsepriteUltraPlugin));
    let loads = medians(ROUNDS, || [time_load::<Ours>(&mut ours), time_load::<Theirs>(&mut theirs)]);
    let (mut ours, mut theirs) = (stage.ours(ENTITIES, |each| each), stage.aseprite_ultra(ENTITIES));
    let reloads = medians(ROUNDS, || [time_reload::<Ours>(&mut ours), time_reload::<Theirs>(&mut theirs)]);
    Ok([row("load", note.to_owned(), loads), row("reload", format!("{note}, on {ENTITIES} entities"), reloads)])
}

fn time_load<A: Asset>(app: &mut App) -> f64 {
    let start = Instant::now();
    let id = load::<A>(app).id();
    let time = nanos_since(start);
    // Its handle is gone, and the next load must not find it still there.
    while app.world().resource::<Assets<A>>().contains(id) {
        app.update();
    }
    time
}

/// By the end of the update that reports the change, the entities play the new version.
fn time_reload<A: Asset>(app: &mut App) -> f64 {
    let start = Instant::now();
    app.world().resource::<AssetServer>().reload(FILE);
    let is_modified = |event| matches!(event, AssetEvent::<A>::Modified { .. });
    while !app.world_mut().resource_mut::<Messages<AssetEvent<A>>>().drain().any(is_modified) {
        app.update();
    }
    nanos_since(start)
}
