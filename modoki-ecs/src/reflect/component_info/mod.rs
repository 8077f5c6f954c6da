mod dynamic;

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::sync::Arc;

pub use self::dynamic::{DynamicComponent, write_field_at};
use super::value::key;
use super::{Assigned, Field, FieldInfo, Record, Reflect, ReflectError, Value, ValueError};
use crate::storage::BoxedComponent;
use crate::text::nearest;
use crate::{Component, Entity, EntityError, Tick, World};

/// How files spell a component, and how many a scene may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ComponentKind {
    /// An object of fields.
    Data,
    /// It has no fields, and is spelled `true`.
    Tag,
    /// Like data, but a scene has at most one.
    Resource,
}

/// A registered component: what is known about it, and the means to handle it without its type.
///
/// A *path* is a field's name in files, then any keys and indices within it: `stops.0.color`.
/// Clones are cheap and share one description.
#[derive(Clone)]
pub struct ComponentInfo(Arc<Description>);

struct Description {
    name: &'static str,
    former_names: &'static [&'static str],
    tooltip: &'static str,
    category: Option<&'static str>,
    kind: ComponentKind,
    fields: Vec<FieldInfo>,
    rust_type: (TypeId, &'static str),
    typed: Box<dyn Typed>,
}

/// The steps that need the component's type. Each `&dyn Any` is of that type.
trait Typed: Send + Sync {
    fn default(&self) -> Box<dyn BoxedComponent>;
    fn duplicate(&self, value: &dyn Any) -> Box<dyn BoxedComponent>;
    fn read(&self, value: &dyn Any, field: usize, bare: bool) -> Value;
    fn write(&self, value: &mut dyn Any, field: usize, new: &Value) -> Result<(), ValueError>;
    fn get<'w>(&self, world: &'w World, entity: Entity) -> Option<&'w dyn Any>;
    fn for_each(&self, world: &World, visit: &mut dyn FnMut(Entity, &dyn Any));
    /// Counts as a change if `edit` returns true.
    fn edit(&self, world: &mut World, entity: Entity, edit: &mut dyn FnMut(&mut dyn Any) -> bool);
    fn assign(
        &self,
        world: &mut World,
        entity: Entity,
        field: usize,
        within: &str,
        new: &Value,
    ) -> Assigned;
    fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        value: Box<dyn Any>,
    ) -> Result<(), EntityError>;
    fn remove(&self, world: &mut World, entity: Entity) -> Option<Box<dyn BoxedComponent>>;
}

const TYPED: &str = "a description is only given values of its own type";

impl<C: Component + Clone + Default> Typed for Vec<Field<C>> {
    fn default(&self) -> Box<dyn BoxedComponent> {
        Box::new(C::default())
    }

    fn duplicate(&self, value: &dyn Any) -> Box<dyn BoxedComponent> {
        Box::new(value.downcast_ref::<C>().expect(TYPED).clone())
    }

    fn read(&self, value: &dyn Any, field: usize, bare: bool) -> Value {
        let (field, value) = (&self[field], value.downcast_ref().expect(TYPED));
        if bare { field.read_bare(value) } else { field.read(value) }
    }

    fn write(&self, value: &mut dyn Any, field: usize, new: &Value) -> Result<(), ValueError> {
        self[field].write(value.downcast_mut().expect(TYPED), new)
    }

