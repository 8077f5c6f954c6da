use glam::{DAffine3, DVec3};

use crate::Mesh;

/// A box whose edges run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: DVec3,
    /// The greatest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The point half way between the corners.
    #[inline]
    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// The lengths of the edges.
    #[inline]
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The box around both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box around this one, once `matrix` has moved it.
    #[must_use]
    #[inline]
    pub fn transformed(&self, matrix: &DAffine3) -> Self {
        let center = matrix.transform_point3(self.center());
        let half = matrix.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }

    pub(crate) fn at(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of(mesh: &Mesh) -> Self {
        let (min, max) = mesh.bounds();
        Self { min: min.as_dvec3(), max: max.as_dvec3() }
    }
}
