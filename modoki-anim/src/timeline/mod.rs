//! Cutscenes.

mod act;
mod directing;
mod director;
mod file;
mod stage;
mod sweep;

use std::ops::{Bound, Range, RangeBounds};

use modoki_ecs::{AssetKind, AssetRef, FieldValue, Record};
use modoki_frame::Action;
use modoki_scene::Prefab;

pub(crate) use self::directing::Directing;
pub use self::director::{Director, OnSequence};
pub(crate) use self::file::TimelineLoader;
use crate::TOLERANCE;

/// What a [`Director`] does and when: a `.timeline.json` file, or made in code.
///
/// A `target` is the names of children from the director's entity, joined with `/`, and empty for
/// that entity itself. Times are in seconds, and a range may have no end.
///
/// ```
/// use modoki_anim::Timeline;
///
/// let intro = Timeline::new(4.0)
///     .with_clip("Gate", 0.0..2.0, "open")
///     .with_activation("Title", 1.0..3.5)
///     .with_particles("Gate/Dust", 0.5..)
///     .with_signal("", 4.0, "game.begin");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    duration: f64,
    /// The distinct targets. All else refers to them by index.
    paths: Vec<String>,
    /// By time.
    moments: Vec<Moment>,
    blocks: Vec<Block>,
    /// The animation blocks of each target, by start.
    clips: Vec<Lane<ClipBlock>>,
    activations: Vec<Lane<Range<f64>>>,
}

/// Something that happens when the playhead passes it.
#[derive(Clone, Debug, PartialEq)]
struct Moment {
    time: f64,
    target: usize,
    happening: Happening,
}

#[derive(Clone, Debug, PartialEq)]
enum Happening {
    Signal(Action),
    Cue(Cue),
    StartClip {
        name: String,
        is_scrubbed: bool,
    },
    /// The block of this index.
    Open(usize),
    Close(usize),
}

/// An item of a control track.
#[derive(Clone, Debug, PartialEq)]
struct Block {
    span: Range<f64>,
    target: usize,
    control: Control,
}

#[derive(Clone, Debug, PartialEq)]
enum Control {
    /// With the fields of `Transform` that are to differ from the prefab's.
    Prefab(AssetRef<Prefab>, Record),
    Particles,
    Subdirector,
}

