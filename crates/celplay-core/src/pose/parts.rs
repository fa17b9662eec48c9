use crate::{Name, Sheet};

/// The parts that one instance shows or hides against the artist's choice. It goes by name, so it outlives a reload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PartVisibility(Vec<(Name, bool)>);

impl PartVisibility {
    pub(super) const AS_DRAWN: &Self = &Self(Vec::new());

    /// Shows or hides the parts of this name or path. Where two calls reach one part, the later counts.
    pub fn set(&mut self, part: &str, visible: bool) {
        let known = self.0.iter().position(|(name, _)| &**name == part);
        let name = known.map_or_else(|| part.into(), |index| self.0.remove(index).0);
        self.0.push((name, visible));
    }

    /// Whether the part with this index shows: it, and every part that holds it.
    #[doc(hidden)]
    pub fn shows(&self, sheet: &Sheet, part: u32) -> bool {
        let part_at = |index: u32| sheet.parts().get(index as usize);
        std::iter::successors(part_at(part), |part| part_at(part.parent?)).all(|part| {
            self.0.iter().rfind(|(name, _)| part.answers_to(name)).map_or(part.visible, |&(_, chosen)| chosen)
        })
    }
}
