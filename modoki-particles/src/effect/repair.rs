//! Turns an effect into one that the simulation can trust, and says what was wrong with it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;
use modoki_ecs::__private::out_of_range;

use super::{
    Between, Curve, LinearColor, Obstacle, ParticleEffect, ParticleLook, ParticleShape, ShapeKind,
};

/// The largest length, speed or time. Products of three still fit an `f32`.
const HUGE: f32 = 1e9;
const ANY: RangeInclusive<f32> = -HUGE..=HUGE;
const POSITIVE: RangeInclusive<f32> = 0.0..=HUGE;
/// Limits on memory, for one emitter.
const MOST_TRAIL_POINTS: u32 = 4_000_000;
const MOST_SUB_EMITTERS: usize = 8;

/// The faults so far.
#[derive(Default)]
struct Fixer(Vec<String>);

impl ParticleEffect {
    /// Also sorts its curves, and gives its directions a length of 1.
    pub(crate) fn repaired(&self) -> (Self, Vec<String>) {
        let (mut it, mut fix) = (self.clone(), Fixer::default());
        if it.looping && it.duration == 0.0 {
            it.duration = Self::default().duration;
            fix.0.push(format!("duration must be above 0 to loop; {} is used", it.duration));
        }
        fix.number("duration", &mut it.duration, if it.looping { 1e-6 } else { 0.0 }..=1e9);
        fix.number("maxParticles", &mut it.max_particles, 1..=1_000_000);
        fix.number("emission.rateOverTime", &mut it.emission.rate_over_time, 0.0..=1e9);
        for burst in &mut it.emission.bursts {
            fix.number("a burst's time", &mut burst.time, 0.0..=it.duration);
        }
        fix.shape(&mut it.shape);
        fix.between("startLifetime", &mut it.start_lifetime, POSITIVE);
        fix.between("startSpeed", &mut it.start_speed, ANY);
        fix.between("startSize", &mut it.start_size, POSITIVE);
        fix.between("startRotation", &mut it.start_rotation, ANY);
        fix.between("rotationSpeed", &mut it.rotation_speed, ANY);
        fix.color("startColor", &mut it.start_color);
        fix.number("startOpacity", &mut it.start_opacity, 0.0..=1.0);
        fix.motion(&mut it);
        fix.over_life(&mut it);
        fix.look(&mut it.render);

        it.trail.take_if(|trail| !trail.enabled);
        if let Some(trail) = &mut it.trail {
            let most = (MOST_TRAIL_POINTS / it.max_particles).min(64);
            fix.number("trail.segments", &mut trail.segments, 1..=most);
        }
        if it.sub_emitters.len() > MOST_SUB_EMITTERS {
            it.sub_emitters.truncate(MOST_SUB_EMITTERS);
            fix.0.push(format!("only the first {MOST_SUB_EMITTERS} subEmitters are used"));
        }
        for sub in &mut it.sub_emitters {
            fix.number("a sub-emitter's probability", &mut sub.probability, 0.0..=1.0);
            fix.number("a sub-emitter's inheritVelocity", &mut sub.inherit_velocity, ANY);
        }
        (it, fix.0)
    }
}

impl Fixer {
    /// Moves `value` to the nearest in range. NaN goes to the nearest to zero.
    fn number<N>(&mut self, name: &str, value: &mut N, range: RangeInclusive<N>)
    where
        N: Copy + Default + Display + PartialOrd,
    {
        if range.contains(value) {
            return;
        }
        let (least, most) = (*range.start(), *range.end());
        *value = match (*value < least || least > N::default(), *value > most) {
            (_, true) => most,
            (true, _) => least,
            _ => N::default(),
        };
        self.0.push(out_of_range(name, &range, *value));
    }

    fn all(&mut self, name: &str, values: &mut [f32], range: RangeInclusive<f32>) {
        values.iter_mut().for_each(|value| self.number(name, value, range.clone()));
    }

    fn between(&mut self, name: &str, ends: &mut Between, range: RangeInclusive<f32>) {
        self.number(name, &mut ends.min, range.clone());
        self.number(name, &mut ends.max, range);
    }

    fn color(&mut self, name: &str, LinearColor { r, g, b }: &mut LinearColor) {
        [r, g, b].into_iter().for_each(|channel| self.number(name, channel, 0.0..=10_000.0));
    }

