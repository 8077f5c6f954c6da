//! One sound, as the simulation knows it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use modoki_ecs::__private::out_of_range;
use modoki_ecs::{AssetRef, Entity, World};
use modoki_transform::Poses;

use crate::output::{Control, Mixer, PlaybackHandle};
use crate::spatial::{Ears, Place};
use crate::{AudioClip, Bus, OneShot};

/// The shortest fade, in seconds. Without any, a cut would click.
pub(crate) const QUICK_FADE: f64 = 0.005;

/// Sixty steps of 1/60 must make a second, however they round.
const TOLERANCE: f64 = 1e-9;

/// They rise with age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VoiceId(pub(crate) u64);

pub(crate) struct Voice {
    pub(crate) id: VoiceId,
    pub(crate) asset: AssetRef<AudioClip>,
    pub(crate) clip: Arc<AudioClip>,
    pub(crate) role: Role,
    /// Its source's, or the one that a one-shot sounds from.
    pub(crate) entity: Option<Entity>,
    pub(crate) tone: Tone,
    /// In seconds of the clip.
    pub(crate) position: f64,
    pub(crate) is_looping: bool,
    pub(crate) is_held: bool,
    pub(crate) fade_in: f64,
    /// It will be gone at the end of this tick.
    pub(crate) is_over: bool,
    /// Only while there is an output. Simulation never looks at it.
    pub(crate) playback: Option<PlaybackHandle>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    OneShot,
    Source {
        /// What the source's `time` was left at, to tell a jump by.
        time: f64,
        /// Whether a source has claimed it in this tick.
        is_claimed: bool,
    },
}

/// How a clip is played, with every number sound.
#[derive(Clone, Copy)]
pub(crate) struct Tone {
    pub(crate) bus: Bus,
    volume: f64,
    pub(crate) pitch: f64,
    pub(crate) place: Option<Place>,
}

impl Tone {
    /// A number that makes no sense warns, and gives way to the nearest that does.
    pub(crate) fn of(sound: &OneShot, world: &World) -> Self {
        let checked = |field: &str, value: f64, allowed: RangeInclusive<f64>, default: f64| {
            if allowed.contains(&value) {
                return value;
            }
            let owner = match sound.origin {
                Some(entity) => format!("{}: AudioSource.{field}", world.describe(entity)),
                None => format!("a one-shot's {field}"),
            };
            let nearest = value.clamp(*allowed.start(), *allowed.end());
            let used = if value.is_nan() { default } else { nearest };
            world.warn(out_of_range(owner, &allowed, used));
            used
        };
        let place = sound.position.map(|position| {
            let followed = sound.origin.and_then(|entity| world.world_position(entity).ok());
            Place {
                position: followed.unwrap_or(position),
                ref_distance: checked("refDistance", sound.ref_distance, 0.001..=1e9, 1.0),
                max_distance: checked("maxDistance", sound.max_distance, 0.0..=f64::INFINITY, 50.0),
                rolloff: checked("rolloff", sound.rolloff, 0.0..=1000.0, 1.0),
            }
        });
        let volume = checked("volume", sound.volume, 0.0..=16.0, 1.0);
        Self {
            bus: sound.bus,
            volume,
            pitch: checked("pitch", sound.pitch, 0.01..=16.0, 1.0),
            place,
        }
    }
}

impl Voice {
    /// Lets `seconds` of real time pass.
    pub(crate) fn advance(&mut self, seconds: f64) {
        if !self.is_held {
            self.position += seconds * self.tone.pitch;
            if self.is_looping && self.is_within(0.0) && self.clip.duration() > 0.0 {
                self.position =
                    (self.position - self.clip.duration()).max(0.0) % self.clip.duration();
            }
        }
    }

    /// Whether it has at most this many seconds of its clip left.
    pub(crate) fn is_within(&self, seconds_of_end: f64) -> bool {
        self.position >= self.clip.duration() - seconds_of_end - TOLERANCE
    }

    /// Ends it. What is heard fades over `seconds`.
    pub(crate) fn fade_out(&mut self, seconds: f64) {
        self.is_over = true;
        if let Some(playback) = self.playback.take() {
            playback.fade_out(seconds.max(QUICK_FADE));
        }
    }

    /// Ends it, and lets the output, which is a little behind the ticks, play the clip to its end.
    pub(crate) fn ring_out(&mut self) {
        self.is_over = true;
        if let Some(playback) = self.playback.take() {
            playback.ring_out();
        }
    }

    /// Brings what is heard into line with it.
    pub(crate) fn sound(&mut self, mixer: &mut Mixer, ears: &Ears, is_game_held: bool) {
        let is_paused = self.is_held || is_game_held;
        // Only a stream waits in the mixer: it is slow to open, and long enough to drift.
        let is_unwanted = is_paused && !self.clip.is_streamed();
        self.playback.take_if(|playback| is_unwanted || playback.bus != self.tone.bus);

        let sides = self.tone.place.map_or([1.0; 2], |place| ears.gains(&place));
        let gains =
            sides.map(|side| if side.is_finite() { (side * self.tone.volume) as f32 } else { 0.0 });
        let (pitch, is_looping, is_mono) =
            (self.tone.pitch, self.is_looping, self.tone.place.is_some());
        let control = Control { gains, pitch, is_mono, is_looping, is_paused, fade_out: None };
        match &mut self.playback {
            Some(playback) => playback.set(control),
            None if is_paused => {}
            None => {
                // A sound's very start keeps its attack.
                let least = if self.position > 0.0 { QUICK_FADE } else { 0.0 };
                let fade_in = std::mem::take(&mut self.fade_in).max(least);
                self.playback =
                    mixer.play(self.tone.bus, &self.clip, self.position, fade_in, control);
            }
        }
    }
}
