//! Tests the zones and occupants that have changed against those near them.

use glam::DVec3;
use modoki_ecs::{
    Changed, Component, Entity, EntityMap, Removed, Reparented, Switched, SystemState, Tick, With,
    World,
};
use modoki_transform::__private::ParentWatch;
use modoki_transform::{Transform, WorldPoses};

use crate::bounds_tree::{Bounds, BoundsTree};
use crate::volume::Volume;
use crate::{Zone2D, Zone3D, ZoneOccupant, Zones};

type Notices = (
    Removed<'static, Zone2D>,
    Removed<'static, Zone3D>,
    Removed<'static, ZoneOccupant>,
    Removed<'static, Transform>,
    Reparented<'static>,
    Switched<'static>,
);

pub(crate) struct Tracker {
    notices: SystemState<Notices>,
    seen: Tick,
    parents: ParentWatch,
    zones: Index<Volume>,
    occupants: Index<DVec3>,
    // The rest is empty between ticks.
    changed: Vec<Entity>,
    /// Pairs of a zone and an occupant that may have crossed.
    suspects: Vec<(Entity, Entity)>,
}

struct Index<T> {
    values: EntityMap<T>,
    tree: BoundsTree,
    changed: Vec<Entity>,
}

impl<T: PartialEq> Index<T> {
    fn new() -> Self {
        Self { values: EntityMap::new(), tree: BoundsTree::default(), changed: Vec::new() }
    }

    fn set(&mut self, entity: Entity, value: Option<T>, bounds: impl Fn(&T) -> Bounds) {
        if self.values.get(entity) == value.as_ref() {
            return;
        }
        self.changed.push(entity);
        if let Some(value) = value {
            self.tree.set(entity, bounds(&value));
            self.values.insert(entity, value);
        } else {
            self.tree.remove(entity);
            self.values.remove(entity);
        }
    }
}

impl Tracker {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            notices: SystemState::new(world).expect("notices conflict with nothing"),
            seen: Tick::START,
            parents: ParentWatch::default(),
            zones: Index::new(),
            occupants: Index::new(),
            changed: Vec::new(),
            suspects: Vec::new(),
        }
    }

    pub(crate) fn update(&mut self, world: &mut World, zones: &mut Zones) {
        self.gather_changes(world);
        self.place_changed(world);
        self.gather_suspects(zones);
        let inside = |&(zone, occupant): &(Entity, Entity)| {
            let (volume, point) =
                (self.zones.values.get(zone)?, self.occupants.values.get(occupant)?);
            (zone != occupant && volume.contains(*point)).then_some(volume)
        };
        self.suspects.retain(|pair| inside(pair).is_some() != zones.contains(pair.0, pair.1));
        self.suspects.sort_unstable();
        self.suspects.dedup();
        // Exits come first, so that a walk from one room to the next ends in the next.
        for pair in self.suspects.iter().filter(|pair| inside(pair).is_none()) {
            zones.exit(world, pair.0, pair.1);
        }
        for pair in self.suspects.drain(..) {
            if let Some(volume) = inside(&pair) {
                zones.enter(world, pair.0, pair.1, volume.is_2d);
            }
        }
    }

    fn gather_changes(&mut self, world: &mut World) {
        let changed = &mut self.changed;
        if let Ok((flat, solid, occupants, unplaced, reparented, switched)) =
            self.notices.get(world)
        {
            changed.extend(reparented.iter().chain(&switched));
            let subtrees = changed.len();
            changed.extend(flat.iter().chain(&solid).chain(&occupants).chain(&unplaced));
            for top in 0..subtrees {
                changed.extend(world.subtree(changed[top]).skip(1));
            }
        }
        let since = std::mem::replace(&mut self.seen, world.checkpoint());
        changed.extend(written_or_moved::<Zone2D>(world, since));
        changed.extend(written_or_moved::<Zone3D>(world, since));
        changed.extend(written_or_moved::<ZoneOccupant>(world, since));
        let Some(poses) = world.resource::<WorldPoses>() else { return };
        self.parents.poll(world.hierarchy(), poses, |child| {
            let is_placed =
                self.zones.values.contains(child) || self.occupants.values.contains(child);
            changed.extend(is_placed.then_some(child));
            is_placed
        });
    }

    fn place_changed(&mut self, world: &World) {
        let Some(poses) = world.resource::<WorldPoses>() else { return };
        // The dead go first, before their ids serve new entities.
        for &entity in self.changed.iter().filter(|&&entity| !world.contains(entity)) {
            self.zones.set(entity, None, Volume::bounds);
            self.occupants.set(entity, None, |&point| Bounds::point(point));
        }
        let parts = world.query::<(Option<&Zone2D>, Option<&Zone3D>, Option<&ZoneOccupant>)>();
        for entity in self.changed.drain(..) {
            let Ok((flat, solid, occupant)) = parts.get(entity) else { continue };
            let warn = |fault| world.warn(format!("{}: {fault}", world.describe(entity)));
            if flat.is_some() && solid.is_some() {
                warn("it has a Zone2D and a Zone3D, and only the Zone2D is used");
            }
            if flat.is_some() || solid.is_some() || occupant.is_some() {
                self.parents.watch(entity, world.hierarchy(), poses);
                if !world.has::<Transform>(entity) {
                    warn("a zone or an occupant needs a Transform, so it is left out");
                }
            }
            let pose = poses.get(entity).filter(|_| world.is_active(entity));
            let volume = pose.and_then(|pose| match flat {
                Some(zone) => Some(Volume::in_2d(zone.shape, &pose)),
                None => solid.map(|zone| Volume::in_3d(zone.shape, &pose)),
            });
            self.zones.set(entity, volume, Volume::bounds);
            let point = occupant.and(pose).map(|pose| pose.translation);
            self.occupants.set(entity, point, |&point| Bounds::point(point));
        }
    }

    fn gather_suspects(&mut self, membership: &Zones) {
        let Self { zones, occupants, suspects, .. } = self;
        zones.tree.tidy();
        occupants.tree.tidy();
        for zone in zones.changed.drain(..) {
            suspects.extend(membership.occupants(zone).map(|occupant| (zone, occupant)));
            if let Some(volume) = zones.values.get(zone) {
                occupants.tree.find(&volume.bounds(), |occupant| suspects.push((zone, occupant)));
            }
        }
        for occupant in occupants.changed.drain(..) {
            suspects.extend(membership.around(occupant).map(|zone| (zone, occupant)));
            if let Some(&point) = occupants.values.get(occupant) {
                zones.tree.find(&Bounds::point(point), |zone| suspects.push((zone, occupant)));
            }
        }
    }
}

fn written_or_moved<C: Component>(world: &World, since: Tick) -> impl Iterator<Item = Entity> {
    let written = world.query_filtered::<Entity, Changed<C>>().since(since);
    let moved = world.query_filtered::<Entity, (With<C>, Changed<Transform>)>().since(since);
    written.into_iter().chain(moved)
}
