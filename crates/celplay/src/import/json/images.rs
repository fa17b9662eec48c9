//! The search for an export's images, one file at a time.

use crate::pixels;
use crate::sprite::ImageName;
use crate::{Error, Image, Limits, Page, PixelRect, Result, Size, Warning};
use std::path::{Path, PathBuf};

type File = (PathBuf, Vec<u8>);

#[derive(Debug)]
pub(crate) struct ImageSearch {
    export: PathBuf,
    /// The caller's image for the first page.
    given: Option<PathBuf>,
    limits: Limits,
    /// Those that are still to be settled, the next one last.
    names: Vec<ImageName>,
    stage: Stage,
    pub pages: Vec<Page>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug)]
enum Stage {
    /// Tries the places where the image may be, of which this many have been tried.
    Seeking(usize),
    /// The image that was found is not named for the export, which may be a copy. Asks for one that is.
    AskingForOwnImage(File),
    /// With both of those, asks whether the first has an export of its own.
    AskingForOriginal(File, File),
}

impl ImageSearch {
    pub fn new(export: &Path, mut names: Vec<ImageName>, given: Option<PathBuf>, limits: Limits) -> Self {
        names.reverse();
        let (export, pages, warnings) = (export.to_owned(), Vec::with_capacity(names.len()), Vec::new());
        Self { export, given, limits, names, stage: Stage::Seeking(0), pages, warnings }
    }

    pub fn wanted(&self) -> Option<PathBuf> {
        match &self.stage {
            Stage::Seeking(_) if self.given.is_some() => self.given.clone(),
            Stage::Seeking(tried) => self.names.last()?.candidates(&self.export).into_iter().nth(*tried),
            Stage::AskingForOwnImage((named, _)) => Some(self.export.with_extension(named.extension()?)),
            Stage::AskingForOriginal((named, _), _) => Some(named.with_extension("json")),
        }
    }

    pub fn supply(&mut self, bytes: Option<Vec<u8>>) -> Result<()> {
        let (Some(path), Some(name)) = (self.wanted(), self.names.last_mut()) else { return Ok(()) };
        if self.given.take().is_some() {
            name.mark = None;
            let bytes = bytes.ok_or_else(|| Error::io("read", &path, "there is no such file"))?;
            return self.settle(Some((path, bytes)));
        }
        let may_be_copy = name.mark.is_none() && path.extension().is_some() && self.export.file_name().is_some();
        let fits =
            |bytes: &[u8]| pixels::size_of(&path, bytes).is_some_and(|size| name.size.is_none_or(|own| own == size));
        self.stage = match (std::mem::replace(&mut self.stage, Stage::Seeking(0)), bytes) {
            (Stage::Seeking(tried), None) => Stage::Seeking(tried + 1),
            (Stage::Seeking(_), Some(bytes))
                if may_be_copy && !self.export.with_extension("").eq(&path.with_extension("")) =>
            {
                Stage::AskingForOwnImage((path, bytes))
            }
            (Stage::Seeking(_), Some(bytes)) => return self.settle(Some((path, bytes))),
            (Stage::AskingForOwnImage(named), Some(own)) if fits(&own) => Stage::AskingForOriginal(named, (path, own)),
            (Stage::AskingForOriginal((named, _), own), Some(_)) => {
                let [named, original, taken] = [&named, &path, &own.0].map(|path| path.display());
                let message = format!("it names the image {named}, which belongs to {original}, so {taken} is used");
                self.warnings.push(Warning::new("copied-export", message));
                return self.settle(Some(own));
            }
            (Stage::AskingForOwnImage(named) | Stage::AskingForOriginal(named, _), _) => {
                return self.settle(Some(named));
            }
        };
        if self.wanted().is_none() { self.settle(None) } else { Ok(()) }
    }

    /// Ends the search. A page that was not supplied is missing.
    pub fn finish(&mut self) -> Result<()> {
        while !self.names.is_empty() {
            match std::mem::replace(&mut self.stage, Stage::Seeking(0)) {
                Stage::Seeking(_) => self.settle(None)?,
                Stage::AskingForOwnImage(named) | Stage::AskingForOriginal(named, _) => self.settle(Some(named))?,
            }
        }
        Ok(())
    }

    fn settle(&mut self, found: Option<File>) -> Result<()> {
        self.stage = Stage::Seeking(0);
        let Some(name) = self.names.pop() else { return Ok(()) };
        let page = match found {
            Some(found) => self.page(&name, found)?,
            None => Page::missing(self.export.clone(), name),
        };
        self.pages.push(page);
        Ok(())
    }

    fn page(&self, name: &ImageName, (file, bytes): File) -> Result<Page> {
        self.limits.check_file_bytes(bytes.len() as u64).map_err(|error| error.in_file(&file))?;
        let mark = Image::png_mark(&bytes).filter(|mark| mark.starts_with("pack "));
        if name.mark.as_deref().zip(mark).is_some_and(|(recorded, mark)| recorded != mark) {
            let message = format!("its page {} is from another run of `celplay pack`", file.display());
            return Err(Error::invalid(message).help("pack it again").in_file(&self.export));
        }
        let size = pixels::size_of(&file, &bytes);
        size.map_or(Ok(()), |size| self.limits.check_size(size)).map_err(|error| error.in_file(&file))?;
        let page = Page::found(file.clone(), size.or(name.size), bytes, self.limits);
        match size.zip(name.size) {
            Some((size, stated)) if size != stated && !is_padded(&page, size, stated)? => {
                let message = format!("its image {} is {size}, but meta.size says {stated}", file.display());
                Err(Error::invalid(message).help("export the JSON and its image again, together").in_file(&self.export))
            }
            _ => Ok(page),
        }
    }
}

/// Whether a page is the stated image with blank room added, as a tool does that wants powers of two.
fn is_padded(page: &Page, size: Size, stated: Size) -> Result<bool> {
    let stated = PixelRect::from(stated);
    Ok(PixelRect::from(size).contains(stated)
        && page.image()?.whole().painted_bounds().is_none_or(|painted| stated.contains(painted)))
}