    fn get<'w>(&self, world: &'w World, entity: Entity) -> Option<&'w dyn Any> {
        Some(world.get::<C>(entity)?)
    }

    fn for_each(&self, world: &World, visit: &mut dyn FnMut(Entity, &dyn Any)) {
        for (entity, component) in &world.query::<(Entity, &C)>() {
            visit(entity, component);
        }
    }

    fn edit(&self, world: &mut World, entity: Entity, edit: &mut dyn FnMut(&mut dyn Any) -> bool) {
        if let Some(mut component) = world.get_mut::<C>(entity)
            && edit(component.untracked())
        {
            component.mark_changed();
        }
    }

    fn assign(
        &self,
        world: &mut World,
        entity: Entity,
        field: usize,
        within: &str,
        new: &Value,
    ) -> Assigned {
        let mut component = world.get_mut::<C>(entity)?;
        let assigned = self[field].assign(component.untracked(), within, new);
        if matches!(assigned, Some(Ok(true))) {
            component.mark_changed();
        }
        assigned
    }

    fn insert(
        &self,
        world: &mut World,
        entity: Entity,
        value: Box<dyn Any>,
    ) -> Result<(), EntityError> {
        world.insert(entity, *value.downcast::<C>().expect(TYPED))
    }

    fn remove(&self, world: &mut World, entity: Entity) -> Option<Box<dyn BoxedComponent>> {
        Some(Box::new(world.remove::<C>(entity)?))
    }
}

impl ComponentInfo {
    pub(super) fn of<C: Reflect + Clone + Default>() -> Self {
        let (schema, defaults) = (C::schema(), C::default());
        Self(Arc::new(Description {
            name: schema.name,
            former_names: schema.former_names,
            tooltip: schema.tooltip,
            category: schema.category,
            kind: schema.kind,
            fields: schema.fields.iter().map(|field| field.described(&defaults)).collect(),
            rust_type: (TypeId::of::<C>(), type_name::<C>()),
            typed: Box::new(schema.fields),
        }))
    }

    pub(super) fn rust_type(&self) -> (TypeId, &'static str) {
        self.0.rust_type
    }

