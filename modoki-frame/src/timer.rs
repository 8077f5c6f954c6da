//! Things that happen after a while of game time.

use modoki_ecs::Setters;
use modoki_ecs::{Active, Commands, Component, Entity, FieldValue, Query, Res, ResMut, Without};

use crate::{Action, Actions, Paused, Time};

/// Sixty steps of 1/60 must make a second, however they round.
const TOLERANCE: f64 = 1e-9;

/// Counts game time. Keep it in a component, a resource or a `Local`, and [`tick`](Self::tick) it.
///
/// ```
/// let mut reload = modoki_frame::Timer::repeating(0.5);
/// let shots = (0..60).filter(|_| reload.tick(1.0 / 60.0)).count();
/// assert_eq!(shots, 2);
/// ```
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    /// The seconds that it runs for.
    #[field(range = 0.0..)]
    seconds: f64,
    /// Whether it starts again each time.
    repeats: bool,
    #[field(runtime_only)]
    elapsed: f64,
    #[field(runtime_only)]
    is_finished: bool,
}

impl Timer {
    /// A timer that goes off once.
    pub fn once(seconds: f64) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// A timer that goes off again and again without drifting, though at most once in a tick.
    pub fn repeating(seconds: f64) -> Self {
        Self { seconds, repeats: true, ..Self::default() }
    }

    /// Lets `delta` seconds pass, and says whether it went off. It never does while time stands
    /// still.
    pub fn tick(&mut self, delta: f64) -> bool {
        if self.is_finished || delta.is_nan() || delta <= 0.0 {
            return false;
        }
        self.elapsed += delta;
        if self.elapsed < self.seconds - TOLERANCE {
            return false;
        }
        if self.repeats {
            let over = self.elapsed - self.seconds;
            self.elapsed = if self.seconds > 0.0 { over % self.seconds } else { 0.0 };
        } else {
            (self.elapsed, self.is_finished) = (self.seconds, true);
        }
        true
    }

    /// Whether it has gone off for the last time.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The seconds until it goes off.
    pub fn remaining(&self) -> f64 {
        (self.seconds - self.elapsed).max(0.0)
    }

    /// How far along it is, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        if self.seconds > 0.0 { (self.elapsed / self.seconds).clamp(0.0, 1.0) } else { 1.0 }
    }

    /// Starts it from the beginning.
    pub fn restart(&mut self) {
        (self.elapsed, self.is_finished) = (0.0, false);
    }
}

/// Raises actions later, as a resource. Its timers end with the scene.
#[derive(Debug, Default)]
pub struct Timers {
    running: Vec<(TimerId, Timer, Action)>,
    made: u64,
}

/// Names one of the [`Timers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

impl Timers {
    /// Raises `action` once, in `seconds` of game time.
    pub fn after(&mut self, seconds: f64, action: impl Into<Action>) -> TimerId {
        self.start(Timer::once(seconds), action.into())
    }

    /// Raises `action` every `seconds` of game time.
    pub fn every(&mut self, seconds: f64, action: impl Into<Action>) -> TimerId {
        self.start(Timer::repeating(seconds), action.into())
    }

    /// The timer, while it runs.
    pub fn get(&self, id: TimerId) -> Option<&Timer> {
        self.running.iter().find(|(own, ..)| *own == id).map(|(_, timer, _)| timer)
    }

    /// Stops a timer, and says whether it was running.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        self.running.extract_if(.., |(own, ..)| *own == id).count() > 0
    }

    /// Stops them all.
    pub fn clear(&mut self) {
        self.running.clear();
    }

    fn start(&mut self, timer: Timer, action: Action) -> TimerId {
        self.made += 1;
        self.running.push((TimerId(self.made), timer, action));
        TimerId(self.made)
    }
}

pub(crate) fn run_timers(
    mut timers: ResMut<Timers>,
    mut actions: ResMut<Actions>,
    time: Res<Time>,
) {
    timers.running.retain_mut(|(_, timer, action)| {
        if timer.tick(time.delta) {
            actions.raise(if timer.repeats { action.clone() } else { std::mem::take(action) });
        }
        !timer.is_finished
    });
}

/// Despawns the entity, with its subtree, when its time is up. The time stands still while the
/// entity is inactive or paused.
#[derive(Component, Clone, Copy, Debug, PartialEq, Setters)]
#[component(category = "Core")]
#[non_exhaustive]
pub struct DespawnAfter {
    /// The seconds of game time that are left.
    #[field(range = 0.0..)]
    pub seconds: f64,
}

impl DespawnAfter {
    /// With this many seconds to go.
    pub const fn seconds(seconds: f64) -> Self {
        Self { seconds }
    }
}

/// One second.
impl Default for DespawnAfter {
    fn default() -> Self {
        Self::seconds(1.0)
    }
}

pub(crate) fn despawn_expired(
    mut mortal: Query<(Entity, &mut DespawnAfter), (Without<Paused>, Active)>,
    mut commands: Commands,
    time: Res<Time>,
) {
    if time.delta == 0.0 {
        return;
    }
    for (entity, mut life) in &mut mortal {
        life.seconds -= time.delta;
        if life.seconds <= TOLERANCE {
            commands.despawn(entity);
        }
    }
}
