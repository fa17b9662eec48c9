//! What each sprite is called within a pack.

use crate::Sprite;
use crate::tools::paths::normalised;
use std::collections::BTreeMap;

/// Each file's name without its extension, or with as many of its folders as tell it from others of that name.
pub(super) fn titles(sprites: &[Sprite]) -> Vec<String> {
    let paths = paths_without_shared_folders(sprites);
    let mut folders = vec![0; paths.len()];
    loop {
        let title = |(index, (path, &folders)): (usize, (&Vec<String>, &usize))| {
            if folders <= path.len() {
                path[path.len().saturating_sub(folders + 1)..].join("/")
            } else {
                format!("{}#{}", path[path.len() - 1], index + 1)
            }
        };
        let titles: Vec<String> = paths.iter().zip(&folders).enumerate().map(title).collect();
        let mut holders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        titles.iter().enumerate().for_each(|(index, title)| holders.entry(title).or_default().push(index));
        let clashing: Vec<usize> = holders.into_values().filter(|holders| holders.len() > 1).flatten().collect();
        if clashing.is_empty() {
            return titles;
        }
        clashing.into_iter().for_each(|index| folders[index] += 1);
    }
}

/// The folders that all sprites of one name share are left out, so that no title depends on where the project lies.
fn paths_without_shared_folders(sprites: &[Sprite]) -> Vec<Vec<String>> {
    let parts = |sprite: &Sprite| match sprite.path().file_name() {
        Some(_) => {
            normalised(sprite.path()).with_extension("").iter().map(|part| part.to_string_lossy().into()).collect()
        }
        None => vec!["sprite".to_owned()],
    };
    let paths: Vec<Vec<String>> = sprites.iter().map(parts).collect();
    let mut shared: BTreeMap<&String, &[String]> = BTreeMap::new();
    for (name, folders) in paths.iter().filter_map(|path| path.split_last()) {
        let known = shared.entry(name).or_insert(folders);
        *known = &known[..known.iter().zip(folders).take_while(|(a, b)| a == b).count()];
    }
    paths.iter().map(|path| path[shared[&path[path.len() - 1]].len()..].to_vec()).collect()
}
