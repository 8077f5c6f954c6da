//! Poses between two ticks, for renderers.

use glam::{DAffine3, DMat3, DVec3};
use modoki_ecs::{Entity, Hierarchy, World};

use crate::WorldPoses;

/// The resource that lists the entities which jump in this tick.
///
/// A window draws a moved entity part of the way from where it was a tick ago. One that is listed
/// here, with its subtree, is drawn at its new pose at once.
#[derive(Debug, Default)]
pub struct Teleports(Vec<Entity>);

impl Teleports {
    /// Makes this tick's move of `entity` a jump. Between ticks, it counts for the next.
    pub fn add(&mut self, entity: Entity) {
        self.0.push(entity);
    }

    /// Whether `entity` or one of its ancestors has jumped so far in this tick.
    pub fn includes(&self, entity: Entity, hierarchy: &Hierarchy) -> bool {
        let mut line = std::iter::once(entity).chain(hierarchy.ancestors(entity));
        !self.0.is_empty() && line.any(|link| self.0.contains(&link))
    }

    /// Those added in this tick, in order.
    pub fn as_slice(&self) -> &[Entity] {
        &self.0
    }
}

/// The resource with the world poses of before the last tick.
///
/// They are kept only ahead of a tick that will be blended, so a headless run pays nothing.
#[derive(Debug, Default)]
pub struct PreviousPoses {
    /// By numeric id, like `matrices`.
    owners: Vec<Option<Entity>>,
    matrices: Vec<DAffine3>,
    /// Of the cache, when they were kept.
    version: u64,
    is_one_tick_old: bool,
}

impl PreviousPoses {
    /// Copies the poses that have moved since the last call.
    pub fn keep(world: &mut World) {
        world.resource_or_default::<Self>();
        world.resource_scope(|world, previous: &mut Self| {
            if let Some(poses) = world.resource::<WorldPoses>() {
                previous.catch_up(poses);
            }
        });
    }

    /// Carries out the tick's [`Teleports`]. Unless poses were [kept](Self::keep) just before it,
    /// nothing is blended until they are.
    pub fn end_tick(world: &mut World, were_kept: bool) {
        world.resource_scope(|world, previous: &mut Self| {
            previous.is_one_tick_old = were_kept;
            let (Some(teleports), Some(poses), true) =
                (world.resource::<Teleports>(), world.resource::<WorldPoses>(), were_kept)
            else {
                return;
            };
            for entity in teleports.0.iter().flat_map(|&root| world.subtree(root)) {
                let kept = previous.matrices.get_mut(entity.id() as usize);
                if let (Some(kept), Some(pose)) = (kept, poses.get(entity)) {
                    *kept = pose;
                }
            }
        });
        if let Some(mut teleports) = world.resource_mut::<Teleports>() {
            teleports.untracked().0.clear();
        }
    }

    fn catch_up(&mut self, poses: &WorldPoses) {
        let since = std::mem::replace(&mut self.version, poses.version);
        if since == poses.version {
            return;
        }
        self.owners.resize(poses.slots.len(), None);
        self.matrices.resize(poses.slots.len(), DAffine3::IDENTITY);
        for at in poses.ids_near_losses(since) {
            self.owners[at].take_if(|owner| !poses.contains(*owner));
        }
        poses.movers(since).for_each(|(entity, slot)| {
            let at = entity.id() as usize;
            (self.owners[at], self.matrices[at]) = (Some(entity), poses.matrix(slot));
        });
    }
}

/// The world poses that a frame shows.
#[derive(Clone, Copy, Debug)]
pub struct BlendedPoses<'w> {
    current: Option<&'w WorldPoses>,
    /// `None` if there is nothing to blend.
    previous: Option<&'w PreviousPoses>,
    fraction: f64,
}

/// Equal for two [`BlendedPoses`] of one world only if all their poses are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendStamp {
    version: u64,
    blended_from: Option<(u64, f64)>,
}

impl<'w> BlendedPoses<'w> {
    /// The poses at `fraction` of the way through the last tick. At 1, they are the cached ones.
    pub fn new(world: &'w World, fraction: f64) -> Self {
        let current = world.resource::<WorldPoses>();
        let previous = world.resource::<PreviousPoses>().filter(|previous| {
            let has_moved = current.is_some_and(|current| current.version > previous.version);
            previous.is_one_tick_old && has_moved && fraction < 1.0
        });
        Self { current, previous, fraction }
    }

    /// The entity's matrix. One that is new in the last tick has its cached pose.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<DAffine3> {
        let (current, at) = (self.current?, entity.id() as usize);
        let slot = current.slot_of(entity)?;
        let (moved_at, to) = (current.spots[slot].moved_at, current.matrix(slot));
        let previous = self.previous.filter(|previous| {
            moved_at > previous.version && previous.owners.get(at) == Some(&Some(entity))
        });
        Some(match previous {
            Some(previous) => blend(&previous.matrices[at], &to, self.fraction),
            None => to,
        })
    }

    /// The entities whose pose may differ from the one that they had at `last`. The cost follows
    /// their number.
    pub fn moved_since(&self, last: BlendStamp) -> impl Iterator<Item = Entity> + use<'w> {
        let now = self.stamp();
        // What was, or is, part of the way there has moved even if no tick has run.
        let blended = [last, now].into_iter().filter_map(|stamp| stamp.blended_from);
        let since = blended.map(|(version, _)| version).fold(last.version, u64::min);
        self.current
            .filter(|_| last != now)
            .into_iter()
            .flat_map(move |poses| poses.movers(since).map(|(entity, _)| entity))
    }

    /// Tells a renderer whether any pose differs from those of its last frame.
    pub fn stamp(&self) -> BlendStamp {
        BlendStamp {
            version: self.current.map_or(0, WorldPoses::version),
            blended_from: self.previous.map(|previous| (previous.version, self.fraction)),
        }
    }
}

#[inline]
fn blend(from: &DAffine3, to: &DAffine3, fraction: f64) -> DAffine3 {
    let translation = from.translation + (to.translation - from.translation) * fraction;
    let (from, to) = (from.matrix3, to.matrix3);
    // A mirroring, or more than a quarter turn, has no sensible half way.
    if from == to || (0..3).any(|axis| from.col(axis).dot(to.col(axis)) < 0.0) {
        return DAffine3 { matrix3: to, translation };
    }
    // A straight line between two turned axes is too short in the middle.
    let axis = |from: DVec3, to: DVec3| {
        let length = from.length() + (to.length() - from.length()) * fraction;
        from.lerp(to, fraction).normalize_or_zero() * length
    };
    let [x, y, z] = [0, 1, 2].map(|index| axis(from.col(index), to.col(index)));
    DAffine3 { matrix3: DMat3::from_cols(x, y, z), translation }
}
