//! `celplay_native`: lets the LÖVE library read `.aseprite` files and JSON exports directly. It returns the table that
//! `celplay pack --lua` writes, and reads files only through the function that it is given.

use celplay::{Error, LuaValue, Options, Page, Sprite};
use mlua::{Function, Lua, LuaString, Table, Value};
use std::path::Path;

// Without this, mlua guards each value that it stores with a protected call, which is most of a load's time.
#[mlua::lua_module(skip_memory_check)]
fn celplay_native(lua: &Lua) -> mlua::Result<Table> {
    lua.create_table_from([("load", lua.create_function(load)?)])
}

/// `load(path, options, image, read, decode)` gives `{ sheet, images }`, or nil and the message.
fn load(
    lua: &Lua,
    (path, options, image, read, decode): (String, Table, Option<String>, Function, bool),
) -> mlua::Result<(Option<Table>, Option<String>)> {
    let options = Options { image: image.map(Into::into), ..read_options(&options)? };
    let read = |file: &Path| {
        let bytes = read.call::<Option<LuaString>>(file.to_string_lossy());
        Ok(bytes.map_err(|cause| Error::io("read", file, cause))?.map(|bytes| bytes.as_bytes().to_vec()))
    };
    match options.load_with(Path::new(&path), read) {
        Ok(sprite) => Ok((Some(loaded(lua, &sprite, decode)?), None)),
        Err(error) => Ok((None, Some(error.to_string()))),
    }
}

fn read_options(table: &Table) -> mlua::Result<Options> {
    let mut options = Options::new();
    for pair in table.pairs::<String, Value>() {
        let (key, _) = pair?;
        let (text, patterns) = (|| table.get::<String>(&*key), || table.get::<Vec<String>>(&*key));
        options = match key.as_str() {
            "default_clip" => options.default_clip(&text()?),
            "hitbox" => options.hitbox(&text()?),
            "pivot" => options.pivot(&text()?),
            "slice" => options.slice(&text()?),
            "sprite" => options.sprite(&text()?),
            "inner_tags" => options.inner_tags(table.get(&*key)?),
            "skip_tags" => Options { skip_tags: patterns()?, ..options },
            "skip_layers" => Options { skip_layers: patterns()?, ..options },
            "parts" => Options { parts: patterns()?, ..options },
            _ => return Err(mlua::Error::runtime(format!("there is no option {key:?}"))),
        };
    }
    Ok(options)
}

fn loaded(lua: &Lua, sprite: &Sprite, decode: bool) -> mlua::Result<Table> {
    let images =
        sprite.pages().iter().filter(|_| decode).map(|page| page_data(lua, page)).collect::<mlua::Result<Vec<_>>>()?;
    let images = Value::Table(lua.create_sequence_from(images)?);
    lua.create_table_from([("sheet", value(lua, &sprite.to_lua())?), ("images", images)])
}

/// An image that is no PNG is left for LÖVE to decode.
fn page_data(lua: &Lua, page: &Page) -> mlua::Result<Table> {
    let fields = if let Some((file, bytes)) = page.foreign_file() {
        vec![("file", lua.create_string(&*file.to_string_lossy())?), ("bytes", lua.create_string(bytes)?)]
    } else {
        match page.image() {
            Ok(image) => vec![("pixels", lua.create_string(image.rgba())?)],
            Err(error) => vec![("missing", lua.create_string(error.to_string())?)],
        }
    };
    lua.create_table_from(fields)
}

fn value(lua: &Lua, from: &LuaValue<'_>) -> mlua::Result<Value> {
    Ok(match from {
        LuaValue::Bool(flag) => Value::Boolean(*flag),
        LuaValue::Number(number) => Value::Number(*number),
        LuaValue::Text(text) => Value::String(lua.create_string(text.as_bytes())?),
        LuaValue::List(items) => Value::Table(lua.create_sequence_from(items.iter().map(Lazy))?),
        LuaValue::Record(fields) => {
            Value::Table(lua.create_table_from(fields.iter().map(|(key, field)| (*key, Lazy(field))))?)
        }
    })
}

/// Converts as it is stored, because mlua can hold only some thousands of Lua values at once.
struct Lazy<'a>(&'a LuaValue<'a>);

impl mlua::IntoLua for Lazy<'_> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        value(lua, self.0)
    }
}
