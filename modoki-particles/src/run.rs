//! One playing of an effect: its clock, its births, and the pools that they go to.

use glam::{DAffine3, DVec3, Mat3, Vec3};
use modoki_frame::Rng;

use crate::field::{Field, Motion};
use crate::pool::{Cradle, Pool};
use crate::{ParticleEffect, SubEmitter, Trigger};

/// A longer tick is cut into steps, up to the limit. Beyond that, time is lost.
const LONGEST_STEP: f64 = 0.05;
const MOST_STEPS: f64 = 100.0;
const PREWARM_STEP: f64 = 1.0 / 30.0;
const MOST_PREWARM_STEPS: f64 = 600.0;
/// How far a world-space emitter may go from the origin of its particles before that moves to it.
const ORIGIN_LEASH: f64 = 1000.0;
/// Sixty steps of 1/60 must make a second, however they round.
const TOLERANCE: f64 = 1e-9;

/// What the emitter asks of one tick.
#[derive(Clone, Copy)]
pub(crate) struct Cue {
    pub(crate) seconds: f64,
    /// The emitter's, for a world-space effect.
    pub(crate) pose: Option<DAffine3>,
    pub(crate) speed_scale: f32,
    pub(crate) emits: bool,
    pub(crate) may_loop: bool,
    /// Particles to add, besides the effect's own.
    pub(crate) burst: u32,
}

/// The effects are [repaired](ParticleEffect::repaired).
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) effect: ParticleEffect,
    pub(crate) pool: Pool,
    pub(crate) offspring: Vec<Offspring>,
    /// The point of the world that a world-space effect's positions are measured from.
    pub(crate) origin: DVec3,
    /// The length of the last tick, or 0 if the particles stood still in it.
    pub(crate) last_tick: f32,
    /// Where the emitter was after the last tick, unless it has jumped since.
    pub(crate) last_position: Option<DVec3>,
    /// Seconds of emission since the start, or `None` before it.
    pub(crate) time: Option<f64>,
    /// Seconds of simulation, which the noise scrolls by.
    clock: f64,
    /// The part of a particle that the rate has earned so far.
    owed: f64,
    rng: Rng,
    /// The births and deaths of this step, if there are offspring.
    events: Vec<(Trigger, Motion)>,
}

/// The particles of one sub-emitter. They share their parents' space.
#[derive(Clone)]
pub(crate) struct Offspring {
    pub(crate) rule: SubEmitter,
    pub(crate) effect: ParticleEffect,
    pub(crate) pool: Pool,
}

/// One step's place in its tick.
struct Step {
    seconds: f64,
    /// From the start of the tick to the end of the step.
    elapsed: f64,
    /// As of the start of the tick.
    cradle: Cradle,
    emitter_velocity: Vec3,
}

impl Run {
    pub(crate) fn new(
        effect: ParticleEffect,
        children: impl IntoIterator<Item = (SubEmitter, ParticleEffect)>,
        seed: u64,
    ) -> Self {
        let offspring = children.into_iter().map(|(rule, effect)| Offspring {
            pool: Pool::new(&effect, 0),
            rule,
            effect,
        });
        Self {
            pool: Pool::new(&effect, most_alive(&effect)),
            effect,
            offspring: offspring.collect(),
            origin: DVec3::ZERO,
            last_tick: 0.0,
            last_position: None,
            time: None,
            clock: 0.0,
            owed: 0.0,
            rng: Rng::new(seed),
            events: Vec::new(),
        }
    }

    pub(crate) fn pools(&self) -> impl Iterator<Item = (&ParticleEffect, &Pool)> {
        let offspring = self.offspring.iter().map(|it| (&it.effect, &it.pool));
        std::iter::once((&self.effect, &self.pool)).chain(offspring)
    }

    fn pools_mut(&mut self) -> impl Iterator<Item = &mut Pool> {
        std::iter::once(&mut self.pool).chain(self.offspring.iter_mut().map(|it| &mut it.pool))
    }

