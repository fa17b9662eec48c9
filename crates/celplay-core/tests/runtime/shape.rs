//! The crate's modules use each other in one direction only.

use std::path::{Path, PathBuf};

/// Each uses only those before it.
const ORDER: &str = "geometry time error limits rules source sheet bake pose playback control animator";

fn files_of(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// For each `prefix` outside comments, the words of the path or list that follows it.
fn paths_after(prefix: &str, file: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(file).unwrap();
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let words = |after: &str| {
        let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
        let (path, beyond) = after.split_at(after.find(|c| !is_in_path(c)).unwrap());
        let list = beyond.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        path.split("::")
            .chain(list.split(','))
            .map(|word| word.trim().to_owned())
            .filter(|word| !word.is_empty())
            .collect()
    };
    code.split(prefix).skip(1).map(words).collect()
}

#[test]
fn no_module_uses_one_that_uses_it() {
    let (source, order) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), ORDER.split(' ').collect::<Vec<_>>());
    assert_eq!(source.read_dir().unwrap().count(), order.len() + 1, "each module but lib.rs has a place in ORDER");
    // Each begins with the module's own name.
    let exports = paths_after("pub use ", &source.join("lib.rs"));
    for (place, module) in order.iter().enumerate() {
        let later = |word: &String| {
            let home = exports.iter().find(|names| names.contains(word)).map_or(word, |names| &names[0]);
            order[place + 1..].contains(&home.as_str())
        };
        for file in files_of(&source.join(module)) {
            let wrong: Vec<String> = paths_after("crate::", &file).into_iter().flatten().filter(later).collect();
            assert!(wrong.is_empty(), "{} uses {wrong:?}", file.display());
        }
    }
}
