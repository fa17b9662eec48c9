//! `celplay-SYSTEM.tar.gz` and `.zip`: the program, the C libraries and the header.

use crate::archive::Archive;
use crate::release::Release;
use crate::system::Os;
use crate::{header, in_repository};
use anyhow::Result;

pub fn write(release: &Release) -> Result<()> {
    for build in release.builds()? {
        let mut archive = Archive::default();
        archive.add_under("bin/", &build.program)?;
        archive.add_under("include/", &in_repository(header::PATH))?;
        build.libraries.iter().try_for_each(|library| archive.add_under("lib/", library))?;
        archive.add_licences("", std::slice::from_ref(build))?;
        let name = build.system.name;
        match build.system.os {
            Os::Windows => release.write(&format!("celplay-{name}.zip"), &archive.to_zip()?)?,
            Os::Linux | Os::Mac => release.write(&format!("celplay-{name}.tar.gz"), &archive.to_tar_gz()?)?,
        }
    }
    Ok(())
}
