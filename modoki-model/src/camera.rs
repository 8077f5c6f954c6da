use glam::{DMat4, DVec4};
use modoki_ecs::{Color, Component, FieldValue, Setters};

use crate::repair::{Fixer, HUGE, Repair};

/// The point of view of the 3D layer. It looks along its -Z, and its scale is ignored.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Camera {
    /// Whether far things look smaller.
    pub projection: Projection,
    /// The vertical field of view of a perspective camera, in degrees.
    #[field(range = 0.01..=179.0)]
    pub fov: f64,
    /// Half the height that an orthographic camera sees.
    pub ortho_size: f64,
    /// Nothing nearer than this is drawn.
    pub near: f64,
    /// Nothing farther than this is drawn.
    pub far: f64,
    /// The background. It is tone mapped along with the scene.
    pub clear_color: Color,
    /// Has no effect.
    pub overlay_distance: f64,
}

/// How a [`Camera`] flattens space.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Rays meet at the camera.
    #[default]
    Perspective,
    /// Rays are parallel.
    Orthographic,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            projection: Projection::Perspective,
            fov: 30.0,
            ortho_size: 5.0,
            near: 0.1,
            far: 500.0,
            clear_color: Color::BLACK,
            overlay_distance: 3.0,
        }
    }
}

impl Camera {
    /// The camera as it is drawn with: numbers that make no sense are replaced.
    pub fn sanitized(&self) -> Self {
        self.repair_quietly()
    }

    /// The matrix from the camera's space to clip space, for a view `aspect` times as wide as it is
    /// high. Depth runs from 0 at `near` to 1 at `far`.
    pub fn clip_from_view(&self, aspect: f64) -> DMat4 {
        let Self { projection, fov, ortho_size, near, far, .. } = self.sanitized();
        let per_depth = 1.0 / (near - far);
        let (zoom, z_axis, w_axis) = match projection {
            Projection::Perspective => (
                1.0 / libm::tan(fov.to_radians() / 2.0),
                DVec4::new(0.0, 0.0, far * per_depth, -1.0),
                DVec4::new(0.0, 0.0, near * far * per_depth, 0.0),
            ),
            Projection::Orthographic => (
                1.0 / ortho_size,
                DVec4::new(0.0, 0.0, per_depth, 0.0),
                DVec4::new(0.0, 0.0, near * per_depth, 1.0),
            ),
        };
        DMat4::from_cols(DVec4::X * (zoom / aspect), DVec4::Y * zoom, z_axis, w_axis)
    }
}

impl Repair for Camera {
    const NAME: &str = "Camera";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        let default = Self::default();
        let mut camera = self.clone();
        let nearest = match self.projection {
            Projection::Perspective => {
                camera.fov = fix.or_default("fov", self.fov, 0.01..=179.0, default.fov);
                1e-6
            }
            Projection::Orthographic => {
                camera.ortho_size =
                    fix.or_default("orthoSize", self.ortho_size, 1e-6..=HUGE, default.ortho_size);
                -HUGE
            }
        };
        camera.near = fix.or_default("near", self.near, nearest..=HUGE, default.near);
        camera.far = fix.clamp("far", self.far, -HUGE..=HUGE, default.far);
        if camera.far - camera.near < 1e-6 {
            let Self { near, far, .. } = default;
            fix.report(format_args!("far must be beyond near; {near} and {far} are used"));
            (camera.near, camera.far) = (near, far);
        }
        camera
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    fn assert_projects(camera: &Camera, point: [f64; 3], expected: [f64; 3]) {
        let clip = camera.clip_from_view(2.0).project_point3(point.into());
        assert!(clip.abs_diff_eq(DVec3::from(expected), 1e-12), "{point:?} went to {clip}");
    }

    #[test]
    fn the_corners_of_the_view_go_to_the_corners_of_clip_space() {
        let camera = Camera::default().with_fov(90.0).with_near(1.0).with_far(10.0);
        assert_projects(&camera, [2.0, 1.0, -1.0], [1.0, 1.0, 0.0]);
        assert_projects(&camera, [-20.0, -10.0, -10.0], [-1.0, -1.0, 1.0]);

        let camera = camera.with_projection(Projection::Orthographic).with_near(-4.0);
        assert_projects(&camera, [10.0, 5.0, 4.0], [1.0, 1.0, 0.0]);
        assert_projects(&camera, [-10.0, -5.0, -10.0], [-1.0, -1.0, 1.0]);
    }

    #[test]
    fn no_numbers_make_a_matrix_that_cannot_be_inverted() {
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, 1e-300, 180.0, 1e300];
        for projection in [Projection::Perspective, Projection::Orthographic] {
            for (size, near, far) in
                odd.iter().flat_map(|&a| odd.iter().flat_map(move |&b| odd.map(|c| (a, b, c))))
            {
                let camera = Camera {
                    projection,
                    fov: size,
                    ortho_size: size,
                    near,
                    far,
                    ..Camera::default()
                };
                let matrix = camera.clip_from_view(1.5);
                assert!(matrix.as_mat4().is_finite() && matrix.determinant() != 0.0, "{camera:?}");
            }
        }
    }
}
