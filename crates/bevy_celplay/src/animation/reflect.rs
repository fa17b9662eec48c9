//! A playback reflects as its [`PlaybackView`]. Fields that mirrored the animator would cost every entity on every
//! update, and this costs only those that are looked at.

use super::playback::Playback;
use super::view::PlaybackView;
use bevy::reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectCloneError, ReflectMut, ReflectOwned,
    ReflectRef, TypeInfo, TypeRegistration, TypeRegistry, Typed,
};
use std::any::Any;

impl PartialReflect for Playback {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        match value.try_downcast_ref::<Self>() {
            Some(other) => self.clone_from(other),
            None => self.view_mut().try_apply(value)?,
        }
        Ok(())
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        self.view().edited.reflect_ref()
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        self.view_mut().reflect_mut()
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        ReflectOwned::Struct(Box::new(self.view().edited.clone()))
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }
}

impl Reflect for Playback {
    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        value.take().map(|other| *self = other)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }
}

impl FromReflect for Playback {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        let mut playback = Self::default();
        playback.try_apply(value).ok()?;
        Some(playback)
    }
}

impl Typed for Playback {
    fn type_info() -> &'static TypeInfo {
        PlaybackView::type_info()
    }
}

impl GetTypeRegistration for Playback {
    fn get_type_registration() -> TypeRegistration {
        TypeRegistration::of::<Self>()
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<PlaybackView>();
    }
}
