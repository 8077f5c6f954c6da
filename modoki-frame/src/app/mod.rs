//! The app. Its methods are grouped into a file for each subject.

mod lifecycle;
mod running;
mod setup;

use modoki_ecs::World;
use modoki_tasks::Pool;
use modoki_transform::{Transform, propagate};

use self::lifecycle::RunningGame;
use crate::boundary::Tape;
use crate::driver::FrameDriver;
use crate::game_store::count_entities;
use crate::owned::Owner;
use crate::rotate::rotate;
use crate::scene::SceneLoader;
use crate::simulation::{Quit, Simulation};
use crate::time::{SceneTime, TimeManager, advance_time};
use crate::timer::{despawn_expired, run_timers};
use crate::{
    Action, Actions, Clock, DespawnAfter, FramePriority, GameState, IntoSystemConfig, Jobs,
    Journal, Paused, PlayState, Priority, Rng, Rotate3D, SetupError, SystemClock, Time, Timers,
    Viewport,
};

/// A part of an app: it registers components, and adds resources and systems.
///
/// A function that takes `&mut App` is one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a plugin",
    note = "a plugin is a `fn(&mut App)`, or a type that implements `Plugin`"
)]
pub trait Plugin {
    /// Adds the part to `app`.
    fn build(self, app: &mut App);
}

#[diagnostic::do_not_recommend]
impl<F: FnOnce(&mut App)> Plugin for F {
    fn build(self, app: &mut App) {
        self(app);
    }
}

/// A world, its systems, and the driver that runs them. Apps share nothing.
///
/// A new app has the resources [`Time`], [`PlayState`], [`Viewport`], [`Rng`], [`Journal`],
/// [`Actions`], [`Timers`], [`Jobs`] and [`Pool`], the store of [`GameState`], the action
/// `engine.quit`, and these systems:
///
/// | name | priority | does |
/// |---|---|---|
/// | `engine.time` | 0 | moves `Time` on |
/// | `engine.timers`, `engine.despawnAfter` | 90 | run `Timers` and [`DespawnAfter`] |
/// | `engine.rotate3d` | 100 | turns each [`Rotate3D`] |
/// | `engine.transformPrepass`, `engine.transform` | 170, 200 | [`propagate`] |
/// | `engine.entityCount` | 298 | counts the entities into the store |
///
/// A system that returns an error or panics is reported in the world's warnings, and the others go
/// on. After 10 failures in a row it is removed.
///
/// Dropping an app [shuts it down](Self::shut_down).
pub struct App {
    simulation: Simulation,
    driver: FrameDriver<Simulation>,
    setup_errors: Vec<SetupError>,
    /// Who is adding things at present.
    owner: Owner,
    game: Option<RunningGame>,
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl App {
    /// An app whose frames go by the system's clock.
    pub fn new() -> Self {
        Self::with_clock(SystemClock::default())
    }

    /// An app whose frames go by `clock`.
    pub fn with_clock(clock: impl Clock) -> Self {
        let report = |it: &mut Simulation, report| it.runner.world.warn(report);
        let mut driver = FrameDriver::new(clock, report);
        driver.add_callback("engine.ecs", FramePriority::ECS, Simulation::run_frame);
        let (simulation, setup_errors) = Default::default();
        let mut app = Self { simulation, driver, setup_errors, owner: Owner::App, game: None };
        app.add_plugin(built_ins);
        app
    }

    /// The world that its systems run on.
    pub fn world(&self) -> &World {
        &self.simulation.runner.world
    }

    /// The world, for writing. To change scenes, use [`swap_scene`](Self::swap_scene): systems
    /// belong to this world, and fail in another.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.simulation.runner.world
    }
}

fn built_ins(app: &mut App) {
    app.register::<Transform>()
        .register::<SceneTime>()
        .register::<Paused>()
        .register::<Rotate3D>()
        .register::<DespawnAfter>();
    let pool = Pool::new();
    app.insert_resource(Time::default())
        .insert_resource(PlayState::default())
        .insert_resource(Viewport::default())
        .insert_resource(Rng::default())
        .insert_resource(Journal::default())
        .insert_resource(Action::default())
        .insert_resource(Actions::default())
        .insert_resource(Timers::default())
        .insert_resource(modoki_transform::Teleports::default())
        .insert_resource(Jobs::with_pool(pool.clone()))
        .insert_resource(pool);
    app.add_store("game", GameState::default())
        .add_manager::<TimeManager>()
        .add_action("engine.quit", |world: &mut World| _ = world.insert_resource(Quit));
    app.add_system(Priority::TIME, advance_time.named("engine.time"))
        .add_system(Priority::GAME - 10, run_timers.named("engine.timers"))
        .add_system(Priority::GAME - 10, despawn_expired.named("engine.despawnAfter"))
        .add_system(Priority::GAME, rotate.named("engine.rotate3d"))
        .add_system(Priority::TRANSFORM_PREPASS, propagate.named("engine.transformPrepass"))
        .add_system(Priority::TRANSFORM, propagate.named("engine.transform"))
        .add_system(Priority::PROJECTION - 2, count_entities.named("engine.entityCount"));
    propagate(app.world_mut());
}

/// Has `tape` see every tick from now on.
pub fn attach_tape(app: &mut App, tape: impl Tape + 'static) {
    app.simulation.boundary.attach(Box::new(tape));
}

/// Has `loader` asked before every tick.
pub fn attach_loader(app: &mut App, loader: impl SceneLoader + 'static) {
    app.simulation.loader = Some(Box::new(loader));
}

/// Runs one slice of each job, if the pool is inline, and says whether any still has work to do.
pub fn work_on_jobs(jobs: &Jobs) -> bool {
    jobs.work()
}

/// Keeps jobs from running, since a tape will give their results. Call it before any starts.
pub fn replay_jobs(app: &mut App) {
    app.insert_resource(Jobs::replayed());
}

impl std::fmt::Debug for App {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("world", self.world()).finish_non_exhaustive()
    }
}
