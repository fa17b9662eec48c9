//! Tells a name that is only absent just now from one that the artist never used.

use crate::animator::Member;
use celplay::{Error, Result, Sheet};

impl Member {
    /// A sprite need not have a primary box, so that name is always right.
    pub fn check_box(&self, name: &str) -> Result<()> {
        if self.flat.inner().sheets().iter().any(|sheet| *sheet.rules().hitbox == *name) {
            return Ok(());
        }
        self.check("box", name, |sheet| sheet.slices().iter().filter(|slice| !slice.is_point).map(|slice| &*slice.name))
    }

    pub fn check_point(&self, name: &str) -> Result<()> {
        self.check("point or slice", name, |sheet| sheet.slices().iter().map(|slice| &*slice.name))
    }

    pub fn check_inner_tag(&self, name: &str) -> Result<()> {
        if self.sprites.iter().any(|sprite| sprite.has_inner_tag(name)) {
            return Ok(());
        }
        self.check("inner tag", name, inner_tags)
    }

    fn check<'a, Names>(&'a self, noun: &str, name: &str, names_of: impl Fn(&'a Sheet) -> Names) -> Result<()>
    where
        Names: Iterator<Item = &'a str>,
    {
        let mut known = self.flat.inner().sheets().iter().flat_map(&names_of);
        if known.any(|known| known == name) {
            return Ok(());
        }
        Err(unknown(noun, name, &mut self.flat.inner().sheets().iter().flat_map(&names_of)))
    }
}

pub fn inner_tags(sheet: &Sheet) -> impl Iterator<Item = &str> {
    sheet.clips().flat_map(|clip| clip.inner_tags()).map(|tag| &*tag.name)
}

#[cold]
fn unknown(noun: &str, name: &str, known: &mut dyn Iterator<Item = &str>) -> Error {
    let mut seen = foldhash::HashSet::default();
    Error::unknown(noun, name, known.filter(|known| seen.insert(*known)))
}
