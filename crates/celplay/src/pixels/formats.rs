//! Image files of any format that an export may have. All but PNG need the feature `image-formats`.

use super::{Image, PNG_SIGNATURE};
use crate::{Error, Limits, Result, Size};
use std::path::Path;

/// How a file begins that Git LFS has not fetched.
pub(crate) const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Why these bytes are not the file that they were read as, if they are one of the usual substitutes for it.
pub(crate) fn substitute(bytes: &[u8]) -> Option<Error> {
    let start = bytes.trim_ascii_start();
    let is_html = |mark: &[u8]| start.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
    let (message, help) = if bytes.is_empty() {
        ("the file is empty", "save or export it again")
    } else if bytes.starts_with(LFS_POINTER) {
        ("it is a Git LFS pointer, and not the file itself", "run `git lfs pull`")
    } else if is_html(b"<!doctype html") || is_html(b"<html") {
        ("it is a web page, and not the file itself", "check its address, and download or serve the raw file")
    } else {
        return None;
    };
    Some(Error::invalid(message).help(help))
}

/// Whether it is of a format that is left for the engine to decode.
pub(crate) fn is_foreign(file: &Path, bytes: &[u8]) -> bool {
    #[cfg(feature = "image-formats")]
    if reader(file, bytes).is_some() {
        return false;
    }
    let is_named_png = file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("png"));
    !bytes.starts_with(PNG_SIGNATURE) && !is_named_png && substitute(bytes).is_none()
}

/// The size in an image's header, if that can be read.
#[cfg_attr(not(feature = "image-formats"), expect(unused_variables))]
pub(crate) fn size_of(file: &Path, bytes: &[u8]) -> Option<Size> {
    #[cfg(feature = "image-formats")]
    if let Some(reader) = reader(file, bytes) {
        return reader.into_dimensions().ok().map(|(w, h)| Size::new(w, h));
    }
    Image::png_size(bytes)
}

/// Its size is checked against the limits first.
pub(crate) fn decode(file: &Path, bytes: &[u8], limits: &Limits) -> Result<Image> {
    substitute(bytes).map_or(Ok(()), Err)?;
    #[cfg(feature = "image-formats")]
    if let Some(mut reader) = reader(file, bytes) {
        size_of(file, bytes).map_or(Ok(()), |size| limits.check_size(size))?;
        let mut allowed = image::Limits::default();
        allowed.max_alloc = Some(limits.pixel_bytes);
        reader.limits(allowed);
        let damaged = |cause| Error::invalid(format!("it is not a whole image: {cause}")).help("export it again");
        let rgba = reader.decode().map_err(damaged)?.into_rgba8();
        return Image::from_rgba(Size::new(rgba.width(), rgba.height()), &rgba);
    }
    if is_foreign(file, bytes) {
        return Err(Error::invalid("it is of an image format that celplay cannot read here").help("export it as .png"));
    }
    Image::from_png(bytes, limits)
}

/// The content tells the format, or else the name does, because a TGA has no signature.
#[cfg(feature = "image-formats")]
fn reader<'a>(file: &Path, bytes: &'a [u8]) -> Option<image::ImageReader<std::io::Cursor<&'a [u8]>>> {
    let format = image::guess_format(bytes).or_else(|_| image::ImageFormat::from_path(file)).ok()?;
    let is_read = format.reading_enabled() && format != image::ImageFormat::Png;
    is_read.then(|| image::ImageReader::with_format(std::io::Cursor::new(bytes), format))
}
