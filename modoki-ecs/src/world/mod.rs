//! The world. Its methods are grouped into a file for each subject.

mod entities;
mod hierarchy;
mod reflection;
mod resources;
mod swap;

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use crate::commands::CommandQueue;
use crate::events::Events;
use crate::resources::Resources;
use crate::storage::Storage;
use crate::{
    Commands, Component, Hierarchy, IntoSystem, Query, QueryData, QueryFilter, ReadOnlyData,
    Registry, System, SystemError, Tick, Warnings,
};

/// Entities and their components, with the resources, events and commands that go with them.
///
/// Worlds share nothing, so any number can run side by side. A world can move to another thread,
/// and is used by one thread at a time.
pub struct World {
    pub(crate) storage: Storage,
    pub(crate) resources: Resources,
    pub(crate) events: Events,
    pub(crate) commands: RefCell<CommandQueue>,
    pub(crate) identity: Identity,
    pub(crate) swap_count: u64,
    registry: Registry,
    warnings: Warnings,
    /// For a staging world: the world that it can replace, and that one's swap count.
    staged_for: Option<(Identity, u64)>,
}

/// Equal only to its clones. Holding one keeps its address from being reused.
#[derive(Clone, Default)]
pub(crate) struct Identity(Arc<()>);

impl PartialEq for Identity {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("entities", &self.entity_count()).finish_non_exhaustive()
    }
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::with_hierarchy(Hierarchy::new())
    }

    fn with_hierarchy(hierarchy: Hierarchy) -> Self {
        Self {
            storage: Storage::new(hierarchy),
            resources: Resources::default(),
            events: Events::default(),
            commands: RefCell::default(),
            identity: Identity::default(),
            swap_count: 0,
            registry: Registry::default(),
            warnings: Warnings::default(),
            staged_for: None,
        }
    }

    /// Reports a problem that need not stop the game. Each distinct text is logged once.
    pub fn warn(&self, message: impl AsRef<str>) {
        self.warnings.warn(message);
    }

    /// The problems reported so far.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}

/// Queries and changes.
impl World {
    /// Reads the data `D` of every entity that has it. Its matching tables are remembered.
    pub fn query<D: ReadOnlyData + 'static>(&self) -> Query<'_, D> {
        self.storage.query()
    }

    /// Like [`query`](Self::query), for the entities that pass `F`.
    pub fn query_filtered<D: ReadOnlyData + 'static, F: QueryFilter>(&self) -> Query<'_, D, F> {
        self.storage.query()
    }

    /// Like [`query`](Self::query), for writing.
    ///
    /// # Panics
    /// If `D` borrows one component twice, once for writing.
    pub fn query_mut<D: QueryData + 'static>(&mut self) -> Query<'_, D> {
        self.storage.query_mut()
    }

    /// Like [`query_mut`](Self::query_mut), for the entities that pass `F`.
    ///
    /// # Panics
    /// As that does.
    pub fn query_filtered_mut<D: QueryData + 'static, F: QueryFilter>(
        &mut self,
    ) -> Query<'_, D, F> {
        self.storage.query_mut()
    }

    /// A tick that every change so far is at or before, and every later change is after.
    ///
    /// Pass it to [`Query::since`] or [`changed_since`](Self::changed_since) later on.
    #[inline]
    pub fn checkpoint(&self) -> Tick {
        self.storage.clock.advance()
    }

    /// Whether any `C` has been added, written or removed since `tick`.
    ///
    /// It looks only at blocks of rows that have been moved, or borrowed for writing, since then.
    pub fn changed_since<C: Component>(&self, tick: Tick) -> bool {
        self.storage.changed_since(Some(TypeId::of::<C>()), tick)
    }
}

/// Systems, commands and events.
impl World {
    /// Runs `function` as a new [`System`], and applies its commands.
    pub fn run<M>(&mut self, function: impl IntoSystem<M>) -> Result<(), SystemError> {
        let result = System::new(self, function)?.run(self);
        self.apply_commands();
        result
    }

    /// Queues edits while the world is borrowed, as it is during a query.
    pub fn commands(&self) -> Commands<'_> {
        Commands { queue: &self.commands, hierarchy: self.hierarchy() }
    }

    /// Makes the queued edits in order, and those that they queue in turn.
    #[inline]
    pub fn apply_commands(&mut self) {
        CommandQueue::apply(self);
    }

    /// Sends an event, as an [`EventWriter`](crate::EventWriter) does.
    pub fn send_event<E: Send + 'static>(&mut self, event: E) {
        let channel = self.events.channel();
        self.events.writer(&channel).send(event);
    }

    /// The events of type `E` that the last [`publish_events`](Self::publish_events) published.
    pub fn events<E: Send + 'static>(&self) -> &[E] {
        self.events.last_batch()
    }

    /// Makes the events sent so far readable, and drops those that every reader has had.
    ///
    /// An app calls it at the start of each tick.
    pub fn publish_events(&mut self) {
        self.events.publish();
        self.storage.trim_feeds();
    }
}
