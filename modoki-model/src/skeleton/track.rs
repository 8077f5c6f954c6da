//! One clip that is playing, and how far it is.

use std::sync::Arc;

use modoki_assets::Assets;
use modoki_ecs::__private::{did_you_mean, nearest};

use super::{ClipSettings, SkeletalAnimator, SkeletalEventKind};
use crate::model::NodePose;
use crate::{Model, SkeletalClip};

pub(super) struct Track {
    pub(super) source: Arc<Model>,
    clip: usize,
    /// The drawn model's node for each of the source's, if the two are not the same model.
    targets: Option<Vec<Option<usize>>>,
    from_set: Pace,
    pace: Pace,
    pub(super) time: f64,
    pub(super) weight: f64,
    pub(super) stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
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

impl Track {
    /// The model's own clips come before those of the animset's source.
    pub(super) fn choose(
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
        let warn_of = |field: &str, name: &str| {
            let names: Vec<_> = clips.clone().map(|clip| name_of(&clip)).collect();
            let hint = did_you_mean(nearest(name, names.iter().map(|name| &**name)));
            warn(format!("SkeletalAnimator.{field}: the model has no clip `{name}`{hint}"));
        };
        if named.is_none() && !animator.clip.is_empty() {
            warn_of("clip", &animator.clip);
        }
        // A set with no source may be meant for several models.
        for settings in set.filter(|_| library.is_some()).into_iter().flat_map(|set| &set.clips) {
            if clips.clone().all(|clip| *name_of(&clip) != *settings.name) {
                warn_of("animSet", &settings.name);
            }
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

    pub(super) fn clip(&self) -> &SkeletalClip {
        &self.source.clips()[self.clip]
    }

    pub(super) fn obey(&mut self, animator: &SkeletalAnimator) {
        self.pace = self.from_set.under(animator);
    }

    pub(super) fn can_fade(&self) -> bool {
        self.pace.fade > 0.0
    }

    /// A seek to 0 starts the clip afresh, which is at its end if it plays backwards.
    pub(super) fn seek(&mut self, time: f64) {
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

    pub(super) fn advance(&mut self, seconds: f64) -> [Option<SkeletalEventKind>; 2] {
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
            if step != 0.0 {
                self.time = if step > 0.0 { duration } else { 0.0 };
            }
            self.stage = Stage::Finished;
            outcome = (before != Stage::Finished).then_some(SkeletalEventKind::Finish);
        } else if duration > 0.0 {
            let beyond = if step > 0.0 { time - duration } else { -time }.max(0.0) % duration;
            self.time = if step > 0.0 { beyond } else { duration - beyond };
            outcome = Some(SkeletalEventKind::Loop);
        }
        [(before == Stage::Cued).then_some(SkeletalEventKind::Start), outcome]
    }

    pub(super) fn sample(&self, nodes: &mut [NodePose]) {
        let target = |node| self.targets.as_ref().map_or(Some(node), |targets| targets[node]);
        self.clip().sample(self.time, nodes, target);
    }
}
