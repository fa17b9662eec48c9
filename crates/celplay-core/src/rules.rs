use crate::Limits;
use std::borrow::Cow;

/// The primary box and the winning pivot, unless the rules name others.
pub(crate) const USUAL_SLICE: &str = "hitbox";

/// The choices that baking leaves to the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The name of the one clip of a sprite that has no tags. Default `default`.
    pub default_clip: Cow<'static, str>,
    /// The slice that is the primary box. Default `hitbox`.
    pub hitbox: Cow<'static, str>,
    /// The slice whose pivot wins, or whose centre is taken if it has none. By default `hitbox` wins, if it has a pivot.
    pub pivot: Option<String>,
    /// The point that is the origin of every frame that has it, in place of the pivot.
    pub origin: Option<String>,
    /// Whether a tag within another plays with its own direction and repeat, as in the editor. Default true.
    pub inner_tags: bool,
    /// The most that a sprite may ask for.
    pub limits: Limits,
}

impl Default for Rules {
    fn default() -> Self {
        let (default_clip, hitbox) = ("default".into(), USUAL_SLICE.into());
        Self { default_clip, hitbox, pivot: None, origin: None, inner_tags: true, limits: Limits::default() }
    }
}
