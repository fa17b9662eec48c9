//! Zip and tar files. They hold no times or owners, so the same contents give the same bytes.

use crate::compile::{self, Build};
use crate::in_repository;
use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;

/// Files by their names within it.
#[derive(Default)]
pub struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    pub fn add(&mut self, name: &str, file: &Path) -> Result<()> {
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        self.0.insert(name.into(), bytes);
        Ok(())
    }

    /// Adds a file under its own name, after `prefix`.
    pub fn add_under(&mut self, prefix: &str, file: &Path) -> Result<()> {
        self.add(&format!("{prefix}{}", file.file_name().unwrap_or_default().display()), file)
    }

    /// Adds celplay's licences, and those of the crates in these builds.
    pub fn add_licences(&mut self, prefix: &str, builds: &[Build]) -> Result<()> {
        self.0.insert(format!("{prefix}THIRD-PARTY.txt"), compile::notices(builds)?.into());
        ["LICENSE-APACHE", "LICENSE-MIT"].iter().try_for_each(|name| self.add_under(prefix, &in_repository(name)))
    }

    pub fn to_zip(&self) -> Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode(name)))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn to_tar_gz(&self) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (name, bytes) in &self.0 {
            let mut header = tar::Header::new_ustar();
            header.set_size(bytes.len() as u64);
            header.set_mode(mode(name));
            header.set_mtime(SOME_TIME);
            tar.append_data(&mut header, name, &bytes[..])?;
        }
        Ok(tar.into_inner()?.finish()?)
    }
}

/// The start of 1980, as in a zip file. Some programs warn of a time of 0.
const SOME_TIME: u64 = 315_532_800;

fn mode(name: &str) -> u32 {
    if name.starts_with("bin/") { 0o755 } else { 0o644 }
}
