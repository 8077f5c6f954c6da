use modoki_ecs::World;
use modoki_store::Store;

use super::App;
use crate::driver::Callback;
use crate::failure::catch;
use crate::managers::Entry;
use crate::owned::{Name, Owner};
use crate::runner::ResetHook;
use crate::simulation::{Quit, Simulation};
use crate::stores::Stores;
use crate::{CurrentScene, Failure, GameState, Jobs, Role, Scope, Time};

/// What it takes to undo a game's setup. The pipeline keeps its own part.
#[derive(Default)]
pub(super) struct RunningGame {
    pub(super) teardown: Vec<Box<dyn FnOnce(&mut App)>>,
    pub(super) callbacks: Vec<Name>,
    pub(super) displaced_callbacks: Vec<Callback<Simulation>>,
    pub(super) displaced_managers: Vec<Entry>,
    pub(super) displaced_reset: Option<Option<ResetHook>>,
}

/// Games and scenes.
impl App {
    /// Ends any running game, and sets up another. What `setup` adds belongs to the game.
    pub fn begin_game(&mut self, setup: impl FnOnce(&mut Self)) -> &mut Self {
        self.end_game();
        self.game = Some(RunningGame::default());
        self.simulation.pipeline.begin_game();
        self.owner = Owner::Game;
        setup(self);
        self.owner = Owner::App;
        self
    }

    pub(super) fn game_being_set_up(&mut self) -> Option<&mut RunningGame> {
        self.game.as_mut().filter(|_| self.owner == Owner::Game)
    }

    /// Ends the scene and the game, if one is running. The game's systems, managers, actions, read
    /// sources, stores, frame callbacks and reset hook go, all jobs are cancelled, and whatever the
    /// game replaced or removed is back.
    ///
    /// Entities, registered components, other resources, services and managers of app scope stay.
    pub fn end_game(&mut self) -> &mut Self {
        if self.game.is_some() {
            self.simulation.leave_game();
        }
        while let Some(hook) = self.game.as_mut().and_then(|game| game.teardown.pop()) {
            if let Err(cause) = catch(|| hook(self)) {
                self.simulation.runner.fail(&Failure::new(Role::Hook, "teardown", cause));
            }
        }
        let Some(game) = self.game.take() else { return self };
        let Simulation { runner, pipeline, managers, .. } = &mut self.simulation;
        managers.take(runner, |it| it.added_by == Owner::Game && it.scope() != Scope::App);
        pipeline.end_game(runner);
        runner.release(Owner::Game);
        runner.reset = game.displaced_reset.unwrap_or_else(|| runner.reset.take());
        forget_game(&mut runner.world);
        for entry in game.displaced_managers {
            managers.take(runner, |other| other.clashes_with(&entry));
            managers.add(runner, entry);
        }
        game.callbacks.iter().for_each(|key| _ = self.driver.remove_callback(key));
        game.displaced_callbacks.into_iter().for_each(|it| self.driver.put_callback(it));
        self
    }

    /// Ends the game and disposes every manager, as dropping the app does. The game's own managers
    /// go first, while its stores are still there.
    pub fn shut_down(&mut self) {
        self.simulation.leave_game();
        let Simulation { runner, managers, .. } = &mut self.simulation;
        managers.end(runner, |manager| manager.added_by == Owner::Game);
        self.end_game();
        let Simulation { runner, managers, .. } = &mut self.simulation;
        managers.end(runner, |_| true);
    }

    /// Says that the entities in the world are `scene`, and starts the managers that are for it.
    /// Those of the scene before it are disposed first.
    pub fn enter_scene(&mut self, scene: CurrentScene) -> &mut Self {
        self.simulation.leave_scene();
        self.simulation.enter_scene(scene, |_| {});
        self
    }

    /// Like [`enter_scene`](Self::enter_scene), for a scene that was built in a
    /// [staging](World::staging) world. Returns the old entities.
    ///
    /// # Panics
    /// As [`World::swap`] does.
    pub fn swap_scene(&mut self, staged: World, scene: CurrentScene) -> World {
        self.simulation.leave_scene();
        let old = self.world_mut().swap(staged);
        self.simulation.enter_scene(scene, |_| {});
        old
    }
}

fn forget_game(world: &mut World) {
    world.remove_resource::<CurrentScene>();
    world.remove_resource::<Quit>();
    world.resource_or_default::<Jobs>().cancel_all();
    world.resource_or_default::<Time>().forget_marks();
    let mut stores = world.resource_or_default::<Stores>();
    let games: Vec<_> = stores.0.extract_if(.., |store| store.added_by == Owner::Game).collect();
    games.iter().for_each(|store| store.typed.remove(world));
    if let Some(mut store) = world.resource_mut::<Store<GameState>>() {
        let GameState { screen, game_phase, .. } = GameState::default();
        (store.screen, store.game_phase) = (screen, game_phase);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        // A second panic would abort the process.
        if !std::thread::panicking() {
            self.shut_down();
        }
    }
}
