use modoki_ecs::{AssetKind, AssetRef, Component, Entity, FieldValue, Setters};

use crate::Model;

/// Plays the clips of the `SkinnedModel` beside it.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct SkeletalAnimator {
    /// Settings for each clip, and perhaps another model to take clips from.
    pub anim_set: AssetRef<AnimSet>,
    /// The name of the clip. Empty is the first. Changing it starts the new one.
    pub clip: String,
    /// Whether time passes for it.
    pub playing: bool,
    /// How fast it plays. Below 0 it plays backwards. At 1, the animset decides.
    pub speed: f64,
    /// Whether the clip starts over at its end. If so, the animset may still say that it does not.
    #[field(name = "loop")]
    pub looping: bool,
    /// The seconds over which a new clip takes over. At 0, the animset decides.
    #[field(range = 0.0..)]
    pub fade_duration: f64,
    /// The clip that is playing.
    #[field(runtime_only, read_only, group = "Live")]
    pub active_clip: String,
    /// The seconds into that clip. Writing it seeks.
    #[field(runtime_only, group = "Live")]
    pub time: f64,
    /// The same, from 0 to 1.
    #[field(runtime_only, read_only, group = "Live")]
    pub normalized_time: f64,
    /// How far that clip has faded in, from 0 to 1.
    #[field(runtime_only, read_only, group = "Live")]
    pub weight: f64,
    /// Whether it stands still: it is not playing, or the clip has ended.
    #[field(runtime_only, read_only, group = "Live")]
    pub effective_paused: bool,
}

impl Default for SkeletalAnimator {
    fn default() -> Self {
        Self::new("")
    }
}

impl SkeletalAnimator {
    /// Loops the clip with this name.
    pub fn new(clip: impl Into<String>) -> Self {
        Self {
            anim_set: AssetRef::NONE,
            clip: clip.into(),
            playing: true,
            speed: 1.0,
            looping: true,
            fade_duration: 0.0,
            active_clip: String::new(),
            time: 0.0,
            normalized_time: 0.0,
            weight: 0.0,
            effective_paused: false,
        }
    }

    /// Plays `clip`. If that is the clip already, it goes on, so this can be called in every tick.
    pub fn play(&mut self, clip: &str) {
        clip.clone_into(&mut self.clip);
        self.playing = true;
    }

    /// Plays `clip` from its start, even if it is the clip already.
    pub fn restart(&mut self, clip: &str) {
        self.play(clip);
        self.time = 0.0;
        self.active_clip.clear();
    }
}

/// What an `.animset.json` file holds.
#[derive(FieldValue, Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AnimSet {
    /// The model with the clips. If it is not the one that is drawn, nodes are matched by name.
    pub source: AssetRef<Model>,
    /// How each clip is played.
    pub clips: Vec<ClipSettings>,
}

impl AssetKind for AnimSet {
    const NAME: &str = "animset";
}

/// How a clip is played by a [`SkeletalAnimator`] that has its own settings at their defaults.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipSettings {
    /// The clip.
    pub name: String,
    /// How fast it plays.
    pub speed: f64,
    /// Whether it starts over at its end.
    #[field(name = "loop")]
    pub looping: bool,
    /// The seconds over which it takes over from the clip before.
    #[field(range = 0.0..)]
    pub fade_duration: f64,
}

impl Default for ClipSettings {
    fn default() -> Self {
        Self { name: String::new(), speed: 1.0, looping: true, fade_duration: 0.0 }
    }
}

/// Something that the current clip of a [`SkinnedModel`](crate::SkinnedModel) did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkeletalEvent {
    /// The model's entity.
    pub entity: Entity,
    /// What happened.
    pub kind: SkeletalEventKind,
    /// The clip's name.
    pub clip: std::sync::Arc<str>,
}

/// The kinds of [`SkeletalEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkeletalEventKind {
    /// It began to play.
    Start,
    /// It passed its end, and went on.
    Loop,
    /// It reached its end, and stays there.
    Finish,
}
