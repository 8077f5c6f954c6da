//! Takes a timeline through one move of its playhead, step by step.

use std::collections::VecDeque;
use std::sync::Arc;

use modoki_ecs::{AssetRef, Entity, World};

use super::act::{Act, despawn};
use super::director::Progress;
use super::sweep::Sweep;
use super::{Control, Director, Timeline};
use crate::SequencePhase;
use crate::name_path::Target;

/// A jump and a wrap take four. More come only from blocks that overlap, and would multiply with
/// each level of sub-directors.
const MOST_SWEEPS: u8 = 8;

/// A timeline on one director.
pub(super) struct Stage {
    pub(super) asset: AssetRef<Timeline>,
    pub(super) timeline: Arc<Timeline>,
    /// For each of the timeline's paths.
    targets: Vec<Target>,
    sweeps_in_tick: u8,
}

impl Stage {
    pub(super) fn new(asset: AssetRef<Timeline>, timeline: Arc<Timeline>) -> Self {
        let targets = vec![Target::default(); timeline.paths.len()];
        Self { asset, timeline, targets, sweeps_in_tick: 0 }
    }

    /// Despawns what a director has spawned for a timeline that it no longer plays.
    pub(super) fn abandon(world: &mut World, root: Entity) {
        let Some(mut director) = world.get_mut::<Director>(root) else { return };
        let Progress { open, .. } = std::mem::take(&mut director.untracked().progress);
        open.into_iter().for_each(|(_, instance)| despawn(world, instance));
    }

    /// Adds the directors that this one drives to `driven`.
    pub(super) fn begin_tick(&mut self, world: &World, root: Entity, driven: &mut Vec<Entity>) {
        self.sweeps_in_tick = 0;
        for block in self.timeline.blocks.iter().filter(|it| it.control == Control::Subdirector) {
            let path = &self.timeline.paths[block.target];
            driven.extend(
                self.targets[block.target].find(world, root, path).filter(|it| *it != root),
            );
        }
    }

    pub(super) fn play(
        &mut self,
        world: &mut World,
        root: Entity,
        mut sweep: Sweep,
        queue: &mut VecDeque<(Entity, Sweep)>,
    ) {
        let timeline = &*self.timeline;
        let Some(director) = world.get::<Director>(root) else { return };
        let end = timeline.duration.min(sweep.limit);
        let is_starting = !sweep.is_jump && (sweep.is_restart || !director.started);
        let has_ended = !sweep.is_jump && !is_starting && sweep.has_passed_before(end);
        if has_ended || self.sweeps_in_tick == MOST_SWEEPS {
            return;
        }
        self.sweeps_in_tick += 1;
        if !director.progress.timeline.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.timeline)) {
            Self::abandon(world, root);
        }
        let is_ending = !sweep.is_jump && sweep.has_reached(end);
        sweep.to = if is_ending { end } else { sweep.to.min(end) };

        let Some(mut director) = world.get_mut::<Director>(root) else { return };
        (director.time, director.last_time) = (sweep.to, sweep.to);
        director.started |= is_starting;
        director.progress.timeline.get_or_insert_with(|| self.timeline.clone());
        let open = std::mem::take(&mut director.progress.open);
        let mut act = Act { world, root, timeline, targets: &mut self.targets, open };

        if sweep.is_jump {
            act.settle_blocks(sweep.to);
        } else if sweep.from == 0.0 && sweep.includes_from {
            act.close_blocks(|_| true);
        }
        if is_starting {
            act.announce(SequencePhase::Start);
        }
        // A sub-director that this sweep switches off still gets to its end.
        act.drive_subdirectors(sweep, queue, |act| act.activate(sweep.to));
        if !sweep.is_jump {
            let first = timeline.moments.partition_point(|it| sweep.has_passed_before(it.time));
            let due = timeline.moments[first..].iter().take_while(|it| sweep.has_reached(it.time));
            due.for_each(|moment| _ = act.carry_out(moment));
        }
        act.scrub(sweep.to);
        if is_ending && !sweep.is_looping {
            act.close_blocks(|block| block.span.end.is_finite());
            act.announce(SequencePhase::End);
        }
        let open = act.open;
        if let Some(mut director) = world.get_mut::<Director>(root) {
            director.progress.open = open;
        }
    }
}
