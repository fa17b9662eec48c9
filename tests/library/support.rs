use celplay::*;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub fn case(name: &str) -> PathBuf {
    Path::new("tests/conformance").join(name)
}

pub fn json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn knight() -> Sprite {
    load("assets/knight.aseprite").unwrap()
}

pub fn codes(sprite: &Sprite) -> Vec<&str> {
    sprite.warnings().iter().map(|warning| warning.code).collect()
}

pub fn clip_names(sprite: &Sprite) -> Vec<&str> {
    sprite.sheet().clips().map(Clip::name).collect()
}

pub fn pixels(sprite: &Sprite, frame: usize) -> Vec<[u8; 4]> {
    sprite.frame_image(frame).unwrap().pixels().to_vec()
}

#[track_caller]
pub fn assert_same(old: &Sprite, new: &Sprite) {
    assert_eq!(diff(old, new).unwrap(), []);
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in: {text}");
}

/// A scratch folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the knight's export and its image.
    pub fn with_export() -> Self {
        let folder = Self::new();
        folder.copy("assets/knight.json", "knight.json");
        folder.copy("assets/knight.png", "knight.png");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn copy(&self, from: impl AsRef<Path>, name: &str) -> PathBuf {
        self.write(name, std::fs::read(from).unwrap())
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(&mut Value)) -> PathBuf {
        let mut document = json(self.path(name));
        edit(&mut document);
        self.write(name, document.to_string())
    }

    /// Inverts the red of every pixel.
    pub fn repaint(&self, name: &str) {
        let image = Image::from_png(&std::fs::read(self.path(name)).unwrap(), &Limits::default()).unwrap();
        let rgba: Vec<u8> = image.pixels().iter().flat_map(|&[r, g, b, a]| [!r, g, b, a]).collect();
        self.write(name, Image::from_rgba(image.size(), &rgba).unwrap().to_png().unwrap());
    }

    pub fn pack(&self, sprites: &[Sprite], packing: Packing, options: &Options) -> Sprite {
        Atlas::pack(sprites, packing).unwrap().to_pack(&self.path("pack.json"), options).unwrap().write([]).unwrap();
        load(self.path("pack.json")).unwrap()
    }
}

/// An entry of the knight's export, which may be a Hash or an Array.
pub fn entry(document: &mut Value, frame: usize) -> &mut Value {
    if document["frames"].is_array() {
        &mut document["frames"][frame]
    } else {
        &mut document["frames"][format!("knight {frame}.aseprite")]
    }
}
