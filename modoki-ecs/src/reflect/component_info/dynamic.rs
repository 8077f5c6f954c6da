use std::any::Any;
use std::fmt;

use super::ComponentInfo;
use crate::storage::BoxedComponent;
use crate::{Component, Entity, EntityError, Record, ReflectError, Value, ValueError, World};

/// A component that is on no entity, and whose type is known only at run time.
///
/// [`World::spawn_dynamic`] and [`World::insert_dynamic`] put it on one.
pub struct DynamicComponent {
    pub(super) info: ComponentInfo,
    pub(super) value: Box<dyn BoxedComponent>,
}

impl DynamicComponent {
    /// What kind of component it is.
    pub fn info(&self) -> &ComponentInfo {
        &self.info
    }

    /// The value at `path`.
    pub fn read(&self, path: &str) -> Result<Value, ReflectError> {
        self.info.read_path(&*self.value, path)
    }

    /// Writes the value at `path`.
    pub fn write(&mut self, path: &str, value: &Value) -> Result<(), ReflectError> {
        self.info.write_path(&mut *self.value, path, value)
    }

    /// Every field, as files spell them.
    pub fn read_all(&self) -> Record {
        self.info.record_of(&*self.value)
    }

    /// The component, if it is a `C`.
    pub fn downcast_ref<C: Component>(&self) -> Option<&C> {
        (&*self.value as &dyn Any).downcast_ref()
    }

    /// The component for writing, if it is a `C`.
    pub fn downcast_mut<C: Component>(&mut self) -> Option<&mut C> {
        (&mut *self.value as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn into_boxed(self) -> Box<dyn BoxedComponent> {
        self.value
    }

    pub(crate) fn insert_into(self, world: &mut World, entity: Entity) -> Result<(), EntityError> {
        self.info.0.typed.insert(world, entity, self.value)
    }
}

/// Writes the field at this index of [`ComponentInfo::fields`], for a caller that has found it.
#[inline]
pub fn write_field_at(
    component: &mut DynamicComponent,
    field: usize,
    value: &Value,
) -> Result<(), ValueError> {
    component.info.0.typed.write(&mut *component.value, field, value)
}

impl Clone for DynamicComponent {
    fn clone(&self) -> Self {
        self.info.wrap(self.info.0.typed.duplicate(&*self.value))
    }
}

impl fmt::Debug for DynamicComponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.info.name(), Value::Record(self.read_all()))
    }
}
