//! The compiler and the linker for each system, from Linux.

use crate::system::{Os, System};
use crate::{header, in_repository, tools};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const OLDEST_GLIBC: &str = "2.28";

/// A `cargo build` for this system.
pub fn cargo_for(system: System) -> Result<Command> {
    let variable = |name| format!("CARGO_TARGET_{}_{name}", system.triple.to_uppercase().replace('-', "_"));
    let mut cargo;
    match system.os {
        Os::Linux => {
            cargo = Command::new(tools::find("cargo-zigbuild", "zigbuild", "release")?);
            cargo.args(["zigbuild", "--target", &format!("{}.{OLDEST_GLIBC}", system.triple)]);
            cargo.env("CARGO_ZIGBUILD_ZIG_PATH", zig()?);
        }
        // zig links for the other two as well, but its libraries export every symbol of Rust's, and so keep them all.
        Os::Windows => {
            cargo = with_standard_library(system)?;
            cargo.env(variable("LINKER"), tools::find("x86_64-w64-mingw32-gcc", "cross", "release")?);
        }
        Os::Mac => {
            cargo = with_standard_library(system)?;
            cargo.env(variable("LINKER"), lld()?).env("SDKROOT", macos_sdk()?);
            cargo.env(variable("RUSTFLAGS"), "-Clink-arg=-adhoc_codesign");
        }
    }
    Ok(cargo)
}

/// MinGW writes an import library only in a form of its own.
pub fn import_library_for_msvc(dll: &Path) -> Result<PathBuf> {
    let (exports, library) = (dll.with_extension("def"), dll.with_extension("dll.lib"));
    std::fs::write(&exports, format!("LIBRARY celplay.dll\nEXPORTS\n{}\n", header::functions()?.join("\n")))?;
    let mut dlltool = Command::new(zig()?);
    tools::run(dlltool.args(["dlltool", "-m", "i386:x86-64", "-d"]).arg(exports).arg("-l").arg(&library))?;
    Ok(library)
}

fn zig() -> Result<PathBuf> {
    tools::find("zig", "cross", "release")
}

/// Where rustup cannot add a target, a toolchain with Rust's source compiles the standard library for it.
fn with_standard_library(System { triple, .. }: System) -> Result<Command> {
    let mut cargo = Command::new(env!("CARGO"));
    if !target_libraries(&["--target", triple])?.is_dir() {
        let toolchain = tools::toolbox("cross");
        let has_source = toolchain.join("lib/rustlib/src").is_dir();
        ensure!(has_source, "Rust lacks a target: run `rustup target add {triple}`, or `.ci/run release`");
        let (bin, path) = (toolchain.join("bin"), std::env::var_os("PATH").unwrap_or_default());
        cargo = Command::new(bin.join("cargo"));
        cargo.env("PATH", std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&path)))?);
        // `cargo run` points this at its own toolchain, whose compiler would be loaded instead.
        cargo.env_remove("LD_LIBRARY_PATH");
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
    }
    cargo.args(["build", "--target", triple]);
    Ok(cargo)
}

fn target_libraries(target: &[&str]) -> Result<PathBuf> {
    Ok(tools::run(Command::new("rustc").args(["--print", "target-libdir"]).args(target))?.trim().into())
}

/// The linker that comes with Rust.
fn lld() -> Result<PathBuf> {
    Ok(target_libraries(&[])?.with_file_name("bin").join("rust-lld"))
}

/// As much of Apple's SDK as the linker reads: lists of what the system's libraries export.
fn macos_sdk() -> Result<PathBuf> {
    let facts = tools::run(Command::new(zig()?).arg("env"))?;
    let zig_lib = facts.split_once("lib_dir").and_then(|(_, rest)| rest.lines().next()?.rsplit('"').nth(1));
    let system = Path::new(zig_lib.context("`zig env` names no lib_dir")?).join("libc/darwin/libSystem.tbd");
    let libraries = ["System", "c", "iconv", "m"].map(|name| (system.clone(), format!("usr/lib/lib{name}.tbd")));
    let frameworks = ["CoreFoundation", "CoreServices"].map(|name| {
        let list = in_repository(&format!("crates/xtask/macos/{name}.tbd"));
        (list, format!("System/Library/Frameworks/{name}.framework/{name}.tbd"))
    });
    let sdk = std::env::current_exe()?.with_file_name("MacOSX.sdk");
    for (list, place) in libraries.into_iter().chain(frameworks) {
        let place = sdk.join(place);
        std::fs::create_dir_all(place.parent().unwrap_or(&sdk))?;
        std::fs::copy(&list, place).with_context(|| format!("cannot copy {}", list.display()))?;
    }
    Ok(sdk)
}
