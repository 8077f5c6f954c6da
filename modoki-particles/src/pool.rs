//! The living particles of one effect, in flat arrays, oldest first.

use glam::{Mat3, Vec3};
use modoki_frame::Rng;

use crate::ParticleEffect;
use crate::field::{Field, Motion};
use crate::launch::launch;

/// What a particle keeps from its birth, and only drawing reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub(crate) size: f32,
    pub(crate) angle: f32,
    pub(crate) spin: f32,
    /// A random number below 1.
    pub(crate) variation: f32,
}

/// What a particle takes from its emitter, or from its parent.
#[derive(Clone, Copy)]
pub(crate) struct Cradle {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) axes: Mat3,
    pub(crate) speed_scale: f32,
}

/// The factor by which `axes` enlarge a particle. Z is left out, since 2D has none.
pub fn size_scale(axes: &Mat3) -> f32 {
    (axes.x_axis.length() + axes.y_axis.length()) / 2.0
}

#[derive(Clone, Default)]
pub(crate) struct Pool {
    pub(crate) motions: Vec<Motion>,
    pub(crate) traits: Vec<Traits>,
    /// For each particle, where it was before each of the last `trail_len` steps, newest first.
    pub(crate) trails: Vec<Vec3>,
    pub(crate) trail_len: usize,
    limit: usize,
}

impl Pool {
    /// With memory for `expected` particles.
    pub(crate) fn new(effect: &ParticleEffect, expected: usize) -> Self {
        // One more than is drawn, for the end of the trail to come from between two ticks.
        let trail_len = effect.trail.map_or(0, |trail| trail.segments as usize + 1);
        let limit = effect.max_particles as usize;
        let capacity = expected.min(limit);
        Self {
            motions: Vec::with_capacity(capacity),
            traits: Vec::with_capacity(capacity),
            trails: Vec::with_capacity(capacity * trail_len),
            trail_len,
            limit,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.motions.len()
    }

    /// How many more may be born.
    pub(crate) fn room(&self) -> usize {
        self.limit - self.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.motions.truncate(len);
        self.traits.truncate(len);
        self.trails.truncate(len * self.trail_len);
    }

    /// Adds a particle. There must be [room](Self::room).
    pub(crate) fn bear(
        &mut self,
        effect: &ParticleEffect,
        cradle: &Cradle,
        rng: &mut Rng,
    ) -> &mut Motion {
        let (offset, direction) = launch(&effect.shape, rng);
        let speed = effect.start_speed.draw(rng) * cradle.speed_scale;
        let position = cradle.position + cradle.axes * offset;
        self.traits.push(Traits {
            size: effect.start_size.draw(rng) * size_scale(&cradle.axes),
            angle: effect.start_rotation.draw(rng).to_radians(),
            spin: effect.rotation_speed.draw(rng).to_radians(),
            variation: (rng.bits() >> 40) as f32 / (1 << 24) as f32,
        });
        self.trails.extend(std::iter::repeat_n(position, self.trail_len));
        let at = self.len();
        self.motions.push(Motion {
            position,
            velocity: cradle.velocity + cradle.axes * direction * speed,
            moved: Vec3::ZERO,
            age: 0.0,
            lifetime: effect.start_lifetime.draw(rng),
        });
        &mut self.motions[at]
    }

    /// The survivors keep their order, so that those which overlap do not flicker.
    pub(crate) fn step(
        &mut self,
        field: &Field<'_>,
        seconds: f32,
        begins_tick: bool,
        mut on_death: impl FnMut(&Motion),
    ) {
        let (mut kept, trail_len) = (0, self.trail_len);
        for at in 0..self.len() {
            let mut motion = self.motions[at];
            let before = motion.position;
            if begins_tick {
                motion.moved = Vec3::ZERO;
            }
            if !field.advance(&mut motion, seconds) {
                on_death(&motion);
                continue;
            }
            self.motions[kept] = motion;
            if kept != at {
                self.traits[kept] = self.traits[at];
            }
            if trail_len > 0 {
                let (from, to) = (at * trail_len, kept * trail_len);
                self.trails.copy_within(from..from + trail_len - 1, to + 1);
                self.trails[to] = before;
            }
            kept += 1;
        }
        self.truncate(kept);
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.motions.iter_mut().for_each(|motion| motion.position += by);
        self.trails.iter_mut().for_each(|point| *point += by);
    }

    pub(crate) fn hash(&self, add: &mut impl FnMut(u64)) {
        add(self.len() as u64);
        for (motion, traits) in self.motions.iter().zip(&self.traits) {
            let Motion { position: at, velocity: by, age, lifetime, .. } = *motion;
            let Traits { size, angle, spin, variation } = *traits;
            let pairs = [
                (at.x, by.x),
                (at.y, by.y),
                (at.z, by.z),
                (age, lifetime),
                (size, angle),
                (spin, variation),
            ];
            // The bits of a NaN differ between platforms.
            let bits = |number: f32| if number.is_nan() { 1 } else { u64::from(number.to_bits()) };
            pairs.into_iter().for_each(|(high, low)| add(bits(high) << 32 | bits(low)));
        }
    }
}
