//! The gap between two convex shapes, by GJK in `f64`.
//!
//! The solver's own queries work in `f32`, and against a floor of 100 metres they are off by a
//! centimetre. A character that keeps a gap of two would sink through it.

use super::dim::rapier::geometry::{Shape, TypedShape};
use super::dim::rapier::math::{DIM, Pose};
use super::dim::rapier::parry::query;
use super::dim::rapier::parry::shape::SupportMap;
use super::dim::{DVector, Vector, narrow, widen};

/// Only curved shapes need more than a few.
const MOST_ROUNDS: usize = 32;
/// In metres.
const TOUCHING: f64 = 1e-6;
/// A move that closes on a surface at less than this sine runs along it.
const PARALLEL: f64 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// Below zero, how deep they overlap. From a cast, how far the mover goes.
    pub(super) distance: f32,
    /// Towards the mover.
    pub(super) normal: Vector,
    /// On the obstacle.
    pub(super) point: Vector,
}

/// A shape as a core and a radius round it. A capsule's core is a line, on which GJK is exact.
#[derive(Clone, Copy)]
pub(super) struct Convex<'a> {
    shape: &'a dyn Shape,
    core: Option<&'a dyn SupportMap>,
    radius: f64,
    pose: Pose,
}

impl<'a> Convex<'a> {
    /// A shape that is not convex counts as its bounding box.
    pub(super) fn new(shape: &'a dyn Shape, pose: Pose) -> Self {
        let (core, radius) = match shape.as_typed_shape() {
            TypedShape::Ball(ball) => (None, ball.radius),
            TypedShape::Capsule(capsule) => {
                (Some(&capsule.segment as &dyn SupportMap), capsule.radius)
            }
            _ => (shape.as_support_map(), 0.0),
        };
        Self { shape, core, radius: radius.into(), pose }
    }

    /// The point of the core that is furthest along `direction`.
    fn furthest(&self, direction: DVector) -> DVector {
        let direction = self.pose.rotation.inverse() * narrow(direction);
        let local = match self.core {
            Some(core) => core.local_support_point(direction),
            None if self.radius > 0.0 => Vector::ZERO,
            None => {
                let bounds = self.shape.compute_local_aabb();
                bounds.center() + bounds.half_extents().copysign(direction)
            }
        };
        widen(self.pose.rotation * local) + widen(self.pose.translation)
    }

    /// The gap to `obstacle`, if it is at most `reach`.
    pub(super) fn gap(&self, obstacle: &Self, reach: f32) -> Option<Gap> {
        Some(Pair(self, obstacle).between(DVector::ZERO, reach.into())?.narrow())
    }

