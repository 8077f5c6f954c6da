//! The read side: values that a UI, a scenario or a tool asks for by name.

use std::any::TypeId;
use std::fmt;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Value, ValueError, World};

use crate::failure::catch;
use crate::owned::Owned;
use crate::source::Source;
use crate::stores::{StoreEntry, Stores};

/// A resource.
#[derive(Default)]
pub(crate) struct Sources(pub(crate) Owned<Source>);

/// Reaches stores and read sources by name. It is implemented for [`World`].
///
/// A name is a store's field, as in `score`, with the store's name in front if several have it, as
/// in `hud.score`, and any keys and indices behind, as in `items.0.price`. Without a store's name,
/// the store that was added last wins. If no store has the field, it is a read source's name.
pub trait NamedValues: sealed::Sealed {
    /// The value of this name. An unknown name warns once, with the nearest known one.
    fn value(&self, name: &str) -> Option<Value>;

    /// Like [`value`](Self::value), but returns the error and does not warn.
    fn try_value(&self, name: &str) -> Result<Value, NameError>;

    /// Writes a store's field. Writing the value that is there does not count as a change.
    fn set_value(&mut self, name: &str, value: impl Into<Value>) -> Result<(), NameError>;

    /// Every store's fields, with the store's name in front, and then the read sources.
    fn value_names(&self) -> Vec<String>;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for modoki_ecs::World {}
}

/// Why a value could not be read or written by name. Nothing changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum NameError {
    /// No store and no read source has the name, though one may have a name that is close.
    #[non_exhaustive]
    Unknown { name: String, nearest: Option<String> },
    /// The field exists, but at present has no such key or index within it.
    #[non_exhaustive]
    Absent { name: String },
    /// A read source, or a field marked `read_only`, was to be written.
    #[non_exhaustive]
    ReadOnly { name: String },
    /// The value does not fit the field.
    #[non_exhaustive]
    Invalid { name: String, error: ValueError },
    /// The read source panicked.
    #[non_exhaustive]
    Failed { name: String, cause: String },
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name, nearest } => {
                let hint = did_you_mean(nearest.as_deref());
                write!(f, "no store field or read source is named `{name}`{hint}")
            }
            Self::Absent { name } => write!(f, "there is nothing at `{name}` at present"),
            Self::ReadOnly { name } => write!(f, "`{name}` can only be read"),
            Self::Invalid { name, error } => write!(f, "`{name}`: {error}"),
            Self::Failed { name, cause } => write!(f, "read source `{name}` failed: {cause}"),
        }
    }
}

impl std::error::Error for NameError {}

/// Where a name leads within a store.
struct Place<'a> {
    store: &'a StoreEntry,
    /// `None` for the whole store.
    field: Option<&'a modoki_ecs::FieldInfo>,
    within: &'a str,
}

impl<'a> Place<'a> {
    fn find(world: &'a World, name: &'a str) -> Option<Self> {
        let in_store = |store: &'a StoreEntry, path: &'a str| {
            let (field, within) = path.split_once('.').unwrap_or((path, ""));
            Some(Self { store, field: Some(store.field(field)?), within })
        };
        let stores = || Stores::of(world).iter().rev();
        let qualified = |store: &'a StoreEntry| {
            let path = name.strip_prefix(&*store.name)?.strip_prefix('.')?;
            let is_record = !store.fields.is_empty();
            if is_record {
                in_store(store, path)
            } else {
                Some(Self { store, field: None, within: path })
            }
        };
        let whole = |store: &'a StoreEntry| {
            (store.name == name).then_some(Self { store, field: None, within: "" })
        };
        (stores().find_map(qualified))
            .or_else(|| stores().find_map(|store| in_store(store, name)))
            .or_else(|| stores().find_map(whole))
    }

    fn steps(&self) -> impl Iterator<Item = &str> {
        self.field.map(|field| field.name).into_iter().chain(self.within.split_terminator('.'))
    }
}

impl NamedValues for World {
    fn value(&self, name: &str) -> Option<Value> {
        let warn = |error: &NameError| {
            if !matches!(error, NameError::Absent { .. }) {
                self.warn(error.to_string());
            }
        };
        self.try_value(name).inspect_err(warn).ok()
    }

