//! The npm package: the WebAssembly module, its generated bindings, and the TypeScript over them.

use crate::in_repository;
use crate::release::Release;
use crate::tools::{find, run, toolbox};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn write(release: &Release) -> Result<()> {
    let rustc = rustc_for_wasm()?;
    let (bindgen, optimiser) = (find("wasm-bindgen", "wasm-bindgen", "web")?, find("wasm-opt", "wasm", "web")?);
    let npm = which::which("npm").context("npm is not on the PATH: install Node.js 20 or later")?;
    let web = in_repository("web");
    let npm = |words: &[&str]| run(Command::new(&npm).args(words).current_dir(&web));

    let compiled = compile(&rustc)?;
    // What an older build left there must not ship.
    for folder in ["module", "dist"].map(|name| web.join(name)).iter().filter(|folder| folder.exists()) {
        std::fs::remove_dir_all(folder)?;
    }
    let flags = ["--target=web", "--omit-default-module-path", "--out-name=celplay", "--out-dir"];
    run(Command::new(bindgen).args(flags).arg(web.join("module")).arg(compiled))?;
    let module = web.join("module/celplay_bg.wasm");
    run(Command::new(optimiser).args(["-O2", "--strip-debug"]).arg(&module).arg("-o").arg(&module))?;

    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        std::fs::copy(in_repository(licence), web.join(licence))?;
    }
    npm(&["ci", "--no-audit", "--no-fund", "--prefer-offline"])?;
    npm(&["run", "build"])?;
    let staging = tempfile::tempdir()?;
    npm(&["pack", "--silent", "--pack-destination", &staging.path().to_string_lossy()])?;
    let name = format!("celplay-{}.tgz", env!("CARGO_PKG_VERSION"));
    let tarball = std::fs::read(staging.path().join(&name));
    release.write(&name, &tarball.context("the version in web/package.json is not that of Cargo.toml")?)
}

/// The first compiler that has the standard library for WebAssembly.
fn rustc_for_wasm() -> Result<PathBuf> {
    let has_target = |rustc: &PathBuf| {
        let folder = run(Command::new(rustc).args(["--print=target-libdir", "--target", TARGET]));
        folder.is_ok_and(|folder| Path::new(folder.trim()).exists())
    };
    let found = ["rustc".into(), toolbox("wasm").join("bin/rustc")].into_iter().find(has_target);
    found.with_context(|| {
        format!("no rustc has the target {TARGET}: run `rustup target add {TARGET}`, or `.ci/run web`")
    })
}

fn compile(rustc: &Path) -> Result<PathBuf> {
    // A folder of its own, because the compiler may be another than the workspace's.
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| in_repository("target"), PathBuf::from);
    let target = std::path::absolute(target.join("wasm"))?;
    // Every browser has had SIMD since 2023.
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Messages of panics would otherwise ship the builder's own folders.
    flags.extend(std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())));
    run(Command::new(env!("CARGO"))
        .args(["build", "--locked", "--package=celplay-wasm", "--profile=web", "--target", TARGET, "--target-dir"])
        .arg(&target)
        .current_dir(in_repository(""))
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    Ok(target.join(TARGET).join("web/celplay_wasm.wasm"))
}
