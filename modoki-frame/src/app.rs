use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use modoki_ecs::{AccessConflict, Reflect, ReflectError, SystemOutput, World};
use modoki_transform::{Transform, propagate};

use crate::rotate::rotate;
use crate::simulation::Simulation;
use crate::time::{SceneTime, advance_time};
use crate::{
    Clock, Frame, FrameDriver, FramePriority, IntoSystemConfig, Paused, PlayState, Priority,
    Rotate3D, SystemClock, SystemName, Time, Viewport,
};

/// A part of an app: it registers components, and adds resources and systems.
///
/// A function that takes `&mut App` is one.
pub trait Plugin {
    /// Adds the part to `app`.
    fn build(self, app: &mut App);
}

impl<F: FnOnce(&mut App)> Plugin for F {
    fn build(self, app: &mut App) {
        self(app);
    }
}

/// Why a system or a component was not added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SetupError {
    /// A system's parameters cannot all be held at once.
    #[non_exhaustive]
    Conflict {
        /// The system's name.
        system: String,
        /// Which parameters, and what to do.
        conflict: AccessConflict,
    },
    /// `before` and `after` contradict each other, or the priorities.
    #[non_exhaustive]
    Order {
        /// The systems, each of which is to run before the next.
        systems: Vec<String>,
    },
    /// A component's name is taken.
    Registration(ReflectError),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict { system, conflict } => {
                write!(f, "system `{system}` cannot run: {conflict}")
            }
            Self::Order { systems } => write!(
                f,
                "`{}` cannot run in that order: a priority, or another `before` or `after`, says otherwise",
                systems.join("`, then `")
            ),
            Self::Registration(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SetupError {}

/// A world, its systems, and the driver that runs them. Apps share nothing.
///
/// A new app has the resources [`Time`], [`PlayState`] and [`Viewport`], and these systems:
///
/// | name | priority | does |
/// |---|---|---|
/// | `engine.time` | 0 | moves `Time` on |
/// | `engine.rotate3d` | 100 | turns each [`Rotate3D`] |
/// | `engine.transformPrepass`, `engine.transform` | 170, 200 | [`propagate`] |
///
/// A system that returns an error or panics is reported in the world's warnings, and the others go
/// on. After 10 failures in a row it is removed.
pub struct App {
    simulation: Simulation,
    driver: FrameDriver<Simulation>,
    setup_errors: Vec<SetupError>,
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
        let mut driver =
            FrameDriver::reporting(clock, |it: &mut Simulation, report| it.world.warn(report));
        driver.add_callback("engine.ecs", FramePriority::ECS, Simulation::run_frame);
        let mut app = Self { simulation: Simulation::default(), driver, setup_errors: Vec::new() };
        app.register::<Transform>()
            .register::<SceneTime>()
            .register::<Paused>()
            .register::<Rotate3D>();
        app.insert_resource(Time::default())
            .insert_resource(PlayState::default())
            .insert_resource(crate::Rng::default())
            .insert_resource(Viewport::default())
            .add_system(Priority::TIME, advance_time.named("engine.time"))
            .add_system(Priority::GAME, rotate.named("engine.rotate3d"))
            .add_system(Priority::TRANSFORM_PREPASS, propagate.named("engine.transformPrepass"))
            .add_system(Priority::TRANSFORM, propagate.named("engine.transform"));
        propagate(app.world_mut());
        app
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.simulation.world
    }

    /// The world, for writing. To change scenes, [swap](World::swap) it: systems belong to this
    /// world, and fail in another.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.simulation.world
    }
}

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
        let Simulation { world, pipeline, .. } = &mut self.simulation;
        pipeline.add(world, priority, system.into_config())
    }

    /// Removes a system, and says whether there was one.
    pub fn remove_system<M>(&mut self, system: impl SystemName<M>) -> bool {
        self.simulation.pipeline.remove(&system.system_name())
    }

    /// The systems' names and priorities, in the order they run.
    pub fn systems(&self) -> impl Iterator<Item = (&str, Priority)> {
        self.simulation.pipeline.systems()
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

/// Running. Apart from [`tick`](Self::tick), these are the app's [`FrameDriver`].
impl App {
    /// Runs one tick and no frame callback. Unless playing, it runs the priorities from 200 up.
    pub fn tick(&mut self) {
        self.simulation.run_pipeline(self.simulation.is_playing());
    }

    /// Runs one frame of exactly one tick, whatever the clock and the play state say.
    pub fn step(&mut self) {
        self.driver.step(&mut self.simulation);
    }

    /// Runs a frame if the app is [started](Self::start) and one is due, and says whether it did.
    ///
    /// The frame runs the ticks that are due, for at most 100 ms of real time.
    pub fn poll(&mut self) -> bool {
        self.driver.poll(&mut self.simulation)
    }

    /// See [`FrameDriver::add_callback`]. The ticks are the callback `engine.ecs`.
    pub fn add_frame_callback<Out: SystemOutput>(
        &mut self,
        key: impl Into<Cow<'static, str>>,
        priority: FramePriority,
        mut callback: impl FnMut(&mut World, &Frame) -> Out + 'static,
    ) -> &mut Self {
        self.driver.add_callback(key, priority, move |it: &mut Simulation, frame: &Frame| {
            callback(&mut it.world, frame)
        });
        self
    }

    /// See [`FrameDriver::remove_callback`].
    pub fn remove_frame_callback(&mut self, key: &str) -> bool {
        self.driver.remove_callback(key)
    }

    /// See [`FrameDriver::callbacks`].
    pub fn frame_callbacks(&self) -> impl Iterator<Item = (&str, FramePriority)> {
        self.driver.callbacks()
    }

    /// See [`FrameDriver::start`].
    pub fn start(&mut self) {
        self.driver.start();
    }

    /// See [`FrameDriver::stop`].
    pub fn stop(&mut self) {
        self.driver.stop();
    }

    /// See [`FrameDriver::is_running`].
    pub fn is_running(&self) -> bool {
        self.driver.is_running()
    }

    /// See [`FrameDriver::set_target_fps`].
    pub fn set_target_fps(&mut self, fps: u32) -> &mut Self {
        self.driver.set_target_fps(fps);
        self
    }

    /// See [`FrameDriver::target_fps`].
    pub fn target_fps(&self) -> u32 {
        self.driver.target_fps()
    }

    /// See [`FrameDriver::fps`].
    pub fn fps(&self) -> f64 {
        self.driver.fps()
    }

    /// See [`FrameDriver::time_to_next_frame`].
    pub fn time_to_next_frame(&self) -> Option<Duration> {
        self.driver.time_to_next_frame()
    }
}
