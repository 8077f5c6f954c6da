use std::borrow::Cow;

use modoki_ecs::{FieldValue, IntoSystem, Reflect, Value, World};
use modoki_store::Store;

use super::{App, Plugin};
use crate::action_spec::ActionConfig;
use crate::hash::AddedParts;
use crate::managers::Entry;
use crate::owned::Owner;
use crate::pipeline::When;
use crate::simulation::Simulation;
use crate::source::Source;
use crate::stores::{StoreEntry, Stores};
use crate::system_config::Seal;
use crate::{
    ActionSpec, Failure, IntoSystemConfig, Manager, Priority, Service, SetupError, SystemName,
};

/// Setting up. These calls chain, so one that fails is logged and kept in
/// [`setup_errors`](Self::setup_errors), and has no other effect.
impl App {
    /// Builds a plugin into the app.
    pub fn add_plugin(&mut self, plugin: impl Plugin) -> &mut Self {
        plugin.build(self);
        self
    }

    /// Lets scene files and tools name the component `C`.
    pub fn register<C: Reflect + Clone + Default>(&mut self) -> &mut Self {
        let result = self.world_mut().register::<C>();
        self.keep_error(result.map_err(SetupError::Registration))
    }

    /// Adds a resource, in place of any of its type.
    pub fn insert_resource(&mut self, resource: impl Send + 'static) -> &mut Self {
        self.world_mut().insert_resource(resource);
        self
    }

    /// What could not be added. A host refuses to start an app that has any.
    pub fn setup_errors(&self) -> &[SetupError] {
        &self.setup_errors
    }

    fn keep_error(&mut self, result: Result<(), SetupError>) -> &mut Self {
        if let Err(error) = result {
            log::error!(target: "modoki", "{error}");
            self.setup_errors.push(error);
        }
        self
    }
}

/// Systems.
impl App {
    /// Adds a system, in place of any of the same [name](IntoSystemConfig::named).
    ///
    /// Systems run by priority, then by `before` and `after`, then in the order they were added.
    pub fn add_system<M>(
        &mut self,
        priority: Priority,
        system: impl IntoSystemConfig<M>,
    ) -> &mut Self {
        let result = self.try_add_system(priority, system);
        self.keep_error(result)
    }

    /// Like [`add_system`](Self::add_system), but returns the error.
    pub fn try_add_system<M>(
        &mut self,
        priority: Priority,
        system: impl IntoSystemConfig<M>,
    ) -> Result<(), SetupError> {
        let Simulation { runner, pipeline, .. } = &mut self.simulation;
        pipeline.add(runner, self.owner, (priority, When::EveryTick), system.into_config(Seal))
    }

    /// Adds a system that mirrors stores into entities. It runs once at first, and then only when
    /// a store among its parameters has been written, or the scene swapped. Its priority is just
    /// below [`PROJECTION`](Priority::PROJECTION), so the UI shows its work in the same tick.
    ///
    /// ```
    /// use modoki_ecs::prelude::*;
    /// use modoki_frame::{App, Store};
    /// use modoki_transform::Transform;
    ///
    /// #[derive(FieldValue, Default)]
    /// struct Tank {
    ///     level: f64,
    /// }
    ///
    /// fn show_level(tank: Res<Store<Tank>>, mut gauges: Query<&mut Transform>) {
    ///     gauges.iter_mut().for_each(|mut gauge| gauge.scale.y = tank.level);
    /// }
    ///
    /// App::new().add_store("tank", Tank::default()).add_projection(show_level);
    /// ```
    pub fn add_projection<M>(&mut self, system: impl IntoSystemConfig<M>) -> &mut Self {
        let Simulation { runner, pipeline, .. } = &mut self.simulation;
        let when = (Priority::PROJECTION - 1, When::StoreChanges(None));
        let result = pipeline.add(runner, self.owner, when, system.into_config(Seal));
        self.keep_error(result)
    }

    /// Removes a system or a projection, with its actions, and says whether there was one.
    pub fn remove_system<M>(&mut self, system: impl SystemName<M>) -> bool {
        let Simulation { runner, pipeline, .. } = &mut self.simulation;
        pipeline.remove(runner, self.owner, &system.system_name(Seal))
    }

    /// The systems' names and priorities, in the order they run.
    pub fn systems(&self) -> impl Iterator<Item = (&str, Priority)> {
        self.simulation.pipeline.systems()
    }

    /// Sets the reset hook, which puts the game back in order after a failure. It is called right
    /// after an action, a manager or a job fails, and after the first failure in a row of a system.
    pub fn on_failure(&mut self, reset: impl FnMut(&mut World, &Failure) + 'static) -> &mut Self {
        let replaced = self.simulation.runner.reset.replace(Box::new(reset));
        if let Some(game) = self.game_being_set_up() {
            game.displaced_reset.get_or_insert(replaced);
        }
        self
    }

    /// Adds a hook that runs when the running game ends: after its managers are disposed, and
    /// before its other parts are removed. Hooks run newest first. Without a game it never runs.
    pub fn on_teardown(&mut self, hook: impl FnOnce(&mut Self) + 'static) -> &mut Self {
        if let Some(game) = &mut self.game {
            game.teardown.push(Box::new(hook));
        }
        self
    }
}

