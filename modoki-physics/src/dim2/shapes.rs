//! From a collider's fields to the solver's shapes.

use glam::{DVec2, Vec2};
use modoki_ecs::{Entity, World};
use rapier2d::geometry::{Ball, Capsule, Compound, Cuboid, Shape, SharedShape, TriMesh};
use rapier2d::math::Rotation;
use rapier2d::parry::shape::CompoundFlags;

use crate::check::{Check, Quantity};
use crate::{Collider2D, ColliderShape2D, Points};

/// Splitting takes cubic time at worst.
const MOST_CONCAVE_POINTS: usize = 2000;

/// All of a collider that its shape depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Blueprint {
    kind: ColliderShape2D,
    radius: f64,
    half_size: DVec2,
    points: Points,
}

impl Blueprint {
    pub(super) fn of(_: &World, _: Entity, collider: &Collider2D) -> Self {
        Self::new(collider)
    }

    pub(super) fn new(collider: &Collider2D) -> Self {
        let &Collider2D { shape: kind, radius, half_size, .. } = collider;
        Self { kind, radius, half_size, points: collider.points.clone() }
    }

    /// `scale` takes its lengths to the solver's.
    pub(super) fn shape(
        &self,
        scale: DVec2,
        is_dynamic: bool,
        check: Check,
    ) -> Option<SharedShape> {
        let radius = |scale| check.size("radius", self.radius, scale, false);
        let half_height = |may_be_zero| check.size("halfH", self.half_size.y, scale.y, may_be_zero);
        match self.kind {
            ColliderShape2D::Circle => {
                Some(SharedShape::ball(radius(check.mean_scale(&scale.to_array()))?))
            }
            ColliderShape2D::Box => {
                let half_width = check.size("halfW", self.half_size.x, scale.x, false)?;
                Some(SharedShape::cuboid(half_width, half_height(false)?))
            }
            ColliderShape2D::Capsule => {
                Some(SharedShape::capsule_y(half_height(true)?, radius(scale.x)?))
            }
            ColliderShape2D::Polygon => hull(&self.scaled_points(scale, 3, check)?, check),
            ColliderShape2D::Polyline => {
                if is_dynamic {
                    check.warn(": a polyline has no mass; give a dynamic body a `concave` shape");
                }
                Some(SharedShape::polyline(self.scaled_points(scale, 2, check)?, None))
            }
            ColliderShape2D::Concave => {
                let points = self.scaled_points(scale, 3, check)?;
                let hull = hull(&points, check)?;
                pieces(points).or_else(|| {
                    check.warn(format_args!(
                        ".points cross themselves or are more than {MOST_CONCAVE_POINTS}, so their \
                         hull is used"
                    ));
                    Some(hull)
                })
            }
        }
    }

    pub(super) fn scaled_points(
        &self,
        scale: DVec2,
        least: usize,
        check: Check,
    ) -> Option<Vec<Vec2>> {
        if self.points.is_empty() && check.was_unread("points") {
            return None;
        }
        let scaled = self.points.iter().map(|point| point * scale);
        if !scaled.clone().all(|point| (point * 100.0).is_sane()) {
            return check.no_shape(".points has one that is NaN or beyond 10,000 km");
        }
        let mut points: Vec<_> = scaled.map(|point| point.as_vec2()).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1e-6);
        if points.len() < least {
            return check.no_shape(format_args!(".points needs at least {least} different points"));
        }
        Some(points)
    }
}

fn hull(points: &[Vec2], check: Check) -> Option<SharedShape> {
    SharedShape::convex_hull(points).or_else(|| check.no_shape(".points lie on one line"))
}

fn pieces(mut points: Vec<Vec2>) -> Option<SharedShape> {
    if points.first() == points.last() {
        points.pop();
    }
    let side = |at: usize| [points[at], points[(at + 1) % points.len()]];
    let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let crosses = |a, b| parts(side(a), side(b)) && parts(side(b), side(a));
    if points.len() > MOST_CONCAVE_POINTS
        || (0..points.len()).any(|a| (0..a).any(|b| crosses(a, b)))
    {
        return None;
    }
    if (0..points.len()).map(side).map(|[from, to]| from.perp_dot(to)).sum::<f32>() < 0.0 {
        points.reverse();
    }
    let mut compound = Compound::decompose_trimesh(&TriMesh::from_polygon(points)?)?;
    compound.set_flags(CompoundFlags::FIX_INTERNAL_EDGES, None);
    Some(SharedShape::new(compound))
}

/// A shape for a query, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe2D {
    half_size: DVec2,
    /// With one, it is a capsule.
    radius: Option<f64>,
    angle: f64,
}

impl Probe2D {
    /// A circle.
    pub fn circle(radius: f64) -> Self {
        Self::capsule(radius, 0.0)
    }

    /// A box that reaches this far from its centre.
    pub fn cuboid(half_size: impl Into<DVec2>) -> Self {
        Self { half_size: half_size.into(), radius: None, angle: 0.0 }
    }

    /// An upright capsule. `half_height` leaves out its caps.
    pub fn capsule(radius: f64, half_height: f64) -> Self {
        Self { half_size: DVec2::Y * half_height, radius: Some(radius), angle: 0.0 }
    }

    /// Returns it at this angle, in radians.
    #[must_use]
    pub fn turned(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// `None` if its numbers make no sense.
    pub(super) fn lend<T>(
        &self,
        units: f64,
        to: impl FnOnce(&dyn Shape, Rotation) -> T,
    ) -> Option<T> {
        let sizes = self.half_size.extend(self.radius.unwrap_or(0.0)) / units;
        if !sizes.is_sane() || sizes.min_element() < 0.0 || !self.angle.is_finite() {
            return None;
        }
        let (sizes, right) = (sizes.as_vec3(), DVec2::from_angle(self.angle).as_vec2());
        let rotation = Rotation::from_cos_sin_unchecked(right.x, right.y);
        Some(match self.radius {
            None => to(&Cuboid::new(sizes.truncate()), rotation),
            Some(_) if sizes.y == 0.0 => to(&Ball::new(sizes.z), rotation),
            Some(_) => to(&Capsule::new_y(sizes.y, sizes.z), rotation),
        })
    }
}
