//! Clips for tags whose frames were all empty, and so are not in an export with Ignore Empty on.

use super::{DEFAULT_DURATION_MS, TRIES_A_STEP};
use crate::import::draft::Draft;
use crate::{Frame, Limits, Result, SliceKey, Tag, Warning};

/// Gives each of these tags one blank frame with the boxes of its first. That lies past the timeline's end, so that no
/// other clip gains a step.
pub(super) fn add(Draft { source, warnings, .. }: &mut Draft, tags: &[usize], limits: &Limits) -> Result<()> {
    if tags.is_empty() {
        return Ok(());
    }
    limits.check_steps(tags.len() as u64 * source.slices.len() as u64 / TRIES_A_STEP)?;
    let end = source.tags.iter().map(|tag| tag.to.saturating_add(1)).fold(source.timeline_len(), u32::max);
    limits.check_frames(u64::from(end) + tags.len() as u64)?;
    for slice in &mut source.slices {
        slice.keys.retain(|key| key.frame < end);
        slice.keys.sort_by_key(|key| key.frame);
    }
    for (number, &index) in (end..).zip(tags) {
        let Tag { name, from, to, .. } = &mut source.tags[index];
        let message = format!(
            "tag {name:?} lacks all of its frames {from}-{to}, so their time is lost and it is one blank step of \
             {DEFAULT_DURATION_MS} ms; export with Ignore Empty off"
        );
        warnings.push(Warning::new("missing-frames", message));
        for slice in &mut source.slices {
            slice.keys.push(SliceKey { frame: number, ..slice.key_at(*from).copied().unwrap_or_default() });
        }
        let canvas = source.frames[source.frames.partition_point(|frame| frame.number < *from)].canvas;
        (*from, *to) = (number, number);
        let (pieces, data) = Default::default();
        source.frames.push(Frame { number, duration_ms: DEFAULT_DURATION_MS, canvas, pieces, data });
    }
    Ok(())
}
