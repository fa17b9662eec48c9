use crate::{Error, Name, PixelPoint, PixelRect, Result};

/// A cursor over little-endian fields. Reading past the end is an error.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(ends_early)
    }

    #[inline]
    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.take(count).map(drop)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(*array)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    #[inline]
    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    pub fn long(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn point(&mut self) -> Result<PixelPoint> {
        Ok(PixelPoint::new(self.long()?, self.long()?))
    }

    /// Aseprite holds sizes as signed numbers, and counts a negative one as empty.
    pub fn rect(&mut self) -> Result<PixelRect> {
        Ok(PixelRect::new(self.long()?, self.long()?, self.long()?.max(0) as u32, self.long()?.max(0) as u32))
    }

    pub fn string(&mut self) -> Result<Name> {
        let len = self.word()?;
        Ok(String::from_utf8_lossy(self.take(len.into())?).into())
    }

    /// A block that begins with its own length, which counts those four bytes too.
    #[inline]
    pub fn sized_block(&mut self) -> Result<Self> {
        let len = self.dword()?.checked_sub(4).ok_or_else(|| damaged("a block is shorter than its own header"))?;
        self.take(len as usize).map(Self)
    }
}

#[cold]
fn ends_early() -> Error {
    damaged("the data ends early, so the file is cut off or damaged")
}

#[cold]
pub(super) fn damaged(message: impl Into<String>) -> Error {
    Error::invalid(message).help("save it again from Aseprite, or restore it from version control")
}
