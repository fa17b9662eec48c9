//! The table that the LÖVE library plays. `docs/formats.md` describes it. Indexes in it count from 1.

mod text;

#[cfg(feature = "export")]
pub(crate) use text::Quoted;

use crate::{Clip, Frame, Page, PixelPoint, PixelRect, Play, Playhead, Property, Slice, Sprite, UserData};
use std::borrow::Cow;

/// The version of the table. The Lua library checks it.
const VERSION: u32 = 1;

/// A Lua value. `Display` writes it as a chunk that returns it.
#[derive(Clone, Debug, PartialEq)]
pub enum LuaValue<'a> {
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(Cow<'a, str>),
    /// A table with the keys 1 to n.
    List(Vec<Self>),
    /// A table with strings as keys.
    Record(Vec<(&'a str, Self)>),
}

use LuaValue::{Bool, List, Record};

impl<'a> LuaValue<'a> {
    pub(crate) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn number(number: impl Into<f64>) -> Self {
        Self::Number(number.into())
    }

    /// `false` stands for none, since `nil` would leave a hole in a list.
    fn maybe(number: Option<impl Into<f64>>) -> Self {
        number.map_or(Bool(false), Self::number)
    }

    /// Whole numbers as one text, with `-` for none. Lua loads that several times quicker than a table.
    fn row(numbers: impl IntoIterator<Item = Option<i64>>) -> Self {
        let (mut row, mut digits) = (String::with_capacity(64), itoa::Buffer::new());
        for number in numbers {
            row.push_str(number.map_or("-", |number| digits.format(number)));
            row.push(' ');
        }
        row.pop();
        Self::text(row)
    }

    /// A record without the fields that are false or an empty list. Lua pays for each one that it compiles.
    pub(crate) fn sparse(mut fields: Vec<(&'a str, Self)>) -> Self {
        fields.retain(|(_, value)| *value != Bool(false) && *value != List(Vec::new()));
        Record(fields)
    }

    fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Self) -> Self {
        List(items.into_iter().map(each).collect())
    }
}

impl Sprite {
    /// All that the LÖVE library needs to play it, but the pixels.
    pub fn to_lua(&self) -> LuaValue<'_> {
        let (sheet, frames) = (&self.sheet, self.sheet.frames());
        let markers = (0..frames.len()).flat_map(|frame| {
            sheet
                .frame_data(frame)
                .iter()
                .flat_map(move |text| [LuaValue::number(frame as u32 + 1), LuaValue::text(&**text)])
        });
        let part = |part: &crate::Part| {
            let parent = LuaValue::maybe(part.parent.map(|parent| parent + 1));
            Record(vec![
                ("name", LuaValue::text(part.name.to_string())),
                ("visible", Bool(part.visible)),
                ("parent", parent),
            ])
        };
        let mut fields = vec![
            ("version", LuaValue::number(VERSION)),
            ("pages", LuaValue::list(&self.pages, page)),
            ("durations", LuaValue::list(frames, |frame| LuaValue::number(frame.duration_ms))),
            ("frames", LuaValue::list(0..frames.len(), |index| frame(&frames[index], sheet.pivot(index)))),
            ("clips", LuaValue::list(sheet.clips(), |each| self.lua_clip(each))),
            ("markers", List(markers.collect())),
            ("slices", LuaValue::list(sheet.slices(), slice)),
            ("parts", LuaValue::list(sheet.parts(), part)),
            ("warnings", LuaValue::list(&self.warnings, |warning| LuaValue::text(&warning.message))),
        ];
        fields.extend((!sheet.slices().is_empty()).then(|| ("hitbox", LuaValue::text(&*sheet.rules().hitbox))));
        LuaValue::sparse(fields)
    }

    fn lua_clip<'a>(&self, clip: Clip<'a>) -> LuaValue<'a> {
        let runs = [1, 2, 3].map(|passes| {
            let playhead = Playhead::new(&self.sheet, Play::new(clip.id()).repeat(passes));
            playhead.map_or(0, |playhead| playhead.step_count(&self.sheet)) as f64
        });
        let cycle: Vec<_> = clip.cycle_frames().map(|frame| LuaValue::number(frame as u32 + 1)).collect();
        let is_pass_a_cycle = runs == [1, 2, 3].map(|passes| (passes * cycle.len()) as f64);
        let inner_tags = clip
            .inner_tags()
            .flat_map(|tag| [LuaValue::text(&*tag.name), LuaValue::number(tag.from), LuaValue::number(tag.to)]);
        let mut fields = vec![
            ("name", LuaValue::text(clip.name())),
            ("passes", LuaValue::number(clip.tag().repeat)),
            ("cycle", List(cycle)),
            ("runs", if is_pass_a_cycle { Bool(false) } else { LuaValue::list(runs, LuaValue::number) }),
            ("innerTags", List(inner_tags.collect())),
        ];
        fields.extend(user_data(clip.user_data()));
        LuaValue::sparse(fields)
    }
}

