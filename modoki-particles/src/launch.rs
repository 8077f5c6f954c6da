//! Where in its shape a particle is born, and which way it goes.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3};
use modoki_frame::Rng;

use crate::{ParticleShape, ShapeKind};

/// A position, drawn evenly over the shape, and a direction of length 1.
pub(crate) fn launch(shape: &ParticleShape, rng: &mut Rng) -> (Vec3, Vec3) {
    let mut unit = || rng.unit() as f32;
    let outer = shape.radius_end.unwrap_or(shape.radius);
    let inner = shape.radius_start.unwrap_or(if shape.from_shell { outer } else { 0.0 });
    let mut on_disc =
        |axis| around(axis, unit()) * (inner * inner).lerp(outer * outer, unit()).max(0.0).sqrt();
    match shape.kind {
        ShapeKind::Point => (Vec3::ZERO, Vec3::Y),
        ShapeKind::Circle => (on_disc(Vec3::Y), Vec3::Y),
        ShapeKind::Cylinder => {
            (on_disc(shape.axis) + shape.axis * (shape.length * (unit() - 0.5)), shape.axis)
        }
        ShapeKind::Cone => {
            let position = on_disc(shape.axis);
            let cosine = 1.0.lerp(libm::cosf(shape.angle.to_radians()), unit());
            (position, tilted(shape.axis, cosine, unit()))
        }
        ShapeKind::Sphere => {
            let outward = tilted(Vec3::Y, 1.0 - 2.0 * unit(), unit());
            (outward * by_volume(inner, outer, unit()), outward)
        }
        ShapeKind::Box => (in_box(shape, unit), Vec3::Y),
        ShapeKind::Polyline => (along(&shape.points, unit()).extend(0.0), shape.axis),
    }
}

/// A direction at right angles to `axis`.
fn around(axis: Vec3, turns: f32) -> Vec3 {
    let ((sine, cosine), (first, second)) =
        (libm::sincosf(turns * TAU), axis.any_orthonormal_pair());
    first * cosine + second * sine
}

fn tilted(axis: Vec3, cosine: f32, turns: f32) -> Vec3 {
    axis * cosine + around(axis, turns) * (1.0 - cosine * cosine).max(0.0).sqrt()
}

/// The size that holds `share` of the volume between two others.
fn by_volume(inner: f32, outer: f32, share: f32) -> f32 {
    libm::cbrtf((inner * inner * inner).lerp(outer * outer * outer, share))
}

fn in_box(shape: &ParticleShape, mut unit: impl FnMut() -> f32) -> Vec3 {
    let outer = shape.size_end.unwrap_or(shape.size);
    let mut point = Vec3::new(unit(), unit(), unit()) * 2.0 - 1.0;
    let Some(inner) = shape.size_start.or(shape.from_shell.then_some(outer)) else {
        return point * outer;
    };
    // On a wall of a box between the two. The walls of a flat box are its four sides.
    let size = inner.lerp(outer, unit());
    let side = Vec3::select(size.cmpeq(Vec3::ZERO), Vec3::ONE, size);
    let areas = Vec3::new(side.y * side.z, side.z * side.x, side.x * side.y) * (size / side);
    let chosen = unit() * areas.element_sum();
    let wall = usize::from(chosen >= areas.x) + usize::from(chosen >= areas.x + areas.y);
    point[wall] = point[wall].signum();
    point * size
}

/// `points` is not empty.
fn along(points: &[Vec2], share: f32) -> Vec2 {
    let pieces = || points.windows(2).map(|ends| (ends[0], ends[1], ends[0].distance(ends[1])));
    let mut left = share * pieces().map(|(.., length)| length).sum::<f32>();
    for (from, to, length) in pieces() {
        if left < length {
            return from.lerp(to, left / length);
        }
        left -= length;
    }
    points[points.len() - 1]
}
