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
        let mut reached = [[0; 4]; 256];
        reached.iter_mut().zip(&self.colours).for_each(|(entry, &colour)| *entry = colour);
        reached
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
        let end = self.colours.len().min((last as usize).saturating_add(1));
        let entries = self.colours.get_mut(first as usize..end).unwrap_or_default();
        // Where no colour has a name, as is usual, the entries are all of one length.
        if let (stored, []) = chunk.0.as_chunks()
            && stored.len() == entries.len()
        {
            entries.iter_mut().zip(stored).for_each(|(entry, &[_, _, r, g, b, a])| *entry = [r, g, b, a]);
            return Ok(());
        }
        for entry in entries {
            let [flags, _, r, g, b, a] = chunk.array()?;
            *entry = [r, g, b, a];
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
            let entries = self.colours.get_mut(first..first + count).unwrap_or_default();
            entries.iter_mut().zip(colours).for_each(|(entry, &[r, g, b])| *entry = [r, g, b, 255]);
            if six_bits {
                let channels = entries.iter_mut().flat_map(|entry| &mut entry[..3]);
                channels.for_each(|channel| *channel = *channel << 2 | (*channel & 63) >> 4);
            }
        }
        Ok(())
    }
}
