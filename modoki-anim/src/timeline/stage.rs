//! What a timeline does to the world as the playhead moves.

use std::collections::VecDeque;
use std::sync::Arc;

use modoki_ecs::{AssetRef, Entity, FieldValue, Guid, Record, Value, World};
use modoki_frame::__private::with_origin;
use modoki_frame::{Action, Actions, Paused};
use modoki_scene::{Prefab, SpawnPrefab};
use modoki_transform::Transform;

use super::director::Progress;
use super::{Block, ClipBlock, Control, Cue, Director, Happening, Moment, OnSequence, Timeline};
use crate::actions::PLAY_CLIP;
use crate::events::record;
use crate::name_path::{Target, is_root};
use crate::{Animator, SequenceEvent, SequencePhase, TOLERANCE};

/// A jump and a wrap take four. More come only from blocks that overlap, and would multiply with
/// each level of sub-directors.
const MOST_SWEEPS: u8 = 8;

/// One move of a playhead.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    from: f64,
    to: f64,
    /// A jump leaves out signals and sounds.
    is_jump: bool,
    includes_from: bool,
    is_looping: bool,
    /// The end of the block that drives it, if that may come before its own.
    limit: f64,
    /// The block that drives it has just begun.
    is_restart: bool,
}

impl Sweep {
    pub(super) fn forwards(from: f64, to: f64, includes_from: bool, is_looping: bool) -> Self {
        let limit = f64::INFINITY;
        Self { from, to, is_jump: false, includes_from, is_looping, limit, is_restart: false }
    }

    pub(super) fn jump(to: f64) -> Self {
        Self { is_jump: true, ..Self::forwards(to, to, false, false) }
    }

    fn has_passed_before(self, time: f64) -> bool {
        if self.includes_from {
            time < self.from - TOLERANCE
        } else {
            time <= self.from + TOLERANCE
        }
    }

    fn has_reached(self, time: f64) -> bool {
        time <= self.to + TOLERANCE
    }
}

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

/// What a sweep works with.
struct Act<'a> {
    world: &'a mut World,
    root: Entity,
    timeline: &'a Timeline,
    targets: &'a mut [Target],
    open: Vec<(usize, Option<Guid>)>,
}

impl Act<'_> {
    fn target(&mut self, at: usize) -> Option<Entity> {
        self.targets[at].require(self.world, self.root, &self.timeline.paths[at], "Director")
    }

    fn raise(&mut self, action: Action) {
        self.raise_for("Director.timeline", action);
    }

    fn raise_for(&mut self, field: &str, action: Action) {
        let action =
            with_origin(action, format_args!("{}: {field}", self.world.describe(self.root)));
        self.world.resource_or_default::<Actions>().raise(action);
    }

    fn warn(&self, problem: impl std::fmt::Display) {
        self.world.warn(format!("{}: Director {problem}", self.world.describe(self.root)));
    }

    fn record<const N: usize>(
        &mut self,
        kind: &'static str,
        details: impl FnOnce() -> [(&'static str, Value); N],
    ) {
        record(self.world, kind, ("director", self.root), details);
    }

    fn announce(&mut self, phase: SequencePhase) {
        let is_start = phase == SequencePhase::Start;
        self.record("@sequence", || [("phase", if is_start { "start" } else { "end" }.into())]);
        self.world.send_event(SequenceEvent { director: self.root, phase });
        let reactions = self.world.get::<OnSequence>(self.root);
        let name = reactions.map(|it| if is_start { &it.on_start } else { &it.on_end });
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            let field = if is_start { "OnSequence.onStart" } else { "OnSequence.onEnd" };
            self.raise_for(field, Action::new(name.clone()).with_target(self.root));
        }
    }

    fn carry_out(&mut self, moment: &Moment) -> Option<()> {
        let time = ("t", moment.time.into());
        match &moment.happening {
            Happening::Signal(action) => {
                let target = self.target(moment.target)?;
                self.record("@marker", || [("action", (*action.name).into()), time]);
                self.raise(action.clone().with_target(target));
            }
            Happening::Cue(cue) => {
                self.record("@cue", || [("clip", cue.clip.to_value()), time]);
                let source = self.target(moment.target).filter(|target| *target != self.root);
                self.raise(one_shot(cue).with_target(source));
            }
            Happening::StartClip { name, is_scrubbed } => {
                let target = self.target(moment.target)?;
                let is_known = |animator: &Animator| animator.entry(name).is_some();
                if !(*is_scrubbed && self.world.get(target).is_some_and(is_known)) {
                    self.raise(
                        Action::new(PLAY_CLIP).with_target(target).with_param("clip", &**name),
                    );
                }
            }
            Happening::Open(block) => self.open_block(*block),
            Happening::Close(block) => self.close_block(*block),
        }
        Some(())
    }

    fn activate(&mut self, time: f64) {
        for lane in &self.timeline.activations {
            if is_root(&self.timeline.paths[lane.target]) {
                self.warn("skips an activation track for itself: once off, it would stay off");
            } else if let Some(target) = self.target(lane.target) {
                let is_on = lane.items.iter().any(|span| span.contains(&(time + TOLERANCE)));
                // The target was just seen to be alive.
                _ = self.world.set_active(target, is_on);
            }
        }
    }

    /// Poses each keyframe animator for the last block that has started.
    fn scrub(&mut self, time: f64) {
        for lane in &self.timeline.clips {
            let started = lane.items.partition_point(|block| block.span.start <= time + TOLERANCE);
            let [earlier @ .., current] = &lane.items[..started] else { continue };
            let Some(target) = self.target(lane.target).filter(|_| current.is_scrubbed) else {
                continue;
            };
            let Some(mut animator) = self.world.get_mut::<Animator>(target) else { continue };
            let within = |block: &ClipBlock| (time.min(block.span.end) - block.span.start).max(0.0);
            if animator.entry(&current.name).is_none() {
                continue;
            }
            animator.scrub(&current.name, within(current));
            let overlapping = earlier.last().filter(|it| it.is_scrubbed && it.span.end.is_finite());
            if let Some(previous) = overlapping.filter(|previous| time < previous.span.end) {
                let overlap = previous.span.end.min(current.span.end) - current.span.start;
                animator.scrub_from(&previous.name, within(previous), overlap);
            }
        }
    }

    /// Queues the sweeps of those that are active before or after `meanwhile`.
    fn drive_subdirectors(
        &mut self,
        sweep: Sweep,
        queue: &mut VecDeque<(Entity, Sweep)>,
        meanwhile: impl FnOnce(&mut Self),
    ) {
        let first = queue.len();
        self.queue_subdirectors(sweep, queue, |world, child| world.is_active(child));
        meanwhile(self);
        let (last, mut late) = (queue.len(), VecDeque::new());
        let is_new = |world: &World, child| {
            world.is_active(child) && queue.range(first..last).all(|(queued, _)| *queued != child)
        };
        self.queue_subdirectors(sweep, &mut late, is_new);
        queue.append(&mut late);
    }

    fn queue_subdirectors(
        &mut self,
        sweep: Sweep,
        queue: &mut VecDeque<(Entity, Sweep)>,
        is_wanted: impl Fn(&World, Entity) -> bool,
    ) {
        for Block { span, target, control } in &self.timeline.blocks {
            let is_touched = sweep.has_reached(span.start) && !sweep.has_passed_before(span.end);
            if *control != Control::Subdirector || !is_touched {
                continue;
            }
            let Some(child) = self.target(*target) else { continue };
            if child == self.root {
                self.warn("cannot be its own sub-director");
            } else if !self.world.has::<Director>(child) {
                self.warn(format_args!("drives {}, which has none", self.world.describe(child)));
            } else if is_wanted(self.world, child) && !self.world.has::<Paused>(child) {
                let is_restart = !sweep.is_jump && !sweep.has_passed_before(span.start);
                let driven = Sweep {
                    from: (sweep.from - span.start).max(0.0),
                    to: (sweep.to - span.start).max(0.0),
                    is_jump: sweep.is_jump,
                    includes_from: sweep.includes_from || is_restart,
                    is_looping: false,
                    limit: span.end.min(self.timeline.duration).min(sweep.limit) - span.start,
                    is_restart,
                };
                queue.push_back((child, driven));
            }
        }
    }
}

