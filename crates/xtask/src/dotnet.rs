//! The NuGet packages: Celplay with each system's C library, and the source for each engine.

use crate::release::Release;
use crate::system::{Os, System};
use crate::{compile, in_repository, tools};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

/// What C# calls the C library. On Windows `celplay.dll` would be the same file as the assembly, `Celplay.dll`.
pub const LIBRARY: &str = "libcelplay";
const PACKAGES: [&str; 3] = ["Celplay", "Celplay.Brine2D", "Celplay.MonoGame"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn write(release: &Release) -> Result<()> {
    let (dotnet, builds, work) = (find_dotnet()?, release.builds()?, tempfile::tempdir()?);
    let native = work.path().join("native");
    for build in builds {
        let file = native.join(place_in_package(build.system));
        std::fs::create_dir_all(file.parent().expect("it lies under runtimes/"))?;
        std::fs::copy(build.shared_library(), file)?;
    }
    std::fs::write(native.join("THIRD-PARTY.txt"), compile::notices(builds)?)?;
    for package in PACKAGES {
        let mut pack = Command::new(&dotnet);
        pack.arg("pack").arg(in_repository("dotnet").join(package)).args(["--nologo", "--disable-build-servers"]);
        pack.arg("--artifacts-path").arg(work.path()).arg("--output").arg(work.path());
        tools::run(pack.arg(format!("-p:Version={VERSION}")).env("CelplayNativeFiles", &native))?;
        let name = format!("{package}.{VERSION}.nupkg");
        release.write(&name, &std::fs::read(work.path().join(&name))?)?;
    }
    Ok(())
}

/// CI's SDK comes first, because it holds net8.0's reference assemblies, which a later one must download.
fn find_dotnet() -> Result<PathBuf> {
    which::which(tools::toolbox("dotnet").join("lib/dotnet/dotnet"))
        .or_else(|_| tools::find("dotnet", "dotnet", "dotnet"))
}

fn place_in_package(system: System) -> String {
    let (os, extension) = match system.os {
        Os::Linux => ("linux", "so"),
        Os::Windows => ("win", "dll"),
        Os::Mac => ("osx", "dylib"),
    };
    let processor = if system.name.ends_with("aarch64") { "arm64" } else { "x64" };
    format!("runtimes/{os}-{processor}/native/{LIBRARY}.{extension}")
}
