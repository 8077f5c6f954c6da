//! From a collider's fields to the solver's shapes.

use glam::{DQuat, DVec3, Quat, Vec3};
use modoki_ecs::{Entity, World};
use rapier3d::geometry::{
    Ball, Capsule, ConvexPolyhedron, Cuboid, Shape, SharedShape, TriMeshFlags,
};

use super::hull::Hull;
use super::mesh::has_volume;
use crate::check::{Check, Quantity};
use crate::{Collider3D, ColliderShape3D, CollisionMesh};

/// All of a collider that its shape depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Blueprint {
    kind: ColliderShape3D,
    radius: f64,
    half_size: DVec3,
    half_height: f64,
    pub(super) mesh: Option<CollisionMesh>,
}

impl Blueprint {
    pub(super) fn of(world: &World, entity: Entity, collider: &Collider3D) -> Self {
        let &Collider3D { shape: kind, radius, half_size, half_height, .. } = collider;
        Self { kind, radius, half_size, half_height, mesh: world.get(entity).cloned() }
    }

    /// `scale` takes its lengths to the solver's.
    pub(super) fn shape(
        &self,
        scale: DVec3,
        is_dynamic: bool,
        check: Check,
    ) -> Option<SharedShape> {
        let radius =
            |axes: &[f64]| check.size("radius", self.radius, check.mean_scale(axes), false);
        let upright = |make: fn(f32, f32) -> SharedShape| {
            let is_capsule = self.kind == ColliderShape3D::Capsule;
            let half_height = check.size("halfHeight", self.half_height, scale.y, is_capsule)?;
            Some(make(half_height, radius(&[scale.x, scale.z])?))
        };
        match self.kind {
            ColliderShape3D::Box => {
                let half =
                    |field, axis| check.size(field, self.half_size[axis], scale[axis], false);
                Some(SharedShape::cuboid(half("halfW", 0)?, half("halfH", 1)?, half("halfD", 2)?))
            }
            ColliderShape3D::Sphere => Some(SharedShape::ball(radius(&scale.to_array())?)),
            ColliderShape3D::Capsule => upright(SharedShape::capsule_y),
            ColliderShape3D::Cylinder => upright(SharedShape::cylinder),
            ColliderShape3D::Cone => upright(SharedShape::cone),
            ColliderShape3D::Convex | ColliderShape3D::Trimesh => {
                self.mesh_shape(scale.as_vec3(), is_dynamic, check)
            }
        }
    }

    fn mesh_shape(&self, scale: Vec3, is_dynamic: bool, check: Check) -> Option<SharedShape> {
        let mesh = self.mesh.as_ref()?;
        let fits = |points: &[Vec3]| points.iter().all(|point| (point * scale).length() <= 1e7);
        let scaled = |points: &[Vec3]| points.iter().map(|point| point * scale).collect::<Vec<_>>();
        let is_trimesh = self.kind == ColliderShape3D::Trimesh;
        let parts = mesh.parts().map(|(positions, triangles)| {
            (if is_trimesh && !is_dynamic { positions } else { mesh.hull() }, triangles)
        });
        let Some((points, triangles)) = parts.filter(|(points, _)| fits(points)) else {
            return check.no_shape(": its mesh has a bad index, or a point that is NaN or too far");
        };
        let points = scaled(points);
        if is_trimesh && !is_dynamic {
            let has_area = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| points[index as usize]);
                (b - a).cross(c - a).length() > 1e-12
            };
            let triangles = triangles.iter().copied().filter(has_area).collect();
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
            let shape = SharedShape::trimesh_with_flags(points, triangles, flags).ok();
            return shape.or_else(|| check.no_shape(": its mesh has no triangles"));
        }
        if is_trimesh {
            check.warn(": a trimesh has no inside, so this dynamic body takes its convex hull");
        }
        let hull =
            has_volume(&points).then(|| ConvexPolyhedron::from_convex_hull(&points)).flatten();
        let hull = hull.map(|hull| SharedShape::new(Hull(hull)));
        hull.or_else(|| check.no_shape(": its mesh is flat and has no convex hull"))
    }
}

/// A shape for a query, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe3D {
    half_size: DVec3,
    /// With one, it is a capsule.
    radius: Option<f64>,
    rotation: DQuat,
}

impl Probe3D {
    /// A sphere.
    pub fn sphere(radius: f64) -> Self {
        Self::capsule(radius, 0.0)
    }

    /// A box that reaches this far from its centre.
    pub fn cuboid(half_size: impl Into<DVec3>) -> Self {
        Self { half_size: half_size.into(), radius: None, rotation: DQuat::IDENTITY }
    }

    /// An upright capsule. `half_height` leaves out its caps.
    pub fn capsule(radius: f64, half_height: f64) -> Self {
        Self { radius: Some(radius), ..Self::cuboid(DVec3::Y * half_height) }
    }

    /// Returns it with this rotation.
    #[must_use]
    pub fn turned(self, rotation: DQuat) -> Self {
        Self { rotation, ..self }
    }

    /// `None` if its numbers make no sense.
    pub(super) fn lend<T>(&self, units: f64, to: impl FnOnce(&dyn Shape, Quat) -> T) -> Option<T> {
        let (half_size, radius) = (self.half_size / units, self.radius.unwrap_or(0.0) / units);
        let rotation = (self.rotation / self.rotation.length()).as_quat();
        let is_sane = half_size.is_sane() && radius.is_sane() && rotation.is_finite();
        if !is_sane || half_size.min_element().min(radius) < 0.0 {
            return None;
        }
        Some(match self.radius {
            None => to(&Cuboid::new(half_size.as_vec3()), rotation),
            Some(_) if half_size.y == 0.0 => to(&Ball::new(radius as f32), rotation),
            Some(_) => to(&Capsule::new_y(half_size.y as f32, radius as f32), rotation),
        })
    }
}
