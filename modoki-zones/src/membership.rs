//! Who is in which zone, and the news of each crossing.

use modoki_ecs::{Entity, FieldValue, Record, World};
use modoki_frame::__private::{Pairs, Party};
use modoki_frame::{Journal, Phase};

use crate::{OnZone2D, OnZone3D};

/// The event of an occupant that has come into a zone or left it. At an exit, either may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZoneEvent {
    /// The entity with the `Zone2D` or `Zone3D`.
    pub zone: Entity,
    /// The entity with the `ZoneOccupant`.
    pub occupant: Entity,
    /// In or out.
    pub phase: Phase,
}

/// Who was in which zone at the end of the last tick, as a resource.
#[derive(Debug, Default)]
pub struct Zones {
    stays: Pairs<Stay>,
}

#[derive(Debug)]
struct Stay {
    zone: Party,
    occupant: Party,
    is_2d: bool,
}

impl Zones {
    /// Whether `occupant` is in `zone`.
    pub fn contains(&self, zone: Entity, occupant: Entity) -> bool {
        self.stays.contains(zone, occupant)
    }

    /// The occupants in `zone`.
    pub fn occupants(&self, zone: Entity) -> impl Iterator<Item = Entity> {
        self.stays.after(zone)
    }

    /// The zones that `occupant` is in.
    pub fn around(&self, occupant: Entity) -> impl Iterator<Item = Entity> {
        self.stays.before(occupant)
    }

    pub(crate) fn enter(&mut self, world: &mut World, zone: Entity, occupant: Entity, is_2d: bool) {
        let party = if is_2d { Party::new::<OnZone2D> } else { Party::new::<OnZone3D> };
        let stay =
            Stay { zone: party(world, zone), occupant: Party::silent(world, occupant), is_2d };
        stay.record(world, Phase::Enter);
        stay.raise(world, Phase::Enter);
        self.stays.insert(zone, occupant, stay);
    }

    pub(crate) fn exit(&mut self, world: &mut World, zone: Entity, occupant: Entity) {
        if let Some(stay) = self.stays.remove(zone, occupant) {
            stay.record(world, Phase::Exit);
            stay.raise(world, Phase::Exit);
        }
    }

    /// It raises no action, as the handlers that saw the enters went with the scene.
    pub(crate) fn leave_scene(&mut self, world: &mut World) {
        self.stays.drain().for_each(|stay| stay.record(world, Phase::Exit));
    }
}

impl Stay {
    fn record(&self, world: &mut World, phase: Phase) {
        if let Some(mut journal) = world.resource_mut::<Journal>().filter(|it| it.capacity() > 0) {
            let (zone, other) = (self.zone.label(), self.occupant.label());
            let payload = [("zone", zone), ("other", other), ("phase", phase.to_value())];
            journal.record("@zone", Record::from_iter(payload));
        }
        world.send_event(ZoneEvent {
            zone: self.zone.entity,
            occupant: self.occupant.entity,
            phase,
        });
    }

    fn raise(&self, world: &mut World, phase: Phase) {
        let raise = if self.is_2d { Party::raise::<OnZone2D> } else { Party::raise::<OnZone3D> };
        raise(&self.zone, world, self.occupant.entity, phase);
    }
}
