//! One step of a particle's flight: forces, drag, then the obstacle.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::{Force, ForceKind, Noise, Obstacle, ObstacleResponse, ObstacleShape, ParticleEffect};

/// What is read and written of a particle in every step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// How far it went in the last tick.
    pub(crate) moved: Vec3,
    pub(crate) age: f32,
    pub(crate) lifetime: f32,
}

/// All that acts on an effect's particles at one moment.
pub(crate) struct Field<'a> {
    /// The point that positions are measured from.
    origin: DVec3,
    steady: Vec3,
    forces: &'a [Force],
    swirls: Option<Swirls>,
    drag: f32,
    /// With a point of it.
    obstacle: Option<(&'a Obstacle, Vec3)>,
}

impl<'a> Field<'a> {
    pub(crate) fn new(effect: &'a ParticleEffect, origin: DVec3, time: f64) -> Self {
        let winds = effect.forces.iter().filter(|force| force.kind == ForceKind::Directional);
        let obstacle = effect.collision.as_ref().filter(|it| it.mode != ObstacleResponse::None);
        let place = |obstacle: &Obstacle| match obstacle.shape {
            ObstacleShape::Plane => obstacle.plane_point.unwrap_or(Vec3::Y * obstacle.plane_y),
            _ => obstacle.center,
        };
        Self {
            origin,
            steady: winds.fold(effect.gravity, |sum, wind| sum + wind.vector * wind.strength),
            forces: &effect.forces,
            swirls: effect.noise.map(|noise| Swirls::new(noise, origin, time)),
            drag: effect.drag,
            obstacle: obstacle.map(|it| (it, (place(it).as_dvec3() - origin).as_vec3())),
        }
    }

    /// Lets `seconds` pass for a particle, and says whether it lives on.
    #[inline]
    pub(crate) fn advance(&self, particle: &mut Motion, seconds: f32) -> bool {
        particle.age += seconds;
        if particle.age >= particle.lifetime {
            return false;
        }
        let before = particle.position;
        let mut push = self.swirls.as_ref().map_or(self.steady, |it| self.steady + it.at(before));
        for force in self.forces.iter().filter(|force| force.kind == ForceKind::Point) {
            let target = (force.vector.as_dvec3() - self.origin).as_vec3();
            push += (target - before).normalize_or_zero() * force.strength;
        }
        particle.velocity =
            (particle.velocity + push * seconds) * (1.0 - self.drag * seconds).max(0.0);
        particle.position += particle.velocity * seconds;
        let survives = self.obstacle.is_none_or(|(it, place)| collide(it, place, particle));
        particle.moved += particle.position - before;
        survives && particle.position.is_finite()
    }
}

/// The push along each axis depends only on the other two, so the field has no sinks.
struct Swirls {
    strength: f32,
    turns_per_unit: f32,
    /// In turns, for the broad and for the fine waves.
    phases: [Vec3; 2],
}

impl Swirls {
    fn new(noise: Noise, origin: DVec3, time: f64) -> Self {
        let turns_per_unit = f64::from(noise.frequency) / TAU;
        let scrolled = DVec3::new(1.0, 0.83, 1.19) * (time * f64::from(noise.scroll_speed) / TAU);
        let start = origin * turns_per_unit;
        let phases = [start + scrolled, start * 2.0 - scrolled + 0.37];
        Self {
            strength: noise.strength,
            turns_per_unit: turns_per_unit as f32,
            phases: phases.map(|phase| phase.fract_gl().as_vec3()),
        }
    }

    #[inline]
    fn at(&self, position: Vec3) -> Vec3 {
        let turns = position * self.turns_per_unit;
        let (broad, fine) = (turns + self.phases[0], turns * 2.0 + self.phases[1]);
        let (ahead, behind) = (wave(broad.yzx()), wave(broad.zxy() + 0.25));
        (ahead * 0.4 + behind * 0.3 + wave(fine.zxy() + fine.yzx()) * 0.3) * self.strength
    }
}

/// Close to a sine, from plain arithmetic.
#[inline]
fn wave(turns: Vec3) -> Vec3 {
    let x = turns.fract_gl() * 2.0 - 1.0;
    x * (x.abs() - 1.0) * 4.0
}

/// Puts a particle that has entered the obstacle back on its surface, and says whether it lives on.
#[inline]
fn collide(obstacle: &Obstacle, place: Vec3, particle: &mut Motion) -> bool {
    let (distance, outward) = surface(obstacle, particle.position - place);
    let (distance, outward) =
        if obstacle.invert { (-distance, -outward) } else { (distance, outward) };
    if distance >= 0.0 {
        return true;
    }
    particle.position -= outward * distance;
    if obstacle.mode == ObstacleResponse::Kill {
        return false;
    }
    particle.velocity -=
        outward * (particle.velocity.dot(outward).min(0.0) * (1.0 + obstacle.bounce));
    true
}

/// How far `point` is outside the shape, which is negative inside it, and which way is out.
#[inline]
fn surface(obstacle: &Obstacle, point: Vec3) -> (f32, Vec3) {
    let between = |axis: Vec3, width: f32| {
        let along = point.dot(axis);
        (along.abs() - width / 2.0, axis * along.signum())
    };
    let round = |offset: Vec3, otherwise| {
        (offset.length() - obstacle.radius, offset.normalize_or(otherwise))
    };
    match obstacle.shape {
        ObstacleShape::Plane => (point.dot(obstacle.plane_normal), obstacle.plane_normal),
        ObstacleShape::Sphere => round(point, Vec3::Y),
        ObstacleShape::Box => {
            within_all([0, 1, 2].map(|at| between(Vec3::AXES[at], obstacle.size[at])))
        }
        ObstacleShape::Cylinder => {
            let axis = obstacle.axis;
            let side = round(point.reject_from_normalized(axis), axis.any_orthonormal_vector());
            within_all([side, between(axis, obstacle.size.y)])
        }
    }
}

/// The surface of what is inside all of some walls, which meet at right angles.
#[inline]
fn within_all<const N: usize>(walls: [(f32, Vec3); N]) -> (f32, Vec3) {
    let beyond: Vec3 = walls.iter().map(|(distance, outward)| outward * distance.max(0.0)).sum();
    match beyond.try_normalize() {
        Some(outward) => (beyond.length(), outward),
        None => {
            walls.into_iter().fold(walls[0], |near, wall| if wall.0 > near.0 { wall } else { near })
        }
    }
}
