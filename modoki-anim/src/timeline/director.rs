use std::sync::Arc;

use modoki_ecs::{AssetRef, Component, Guid, Setters};

use super::Timeline;

/// Plays a timeline on this entity and its descendants.
#[derive(Component, Setters, Clone, Debug)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct Director {
    /// What it plays.
    pub timeline: AssetRef<Timeline>,
    /// The playhead, in seconds. Writing it jumps there, and skips the signals and sounds between.
    #[field(range = 0.0..)]
    pub time: f64,
    /// Below 0 it plays backwards, without signals and sounds.
    #[field(range = -4.0..=4.0)]
    pub speed: f64,
    /// False holds the playhead.
    pub playing: bool,
    /// Starts over at the end.
    #[field(name = "loop")]
    pub looping: bool,
    /// Where the last tick left the playhead.
    #[field(runtime_only, read_only, group = "State")]
    pub last_time: f64,
    /// Whether the playhead has moved yet.
    #[field(runtime_only, read_only, group = "State")]
    pub started: bool,
    #[field(skip)]
    pub(super) progress: Progress,
}

/// The control blocks that a director is within. It is in the component so that it crosses a swap.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// What `open` refers to.
    pub(super) timeline: Option<Arc<Timeline>>,
    /// Each block's index, and the root of what it has spawned.
    pub(super) open: Vec<(usize, Option<Guid>)>,
}

/// A copy of a director does not own what the first has spawned.
impl Clone for Progress {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Default for Director {
    fn default() -> Self {
        Self::new(AssetRef::NONE)
    }
}

impl Director {
    /// A director that plays `timeline` once.
    pub fn new(timeline: impl Into<AssetRef<Timeline>>) -> Self {
        Self {
            timeline: timeline.into(),
            time: 0.0,
            speed: 1.0,
            playing: true,
            looping: false,
            last_time: 0.0,
            started: false,
            progress: Progress::default(),
        }
    }

    /// Plays from the start, as if for the first time.
    pub fn restart(&mut self) {
        (self.time, self.playing, self.started) = (0.0, true, false);
    }
}

/// Raises actions for the [`Director`] beside it, with their entity as the target.
#[derive(Component, Setters, Clone, Debug, Default, PartialEq, Eq)]
#[component(category = "Animation")]
#[non_exhaustive]
pub struct OnSequence {
    /// The action for when the playhead first moves.
    pub on_start: String,
    /// The action for when it reaches the end of a timeline that does not loop.
    pub on_end: String,
}
