//! Gives each animation its art: when it is spawned, when its asset loads, and when that is reloaded.

use crate::asset::Art;
use crate::{Aseprite, SpriteAnimation, log_once};
use bevy::platform::collections::{HashMap, HashSet};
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

/// Assets redrawn as one slice, or untrimmed for the UI. Each is made when first needed. `None` if that failed.
#[derive(Resource, Default)]
pub(crate) struct Variants(HashMap<AssetAndSlice, Option<Arc<Art>>>);

type AssetAndSlice = (AssetId<Aseprite>, Option<String>);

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
    mut notices: MessageReader<AssetEvent<Aseprite>>,
    mut variants: ResMut<Variants>,
    assets: Res<Assets<Aseprite>>,
    mut images: ResMut<Assets<Image>>,
) {
    let mut renewed = HashSet::new();
    for notice in notices.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = notice {
            variants.0.retain(|(asset, _), _| asset != id);
        }
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = notice {
            renewed.insert(*id);
        }
    }
    let mut bind = |(mut animation, is_ui): (Mut<SpriteAnimation>, bool)| {
        let Some(Aseprite(whole)) = assets.get(&animation.asset) else { return };
        let art = if is_ui || animation.slice.is_some() {
            let variant = variants.0.entry((animation.asset.id(), animation.slice.clone())).or_insert_with(|| {
                let sprite =
                    animation.slice.as_ref().map_or_else(|| whole.sprite.untrimmed(), |name| whole.sprite.slice(name));
                sprite
                    .and_then(|sprite| Aseprite::new(sprite, &mut images))
                    .map(|asset| asset.0)
                    .inspect_err(log_once)
                    .ok()
            });
            variant.as_ref()
        } else {
            Some(whole)
        };
        if let Some(art) =
            art.filter(|art| !animation.player.as_ref().is_some_and(|player| Arc::ptr_eq(&player.art, art)))
        {
            animation.bind(art.clone());
        }
    };
    if renewed.is_empty() {
        animations.p1().iter_mut().for_each(bind);
    } else {
        animations.p0().iter_mut().for_each(&mut bind);
    }
}
