//! The keyframes of a model's nodes.

use std::sync::Arc;

use glam::{DQuat, DVec4, Vec4};

use super::NodePose;

/// One animation of a [`Model`](crate::Model).
#[derive(Clone, Debug)]
pub struct SkeletalClip {
    name: Arc<str>,
    duration: f64,
    pub(crate) channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub(crate) node: usize,
    pub(crate) property: Property,
    pub(crate) interpolation: Interpolation,
    /// At least one, finite and never falling.
    pub(crate) times: Vec<f32>,
    /// One for each time; for a cubic curve three: the tangent in, the value and the tangent out.
    pub(crate) values: Vec<Vec4>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    Cubic,
}

impl SkeletalClip {
    pub(crate) fn new(name: String, duration: f64, channels: Vec<Channel>) -> Self {
        Self { name: name.into(), duration, channels }
    }

    /// What a `SkeletalAnimator` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn clone_name(&self) -> Arc<str> {
        Arc::clone(&self.name)
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// Writes the properties that it has keys for. `target` gives the place in `nodes` of each of
    /// the clip's nodes, if it has one.
    pub(crate) fn sample(
        &self,
        time: f64,
        nodes: &mut [NodePose],
        target: impl Fn(usize) -> Option<usize>,
    ) {
        for channel in &self.channels {
            let Some(node) = target(channel.node).and_then(|at| nodes.get_mut(at)) else {
                continue;
            };
            let value = channel.sample(time);
            match channel.property {
                Property::Translation => node.translation = value.truncate(),
                Property::Rotation => node.rotation = unit_quat(value),
                Property::Scale => node.scale = value.truncate(),
            }
        }
    }
}

impl Channel {
    fn sample(&self, time: f64) -> DVec4 {
        let value = |key: usize| match self.interpolation {
            Interpolation::Cubic => self.values[3 * key + 1].as_dvec4(),
            Interpolation::Step | Interpolation::Linear => self.values[key].as_dvec4(),
        };
        let next = self.times.partition_point(|&key| f64::from(key) <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let (start, end) = (f64::from(self.times[last]), f64::from(self.times[next]));
        let (from, to, t) = (value(last), value(next), (time - start) / (end - start));
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => {
                unit_quat(from).slerp(unit_quat(to), t).into()
            }
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let leaving = self.values[3 * last + 2].as_dvec4() * (end - start);
                let arriving = self.values[3 * next].as_dvec4() * (end - start);
                let rest = 1.0 - t;
                (from * (1.0 + 2.0 * t) + leaving * t) * (rest * rest)
                    + (to * (1.0 + 2.0 * rest) - arriving * rest) * (t * t)
            }
        }
    }
}

fn unit_quat(value: DVec4) -> DQuat {
    DQuat::from_vec4(value.normalize_or(DVec4::W))
}
