//! A sprite as the tables that the viewer looks things up in. `viewer/tables.js` has their types.

use crate::import::layer_roles;
use crate::tools::runs::{Run, runs_of};
use crate::tools::words::cut;
use crate::{Clip, Direction, Error, Frame, Page, Result, Sheet, Slice, SliceKey, Sprite, UserData};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use std::borrow::Cow;
use std::iter::{once, successors};

/// A run is written out step by step, so a long repeat is cut here, or after its first cycle.
const LONGEST_RUN: usize = 512;
/// Each clip lists its inner tags, and every tag is a clip.
const MOST_INNER_TAGS: usize = 100;
/// Linked cels repeat one text on every frame.
const LONGEST_FRAME_TEXT: usize = 500;

#[derive(Serialize)]
pub(super) struct Tables<'a> {
    ratio: (u32, u32),
    pictures: Vec<Pictures<'a>>,
    frames: Vec<FrameRow<'a>>,
    shapes: Vec<Shape<'a>>,
    clips: Vec<ClipRow<'a>>,
    parts: Vec<PartRow<'a>>,
    layers: Vec<(&'a str, String)>,
    data: Option<String>,
    /// Why there are no pictures, for an export that came without its image.
    #[serde(skip)]
    pub missing_image: Option<Error>,
}

#[derive(Serialize)]
struct Pictures<'a> {
    map: Option<&'a str>,
    pages: Vec<String>,
}

#[derive(Serialize)]
struct FrameRow<'a> {
    canvas: (u32, u32),
    pieces: Vec<PieceRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pivot: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    markers: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cels: Vec<(&'a str, String)>,
}

#[derive(Serialize)]
struct PieceRow(u32, (i32, i32, u32, u32), (i32, i32), #[serde(skip_serializing_if = "Option::is_none")] Option<u32>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shape<'a> {
    name: &'a str,
    is_point: bool,
    spans: Vec<Span>,
}

#[derive(Serialize)]
struct Span {
    from: usize,
    until: usize,
    rect: [f64; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ClipRow<'a> {
    frames: Vec<usize>,
    ends: Vec<u64>,
    step_count: u64,
    ms: u64,
    direction: Direction,
    repeat: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<InnerTag<'a>>,
}

#[derive(Serialize)]
struct InnerTag<'a> {
    name: &'a str,
    from: usize,
    until: usize,
    data: Option<String>,
}

#[derive(Serialize)]
struct PartRow<'a> {
    path: &'a str,
    visible: bool,
    needs: Vec<u32>,
}

impl<'a> Tables<'a> {
    /// It is an error if an image is there but does not decode.
    pub fn of(sprite: &'a Sprite) -> Result<Self> {
        let sheet = sprite.sheet();
        let missing_image = sprite.missing_images().next();
        let sets = once((None, sprite.pages())).chain(sprite.maps().map(|(map, pages)| (Some(map), pages)));
        let pictures = sets
            .filter(|_| missing_image.is_none())
            .map(|(map, pages)| Ok(Pictures { map, pages: pages.iter().map(data_url).collect::<Result<_>>()? }));
        let parts = (0..).zip(sheet.parts()).map(|(index, part)| PartRow {
            path: &part.path,
            visible: part.visible,
            needs: successors(Some(index), |&inner| sheet.parts()[inner as usize].parent).collect(),
        });
        Ok(Self {
            ratio: sheet.source().pixel_ratio.map_or((1, 1), |ratio| (ratio.w, ratio.h)),
            pictures: pictures.collect::<Result<_>>()?,
            frames: frames(sheet),
            shapes: sheet.slices().iter().map(|slice| shape(sheet, slice)).collect(),
            clips: sheet.clips().map(|each| clip(sheet, each)).collect(),
            parts: parts.collect(),
            layers: sheet.layers().iter().filter_map(|layer| Some((&*layer.path, words(&layer.user_data)?))).collect(),
            data: words(sheet.user_data()),
            missing_image,
        })
    }

