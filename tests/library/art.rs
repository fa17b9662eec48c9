//! Writes `.aseprite` files by the format's specification, for what the conformance sprites do not hold.

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub const HIDDEN: u16 = 0;
pub const VISIBLE: u16 = 1;
pub const IMAGE: u16 = 0;
pub const GROUP: u16 = 1;
pub const MULTIPLY: u16 = 1;

#[derive(Clone)]
pub struct Art {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    /// The duration and chunks of each.
    pub frames: Vec<(u16, Vec<Vec<u8>>)>,
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1)
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

impl Art {
    /// RGBA, with one frame of 100 ms.
    pub fn new(w: u16, h: u16) -> Self {
        Self { size: [w, h], depth: 32, flags: 1, frames: vec![(100, Vec::new())] }
    }

    pub fn frame(mut self, ms: u16) -> Self {
        self.frames.push((ms, Vec::new()));
        self
    }

    pub fn chunk(mut self, kind: u16, parts: &[Vec<u8>]) -> Self {
        self.frames.last_mut().unwrap().1.push(sized([words(&[kind]), parts.concat()].concat()));
        self
    }

    pub fn layer(self, name: &str) -> Self {
        self.layer_with(name, [VISIBLE, IMAGE, 0], 0, 255)
    }

    pub fn layer_with(self, name: &str, flags_kind_level: [u16; 3], mode: u16, opacity: u8) -> Self {
        self.chunk(0x2004, &[words(&flags_kind_level), words(&[0, 0, mode]), vec![opacity, 0, 0, 0], string(name)])
    }

    pub fn cel_with(self, layer: u16, [x, y, z_index]: [i16; 3], kind: u16, rest: &[Vec<u8>]) -> Self {
        let header = [words(&[layer, x as u16, y as u16]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]];
        self.chunk(0x2005, &[header.concat(), rest.concat()])
    }

    /// A rectangle of one colour.
    pub fn cel(self, layer: u16, [x, y, w, h]: [i16; 4], colour: [u8; 4]) -> Self {
        let pixels = colour.repeat(w as usize * h as usize);
        self.cel_with(layer, [x, y, 0], 2, &[words(&[w as u16, h as u16]), deflated(&pixels)])
    }

    pub fn link(self, layer: u16, frame: u16) -> Self {
        self.cel_with(layer, [0; 3], 1, &[words(&[frame])])
    }

    pub fn text(self, text: &str) -> Self {
        self.chunk(0x2020, &[dwords(&[1]), string(text)])
    }

    /// Forward tags: the name, first and last frame, and repeat of each.
    pub fn tags(self, tags: &[(&str, u16, u16, u16)]) -> Self {
        let tag = |&(name, from, to, repeat): &_| {
            [words(&[from, to]), vec![0], words(&[repeat]), vec![0; 10], string(name)].concat()
        };
        self.chunk(0x2018, &[words(&[tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).collect()])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = [
            words(&[0xA5E0, self.frames.len() as u16]),
            words(&self.size),
            words(&[self.depth]),
            dwords(&[self.flags]),
            words(&[70]),
        ]
        .concat();
        file.resize(124, 0);
        for (ms, chunks) in &self.frames {
            file.extend(sized(
                [words(&[0xF1FA, chunks.len() as u16, *ms, 0]), dwords(&[chunks.len() as u32]), chunks.concat()]
                    .concat(),
            ));
        }
        sized(file)
    }

    pub fn load(&self) -> celplay::Sprite {
        celplay::from_bytes(&self.bytes()).unwrap()
    }
}
