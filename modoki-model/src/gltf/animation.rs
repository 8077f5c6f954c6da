//! glTF animations as clips.

use glam::Vec4;
use gltf_json::Animation;
use gltf_json::accessor::Type;
use gltf_json::animation as json;

use super::accessor::Reader;
use super::{Outcome, UniqueNames, refuse, valid, within};
use crate::SkeletalClip;
use crate::model::{Channel, Interpolation, Property};

/// `places` has the model's index of each of the file's nodes.
pub(super) fn read_all(
    reader: &mut Reader,
    places: &[Option<usize>],
) -> Outcome<Vec<SkeletalClip>> {
    let (file, mut names) = (reader.file, UniqueNames::default());
    let clips = file.root.animations.iter().enumerate().map(|(at, animation)| {
        let name = names.claim_or_number(animation.name.as_deref(), "animation", at);
        let read = read(reader, animation, places);
        let (duration, channels) = read.map_err(within(format_args!("animation `{name}`")))?;
        Ok(SkeletalClip::new(name, duration, channels))
    });
    clips.collect()
}

fn read(
    reader: &mut Reader,
    animation: &Animation,
    places: &[Option<usize>],
) -> Outcome<(f64, Vec<Channel>)> {
    let (mut duration, mut channels) = (0.0_f32, Vec::new());
    for json::Channel { sampler, target, .. } in &animation.channels {
        let Some(sampler) = animation.samplers.get(sampler.value()) else {
            refuse!("there is no sampler {sampler}");
        };
        reader.file.get(target.node, "node")?;
        let Some(node) = places[target.node.value()] else { continue };
        let times = reader.floats::<1>(sampler.input, &[Type::Scalar])?.into_flattened();
        let is_sound = times.iter().all(|time| time.is_finite()) && times.is_sorted();
        let Some(&end) = times.last().filter(|_| is_sound) else {
            refuse!("accessor {} needs times that are finite and rise", sampler.input);
        };
        duration = duration.max(end);
        let (property, type_) = match valid(&target.path, "path")? {
            json::Property::Translation => (Property::Translation, Type::Vec3),
            json::Property::Rotation => (Property::Rotation, Type::Vec4),
            json::Property::Scale => (Property::Scale, Type::Vec3),
            json::Property::MorphTargetWeights => continue,
        };
        let (interpolation, per_key) = match valid(&sampler.interpolation, "interpolation")? {
            json::Interpolation::Step => (Interpolation::Step, 1),
            json::Interpolation::Linear => (Interpolation::Linear, 1),
            json::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
        };
        let values = reader.floats::<4>(sampler.output, &[type_])?;
        let needed = times.len() * per_key;
        if values.len() != needed || !values.as_flattened().iter().all(|it| it.is_finite()) {
            refuse!("accessor {} needs {needed} finite values", sampler.output);
        }
        let values = values.into_iter().map(Vec4::from).collect();
        channels.push(Channel { node, property, interpolation, times, values });
    }
    Ok((duration.into(), channels))
}
