use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use celplay::{Definition, Error, Machine, Result, Sheet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<StateMachine>().register_asset_reflect::<StateMachine>().register_asset_loader(StateMachineLoader);
}

/// A state machine that can be made before its sprite has loaded, or loaded as an asset from `NAME.machine.toml`.
///
/// Clones share it, and it is built once for each sprite that runs it.
#[derive(Asset, Reflect, Clone, Debug)]
#[reflect(opaque, Clone)]
pub struct StateMachine(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    definition: Definition,
    /// What it was read from, if code gave it as TOML. A scene saves that.
    toml: Option<String>,
    /// Empty if it was made in code.
    file: PathBuf,
    builds: Mutex<Vec<Weak<Build>>>,
}

/// A machine for these sheets, or why there is none.
#[derive(Debug)]
pub(crate) struct Build {
    pub source: StateMachine,
    sheets: Vec<Sheet>,
    pub machine: Result<Machine>,
}

impl StateMachine {
    /// A machine that was written in code.
    pub fn new(definition: Definition) -> Self {
        Self(Arc::new(Shared { definition, toml: None, file: default(), builds: default() }))
    }

    /// A machine that was written as TOML.
    pub fn from_toml(toml: &str) -> Result<Self> {
        let definition = celplay::machine_from_toml(toml)?;
        Ok(Self(Arc::new(Shared { definition, toml: Some(toml.into()), file: default(), builds: default() })))
    }

    pub(crate) fn toml(&self) -> Option<&str> {
        self.0.toml.as_deref()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn build(&self, sheets: &[Sheet]) -> Arc<Build> {
        let mut builds = self.0.builds.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |build: &Arc<Build>| {
            build.sheets.len() == sheets.len() && build.sheets.iter().zip(sheets).all(|(own, other)| own.is(other))
        };
        builds.iter().filter_map(Weak::upgrade).find(fits).unwrap_or_else(|| {
            let machine = self.0.definition.build(sheets).map_err(|error| error.in_file(&self.0.file));
            let build = Arc::new(Build { source: self.clone(), sheets: sheets.to_vec(), machine });
            builds.retain(|build| build.strong_count() > 0);
            builds.push(Arc::downgrade(&build));
            build
        })
    }
}

#[derive(TypePath)]
struct StateMachineLoader;

impl AssetLoader for StateMachineLoader {
    type Asset = StateMachine;
    type Settings = ();
    type Error = Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<StateMachine> {
        let (file, mut bytes) = (context.path().path().to_owned(), Vec::new());
        reader.read_to_end(&mut bytes).await.map_err(|cause| Error::io("read", &file, cause))?;
        let definition = celplay::machine_from_toml(bytes).map_err(|error| error.in_file(&file))?;
        Ok(StateMachine(Arc::new(Shared { definition, toml: None, file, builds: default() })))
    }

    fn extensions(&self) -> &[&str] {
        &["machine.toml"]
    }
}
