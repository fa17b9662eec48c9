use super::bytes::Bytes;
use crate::Result;
use crate::pixels::Pixel;

const BLACK: Pixel = [0, 0, 0, 255];
/// The header counts colours in 16 bits.
const LONGEST: usize = 1 << 16;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Palette {
    pub colours: Vec<Pixel>,
}

impl Palette {
    /// The header's count of 0 means 256.
    pub fn black(count: u16) -> Self {
        Self { colours: vec![BLACK; if count == 0 { 256 } else { count.into() }] }
    }

    /// The colours that an 8-bit index can reach. An index past the palette's end is transparent, as in Aseprite.
    pub fn by_index(&self) -> [Pixel; 256] {
        std::array::from_fn(|index| self.colours.get(index).copied().unwrap_or_default())
    }

    fn resize(&mut self, len: usize) {
        self.colours.resize(len.min(LONGEST), BLACK);
    }

    pub fn read(&mut self, mut chunk: Bytes<'_>) -> Result<()> {
        const HAS_NAME: u8 = 1;
        let (len, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        if len > 0 {
            self.resize(len as usize);
        }
        for index in first as usize..self.colours.len().min((last as usize).saturating_add(1)) {
            let [flags, _, colour @ ..] = chunk.array::<6>()?;
            self.colours[index] = colour;
            if flags & HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    pub fn read_old(&mut self, mut chunk: Bytes<'_>, six_bits: bool) -> Result<()> {
        let mut first = 0;
        for _ in 0..chunk.word()? {
            // Aseprite counts the skip from the start of the packet before, and not from its end.
            first += usize::from(chunk.byte()?);
            let count = usize::from(chunk.byte()?.wrapping_sub(1)) + 1;
            if first + count > self.colours.len() {
                self.resize(first + count);
            }
            let colours = chunk.take(3 * count)?.as_chunks::<3>().0;
            for (entry, colour) in self.colours.iter_mut().skip(first).zip(colours) {
                let [r, g, b] =
                    colour.map(|channel| if six_bits { channel << 2 | (channel & 63) >> 4 } else { channel });
                *entry = [r, g, b, 255];
            }
        }
        Ok(())
    }
}
