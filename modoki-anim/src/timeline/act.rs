//! What the tracks of a timeline do to the world as the playhead moves.

use std::collections::VecDeque;

use modoki_ecs::{AssetRef, Entity, FieldValue, Guid, Record, Value, World};
use modoki_frame::__private::with_origin;
use modoki_frame::{Action, Actions, Paused};
use modoki_scene::{Prefab, SpawnPrefab};
use modoki_transform::Transform;

use super::sweep::Sweep;
use super::{Block, ClipBlock, Control, Cue, Director, Happening, Moment, OnSequence, Timeline};
use crate::actions::PLAY_CLIP;
use crate::events::record;
use crate::name_path::{Target, is_root};
use crate::{Animator, SequenceEvent, SequencePhase, TOLERANCE};

/// What a sweep works with.
pub(super) struct Act<'a> {
    pub(super) world: &'a mut World,
    pub(super) root: Entity,
    pub(super) timeline: &'a Timeline,
    pub(super) targets: &'a mut [Target],
    pub(super) open: Vec<(usize, Option<Guid>)>,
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

    pub(super) fn announce(&mut self, phase: SequencePhase) {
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

    pub(super) fn carry_out(&mut self, moment: &Moment) -> Option<()> {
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

    pub(super) fn activate(&mut self, time: f64) {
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
    pub(super) fn scrub(&mut self, time: f64) {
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
    pub(super) fn drive_subdirectors(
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
    pub(super) fn settle_blocks(&mut self, time: f64) {
        let is_within = |block: &Block| block.span.contains(&(time + TOLERANCE));
        self.close_blocks(|block| !is_within(block));
        let within = self.timeline.blocks.iter().enumerate().filter(|(_, block)| is_within(block));
        within.for_each(|(at, _)| self.open_block(at));
    }

    pub(super) fn close_blocks(&mut self, is_over: impl Fn(&Block) -> bool) {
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

pub(super) fn despawn(world: &mut World, instance: Option<Guid>) {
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
