//! Bevy learns an asset's other files only from a load that succeeds. So it would never see that an export's image
//! or a palette has been mended, and this looks for it.

use bevy::asset::io::Reader;
use bevy::asset::{AssetPath, AssetServerMode};
use bevy::platform::collections::HashMap;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(500);

/// A file, as a load found it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reading {
    path: AssetPath<'static>,
    hash: u64,
}

impl Reading {
    pub fn new(path: AssetPath<'static>, bytes: Option<&[u8]>) -> Self {
        Self { path, hash: FixedHasher.hash_one(bytes) }
    }

    async fn is_stale(&self, server: &AssetServer) -> bool {
        let read = async {
            let source = server.get_source(self.path.source()).ok()?;
            let files = match server.mode() {
                AssetServerMode::Unprocessed => source.reader(),
                AssetServerMode::Processed => source.processed_reader().ok()?,
            };
            let mut bytes = Vec::new();
            files.read(self.path.path()).await.ok()?.read_to_end(&mut bytes).await.ok()?;
            Some(bytes)
        };
        *self != Self::new(self.path.clone(), read.await.as_deref())
    }
}

/// The other files of each asset whose last load failed.
#[derive(Resource, Clone, Debug, Default)]
pub(super) struct Failures(Arc<Mutex<HashMap<AssetPath<'static>, Vec<Reading>>>>);

impl Failures {
    /// With no readings, the asset is forgotten. Says whether it was known.
    pub fn set(&self, asset: &AssetPath<'static>, readings: Vec<Reading>) -> bool {
        let (Ok(mut failures), asset) = (self.0.lock(), asset.without_label().into_owned()) else { return false };
        if readings.is_empty() { failures.remove(&asset) } else { failures.insert(asset, readings) }.is_some()
    }
}

pub(super) fn is_watching(server: Res<AssetServer>) -> bool {
    server.watching_for_changes()
}

pub(super) fn reload_mended(
    failures: Res<Failures>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
    mut next: Local<Duration>,
) {
    if time.elapsed() < *next {
        return;
    }
    *next = time.elapsed() + INTERVAL;
    for (asset, readings) in failures.0.lock().map(|failures| failures.clone()).unwrap_or_default() {
        if server.get_path_id(&asset).is_none() {
            failures.set(&asset, Vec::new());
            continue;
        }
        let (failures, server) = (failures.clone(), server.clone());
        let check = async move {
            for reading in readings {
                if reading.is_stale(&server).await && failures.set(&asset, Vec::new()) {
                    return server.reload(asset);
                }
            }
        };
        IoTaskPool::get().spawn(check).detach();
    }
}
