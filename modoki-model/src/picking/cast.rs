//! The nearest triangle on a ray.

use glam::{DAffine3, DVec3};
use modoki_ecs::Entity;

use super::Ray;
use super::surfaces::Surface;
use crate::Side;

/// Where a ray meets what an entity draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The entity.
    pub entity: Entity,
    /// How far along the ray it is.
    pub distance: f64,
    /// Where it is in the world.
    pub point: DVec3,
    /// The unit normal of the triangle, on the side that the ray comes from.
    pub normal: DVec3,
}

pub(super) struct Cast<'a> {
    ray: Ray,
    reach: f64,
    pub(super) nearest: Option<RayHit>,
    /// Space for the joints and the vertices of a skinned mesh.
    scratch: &'a mut Scratch,
}

#[derive(Default)]
pub(super) struct Scratch {
    joints: Vec<DAffine3>,
    points: Vec<DVec3>,
}

impl<'a> Cast<'a> {
    pub(super) fn new(ray: Ray, reach: f64, scratch: &'a mut Scratch) -> Self {
        Self { ray, reach, nearest: None, scratch }
    }

    pub(super) fn test(&mut self, entity: Entity, surface: &Surface) {
        if !self.ray.hit_bounds(&surface.world_bounds()).is_some_and(|it| it <= self.reach) {
            return;
        }
        let (mesh, matrix, side) = (surface.mesh, surface.matrix, (surface.side)());
        // A mirrored mesh keeps its front.
        let is_mirrored = matrix.matrix3.determinant() < 0.0;
        let Self { ray, reach, nearest, scratch: Scratch { joints, points } } = self;
        let before = *reach;
        let mut test = |corners: [DVec3; 3]| {
            let hit = hit_triangle(ray, corners.map(|it| matrix.transform_point3(it)));
            if let Some((distance, normal)) = hit.filter(|hit| hit.0 < *reach) {
                let faces_ray = normal.dot(ray.direction) < 0.0;
                let drawn_side = if faces_ray != is_mirrored { Side::Front } else { Side::Back };
                if side == Side::Double || side == drawn_side {
                    let normal = if faces_ray { normal } else { -normal }.normalize_or_zero();
                    *reach = distance;
                    *nearest = Some(RayHit { entity, distance, point: ray.at(distance), normal });
                }
            }
            *reach
        };
        let corners =
            |at: usize| mesh.triangles()[at].map(|it| mesh.positions()[it as usize].as_dvec3());
        let inverse = matrix.inverse();
        if let Some((posed, part)) = surface.skin {
            joints.clear();
            joints.extend(posed.joints(part));
            let vertices =
                mesh.positions().iter().zip(&mesh.data().joints).zip(&mesh.data().weights);
            points.clear();
            points.extend(vertices.map(|((position, followed), weights)| {
                let moved = |slot: usize| {
                    let joint = joints.get(usize::from(followed[slot]));
                    let moved = joint.map(|joint| joint.transform_point3(position.as_dvec3()));
                    moved.unwrap_or_default() * f64::from(weights[slot])
                };
                (0..4).map(moved).sum::<DVec3>()
            }));
            for triangle in mesh.triangles() {
                test(triangle.map(|at| points[at as usize]));
            }
        } else if inverse.is_finite() {
            mesh.tree().visit(&ray.transformed(&inverse), before, |at| test(corners(at)));
        } else {
            // A scale of zero has flattened it, and it may still be seen.
            (0..mesh.triangles().len()).for_each(|at| _ = test(corners(at)));
        }
    }
}

/// The distance and the triangle's normal, of any length. Edges count, so that no ray slips
/// between two triangles.
fn hit_triangle(ray: &Ray, [a, b, c]: [DVec3; 3]) -> Option<(f64, DVec3)> {
    const EDGE: f64 = 1e-9;
    let (to_b, to_c, from_a) = (b - a, c - a, ray.origin - a);
    let (normal, swept) = (to_b.cross(to_c), from_a.cross(ray.direction));
    let facing = -normal.dot(ray.direction);
    let (u, v) = (to_c.dot(swept) / facing, -to_b.dot(swept) / facing);
    let distance = from_a.dot(normal) / facing;
    (u >= -EDGE && v >= -EDGE && u + v <= 1.0 + EDGE && distance >= 0.0)
        .then_some((distance, normal))
}
