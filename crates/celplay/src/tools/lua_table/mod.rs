//! The table that the LÖVE library plays. `docs/formats.md` describes it. Indexes in it count from 1.

pub(crate) mod value;

use crate::{
    Clip, Page, Part, Piece, PixelRect, Play, Playhead, Pose, Property, Sheet, Slice, SliceKey, Sprite, Tag, UserData,
    Vec2,
};
use std::collections::BTreeMap;
use std::ops::Range;
use value::LuaValue::{self, Bool, Record};
use value::{list, maybe, number, sparse, text};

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
        ("version", number(VERSION)),
        ("pages", list(layout.pages(), page)),
        ("maps", list(layout.maps(), |(name, _)| text(name))),
        ("frames", list(0..layout.sheet().frames().len(), |index| frame(layout.sheet(), index))),
        ("clips", list(sheet.clips(), |each| clip(sheet, each))),
        ("slices", list(sheet.slices(), slice)),
        ("hitbox", text(&*sheet.rules().hitbox)),
        ("parts", list(layout.sheet().parts(), part)),
        ("palette", list(sprite.palette(), |&color| list(color, number))),
        ("warnings", list(sprite.warnings(), |warning| text(&warning.message))),
    ];
    sparse(fields.into_iter().chain(user_data(sheet.user_data())))
}

fn page(page: &Page) -> LuaValue<'_> {
    let size = page.size().unwrap_or_default();
    let is_exported = page.is_missing() || page.file().is_some();
    sparse([("w", number(size.w)), ("h", number(size.h)), ("exported", Bool(is_exported))])
}

fn frame(sheet: &Sheet, index: usize) -> LuaValue<'_> {
    let (frame, origin) = (&sheet.frames()[index], Pose::new(sheet, index).origin());
    sparse([
        ("number", number(frame.number)),
        ("ms", number(frame.duration_ms)),
        ("w", number(frame.canvas.w)),
        ("h", number(frame.canvas.h)),
        ("ox", number(origin.x)),
        ("oy", number(origin.y)),
        ("markers", list(sheet.frame_data(index), |marker| text(&**marker))),
        ("pieces", list(&frame.pieces, piece)),
    ])
}

fn piece(piece: &Piece) -> LuaValue<'_> {
    let place = [("left", number(piece.offset.x)), ("top", number(piece.offset.y)), ("part", maybe(piece.part, index))];
    sparse([("page", index(piece.page))].into_iter().chain(rectangle(piece.source)).chain(place))
}

fn part(part: &Part) -> LuaValue<'_> {
    sparse([
        ("name", text(&*part.name)),
        ("path", text(&*part.path)),
        ("visible", Bool(part.visible)),
        ("parent", maybe(part.parent, index)),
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
        ("name", text(clip.name())),
        ("passes", number(clip.tag().repeat)),
        ("cycle", list(clip.cycle_frames(), |frame| index(frame as u32))),
        ("runs", if is_pass_a_cycle { Bool(false) } else { list(runs, |steps| number(steps as f64)) }),
        ("tags", list(clip.inner_tags(), inner_tag)),
        ("rounds", LuaValue::List(clip.inner_tags().flat_map(|tag| rounds(sheet, clip, tag, runs)).collect())),
        ("moves", list(clip.cycle_moves().filter(|_| has_moves), movement)),
    ];
    sparse(fields.into_iter().chain(user_data(clip.user_data())))
}

/// One for each run of steps in which a tag shows, and then for those that the end of a ping-pong may cut short.
fn rounds<'a>(sheet: &Sheet, clip: Clip<'_>, tag: &'a Tag, runs: [usize; 3]) -> Vec<LuaValue<'a>> {
    let held = clip.held_frames(tag);
    let shows: Vec<bool> = clip.cycle_frames().map(|frame| held.contains(&sheet.frames()[frame].number)).collect();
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
        sparse([
            ("tag", text(&*tag.name)),
            ("first", index(span.start as u32)),
            ("last", number(span.end as u32)),
            ("steps", number(ways[0].len)),
            ("move", maybe(sheet.rules().origin.as_ref(), |_| movement(ways.map(|way| way.motion)))),
        ])
    };
    spans.into_iter().map(round).collect()
}

fn movement<'a>([forwards, backwards]: [Vec2; 2]) -> LuaValue<'a> {
    list([forwards.x, forwards.y, backwards.x, backwards.y], number)
}

fn inner_tag(tag: &Tag) -> LuaValue<'_> {
    sparse([("name", text(&*tag.name)), ("from", number(tag.from)), ("to", number(tag.to))])
}

fn slice(slice: &Slice) -> LuaValue<'_> {
    let cels =
        list(&slice.cels, |cel| sparse([("number", number(cel.frame))].into_iter().chain(user_data(&cel.user_data))));
    let fields = [
        ("name", text(&*slice.name)),
        ("point", Bool(slice.is_point)),
        ("keys", list(&slice.keys, key)),
        ("cels", cels),
    ];
    sparse(fields.into_iter().chain(user_data(&slice.user_data)))
}

fn key(key: &SliceKey) -> LuaValue<'_> {
    let pivot = key.pivot.map(|pivot| key.bounds.corner() + pivot);
    let inner = [
        ("pivotX", maybe(pivot, |pivot| number(pivot.x))),
        ("pivotY", maybe(pivot, |pivot| number(pivot.y))),
        ("center", maybe(key.center, |center| sparse(rectangle(center)))),
    ];
    sparse([("from", number(key.frame))].into_iter().chain(rectangle(key.bounds)).chain(inner))
}

fn index<'a>(from_zero: u32) -> LuaValue<'a> {
    number(from_zero + 1)
}

fn rectangle<'a>(PixelRect { x, y, w, h }: PixelRect) -> [Field<'a>; 4] {
    [("x", number(x)), ("y", number(y)), ("w", number(w)), ("h", number(h))]
}

fn user_data(data: &UserData) -> [Field<'_>; 2] {
    [
        ("data", maybe(data.text.as_deref(), text)),
        ("properties", maybe(Some(&data.properties).filter(|map| !map.is_empty()), properties)),
    ]
}

fn properties(map: &BTreeMap<String, Property>) -> LuaValue<'_> {
    Record(map.iter().map(|(name, value)| (name.into(), property(value))).collect())
}

fn property(value: &Property) -> LuaValue<'_> {
    match value {
        Property::Bool(value) => Bool(*value),
        Property::Text(value) => text(value),
        Property::List(values) => list(values, property),
        Property::Map(map) => properties(map),
        other => maybe(other.as_f64(), number),
    }
}
