//! `celplay_native`: lets the LÖVE library read `.aseprite` files and JSON exports directly. It returns the table that
//! `celplay pack --lua` writes, and reads files only through the function that it is given.

use celplay::{Error, LuaValue, Options, Page, Sprite};
use mlua::{Function, LightUserData, Lua, LuaString, Table, Value};
use std::path::Path;

// Without this, mlua guards each value that it stores with a protected call, which is most of a load's time.
#[mlua::lua_module(skip_memory_check)]
fn celplay_native(lua: &Lua) -> mlua::Result<Table> {
    lua.create_table_from([("load", lua.create_function(load)?)])
}

/// `load(path, options, image, read, copy)` gives `{ sheet, images }`, or nil and the message.
///
/// `copy(w, h, address)` must copy a page's RGBA pixels before it returns. Without it, no page is decoded.
fn load(
    lua: &Lua,
    (path, options, image, read, copy): (String, Table, Option<String>, Function, Option<Function>),
) -> mlua::Result<(Option<Table>, Option<String>)> {
    let options = Options { image: image.map(Into::into), ..read_options(&options)? };
    let read = |file: &Path| {
        let bytes = read.call::<Option<LuaString>>(file.to_string_lossy());
        Ok(bytes.map_err(|cause| Error::io("read", file, cause))?.map(|bytes| bytes.as_bytes().to_vec()))
    };
    match options.load_with(Path::new(&path), read) {
        Ok(sprite) => Ok((Some(loaded(lua, &sprite, copy.as_ref())?), None)),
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

fn loaded(lua: &Lua, sprite: &Sprite, copy: Option<&Function>) -> mlua::Result<Table> {
    let images = sprite.pages().iter().filter_map(|page| Some(page_data(lua, page, copy?)));
    let images = Value::Table(lua.create_sequence_from(images.collect::<mlua::Result<Vec<_>>>()?)?);
    lua.create_table_from([("sheet", value(lua, &sprite.to_lua())?), ("images", images)])
}

/// An image that is no PNG is left for LÖVE to decode.
fn page_data(lua: &Lua, page: &Page, copy: &Function) -> mlua::Result<Table> {
    if let Some((file, bytes)) = page.foreign_file() {
        let file = lua.create_string(&*file.to_string_lossy())?;
        return lua.create_table_from([("file", file), ("bytes", lua.create_string(bytes)?)]);
    }
    match page.image() {
        // As a string, the pixels would be copied twice, and set the garbage collector to work.
        Ok(image) => {
            let address = LightUserData(image.rgba().as_ptr().cast_mut().cast());
            lua.create_table_from([("pixels", copy.call::<Value>((image.size().w, image.size().h, address))?)])
        }
        Err(error) => lua.create_table_from([("missing", error.to_string())]),
    }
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