    /// Its name in files.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Names that older files use for it.
    pub fn former_names(&self) -> &'static [&'static str] {
        self.0.former_names
    }

    /// Its doc comment.
    pub fn tooltip(&self) -> &'static str {
        self.0.tooltip
    }

    /// Where an editor lists it.
    pub fn category(&self) -> Option<&'static str> {
        self.0.category
    }

    /// Whether it is data, a tag or a resource.
    pub fn kind(&self) -> ComponentKind {
        self.0.kind
    }

    /// Its fields, in the order they are declared.
    pub fn fields(&self) -> &[FieldInfo] {
        &self.0.fields
    }

    /// The field with this name, present or former.
    pub fn field(&self, name: &str) -> Option<&FieldInfo> {
        self.fields().iter().find(|field| field.answers_to(name))
    }

    /// A new component with every field at its default.
    pub fn create(&self) -> DynamicComponent {
        self.wrap(self.0.typed.default())
    }

    /// Whether an entity has this component.
    pub fn is_on(&self, world: &World, entity: Entity) -> bool {
        self.0.typed.get(world, entity).is_some()
    }

    /// Whether any has been added, written or removed since `tick`.
    pub fn changed_since(&self, world: &World, tick: Tick) -> bool {
        world.storage.changed_since(Some(self.0.rust_type.0), tick)
    }

    /// Calls `visit` for each entity that has this component, with the values of its
    /// [fields](Self::fields).
    pub fn for_each(
        &self,
        world: &World,
        mut visit: impl FnMut(Entity, &mut dyn Iterator<Item = Value>),
    ) {
        self.0.typed.for_each(world, &mut |entity, component| {
            let read = |field| self.0.typed.read(component, field, true);
            visit(entity, &mut (0..self.fields().len()).map(read));
        });
    }

    /// A copy of an entity's component.
    pub fn copy_from(&self, world: &World, entity: Entity) -> Option<DynamicComponent> {
        Some(self.wrap(self.0.typed.duplicate(self.0.typed.get(world, entity)?)))
    }

    /// Takes the component off an entity.
    pub fn remove_from(&self, world: &mut World, entity: Entity) -> Option<DynamicComponent> {
        Some(self.wrap(self.0.typed.remove(world, entity)?))
    }

    /// Every field of an entity's component, as files spell them.
    pub fn read_all(&self, world: &World, entity: Entity) -> Option<Record> {
        Some(self.record_of(self.0.typed.get(world, entity)?))
    }

    /// The value at `path` in an entity's component.
    pub fn read(&self, world: &World, entity: Entity, path: &str) -> Result<Value, ReflectError> {
        self.read_path(self.0.typed.get(world, entity).ok_or_else(|| absent(world, entity))?, path)
    }

    /// Writes the value at `path` in an entity's component. Writing the value that is there
    /// already, or one that is refused, does not count as a change.
    pub fn write(
        &self,
        world: &mut World,
        entity: Entity,
        path: &str,
        value: &Value,
    ) -> Result<(), ReflectError> {
        let mut outcome = None;
        self.0.typed.edit(world, entity, &mut |component| {
            let before = self.read_path(component, path).ok();
            let written = outcome.insert(self.write_path(component, path, value));
            written.is_ok() && self.read_path(component, path).ok() != before
        });
        outcome.unwrap_or_else(|| Err(absent(world, entity)))
    }

    #[inline]
    pub(super) fn assign(
        &self,
        world: &mut World,
        entity: Entity,
        field: usize,
        within: &str,
        value: &Value,
    ) -> Assigned {
        self.0.typed.assign(world, entity, field, within, value)
    }

    fn wrap(&self, value: Box<dyn BoxedComponent>) -> DynamicComponent {
        DynamicComponent { info: self.clone(), value }
    }

    fn record_of(&self, component: &dyn Any) -> Record {
        let entry = |(at, field): (usize, &FieldInfo)| {
            (key(field.name), self.0.typed.read(component, at, false))
        };
        Record(self.fields().iter().enumerate().map(entry).collect())
    }

    /// The index of the field that `path` starts with, and the rest of the path.
    pub(super) fn split<'p>(
        &self,
        path: &'p str,
    ) -> Result<(usize, Option<&'p str>), ReflectError> {
        let (name, rest) =
            path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let index =
            self.fields().iter().position(|field| field.answers_to(name)).ok_or_else(|| {
                let nearest = nearest(name, self.fields().iter().map(|field| field.name));
                self.unknown_field(path, nearest.map(Into::into))
            })?;
        Ok((index, rest))
    }

    fn read_path(&self, component: &dyn Any, path: &str) -> Result<Value, ReflectError> {
        let (field, rest) = self.split(path)?;
        let mut value = self.0.typed.read(component, field, rest.is_some());
        match rest {
            Some(rest) => self.descend(&mut value, path, rest).map(std::mem::take),
            None => Ok(value),
        }
    }

    fn write_path(
        &self,
        component: &mut dyn Any,
        path: &str,
        new: &Value,
    ) -> Result<(), ReflectError> {
        let (field, rest) = self.split(path)?;
        let written = match rest {
            Some(rest) => {
                let mut whole = self.0.typed.read(component, field, true);
                *self.descend(&mut whole, path, rest)? = new.clone();
                self.0.typed.write(component, field, &whole)
            }
            None => self.0.typed.write(component, field, new),
        };
        let (component, field) = (self.name(), self.fields()[field].name);
        written.map_err(|error| ReflectError::InvalidValue { component, field, error })
    }

    fn descend<'v>(
        &self,
        field: &'v mut Value,
        path: &str,
        rest: &str,
    ) -> Result<&'v mut Value, ReflectError> {
        let mut walked = path.len() - rest.len();
        rest.split('.').try_fold(field, |value, step| {
            if value.get(step).is_none() {
                let keys = value.as_record().into_iter().flat_map(Record::iter).map(|(key, _)| key);
                let nearest = nearest(step, keys).map(|key| format!("{}{key}", &path[..walked]));
                return Err(self.unknown_field(path, nearest));
            }
            walked += step.len() + 1;
            Ok(value.get_mut(step).expect("checked above"))
        })
    }

    pub(super) fn unknown_field(&self, path: &str, nearest: Option<String>) -> ReflectError {
        ReflectError::UnknownField { component: self.name(), path: path.into(), nearest }
    }
}

fn absent(world: &World, entity: Entity) -> ReflectError {
    let error =
        if world.contains(entity) { EntityError::NotMatched } else { EntityError::NotFound };
    error(entity).into()
}

impl fmt::Debug for ComponentInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ComponentInfo").field(&self.name()).finish()
    }
}