    pub(crate) fn count(&self) -> usize {
        self.pools().map(|(_, pool)| pool.len()).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.pools_mut().for_each(|pool| pool.truncate(0));
    }

    pub(crate) fn rewind(&mut self) {
        (self.time, self.owed) = (None, 0.0);
    }

    /// Whether its one cycle has borne all that it will.
    pub(crate) fn is_spent(&self, may_loop: bool) -> bool {
        let Some(time) = self.time.filter(|_| !(may_loop && self.effect.looping)) else {
            return false;
        };
        let emission = &self.effect.emission;
        let is_steady = emission.fill_pool || emission.rate_over_time > 0.0;
        let stream_end = if is_steady { self.effect.duration } else { 0.0 };
        time + TOLERANCE >= stream_end
            && emission.bursts.iter().all(|it| it.time + TOLERANCE < time)
    }

    pub(crate) fn tick(&mut self, cue: Cue) {
        let (cradle, travelled) = self.follow(&cue);
        if cue.emits && self.time.is_none() {
            self.begin(&cue, cradle);
        }
        let count = (cue.seconds / LONGEST_STEP).ceil().min(MOST_STEPS);
        let seconds = (cue.seconds / count).min(LONGEST_STEP);
        self.last_tick = (seconds * count) as f32;
        let emitter_velocity = travelled / self.last_tick.max(f32::MIN_POSITIVE);
        let cradle = Cradle { position: cradle.position - travelled, ..cradle };
        for index in 1..=count as u32 {
            let step =
                Step { seconds, elapsed: seconds * f64::from(index), cradle, emitter_velocity };
            self.step(&step, &Cue { burst: if index == 1 { cue.burst } else { 0 }, ..cue });
        }
    }

    /// Where particles are born at the end of this tick, and how far that is from the last.
    fn follow(&mut self, cue: &Cue) -> (Cradle, Vec3) {
        let (position, velocity) = (Vec3::ZERO, Vec3::ZERO);
        let local =
            Cradle { position, velocity, axes: Mat3::IDENTITY, speed_scale: cue.speed_scale };
        let Some(pose) = cue.pose else { return (local, Vec3::ZERO) };
        if pose.translation.distance(self.origin) > ORIGIN_LEASH {
            let old = std::mem::replace(&mut self.origin, pose.translation.round());
            let by = (old - self.origin).as_vec3();
            self.pools_mut().for_each(|pool| pool.shift(by));
        }
        let last = self.last_position.replace(pose.translation).unwrap_or(pose.translation);
        let position = (pose.translation - self.origin).as_vec3();
        (
            Cradle { position, axes: pose.matrix3.as_mat3(), ..local },
            (pose.translation - last).as_vec3(),
        )
    }

    fn begin(&mut self, cue: &Cue, cradle: Cradle) {
        self.time = Some(0.0);
        if self.effect.emission.fill_pool {
            // Of mixed ages, or they would die in waves.
            for _ in 0..self.pool.room() {
                let motion = self.pool.bear(&self.effect, &cradle, &mut self.rng);
                motion.age = motion.lifetime * self.rng.unit() as f32;
            }
        }
        if self.effect.prewarm {
            let count = (self.effect.duration / PREWARM_STEP).ceil().min(MOST_PREWARM_STEPS);
            let seconds = (self.effect.duration / count).min(PREWARM_STEP);
            let step = Step { seconds, elapsed: seconds, cradle, emitter_velocity: Vec3::ZERO };
            (0..count as u32).for_each(|_| self.step(&step, &Cue { burst: 0, ..*cue }));
        }
    }

