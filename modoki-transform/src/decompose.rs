//! From matrices back to poses.

use std::fmt;

use glam::{DAffine3, DMat3, DVec3};

use crate::Transform;
use crate::euler::{SinCos, angles_of, keep_unless_changed};

/// A parent's matrix flattens space, as a scale of zero does, so it has no inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SingularParent;

impl fmt::Display for SingularParent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "the parent's world pose has no inverse; look for a scale of zero on an ancestor",
        )
    }
}

impl std::error::Error for SingularParent {}

/// Below this ratio of volume to edge lengths, an inverse would be mostly rounding error.
const FLAT: f64 = 1e-12;

fn flatness(matrix: &DMat3) -> f64 {
    let unit = |axis: DVec3| axis.normalize_or_zero();
    DMat3::from_cols(unit(matrix.x_axis), unit(matrix.y_axis), unit(matrix.z_axis)).determinant()
}

pub(crate) fn inverse(parent: &DAffine3) -> Result<DAffine3, SingularParent> {
    let has_volume = flatness(&parent.matrix3).abs() > FLAT && parent.matrix3.determinant() != 0.0;
    has_volume.then(|| parent.inverse()).filter(DAffine3::is_finite).ok_or(SingularParent)
}

impl Transform {
    /// The pose whose [`matrix`](Self::matrix) is `matrix`. See [`set_matrix`](Self::set_matrix).
    pub fn from_matrix(matrix: &DAffine3) -> Self {
        let mut pose = Self::IDENTITY;
        pose.set_matrix(matrix);
        pose
    }

    /// Takes on the pose of `matrix`. A pose cannot hold shear, so any is dropped.
    ///
    /// Many angles and signs of scale give one matrix; it picks those closest to the present ones.
    /// A new mirroring goes into the X scale.
    pub fn set_matrix(&mut self, matrix: &DAffine3) {
        let mut signs = DVec3::select(self.scale.cmplt(DVec3::ZERO), DVec3::NEG_ONE, DVec3::ONE);
        if flatness(&matrix.matrix3) * signs.element_product() < -FLAT {
            signs.x = -signs.x;
        }
        let axes = [0, 1, 2].map(|axis| matrix.matrix3.col(axis) * signs[axis]);
        let scale = DVec3::from_array(axes.map(DVec3::length)) * signs;
        let present = SinCos::of(self.rotation).matrix(DVec3::ONE);
        self.position = matrix.translation;
        self.rotation = angles_of(&nearest_rotation(axes, &present), self.rotation);
        self.scale = keep_unless_changed(self.scale, scale, scale.abs() * 1e-14);
    }

    /// Takes on the pose that gives the matrix `world` under a parent whose world matrix is
    /// `parent`. On an error it is left as it was.
    pub fn set_from_world(
        &mut self,
        parent: &DAffine3,
        world: &DAffine3,
    ) -> Result<(), SingularParent> {
        self.set_matrix(&(inverse(parent)? * *world));
        Ok(())
    }
}

/// Straightens `axes` into a rotation. Where a zero scale has left too few, `fallback` fills in.
fn nearest_rotation(axes: [DVec3; 3], fallback: &DMat3) -> DMat3 {
    let given = (0..3).map(|axis| (axis, axes[axis]));
    let spare = (0..3).map(|axis| (axis, fallback.col(axis)));
    let mut candidates =
        given.chain(spare).filter_map(|(axis, line)| Some((axis, line.try_normalize()?)));
    let (first_axis, first) = candidates.next().unwrap_or((0, DVec3::X));
    let across = |(axis, line): (usize, DVec3)| {
        let across = line - first * line.dot(first);
        (axis != first_axis && across.length() > 1e-9).then(|| (axis, across.normalize()))
    };
    let (second_axis, second) = candidates
        .find_map(across)
        .unwrap_or(((first_axis + 1) % 3, first.any_orthonormal_vector()));

    let mut columns = [DVec3::ZERO; 3];
    (columns[first_axis], columns[second_axis]) = (first, second);
    let third_axis = 3 - first_axis - second_axis;
    columns[third_axis] = columns[(third_axis + 1) % 3].cross(columns[(third_axis + 2) % 3]);
    DMat3::from_cols(columns[0], columns[1], columns[2])
}
