use crate::tools::contract::init::{FileTerms, Writer};
use crate::tools::contract::sprite::{drop_unmatched, unmatched};
use crate::tools::pack::lua::LuaPack;
use crate::tools::paths::relative_path;
use crate::{Error, Options, Result, load_machine};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// The text of a contract that will lie in `folder`, with each key filled in from these sprites as they are today.
pub fn contract_for(sprites: &[PathBuf], folder: &Path, options: &Options) -> Result<String> {
    let (writer, relative) = (Writer::default(), |file: &Path| relative_path(folder, file));
    let table = |path: &PathBuf| {
        let sprite = options.clone().unpacked().load(path)?;
        let name = Some(relative(path)).filter(|name| path.to_str().is_some() || folder.join(name).exists());
        let name = name.ok_or_else(|| {
            Error::invalid("its path is not Unicode, as a contract needs").help("rename it").in_file(path)
        })?;
        let mut options =
            Options { packing: Options::new().packing, ..options.clone() }.with_paths(|file| relative(file).into());
        drop_unmatched(&mut options, &sprite);
        // What is left cannot be dropped, and the contract would fail at once.
        if unmatched(&sprite, &options).next().is_some() {
            let help = "leave this sprite out, and give it a table with options of its own";
            return Err(Error::invalid("the option `only_layers` matches none of its layers").help(help).in_file(path));
        }
        let machine =
            Some(path.with_extension("machine.toml")).filter(|file| load_machine(file, [sprite.sheet()]).is_ok());
        let has_lua_pack = LuaPack::path_of(path).is_file();
        writer.table(&sprite, &FileTerms { name, options, machine: machine.as_deref().map(relative), has_lua_pack })
    };
    let tables: Vec<Result<String>> = sprites.par_iter().map(table).collect();
    Ok(Writer::finish(&tables.into_iter().collect::<Result<Vec<_>>>()?))
}
