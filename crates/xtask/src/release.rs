//! What every kind of file in a release draws on.

use crate::compile::{self, Build};
use crate::system::System;
use anyhow::{Context, Result};
use std::cell::OnceCell;
use std::io::Write;
use std::path::{Path, PathBuf};

/// One run of `cargo xtask release`.
pub struct Release {
    /// The folder that it writes into. It exists, and its path is absolute.
    pub out: PathBuf,
    host_only: bool,
    builds: OnceCell<Vec<Build>>,
}

impl Release {
    pub fn new(out: &Path, host_only: bool) -> Result<Self> {
        std::fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
        Ok(Self { out: std::path::absolute(out)?, host_only, builds: OnceCell::new() })
    }

    /// The native code of each system. The first call compiles it.
    pub fn builds(&self) -> Result<&[Build]> {
        if let Some(builds) = self.builds.get() {
            return Ok(builds);
        }
        let builds = if self.host_only { vec![compile::for_host(System::host()?)?] } else { compile::for_all()? };
        Ok(self.builds.get_or_init(|| builds))
    }

    /// Puts a file into the release, whole or not at all.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.out.join(name);
        // Made like any new file, and not private as temporary files are.
        let mut staged = tempfile::Builder::new().make_in(&self.out, |name| std::fs::File::create_new(name))?;
        staged.write_all(bytes)?;
        staged.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {} ({} kB).", path.display(), bytes.len().div_ceil(1000));
        Ok(())
    }
}
