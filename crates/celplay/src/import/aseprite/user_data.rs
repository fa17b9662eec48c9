//! The user data chunk, with its typed properties.

use super::bytes::{Bytes, damaged};
use crate::{Error, Name, Property, Result, UserData};
use std::collections::BTreeMap;

const HAS_TEXT: u32 = 1;
const HAS_COLOUR: u32 = 2;
const HAS_PROPERTIES: u32 = 4;
/// The format's own limit.
const DEEPEST: u32 = 128;

type Properties = BTreeMap<String, Property>;

/// The names under which extensions keep their properties.
pub(super) fn read_extensions(mut chunk: Bytes<'_>, names: &mut BTreeMap<u32, Name>) -> Result<()> {
    let count = chunk.dword()?;
    chunk.skip(8)?;
    for _ in 0..count {
        let id = chunk.dword()?;
        chunk.skip(8)?;
        names.insert(id, chunk.string()?);
    }
    Ok(())
}

/// The bytes of a chunk that has properties. Each takes up to a hundred times that in memory, so four count as a step.
pub(super) fn property_bytes(mut chunk: Bytes<'_>) -> u64 {
    if chunk.dword().is_ok_and(|flags| flags & HAS_PROPERTIES != 0) { chunk.0.len() as u64 } else { 0 }
}

/// The user data, and any fault that cut its properties short. Aseprite reads past such a fault too.
pub(super) fn read(mut chunk: Bytes<'_>, extensions: &BTreeMap<u32, Name>) -> Result<(UserData, Option<Error>)> {
    let flags = chunk.dword()?;
    let text = (flags & HAS_TEXT != 0).then(|| chunk.string()).transpose()?.filter(|text| !text.is_empty());
    let color = (flags & HAS_COLOUR != 0).then(|| chunk.array()).transpose()?;
    let mut data = UserData { text, color, ..UserData::default() };
    let fault = (flags & HAS_PROPERTIES != 0).then(|| read_maps(chunk, extensions, &mut data.properties).err());
    Ok((data, fault.flatten()))
}

fn read_maps(mut chunk: Bytes<'_>, extensions: &BTreeMap<u32, Name>, properties: &mut Properties) -> Result<()> {
    chunk.skip(4)?;
    for _ in 0..chunk.dword()? {
        match (chunk.dword()?, map(&mut chunk, 0)?) {
            (0, own) => properties.extend(own),
            (id, theirs) => {
                let name = extensions.get(&id).map_or_else(|| format!("extension {id}"), |name| name.to_string());
                properties.insert(name, Property::Map(theirs));
            }
        }
    }
    Ok(())
}

fn map(chunk: &mut Bytes<'_>, depth: u32) -> Result<Properties> {
    let entry = |chunk: &mut Bytes<'_>| {
        let (name, kind) = (chunk.string()?, chunk.word()?);
        Ok((name.to_string(), value(chunk, kind, depth)?))
    };
    (0..chunk.dword()?).map(|_| entry(chunk)).collect()
}

fn value(chunk: &mut Bytes<'_>, kind: u16, depth: u32) -> Result<Property> {
    if depth > DEEPEST {
        return Err(damaged(format!("they nest more than {DEEPEST} deep")));
    }
    Ok(match kind {
        0x00 => Property::Null,
        0x01 => Property::Bool(chunk.byte()? != 0),
        0x02 => Property::Int(chunk.byte()?.cast_signed().into()),
        0x03 => Property::Int(chunk.byte()?.into()),
        0x04 => Property::Int(chunk.short()?.into()),
        0x05 => Property::Int(chunk.word()?.into()),
        0x06 => Property::Int(chunk.long()?.into()),
        0x07 => Property::Int(chunk.dword()?.into()),
        0x08 => Property::Int(i64::from_le_bytes(chunk.array()?)),
        0x09 => {
            let number = u64::from_le_bytes(chunk.array()?);
            number.try_into().map_or(Property::Unsigned(number), Property::Int)
        }
        0x0A => Property::Float(f64::from(chunk.long()?) / 65_536.0),
        0x0B => Property::Float(f32::from_le_bytes(chunk.array()?).into()),
        0x0C => Property::Float(f64::from_le_bytes(chunk.array()?)),
        0x0D => Property::Text(chunk.string()?.to_string()),
        0x0E => fields(chunk, &["x", "y"])?,
        0x0F => fields(chunk, &["w", "h"])?,
        0x10 => fields(chunk, &["x", "y", "w", "h"])?,
        0x11 => {
            let (count, shared_kind) = (chunk.dword()?, chunk.word()?);
            let element = |_| {
                let kind = if shared_kind == 0 { chunk.word()? } else { shared_kind };
                value(chunk, kind, depth + 1)
            };
            Property::List((0..count).map(element).collect::<Result<_>>()?)
        }
        0x12 => Property::Map(map(chunk, depth + 1)?),
        0x13 => {
            let digits = format!("{:032x}", u128::from_be_bytes(chunk.array()?));
            Property::Text([0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-"))
        }
        _ => return Err(damaged(format!("one has the unknown type {kind}"))),
    })
}

fn fields(chunk: &mut Bytes<'_>, names: &[&str]) -> Result<Property> {
    let field = |&name: &&str| Ok((name.to_owned(), Property::Int(chunk.long()?.into())));
    names.iter().map(field).collect::<Result<_>>().map(Property::Map)
}
