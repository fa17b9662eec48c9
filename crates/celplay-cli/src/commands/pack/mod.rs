mod watch;

use crate::batch;
use crate::import_args::ImportArgs;
use crate::report::{Outcome, counted, plain, say, warn_of};
use celplay::{Atlas, Error, Options, Outputs, Packing, Result, Sprite};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Pack sprites into an atlas with Aseprite-style JSON, or into Lua files for LÖVE
///
/// An export that has the name of a native file beside it is the same sprite, and only the native file is packed.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  celplay pack art -o assets/atlas.json\n  celplay pack --lua --watch my-game")]
pub struct Args {
    /// Sprites, and folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The JSON to write; the image goes beside it as OUT.png
    #[arg(short, long, value_name = "OUT.json", required_unless_present = "lua")]
    output: Option<PathBuf>,
    /// Write NAME.celplay.lua and its images beside each sprite instead
    #[arg(long, conflicts_with = "output")]
    lua: bool,
    /// Transparent pixels between pictures
    #[arg(long, value_name = "N", default_value_t = Packing::default().padding)]
    padding: u16,
    /// How many times to repeat each picture's edge around it
    #[arg(long, value_name = "N", default_value_t = Packing::default().extrude)]
    extrude: u16,
    /// The longest side of a page; the rest goes onto further pages
    #[arg(long, value_name = "N", default_value_t = Packing::default().max_size, value_parser = clap::value_parser!(u16).range(1..=16_384))]
    max_size: u16,
    /// Keep running, and pack again whenever a sprite is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    fn packing(&self) -> Packing {
        Packing { padding: self.padding, extrude: self.extrude, max_size: self.max_size }
    }

    fn options(&self) -> Options {
        Options { packing: self.lua.then(|| self.packing()), ..self.import.options() }
    }

    /// Sprites in one game need different options. So where none are given, one that was found in a folder keeps those
    /// of its Lua pack.
    fn options_for(&self, file: &PathBuf) -> Options {
        let keeps_its_own = self.lua && !self.inputs.contains(file) && self.import.are_defaults();
        let own = keeps_its_own.then(|| celplay::lua_pack_options(file)).flatten();
        own.map_or_else(|| self.options(), |own| Options { packing: Some(self.packing()), ..own })
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = celplay::find_sprites(&self.inputs)?;
        // An earlier atlas in an input folder is output, and not art.
        let is_earlier_atlas = |file: &PathBuf| {
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
                && !self.inputs.contains(file)
                && celplay::load(file).is_ok_and(|old| old.titles().next().is_some())
        };
        files.retain(|file| self.lua || !is_earlier_atlas(file));
        Ok(files)
    }
}

/// The options that each file was loaded with.
type Chosen = BTreeMap<PathBuf, Options>;

pub fn run(args: &Args, out: &mut dyn Write) -> Outcome {
    if args.watch {
        return watch::run(args, out);
    }
    let files = args.files()?;
    let options: Chosen = files.iter().map(|file| (file.clone(), args.options_for(file))).collect();
    let sprites = batch::each("Loading", &files, |file| options[file].load(file))?;
    sprites.iter().for_each(warn_of);
    write(args, &sprites, &options, &files, out)
}

/// Packs the sprites. For Lua, only those that are among `changed` or whose twin is.
fn write(args: &Args, sprites: &[Sprite], options: &Chosen, changed: &[PathBuf], out: &mut dyn Write) -> Outcome {
    let inputs = sprites.iter().flat_map(Sprite::files);
    let mut twins = pair_twins(sprites, &args.inputs, args.lua);
    let Some(path) = &args.output else {
        let changed: BTreeSet<PathBuf> = changed.iter().map(|file| celplay::lua_pack_path(file)).collect();
        twins.retain(|(sprite, _)| changed.contains(&celplay::lua_pack_path(sprite.path())));
        Outputs::from_iter(batch::each("Packing", &twins, |&(sprite, twin)| {
            lua_pack(sprite, twin, &options[sprite.path()])
        })?)
        .write(inputs)?;
        return Ok(writeln!(out, "Packed {} for LÖVE.", counted(twins.len(), "sprite"))?);
    };
    if twins.is_empty() {
        return Err(Error::invalid("there is no sprite to pack, but for earlier packs").in_file(path).into());
    }
    let chosen: Vec<Sprite> = twins.into_iter().map(|(sprite, _)| sprite.clone()).collect();
    batch::each("Decoding", &chosen, Sprite::check_images)?;
    let atlas = batch::one("Packing", || Atlas::pack(&chosen, args.packing()))?;
    batch::one("Writing", || atlas.to_pack(path, &args.options())?.write(inputs))?;
    warn_other_engines(&atlas, path);
    let sizes: Vec<String> = atlas.pages().iter().filter_map(|page| Some(page.size()?.to_string())).collect();
    Ok(writeln!(
        out,
        "Packed {} into {} ({}).",
        counted(chosen.len(), "sprite"),
        plain(path.display()),
        sizes.join(", ")
    )?)
}

/// Each sprite, with the export of the same name if it is a native file that has one.
///
/// Files that were named one by one are all kept for an atlas. For Lua they cannot be, having one pack's name.
fn pair_twins<'a>(sprites: &'a [Sprite], named: &[PathBuf], always: bool) -> Vec<(&'a Sprite, Option<&'a Sprite>)> {
    let kept = celplay::without_exports_of_natives(sprites.iter().map(|sprite| sprite.path().to_owned()).collect());
    let kept: BTreeSet<&Path> = kept.iter().chain(named.iter().filter(|_| !always)).map(PathBuf::as_path).collect();
    let (own, twins): (Vec<&Sprite>, Vec<&Sprite>) = sprites.iter().partition(|sprite| kept.contains(sprite.path()));
    let twins: BTreeMap<PathBuf, &Sprite> =
        twins.into_iter().map(|twin| (twin.path().with_extension(""), twin)).collect();
    own.into_iter().map(|sprite| (sprite, twins.get(&sprite.path().with_extension("")).copied())).collect()
}

fn lua_pack(sprite: &Sprite, twin: Option<&Sprite>, options: &Options) -> Result<Outputs> {
    let Some(twin) = twin else { return celplay::lua_pack(sprite, None, options) };
    match celplay::diff(twin, sprite)?.first() {
        // The export's layout is kept where it can be, so that a game may still give its own image.
        None if twin.check_images().is_ok() => celplay::lua_pack(twin, Some(sprite), options),
        None => celplay::lua_pack(sprite, Some(twin), options),
        Some(change) => {
            let (export, native) = (twin.path().display(), sprite.path().display());
            let cure = "export it again, or delete it";
            say("warning", format_args!("{export} is not packed, because it differs from {native} ({change}); {cure}"));
            celplay::lua_pack(sprite, None, options)
        }
    }
}

fn warn_other_engines(atlas: &Atlas, path: &Path) {
    let is_layered = |sprite: &Sprite| sprite.sheet().frames().iter().any(|frame| frame.pieces.len() > 1);
    if atlas.pages().len() > 1 || atlas.sprites().iter().any(is_layered) {
        let message = "has several pages or parts; celplay reads those, but other engines' loaders see only the first";
        say("warning", format_args!("{} {message}", path.display()));
    }
}
