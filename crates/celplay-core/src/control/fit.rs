//! Whether sheets have all that a machine asks of them.

use super::Machine;
use super::machine::{Edge, Graph, Node};
use crate::playback::Settings;
use crate::{Clip, Error, OwnedPlay, Sheet};
use std::collections::BTreeSet;

impl Machine {
    pub(crate) fn misfits(&self, sheets: &[Sheet]) -> Vec<Error> {
        let is_checked = sheets.len() == self.0.sheets.len() && sheets.iter().zip(&self.0.sheets).all(|(a, b)| a.is(b));
        if is_checked { Vec::new() } else { self.0.misfits(sheets) }
    }

    /// Whether it was built with this sheet alone, which so has all its clips.
    pub(crate) fn has_only_clips_of(&self, sheet: &Sheet) -> bool {
        self.0.sheets.len() == 1 && self.is_built_for(sheet)
    }

    /// Whether this is the sheet that the openings of its transitions are for.
    pub(crate) fn is_built_for(&self, sheet: &Sheet) -> bool {
        self.0.sheets.first().is_some_and(|first| first.is(sheet))
    }
}

impl Graph {
    /// The clips, inner tags and markers that the sheets lack, and the waits for clips that are endless in them.
    pub(super) fn misfits(&self, sheets: &[Sheet]) -> Vec<Error> {
        let clips = self.states.iter().flat_map(|state| state.plays.clips());
        let mut errors: Vec<Error> = clips.filter_map(|clip| Sheet::first_with_clip(sheets, clip).err()).collect();
        for (state, options) in self.states.iter().map(|state| (state, &state.options)).chain(self.ways_in()) {
            let Some(tag) = &options.settings.hold else { continue };
            let lacks = state.clips(sheets).filter_map(|clip| clip.inner_tag_named(tag).err());
            errors.extend(lacks.map(|error| error.at(format!("state {:?}: `hold`", state.name))));
        }
        for edge in &self.edges {
            let endless = edge.from.iter().filter(|&&state| edge.needs_finish && !self.may_finish(state, sheets));
            errors.extend(endless.map(|&state| endless_wait(&self.states[state].name)));
            if edge.watches_steps() {
                errors.extend(self.unknown_tags_and_markers(edge, sheets));
            }
        }
        errors
    }

    fn ways_in(&self) -> impl Iterator<Item = (&Node, &OwnedPlay)> {
        self.edges.iter().map(|edge| (&self.states[edge.to], &edge.options))
    }

    /// Each state that a transition names must have its inner tag and its marker. Of any state, some one must.
    fn unknown_tags_and_markers(&self, edge: &Edge, sheets: &[Sheet]) -> Vec<Error> {
        let named =
            edge.from.iter().map(|&state| (format!("{:?}", self.states[state].name), vec![&self.states[state]]));
        let any = || self.states.iter().filter(|state| state.exits.contains(&edge.index)).collect();
        let mut errors = Vec::new();
        for (from, states) in named.chain(edge.from.is_empty().then(|| ("any state".to_owned(), any()))) {
            // A clip that is missing has been reported.
            let clips: Vec<Clip<'_>> = states.iter().flat_map(|state| state.clips(sheets)).collect();
            let tags = clips.iter().flat_map(|clip| clip.inner_tags()).map(|tag| &*tag.name).collect();
            let texts =
                clips.iter().flat_map(|clip| clip.cycle_frames().flat_map(|frame| clip.sheet().frame_data(frame)));
            let wanted: [(_, _, BTreeSet<&str>); 2] =
                [("inner tag", &edge.during, tags), ("marker", &edge.on, texts.map(|text| &**text).collect())];
            for (noun, name, known) in wanted {
                if let Some(name) = name.as_deref().filter(|name| !clips.is_empty() && !known.contains(name)) {
                    let place = format!("the transition from {from} to {:?}", self.states[edge.to].name);
                    errors.push(Error::unknown(noun, name, known).at(place));
                }
            }
        }
        errors
    }

    /// A clip that is missing counts as finished.
    fn may_finish(&self, index: usize, sheets: &[Sheet]) -> bool {
        let (state, plain) = (&self.states[index], Settings::default());
        let ways_in = self.edges.iter().filter(|edge| edge.to == index).map(|edge| &edge.options.settings);
        let mut repeats = ways_in.chain([&plain]).map(|settings| settings.repeat.or(state.options.settings.repeat));
        let is_finite = |clip: &str| !Sheet::first_with_clip(sheets, clip).is_ok_and(|(_, clip)| clip.loops());
        repeats.any(|repeat| repeat.map_or_else(|| state.plays.clips().into_iter().any(is_finite), |passes| passes > 0))
    }
}

impl Node {
    /// Those of its clips that the sheets have.
    fn clips<'a>(&self, sheets: &'a [Sheet]) -> impl Iterator<Item = Clip<'a>> {
        self.plays.clips().into_iter().filter_map(|name| sheets.iter().find_map(|sheet| sheet.find_clip(name)))
    }
}

fn endless_wait(state: &str) -> Error {
    Error::invalid(format!("a transition waits for state {state:?} to finish, but its clip is endless"))
        .help("give the tag a repeat in Aseprite, or the state the play option `repeat = 1`")
}
