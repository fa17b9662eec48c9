use super::{Cel, Name, UserData};
use crate::{PixelPoint, PixelRect};

/// A named rectangle that may move, appear and vanish along the timeline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slice {
    /// Its name, which another slice may share.
    pub name: Name,
    /// Its keys, by rising frame. Each holds until the next.
    pub keys: Vec<SliceKey>,
    /// What the artist attached to it.
    pub user_data: UserData,
    /// For a painted box or point, the cels whose data stands in for that, by rising frame.
    pub cels: Vec<Cel>,
    /// True for a `point:` layer, of whose bounds only the centre counts.
    pub is_point: bool,
}

/// A slice's shape from one frame on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SliceKey {
    /// The timeline number from which it holds.
    pub frame: u32,
    /// The rectangle on the canvas. While it is empty the slice is absent.
    pub bounds: PixelRect,
    /// The nine-patch centre, from the corner of `bounds`.
    pub center: Option<PixelRect>,
    /// The pivot, from the corner of `bounds`.
    pub pivot: Option<PixelPoint>,
}

impl Slice {
    /// Its data on this timeline number: its cel's, or else its own.
    pub fn data_at(&self, number: u32) -> &UserData {
        Cel::find(&self.cels, number).map_or(&self.user_data, |cel| &cel.user_data)
    }

    /// The key that holds on this timeline number, unless the slice is absent there.
    pub fn key_at(&self, number: u32) -> Option<&SliceKey> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.frame <= number)];
        begun.last().filter(|key| !key.bounds.is_empty())
    }
}
