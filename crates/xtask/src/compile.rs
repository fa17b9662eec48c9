//! Compiling the program and the C library.

use crate::system::{Os, System};
use crate::{cross, in_repository, tools};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

/// The native code of one system.
pub struct Build {
    pub system: System,
    pub program: PathBuf,
    /// The shared and the static C library, and on Windows the import libraries.
    pub libraries: Vec<PathBuf>,
    /// The folders of the other people's crates that went into it.
    crates: BTreeSet<PathBuf>,
}

/// Builds with this system's own toolchain.
pub fn for_host(system: System) -> Result<Build> {
    build(system, Command::new(env!("CARGO")).arg("build"))
}

/// Builds for every system. All tools are sought before anything is compiled.
pub fn for_all() -> Result<Vec<Build>> {
    let commands = System::ALL.into_iter().map(cross::cargo_for).collect::<Result<Vec<_>>>()?;
    let builds = System::ALL.into_iter().zip(commands).map(|(system, mut cargo)| {
        let mut build = build(system, &mut cargo)?;
        if system.os == Os::Windows {
            build.libraries.push(cross::import_library_for_msvc(&build.shared_library())?);
        }
        Ok(build)
    });
    builds.collect()
}

/// Both packages go in one run of cargo, so that what they share is compiled once.
fn build(system: System, cargo: &mut Command) -> Result<Build> {
    cargo.args(["--profile=download", "--locked", "--package", "celplay-cli", "--package", "celplay-c"]);
    let records = tools::run(cargo.arg("--message-format=json-render-diagnostics").current_dir(in_repository("")))?;
    let (mut program, mut libraries, mut crates) = (None, Vec::new(), BTreeSet::new());
    for record in records.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        let path = |value: &Value| value.as_str().map(PathBuf::from);
        program = path(&record["executable"]).or(program);
        if record["target"]["name"] == "celplay" && record["target"]["kind"][0] == "cdylib" {
            libraries.extend(record["filenames"].as_array().into_iter().flatten().filter_map(path));
        }
        if record["package_id"].as_str().is_some_and(|id| id.starts_with("registry+")) {
            crates.extend(path(&record["manifest_path"]).and_then(|manifest| Some(manifest.parent()?.to_owned())));
        }
    }
    libraries.retain(|file| file.extension().is_some_and(|kind| kind != "pdb" && kind != "dSYM"));
    Ok(Build { system, program: program.context("cargo built no program")?, libraries, crates })
}

impl Build {
    pub fn shared_library(&self) -> PathBuf {
        self.program.with_file_name(self.system.shared_library())
    }
}

/// The licences of other people's crates in these builds, which must travel with them.
pub fn notices(builds: &[Build]) -> Result<String> {
    let mut notices = String::from("celplay's native code is built with these crates, under these terms.\n");
    for folder in builds.iter().flat_map(|build| &build.crates).collect::<BTreeSet<_>>() {
        for entry in walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if entry.file_type().is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start)) {
                let (title, terms) = (folder.file_name().unwrap_or_default().display(), std::fs::read(entry.path())?);
                write!(notices, "\n==== {title}: {name}\n\n{}", String::from_utf8_lossy(&terms))?;
            }
        }
    }
    Ok(notices)
}
