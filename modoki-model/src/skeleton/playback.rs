//! The clips that one instance is playing.

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{AssetRef, Component};

use super::{AnimSet, ClipSettings, SkeletalAnimator, SkeletalEventKind};
use crate::model::NodePose;
use crate::{Model, SkeletalClip};

/// Clips that change faster than they fade would pile up without a limit.
const MOST_TRACKS: usize = 8;

#[derive(Default)]
pub(super) struct Playback {
    /// What the tracks were chosen for.
    request: Option<Request>,
    /// The last is the current clip. It fades in over all before it.
    tracks: Vec<Track>,
    /// The animator's `time` as it was last written. Any other is a seek.
    shown_time: f64,
}

impl Component for Playback {}

#[derive(Default)]
struct Request {
    model: Option<Arc<Model>>,
    anim_set: AssetRef<AnimSet>,
    clip: String,
    revision: u64,
}

struct Track {
    source: Arc<Model>,
    clip: usize,
    /// The drawn model's node for each of the source's, if the two are not the same model.
    targets: Option<Vec<Option<usize>>>,
    from_set: Pace,
    pace: Pace,
    time: f64,
    weight: f64,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Cued,
    Running,
    Finished,
}

#[derive(Clone, Copy)]
struct Pace {
    speed: f64,
    looping: bool,
    fade: f64,
}

impl Pace {
    const USUAL: Self = Self { speed: 1.0, looping: true, fade: 0.0 };

    fn of(settings: &ClipSettings) -> Self {
        Self { speed: settings.speed, looping: settings.looping, fade: settings.fade_duration }
    }

    /// What the animator has changed from its defaults wins.
    fn under(self, animator: &SkeletalAnimator) -> Self {
        let speed = if animator.speed == 1.0 { self.speed } else { animator.speed };
        Self {
            speed: if speed.is_finite() { speed } else { 0.0 },
            looping: self.looping && animator.looping,
            fade: if animator.fade_duration == 0.0 { self.fade } else { animator.fade_duration },
        }
    }
}

/// What a step did to the pose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Motion {
    None,
    Smooth,
    Jump,
}

impl Playback {
    /// Brings the tracks in line with the animator, and with assets that have changed.
    pub(super) fn follow(
        &mut self,
        model: &Arc<Model>,
        animator: &SkeletalAnimator,
        assets: &Assets,
        warn: impl Fn(String),
    ) -> Motion {
        let mut motion = Motion::None;
        let request = self.request.as_ref();
        let is_same_model =
            request.and_then(|it| it.model.as_ref()).is_some_and(|it| Arc::ptr_eq(it, model));
        let is_same_choice = request.is_some_and(|it| {
            (it.revision, &it.anim_set, &it.clip)
                == (assets.revision(), &animator.anim_set, &animator.clip)
        });
        if !(is_same_model && is_same_choice) {
            let request = self.request.get_or_insert_default();
            request.model = Some(Arc::clone(model));
            request.anim_set.clone_from(&animator.anim_set);
            request.clip.clone_from(&animator.clip);
            request.revision = assets.revision();
            motion = self.change_to(Track::choose(model, animator, assets, warn), is_same_model);
        }
        let Some(track) = self.tracks.last_mut() else { return motion };
        track.pace = track.from_set.under(animator);
        let has_sought = animator.time != self.shown_time && animator.time.is_finite();
        if has_sought {
            track.seek(animator.time);
        }
        // A clip that fades in has no say in the pose yet, so its seek is no jump.
        let is_cut = track.weight < 1.0 && !(track.pace.fade > 0.0 && animator.playing);
        let is_new = track.weight == 0.0;
        if is_cut && (is_new || animator.playing) {
            track.weight = 1.0;
            motion = Motion::Jump;
        } else if has_sought && !is_new {
            motion = Motion::Jump;
        }
        motion
    }

