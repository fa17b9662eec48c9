//! One version of a sprite, with each frame reduced to hashes.

use crate::import::layer_roles::shape;
use crate::sprite::member::Member;
use crate::tools::outline::{Outline, frames_of};
use crate::tools::paths::is_json;
use crate::tools::runs::{Run, Runs};
use crate::{Clip, Frame, Layer, Piece, PixelRect, Pose, Result, Sheet, Slice, SliceKey, Sprite, UserData};
use foldhash::HashMap;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

pub(super) struct Version<'a> {
    pub sprite: &'a Sprite,
    /// Of its boxes and points, by name.
    pub runs: HashMap<&'a str, Runs<'a>>,
    /// One for each frame.
    pub looks: Vec<Look>,
    /// Their names, in the order of the alphabet.
    pub maps: Vec<&'a str>,
    /// The layers that the other version would list too, if it had them.
    pub layers: Vec<&'a Layer>,
    /// Hashes of which parts, maps and layers it has.
    pub lists: [u64; 3],
    /// By address, because linked cels share theirs.
    data_hashes: RefCell<HashMap<*const UserData, u64>>,
}

/// All that a game can learn of a frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub ms: u32,
    /// How it looks as the artist left it.
    pub picture: u64,
    /// How each part looks by itself, hidden or not, and what is in no part.
    pub parts: u64,
    pub maps: u64,
    pub markers: u64,
    /// Its pivot and its origin.
    pub pivot: u64,
    /// A sum, so that order does not count: Aseprite turns the order of slices round on each save.
    pub slices: u64,
    pub cels: u64,
}

/// Hashes of a box or point: of its shape, of that with its pivot, of both with its data, and of all that there is to
/// it. Those of several are summed, so with none they are 0.
pub(super) type Shape = [i128; 4];

/// What some boxes and points are, from each frame on which one of them changes. The first is frame 0.
pub(super) struct Shapes(Vec<(usize, Shape)>);

