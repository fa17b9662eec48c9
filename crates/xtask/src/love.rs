//! `celplay-love.zip`: the folder to drop into a LÖVE game.

use crate::archive::Archive;
use crate::in_repository;
use crate::release::Release;
use anyhow::Result;

pub fn write(release: &Release) -> Result<()> {
    let (mut archive, lua, builds) = (Archive::default(), in_repository("lua"), release.builds()?);
    for entry in walkdir::WalkDir::new(lua.join("celplay")) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|kind| kind == "lua") {
            archive.add(&file.strip_prefix(&lua)?.to_string_lossy().replace('\\', "/"), &file)?;
        }
    }
    for build in builds {
        archive.add_under(&format!("celplay/native/{}/", build.system.name), &build.shared_library())?;
    }
    archive.add_licences("celplay/", builds)?;
    release.write("celplay-love.zip", &archive.to_zip()?)
}
