//! The stores of an app, reached without their types.

use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;

use modoki_ecs::{FieldInfo, FieldType, FieldValue, Value, ValueError, World};
use modoki_store::{Store, Writer};

use crate::owned::{Name, Owner};

/// A resource. They are in the order they were added.
#[derive(Default)]
pub(crate) struct Stores(pub(crate) Vec<StoreEntry>);

pub(crate) struct StoreEntry {
    pub(crate) name: Name,
    pub(crate) added_by: Owner,
    pub(crate) resource_type: TypeId,
    /// The name of the type that it holds.
    pub(crate) state_type: &'static str,
    pub(crate) fields: Vec<FieldInfo>,
    pub(crate) typed: &'static dyn Typed,
    /// The state at one version, since many bindings read one store in every tick.
    snapshot: RefCell<Option<(u64, Value)>>,
    lineage: RefCell<Lineage>,
}

/// Keeps versions rising when game code puts a new `Store` in the place of the old.
#[derive(Default)]
pub(crate) struct Lineage {
    /// Of the store that was last seen.
    writer: Option<Box<dyn Any + Send>>,
    base: u64,
    latest: u64,
}

/// The steps that need the store's type. A store whose resource is gone counts as unchanging.
pub(crate) trait Typed: Sync {
    fn version(&self, world: &World, lineage: &mut Lineage) -> Option<u64>;
    fn read(&self, world: &World) -> Value;
    fn write(&self, world: &mut World, state: &Value) -> Result<(), ValueError>;
    fn has_writes(&self, world: &World) -> bool;
    fn drain(&self, world: &mut World);
    fn discard_writes(&self, world: &mut World);
    fn notify(&self, world: &mut World);
    fn remove(&self, world: &mut World);
}

struct Of<T>(std::marker::PhantomData<fn() -> T>);

impl<T: FieldValue + Send> Of<T> {
    fn edit(world: &mut World, edit: impl FnOnce(&mut Store<T>)) {
        if let Some(store) = world.resource_mut::<Store<T>>() {
            edit(store.into_inner());
        }
    }
}

impl<T: FieldValue + Send> Typed for Of<T> {
    fn version(&self, world: &World, lineage: &mut Lineage) -> Option<u64> {
        let store: &Store<T> = world.resource()?;
        let known = lineage.writer.as_ref().and_then(|writer| writer.downcast_ref::<Writer<T>>());
        if !known.is_some_and(|writer| writer.writes_to(store)) {
            lineage.writer = Some(Box::new(store.writer()));
            lineage.base = lineage.latest + 1;
        }
        lineage.latest = lineage.base + store.version();
        Some(lineage.latest)
    }

    fn read(&self, world: &World) -> Value {
        world.resource().map_or(Value::Null, |store: &Store<T>| store.to_value())
    }

    fn write(&self, world: &mut World, state: &Value) -> Result<(), ValueError> {
        T::from_value(state).map(|state| Self::edit(world, |store| **store = state))
    }

    fn has_writes(&self, world: &World) -> bool {
        world.resource().is_some_and(Store::<T>::has_writes)
    }

    fn drain(&self, world: &mut World) {
        Self::edit(world, Store::drain);
    }

    fn discard_writes(&self, world: &mut World) {
        if let Some(mut store) = world.resource_mut::<Store<T>>() {
            store.untracked().discard_writes();
        }
    }

    fn notify(&self, world: &mut World) {
        if let Some(mut store) = world.resource_mut::<Store<T>>() {
            store.untracked().notify();
        }
    }

    fn remove(&self, world: &mut World) {
        world.remove_resource::<Store<T>>();
    }
}

impl StoreEntry {
    pub(crate) fn of<T: FieldValue + Send>(name: Name, added_by: Owner) -> Self {
        let fields = match T::field_type() {
            FieldType::Record(fields) => fields,
            _ => Vec::new(),
        };
        let typed = &Of::<T>(std::marker::PhantomData);
        let (resource_type, snapshot) = (TypeId::of::<Store<T>>(), RefCell::default());
        Self {
            name,
            added_by,
            resource_type,
            state_type: type_name::<T>(),
            fields,
            typed,
            snapshot,
            lineage: RefCell::default(),
        }
    }

    /// It rises with each change. `None` if the resource is gone.
    pub(crate) fn version(&self, world: &World) -> Option<u64> {
        self.typed.version(world, &mut self.lineage.borrow_mut())
    }

    pub(crate) fn field(&self, name: &str) -> Option<&FieldInfo> {
        self.fields.iter().find(|field| field.answers_to(name))
    }

    pub(crate) fn with_state<R>(&self, world: &World, look: impl FnOnce(&Value) -> R) -> Option<R> {
        let version = self.version(world)?;
        let mut snapshot = self.snapshot.borrow_mut();
        snapshot.take_if(|(taken_at, _)| *taken_at != version);
        Some(look(&snapshot.get_or_insert_with(|| (version, self.typed.read(world))).1))
    }
}

impl Stores {
    pub(crate) fn of(world: &World) -> &[StoreEntry] {
        world.resource().map_or(&[], |stores: &Self| &stores.0)
    }

    /// The steps of the store at `index`, which do not borrow the world.
    pub(crate) fn at(world: &World, index: usize) -> Option<&'static dyn Typed> {
        Self::of(world).get(index).map(|store| store.typed)
    }
}
