//! The clips that one instance is playing.

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::{AssetRef, Component};

use super::track::{Stage, Track};
use super::{AnimSet, SkeletalAnimator, SkeletalEventKind};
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
    /// The animator's `time` as it was last written, if it was. Any other is a seek.
    shown_time: Option<f64>,
}

impl Component for Playback {}

#[derive(Default)]
struct Request {
    model: Option<Arc<Model>>,
    anim_set: AssetRef<AnimSet>,
    clip: String,
    revision: u64,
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
        track.obey(animator);
        // A clip that has played backwards to its end is at 0 already, so `restart` says so too.
        let is_restarted = self.shown_time.is_some() && animator.active_clip.is_empty();
        let has_sought = (is_restarted || animator.time != self.shown_time.unwrap_or(0.0))
            && animator.time.is_finite();
        if has_sought {
            track.seek(animator.time);
        }
        // A clip that fades in has no say in the pose yet, so its seek is no jump.
        let is_cut = track.weight < 1.0 && !(track.can_fade() && animator.playing);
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
        self.shown_time = track.map(|track| track.time);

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
        self.shown_time = None;
    }
}
