//! The sheets of a Lua pack, read back for a checkout that has the pack and not its art.

use crate::import::text;
use crate::{Cel, Error, Frame, Name, Part, PixelPoint, PixelRect, Result, Rules, Size, Slice, SliceKey};
use crate::{Source, Sprite, Tag, UserData};
use serde_json::{Map, Value};
use std::path::Path;

/// Each sprite of the pack. It plays as the pack's does, but has no pictures.
pub(crate) fn sprites(path: &Path, pack: &[u8], rules: &Rules) -> Result<Vec<Sprite>> {
    let text = text::decode(pack)?;
    let table = text.split_once("\nreturn ").and_then(|(_, table)| Reader(table).value(0));
    let table = table.filter(|table| table["sheet"]["version"] == crate::tools::lua_table::VERSION);
    let unreadable =
        || Error::invalid("it cannot be checked without its art").help("run `celplay pack --lua` where the art is");
    let table = table.ok_or_else(unreadable)?;
    let own = |entry: &Value| {
        let source = source(&entry["sheet"], rules).ok_or_else(unreadable)?;
        let pivot = entry["options"]["pivot"].as_str().map(str::to_owned);
        let sprite = Sprite::new(source.bake_with(&Rules { pivot, ..rules.clone() })?, [])?;
        let maps = items(&entry["sheet"]["maps"]).map(|map| crate::sprite::Map { name: name(map), pages: Vec::new() });
        Ok(Sprite { maps: maps.collect(), files: vec![path.to_owned()], ..sprite })
    };
    [&table].into_iter().chain(items(&table["others"])).map(own).collect()
}

fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().map_or(&[][..], Vec::as_slice).iter()
}

fn name(value: &Value) -> Name {
    value.as_str().unwrap_or_default().into()
}

fn number(value: &Value) -> u32 {
    value.as_i64().unwrap_or_default() as u32
}

fn user_data(holder: &Value) -> UserData {
    let properties = serde_json::from_value(holder["properties"].clone()).unwrap_or_default();
    UserData { text: holder["data"].as_str().map(Name::from), properties, color: None }
}

/// The pack has each clip's order worked out, so here each gets frames of its own, in that order.
fn source(sheet: &Value, rules: &Rules) -> Option<Source> {
    let (mut source, mut numbers) = (Source::default(), Vec::new());
    for clip in items(&sheet["clips"]) {
        let (first, passes) = (numbers.len() as u32, number(&clip["passes"]) as u16);
        // A finite ping-pong may end within its cycle, so it is laid out whole.
        let (cycle, later) = (items(&clip["cycle"]), usize::from(passes.saturating_sub(1)));
        let whole =
            clip["runs"][later % 2].as_u64().filter(|_| passes > 0).map(|tail| later / 2 * cycle.len() + tail as usize);
        let count = whole.unwrap_or(cycle.len());
        rules.limits.check_frames(u64::from(first) + count as u64).ok()?;
        for index in cycle.clone().cycle().take(count) {
            let frame = sheet["frames"].get(number(index).checked_sub(1)? as usize)?;
            let (duration_ms, data) = (number(&frame["ms"]), items(&frame["markers"]).map(name).collect());
            let (canvas, pieces) = (Size::new(1, 1), Default::default());
            source.frames.push(Frame { number: numbers.len() as u32, duration_ms, canvas, pieces, data });
            numbers.push(number(&frame["number"]));
        }
        let tag = Tag::new(name(&clip["name"])).frames(first..=(numbers.len() as u32).checked_sub(1)?);
        source.tags.push(tag.repeat(if whole.is_some() { 1 } else { passes }));
        for inner in items(&clip["tags"]) {
            let within = number(&inner["from"])..=number(&inner["to"]);
            let frames = (first..numbers.len() as u32)
                .take(cycle.len())
                .filter(|&frame| within.contains(&numbers[frame as usize]));
            source.tags.extend(
                frames.map(|frame| Tag { is_clip: false, ..Tag::new(name(&inner["name"])).frames(frame..=frame) }),
            );
        }
    }
    rules.limits.check_steps((numbers.len() * items(&sheet["slices"]).len()) as u64 / 8).ok()?;
    source.slices = items(&sheet["slices"]).map(|each| slice(each, &numbers)).collect();
    let part = |part: &Value| Part { name: name(&part["name"]), path: name(&part["path"]), ..Part::default() };
    Some(Source { parts: items(&sheet["parts"]).map(part).collect(), ..source })
}