    fn direction(&mut self, name: &str, direction: &mut Vec3) {
        *direction = direction.try_normalize().unwrap_or_else(|| {
            self.0.push(format!("{name} has no direction; [0, 1, 0] is used"));
            Vec3::Y
        });
    }

    fn shape(&mut self, shape: &mut ParticleShape) {
        self.number("shape.angle", &mut shape.angle, 0.0..=180.0);
        self.number("shape.radius", &mut shape.radius, POSITIVE);
        self.all("shape.radiusStart", shape.radius_start.as_mut_slice(), POSITIVE);
        self.all("shape.radiusEnd", shape.radius_end.as_mut_slice(), POSITIVE);
        self.number("shape.length", &mut shape.length, POSITIVE);
        let hollow = shape.size_start.iter_mut().chain(&mut shape.size_end);
        for size in hollow.chain([&mut shape.size]) {
            self.all("a shape's size", size.as_mut(), POSITIVE);
        }
        self.direction("shape.axis", &mut shape.axis);
        shape.points.iter_mut().for_each(|point| self.all("shape.points", point.as_mut(), ANY));
        if shape.kind == ShapeKind::Polyline && shape.points.len() < 2 {
            shape.points = vec![shape.points.first().copied().unwrap_or_default(); 2];
            self.0.push("a polyline needs two or more shape.points; one point is used".into());
        }
    }

    fn motion(&mut self, effect: &mut ParticleEffect) {
        self.all("gravity", effect.gravity.as_mut(), ANY);
        self.number("drag", &mut effect.drag, POSITIVE);
        if let Some(noise) = &mut effect.noise {
            self.number("noise.strength", &mut noise.strength, ANY);
            self.number("noise.frequency", &mut noise.frequency, ANY);
            self.number("noise.scrollSpeed", &mut noise.scroll_speed, ANY);
        }
        for force in &mut effect.forces {
            self.all("a force's x, y and z", force.vector.as_mut(), ANY);
            self.number("a force's strength", &mut force.strength, ANY);
        }
        effect.collision.iter_mut().for_each(|obstacle| self.obstacle(obstacle));
    }

    fn obstacle(&mut self, obstacle: &mut Obstacle) {
        self.number("collision.bounce", &mut obstacle.bounce, 0.0..=1.0);
        self.direction("collision.planeNormal", &mut obstacle.plane_normal);
        self.direction("collision.axis", &mut obstacle.axis);
        self.number("collision.planeY", &mut obstacle.plane_y, ANY);
        if let Some(point) = &mut obstacle.plane_point {
            self.all("collision.planePoint", point.as_mut(), ANY);
        }
        self.all("collision.center", obstacle.center.as_mut(), ANY);
        self.number("collision.radius", &mut obstacle.radius, POSITIVE);
        self.all("collision.width, height and depth", obstacle.size.as_mut(), POSITIVE);
    }

    fn over_life(&mut self, effect: &mut ParticleEffect) {
        self.curve("sizeOverLife", &mut effect.size_over_life);
        self.curve("opacityOverLife", &mut effect.opacity_over_life);
        let Some(gradient) = &mut effect.color_over_life else { return };
        for stop in &mut gradient.color_stops {
            self.number("a colour stop's t", &mut stop.t, ANY);
            self.color("a colour stop's color", &mut stop.color);
        }
        for stop in &mut gradient.alpha_stops {
            self.number("an alpha stop's t", &mut stop.t, ANY);
            self.number("an alpha stop's alpha", &mut stop.alpha, 0.0..=1.0);
        }
        gradient.color_stops.sort_by(|a, b| a.t.total_cmp(&b.t));
        gradient.alpha_stops.sort_by(|a, b| a.t.total_cmp(&b.t));
    }

    fn curve(&mut self, name: &str, curve: &mut Curve) {
        self.number(name, &mut curve.scale, POSITIVE);
        for point in &mut curve.points {
            self.number(name, &mut point.t, ANY);
            self.number(name, &mut point.v, POSITIVE);
        }
        curve.points.sort_by(|a, b| a.t.total_cmp(&b.t));
    }

    fn look(&mut self, look: &mut ParticleLook) {
        self.number("render.aspect", &mut look.aspect, POSITIVE);
        self.all("render.offset", look.offset.as_mut(), ANY);
        self.number("render.tilesX", &mut look.tiles_x, 1..=1024);
        self.number("render.tilesY", &mut look.tiles_y, 1..=1024);
        self.number("render.spriteCycles", &mut look.sprite_cycles, POSITIVE);
    }
}
