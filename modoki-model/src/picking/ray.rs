//! Rays, and the way between the screen and the world.

use glam::{DAffine3, DVec2, DVec3};
use modoki_frame::Viewport;

use crate::{Bounds, Projection, View3D};

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Where it points. Distances along it are in lengths of this.
    pub direction: DVec3,
}

impl Ray {
    /// A ray whose direction has unit length. If `direction` is zero, it hits nothing.
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction: direction.normalize_or_zero() }
    }

    /// The point at this distance.
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point`, from either side.
    pub fn hit_plane(&self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then(|| self.at(distance))
    }

    /// The distance at which it enters the box, or 0 if it starts inside.
    pub fn hit_bounds(&self, bounds: &Bounds) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let [near, far] = [bounds.min, bounds.max].map(|it| it[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (a, b) = (near / self.direction[axis], far / self.direction[axis]);
                (enters, leaves) = (a.min(b).max(enters), a.max(b).min(leaves));
            } else if near > 0.0 || far < 0.0 {
                return None;
            }
        }
        // Rounding must not lose a box that is flat.
        (enters <= leaves * (1.0 + 1e-12)).then_some(enters)
    }

    /// Distances along it stay the same.
    pub(super) fn transformed(&self, matrix: &DAffine3) -> Self {
        Self {
            origin: matrix.transform_point3(self.origin),
            direction: matrix.transform_vector3(self.direction),
        }
    }
}

/// Positions on the screen are in logical pixels from the viewport's top left, as the pointer's are.
impl View3D {
    /// The ray through a position on the screen. It starts on the camera's near plane.
    pub fn screen_to_ray(&self, position: DVec2, viewport: &Viewport) -> Ray {
        let across = (position - middle(viewport)) / self.pixels_per_unit(viewport);
        let (start, direction) = match self.camera.projection {
            Projection::Perspective => {
                (across.extend(-1.0) * self.camera.near, across.extend(-1.0))
            }
            Projection::Orthographic => (across.extend(-self.camera.near), DVec3::NEG_Z),
        };
        Ray::new(self.position + self.rotation * start, self.rotation * direction)
    }

    /// Where a point of the world is on the screen, which may be beyond its edges. It is `None` for
    /// a point that is not past the near plane.
    pub fn world_to_screen(&self, point: DVec3, viewport: &Viewport) -> Option<DVec2> {
        let seen = self.rotation.inverse() * (point - self.position);
        let across = match self.camera.projection {
            Projection::Perspective => seen.truncate() / -seen.z,
            Projection::Orthographic => seen.truncate(),
        };
        let position = middle(viewport) + across * self.pixels_per_unit(viewport);
        (-seen.z >= self.camera.near && position.is_finite()).then_some(position)
    }

    /// For a perspective camera, at a depth of 1. The screen's Y runs down.
    fn pixels_per_unit(&self, viewport: &Viewport) -> DVec2 {
        DVec2::new(1.0, -1.0) * self.camera.clip_from_view(1.0).y_axis.y * middle(viewport).y
    }
}

fn middle(viewport: &Viewport) -> DVec2 {
    DVec2::new(viewport.width, viewport.height) / 2.0
}
