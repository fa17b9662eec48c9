use super::{Animator, Blend, Snapshot};
use crate::{Error, Event, Name, Result, Ticks};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Layer<T> {
    name: Name,
    order: i32,
    weight: f32,
    animator: T,
}

impl<T> Layer<T> {
    fn holding<U>(&self, animator: U) -> Layer<U> {
        Layer { name: self.name.clone(), order: self.order, weight: self.weight, animator }
    }
}

/// Several named animators on one entity, so that the legs can run while the arms shoot.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// In drawing order.
    layers: Vec<Layer<Animator>>,
}

/// The state of [`Layers`], by name. The feature `serde` can save it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LayersSnapshot {
    layers: Vec<Layer<Snapshot>>,
}

impl Layers {
    /// Adds an animator with weight 1, in place of any of that name. A higher order draws later, and so does the
    /// later added of two with the same order.
    pub fn insert(&mut self, name: &str, order: i32, animator: Animator) {
        self.remove(name);
        self.layers.push(Layer { name: name.into(), order, weight: 1.0, animator });
        self.layers.sort_by_key(|layer| layer.order);
    }

    /// Takes an animator out.
    pub fn remove(&mut self, name: &str) -> Option<Animator> {
        let index = self.layers.iter().position(|layer| &*layer.name == name)?;
        Some(self.layers.remove(index).animator)
    }

    /// The animator of this name.
    pub fn get(&self, name: &str) -> Result<&Animator> {
        Ok(&self.layers[self.index_of(name)?].animator)
    }

    /// The animator of this name, to play on.
    pub fn get_mut(&mut self, name: &str) -> Result<&mut Animator> {
        let index = self.index_of(name)?;
        Ok(&mut self.layers[index].animator)
    }

    /// Sets how strongly a layer is drawn, from 0 to 1. At 0 it is not drawn, but plays on.
    pub fn set_weight(&mut self, name: &str, weight: f32) -> Result<()> {
        let index = self.index_of(name)?;
        self.layers[index].weight = if weight.is_nan() { 0.0 } else { weight.clamp(0.0, 1.0) };
        Ok(())
    }

    /// Moves a layer in the drawing order.
    pub fn set_order(&mut self, name: &str, order: i32) -> Result<()> {
        let index = self.index_of(name)?;
        self.layers[index].order = order;
        self.layers.sort_by_key(|layer| layer.order);
        Ok(())
    }

    /// Every layer's name and animator, in drawing order, such as to flip or reload them all.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Animator)> {
        self.layers.iter_mut().map(|layer| (&*layer.name, &mut layer.animator))
    }

    /// Advances them all, and gives the events with their layer's name.
    pub fn advance(&mut self, dt: impl Into<Ticks>) -> impl Iterator<Item = (&str, Event)> {
        let dt = dt.into();
        for layer in &mut self.layers {
            layer.animator.tick(dt);
        }
        self.layers.iter().flat_map(|layer| layer.animator.events().map(|event| (&*layer.name, event)))
    }

    /// What to draw, bottom first, with its layer's name. Fades and the layers' weights are both allowed for.
    pub fn blend(&self) -> impl Iterator<Item = (&str, Blend<'_>)> {
        self.layers.iter().filter(|layer| layer.weight > 0.0).flat_map(|layer| {
            layer.animator.blend().map(|Blend { pose, weight, alpha }| {
                (&*layer.name, Blend { pose, weight: weight * layer.weight, alpha: alpha * layer.weight })
            })
        })
    }

    /// The state of every layer.
    pub fn snapshot(&self) -> LayersSnapshot {
        LayersSnapshot { layers: self.layers.iter().map(|layer| layer.holding(layer.animator.snapshot())).collect() }
    }

    /// Restores each saved layer into the one of its name, and drops any others. After an error nothing is changed.
    pub fn restore(&mut self, saved: &LayersSnapshot) -> Result<()> {
        let restore = |saved: &Layer<Snapshot>| {
            let mut animator = self.get(&saved.name)?.clone();
            animator.restore(&saved.animator)?;
            Ok(saved.holding(animator))
        };
        self.layers = saved.layers.iter().map(restore).collect::<Result<_>>()?;
        Ok(())
    }

    fn index_of(&self, name: &str) -> Result<usize> {
        let names = self.layers.iter().map(|layer| &*layer.name);
        names.clone().position(|known| known == name).ok_or_else(|| Error::unknown("layer", name, names))
    }
}
