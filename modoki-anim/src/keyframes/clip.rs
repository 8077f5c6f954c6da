use modoki_ecs::{AssetKind, FieldValue};

use super::Keyframe;

/// Curves for the fields of an entity and its descendants: an `.anim.json` file, or made in code.
///
/// ```
/// use modoki_anim::{Keyframe, KeyframeClip};
///
/// let keys = [Keyframe::new(0.0, 0.0), Keyframe::new(1.0, 0.5), Keyframe::new(2.0, 0.0)];
/// let bob = KeyframeClip::new(2.0).with_track("Hull/Flag", "Transform", "y", keys);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct KeyframeClip {
    duration: f64,
    pub(super) tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Track {
    pub(super) path: String,
    pub(super) component: String,
    pub(super) field: String,
    pub(super) kind: TrackKind,
    /// Sorted, and at least one.
    pub(super) keys: Vec<Keyframe>,
}

/// What a file says that a track holds. It matters where the field's type leaves that open.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum TrackKind {
    #[default]
    Number,
    Color,
    Boolean,
    Enum,
}

impl AssetKind for KeyframeClip {
    const NAME: &str = "animation";
}

impl KeyframeClip {
    /// A clip of this many seconds, with no tracks.
    pub fn new(duration: f64) -> Self {
        Self { duration: duration.max(0.0), tracks: Vec::new() }
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Adds a track. `path` is the names of children from the animator's entity, joined with `/`,
    /// and empty for that entity itself. `component` and `field` are named as in files.
    #[must_use]
    pub fn with_track(
        mut self,
        path: impl Into<String>,
        component: impl Into<String>,
        field: impl Into<String>,
        keys: impl IntoIterator<Item = Keyframe>,
    ) -> Self {
        let (path, component, field) = (path.into(), component.into(), field.into());
        let keys = keys.into_iter().collect();
        self.add(Track { path, component, field, kind: TrackKind::Number, keys });
        self
    }

    pub(super) fn add(&mut self, mut track: Track) {
        track.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        if !track.keys.is_empty() {
            self.tracks.push(track);
        }
    }
}
