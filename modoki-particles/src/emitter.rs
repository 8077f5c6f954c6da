use std::fmt;
use std::sync::Arc;

use modoki_ecs::{AssetRef, Component, Guid, Setters};

use crate::ParticleEffect;
use crate::binding::Binding;
use crate::run::{Cue, Run};

/// Plays a particle effect at its entity's `Transform`. It is 2D under a `Canvas2D`, or if its
/// effect's `space` says so.
#[derive(Component, Setters, Clone)]
#[component(category = "Effects")]
#[non_exhaustive]
pub struct ParticleEmitter {
    /// What it plays.
    pub effect: AssetRef<ParticleEffect>,
    /// If not, it waits to be played.
    pub play_on_start: bool,
    /// Multiplies time, for this emitter and its particles.
    #[field(range = 0.0..=10.0)]
    pub playback_speed: f64,
    /// Multiplies the speed that new particles are launched with.
    #[field(range = 0.0..=10.0)]
    pub speed_scale: f64,
    /// Whether its particles are drawn. They go on either way.
    #[field(name = "isVisible")]
    pub visible: bool,
    /// Plays one cycle, and despawns the entity when the last particle has died.
    pub one_shot: bool,
    #[field(skip)]
    state: State,
}

/// What files do not hold.
#[derive(Clone, Default)]
pub(crate) struct State {
    /// Played while `effect` names nothing.
    pub(crate) own_effect: Option<Arc<ParticleEffect>>,
    pub(crate) binding: Option<Binding>,
    pub(crate) run: Option<Box<Run>>,
    /// Grows whenever the particles change.
    pub(crate) version: u64,
    /// `None` leaves it to `play_on_start`.
    is_switched_on: Option<bool>,
    is_paused: bool,
    burst: u32,
}

/// An effect for a [`ParticleEmitter`]: an asset, or one made in code. Emitters can share an `Arc`.
#[derive(Clone, Debug)]
pub struct EffectSource(AssetRef<ParticleEffect>, Option<Arc<ParticleEffect>>);

macro_rules! sources {
    ($($Type:ty => |$it:ident| $source:expr;)*) => {$(
        impl From<$Type> for EffectSource {
            fn from($it: $Type) -> Self {
                $source
            }
        }
    )*};
}

sources! {
    AssetRef<ParticleEffect> => |asset| Self(asset, None);
    &AssetRef<ParticleEffect> => |asset| asset.clone().into();
    Guid => |guid| Self(guid.into(), None);
    Arc<ParticleEffect> => |effect| Self(AssetRef::NONE, Some(effect));
    &Arc<ParticleEffect> => |effect| Arc::clone(effect).into();
    ParticleEffect => |effect| Arc::new(effect).into();
}

impl Default for ParticleEmitter {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl ParticleEmitter {
    /// An emitter that starts at once.
    pub fn new(effect: impl Into<EffectSource>) -> Self {
        let EffectSource(effect, own_effect) = effect.into();
        Self {
            effect,
            play_on_start: true,
            playback_speed: 1.0,
            speed_scale: 1.0,
            visible: true,
            one_shot: false,
            state: State { own_effect, ..State::default() },
        }
    }

    /// An emitter to spawn and forget: see [`one_shot`](field@Self::one_shot).
    pub fn once(effect: impl Into<EffectSource>) -> Self {
        Self::new(effect).with_one_shot(true)
    }

    /// Goes on after a pause. If it was stopped or has run out, a new cycle begins.
    pub fn play(&mut self) {
        let was_paused = std::mem::take(&mut self.state.is_paused);
        if !(self.is_emitting() || was_paused && self.count() > 0) {
            self.begin_cycle();
        }
    }

    /// Removes all particles, and begins a new cycle.
    pub fn restart(&mut self) {
        self.clear();
        self.begin_cycle();
        self.state.is_paused = false;
    }

    /// Freezes the particles where they are.
    pub fn pause(&mut self) {
        self.state.is_paused = true;
    }

    /// Ends the emission. The particles live out their lives.
    pub fn stop(&mut self) {
        (self.state.is_switched_on, self.state.is_paused) = (Some(false), false);
    }

    /// Removes all particles.
    pub fn clear(&mut self) {
        self.state.run.as_deref_mut().map(Run::clear);
        self.state.burst = 0;
        self.state.version += 1;
    }

    /// Adds `count` particles in the next step, even if it is stopped.
    pub fn burst(&mut self, count: u32) {
        self.state.burst = self.state.burst.saturating_add(count);
    }

    /// How many particles are alive, with those of its sub-emitters.
    pub fn count(&self) -> usize {
        self.state.run.as_deref().map_or(0, Run::count)
    }

    /// Whether its effect has more particles to come. A pause does not change that.
    pub fn is_emitting(&self) -> bool {
        self.state.is_switched_on.unwrap_or(self.play_on_start)
            && !self.state.run.as_ref().is_some_and(|run| run.is_spent(!self.one_shot))
    }

    /// Whether it has been played or stopped, has ended, and has no particles left.
    pub fn is_finished(&self) -> bool {
        let is_waiting = self.state.is_switched_on.is_none() && !self.play_on_start;
        !is_waiting && !self.has_work()
    }

    fn begin_cycle(&mut self) {
        self.state.run.as_deref_mut().map(Run::rewind);
        self.state.is_switched_on = Some(true);
    }

    fn has_work(&self) -> bool {
        self.is_emitting() || self.state.burst > 0 || self.count() > 0
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// The playback speed and the speed scale, each 0 if it makes no sense.
    pub(crate) fn speeds(&self) -> [f64; 2] {
        let sane = |speed: f64, least| if (least..=1e6).contains(&speed) { speed } else { 0.0 };
        [sane(self.playback_speed, 0.0), sane(self.speed_scale, -1e6)]
    }

    /// Lets `delta` seconds pass. `place` gives the world pose, and whether the emitter jumped there.
    pub(crate) fn tick(&mut self, delta: f64, place: impl FnOnce() -> (glam::DAffine3, bool)) {
        let [playback_speed, speed_scale] = self.speeds();
        let seconds = delta * playback_speed;
        let (moves, emits) =
            (seconds > 0.0 && !self.state.is_paused && self.has_work(), self.is_emitting());
        let Some(run) = &mut self.state.run else { return };
        if !moves {
            (run.last_tick, run.last_position) = (0.0, None);
            return;
        }
        let place = run.effect.world_space.then(place);
        run.last_position.take_if(|_| place.is_some_and(|(_, has_jumped)| has_jumped));
        run.tick(Cue {
            seconds,
            pose: place.map(|(pose, _)| pose),
            speed_scale: speed_scale as f32,
            emits,
            may_loop: !self.one_shot,
            burst: std::mem::take(&mut self.state.burst),
        });
        self.state.version += 1;
    }

    pub(crate) fn hash(&self, add: &mut impl FnMut(u64)) {
        let State { is_switched_on, is_paused, burst, ref run, .. } = self.state;
        [is_switched_on.map_or(2, u64::from), is_paused.into(), burst.into()]
            .into_iter()
            .for_each(&mut *add);
        run.iter().for_each(|run| run.hash(add));
    }
}

impl fmt::Debug for ParticleEmitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParticleEmitter")
            .field("effect", &self.effect)
            .field("count", &self.count())
            .finish_non_exhaustive()
    }
}
