//! What animations tell a game, and the journal.

use modoki_ecs::{Entity, Record, Value, World};
use modoki_frame::Journal;

/// An event: a keyframe clip that does not loop, or a flipbook that is not endless, has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClipFinished {
    /// The animator's entity.
    pub entity: Entity,
    /// The clip's name.
    pub clip: String,
}

/// An event: a [`Director`](crate::Director) has started or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SequenceEvent {
    /// Its entity.
    pub director: Entity,
    /// Which of the two.
    pub phase: SequencePhase,
}

/// What a [`SequenceEvent`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SequencePhase {
    /// The playhead has moved for the first time.
    Start,
    /// It has reached the end of a timeline that does not loop.
    End,
}

pub(crate) fn announce_finish(world: &mut World, entity: Entity, clip: String) {
    record(world, "@anim-finish", ("entity", entity), || [("clip", clip.as_str().into())]);
    world.send_event(ClipFinished { entity, clip });
}

/// Adds an entry about an entity, which it names by GUID, or else by id.
pub(crate) fn record<const N: usize>(
    world: &mut World,
    kind: &'static str,
    (role, entity): (&'static str, Entity),
    details: impl FnOnce() -> [(&'static str, Value); N],
) {
    let guid = world.guid(entity);
    if let Some(mut journal) = world.resource_mut::<Journal>().filter(|it| it.capacity() > 0) {
        let name = guid.map_or(Value::from(entity.id()), |guid| guid.to_string().into());
        journal.record(kind, [(role, name)].into_iter().chain(details()).collect::<Record>());
    }
}