    fn try_value(&self, name: &str) -> Result<Value, NameError> {
        if let Some(place) = Place::find(self, name) {
            let found = place
                .store
                .with_state(self, |state| place.steps().try_fold(state, Value::get).cloned());
            return found.flatten().ok_or_else(|| NameError::Absent { name: name.to_owned() });
        }
        let source = source(self, name).ok_or_else(|| unknown(self, name))?;
        catch(|| source.with(self, Value::clone))
            .map_err(|cause| NameError::Failed { name: name.to_owned(), cause })
    }

    fn set_value(&mut self, name: &str, value: impl Into<Value>) -> Result<(), NameError> {
        let place = match Place::find(self, name) {
            Some(place) if !place.field.is_some_and(|field| field.is_read_only) => place,
            None if source(self, name).is_none() => return Err(unknown(self, name)),
            _ => return Err(NameError::ReadOnly { name: name.to_owned() }),
        };
        let (typed, value) = (place.store.typed, value.into());
        let mut state = typed.read(self);
        let slot = place.steps().try_fold(&mut state, Value::get_mut);
        let slot = slot.ok_or_else(|| NameError::Absent { name: name.to_owned() })?;
        if *slot == value {
            return Ok(());
        }
        *slot = value;
        typed
            .write(self, &state)
            .map_err(|error| NameError::Invalid { name: name.to_owned(), error })
    }

    fn value_names(&self) -> Vec<String> {
        let in_stores = Stores::of(self).iter().flat_map(|store| {
            let fields = store.fields.iter().map(|field| format!("{}.{}", store.name, field.name));
            fields.chain(store.fields.is_empty().then(|| store.name.to_string()))
        });
        let sources = self.resource::<Sources>().into_iter().flat_map(|sources| sources.0.iter());
        in_stores.chain(sources.map(|(name, _)| name.to_owned())).collect()
    }
}

/// Where a name's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a store, so it changes only when [`StoreChanges`] has this bit.
    Store(u64),
    /// In a read source, which may give another at any time.
    Source,
}

/// Shows `look` a name's value, if it has one, without copying it or explaining a miss.
pub fn peek_value(world: &World, name: &str, look: impl FnOnce(&Value)) -> Option<Home> {
    if let Some(place) = Place::find(world, name) {
        place.store.with_state(world, |state| place.steps().try_fold(state, Value::get).map(look));
        let index = Stores::of(world).iter().position(|store| std::ptr::eq(store, place.store));
        return index.map(|index| Home::Store(store_bit(index)));
    }
    let source = source(world, name)?;
    catch(|| source.with(world, look)).ok().map(|()| Home::Source)
}

/// Tells which stores have been written.
#[derive(Debug, Default)]
pub struct StoreChanges(Vec<(TypeId, Option<u64>)>);

impl StoreChanges {
    /// A bit for each store written since the last call. If one came or went, every bit.
    pub fn take(&mut self, world: &World) -> u64 {
        let stores = Stores::of(world);
        let now = stores.iter().map(|store| (store.resource_type, store.version(world)));
        if !self.0.iter().map(|seen| seen.0).eq(stores.iter().map(|store| store.resource_type)) {
            self.0 = now.collect();
            return u64::MAX;
        }
        let pairs = self.0.iter_mut().zip(now).enumerate();
        let written = pairs
            .filter_map(|(at, (seen, now))| (std::mem::replace(seen, now) != now).then_some(at));
        written.fold(0, |bits, index| bits | store_bit(index))
    }
}

/// Past 64 stores, some share a bit.
fn store_bit(index: usize) -> u64 {
    1 << (index % 64)
}

fn source<'w>(world: &'w World, name: &str) -> Option<&'w Source> {
    world.resource::<Sources>()?.0.get(name)
}

fn unknown(world: &World, name: &str) -> NameError {
    let full_names = world.value_names();
    let fields = Stores::of(world).iter().flat_map(|store| &store.fields).map(|field| field.name);
    let nearest =
        nearest(name, full_names.iter().map(String::as_str).chain(fields.map(|it| it as &str)));
    NameError::Unknown { name: name.to_owned(), nearest: nearest.map(str::to_owned) }
}
