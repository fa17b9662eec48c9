use super::{Name, UserData};
use std::sync::Arc;

/// A layer or group of the artist's file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: Name,
    /// Its name after those of its groups, such as `left/arm`.
    pub path: Name,
    /// The name of the group that holds it.
    pub group: Option<Name>,
    /// What the artist attached to it.
    pub user_data: UserData,
    /// Those of its cels that have user data, by rising frame.
    pub cels: Vec<Cel>,
    /// Whether the texts of its cels fire as markers. Those of a hidden layer do not.
    pub has_markers: bool,
}

/// What the artist attached to one layer on one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Cel {
    /// The frame's timeline number.
    pub frame: u32,
    /// Linked cels share it.
    pub user_data: Arc<UserData>,
}

impl Cel {
    /// The one on this timeline number, among cels that are in order.
    #[doc(hidden)]
    pub fn find(cels: &[Self], number: u32) -> Option<&Self> {
        cels.binary_search_by_key(&number, |cel| cel.frame).ok().map(|index| &cels[index])
    }
}

/// A layer or group that each instance shows or hides for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// The layer's name, which other parts may share.
    pub name: Name,
    /// The layer's path. A later part with the same one has `#2`, `#3` and so on added.
    pub path: Name,
    /// Whether the artist left it showing.
    pub visible: bool,
    /// The part that holds it, which comes earlier in [`Source::parts`](crate::Source::parts). Hiding that one hides
    /// this one.
    pub parent: Option<u32>,
}

impl Part {
    /// Whether this is its name or its path.
    #[doc(hidden)]
    pub fn answers_to(&self, name: &str) -> bool {
        *self.name == *name || *self.path == *name
    }
}
