use std::borrow::Cow;
use std::time::Duration;

use modoki_ecs::{SystemOutput, World};
use modoki_store::Store;

use super::App;
use crate::simulation::Simulation;
use crate::{Action, ActionError, Clock, Failure, Frame, FramePriority, GameState};

/// Running.
impl App {
    /// Runs one tick and no frame callback. Unless playing, it runs the priorities from 200 up.
    ///
    /// Like [`step`](Self::step), it first waits for a scene that is loading.
    pub fn tick(&mut self) {
        if self.simulation.runner.is_playing() {
            self.simulation.tick(true);
        } else {
            self.simulation.present();
        }
    }

    /// Carries out an action now, with all that it raises, and returns the first error. A system
    /// uses [`Actions`](crate::Actions).
    pub fn dispatch(&mut self, action: impl Into<Action>) -> Result<(), ActionError> {
        let Simulation { runner, boundary, .. } = &mut self.simulation;
        boundary.admit_strays(runner);
        boundary.admit_action(runner, action.into())
    }

    /// The first failure of a system, an action, a manager or a job since the last call.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.simulation.runner.failure.take()
    }

    /// Whether the action `engine.quit` has been raised, or a replay has ended. No tick runs after
    /// that, and a host should stop.
    pub fn has_quit(&self) -> bool {
        self.simulation.has_quit()
    }

    /// Starts to time each system, with the actions that it raises, by `clock`.
    pub fn time_systems(&mut self, clock: impl Clock) {
        self.simulation.pipeline.stopwatch = Some(Box::new(clock));
    }

    /// How long each of the [`systems`](Self::systems) has run since the last call, in their order.
    pub fn take_system_times(&mut self) -> Vec<Duration> {
        self.simulation.pipeline.take_times()
    }

    /// Runs one frame of exactly one tick, whatever the clock and the play state say.
    pub fn step(&mut self) {
        self.driver.step(&mut self.simulation);
    }

    /// Runs a frame if the app is [started](Self::start) and one is due, and says whether it did.
    ///
    /// The frame runs the ticks that are due, for at most 100 ms of real time. An app has no loop
    /// of its own: a host polls whenever it could draw, and may sleep for
    /// [`time_to_next_frame`](Self::time_to_next_frame).
    pub fn poll(&mut self) -> bool {
        let before = self.fps().round();
        let ran = self.driver.poll(&mut self.simulation);
        let fps = self.fps().round();
        if fps != before
            && let Some(store) = self.world().resource::<Store<GameState>>()
        {
            // By way of a writer, so that a replay sees the same number.
            store.writer().update(move |state| state.fps = fps as u32);
        }
        ran
    }

    /// Adds a callback behind those of its priority, in place of any that has the same key. The
    /// ticks are the callback `engine.ecs`.
    ///
    /// One that returns an error or panics is reported, and the others go on. After 10 failures in
    /// a row it is removed.
    pub fn add_frame_callback<Out: SystemOutput>(
        &mut self,
        key: impl Into<Cow<'static, str>>,
        priority: FramePriority,
        mut callback: impl FnMut(&mut World, &Frame) -> Out + 'static,
    ) -> &mut Self {
        let key = key.into();
        self.remove_frame_callback(&key);
        if let Some(game) = self.game_being_set_up() {
            game.callbacks.push(key.clone());
        }
        self.driver.add_callback(key, priority, move |it: &mut Simulation, frame: &Frame| {
            let frame = Frame { tick_fraction: it.tick_fraction(frame), ..*frame };
            callback(&mut it.runner.world, &frame)
        });
        self
    }

    /// Removes a frame callback, and says whether there was one.
    pub fn remove_frame_callback(&mut self, key: &str) -> bool {
        let Some(removed) = self.driver.take_callback(key) else { return false };
        let games = self.game.as_mut().map(|game| &mut game.callbacks);
        let was_games = games.is_some_and(|keys| keys.extract_if(.., |it| it == key).count() > 0);
        if let Some(game) = self.game_being_set_up().filter(|_| !was_games) {
            game.displaced_callbacks.push(removed);
        }
        true
    }

    /// The frame callbacks' keys and priorities, in the order they run.
    pub fn frame_callbacks(&self) -> impl Iterator<Item = (&str, FramePriority)> {
        self.driver.callbacks()
    }

    /// Lets frames run, until there has been a [`stop`](Self::stop) for every start.
    pub fn start(&mut self) {
        self.driver.start();
    }

    /// Undoes one [`start`](Self::start). Time that passes while it is stopped is not made up for.
    pub fn stop(&mut self) {
        self.driver.stop();
    }

    /// Whether it has been started more often than stopped.
    pub fn is_running(&self) -> bool {
        self.driver.is_running()
    }

    /// Sets the most frames a second that it runs, or 0 for no limit.
    pub fn set_target_fps(&mut self, fps: u32) -> &mut Self {
        self.driver.set_target_fps(fps);
        self
    }

    /// The most frames a second that it runs, or 0 for no limit. It starts at 60.
    pub fn target_fps(&self) -> u32 {
        self.driver.target_fps()
    }

    /// Frames a second, as counted over the last full second. It is 0 until there has been one.
    pub fn fps(&self) -> f64 {
        self.driver.fps()
    }

    /// How long until [`poll`](Self::poll) would run a frame, or `None` while it is stopped.
    pub fn time_to_next_frame(&self) -> Option<Duration> {
        self.driver.time_to_next_frame()
    }
}
