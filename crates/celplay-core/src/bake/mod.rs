//! Every rule about tags, slices and pivots. All readers and all sheets made in code come through here.

mod moves;
mod names;
mod order;
mod pivots;
mod tracks;
mod validate;

use crate::sheet::{ClipTables, SliceIndex, Tables};
use crate::{ClipId, Name, Result, Rules, Sheet, Source, Tag};
use order::Orderer;
use smallvec::SmallVec;
use std::cmp::Reverse;

impl Source {
    /// Bakes it by the default [`Rules`].
    pub fn bake(self) -> Result<Sheet> {
        self.bake_with(&Rules::default())
    }

    /// Turns it into tables for playback, or gives every problem that stands in the way.
    pub fn bake_with(mut self, rules: &Rules) -> Result<Sheet> {
        validate::source(&self, &rules.limits)?;
        let mut warnings = Vec::new();
        if !self.tags.iter().any(|tag| tag.is_clip) {
            self.tags.push(Tag::new(&*rules.default_clip).frames(0..=self.timeline_len() - 1));
        }
        for slice in &mut self.slices {
            slice.keys.sort_by_key(|key| key.frame);
        }

        let tags = &self.tags;
        let mut by_range: SmallVec<[u32; 4]> = (0..tags.len() as u32).collect();
        let range_of = |&index: &u32| (tags[index as usize].from, Reverse(tags[index as usize].to));
        by_range.sort_by_key(range_of);
        let mut clips = Vec::with_capacity(tags.len());
        for (tag, index) in tags.iter().zip(0..).filter(|(tag, _)| tag.is_clip) {
            let after_its_equals = by_range.partition_point(|other| range_of(other) <= range_of(&index));
            let past_its_end = by_range.partition_point(|other| range_of(other).0 <= tag.to);
            let nearby_tags = after_its_equals as u32..past_its_end as u32;
            clips.push(ClipTables { name: tag.name.clone(), tag: index, tracks: Default::default(), nearby_tags });
        }
        let by_name = names::sort_distinct(&mut clips, tags, &by_range, &mut warnings);
        validate::warn_of_missing_frames(&self, &mut warnings);

        let mut orderer = Orderer::new(by_range.iter().map(|&index| &tags[index as usize]), rules)?;
        // Where tags share no frames: two one-way tracks, and two of twice the length.
        let (mut steps, mut passes) = (Vec::with_capacity(6 * self.frames.len()), Default::default());
        for (id, clip) in clips.iter_mut().enumerate() {
            let tag = &tags[clip.tag as usize];
            orderer.passes(tag, &mut passes, &mut warnings).map_err(|error| error.at(format!("tag {:?}", tag.name)))?;
            tracks::add(&self, ClipId(id as u16), tag, &passes, &mut clip.tracks, &mut steps)?;
        }

        let pivots = pivots::choose(&self, rules.pivot.as_deref(), &mut warnings);
        let origins = rules.origin.as_ref().map_or_else(Vec::new, |name| pivots::origins(&self, name));
        let moves = moves::of_steps(clips.iter().flat_map(|clip| clip.tracks), &steps, &origins);
        let slice_index = SliceIndex::new(&self.slices);
        let frame_data = frame_data(&self);
        let rules = rules.clone();
        Ok(Sheet(
            Tables {
                source: self,
                rules,
                warnings,
                pivots,
                origins,
                moves,
                slice_index,
                frame_data,
                clips,
                by_name,
                by_range,
                steps,
            }
            .into(),
        ))
    }
}

fn frame_data(source: &Source) -> Vec<Vec<Name>> {
    let cels = source.layers.iter().filter(|layer| layer.has_markers).flat_map(|layer| &layer.cels);
    let mut texts = cels.filter_map(|cel| source.frame_index(cel.frame).zip(cel.user_data.text.clone())).peekable();
    if source.frames.iter().all(|frame| frame.data.is_empty()) && texts.peek().is_none() {
        return Vec::new();
    }
    let mut data: Vec<Vec<Name>> = source.frames.iter().map(|frame| frame.data.clone()).collect();
    texts.for_each(|(frame, text)| data[frame].push(text));
    data
}
