use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use modoki_ecs::{Changed, Component, Query, ResMut, Warnings, World};

use crate::{Manager, ManagerSpec, Scope};

/// The game's time, as a resource. It moves on by one fixed step in each tick.
///
/// A game pauses by setting `scale` to 0: ticks, input and UI go on, and `delta` is 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The seconds that this tick covers: the step times the scale. It is 0 unless playing.
    pub delta: f64,
    /// The sum of every `delta` so far, this tick's included.
    pub elapsed: f64,
    /// How many ticks there have been, this one included.
    pub tick: u64,
    /// How fast the game runs, from the next tick on. It is never negative, and each new scene
    /// starts at 1.
    pub scale: f64,
    tick_rate: u32,
    game_start: f64,
    scene_load: f64,
    marks: BTreeMap<Cow<'static, str>, f64>,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            delta: 0.0,
            elapsed: 0.0,
            tick: 0,
            scale: 1.0,
            tick_rate: 60,
            game_start: 0.0,
            scene_load: 0.0,
            marks: BTreeMap::new(),
        }
    }
}

impl Time {
    /// The seconds of real time that a tick stands for, whatever the scale: 1/60 by default.
    pub fn step(&self) -> f64 {
        1.0 / f64::from(self.tick_rate)
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// Sets the ticks a second, within 1 to 10,000.
    pub fn set_tick_rate(&mut self, per_second: u32) {
        self.tick_rate = per_second.clamp(1, 10_000);
    }

    /// Remembers this moment under a name, until the game ends.
    pub fn mark(&mut self, name: impl Into<Cow<'static, str>>) {
        self.marks.insert(name.into(), self.elapsed);
    }

    /// The seconds of game time since the [mark](Self::mark) of this name, if there is one.
    pub fn since(&self, mark: &str) -> Option<f64> {
        self.marks.get(mark).map(|then| self.elapsed - then)
    }

    /// The seconds of game time since the game's first scene was entered.
    pub fn since_game_start(&self) -> f64 {
        self.elapsed - self.game_start
    }

    /// The seconds of game time since this scene was entered.
    pub fn since_scene_load(&self) -> f64 {
        self.elapsed - self.scene_load
    }

    pub(crate) fn mark_scene(&mut self, is_first: bool) {
        self.scene_load = self.elapsed;
        if is_first {
            self.game_start = self.elapsed;
        }
    }

    pub(crate) fn forget_marks(&mut self) {
        self.marks.clear();
    }

    pub(crate) fn step_duration(&self) -> Duration {
        Duration::from_secs(1) / self.tick_rate
    }
}

/// Offers the time to bindings.
pub(crate) struct TimeManager;

impl Manager for TimeManager {
    fn spec() -> ManagerSpec {
        let of_time = |read: fn(&Time) -> f64| move |world: &World| world.resource().map(read);
        ManagerSpec::new("engine.time")
            .scope(Scope::App)
            .source("deltaTime", of_time(|time| time.delta))
            .source("timeSinceGameStart", of_time(Time::since_game_start))
            .source("timeSinceSceneLoad", of_time(Time::since_scene_load))
    }

    fn init(_: &mut World) -> Result<Self, Box<dyn Error>> {
        Ok(Self)
    }
}

/// Whether the simulation runs, as a resource. It belongs to the editor; a game pauses with
/// [`Time::scale`].
///
/// Unless it is `Playing`, a frame runs the priorities from 200 up once, and no tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayState {
    /// Ticks run. This is the default.
    #[default]
    Playing,
    /// A run is held, to be stepped or resumed.
    Paused,
    /// The scene is being edited.
    Stopped,
}

/// Sets the speed of the game when the scene starts, and whenever it is edited.
#[derive(Component, Clone)]
#[component(name = "Time", resource, category = "Core")]
pub(crate) struct SceneTime {
    /// How fast the game runs. 0 pauses it.
    #[field(range = 0.0..=4.0)]
    time_scale: f64,
}

impl Default for SceneTime {
    fn default() -> Self {
        Self { time_scale: 1.0 }
    }
}

pub(crate) fn advance_time(
    mut time: ResMut<Time>,
    settings: Query<&SceneTime, Changed<SceneTime>>,
    warnings: &Warnings,
) {
    if let Some(settings) = settings.iter().next() {
        time.scale = settings.time_scale;
    }
    if !(0.0..f64::INFINITY).contains(&time.scale) {
        warnings.warn("the time scale must be a finite number from 0 up; it is set to 0");
        time.scale = 0.0;
    }
    time.tick += 1;
    time.delta = time.step() * time.scale;
    time.elapsed += time.delta;
}