/// `numbers` has the pack's timeline number for each new frame.
fn slice(slice: &Value, numbers: &[u32]) -> Slice {
    let [keys, cels] = ["keys", "cels"].map(|list| items(&slice[list]).as_slice());
    let key = |(frame, &at): (u32, &u32)| {
        let key = keys[..keys.partition_point(|key| number(&key["from"]) <= at)].last().unwrap_or(&Value::Null);
        let pivot = key.get("pivotX").map(|_| PixelPoint::default());
        SliceKey { frame, bounds: PixelRect::new(0, 0, number(&key["w"]), number(&key["h"])), center: None, pivot }
    };
    let cel = |(frame, at): (u32, &u32)| {
        let index = cels.binary_search_by_key(at, |cel| number(&cel["number"])).ok()?;
        Some(Cel { frame, user_data: user_data(&cels[index]).into() })
    };
    Slice {
        name: name(&slice["name"]),
        keys: (0..).zip(numbers).map(key).collect(),
        user_data: user_data(slice),
        cels: (0..).zip(numbers).filter_map(cel).collect(),
        is_point: slice["point"] == true,
    }
}

/// Reads the Lua that celplay writes, and no other.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, word: &str) -> bool {
        self.0.trim_start().strip_prefix(word).map(|after| self.0 = after).is_some()
    }

    fn value(&mut self, depth: u32) -> Option<Value> {
        const DEEPEST: u32 = 200;
        if self.take("\"") {
            return self.string().map(Value::from);
        }
        let is_in_shares = self.take("merge { function() return");
        if !self.take("{") {
            let (word, after) = self.0.split_at(self.0.find([',', '}', ']']).filter(|&end| end > 0)?);
            self.0 = after;
            return Some(serde_json::from_str(word).unwrap_or_default());
        }
        let (mut list, mut fields) = (Vec::new(), Map::new());
        while !self.take("}") || is_in_shares && self.take("end, function() return {") {
            let key = (depth < DEEPEST).then(|| self.key(depth))??;
            match (key, self.value(depth + 1)?) {
                (Value::String(key), value) => _ = fields.insert(key, value),
                (_, value) => list.push(value),
            }
            self.take(",");
        }
        (!is_in_shares || self.take("end }")).then(|| if fields.is_empty() { list.into() } else { fields.into() })
    }

    /// Null for an item of a list.
    fn key(&mut self, depth: u32) -> Option<Value> {
        if self.take("[") {
            return self.value(depth + 1).filter(|_| self.take("] ="));
        }
        let text = self.0.trim_start();
        let (word, after) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?);
        Some(after.strip_prefix(" =").map_or(Value::Null, |after| (self.0 = after, word.into()).1))
    }

    fn string(&mut self) -> Option<String> {
        let mut bytes = Vec::new();
        loop {
            let (plain, after) = self.0.split_at(self.0.find(['"', '\\'])?);
            bytes.extend(plain.bytes());
            let Some(escape) = after.strip_prefix('\\') else {
                self.0 = &after[1..];
                return String::from_utf8(bytes).ok();
            };
            let code = escape.get(..3).and_then(|digits| digits.parse().ok());
            bytes.push(code.or(escape.bytes().next())?);
            self.0 = escape.get(if code.is_some() { 3 } else { 1 }..)?;
        }
    }
}
