//! Where a sound is, and how loud that makes it in each ear.

use modoki_ecs::{Active, Entity, World};
use modoki_transform::Poses;
use modoki_transform::glam::DVec3;

use crate::AudioListener;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) position: DVec3,
    /// Above 0.
    pub(crate) ref_distance: f64,
    pub(crate) max_distance: f64,
    pub(crate) rolloff: f64,
}

pub(crate) struct Ears {
    position: DVec3,
    right: DVec3,
}

impl Ears {
    pub(crate) fn of(world: &World) -> Self {
        let listeners = world.query_filtered::<(Entity, &AudioListener), Active>();
        let first = listeners.iter().find(|(_, listener)| listener.enabled);
        let pose =
            first.and_then(|(entity, _)| world.world_matrix(entity).ok()).unwrap_or_default();
        Self { position: pose.translation, right: pose.matrix3.x_axis.normalize_or(DVec3::X) }
    }

    /// The gains on the left and the right: inverse distance, and panning at equal power.
    pub(crate) fn gains(&self, place: &Place) -> [f64; 2] {
        let Place { position, ref_distance, max_distance, rolloff } = *place;
        let offset = position - self.position;
        let beyond = (offset.length().min(max_distance) - ref_distance).max(0.0);
        let gain = ref_distance / (ref_distance + rolloff * beyond);
        // Close by it moves to the middle, so a sound that passes through the listener does not flip.
        let pan = offset.dot(self.right) / offset.length().max(ref_distance);
        [1.0 - pan, 1.0 + pan].map(|side| gain * (side / 2.0).max(0.0).sqrt())
    }
}