    fn change_to(&mut self, chosen: Option<Track>, is_same_model: bool) -> Motion {
        let Some(mut chosen) = chosen else {
            let had_any = self.tracks.drain(..).count() > 0;
            return if had_any || !is_same_model { Motion::Jump } else { Motion::None };
        };
        let mut motion = Motion::Smooth;
        // A clip goes on through a reload, and through a change to a model that has it too.
        if let Some(old) = self.tracks.pop_if(|old| old.clip().name() == chosen.clip().name()) {
            (chosen.time, chosen.weight, chosen.stage) = (old.time, old.weight, old.stage);
            let is_same_clip = is_same_model && Arc::ptr_eq(&old.source, &chosen.source);
            motion = if is_same_clip { Motion::None } else { Motion::Jump };
        }
        if !is_same_model || self.tracks.is_empty() {
            self.tracks.clear();
            chosen.weight = 1.0;
            motion = if motion == Motion::None && is_same_model { motion } else { Motion::Jump };
        } else if self.tracks.len() == MOST_TRACKS {
            self.tracks.remove(0);
        }
        self.tracks.push(chosen);
        motion
    }

    /// Lets `seconds` pass, and tells `notice` what the current clip does.
    pub(super) fn advance(
        &mut self,
        seconds: f64,
        mut notice: impl FnMut(SkeletalEventKind, &SkeletalClip),
    ) -> Motion {
        let (mut motion, current) = (Motion::None, self.tracks.len().saturating_sub(1));
        for (at, track) in self.tracks.iter_mut().enumerate() {
            let before = (track.time, track.weight);
            for kind in track.advance(seconds).into_iter().flatten().filter(|_| at == current) {
                notice(kind, track.clip());
            }
            if before != (track.time, track.weight) {
                motion = Motion::Smooth;
            }
        }
        let hidden = self.tracks.iter().rposition(|track| track.weight >= 1.0);
        self.tracks.drain(..hidden.unwrap_or(0));
        motion
    }

    /// Fills `pose`. `layer` is scratch space.
    pub(super) fn sample(
        &self,
        model: &Model,
        pose: &mut Vec<NodePose>,
        layer: &mut Vec<NodePose>,
    ) {
        let fill = |nodes: &mut Vec<NodePose>, track: Option<&Track>| {
            nodes.clear();
            nodes.extend(model.nodes().iter().map(|node| node.rest));
            track.inspect(|track| track.sample(nodes));
        };
        fill(pose, self.tracks.first());
        for track in self.tracks.iter().skip(1) {
            fill(layer, Some(track));
            for (below, above) in pose.iter_mut().zip(&*layer).filter(|(a, b)| *a != *b) {
                *below = below.blend(above, track.weight);
            }
        }
    }

    /// Writes the live fields, and says whether any has changed.
    pub(super) fn report(&mut self, animator: &mut SkeletalAnimator) -> bool {
        let track = self.tracks.last();
        let name = track.map_or("", |track| track.clip().name());
        let (time, weight) = track.map_or((0.0, 0.0), |track| (track.time, track.weight));
        let duration = track.map_or(0.0, |track| track.clip().duration());
        let share = if duration > 0.0 { time / duration } else { 0.0 };
        let is_paused = !animator.playing || track.is_none_or(|it| it.stage == Stage::Finished);
        self.shown_time = time;

        let SkeletalAnimator { active_clip, normalized_time, effective_paused, .. } = animator;
        let is_same =
            (active_clip.as_str(), *normalized_time, *effective_paused) == (name, share, is_paused);
        name.clone_into(active_clip);
        (*normalized_time, *effective_paused) = (share, is_paused);
        let before = (animator.time, animator.weight);
        (animator.time, animator.weight) = (time, weight);
        !is_same || before != (time, weight)
    }

    /// For an entity with no animator, so that one which is added later does not seek.
    pub(super) fn forget_report(&mut self) {
        self.shown_time = 0.0;
    }
}

