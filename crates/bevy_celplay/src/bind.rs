//! Gives each animation its art: when it is spawned, when its asset loads, and when that is reloaded.

use crate::asset::Art;
use crate::{Aseprite, SpriteAnimation};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use std::sync::Arc;

#[cfg(feature = "ui")]
pub(crate) type IsUi = Has<Node>;
/// Without Bevy's UI, no entity has a node.
#[cfg(not(feature = "ui"))]
pub(crate) type IsUi = Has<NoNode>;
#[cfg(not(feature = "ui"))]
#[derive(Component)]
pub(crate) struct NoNode;

/// The version of each asset that animations were last given.
#[derive(Resource, Default)]
pub(crate) struct Catalogue(HashMap<AssetId<Aseprite>, Versions>);

struct Versions {
    whole: Arc<Art>,
    /// Redrawn as one slice, or without a name untrimmed for the UI. Each is made when first needed, unless that fails.
    cut: HashMap<Option<String>, Option<Arc<Art>>>,
}

impl Catalogue {
    /// Says whether any asset is new or has changed. Bevy's own asset events come too late: after the UI's layout.
    fn refresh(&mut self, assets: &Assets<Aseprite>) -> bool {
        self.0.retain(|&id, known| assets.get(id).is_some_and(|asset| Arc::ptr_eq(&asset.0, &known.whole)));
        let unchanged = self.0.len();
        for (id, Aseprite(whole)) in assets.iter() {
            self.0.entry(id).or_insert_with(|| Versions { whole: whole.clone(), cut: HashMap::new() });
        }
        self.0.len() > unchanged
    }

    fn art_for(&mut self, animation: &SpriteAnimation, is_ui: bool, images: &mut Assets<Image>) -> Option<&Arc<Art>> {
        let Versions { whole, cut } = self.0.get_mut(&animation.asset.id())?;
        if !is_ui && animation.slice.is_none() {
            return Some(whole);
        }
        let redraw = || {
            let sprite =
                animation.slice.as_ref().map_or_else(|| whole.sprite.untrimmed(), |name| whole.sprite.slice(name));
            sprite
                .and_then(|sprite| Aseprite::new(sprite, images))
                .map(|asset| asset.0)
                .map_err(|error| whole.log_once(error))
                .ok()
        };
        cut.entry(animation.slice.clone()).or_insert_with(redraw).as_ref()
    }
}

/// Adds the component that shows the animation, unless the game has spawned its own. It is blank until the asset loads.
pub(crate) fn give_picture(added: On<Add, SpriteAnimation>, kinds: Query<IsUi>, mut commands: Commands) {
    let mut entity = commands.entity(added.entity);
    if kinds.get(added.entity) == Ok(false) {
        entity.try_insert_if_new(Sprite { rect: Some(Rect::default()), ..default() });
    } else {
        #[cfg(feature = "ui")]
        entity.try_insert_if_new(ImageNode::default());
    }
}

type Animations<'w, 's, Filter> = Query<'w, 's, (&'static mut SpriteAnimation, IsUi), Filter>;

pub(crate) fn bind(
    mut animations: ParamSet<(Animations<()>, Animations<Changed<SpriteAnimation>>)>,
    mut catalogue: ResMut<Catalogue>,
    assets: Res<Assets<Aseprite>>,
    mut images: ResMut<Assets<Image>>,
) {
    let has_news = catalogue.refresh(&assets);
    let bind = |(mut animation, is_ui): (Mut<SpriteAnimation>, bool)| {
        if let Some(art) = catalogue.art_for(&animation, is_ui, &mut images)
            && !animation.is_bound_to(art)
        {
            animation.bind(art.clone());
        }
    };
    if has_news {
        animations.p0().iter_mut().for_each(bind);
    } else {
        animations.p1().iter_mut().for_each(bind);
    }
}
