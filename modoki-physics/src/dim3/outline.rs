//! Colliders as lines, for editors and debugging.

use glam::{DVec3, Vec3};
use modoki_ecs::{Entity, World};
use rapier3d::geometry::TypedShape;

use super::shared::placement_now;
use super::{Blueprint, widen};
use crate::check::Check;
use crate::{Collider3D, ColliderShape3D, CollisionMesh};

const SIDES_OF_A_CIRCLE: u32 = 32;

/// Gives `line` each segment of the entity's [`Collider3D`], in world coordinates. It reads only
/// components, so it works for an inactive entity and in a game that is not playing.
pub fn collider_outline(world: &World, entity: Entity, mut line: impl FnMut(DVec3, DVec3)) {
    let Some((collider, at)) = world.get::<Collider3D>(entity).zip(placement_now(world, entity))
    else {
        return;
    };
    let place = |point: Vec3| at.position + widen(at.rotation * point);
    let blueprint = Blueprint::of(world, entity, collider);
    if collider.shape == ColliderShape3D::Trimesh {
        let parts = blueprint.mesh.as_ref().and_then(CollisionMesh::parts);
        let (points, triangles) = parts.unwrap_or_default();
        for triangle in triangles {
            let [a, b, c] =
                triangle.map(|index| place(points[index as usize] * at.scale.as_vec3()));
            [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| line(from, to));
        }
        return;
    }
    let Some(shape) = blueprint.shape(at.scale, false, Check::SILENT) else { return };
    let (points, edges) = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => ball.to_outline(SIDES_OF_A_CIRCLE),
        TypedShape::Capsule(capsule) => capsule.to_outline(SIDES_OF_A_CIRCLE),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(SIDES_OF_A_CIRCLE),
        TypedShape::Cone(cone) => cone.to_outline(SIDES_OF_A_CIRCLE),
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::ConvexPolyhedron(hull) => {
            let edges =
                hull.edges_adj_to_face().iter().map(|&at| hull.edges()[at as usize].vertices);
            (hull.points().to_vec(), edges.collect())
        }
        _ => return,
    };
    for edge in edges {
        let [from, to] = edge.map(|index| place(points[index as usize]));
        line(from, to);
    }
}