impl Track {
    /// The model's own clips come before those of the animset's source.
    fn choose(
        model: &Arc<Model>,
        animator: &SkeletalAnimator,
        assets: &Assets,
        warn: impl Fn(String),
    ) -> Option<Self> {
        let set = assets.get(&animator.anim_set);
        let library = set.and_then(|set| assets.get_shared(&set.source));
        let sources = [model].into_iter().chain(&library);
        let clips =
            sources.flat_map(|source| (0..source.clips().len()).map(move |at| (source, at)));
        let name_of = |&(source, at): &(&'_ Arc<Model>, usize)| source.clips()[at].clone_name();
        let named = clips.clone().find(|clip| *name_of(clip) == *animator.clip);
        let is_loading =
            !animator.anim_set.is_none() && assets.revision_of(&animator.anim_set) == 0;
        if named.is_none() && !animator.clip.is_empty() {
            if is_loading {
                return None;
            }
            let names: Vec<_> = clips.clone().map(|clip| name_of(&clip)).collect();
            let hint = did_you_mean(nearest(&animator.clip, names.iter().map(|name| &**name)));
            warn(format!("SkeletalAnimator.clip: the model has no clip `{}`{hint}", animator.clip));
        }
        let (source, clip) = named.or_else(|| clips.clone().next())?;
        let name = source.clips()[clip].name();
        let settings = set.and_then(|set| set.clips.iter().find(|it| it.name == name));
        let from_set = settings.map_or(Pace::USUAL, Pace::of);
        let targets = (!Arc::ptr_eq(source, model)).then(|| {
            let names = source.nodes().iter().map(|node| node.name());
            names.map(|name| model.find_node(name)).collect()
        });
        let (source, pace) = (Arc::clone(source), from_set.under(animator));
        let mut track = Self {
            source,
            clip,
            targets,
            from_set,
            pace,
            time: 0.0,
            weight: 0.0,
            stage: Stage::Cued,
        };
        track.seek(0.0);
        Some(track)
    }

    fn clip(&self) -> &SkeletalClip {
        &self.source.clips()[self.clip]
    }

    /// A seek to 0 starts the clip afresh, which is at its end if it plays backwards.
    fn seek(&mut self, time: f64) {
        let duration = self.clip().duration();
        self.time = match time {
            0.0 if self.pace.speed < 0.0 => duration,
            _ if self.pace.looping && duration > 0.0 && time != duration => {
                time.rem_euclid(duration)
            }
            _ => time.clamp(0.0, duration),
        };
        if time == 0.0 {
            self.stage = Stage::Cued;
        }
    }

    fn advance(&mut self, seconds: f64) -> [Option<SkeletalEventKind>; 2] {
        if seconds <= 0.0 {
            return [None; 2];
        }
        if self.weight < 1.0 {
            self.weight += seconds / self.pace.fade.max(f64::MIN_POSITIVE);
            // The sum of the steps can fall short by a rounding error.
            self.weight = if self.weight > 1.0 - 1e-9 { 1.0 } else { self.weight };
        }
        let (duration, step) = (self.clip().duration(), seconds * self.pace.speed);
        let before = std::mem::replace(&mut self.stage, Stage::Running);
        let time = (self.time + step).clamp(f64::MIN, f64::MAX);
        let is_at_end = match step {
            0.0 => before == Stage::Finished && !self.pace.looping,
            _ if step > 0.0 => time >= duration - 1e-9,
            _ => time <= 1e-9,
        };
        let mut outcome = None;
        if !is_at_end {
            self.time = time.clamp(0.0, duration);
        } else if !self.pace.looping {
            self.time =
                if step == 0.0 { self.time } else { if step > 0.0 { duration } else { 0.0 } };
            self.stage = Stage::Finished;
            outcome = (before != Stage::Finished).then_some(SkeletalEventKind::Finish);
        } else if duration > 0.0 {
            let beyond = if step > 0.0 { time - duration } else { -time }.max(0.0) % duration;
            self.time = if step > 0.0 { beyond } else { duration - beyond };
            outcome = Some(SkeletalEventKind::Loop);
        }
        [(before == Stage::Cued).then_some(SkeletalEventKind::Start), outcome]
    }

    fn sample(&self, nodes: &mut [NodePose]) {
        let target = |node| self.targets.as_ref().map_or(Some(node), |targets| targets[node]);
        self.clip().sample(self.time, nodes, target);
    }
}
