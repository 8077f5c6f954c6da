use modoki_ecs::{AssetRef, Entity, Setters};
use modoki_transform::glam::DVec3;

use crate::{AudioClip, AudioSource, Bus};

/// A sound that plays once, and needs no entity. [`Audio::play`](crate::Audio::play) starts it.
#[derive(Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OneShot {
    /// What it plays.
    pub clip: AssetRef<AudioClip>,
    /// Whose volume it follows.
    pub bus: Bus,
    /// A factor of the amplitude.
    pub volume: f64,
    /// The rate of playback.
    pub pitch: f64,
    /// Where in the world it comes from, if it is spatial.
    pub position: Option<DVec3>,
    /// As [`AudioSource::ref_distance`].
    pub ref_distance: f64,
    /// As [`AudioSource::max_distance`].
    pub max_distance: f64,
    /// As [`AudioSource::rolloff`].
    pub rolloff: f64,
    /// The source that it sounds from. A spatial one moves with it.
    pub(crate) origin: Option<Entity>,
}

impl OneShot {
    /// A clip as it is, on the bus `sfx`.
    pub fn new(clip: impl Into<AssetRef<AudioClip>>) -> Self {
        Self::sounding_like(&AudioSource::new(clip))
    }

    /// The clip of `entity`'s source, as that would play it.
    pub fn from_source(entity: Entity, source: &AudioSource) -> Self {
        Self { origin: Some(entity), ..Self::sounding_like(source) }
    }

    fn sounding_like(source: &AudioSource) -> Self {
        let AudioSource { bus, volume, pitch, ref_distance, max_distance, rolloff, .. } = *source;
        let (clip, position) = (source.clip.clone(), source.spatial.then_some(DVec3::ZERO));
        Self {
            clip,
            bus,
            volume,
            pitch,
            position,
            ref_distance,
            max_distance,
            rolloff,
            origin: None,
        }
    }
}

impl From<AssetRef<AudioClip>> for OneShot {
    fn from(clip: AssetRef<AudioClip>) -> Self {
        Self::new(clip)
    }
}

impl From<&AssetRef<AudioClip>> for OneShot {
    fn from(clip: &AssetRef<AudioClip>) -> Self {
        Self::new(clip)
    }
}