    /// Where it comes within `margin` of `obstacle`, going along a unit `direction`. If it is that
    /// close already, it is stopped only if it would come closer.
    pub(super) fn cast(
        &self,
        obstacle: &Self,
        direction: Vector,
        length: f32,
        margin: f32,
    ) -> Option<Gap> {
        let (direction, length) = (widen(direction), f64::from(length));
        let (margin, mut gone) = (f64::from(margin).max(10.0 * TOUCHING), 0.0);
        // The gap is a convex function of the way gone, so Newton's steps never overshoot.
        for round in 1..=MOST_ROUNDS {
            let gap = Pair(self, obstacle).between(direction * gone, length - gone + margin)?;
            let closing = -direction.dot(gap.normal);
            if closing <= PARALLEL {
                return None;
            } else if gap.distance <= margin + TOUCHING || round == MOST_ROUNDS {
                return Some(Exact { distance: gone, ..gap }.narrow());
            }
            gone += (gap.distance - margin) / closing;
            if gone > length {
                return None;
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Exact {
    distance: f64,
    normal: DVector,
    point: DVector,
}

impl Exact {
    fn narrow(self) -> Gap {
        Gap {
            distance: self.distance as f32,
            normal: narrow(self.normal),
            point: narrow(self.point),
        }
    }
}

/// A point of the mover less one of the obstacle, with the latter.
#[derive(Clone, Copy, Default)]
struct Corner {
    difference: DVector,
    on_obstacle: DVector,
}

enum Cores {
    Apart(Exact),
    OutOfReach,
    Overlapping,
}

/// The mover and the obstacle.
struct Pair<'a>(&'a Convex<'a>, &'a Convex<'a>);

impl Pair<'_> {
    /// With the mover shifted by `shift`.
    fn between(&self, shift: DVector, reach: f64) -> Option<Exact> {
        let radii = self.0.radius + self.1.radius;
        let cores = match self.cores(shift, reach + radii) {
            Cores::Apart(gap) => gap,
            Cores::OutOfReach => return None,
            Cores::Overlapping => self.way_out(shift),
        };
        let (distance, point) =
            (cores.distance - radii, cores.point + cores.normal * self.1.radius);
        (distance <= reach).then_some(Exact { distance, point, ..cores })
    }

    /// The corner that is least far along `direction`.
    fn corner(&self, shift: DVector, direction: DVector) -> Corner {
        let on_obstacle = self.1.furthest(direction);
        Corner { difference: self.0.furthest(-direction) + shift - on_obstacle, on_obstacle }
    }

    fn cores(&self, shift: DVector, reach: f64) -> Cores {
        let apart = widen(self.0.pose.translation - self.1.pose.translation) + shift;
        let mut nearest = self.corner(shift, apart.normalize_or(DVector::X));
        let (mut simplex, mut count) = ([nearest; DIM + 1], 1);
        for _ in 0..MOST_ROUNDS {
            let distance = nearest.difference.length();
            if count > DIM || distance < TOUCHING {
                return Cores::Overlapping;
            }
            let normal = nearest.difference / distance;
            simplex[count] = self.corner(shift, normal);
            let at_least = simplex[count].difference.dot(normal);
            if at_least > reach {
                return Cores::OutOfReach;
            } else if distance - at_least < 1e-9 {
                break;
            }
            match reduce(&simplex[..=count], distance) {
                Some(closer) => (nearest, simplex, count) = closer,
                None => break,
            }
        }
        let Corner { difference, on_obstacle: point } = nearest;
        match difference.try_normalize() {
            Some(normal) => Cores::Apart(Exact { distance: difference.length(), normal, point }),
            None => Cores::Overlapping,
        }
    }

    /// The shortest way out of an overlap that it can find. It starts from the solver's guess and the
    /// obstacle's axes, and improves each by looking back from just outside.
    fn way_out(&self, shift: DVector) -> Exact {
        let Self(mover, obstacle) = self;
        let pose = Pose::from_parts(mover.pose.translation + narrow(shift), mover.pose.rotation);
        let guess = query::contact(&pose, mover.shape, &obstacle.pose, obstacle.shape, 0.0);
        let guess = guess.ok().flatten().and_then(|contact| contact.normal2.try_normalize());
        let axes = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let along = |normal, point| Exact {
            distance: self.corner(shift, normal).difference.dot(normal),
            normal,
            point,
        };
        let ways = axes.map(|axis| obstacle.pose.rotation * axis).chain(guess).map(|normal| {
            let way = along(widen(normal), widen(pose.translation));
            match self.cores(shift + way.normal * (1e-3 - way.distance), f64::INFINITY) {
                Cores::Apart(outside) => along(outside.normal, outside.point),
                _ => way,
            }
        });
        ways.max_by(|a, b| a.distance.total_cmp(&b.distance)).expect("there are axes")
    }
}

/// The point of `simplex` nearest the origin, and the corners that it needs, if that is nearer than
/// `distance`. Only faces with the last corner, which is the new one, can be.
fn reduce(simplex: &[Corner], mut distance: f64) -> Option<(Corner, [Corner; DIM + 1], usize)> {
    let (&newest, older) = simplex.split_last()?;
    let mut best = None;
    for chosen in 0..1_u32 << older.len() {
        let (mut face, mut count) = ([newest; DIM + 1], 1);
        for (_, &corner) in older.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1) {
            face[count] = corner;
            count += 1;
        }
        if let Some(foot) = foot_on(&face[..count]).filter(|it| it.difference.length() < distance) {
            distance = foot.difference.length();
            best = Some((foot, face, count));
        }
    }
    best
}

/// The foot of the perpendicular from the origin, if it falls within the face.
fn foot_on(face: &[Corner]) -> Option<Corner> {
    let (base, others) = face.split_first()?;
    // The edges, made square to each other.
    let mut axes = [DVector::ZERO; DIM];
    let mut difference = base.difference;
    for (at, other) in others.iter().enumerate() {
        let edge = other.difference - base.difference;
        let square = axes[..at].iter().fold(edge, |edge, &axis| edge.reject_from_normalized(axis));
        if square.length_squared() <= edge.length_squared() * 1e-20 {
            return None;
        }
        axes[at] = square.normalize();
        difference = difference.reject_from_normalized(axes[at]);
    }
    let (mut rest, mut on_obstacle, mut total) =
        (difference - base.difference, base.on_obstacle, 0.0);
    for (at, other) in others.iter().enumerate().rev() {
        let edge = other.difference - base.difference;
        let weight = rest.dot(axes[at]) / edge.dot(axes[at]);
        if weight < 0.0 {
            return None;
        }
        rest -= edge * weight;
        on_obstacle += (other.on_obstacle - base.on_obstacle) * weight;
        total += weight;
    }
    (total <= 1.0).then_some(Corner { difference, on_obstacle })
}