/// Actions and read sources. One that is added under a name in use covers the other, until it goes.
impl App {
    /// Has `handler` run for each [`Action`](crate::Action) of this name. It is a system, which
    /// may take `Res<Action>`.
    pub fn add_action<M>(
        &mut self,
        spec: impl Into<ActionSpec>,
        handler: impl IntoSystem<M>,
    ) -> &mut Self {
        let runner = &mut self.simulation.runner;
        let built = ActionConfig::new(spec.into(), handler).build(&mut runner.world);
        let result = built.map(|handler| runner.add_handlers(self.owner, [handler]));
        self.keep_error(result)
    }

    /// Undoes [`add_action`](Self::add_action), and says whether there was anything to undo. A
    /// game can cover the engine's actions, but not remove them.
    pub fn remove_action(&mut self, name: &str) -> bool {
        !self.simulation.runner.handlers.take(removable(self.owner, name)).is_empty()
    }

    /// The actions that are in force, by name.
    pub fn actions(&self) -> impl Iterator<Item = &ActionSpec> {
        self.simulation.runner.handlers.iter().map(|(_, handler)| &handler.spec)
    }

    /// Adds a getter that [`NamedValues`](crate::NamedValues) calls on demand.
    pub fn add_source<V: Into<Value>>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        read: impl Fn(&World) -> V + Send + 'static,
    ) -> &mut Self {
        self.simulation.runner.sources().add(self.owner, name.into(), Source::new(read));
        self
    }

    /// Like [`add_source`](Self::add_source), for a text that the getter can lend. A UI that is
    /// bound to it allocates only when it changes.
    pub fn add_text_source(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        read: impl Fn(&World) -> &str + Send + 'static,
    ) -> &mut Self {
        self.simulation.runner.sources().add(self.owner, name.into(), Source::text(read));
        self
    }

    /// Like [`remove_action`](Self::remove_action), for a read source.
    pub fn remove_source(&mut self, name: &str) -> bool {
        !self.simulation.runner.sources().take(removable(self.owner, name)).is_empty()
    }
}

fn removable(by: Owner, wanted: &str) -> impl Fn(&str, Owner) -> bool {
    move |name, owner| name == wanted && (owner == by || owner == Owner::Game)
}

/// Managers, stores and services.
impl App {
    /// Adds a manager, in place of any of its name. If its scope has begun, it starts at once.
    pub fn add_manager<M: Manager>(&mut self) -> &mut Self {
        let added_by = self.owner;
        let result = Entry::of::<M>(self.world_mut(), added_by).map(|entry| {
            self.take_managers(|other| other.clashes_with(&entry));
            let Simulation { runner, managers, .. } = &mut self.simulation;
            managers.add(runner, entry);
        });
        self.keep_error(result)
    }

    /// Disposes and removes the manager of this name, and says whether there was one.
    pub fn remove_manager(&mut self, name: &str) -> bool {
        self.take_managers(|manager| manager.name() == name)
    }

    /// The managers' names, in the order they were added, and whether each is active.
    pub fn managers(&self) -> impl Iterator<Item = (&str, bool)> {
        self.simulation.managers.iter().map(|manager| (manager.name(), manager.is_active()))
    }

    fn take_managers(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        let Simulation { runner, managers, boundary, .. } = &mut self.simulation;
        boundary.admit_strays(runner);
        let taken = managers.take(runner, is_wanted);
        let any = !taken.is_empty();
        if let Some(game) = self.game_being_set_up() {
            game.displaced_managers
                .extend(taken.into_iter().filter(|it| it.added_by == Owner::App));
        }
        any
    }

    /// Adds the resource `Store<T>`. Its fields can be [bound by name](crate::NamedValues), its
    /// writers are drained before each tick, its listeners are called after each, and it is part
    /// of the [`StateHash`](crate::StateHash). If there is one already, it takes this state.
    pub fn add_store<T: FieldValue + Send>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        state: T,
    ) -> &mut Self {
        let entry = StoreEntry::of::<T>(name.into(), self.owner);
        let world = self.world_mut();
        let mut stores = world.resource_or_default::<Stores>();
        if stores
            .0
            .iter()
            .any(|it| it.name == entry.name && it.resource_type != entry.resource_type)
        {
            return self.keep_error(Err(SetupError::StoreNameTaken(entry.name.into())));
        }
        match stores.0.iter_mut().find(|present| present.resource_type == entry.resource_type) {
            Some(present) => present.name = entry.name,
            None => stores.0.push(entry),
        }
        // Writing into the one that is there keeps its version rising, and its writers working.
        match world.resource_mut::<Store<T>>() {
            Some(mut store) => **store = state,
            None => _ = world.insert_resource(Store::new(state)),
        }
        self
    }

    /// Makes state that reflection cannot see a part of the [`StateHash`](crate::StateHash), in place
    /// of any of that name. `hash` gives `None` while there is no such state, so that builds with
    /// other features agree.
    pub fn add_to_hash(
        &mut self,
        name: &'static str,
        hash: fn(&World) -> Option<u64>,
    ) -> &mut Self {
        let mut parts = self.world_mut().resource_or_default::<AddedParts>();
        parts.0.retain(|(taken, _)| *taken != name);
        parts.0.push((name, hash));
        self
    }

    /// Adds the resource [`Service<S>`], unless there is one, as when a test has put its own there.
    pub fn add_service<S: ?Sized + Send + 'static>(
        &mut self,
        make: impl FnOnce() -> Box<S>,
    ) -> &mut Self {
        if self.world().resource::<Service<S>>().is_none() {
            self.replace_service(make());
        }
        self
    }

    /// Adds the resource [`Service<S>`], in place of any other.
    pub fn replace_service<S: ?Sized + Send + 'static>(&mut self, service: Box<S>) -> &mut Self {
        self.insert_resource(Service(service))
    }
}