    fn step(&mut self, step: &Step, cue: &Cue) {
        self.clock += step.seconds;
        let Self { effect, pool, offspring, origin, time, clock, owed, rng, events, .. } = self;
        let (seconds, begins_tick) = (step.seconds as f32, step.elapsed == step.seconds);
        let has_offspring = !offspring.is_empty();
        let mut note = |trigger, motion: &Motion| {
            if has_offspring && motion.position.is_finite() {
                events.push((trigger, *motion));
            }
        };

        let field = Field::new(effect, *origin, *clock);
        pool.step(&field, seconds, begins_tick, |motion| note(Trigger::Death, motion));

        // Those born `since` seconds into the step have lived through the rest of it.
        let mut bear = |count: f64, since: &dyn Fn(f64) -> f64| {
            for index in 0..(count as usize).min(pool.room()) {
                let age = (step.seconds - since(index as f64)).max(0.0);
                let position =
                    step.cradle.position + step.emitter_velocity * (step.elapsed - age) as f32;
                let motion = pool.bear(effect, &Cradle { position, ..step.cradle }, rng);
                note(Trigger::Birth, motion);
                if field.advance(motion, age as f32) {
                    motion.moved += motion.velocity * (step.elapsed - age) as f32;
                } else {
                    note(Trigger::Death, motion);
                    pool.truncate(pool.len() - 1);
                }
            }
        };
        bear(cue.burst.into(), &|_| 0.0);
        if let Some(time) = time.as_mut().filter(|_| cue.emits) {
            let start = std::mem::replace(time, *time + step.seconds);
            emit(effect, cue.may_loop && effect.looping, (start, *time), owed, bear);
        }

        for Offspring { rule, effect, pool } in offspring {
            pool.step(&Field::new(effect, *origin, *clock), seconds, begins_tick, |_| {});
            for (_, parent) in events.iter().filter(|(trigger, _)| *trigger == rule.trigger) {
                if rng.chance(rule.probability.into()) {
                    let velocity = parent.velocity * rule.inherit_velocity;
                    let cradle = Cradle { position: parent.position, velocity, ..step.cradle };
                    for _ in 0..pool.room().min(rule.count as usize) {
                        pool.bear(effect, &cradle, rng);
                    }
                }
            }
        }
        events.clear();
    }

    pub(crate) fn hash(&self, add: &mut impl FnMut(u64)) {
        add(self.rng.clone().bits());
        let clocks = [self.time.unwrap_or(-1.0), self.clock, self.owed];
        clocks.into_iter().chain(self.origin.to_array()).for_each(|number| add(number.to_bits()));
        self.pools().for_each(|(_, pool)| pool.hash(add));
    }
}

/// Asks `bear` for the particles that are due between two times: how many, and how long after the
/// first time each is born.
fn emit(
    effect: &ParticleEffect,
    loops: bool,
    (start, end): (f64, f64),
    owed: &mut f64,
    mut bear: impl FnMut(f64, &dyn Fn(f64) -> f64),
) {
    let (emission, duration) = (&effect.emission, effect.duration);
    let streaming = if loops { end - start } else { end.min(duration) - start };
    if emission.fill_pool {
        return bear(if streaming > 0.0 { f64::MAX } else { 0.0 }, &|_| end - start);
    }
    for burst in &emission.bursts {
        // How often it has gone off before a time.
        let fired = |time: f64| match time - TOLERANCE - burst.time {
            ..=0.0 => 0.0,
            since if loops => (since / duration).ceil(),
            _ => 1.0,
        };
        let since = (burst.time + fired(start) * duration - start).max(0.0);
        bear((fired(end) - fired(start)) * f64::from(burst.count), &|_| since);
    }
    let (rate, before) = (emission.rate_over_time, *owed);
    let earned = before + rate * streaming.max(0.0);
    let count = (earned + TOLERANCE).floor();
    *owed = earned - count;
    bear(count, &|index| (index + 1.0 - before) / rate);
}

/// An upper bound, so that a pool is allocated once.
fn most_alive(effect: &ParticleEffect) -> usize {
    let emission = &effect.emission;
    if emission.fill_pool {
        return usize::MAX;
    }
    let life = f64::from(effect.start_lifetime.min.max(effect.start_lifetime.max)) + LONGEST_STEP;
    let cycles = if effect.looping { (life / effect.duration).ceil() } else { 1.0 };
    let in_bursts: f64 = emission.bursts.iter().map(|burst| f64::from(burst.count)).sum();
    (emission.rate_over_time * life + in_bursts * cycles).ceil() as usize
}