#[derive(Clone, Debug, PartialEq)]
struct ClipBlock {
    span: Range<f64>,
    name: String,
    is_scrubbed: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Lane<T> {
    target: usize,
    items: Vec<T>,
}

/// A sound that a [`Timeline`] plays once. On a target other than the director, it sounds as the
/// `AudioSource` there would.
#[derive(FieldValue, Clone, Debug, Default, PartialEq)]
struct Cue {
    clip: AssetRef<Sound>,
    /// `sfx` by default, or `music`, `ui` or `master`.
    bus: Option<String>,
    /// From 0 to 1, which is the default.
    volume: Option<f64>,
    /// The rate of playback, which is 1 by default.
    pitch: Option<f64>,
}

/// The audio crate is a sibling, so this stands for its clip.
enum Sound {}

impl AssetKind for Sound {
    const NAME: &str = "audio";
}

impl AssetKind for Timeline {
    const NAME: &str = "timeline";
}

impl Timeline {
    /// A timeline of this many seconds, in which nothing happens.
    pub fn new(duration: f64) -> Self {
        let (paths, moments, blocks, clips, activations) = Default::default();
        Self { duration: duration.max(1e-6), paths, moments, blocks, clips, activations }
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Plays a clip of the target's animator. An `Animator` is posed at the exact time, and blends
    /// where two blocks overlap; a sprite or skeletal one is started.
    #[must_use]
    pub fn with_clip(mut self, target: &str, during: impl RangeBounds<f64>, clip: &str) -> Self {
        self.add_clip(
            target,
            ClipBlock { span: span(during), name: clip.into(), is_scrubbed: true },
        );
        self
    }

    /// Raises an action, with `target` as its target.
    #[must_use]
    pub fn with_signal(mut self, target: &str, time: f64, action: impl Into<Action>) -> Self {
        self.add_moment(target, time, Happening::Signal(action.into()));
        self
    }

    /// Has the target switched on during its spans, and off at all other times.
    #[must_use]
    pub fn with_activation(mut self, target: &str, during: impl RangeBounds<f64>) -> Self {
        self.activations_of(target).push(span(during));
        self
    }

    /// Has an instance of `prefab` under the target for a while.
    #[must_use]
    pub fn with_prefab(
        mut self,
        target: &str,
        during: impl RangeBounds<f64>,
        prefab: impl Into<AssetRef<Prefab>>,
    ) -> Self {
        self.add_block(target, span(during), Control::Prefab(prefab.into(), Record::new()));
        self
    }

    /// Restarts the target's emitter, and pauses it at the end.
    #[must_use]
    pub fn with_particles(mut self, target: &str, during: impl RangeBounds<f64>) -> Self {
        self.add_block(target, span(during), Control::Particles);
        self
    }

    /// Plays the target's own timeline in step with this one. It no longer plays by itself.
    #[must_use]
    pub fn with_subdirector(mut self, target: &str, during: impl RangeBounds<f64>) -> Self {
        self.add_block(target, span(during), Control::Subdirector);
        self
    }

    fn path_index(&mut self, path: &str) -> usize {
        self.paths.iter().position(|known| known == path).unwrap_or_else(|| {
            self.paths.push(path.to_owned());
            self.paths.len() - 1
        })
    }

    fn add_moment(&mut self, target: &str, time: f64, happening: Happening) {
        // A block ends before its successor starts, though never before it has started itself.
        let goes_first = matches!(happening, Happening::Close(block)
            if self.blocks[block].span.start < time - TOLERANCE);
        let time = time.max(0.0);
        let limit = if goes_first { time - TOLERANCE } else { time };
        let at = self.moments.partition_point(|moment| moment.time <= limit);
        // Sorted by the very times that are searched for.
        let time = self.moments.get(at).map_or(time, |next| next.time.min(time));
        let target = self.path_index(target);
        self.moments.insert(at, Moment { time, target, happening });
    }

    fn add_block(&mut self, target: &str, span: Range<f64>, control: Control) {
        let (block, Range { start, end }) = (self.blocks.len(), span.clone());
        let path = self.path_index(target);
        self.blocks.push(Block { span, target: path, control });
        self.add_moment(target, start, Happening::Open(block));
        if end.is_finite() {
            self.add_moment(target, end.min(self.duration).max(start), Happening::Close(block));
        }
    }

    fn add_clip(&mut self, target: &str, block: ClipBlock) {
        let (name, is_scrubbed) = (block.name.clone(), block.is_scrubbed);
        self.add_moment(target, block.span.start, Happening::StartClip { name, is_scrubbed });
        let target = self.path_index(target);
        let lane = Lane::of(&mut self.clips, target);
        lane.insert(lane.partition_point(|it| it.span.start <= block.span.start), block);
    }

    fn activations_of(&mut self, target: &str) -> &mut Vec<Range<f64>> {
        let target = self.path_index(target);
        Lane::of(&mut self.activations, target)
    }
}

impl<T> Lane<T> {
    fn of(lanes: &mut Vec<Self>, target: usize) -> &mut Vec<T> {
        let at = lanes.iter().position(|lane| lane.target == target).unwrap_or_else(|| {
            lanes.push(Self { target, items: Vec::new() });
            lanes.len() - 1
        });
        &mut lanes[at].items
    }
}

fn span(range: impl RangeBounds<f64>) -> Range<f64> {
    let time = |bound: Bound<&f64>| match bound {
        Bound::Included(time) | Bound::Excluded(time) => Some(*time),
        Bound::Unbounded => None,
    };
    let start = time(range.start_bound()).unwrap_or(0.0).max(0.0);
    start..time(range.end_bound()).unwrap_or(f64::INFINITY).max(start)
}
