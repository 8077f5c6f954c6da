//! The system that moves each [`Director`]'s playhead.

use std::collections::VecDeque;
use std::sync::Arc;

use modoki_ecs::{Entity, EntityMap, With, World};
use modoki_frame::{Paused, Time};

use super::stage::Stage;
use super::sweep::Sweep;
use super::{Director, Timeline};
use crate::TOLERANCE;
use crate::loaded::{Freshness, fetch};

#[derive(Default)]
pub(crate) struct Directing {
    freshness: Freshness,
    stages: EntityMap<Stage>,
    directors: Vec<Entity>,
    /// Those that a control track drives, sorted.
    driven: Vec<Entity>,
    /// Sweeps lead to those of sub-directors, to any depth.
    queue: VecDeque<(Entity, Sweep)>,
}

impl Directing {
    pub(crate) fn run(&mut self, world: &mut World) {
        if self.freshness.has_expired(world) {
            self.stages.clear();
        }
        self.directors.clear();
        self.directors.extend(&world.query_filtered::<Entity, With<Director>>());
        self.driven.clear();
        for &entity in &self.directors {
            if let Some(stage) = stage_of(&mut self.stages, world, entity) {
                stage.begin_tick(world, entity, &mut self.driven);
            }
        }
        self.driven.sort_unstable();

        let delta = world.resource().map_or(0.0, |time: &Time| time.delta);
        for &entity in &self.directors {
            let is_free = world.is_active(entity)
                && !world.has::<Paused>(entity)
                && self.driven.binary_search(&entity).is_err();
            if let (true, Some(stage)) = (is_free, self.stages.get(entity)) {
                let push = |sweep| self.queue.push_back((entity, sweep));
                plan(world, entity, &stage.timeline, delta, push);
            }
            while let Some((entity, sweep)) = self.queue.pop_front() {
                if let Some(stage) = self.stages.get_mut(entity) {
                    stage.play(world, entity, sweep, &mut self.queue);
                }
            }
        }
    }
}

fn stage_of<'s>(
    stages: &'s mut EntityMap<Stage>,
    world: &mut World,
    entity: Entity,
) -> Option<&'s mut Stage> {
    let asset = &world.get::<Director>(entity)?.timeline;
    if stages.get(entity).is_none_or(|stage| stage.asset != *asset) {
        stages.remove(entity);
        match fetch(world, asset) {
            Some(timeline) => _ = stages.insert(entity, Stage::new(asset.clone(), timeline)),
            None => Stage::abandon(world, entity),
        }
    }
    stages.get_mut(entity)
}

/// Works out how a director that runs by itself moves in this tick.
fn plan(
    world: &World,
    entity: Entity,
    timeline: &Arc<Timeline>,
    delta: f64,
    mut push: impl FnMut(Sweep),
) {
    let Some(director) = world.get::<Director>(entity) else { return };
    if !(director.time + director.speed).is_finite() {
        let entity = world.describe(entity);
        return world.warn(format!("{entity}: Director.time and Director.speed must be finite"));
    }
    let duration = timeline.duration;
    let within = |time: f64| match director.looping {
        true => time.rem_euclid(duration),
        false => time.clamp(0.0, duration),
    };
    let (from, step) =
        (within(director.time), if director.playing { delta * director.speed } else { 0.0 });
    let has_jumped = director.time != director.last_time;
    let is_known = director.progress.timeline.as_ref().is_some_and(|it| Arc::ptr_eq(it, timeline));
    let is_spent = director.started && !has_jumped && from == duration;
    if step <= 0.0 || is_spent {
        let to = within(from + step.min(0.0));
        let is_shown_anew = !is_known && !is_spent && (director.playing || director.started);
        if has_jumped || to != from || is_shown_anew {
            push(Sweep::jump(to));
        }
        return;
    }
    if from > 0.0 && (has_jumped || !is_known) {
        push(Sweep::jump(from));
    }
    let (to, includes_from) = (from + step, has_jumped || !director.started);
    let forwards =
        |from, to, includes_from| Sweep::forwards(from, to, includes_from, director.looping);
    if to < duration - TOLERANCE {
        push(forwards(from, to, includes_from));
    } else if !director.looping {
        push(forwards(from, duration, includes_from));
    } else if step < duration - TOLERANCE {
        push(forwards(from, duration, includes_from));
        push(forwards(0.0, (to - duration).max(0.0), true));
    } else {
        // However many laps it is, everything happens once.
        push(forwards(from, duration, false));
        push(forwards(0.0, from, true));
        push(Sweep::jump(within(to)));
    }
}
