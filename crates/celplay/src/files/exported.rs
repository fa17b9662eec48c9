use crate::import::aseprite::Stacking;
use crate::tools::diff::lossy::since_export;
use crate::{Change, ChangeKind, Options, Result, Sprite};
use std::path::Path;

impl Options {
    /// What exporting a native file again would change. The exporter stacks some layers otherwise than the editor.
    pub(crate) fn changes_since(&self, export: &Sprite, native: &Path) -> Result<Vec<Change>> {
        let stacked = |stacking| {
            since_export(export, &self.load_stacked(native, stacking, |file| self.read_part_of(native, file))?)
        };
        let changes = stacked(Stacking::Editor)?;
        let is_redrawn = changes.iter().any(|change| change.kind == ChangeKind::Pictures);
        for stacking in [Stacking::Exporter, Stacking::Listed].into_iter().filter(|_| is_redrawn) {
            if stacked(stacking)?.is_empty() {
                return Ok(Vec::new());
            }
        }
        Ok(changes)
    }
}