impl Shapes {
    /// What they are on a frame, and the next frame on which that may change.
    pub fn on(&self, frame: usize) -> (Shape, usize) {
        let next = self.0.partition_point(|&(from, _)| from <= frame);
        (self.0[next - 1].1, self.0.get(next).map_or(usize::MAX, |&(from, _)| from))
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// As a pack holds them, where a NaN equals itself.
pub(super) fn properties(data: &UserData) -> String {
    serde_json::to_string(&data.properties).unwrap_or_default()
}

impl<'a> Version<'a> {
    pub fn new(sprite: &'a Sprite, other: &Sprite) -> Result<Self> {
        let (sheet, has_pixels) = (sprite.sheet(), sprite.has_pixels() && other.has_pixels());
        let look = |(index, (frame, [picture, parts])): (usize, (&Frame, [u64; 2]))| Look {
            ms: frame.duration_ms,
            picture: hash((frame.canvas, picture)),
            parts,
            markers: hash(sheet.frame_data(index)),
            pivot: hash((sheet.pivot(index), sheet.origin(index).map(|at| [at.x, at.y].map(f32::to_bits)))),
            ..Look::default()
        };
        let looks = sheet.frames().iter().zip(pictures(sprite, has_pixels)?).enumerate().map(look).collect();
        let layers = comparable_layers(sprite, other);
        let maps = Vec::from_iter(BTreeSet::from_iter(sprite.maps().map(|(name, _)| name)));
        let parts = Vec::from_iter(sheet.parts().iter().map(|part| (&part.path, part.visible, part.parent)));
        let lists = [hash(parts), hash(&maps), hash(Vec::from_iter(layers.iter().map(|layer| &layer.path)))];
        let mut version =
            Self { sprite, runs: runs_by_name(sheet), looks, maps, layers, lists, data_hashes: RefCell::default() };
        for (name, _) in sprite.maps() {
            let pictures = pictures(&sprite.map(name)?, has_pixels)?;
            for (look, picture) in version.looks.iter_mut().zip(pictures).filter(|(_, picture)| *picture != [0; 2]) {
                look.maps ^= hash((name, picture));
            }
        }
        let shapes = version.shapes(version.runs.values().flat_map(|runs| &runs.all));
        version.looks.iter_mut().enumerate().for_each(|(frame, look)| look.slices = shapes.on(frame).0[3] as u64);
        version.sum_cels(sheet);
        Ok(version)
    }

    /// A clip's outline, with only the boxes and points of these names.
    pub fn outline(&self, clip: Clip<'a>, names: &BTreeSet<&str>) -> Outline<'a> {
        let frames = frames_of(clip);
        let near = names.iter().filter_map(|&name| self.runs.get(name)).flat_map(|runs| runs.near(frames.clone()));
        Outline::new(self.sprite.sheet(), clip, near)
    }

    /// Each run is added where it begins and taken away where it ends, so that the work is not frames times slices.
    pub fn shapes<'r>(&self, runs: impl IntoIterator<Item = &'r Run<'r>>) -> Shapes {
        let mut turns = BTreeMap::from([(0, Shape::default())]);
        for (run, shape) in runs.into_iter().map(|run| (run, self.shape(run))) {
            for (frame, sign) in [(run.frames.start, 1), (run.frames.end, -1)] {
                let turn = turns.entry(frame).or_default();
                *turn = std::array::from_fn(|level| turn[level] + sign * i128::from(shape[level]));
            }
        }
        let sums = turns.into_iter().scan(Shape::default(), |sum, (frame, turn)| {
            *sum = std::array::from_fn(|level| sum[level] + turn[level]);
            Some((frame, *sum))
        });
        Shapes(sums.collect())
    }

    fn sum_cels(&mut self, sheet: &Sheet) {
        for layer in &self.layers {
            for (frame, cel) in layer.cels.iter().filter_map(|cel| Some((sheet.source().frame_index(cel.frame)?, cel)))
            {
                let sum = self.looks[frame].cels.wrapping_add(hash((&layer.path, self.data(&cel.user_data))));
                self.looks[frame].cels = sum;
            }
        }
    }

    pub fn shape(&self, &Run { slice, key: &SliceKey { bounds, center, pivot, .. }, data, .. }: &Run<'_>) -> [u64; 4] {
        let (shape, data) = (hash((bounds, center)), self.data(data));
        let all = hash((&slice.name, slice.is_point, shape, pivot, data));
        if slice.is_point {
            let centre =
                [(bounds.x, bounds.w), (bounds.y, bounds.h)].map(|(at, side)| 2 * i64::from(at) + i64::from(side));
            return [hash(centre), 0, 0, all];
        }
        [shape, hash((shape, pivot)), hash((shape, pivot, data)), all]
    }

    pub fn data(&self, data: &UserData) -> u64 {
        let hashed = || hash((&data.text, data.color, properties(data)));
        *self.data_hashes.borrow_mut().entry(data).or_insert_with(hashed)
    }

    /// What tells one step from its neighbours.
    pub fn appearance(&self, frame: usize) -> (u64, u32) {
        (self.looks[frame].picture, self.looks[frame].ms)
    }

    /// Hashes by which a renamed clip is known, the surest first.
    pub fn traits(&self, clip: Clip<'_>) -> [u64; 3] {
        let looks = hash(clip.cycle_frames().map(|frame| self.appearance(frame)).collect::<Vec<_>>());
        let place = hash((clip.tag().from, clip.tag().to));
        [hash((looks, place)), looks, place]
    }
}

fn runs_by_name(sheet: &Sheet) -> HashMap<&str, Runs<'_>> {
    let mut named: HashMap<&str, Vec<&Slice>> = HashMap::default();
    sheet.slices().iter().for_each(|slice| named.entry(&slice.name).or_default().push(slice));
    named.into_iter().map(|(name, slices)| (name, Runs::of(sheet, slices))).collect()
}

/// For each frame, hashes of the whole picture and of its parts. What is blank has 0.
fn pictures(sprite: &Sprite, has_pixels: bool) -> Result<Vec<[u64; 2]>> {
    let painted = |frame: &Frame, pieces: &[&Piece]| -> Result<u64> {
        let covered = pieces.iter().filter_map(|piece| piece.on_canvas().intersection(frame.canvas.into()));
        let Some(area) = covered.reduce(PixelRect::union).filter(|_| has_pixels) else { return Ok(0) };
        let trimmed = sprite.draw_pieces(pieces.iter().copied(), area)?.trimmed();
        Ok(trimmed.map_or(0, |(image, margin)| hash((image, area.corner() + margin))))
    };
    let (sheet, mut known) = (sprite.sheet(), HashMap::default());
    let mut pictures = Vec::new();
    for (index, frame) in sheet.frames().iter().enumerate() {
        if let Some(&picture) = known.get(&(frame.canvas, &frame.pieces)) {
            pictures.push(picture);
            continue;
        }
        // Runs, because a part may lie between two pictures that are in none.
        let runs = frame.pieces.iter().filter(|_| !sheet.parts().is_empty()).collect::<Vec<_>>();
        let mut parts = 0;
        for run in runs.chunk_by(|a, b| a.part == b.part) {
            parts =
                Some(painted(frame, run)?).filter(|&run| run != 0).map_or(parts, |own| hash((parts, run[0].part, own)));
        }
        let picture = [painted(frame, &Pose::new(sheet, index).pieces().collect::<Vec<_>>())?, parts];
        known.insert((frame.canvas, &frame.pieces), picture);
        pictures.push(picture);
    }
    Ok(pictures)
}

/// An export lists no hidden layer, and may list none at all. Nor does its pack.
fn comparable_layers<'a>(sprite: &'a Sprite, other: &Sprite) -> Vec<&'a Layer> {
    let (layers, mut surplus) = (sprite.sheet().layers(), HashMap::<&str, i64>::default());
    for (layers, count) in [(layers, 1), (other.sheet().layers(), -1)] {
        layers.iter().for_each(|layer| *surplus.entry(&layer.path).or_default() += count);
    }
    let is_export = |member: &Member| member.source.as_ref().is_some_and(|source| is_json(source.as_ref()));
    let lists_all = [sprite, other].iter().all(|each| !each.unlisted.details && !each.members.iter().any(is_export));
    let is_shown = |layer: &Layer| layer.has_markers && shape(&layer.name).is_none();
    let is_comparable = |layer: &&Layer| lists_all || is_shown(layer) || surplus[&*layer.path] == 0;
    layers.iter().filter(|_| !sprite.unlisted.layers && !other.unlisted.layers).filter(is_comparable).collect()
}
