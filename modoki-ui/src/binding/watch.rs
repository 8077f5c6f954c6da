//! Follows one value, and allocates only when it changes.

use std::fmt::Display;

use modoki_ecs::{Entity, Tick, Value, World};
use modoki_frame::__private::{Home, peek_value};
use modoki_frame::NamedValues;

use crate::UiBinding;
use crate::list::Row;

/// The world, as the bindings of one entity read it.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub world: &'a World,
    pub entity: Entity,
    /// A bit for each store that has been written.
    pub written: u64,
    /// When the bindings were last read.
    pub since: Tick,
}

impl Reader<'_> {
    pub(super) fn warn(self, problem: impl Display) {
        self.world.warn(format!("{}: UIBinding: {problem}", self.world.describe(self.entity)));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unread,
    Unknown,
    In(Home),
    Constant,
}

/// A named value.
pub(super) struct Watch {
    name: String,
    state: State,
    value: Option<Value>,
}

impl Watch {
    /// An empty name watches nothing.
    pub(super) fn new(name: &str, row: Option<&Row>) -> Option<Self> {
        let (state, value) = match row {
            _ if name.is_empty() => return None,
            Some(row) if name == "index" => (State::Constant, Some(row.index())),
            _ => (State::Unread, None),
        };
        Some(Self { name: Row::qualify(row, name).concat(), state, value })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self.state, State::Unread | State::Unknown)
    }

    /// The bit of the store that it is in, or `None` if it can change while no store does.
    pub(super) fn store(&self) -> Option<u64> {
        match self.state {
            State::Constant => Some(0),
            State::In(Home::Store(bit)) => Some(bit),
            _ => None,
        }
    }

    /// Says whether it has changed.
    pub(super) fn refresh(&mut self, reader: Reader<'_>) -> bool {
        if self.store().is_some_and(|bit| bit & reader.written == 0) {
            return false;
        }
        let (mut is_there, mut has_changed) = (false, false);
        let home = peek(reader.world, &self.name, |value| {
            is_there = true;
            if self.value.as_ref() != Some(value) {
                (self.value, has_changed) = (Some(value.clone()), true);
            }
        });
        has_changed |= self.value.take_if(|_| !is_there).is_some();
        let state = home.map_or(State::Unknown, State::In);
        if std::mem::replace(&mut self.state, state) == state {
            return has_changed;
        }
        if let (None, Err(error)) = (home, reader.world.try_value(&self.name)) {
            reader.warn(error);
        }
        true
    }
}

/// Adds `length` to the names within a list.
fn peek(world: &World, name: &str, mut look: impl FnMut(&Value)) -> Option<Home> {
    let mut length = None;
    let list = name
        .strip_suffix(".length")
        .and_then(|list| peek_value(world, list, |list| length = list.as_list().map(<[_]>::len)));
    match length {
        Some(length) => {
            look(&Value::from(length as u64));
            list
        }
        None => peek_value(world, name, look),
    }
}

/// The component's field that a highlight depends on.
#[derive(Default)]
pub(super) struct FieldWatch {
    /// The entity that was read, if it had the component. `None` before the first look.
    holder: Option<Option<Entity>>,
    pub value: Option<Value>,
}

impl FieldWatch {
    /// Says whether it has changed.
    pub(super) fn refresh(&mut self, binding: &UiBinding, reader: Reader<'_>) -> bool {
        let world = reader.world;
        let Some(info) = world.registry().get(&binding.highlight_component) else {
            if self.holder.replace(None).is_none()
                && let Err(error) = world.registry().find(&binding.highlight_component)
            {
                reader.warn(error);
            }
            return false;
        };
        let target = binding.highlight_target.guid();
        let holder = target.map_or(Some(reader.entity), |guid| world.find_by_guid(guid));
        let holder = holder.filter(|&entity| info.is_on(world, entity));
        if self.holder.replace(holder) == Some(holder) && !info.changed_since(world, reader.since) {
            return false;
        }
        let read = |entity| info.read(world, entity, &binding.highlight_property);
        let value = holder.and_then(|entity| read(entity).map_err(|error| reader.warn(error)).ok());
        crate::node::replace_if_different(&mut self.value, value)
    }
}
