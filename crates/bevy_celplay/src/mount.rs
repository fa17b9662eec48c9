use crate::draw::FlipSystems;
use crate::{CelplaySystems, SpriteAnimation};
use bevy::prelude::*;
use celplay::Error;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Mount>().add_observer(dismount).add_systems(
        PostUpdate,
        ride.in_set(CelplaySystems::Draw).after(FlipSystems).run_if(any_with_component::<Mount>),
    );
}

/// Makes a child of an animation ride on one of its painted points, and turn and flip with it.
///
/// The child keeps its own z and the size of its scale. It is hidden on frames that lack the point.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Default)]
#[require(Transform, Visibility, WasHidden)]
pub struct Mount {
    /// The point that carries it.
    pub point: String,
    /// The point that its right side is turned to.
    pub aim: Option<String>,
    /// The [layer](crate::AnimationLayer) that has those points, if not the parent's own animation.
    pub layer: Option<String>,
    /// Whether it is this that has hidden the entity, and not the game. A new one does not know yet.
    has_hidden: Option<bool>,
}

/// Outlasts a [`Mount`] that the game replaces, to tell the next whether that one had hidden the entity.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct WasHidden(bool);

impl Mount {
    /// On this point.
    pub fn on(point: &str) -> Self {
        Self { point: point.into(), ..default() }
    }

    /// Turned to this point.
    #[must_use]
    pub fn aimed_at(self, point: &str) -> Self {
        Self { aim: Some(point.into()), ..self }
    }

    /// With the points of this layer.
    #[must_use]
    pub fn in_layer(self, layer: &str) -> Self {
        Self { layer: Some(layer.into()), ..self }
    }

    fn seat(&self, parent: &SpriteAnimation) -> Option<Transform> {
        let carrier = self.layer.as_ref().map_or(Some(parent), |name| Some(&**parent.layer(name)?))?;
        let pose = carrier.pose()?;
        let sheets = carrier.animator()?.sheets();
        let known = sheets.iter().flat_map(celplay::Sheet::slices).map(|slice| &*slice.name);
        for name in self.aim.iter().chain([&self.point]) {
            if pose.point(name).is_none() && !known.clone().any(|known| known == name) {
                carrier.log_once(Error::unknown("point", name, known.clone()));
            }
        }
        carrier.mount(&self.point, self.aim.as_deref())
    }
}

type Rider =
    (&'static mut Mount, &'static ChildOf, &'static mut Transform, &'static mut Visibility, &'static mut WasHidden);

pub(crate) fn ride(mut riders: Query<Rider>, carriers: Query<&SpriteAnimation>) {
    for (mount, child_of, mut place, mut visibility, mut was_hidden) in &mut riders {
        let seat = carriers.get(child_of.parent()).ok().and_then(|parent| mount.seat(parent));
        if let Some(seat) = seat {
            let translation = seat.translation.with_z(place.translation.z);
            place.set_if_neq(Transform { translation, scale: place.scale.abs() * seat.scale, ..seat });
        }
        let mut has_hidden = mount.has_hidden.unwrap_or(was_hidden.0);
        if seat.is_none() && *visibility != Visibility::Hidden {
            (*visibility, has_hidden) = (Visibility::Hidden, true);
        } else if seat.is_some() && has_hidden {
            (*visibility, has_hidden) = (Visibility::Inherited, false);
        }
        mount.map_unchanged(|mount| &mut mount.has_hidden).set_if_neq(Some(has_hidden));
        was_hidden.set_if_neq(WasHidden(has_hidden));
    }
}

fn dismount(removed: On<Remove, Mount>, mut riders: Query<(&mut WasHidden, &mut Visibility)>) {
    if let Ok((mut was_hidden, mut visibility)) = riders.get_mut(removed.entity)
        && std::mem::take(&mut was_hidden.0)
    {
        *visibility = Visibility::Inherited;
    }
}
