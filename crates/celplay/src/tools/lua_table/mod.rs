//! The table that the LÖVE library plays. `docs/formats.md` describes it. Indexes in it count from 1.

mod value;

pub(crate) use value::LuaValue;
#[cfg(feature = "export")]
pub(crate) use value::Quoted;

use crate::{
    Clip, Page, Part, Piece, PixelRect, Play, Playhead, Pose, Property, Sheet, Slice, SliceKey, Sprite, Tag, UserData,
    Vec2,
};
use LuaValue::{Bool, Record};
use std::collections::BTreeMap;
use std::ops::Range;

/// The version of the table, and of the pack around it. The Lua library checks it.
pub(crate) const VERSION: u32 = 2;

type Field<'a> = (&'a str, LuaValue<'a>);

impl Sprite {
    /// A chunk of Lua that returns all that the LÖVE library needs to play it, but the pixels.
    #[doc(hidden)]
    pub fn to_lua(&self) -> String {
        table(self, self).to_string()
    }
}

/// `layout` is the sprite, or the same art on other pages.
pub(crate) fn table<'a>(sprite: &'a Sprite, layout: &'a Sprite) -> LuaValue<'a> {
    let sheet = sprite.sheet();
    let fields = [
        ("version", LuaValue::number(VERSION)),
        ("pages", LuaValue::list(layout.pages(), page)),
        ("maps", LuaValue::list(layout.maps(), |(name, _)| LuaValue::text(name))),
        ("frames", LuaValue::list(0..layout.sheet().frames().len(), |index| frame(layout.sheet(), index))),
        ("clips", LuaValue::list(sheet.clips(), |each| clip(sheet, each))),
        ("slices", LuaValue::list(sheet.slices(), slice)),
        ("hitbox", LuaValue::text(&*sheet.rules().hitbox)),
        ("parts", LuaValue::list(layout.sheet().parts(), part)),
        ("palette", LuaValue::list(sprite.palette(), |&color| LuaValue::list(color, LuaValue::number))),
        ("warnings", LuaValue::list(sprite.warnings(), |warning| LuaValue::text(&warning.message))),
    ];
    LuaValue::sparse(fields.into_iter().chain(user_data(sheet.user_data())))
}

fn page(page: &Page) -> LuaValue<'_> {
    let size = page.size().unwrap_or_default();
    let is_exported = page.is_missing() || page.file().is_some();
    LuaValue::sparse([
        ("w", LuaValue::number(size.w)),
        ("h", LuaValue::number(size.h)),
        ("exported", Bool(is_exported)),
    ])
}

fn frame(sheet: &Sheet, index: usize) -> LuaValue<'_> {
    let (frame, origin) = (&sheet.frames()[index], Pose::new(sheet, index).origin());
    LuaValue::sparse([
        ("number", LuaValue::number(frame.number)),
        ("ms", LuaValue::number(frame.duration_ms)),
        ("w", LuaValue::number(frame.canvas.w)),
        ("h", LuaValue::number(frame.canvas.h)),
        ("ox", LuaValue::number(origin.x)),
        ("oy", LuaValue::number(origin.y)),
        ("markers", LuaValue::list(sheet.frame_data(index), |text| LuaValue::text(&**text))),
        ("pieces", LuaValue::list(&frame.pieces, piece)),
    ])
}

fn piece(piece: &Piece) -> LuaValue<'_> {
    let place = [
        ("left", LuaValue::number(piece.offset.x)),
        ("top", LuaValue::number(piece.offset.y)),
        ("part", LuaValue::maybe(piece.part, index)),
    ];
    LuaValue::sparse([("page", index(piece.page))].into_iter().chain(rectangle(piece.source)).chain(place))
}

fn part(part: &Part) -> LuaValue<'_> {
    LuaValue::sparse([
        ("name", LuaValue::text(&*part.name)),
        ("path", LuaValue::text(&*part.path)),
        ("visible", Bool(part.visible)),
        ("parent", LuaValue::maybe(part.parent, index)),
    ])
}

fn clip<'a>(sheet: &Sheet, clip: Clip<'a>) -> LuaValue<'a> {
    let runs = [1, 2, 3].map(|passes| {
        let playhead = Playhead::new(sheet, Play::new(clip.id()).repeat(passes));
        playhead.map_or(0, |playhead| playhead.step_count(sheet)) as usize
    });
    let is_pass_a_cycle = runs == [1, 2, 3].map(|passes| passes * clip.cycle_frames().len());
    let has_moves = sheet.rules().origin.is_some();
    let fields = [
        ("name", LuaValue::text(clip.name())),
        ("passes", LuaValue::number(clip.tag().repeat)),
        ("cycle", LuaValue::list(clip.cycle_frames(), |frame| index(frame as u32))),
        (
            "runs",
            if is_pass_a_cycle { Bool(false) } else { LuaValue::list(runs, |steps| LuaValue::number(steps as f64)) },
        ),
        ("tags", LuaValue::list(clip.inner_tags(), inner_tag)),
        ("rounds", LuaValue::List(clip.inner_tags().flat_map(|tag| rounds(sheet, clip, tag, runs)).collect())),
        ("moves", LuaValue::list(clip.cycle_moves().filter(|_| has_moves), movement)),
    ];
    LuaValue::sparse(fields.into_iter().chain(user_data(clip.user_data())))
}

