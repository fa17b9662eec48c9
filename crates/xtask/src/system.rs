//! The systems that a release has native code for.

use anyhow::{Context, Result};
use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, PartialEq)]
pub enum Os {
    Linux,
    Windows,
    Mac,
}

#[derive(Clone, Copy)]
pub struct System {
    /// As in the names of the archives.
    pub name: &'static str,
    pub os: Os,
    /// The target that Rust compiles for when it cross-compiles.
    pub triple: &'static str,
}

impl System {
    pub const ALL: [Self; 4] = [
        Self { name: "linux-x86_64", os: Os::Linux, triple: "x86_64-unknown-linux-gnu" },
        Self { name: "windows-x86_64", os: Os::Windows, triple: "x86_64-pc-windows-gnu" },
        Self { name: "macos-aarch64", os: Os::Mac, triple: "aarch64-apple-darwin" },
        Self { name: "macos-x86_64", os: Os::Mac, triple: "x86_64-apple-darwin" },
    ];

    pub fn host() -> Result<Self> {
        let name = format!("{OS}-{ARCH}");
        Self::ALL.into_iter().find(|system| system.name == name).with_context(|| {
            format!("releases are not made for {name}: use `cargo build --release -p celplay-cli -p celplay-c`")
        })
    }

    /// The file name of the shared C library.
    pub fn shared_library(self) -> &'static str {
        match self.os {
            Os::Linux => "libcelplay.so",
            Os::Windows => "celplay.dll",
            Os::Mac => "libcelplay.dylib",
        }
    }
}
