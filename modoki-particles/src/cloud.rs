//! Particles as a renderer sees them, part of the way through the last tick.

use glam::{DVec3, Vec2, Vec3, Vec4};
use modoki_assets::Assets;
use modoki_ecs::{Active, Entity, World};

use crate::field::Motion;
use crate::pool::{Pool, Traits};
use crate::{ParticleAnchor, ParticleEffect, ParticleEmitter, ParticleLook, ParticleSpace};

/// The head of a trail is this share of its particle's size wide.
const TRAIL_WIDTH: f32 = 0.5;

/// The active and visible emitters that one layer draws.
pub fn shown<'w>(
    world: &'w World,
    assets: Option<&'w Assets>,
    layer: ParticleSpace,
) -> impl Iterator<Item = Shown<'w>> {
    let emitters = world.query_filtered::<(Entity, &ParticleEmitter), Active>().into_iter();
    emitters.filter(|(_, emitter)| emitter.visible).filter_map(move |(entity, emitter)| {
        let shown = Shown::new(entity, emitter, assets)?;
        let is_flat = shown.effect.space == ParticleSpace::TwoD || is_under_canvas(world, entity);
        (is_flat == (layer == ParticleSpace::TwoD)).then_some(shown)
    })
}

#[cfg(feature = "2d")]
fn is_under_canvas(world: &World, entity: Entity) -> bool {
    let mut line = std::iter::once(entity).chain(world.ancestors(entity));
    line.any(|link| world.has::<modoki_paint::Canvas2D>(link))
}

#[cfg(not(feature = "2d"))]
fn is_under_canvas(_: &World, _: Entity) -> bool {
    false
}

/// An emitter whose effect is there. It may have no particles.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'w> {
    /// Has the emitter.
    pub entity: Entity,
    emitter: &'w ParticleEmitter,
    effect: &'w ParticleEffect,
}

/// Equal for two frames only if an emitter's [clouds](Shown::clouds) are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp(Entity, u64, f32);

impl<'w> Shown<'w> {
    /// `None` while the emitter has no effect.
    pub fn new(
        entity: Entity,
        emitter: &'w ParticleEmitter,
        assets: Option<&'w Assets>,
    ) -> Option<Self> {
        let playing = emitter.state().run.as_ref().map(|run| &run.effect);
        Some(Self { entity, emitter, effect: playing.or_else(|| emitter.source(assets))? })
    }

    /// Higher is drawn later.
    pub fn order(&self) -> i32 {
        self.effect.render.render_order
    }

    /// Every look that it may come to draw, so that a renderer can be ready.
    pub fn looks(
        &self,
        assets: Option<&'w Assets>,
    ) -> impl Iterator<Item = &'w ParticleLook> + use<'w> {
        let subs = self.effect.sub_emitters.iter().filter_map(move |sub| assets?.get(&sub.effect));
        std::iter::once(self.effect).chain(subs).map(|effect| &effect.render)
    }

    /// `None` while it has no particles.
    pub fn stamp(&self, fraction: f64) -> Option<Stamp> {
        let cloud = self.clouds(fraction).next()?;
        Some(Stamp(self.entity, self.emitter.state().version, cloud.back))
    }

    /// The point of the world that its particles are measured from, or `None` if they are in the
    /// emitter's own space.
    pub fn origin(&self) -> Option<DVec3> {
        self.emitter.state().run.as_ref().filter(|run| run.effect.world_space).map(|run| run.origin)
    }

    /// The effect's own particles and those of each sub-emitter, where there are any.
    pub fn clouds(&self, fraction: f64) -> impl Iterator<Item = Cloud<'w>> + use<'w> {
        self.emitter.state().run.iter().flat_map(move |run| {
            let back = if run.last_tick > 0.0 { 1.0 - fraction as f32 } else { 0.0 };
            let filled = run.pools().filter(|(_, pool)| pool.len() > 0);
            filled.map(move |(effect, pool)| Cloud { effect, pool, back, tick: run.last_tick })
        })
    }
}

/// Particles that share one look.
#[derive(Clone, Copy)]
pub struct Cloud<'w> {
    effect: &'w ParticleEffect,
    pool: &'w Pool,
    /// The share of the last tick that is undone.
    back: f32,
    tick: f32,
}

/// One particle, in its cloud's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where its anchor is.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Its height.
    pub size: f32,
    /// In radians.
    pub angle: f32,
    /// Linear colour, and opacity from 0 to 1.
    pub color: Vec4,
    /// Its frame of the texture: left, top, right and bottom, from 0 to 1.
    pub area: Vec4,
    /// A random number below 1 that it keeps for life.
    pub variation: f32,
}

/// One straight piece of a trail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Streak {
    /// The end that is nearer to the particle.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// From side to side.
    pub width: f32,
    /// Linear colour, and opacity.
    pub color: Vec4,
}

impl<'w> Cloud<'w> {
    /// How they are drawn.
    pub fn look(&self) -> &'w ParticleLook {
        &self.effect.render
    }

    /// From a billboard's anchor to its middle, in particle sizes. `up` is the sign of y on the way
    /// up the screen.
    pub fn anchor_to_middle(&self, up: f32) -> Vec2 {
        let rise = if self.look().anchor == ParticleAnchor::Bottom { 0.5 } else { 0.0 };
        self.look().offset + Vec2::Y * (rise * up)
    }

    /// Those that can be seen, oldest first.
    pub fn particles(self) -> impl Iterator<Item = Particle> + use<'w> {
        let all = self.pool.motions.iter().zip(&self.pool.traits);
        all.filter_map(move |(motion, traits)| self.particle(motion, traits))
    }

    /// The pieces of their trails, which narrow and fade towards the end.
    pub fn streaks(self) -> impl Iterator<Item = Streak> + use<'w> {
        let Pool { motions, traits, trails, trail_len, .. } = self.pool;
        let all = trails.chunks_exact((*trail_len).max(1)).zip(motions.iter().zip(traits));
        let seen = all.filter_map(move |(past, (motion, traits))| {
            Some((past, self.particle(motion, traits)?))
        });
        seen.flat_map(move |(past, particle)| {
            let mut head = particle.position;
            (0..).zip(past.windows(2)).filter_map(move |(index, ends)| {
                let left = 1.0 - index as f32 / (past.len() - 1) as f32;
                let from = std::mem::replace(&mut head, ends[0].lerp(ends[1], self.back));
                let color = particle.color * Vec3::ONE.extend(left);
                (from != head).then_some(Streak {
                    from,
                    to: head,
                    width: particle.size * TRAIL_WIDTH * left,
                    color,
                })
            })
        })
    }

    #[inline]
    fn particle(&self, motion: &Motion, traits: &Traits) -> Option<Particle> {
        let (effect, age) = (self.effect, motion.age - self.back * self.tick);
        let life = age / motion.lifetime;
        let size = traits.size * effect.size_over_life.at(life);
        let opacity = effect.start_opacity * effect.opacity_over_life.at(life);
        let mut color = effect.start_color.to_vec3().extend(opacity);
        if let Some(gradient) = &effect.color_over_life {
            color *= gradient.at(life);
        }
        (age >= 0.0 && size > 0.0 && color.w > 0.0).then(|| Particle {
            position: motion.position - motion.moved * self.back,
            velocity: motion.velocity,
            size,
            angle: traits.angle + traits.spin * age,
            color: color.with_w(color.w.min(1.0)),
            area: effect.render.area(life, traits.variation),
            variation: traits.variation,
        })
    }
}
