//! Edits that wait until nothing borrows the world.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::VecDeque;

use crate::collections::TypeMap;
use crate::{Bundle, Entity, EntityError, Hierarchy, World};

/// Queues edits to the world's structure, to be made in order by [`World::apply_commands`]: in an
/// app, when the priority changes.
///
/// A command for an entity that has died by then does nothing.
pub struct Commands<'w> {
    pub(crate) queue: &'w RefCell<CommandQueue>,
    pub(crate) hierarchy: &'w Hierarchy,
}

impl Commands<'_> {
    /// Spawns an entity. The handle can be stored and given further commands at once.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.hierarchy.slots.reserve();
        self.run(move |world| world.spawn_reserved(entity, bundle));
        entity
    }

    /// Spawns an entity for each bundle, and returns their handles.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        bundles.into_iter().map(|bundle| self.spawn(bundle)).collect()
    }

    /// See [`World::insert`].
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) -> &mut Self {
        self.edit(move |world| world.insert(entity, bundle))
    }

    /// See [`World::remove`].
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> &mut Self {
        self.run(move |world| drop(world.remove::<B>(entity)))
    }

    /// See [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) -> &mut Self {
        self.run(move |world| _ = world.despawn(entity))
    }

    /// See [`World::set_parent`]. A move that would make a cycle is left out, with a warning.
    pub fn set_parent(&mut self, child: Entity, parent: impl Into<Option<Entity>>) -> &mut Self {
        let parent = parent.into();
        self.edit(move |world| world.set_parent(child, parent))
    }

    /// See [`World::set_name`].
    pub fn set_name(&mut self, entity: Entity, name: impl Into<String>) -> &mut Self {
        let name = name.into();
        self.edit(move |world| world.set_name(entity, &name))
    }

    /// See [`World::set_active`].
    pub fn set_active(&mut self, entity: Entity, active: bool) -> &mut Self {
        self.edit(move |world| world.set_active(entity, active))
    }

    /// See [`World::set_sort_order`].
    pub fn set_sort_order(&mut self, entity: Entity, sort_order: f64) -> &mut Self {
        self.edit(move |world| world.set_sort_order(entity, sort_order))
    }

    /// Queues any other use of the world.
    pub fn run(&mut self, command: impl FnOnce(&mut World) + Send + 'static) -> &mut Self {
        self.queue.borrow_mut().push(command);
        self
    }

    fn edit(
        &mut self,
        edit: impl FnOnce(&mut World) -> Result<(), EntityError> + Send + 'static,
    ) -> &mut Self {
        self.run(|world| {
            if let Err(EntityError::Cycle { child, parent }) = edit(world) {
                let (child, parent) = (world.describe(child), world.describe(parent));
                world.warn(format!(
                    "{child} stays where it is: under {parent} it would be its own ancestor"
                ));
            }
        })
    }
}

/// Commands in order. Each type has a lane of its own, so none is boxed, and a queue that has
/// warmed up allocates nothing.
#[derive(Default)]
pub(crate) struct CommandQueue {
    order: VecDeque<Ticket>,
    lanes: Vec<Box<dyn Any + Send>>,
    lane_by_type: TypeMap<usize>,
}

struct Ticket {
    lane: usize,
    run: fn(&mut World, usize),
}

impl CommandQueue {
    fn push<C: FnOnce(&mut World) + Send + 'static>(&mut self, command: C) {
        let lane = *self.lane_by_type.entry(TypeId::of::<C>()).or_insert_with(|| {
            self.lanes.push(Box::new(VecDeque::<C>::new()));
            self.lanes.len() - 1
        });
        self.lane::<C>(lane).push_back(command);
        let run = |world: &mut World, lane| {
            let command = world.commands.get_mut().lane::<C>(lane).pop_front();
            command.expect("each ticket has a command")(world);
        };
        self.order.push_back(Ticket { lane, run });
    }

    fn lane<C: 'static>(&mut self, lane: usize) -> &mut VecDeque<C> {
        self.lanes[lane].downcast_mut().expect("a lane has the type that its key implies")
    }

    /// Takes one command at a time, so those behind one that panics stay queued.
    #[inline]
    pub(crate) fn apply(world: &mut World) {
        while let Some(Ticket { lane, run }) = world.commands.get_mut().order.pop_front() {
            run(world, lane);
        }
    }
}
