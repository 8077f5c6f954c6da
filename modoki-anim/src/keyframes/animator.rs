use modoki_ecs::{AssetRef, Component, FieldValue, Setters};

use super::KeyframeClip;

/// Plays keyframe clips on this entity and its descendants.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct Animator {
    /// The clips that it can play.
    #[field(json_text)]
    pub clips: Vec<ClipEntry>,
    /// The name of the one to play. Empty is the first.
    pub clip: String,
    /// The playhead, in seconds.
    #[field(range = 0.0..)]
    pub time: f64,
    /// Below 0 it plays backwards.
    #[field(range = -4.0..=4.0)]
    pub speed: f64,
    /// False holds the pose at `time`.
    pub playing: bool,
    /// False holds the last pose at the end.
    #[field(name = "loop")]
    pub looping: bool,
    /// The seconds that it takes to blend into another clip.
    #[field(range = 0.0..=5.0)]
    pub fade_duration: f64,
    /// The clip that is playing.
    #[field(runtime_only, read_only, group = "State")]
    pub active_clip: String,
    /// The clip that is fading out, if any.
    #[field(runtime_only, read_only, group = "State")]
    pub fade_from: String,
    /// The playhead of that clip.
    #[field(runtime_only, read_only, group = "State")]
    pub fade_from_time: f64,
    /// The seconds since the fade began.
    #[field(runtime_only, read_only, group = "State")]
    pub fade_elapsed: f64,
    /// Where two blocks of a timeline overlap, that is the fade's length.
    #[field(skip)]
    overlap: Option<f64>,
}

/// One of an [`Animator`]'s clips. What it sets beats the animator's own values.
#[derive(FieldValue, Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClipEntry {
    /// What the animator, actions and timelines call it.
    pub name: String,
    /// Its curves.
    pub clip: AssetRef<KeyframeClip>,
    /// How fast it plays.
    pub speed: Option<f64>,
    /// Whether it repeats.
    #[field(name = "loop")]
    pub looping: Option<bool>,
    /// The seconds that it takes to blend into it.
    #[field(range = 0.0..=5.0)]
    pub fade_duration: Option<f64>,
}

impl ClipEntry {
    /// An entry that plays as its animator says.
    pub fn new(name: impl Into<String>, clip: impl Into<AssetRef<KeyframeClip>>) -> Self {
        Self { name: name.into(), clip: clip.into(), ..Self::default() }
    }
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            clips: Vec::new(),
            clip: String::new(),
            time: 0.0,
            speed: 1.0,
            playing: true,
            looping: true,
            fade_duration: 0.0,
            active_clip: String::new(),
            fade_from: String::new(),
            fade_from_time: 0.0,
            fade_elapsed: 0.0,
            overlap: None,
        }
    }
}

impl Animator {
    /// An animator that plays the first of `clips`.
    pub fn new(clips: impl IntoIterator<Item = ClipEntry>) -> Self {
        Self { clips: clips.into_iter().collect(), ..Self::default() }
    }

    /// Goes over to the clip of this name. If that is the present one, it just goes on, so this
    /// can be called in every tick.
    pub fn play(&mut self, name: &str) {
        name.clone_into(&mut self.clip);
        self.playing = true;
    }

    /// Plays the clip of this name from its start, even if it is the present one.
    pub fn restart(&mut self, name: &str) {
        self.play(name);
        // Another clip starts afresh anyway, and this one needs its time to fade out from.
        let is_other = |entry: &ClipEntry| entry.name != self.active_clip;
        if self.active_clip.is_empty() || !self.entry(name).is_some_and(is_other) {
            self.time = 0.0;
        }
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&ClipEntry> {
        self.index_of(name).map(|at| &self.clips[at])
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|entry| name.is_empty() || entry.name == name)
    }

    pub(super) fn fade_length(&self, entry: usize) -> f64 {
        self.overlap.or(self.clips[entry].fade_duration).unwrap_or(self.fade_duration)
    }

    /// Makes `entry` the active clip, and begins a fade from the one that was.
    pub(super) fn switch_to(&mut self, entry: usize) {
        if !self.active_clip.is_empty() {
            self.end_fade();
            // A fade that stood still would show the old clip for ever.
            if self.playing && self.fade_length(entry) > 0.0 {
                self.fade_from.clone_from(&self.active_clip);
                self.fade_from_time = self.time;
            }
            self.time = 0.0;
        }
        self.active_clip.clone_from(&self.clips[entry].name);
    }

    pub(super) fn end_fade(&mut self) {
        self.fade_from.clear();
        (self.fade_from_time, self.fade_elapsed, self.overlap) = (0.0, 0.0, None);
    }

    /// Holds the pose that a timeline asks for, if there is such a clip.
    pub(crate) fn scrub(&mut self, name: &str, time: f64) {
        let Some(entry) = self.index_of(name) else { return };
        self.end_fade();
        name.clone_into(&mut self.clip);
        self.active_clip.clone_from(&self.clips[entry].name);
        (self.time, self.playing) = (time, false);
    }

    /// Blends what was last scrubbed with another clip, which it has overlapped for as long as it
    /// has played, and will for `overlap` seconds in all.
    pub(crate) fn scrub_from(&mut self, name: &str, time: f64, overlap: f64) {
        let Some(entry) = self.index_of(name) else { return };
        self.fade_from.clone_from(&self.clips[entry].name);
        (self.fade_from_time, self.fade_elapsed, self.overlap) = (time, self.time, Some(overlap));
    }
}
