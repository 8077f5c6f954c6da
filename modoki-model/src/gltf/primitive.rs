//! A glTF primitive as a mesh.

use glam::Vec4;
use gltf_json::accessor::Type;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked;
use gltf_json::{Accessor, Index};

use super::accessor::Reader;
use super::{Outcome, refuse, valid};
use crate::{Mesh, MeshData, ModelError};

/// The numbers of a vertex that has all its data.
const VERTEX: usize = 26;

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// A mode that is not valid counts, so that reading it gives the error.
pub(super) fn has_triangles(primitive: &Primitive) -> bool {
    use Mode::{LineLoop, LineStrip, Lines, Points};
    !matches!(primitive.mode, Checked::Valid(Points | Lines | LineLoop | LineStrip))
        && attribute(primitive, Semantic::Positions).is_some()
}

pub(super) fn read(reader: &mut Reader, primitive: &Primitive, is_bumpy: bool) -> Outcome<Mesh> {
    let positions = list(reader, primitive, Semantic::Positions, &[Type::Vec3])?;
    let corners = match primitive.indices {
        Some(indices) => reader.integers::<1>(indices, Type::Scalar)?.into_flattened(),
        None => (0..positions.len() as u32).collect(),
    };
    let mut data = MeshData::new(positions, triangles(valid(&primitive.mode, "mode")?, &corners));
    data.normals = list(reader, primitive, Semantic::Normals, &[Type::Vec3])?;
    data.uvs = list(reader, primitive, Semantic::TexCoords(0), &[Type::Vec2])?;
    data.second_uvs = list(reader, primitive, Semantic::TexCoords(1), &[Type::Vec2])?;
    data.colors = list(reader, primitive, Semantic::Colors(0), &[Type::Vec4, Type::Vec3])?;
    if data.normals.is_empty() {
        reader.budget.spend(data.triangles.len().saturating_mul(3 * VERTEX) / 4)?;
    } else {
        data.tangents = list(reader, primitive, Semantic::Tangents, &[Type::Vec4])?;
    }
    (data.joints, data.weights) = influences(reader, primitive, 0)?;
    let more = influences(reader, primitive, 1)?;
    keep_strongest(&mut data, more);
    let needs_tangents = is_bumpy && !data.uvs.is_empty();
    let mesh = Mesh::new(data).map_err(|error| ModelError(error.to_string()))?;
    Ok(if needs_tangents { mesh.with_tangents() } else { mesh })
}

fn list<V: From<[f32; N]>, const N: usize>(
    reader: &mut Reader,
    primitive: &Primitive,
    semantic: Semantic,
    types: &[Type],
) -> Outcome<Vec<V>> {
    let Some(accessor) = attribute(primitive, semantic) else { return Ok(Vec::new()) };
    Ok(reader.floats(accessor, types)?.into_iter().map(V::from).collect())
}

type Influences = (Vec<[u16; 4]>, Vec<Vec4>);

fn influences(reader: &mut Reader, primitive: &Primitive, set: u32) -> Outcome<Influences> {
    let Some(accessor) = attribute(primitive, Semantic::Joints(set)) else {
        return Ok(Influences::default());
    };
    let joints = reader.integers::<4>(accessor, Type::Vec4)?;
    if joints.as_flattened().iter().any(|&joint| joint > u16::MAX.into()) {
        refuse!("accessor {accessor} has a joint beyond {}", u16::MAX);
    }
    let joints = joints.into_iter().map(|four| four.map(|joint| joint as u16)).collect();
    Ok((joints, list(reader, primitive, Semantic::Weights(set), &[Type::Vec4])?))
}

/// Of eight joints, a vertex keeps the four with the most weight.
fn keep_strongest(data: &mut MeshData, (joints, weights): Influences) {
    let kept = data.joints.iter_mut().zip(&mut data.weights);
    for ((kept_joints, kept_weights), (joints, weights)) in kept.zip(joints.iter().zip(weights)) {
        for (&joint, weight) in joints.iter().zip(weights.to_array()) {
            let weakest = kept_weights.min_position();
            if weight > kept_weights[weakest] {
                (kept_joints[weakest], kept_weights[weakest]) = (joint, weight);
            }
        }
    }
}

fn triangles(mode: Mode, corners: &[u32]) -> Vec<[u32; 3]> {
    let joined = corners.windows(3).enumerate().map(|(at, three)| match mode {
        Mode::TriangleFan => [three[1], three[2], corners[0]],
        _ if at % 2 == 0 => [three[0], three[1], three[2]],
        _ => [three[0], three[2], three[1]],
    });
    match mode {
        // Strips repeat a vertex to jump a gap.
        Mode::TriangleStrip | Mode::TriangleFan => {
            joined.filter(|[a, b, c]| a != b && b != c && a != c).collect()
        }
        _ => corners.as_chunks().0.to_vec(),
    }
}
