use super::ImageName;
use crate::pixels;
use crate::{Error, ErrorKind, Image, Limits, Result, Size};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// One texture of a sprite: pixels that celplay drew, or the image file of an export. Clones share one copy.
#[derive(Clone, Debug)]
pub struct Page(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    content: Content,
    hash: OnceLock<u64>,
}

#[derive(Debug)]
enum Content {
    Drawn(Image),
    Found { file: PathBuf, size: Option<Size>, encoded: Vec<u8>, limits: Limits, decoded: Box<OnceLock<Result<Image>>> },
    Missing { export: PathBuf, name: ImageName },
}

impl Page {
    fn new(content: Content) -> Self {
        Self(Arc::new(Shared { content, hash: OnceLock::new() }))
    }

    pub(crate) fn found(file: PathBuf, size: Option<Size>, encoded: Vec<u8>, limits: Limits) -> Self {
        Self::new(Content::Found { file, size, encoded, limits, decoded: Box::default() })
    }

    pub(crate) fn missing(export: PathBuf, name: ImageName) -> Self {
        Self::new(Content::Missing { export, name })
    }

    /// Its size. That is unknown only for an export that does not state it, when its image is missing too.
    pub fn size(&self) -> Option<Size> {
        match &self.0.content {
            Content::Drawn(image) => Some(image.size()),
            Content::Found { size, .. } => *size,
            Content::Missing { name, .. } => name.size,
        }
    }

    /// The image file of an export, if it was found, and that file's bytes, for an engine that decodes by itself.
    pub fn file(&self) -> Option<(&Path, &[u8])> {
        match &self.0.content {
            Content::Found { file, encoded, .. } => Some((file, encoded)),
            _ => None,
        }
    }

    /// Like [`file`](Self::file), but only if the image is of a format that celplay does not decode.
    pub fn foreign_file(&self) -> Option<(&Path, &[u8])> {
        self.file().filter(|(file, bytes)| pixels::is_foreign(file, bytes))
    }

    /// For an export whose image was not found or not supplied, the places where it may be, in order.
    pub fn candidates(&self) -> Vec<PathBuf> {
        match &self.0.content {
            Content::Missing { export, name } => name.candidates(export),
            _ => Vec::new(),
        }
    }

    /// Whether it has no pixels to give. Frames and clips load all the same.
    pub fn is_missing(&self) -> bool {
        matches!(self.0.content, Content::Missing { .. })
    }

    /// A number that is equal for pages of the same content, so that they can share a texture. It decodes no image,
    /// and may differ in another version of celplay.
    pub fn content_hash(&self) -> Result<u64> {
        let bytes = self.file().map_or_else(|| self.image().map(Image::rgba), |(_, bytes)| Ok(bytes))?;
        Ok(*self.0.hash.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            (bytes, self.size().map(|size| size.w)).hash(&mut hasher);
            hasher.finish()
        }))
    }

    /// Its pixels. An export's image is decoded at the first call.
    pub fn image(&self) -> Result<&Image> {
        match &self.0.content {
            Content::Drawn(image) => Ok(image),
            Content::Found { file, encoded, limits, decoded, .. } => {
                let decode = || pixels::decode(file, encoded, limits).map_err(|error| error.in_file(file));
                decoded.get_or_init(decode).as_ref().map_err(Error::clone)
            }
            Content::Missing { export, .. } if export.as_os_str().is_empty() => {
                Err(Error::new(ErrorKind::Io, "its image is missing, because it was loaded from memory")
                    .help("load it by its path, or supply its image during the import"))
            }
            Content::Missing { export, .. } => {
                let places: Vec<String> = self.candidates().iter().map(|path| path.display().to_string()).collect();
                let looked =
                    if places.is_empty() { String::new() } else { format!(": there is no {}", places.join(" or ")) };
                Err(Error::new(ErrorKind::Io, format!("its image is missing{looked}"))
                    .help("put the exported image beside the JSON, or name it with the option `image`")
                    .in_file(export))
            }
        }
    }
}

impl From<Image> for Page {
    fn from(image: Image) -> Self {
        Self::new(Content::Drawn(image))
    }
}