/// One for each run of steps in which a tag shows, and then for those that the end of a ping-pong may cut short.
fn rounds<'a>(sheet: &Sheet, clip: Clip<'_>, tag: &'a Tag, runs: [usize; 3]) -> Vec<LuaValue<'a>> {
    let shows: Vec<bool> = clip.cycle_frames().map(|frame| tag.contains(sheet.frames()[frame].number)).collect();
    let mut spans = Vec::new();
    for steps in [shows.len(), runs[0] % shows.len(), runs[1] % shows.len()] {
        let mut first = 0;
        for run in shows[..steps].chunk_by(|a, b| a == b) {
            let span = first..first + run.len();
            first = span.end;
            spans.extend((run[0] && (steps == shows.len() || first == steps && shows[steps])).then_some(span));
        }
    }
    let round = |span: Range<usize>| {
        let ways = [false, true].map(|backwards| clip.held_round(tag, span.start, span.end, backwards));
        LuaValue::sparse([
            ("tag", LuaValue::text(&*tag.name)),
            ("first", index(span.start as u32)),
            ("last", LuaValue::number(span.end as u32)),
            ("steps", LuaValue::number(ways[0].len)),
            ("move", LuaValue::maybe(sheet.rules().origin.as_ref(), |_| movement(ways.map(|way| way.motion)))),
        ])
    };
    spans.into_iter().map(round).collect()
}

fn movement<'a>([forwards, backwards]: [Vec2; 2]) -> LuaValue<'a> {
    LuaValue::list([forwards.x, forwards.y, backwards.x, backwards.y], LuaValue::number)
}

fn inner_tag(tag: &Tag) -> LuaValue<'_> {
    Record(vec![
        ("name", LuaValue::text(&*tag.name)),
        ("from", LuaValue::number(tag.from)),
        ("to", LuaValue::number(tag.to)),
    ])
}

fn slice(slice: &Slice) -> LuaValue<'_> {
    let cels = LuaValue::list(&slice.cels, |cel| {
        LuaValue::sparse([("number", LuaValue::number(cel.frame))].into_iter().chain(user_data(&cel.user_data)))
    });
    let fields = [
        ("name", LuaValue::text(&*slice.name)),
        ("point", Bool(slice.is_point)),
        ("keys", LuaValue::list(&slice.keys, key)),
        ("cels", cels),
    ];
    LuaValue::sparse(fields.into_iter().chain(user_data(&slice.user_data)))
}

fn key(key: &SliceKey) -> LuaValue<'_> {
    let pivot = key.pivot.map(|pivot| key.bounds.corner() + pivot);
    let inner = [
        ("pivotX", LuaValue::maybe(pivot, |pivot| LuaValue::number(pivot.x))),
        ("pivotY", LuaValue::maybe(pivot, |pivot| LuaValue::number(pivot.y))),
        ("center", LuaValue::maybe(key.center, |center| Record(rectangle(center).into()))),
    ];
    LuaValue::sparse([("from", LuaValue::number(key.frame))].into_iter().chain(rectangle(key.bounds)).chain(inner))
}

fn index<'a>(from_zero: u32) -> LuaValue<'a> {
    LuaValue::number(from_zero + 1)
}

fn rectangle<'a>(PixelRect { x, y, w, h }: PixelRect) -> [Field<'a>; 4] {
    [("x", LuaValue::number(x)), ("y", LuaValue::number(y)), ("w", LuaValue::number(w)), ("h", LuaValue::number(h))]
}

fn user_data(data: &UserData) -> [Field<'_>; 2] {
    [
        ("data", LuaValue::maybe(data.text.as_deref(), LuaValue::text)),
        ("properties", LuaValue::maybe(Some(&data.properties).filter(|map| !map.is_empty()), properties)),
    ]
}

fn properties(map: &BTreeMap<String, Property>) -> LuaValue<'_> {
    Record(map.iter().map(|(name, value)| (name.as_str(), property(value))).collect())
}

fn property(value: &Property) -> LuaValue<'_> {
    match value {
        Property::Bool(value) => Bool(*value),
        Property::Text(text) => LuaValue::text(text),
        Property::List(values) => LuaValue::list(values, property),
        Property::Map(map) => properties(map),
        number => LuaValue::maybe(number.as_f64(), LuaValue::number),
    }
}