fn page(page: &Page) -> LuaValue<'_> {
    let size = page.size().unwrap_or_default();
    let is_exported = page.is_missing() || page.file().is_some();
    Record(vec![("w", LuaValue::number(size.w)), ("h", LuaValue::number(size.h)), ("exported", Bool(is_exported))])
}

fn frame(frame: &Frame, pivot: Option<PixelPoint>) -> LuaValue<'_> {
    let head = [frame.number, frame.canvas.w, frame.canvas.h].map(|number| Some(number.into()));
    let mut numbers = Vec::with_capacity(5 + 8 * frame.pieces.len());
    numbers.extend(head.into_iter().chain(coordinates(pivot)));
    for piece in &frame.pieces {
        numbers.push(Some(i64::from(piece.page) + 1));
        numbers.extend(measures(piece.source));
        numbers.extend(coordinates(Some(piece.offset)));
        numbers.push(piece.part.map(|part| i64::from(part) + 1));
    }
    LuaValue::row(numbers)
}

fn coordinates(point: Option<PixelPoint>) -> [Option<i64>; 2] {
    [point.map(|at| at.x.into()), point.map(|at| at.y.into())]
}

fn measures(rect: PixelRect) -> [Option<i64>; 4] {
    [rect.x.into(), rect.y.into(), rect.w.into(), rect.h.into()].map(Some)
}

fn slice(slice: &Slice) -> LuaValue<'_> {
    let keys = slice.keys.iter().flat_map(|key| {
        let pivot = key.pivot.map(|pivot| key.bounds.corner() + pivot);
        [Some(key.frame.into())].into_iter().chain(measures(key.bounds)).chain(coordinates(pivot))
    });
    let mut fields =
        vec![("name", LuaValue::text(&*slice.name)), ("point", Bool(slice.is_point)), ("keys", LuaValue::row(keys))];
    fields.extend(user_data(&slice.user_data));
    LuaValue::sparse(fields)
}

fn user_data(data: &UserData) -> impl Iterator<Item = (&str, LuaValue<'_>)> {
    let text = data.text.as_deref().map(|text| ("data", LuaValue::text(text)));
    text.into_iter().chain((!data.properties.is_empty()).then(|| ("properties", properties(&data.properties))))
}

fn properties(map: &std::collections::BTreeMap<String, Property>) -> LuaValue<'_> {
    Record(map.iter().map(|(name, value)| (name.as_str(), property(value))).collect())
}

fn property(value: &Property) -> LuaValue<'_> {
    match value {
        Property::Bool(value) => Bool(*value),
        Property::Text(text) => LuaValue::text(text),
        Property::List(values) => LuaValue::list(values, property),
        Property::Map(map) => properties(map),
        number => LuaValue::maybe(number.as_f64()),
    }
}