/// Control blocks.
impl Act<'_> {
    /// Opens and closes blocks as if the playhead had come to `time` by playing.
    fn settle_blocks(&mut self, time: f64) {
        let is_within = |block: &Block| block.span.contains(&(time + TOLERANCE));
        self.close_blocks(|block| !is_within(block));
        let within = self.timeline.blocks.iter().enumerate().filter(|(_, block)| is_within(block));
        within.for_each(|(at, _)| self.open_block(at));
    }

    fn close_blocks(&mut self, is_over: impl Fn(&Block) -> bool) {
        let blocks = &self.timeline.blocks;
        while let Some(&(block, _)) = self.open.iter().find(|(block, _)| is_over(&blocks[*block])) {
            self.close_block(block);
        }
    }

    fn open_block(&mut self, at: usize) {
        let block = &self.timeline.blocks[at];
        let is_new = self.open.iter().all(|(open, _)| *open != at);
        let Some(target) = self.target(block.target).filter(|_| is_new) else { return };
        let mut instance = None;
        match &block.control {
            Control::Prefab(prefab, pose) => instance = self.spawn(prefab, pose, target),
            Control::Particles => self.raise(Action::new("particles.restart").with_target(target)),
            Control::Subdirector => {}
        }
        self.open.push((at, instance));
        self.record_control(block, "start");
    }

    fn close_block(&mut self, at: usize) {
        let Some(position) = self.open.iter().position(|(open, _)| *open == at) else { return };
        let (block, (_, instance)) = (&self.timeline.blocks[at], self.open.remove(position));
        despawn(self.world, instance);
        if block.control == Control::Particles
            && let Some(target) = self.target(block.target)
        {
            self.raise(Action::new("particles.pause").with_target(target));
        }
        self.record_control(block, "end");
    }

    fn record_control(&mut self, block: &Block, phase: &str) {
        let kind = match block.control {
            Control::Prefab(..) => "prefab",
            Control::Particles => "particle",
            Control::Subdirector => "subdirector",
        };
        self.record("@control", || [("kind", kind.into()), ("phase", phase.into())]);
    }

    fn spawn(&mut self, prefab: &AssetRef<Prefab>, pose: &Record, parent: Entity) -> Option<Guid> {
        let instance = self.world.spawn_prefab(prefab, parent, None);
        if !pose.is_empty() && !self.world.has::<Transform>(instance) {
            self.world.insert(instance, Transform::default()).ok()?;
        }
        for (field, value) in pose.iter() {
            if let Err(error) = self.world.write_field(instance, "Transform", field, value.clone())
            {
                self.warn(format_args!("cannot place a prefab: {error}"));
            }
        }
        self.world.guid(instance)
    }
}

fn despawn(world: &mut World, instance: Option<Guid>) {
    if let Some(instance) = instance.and_then(|guid| world.find_by_guid(guid)) {
        world.despawn(instance);
    }
}

fn one_shot(cue: &Cue) -> Action {
    let mut action = Action::new("audio.playOneShot");
    if let Value::Record(params) = cue.to_value() {
        action.params = params;
    }
    action.params.retain(|_, value| *value != Value::Null);
    action
}
