//! The shape of the source: which folder may use which, and which may touch the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 5] = ["pixels", "sprite", "import", "tools", "files"];

/// Each Rust file under a folder, without its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let of_entry = |path: PathBuf| match std::fs::read_to_string(&path) {
        Ok(text) if path.extension().is_some_and(|extension| extension == "rs") => {
            vec![(
                path,
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            )]
        }
        Ok(_) => Vec::new(),
        Err(_) => sources(&path),
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| of_entry(entry.unwrap().path())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// The names that come straight after `crate::`, alone or in braces.
fn taken_from_the_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|after| {
        let list = after.strip_prefix('{').and_then(|list| list.split_once(';')).map(|(list, _)| list);
        list.map_or_else(|| vec![after], |list| list.split(',').collect())
            .into_iter()
            .filter_map(|path| words(path).next())
    })
}

/// For each folder, the others that it uses: by their own name, or by a public name that they define.
fn uses(root: &str, folders: &[&'static str]) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let code: Vec<_> = folders.iter().map(|&folder| (folder, sources(&Path::new(root).join(folder)))).collect();
    let mut homes: BTreeMap<&str, &str> = BTreeMap::new();
    for (folder, files) in code.iter().rev() {
        let definitions = files.iter().flat_map(|(_, text)| text.lines()).filter_map(|line| line.strip_prefix("pub "));
        let names = definitions.filter(|line| !line.starts_with("use ")).filter_map(|line| words(line).nth(1));
        homes.extend(names.chain([*folder]).map(|name| (name, *folder)));
    }
    let used = |(folder, files): &(&'static str, Vec<(PathBuf, String)>)| {
        let names = files.iter().flat_map(|(_, text)| taken_from_the_root(text));
        (*folder, names.filter_map(|name| homes.get(name).copied()).filter(|home| home != folder).collect())
    };
    code.iter().map(used).collect()
}

#[track_caller]
fn assert_each_uses_only_those_before_it(root: &str, folders: &[&'static str]) {
    let uses = uses(root, folders);
    for (index, folder) in folders.iter().enumerate() {
        assert!(uses[folder].iter().all(|used| folders[..index].contains(used)), "{folder} uses {:?}", uses[folder]);
    }
    assert!(uses[folders[folders.len() - 1]].len() > 1, "the imports were not found");
}

#[test]
fn the_library_is_five_folders_that_each_use_only_those_before_them() {
    let entries = std::fs::read_dir("crates/celplay/src").unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(entries.collect::<BTreeSet<_>>(), FOLDERS.into_iter().chain(["lib.rs"]).map(Into::into).collect());
    assert_each_uses_only_those_before_it("crates/celplay/src", &FOLDERS);
}

#[test]
fn the_core_has_no_circle_among_its_folders() {
    let folders = ["source", "sheet", "bake", "pose", "playback", "control", "animator"];
    assert_each_uses_only_those_before_it("crates/celplay-core/src", &folders);
}

#[test]
fn only_files_touches_the_disk() {
    let calls = [
        "std::fs",
        "fs::",
        "File::",
        ".is_file()",
        ".is_dir()",
        ".exists()",
        ".canonicalize()",
        "metadata()",
        ".load(",
    ];
    let touches = |text: &str| calls.iter().any(|call| text.contains(call));
    for folder in FOLDERS {
        let mut touching = sources(&Path::new("crates/celplay/src").join(folder));
        touching.retain(|(_, text)| touches(text));
        assert_eq!(
            touching.is_empty(),
            folder != "files",
            "{:?}",
            touching.iter().map(|(path, _)| path).collect::<Vec<_>>()
        );
    }
}
