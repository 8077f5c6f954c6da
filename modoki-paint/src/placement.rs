//! Where a renderable lies on its canvas.

use glam::{DAffine2, DAffine3, DMat2, DVec2, DVec3, Vec3Swizzles};

use crate::{Rect, Renderable2D};

/// A renderable's box in its entity's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalBox {
    /// From the pivot.
    pub center: DVec2,
    /// Negative on an axis that is mirrored.
    pub half_size: DVec2,
}

impl LocalBox {
    /// Applies the size, the pivot and the flips, and `keep_aspect` if it shows an image.
    pub fn of(renderable: &Renderable2D, image_size: Option<DVec2>) -> Self {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let flips = DVec2::new(sign(renderable.flip_x), sign(renderable.flip_y));
        let mut half_size = renderable.half_size * flips;
        if let Some(image) =
            image_size.filter(|_| renderable.keep_aspect && renderable.tile_scale <= 0.0)
        {
            half_size = image * (half_size.abs() / image).min_element() * half_size.signum();
        }
        Self { center: (1.0 - 2.0 * renderable.pivot) * half_size, half_size }
    }
}

/// The least upright rectangle that holds `rect` after `transform`.
pub fn bounds_of(rect: Rect, transform: &DAffine2) -> Rect {
    let half_size = rect.size() / 2.0;
    let center = transform.transform_point2(rect.min() + half_size);
    let reach = transform.matrix2.abs() * half_size;
    Rect::from_corners(center - reach, center + reach)
}

/// A world pose as 2D sees it: depth is dropped, and so is any turn about X or Y.
#[inline]
pub fn flatten(pose: &DAffine3) -> DAffine2 {
    let (x, y) = (pose.x_axis, pose.y_axis);
    let in_plane = |axis: DVec3| axis.z.abs() <= 1e-9 * axis.xy().abs().max_element();
    let axes = if in_plane(x) && in_plane(y) {
        DMat2::from_cols(x.xy(), y.xy())
    } else {
        // The first row of an XYZ rotation is cos(ry) times (cos rz, -sin rz).
        let (width, height) = (x.length(), y.length());
        let turn = DVec2::new(x.x / width, -y.x / height).normalize_or(DVec2::X);
        DMat2::from_cols(turn * width, turn.perp() * height)
    };
    DAffine2::from_mat2_translation(axes, pose.translation.xy())
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, EulerRot, dvec2, dvec3};

    use super::*;

    #[test]
    fn a_flip_mirrors_about_the_pivot() {
        let corner =
            Renderable2D::default().with_half_size(dvec2(3.0, 5.0)).with_pivot(DVec2::ZERO);
        assert_eq!(LocalBox::of(&corner, None).center, dvec2(3.0, 5.0));
        let flipped = LocalBox { center: dvec2(-3.0, 5.0), half_size: dvec2(-3.0, 5.0) };
        assert_eq!(LocalBox::of(&corner.with_flip_x(true), None), flipped);
    }

    #[test]
    fn depth_and_turns_out_of_the_plane_are_dropped() {
        let turn = DQuat::from_euler(EulerRot::XYZ, 0.9, -0.6, 0.4);
        let pose = DAffine3::from_scale_rotation_translation(
            dvec3(2.0, 3.0, 0.0),
            turn,
            dvec3(7.0, 8.0, 9.0),
        );
        let flat = DAffine2::from_scale_angle_translation(dvec2(2.0, 3.0), 0.4, dvec2(7.0, 8.0));
        assert!(flatten(&pose).abs_diff_eq(flat, 1e-12));
    }

    #[test]
    fn shear_and_mirroring_survive() {
        let pose = DAffine3::from_scale(dvec3(-3.0, 1.0, 1.0)) * DAffine3::from_rotation_z(0.5);
        let flat = DAffine2::from_scale(dvec2(-3.0, 1.0)) * DAffine2::from_angle(0.5);
        assert!(flatten(&pose).abs_diff_eq(flat, 1e-12));
    }
}
