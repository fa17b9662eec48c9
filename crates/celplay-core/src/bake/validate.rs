use crate::{Error, ErrorKind, Frame, Limits, Result, Source, Tag, Warning};

/// Clip ids are 16 bits wide, as is the count of tags in Aseprite's own files.
const MOST_TAGS: usize = u16::MAX as usize;

pub(super) fn source(source: &Source, limits: &Limits) -> Result<()> {
    if source.frames.is_empty() {
        return Err(Error::invalid("the sprite has no frames").help("export at least one frame"));
    }
    if !source.frames.is_sorted_by(|a, b| a.number < b.number) {
        return Err(Error::invalid("the frames' numbers do not rise"));
    }
    limits.check_frames(source.timeline_len().into())?;
    if source.tags.len() > MOST_TAGS {
        let message = format!("it has {} tags, and the limit is {MOST_TAGS}", source.tags.len());
        return Err(Error::new(ErrorKind::Limit, message));
    }
    if let Some((_, part)) = (0..).zip(&source.parts).find(|(index, part)| part.parent >= Some(*index)) {
        return Err(Error::invalid(format!("part {:?} comes before the part that holds it", part.name)));
    }
    for each in &source.frames {
        frame(each, source, limits).map_err(|error| error.at(format!("frame {}", each.number)))?;
    }
    Error::all(source.tags.iter().filter_map(|each| tag(each, source, limits).err()))
}

fn frame(frame: &Frame, source: &Source, limits: &Limits) -> Result<()> {
    if frame.duration_ms == 0 {
        return Err(Error::invalid("its duration is 0 ms").help("give it at least 1 ms"));
    }
    if frame.pieces.iter().any(|piece| piece.part >= Some(source.parts.len() as u32)) {
        return Err(Error::invalid("it draws a part that does not exist"));
    }
    limits.check_size(frame.canvas)
}

fn tag(tag: &Tag, source: &Source, limits: &Limits) -> Result<()> {
    let Tag { name, from, to, .. } = tag;
    if from > to {
        return Err(Error::invalid(format!("tag {name:?} runs from frame {from} back to frame {to}"))
            .help("put the lower number first, and set the tag's direction to reverse"));
    }
    if tag.is_clip && frames_held(tag, source) == 0 {
        let held = source.frames.len();
        let message =
            format!("tag {name:?} needs frames {from}-{to}, but none is among the {held} that the file holds");
        return Err(Error::new(ErrorKind::Ambiguous, message)
            .help("export all frames with Ignore Empty off, or choose the tag under Frames instead of a selection"));
    }
    limits.check_frames(u64::from(*to) + 1).map_err(|error| error.at(format!("tag {name:?}")))
}

fn frames_held(tag: &Tag, source: &Source) -> u32 {
    (source.frames_before(tag.to.saturating_add(1)) - source.frames_before(tag.from)) as u32
}

pub(super) fn warn_of_missing_frames(source: &Source, warnings: &mut Vec<Warning>) {
    for tag in source.tags.iter().filter(|tag| tag.is_clip) {
        let missing = tag.to - tag.from + 1 - frames_held(tag, source);
        if missing > 0 {
            let Tag { name, from, to, .. } = tag;
            let message = format!(
                "tag {name:?} lacks {missing} of its frames {from}-{to}, so their time is lost; \
                 export all frames, and not a selection, with Ignore Empty off"
            );
            warnings.push(Warning::new("missing-frames", message));
        }
    }
}
