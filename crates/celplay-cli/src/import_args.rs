use celplay::{Limits, Options, Rules};
use std::path::PathBuf;

/// The library's [`Options`], as flags.
#[derive(clap::Args)]
#[command(next_help_heading = "Import options")]
pub struct ImportArgs {
    /// The image of an export, in place of the one that it names
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// The name of the one clip of a sprite that has no tags
    #[arg(long, value_name = "NAME", default_value = "default")]
    default_clip: String,
    /// The slice that is the primary box
    #[arg(long, value_name = "SLICE", default_value = "hitbox")]
    hitbox: String,
    /// The slice whose pivot wins
    #[arg(long, value_name = "SLICE", default_value = "hitbox")]
    pivot: String,
    /// Play a tag straight through, whatever tags lie within it
    #[arg(long)]
    no_inner_tags: bool,
    /// Leave out the tags that match (* and ? are wildcards)
    #[arg(long, value_name = "PATTERN")]
    skip_tags: Vec<String>,
    /// Leave out the layers and groups that match
    #[arg(long, value_name = "PATTERN")]
    skip_layers: Vec<String>,
    /// Keep the layers and groups that match apart, for the game to show and hide
    #[arg(long, value_name = "PATTERN")]
    part: Vec<String>,
    /// Take only this slice's picture
    #[arg(long, value_name = "NAME")]
    slice: Option<String>,
    /// Take only this sprite from a pack of several
    #[arg(long, value_name = "TITLE")]
    sprite: Option<String>,
    /// Change limits, such as side=32768,steps=2000000 (also file_bytes, frames, pixel_bytes, depth)
    #[arg(long, value_name = "NAME=N,…", value_parser = limits)]
    limits: Option<Limits>,
}

impl ImportArgs {
    pub fn are_defaults(&self) -> bool {
        self.options() == Options::new().unpacked()
    }

    /// For commands that want no texture, so pictures are not packed.
    pub fn options(&self) -> Options {
        Options {
            rules: Rules {
                default_clip: self.default_clip.clone().into(),
                hitbox: self.hitbox.clone().into(),
                pivot: self.pivot.clone().into(),
                inner_tags: !self.no_inner_tags,
                limits: self.limits.unwrap_or_default(),
            },
            image: self.image.clone(),
            skip_tags: self.skip_tags.clone(),
            skip_layers: self.skip_layers.clone(),
            parts: self.part.clone(),
            slice: self.slice.clone(),
            sprite: self.sprite.clone(),
            packing: None,
        }
    }
}

fn limits(text: &str) -> Result<Limits, String> {
    let field = |pair: &str| {
        let (name, number) = pair.split_once('=').ok_or("write each limit as NAME=N")?;
        let number: u64 = number.trim().parse().map_err(|_| format!("{number:?} is not a whole number"))?;
        Ok((name.trim().to_owned(), serde_json::Value::from(number)))
    };
    serde_json::from_value(text.split(',').map(field).collect::<Result<_, String>>()?)
        .map_err(|error| error.to_string())
}
