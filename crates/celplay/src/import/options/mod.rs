//! The one declaration of the import options. Flags, contracts, engines' settings and bindings all come from it.

mod declare;

pub use declare::OptionFlag;

use crate::{Error, Limits, Packing, Result, Rules};
use declare::options;
use std::borrow::Cow;
use std::fmt::Display;
use std::path::PathBuf;

// Each has its field and default, the method that sets it, and its flag in the program.
options! {
    /// The name of the one clip of a sprite that has no tags.
    default_clip: Cow<'static, str> = Rules::default().default_clip, default_clip(&str), "default-clip NAME";
    /// The slice that is the primary box.
    hitbox: Cow<'static, str> = Rules::default().hitbox, hitbox(&str), "hitbox SLICE";
    /// The slice whose pivot wins, or whose centre is taken if it has none.
    pivot: Option<String> = None, pivot(&str), "pivot SLICE";
    /// The painted point that is the origin. Art that travels is then drawn in place, and gives its motion.
    origin: Option<String> = None, origin(&str), "origin POINT";
    /// Plays a tag within another with its own direction and repeat.
    inner_tags: bool = true, inner_tags(bool), "no-inner-tags";
    /// The image of an export, in place of the one that it names.
    image: Option<PathBuf> = None, image(impl Into<PathBuf>), "image FILE";
    /// A palette to show the sprite in: an Aseprite file, a .gpl, .hex or .pal file, or a PNG strip.
    palette: Option<PathBuf> = None, palette(impl Into<PathBuf>), "palette FILE";
    /// Leaves out the tags that match (* and ? are wildcards).
    skip_tags: Vec<String> = Vec::new(), skip_tags(&str), "skip-tags PATTERN";
    /// Leaves out the layers and groups that match, by name or path.
    skip_layers: Vec<String> = Vec::new(), skip_layers(&str), "skip-layers PATTERN";
    /// Draws only the layers and groups that match, hidden ones too.
    only_layers: Vec<String> = Vec::new(), only_layers(&str), "only-layers PATTERN";
    /// Keeps the layers and groups that match apart, hidden ones too, for the game to show and hide.
    parts: Vec<String> = Vec::new(), part(&str), "part PATTERN";
    /// Takes only this slice's picture.
    slice: Option<String> = None, slice(&str), "slice NAME";
    /// Takes only this sprite, under its own clip names, from a pack of several.
    sprite: Option<String> = None, sprite(&str), "sprite TITLE";
    /// Multiplies the pages' colours by their alpha, for engines that blend that way.
    premultiply: bool = false, premultiply(bool), "premultiply";
    /// The most that a sprite may ask for: file_bytes, frames, side, pixel_bytes, depth and steps.
    limits: Limits = Limits::default(), limits(Limits), "limits NAME=N,…";
    /// How pictures that celplay draws itself are put on pages. With none, each is a page of its own.
    packing: Option<Packing> = Some(Packing::default()), packing(Packing), "";
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Options from a JSON object, such as `{"pivot": "feet", "parts": ["cape"]}`.
    pub fn from_json(json: &str) -> Result<Self> {
        let wrong = |cause: &dyn Display| Error::invalid(format!("the import options are wrong: {cause}"));
        // A binding has written the text, so a fault is placed by its option and not by its column.
        let table: serde_json::Value = serde_json::from_str(json).map_err(|cause| wrong(&cause))?;
        serde_path_to_error::deserialize(&table).map_err(|cause| wrong(&cause))
    }

    /// A JSON object of those that differ from the defaults. Equal options give equal text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Makes each picture a page of its own. That is quicker where no texture is wanted.
    pub fn unpacked(self) -> Self {
        Self { packing: None, ..self }
    }

    /// Those that baking heeds.
    pub fn rules(&self) -> Rules {
        Rules {
            default_clip: self.default_clip.clone(),
            hitbox: self.hitbox.clone(),
            pivot: self.pivot.clone(),
            origin: self.origin.clone(),
            inner_tags: self.inner_tags,
            limits: self.limits,
        }
    }
}

impl From<Rules> for Options {
    fn from(Rules { default_clip, hitbox, pivot, origin, inner_tags, limits }: Rules) -> Self {
        Self { default_clip, hitbox, pivot, origin, inner_tags, limits, ..Self::default() }
    }
}