    /// The names of its boxes and points.
    pub fn shape_names(&self) -> impl Iterator<Item = &'a str> {
        self.shapes.iter().map(|shape| shape.name)
    }
}

/// Always from the decoded pixels, because a browser would obey an export's colour profile, and reads no TGA or QOI.
fn data_url(page: &Page) -> Result<String> {
    let mut url = "data:image/png;base64,".to_owned();
    BASE64_STANDARD.encode_string(page.image()?.to_png()?, &mut url);
    Ok(url)
}

fn frames(sheet: &Sheet) -> Vec<FrameRow<'_>> {
    let row = |(index, frame): (usize, &Frame)| FrameRow {
        canvas: (frame.canvas.w, frame.canvas.h),
        pieces: Vec::from_iter(frame.pieces.iter().map(|piece| {
            let (source, at) = (piece.source, piece.offset);
            PieceRow(piece.page, (source.x, source.y, source.w, source.h), (at.x, at.y), piece.part)
        })),
        pivot: sheet.pivot(index).map(|pivot| (pivot.x, pivot.y)),
        markers: sheet.frame_data(index).iter().map(|text| cut(text, LONGEST_FRAME_TEXT)).collect(),
        cels: Vec::new(),
    };
    let mut rows: Vec<FrameRow<'_>> = sheet.frames().iter().enumerate().map(row).collect();
    // A painted box's cels show as its data, and a text alone as a marker.
    for layer in sheet.layers().iter().filter(|layer| layer_roles::shape(&layer.name).is_none()) {
        for cel in layer.cels.iter().filter(|cel| !layer.has_markers || !cel.user_data.properties.is_empty()) {
            if let Some((index, data)) = sheet.source().frame_index(cel.frame).zip(brief_words(&cel.user_data)) {
                rows[index].cels.push((&layer.path, data));
            }
        }
    }
    rows
}

fn shape<'a>(sheet: &Sheet, slice: &'a Slice) -> Shape<'a> {
    let span = |Run { frames, slice, key: &SliceKey { bounds, .. }, data }| {
        let [x, y, w, h]: [f64; 4] = [bounds.x.into(), bounds.y.into(), bounds.w.into(), bounds.h.into()];
        let rect = if slice.is_point { [x + w / 2.0, y + h / 2.0, 0.0, 0.0] } else { [x, y, w, h] };
        Span { from: frames.start, until: frames.end, rect, data: brief_words(data) }
    };
    Shape { name: &slice.name, is_point: slice.is_point, spans: runs_of(sheet, slice).into_iter().map(span).collect() }
}

fn clip<'a>(sheet: &Sheet, clip: Clip<'a>) -> ClipRow<'a> {
    let frames: Vec<usize> = clip.frames().take(LONGEST_RUN.max(clip.cycle_frames().len() + 1)).collect();
    let ends = frames.iter().scan(0, |end, &frame| {
        *end += u64::from(sheet.frames()[frame].duration_ms);
        Some(*end)
    });
    let tags = clip.inner_tags().take(MOST_INNER_TAGS).map(|tag| InnerTag {
        name: &tag.name,
        from: sheet.source().frames_before(tag.from),
        until: sheet.source().frames_before(tag.to.saturating_add(1)),
        data: brief_words(&tag.user_data),
    });
    ClipRow {
        ends: ends.collect(),
        frames,
        step_count: clip.step_count(),
        ms: clip.duration_ms(),
        direction: clip.tag().direction,
        repeat: clip.tag().repeat,
        data: words(clip.user_data()),
        tags: tags.collect(),
    }
}

/// Such as `melee · damage = 12`. Numbers travel as text, because JavaScript would round the large ones.
fn words(data: &UserData) -> Option<String> {
    let properties = data.properties.iter().map(|(key, value)| format!("{key} = {}", serde_json::json!(value)));
    let words: Vec<String> = data.text.iter().map(ToString::to_string).chain(properties).collect();
    (!words.is_empty()).then(|| words.join(" · "))
}

fn brief_words(data: &UserData) -> Option<String> {
    words(data).map(|words| cut(&words, LONGEST_FRAME_TEXT).into_owned())
}
