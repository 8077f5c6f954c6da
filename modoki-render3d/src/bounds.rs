use glam::{BVec3, DQuat, DVec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Bounds {
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn moved(self, offset: DVec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box around this one after a turn about the origin.
    pub(crate) fn turned(self, rotation: DQuat) -> Self {
        let center = rotation * self.center();
        let half = (self.max - self.min) / 2.0;
        let reach = (0..3).map(|axis| (rotation * DVec3::AXES[axis]).abs() * half[axis]);
        let reach = reach.sum::<DVec3>();
        Self { min: center - reach, max: center + reach }
    }

    pub(crate) fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn nearest(self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    /// The first point of a ray that is in the box.
    pub(crate) fn entry(self, start: DVec3, direction: DVec3) -> Option<DVec3> {
        // A ray along a face would give 0 / 0.
        let along: BVec3 = direction.cmpeq(DVec3::ZERO);
        let step = DVec3::select(along, DVec3::splat(1e-30), direction);
        let (to_min, to_max) = ((self.min - start) / step, (self.max - start) / step);
        let enters = to_min.min(to_max).max_element().max(0.0);
        (enters <= to_min.max(to_max).min_element()).then(|| start + direction * enters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_enters_at_a_face_or_where_it_starts_or_not_at_all() {
        let unit = Bounds { min: DVec3::ZERO, max: DVec3::ONE };
        let (inside, above) = (DVec3::splat(0.5), DVec3::new(0.5, 4.0, 0.5));
        assert_eq!(unit.entry(above, DVec3::NEG_Y), Some(DVec3::new(0.5, 1.0, 0.5)));
        assert_eq!(unit.entry(inside, DVec3::X), Some(inside));
        assert_eq!(unit.entry(above, DVec3::Y), None);
        assert_eq!(unit.entry(above, DVec3::X), None);
    }
}
