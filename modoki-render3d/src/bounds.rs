use glam::{BVec3, DVec3};
use modoki_model::Bounds;

/// What fitting a shadow map asks of a box.
pub(crate) trait Reach {
    fn nearest(self, point: DVec3) -> DVec3;

    /// The first point of a ray that is in the box.
    fn entry(self, start: DVec3, direction: DVec3) -> Option<DVec3>;
}

impl Reach for Bounds {
    fn nearest(self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    fn entry(self, start: DVec3, direction: DVec3) -> Option<DVec3> {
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
