use modoki_ecs::{Entity, Guid, World};
use modoki_frame::{Paused, Time};
use modoki_scene::Persistent;

use super::Tween;

/// Runs [`Tween`]s, as a resource. A tween waits while its entity is inactive or `Paused`, and ends
/// with it. Of two that write one field, the later wins.
///
/// ```
/// use modoki_anim::{Ease, Tween, Tweens};
/// use modoki_ecs::prelude::*;
///
/// #[derive(Component)]
/// struct Chest;
///
/// fn pop_in(new: Query<Entity, Added<Chest>>, mut tweens: ResMut<Tweens>) {
///     for chest in &new {
///         tweens.start(chest, Tween::scale_to([2.0; 3], 0.3).ease(Ease::BackOut));
///     }
/// }
/// ```
#[derive(Debug, Default)]
pub struct Tweens {
    /// By id.
    running: Vec<Running>,
    made: u64,
    swap_count: u64,
}

/// Names one of the [`Tweens`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TweenId(u64);

/// An event: a tween has run to its end. One that is cancelled sends none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TweenFinished {
    /// Which tween.
    pub id: TweenId,
    /// Its entity, which it may have despawned.
    pub entity: Entity,
}

#[derive(Debug)]
struct Running {
    id: TweenId,
    entity: Entity,
    /// To find a persistent entity by, after a swap.
    guid: Option<Guid>,
    is_over: bool,
    /// It is taken out while it runs, since a custom one may start and cancel others.
    tween: Option<Tween>,
}

impl Tweens {
    /// Starts a tween on an entity, beside any that it has.
    pub fn start(&mut self, entity: Entity, tween: Tween) -> TweenId {
        self.made += 1;
        let id = TweenId(self.made);
        self.running.push(Running { id, entity, guid: None, is_over: false, tween: Some(tween) });
        id
    }

    /// Cancels the entity's tweens, and starts this one.
    pub fn replace(&mut self, entity: Entity, tween: Tween) -> TweenId {
        self.cancel_all(entity);
        self.start(entity, tween)
    }

    /// Whether a tween has not ended yet.
    pub fn is_running(&self, id: TweenId) -> bool {
        self.position(id).is_some()
    }

    /// Whether an entity has any tween.
    pub fn is_tweening(&self, entity: Entity) -> bool {
        self.running.iter().any(|it| it.entity == entity && !it.is_over)
    }

    /// Stops a tween where it is, and says whether it was running.
    pub fn cancel(&mut self, id: TweenId) -> bool {
        self.position(id).map(|at| self.running[at].is_over = true).is_some()
    }

    /// Stops all of an entity's tweens where they are.
    pub fn cancel_all(&mut self, entity: Entity) {
        self.running.iter_mut().for_each(|it| it.is_over |= it.entity == entity);
    }

    fn position(&self, id: TweenId) -> Option<usize> {
        let at = self.running.binary_search_by_key(&id, |it| it.id).ok();
        at.filter(|at| !self.running[*at].is_over)
    }

    pub(crate) fn run(world: &mut World) {
        if world.resource::<Self>().is_none_or(|tweens| tweens.running.is_empty()) {
            return;
        }
        world.resource_scope(|world, tweens: &mut Self| tweens.follow_entities(world));
        let (delta, step) = world.resource().map_or((0.0, 0.0), |it: &Time| (it.delta, it.step()));
        for at in 0..world.resource_or_default::<Self>().running.len() {
            let mut tweens = world.resource_or_default::<Self>();
            let Some(running) = tweens.running.get_mut(at).filter(|it| !it.is_over) else {
                continue;
            };
            let (id, entity) = (running.id, running.entity);
            let Some(mut tween) = running.tween.take() else { continue };
            let time = if tween.is_unscaled { step } else { delta };
            let is_frozen = time == 0.0 || !world.is_active(entity) || world.has::<Paused>(entity);
            let outcome =
                if is_frozen { Ok(None) } else { tween.step.advance(world, entity, time, false) };
            match &outcome {
                Ok(None) => {}
                Ok(Some(_)) => world.send_event(TweenFinished { id, entity }),
                Err(problem) => {
                    world
                        .warn(format!("{}: a tween is stopped: {problem}", world.describe(entity)));
                }
            }
            if let Some(running) = world.resource_or_default::<Self>().running.get_mut(at) {
                running.is_over |= outcome != Ok(None);
                running.tween = Some(tween);
            }
        }
    }

    /// Drops the tweens that are over or whose entities have gone, and those that have panicked.
    fn follow_entities(&mut self, world: &World) {
        let has_swapped =
            std::mem::replace(&mut self.swap_count, world.swap_count()) != self.swap_count;
        let has_survived = |entity: &Entity| {
            world.has::<Persistent>(world.ancestors(*entity).last().unwrap_or(*entity))
        };
        self.running.retain_mut(|running| {
            if has_swapped && !world.contains(running.entity) {
                let heir = running.guid.and_then(|guid| world.find_by_guid(guid));
                running.entity = heir.filter(has_survived).unwrap_or(running.entity);
            }
            running.guid = world.guid(running.entity);
            !running.is_over && running.tween.is_some() && world.contains(running.entity)
        });
    }
}
