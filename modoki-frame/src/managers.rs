//! Starts and ends managers as their scopes do.

use std::any::TypeId;

use modoki_ecs::{SystemResult, World};

use crate::action_spec::ActionConfig;
use crate::failure::catch;
use crate::owned::{Name, Owner};
use crate::runner::Runner;
use crate::{CurrentScene, Failure, Manager, ManagerSpec, Role, Scope, SetupError};

/// In the order they were added.
#[derive(Default)]
pub(crate) struct Managers(Vec<Entry>);

pub(crate) struct Entry {
    name: Name,
    scope: Scope,
    scenes: Vec<String>,
    pub(crate) added_by: Owner,
    /// While it is active, the owner of its actions and sources.
    life: Option<Owner>,
    rust_type: TypeId,
    spec: fn() -> ManagerSpec,
    init: fn(&mut World) -> SystemResult,
    dispose: fn(&mut World) -> SystemResult,
    forget: fn(&mut World),
}

impl Entry {
    pub(crate) fn of<M: Manager>(world: &mut World, added_by: Owner) -> Result<Self, SetupError> {
        let ManagerSpec { name, scope, scenes, actions, .. } = M::spec();
        // Built only so that a conflict shows now, and not when some late scene loads.
        ActionConfig::build_all(actions, world)?;
        Ok(Self {
            name,
            scope,
            scenes,
            added_by,
            life: None,
            rust_type: TypeId::of::<M>(),
            spec: M::spec,
            init: |world| M::init(world).map(|manager| _ = world.insert_resource(manager)),
            dispose: |world| {
                world
                    .resource_scope(|world, manager: &mut M| manager.dispose(world))
                    .unwrap_or(Ok(()))
            },
            forget: |world| _ = world.remove_resource::<M>(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn scope(&self) -> Scope {
        self.scope
    }

    pub(crate) fn is_active(&self) -> bool {
        self.life.is_some()
    }

    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        self.name == other.name || self.rust_type == other.rust_type
    }

    fn is_due(&self, scene: Option<&CurrentScene>) -> bool {
        match (self.scope, scene) {
            (Scope::App, _) | (Scope::Game, Some(_)) => true,
            (Scope::Scene, Some(scene)) => {
                self.scenes.is_empty() || self.scenes.iter().any(|filter| scene.matches(filter))
            }
            (_, None) => false,
        }
    }

    fn start_if_due(&mut self, runner: &mut Runner) {
        if self.is_active() || !self.is_due(runner.world.resource()) {
            return;
        }
        let (life, ManagerSpec { actions, sources, .. }) = (runner.new_owner(), (self.spec)());
        let handlers = ActionConfig::build_all(actions, &mut runner.world);
        runner.add_handlers(life, handlers.into_iter().flatten());
        sources.into_iter().for_each(|(name, source)| runner.sources().add(life, name, source));
        if runner.run(Role::Manager, &self.name, self.init) {
            self.life = Some(life);
        } else {
            runner.release(life);
        }
    }

    fn end(&mut self, runner: &mut Runner) {
        let Some(life) = self.life.take() else { return };
        runner.run(Role::Manager, &self.name, self.dispose);
        runner.release(life);
        if let Err(cause) = catch(|| (self.forget)(&mut runner.world)) {
            runner.fail(&Failure::new(Role::Manager, &self.name, cause));
        }
    }
}

impl Managers {
    pub(crate) fn add(&mut self, runner: &mut Runner, mut entry: Entry) {
        entry.start_if_due(runner);
        self.0.push(entry);
    }

    /// Ends and returns those that `is_wanted` picks.
    pub(crate) fn take(
        &mut self,
        runner: &mut Runner,
        is_wanted: impl Fn(&Entry) -> bool,
    ) -> Vec<Entry> {
        self.end(runner, &is_wanted);
        self.0.extract_if(.., |entry| is_wanted(entry)).collect()
    }

    pub(crate) fn start(&mut self, runner: &mut Runner, scope: Scope) {
        for entry in self.0.iter_mut().filter(|entry| entry.scope == scope) {
            entry.start_if_due(runner);
        }
    }

    /// The newest ends first, so that a manager can count on those before it for all its life.
    pub(crate) fn end(&mut self, runner: &mut Runner, is_wanted: impl Fn(&Entry) -> bool) {
        for scope in [Scope::Scene, Scope::Game, Scope::App] {
            let wanted = self.0.iter_mut().rev().filter(|it| it.scope == scope && is_wanted(it));
            wanted.for_each(|entry| entry.end(runner));
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }
}
