use std::fmt;

use modoki_ecs::{Entity, World};
use modoki_frame::{PlayState, Store, Time};

use crate::output::Mixer;
use crate::simulation::Simulation;
use crate::spatial::Ears;
use crate::{Bus, OfflineOutput, OneShot, Volumes};

/// Plays sounds that need no entity, and holds the output, as a resource.
///
/// ```
/// use modoki_audio::{Audio, AudioClip, OneShot};
/// use modoki_ecs::prelude::*;
///
/// #[derive(Component)]
/// struct Coin {
///     chime: AssetRef<AudioClip>,
/// }
///
/// fn announce(new: Query<&Coin, Added<Coin>>, mut audio: ResMut<Audio>) {
///     for coin in &new {
///         audio.play(OneShot::new(&coin.chime).with_pitch(1.2));
///     }
/// }
/// ```
pub struct Audio {
    simulation: Simulation,
    bus_gains: [f64; 4],
    last_tick: u64,
    mixer: Option<Mixer>,
}

/// An event: the clip of an [`AudioSource`](crate::AudioSource) has played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundFinished {
    /// The source's entity.
    pub entity: Entity,
}

impl Default for Audio {
    fn default() -> Self {
        Self { simulation: Simulation::default(), bus_gains: [1.0; 4], last_tick: 0, mixer: None }
    }
}

impl Audio {
    /// Plays a sound once: from this tick if the scene holds its clip, or else from the next.
    pub fn play(&mut self, sound: impl Into<OneShot>) {
        self.simulation.waiting.push(sound.into());
    }

    /// Has every active source whose `play_on_cue` is `name` play its clip once.
    pub fn cue(&mut self, name: impl Into<String>) {
        self.simulation.cues.push(name.into());
    }

    /// Stops every one-shot.
    pub fn stop_one_shots(&mut self) {
        self.simulation.stop_one_shots();
    }

    /// How many sounds were playing at the end of the last tick.
    pub fn voice_count(&self) -> usize {
        self.simulation.sounding().count()
    }

    /// Turns a bus down for the game's own reasons, such as speech over music. `gain` is from 0
    /// to 1, and multiplies the player's [`Volumes`].
    pub fn set_bus_gain(&mut self, bus: Bus, gain: f64) {
        self.bus_gains[bus as usize] = if gain > 0.0 { gain.min(1.0) } else { 0.0 };
    }

    /// Sends the sound to memory from the next tick on, in place of any other output.
    pub fn render_offline(&mut self, sample_rate: u32) -> OfflineOutput {
        let (mixer, output) = Mixer::offline(sample_rate);
        self.attach(mixer);
        output
    }

    /// Sends the sound to the default device from the next tick on, in place of any other output.
    /// What is playing joins in where it has got to.
    #[cfg(feature = "output")]
    pub fn open_device(&mut self) -> Result<(), crate::DeviceError> {
        Mixer::on_default_device().map(|mixer| self.attach(mixer))
    }

    fn attach(&mut self, mixer: Mixer) {
        self.simulation.voices.iter_mut().for_each(|voice| voice.playback = None);
        self.mixer = Some(mixer);
    }

    /// It also runs in frames that have no tick, while an editor holds the game.
    pub(crate) fn update(&mut self, world: &mut World) {
        let (tick, step) =
            world.resource().map_or((0, 0.0), |time: &Time| (time.tick, time.step()));
        let state: PlayState = world.resource().copied().unwrap_or_default();
        if std::mem::replace(&mut self.last_tick, tick) != tick {
            self.simulation.tick(world, step);
        } else if state == PlayState::Stopped {
            self.simulation.reset(world);
        }
        let Some(mixer) = &mut self.mixer else { return };
        let volumes = world.resource().map_or_else(Volumes::default, |it: &Store<Volumes>| **it);
        let own = |bus: Bus| volumes.get(bus) / 100.0 * self.bus_gains[bus as usize];
        let master = if volumes.is_muted { 0.0 } else { own(Bus::Master) };
        mixer.set_gains(
            Bus::ALL.map(|bus| if bus == Bus::Master { master } else { master * own(bus) }),
        );
        let ears = Ears::of(world);
        for voice in &mut self.simulation.voices {
            voice.sound(mixer, &ears, state != PlayState::Playing);
        }
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Audio");
        shown
            .field("voices", &self.voice_count())
            .field("has_output", &self.mixer.is_some())
            .finish()
    }
}
