//! The components.

use modoki_ecs::{AssetRef, Component, FieldValue, Setters};

use crate::voice::VoiceId;
use crate::{AudioClip, Bus};

/// Plays a clip. It is silent, and keeps its place, while the entity is inactive.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Audio")]
#[non_exhaustive]
pub struct AudioSource {
    /// What it plays. Another one starts from its beginning.
    pub clip: AssetRef<AudioClip>,
    /// Whose volume it follows.
    pub bus: Bus,
    /// A factor of the amplitude.
    #[field(range = 0.0..=1.0)]
    pub volume: f64,
    /// The rate of playback. 2 is twice as fast, and an octave higher.
    #[field(range = 0.1..=4.0)]
    pub pitch: f64,
    /// Starts over at the end, with no gap.
    #[field(name = "loop")]
    pub looping: bool,
    /// Starts playing the first time that the entity is active.
    pub autoplay: bool,
    /// Plays the clip once, over anything else, whenever the game raises the cue of this name.
    pub play_on_cue: String,
    /// Makes it come from the entity's place, and fade with distance from the listener.
    #[field(group = "Spatial")]
    pub spatial: bool,
    /// Within this distance it has its full volume. In 2D it is in pixels.
    #[field(range = 0.01.., group = "Spatial")]
    pub ref_distance: f64,
    /// Beyond this distance it gets no quieter.
    #[field(range = 0.01.., group = "Spatial")]
    pub max_distance: f64,
    /// How fast it fades. At 1, twice the distance gives half the amplitude.
    #[field(range = 0.0..=10.0, group = "Spatial")]
    pub rolloff: f64,
    /// The seconds that it takes to blend into another clip while it plays.
    #[field(range = 0.0..=10.0)]
    pub crossfade_sec: f64,
    /// Further clips, for actions to name by key, and for the playlist.
    #[field(json_text)]
    pub clips: Vec<BankEntry>,
    /// Goes on with another of `clips` when one ends, in place of looping or stopping.
    pub playlist: Playlist,
    /// False pauses it in place. It turns false when the clip has ended.
    #[field(runtime_only, group = "State")]
    pub playing: bool,
    /// The seconds into the clip. Writing it jumps there.
    #[field(runtime_only, range = 0.0.., group = "State")]
    pub time: f64,
    #[field(skip)]
    pub(crate) link: Link,
}

/// It is in the component so that a persistent source plays through a swap without a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Link {
    pub(crate) voice: Option<VoiceId>,
    pub(crate) has_autoplayed: bool,
    /// `time` cannot tell of a rewind while it is still 0.
    pub(crate) is_rewound: bool,
}

/// One of an [`AudioSource`]'s further clips.
#[derive(FieldValue, Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BankEntry {
    /// What actions call it.
    pub key: String,
    /// The sound.
    #[field(name = "ref")]
    pub clip: AssetRef<AudioClip>,
}

impl BankEntry {
    /// A clip under a key.
    pub fn new(key: impl Into<String>, clip: impl Into<AssetRef<AudioClip>>) -> Self {
        Self { key: key.into(), clip: clip.into() }
    }
}

/// How an [`AudioSource`] steps through its clips.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playlist {
    /// Not at all. This is the default.
    #[default]
    Off,
    /// In order, round and round.
    Sequential,
    /// At random, but never to the one that has just played.
    Shuffle,
}

impl Default for AudioSource {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl AudioSource {
    /// A source that waits to be played.
    pub fn new(clip: impl Into<AssetRef<AudioClip>>) -> Self {
        Self {
            clip: clip.into(),
            bus: Bus::Sfx,
            volume: 1.0,
            pitch: 1.0,
            looping: false,
            autoplay: false,
            play_on_cue: String::new(),
            spatial: false,
            ref_distance: 1.0,
            max_distance: 50.0,
            rolloff: 1.0,
            crossfade_sec: 0.0,
            clips: Vec::new(),
            playlist: Playlist::Off,
            playing: false,
            time: 0.0,
            link: Link::default(),
        }
    }

    /// Plays from the start, even if it is playing.
    pub fn restart(&mut self) {
        (self.playing, self.time, self.link.is_rewound) = (true, 0.0, true);
    }

    /// Pauses, and goes back to the start.
    pub fn stop(&mut self) {
        (self.playing, self.time, self.link.is_rewound) = (false, 0.0, true);
    }

    pub(crate) fn has_playlist(&self) -> bool {
        self.playlist != Playlist::Off && !self.clips.is_empty()
    }
}

/// Spatial sounds are heard from this entity's place, with its +X to the right. The first that is
/// enabled and active counts. With none, they are heard from the origin.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq, Eq)]
#[component(category = "Audio")]
#[non_exhaustive]
pub struct AudioListener {
    /// False passes it over.
    pub enabled: bool,
}

impl Default for AudioListener {
    fn default() -> Self {
        Self { enabled: true }
    }
}

/// How many sounds can play at once. Beyond a limit, the oldest stops.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(resource, category = "Audio")]
#[non_exhaustive]
pub struct AudioSettings {
    /// The most one-shots on the bus `sfx`. 0 sets no limit of their own.
    #[field(range = 0..=64)]
    pub sfx_voice_limit: u32,
    /// The seconds that a sound takes to fade when it has to make way.
    #[field(range = 0.0..=1.0)]
    pub sfx_steal_fade_sec: f64,
    /// The most sounds of all kinds. Loops stop only after the others, and music last.
    #[field(range = 1..=512)]
    pub voice_limit: u32,
}

impl Default for AudioSettings {
    fn default() -> Self {
        Self { sfx_voice_limit: 4, sfx_steal_fade_sec: 0.01, voice_limit: 128 }
    }
}
