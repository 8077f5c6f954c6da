//! What each workload does in a round, on any engine.

use fastrand::Rng;

use super::components::{Data, Marker, body};
use super::{Ecs, Style};
use crate::harness::{Checksum, Round};

pub const COUNT: u32 = 100_000;
const ITEMS: usize = COUNT as usize;

/// Samples in a round, where one is short. The first warms the caches for the rest.
pub const PASSES: usize = 8;

/// Runs in a sample, where one is too short for the clock.
pub const IDLE_RUNS: usize = 50;

fn populated<W: Ecs>(count: u32) -> (W, Vec<W::Entity>) {
    let mut world = W::default();
    let entities = (0..count).map(|number| world.spawn_one(body(number))).collect();
    (world, entities)
}

pub fn spawn<W: Ecs>() -> Round {
    Box::new(|meter| {
        let mut world = W::default();
        meter.time(ITEMS, || (0..COUNT).for_each(|number| _ = world.spawn_one(body(number))));
        Checksum::Exact(world.hash_bodies())
    })
}

pub fn spawn_batch<W: Ecs>() -> Round {
    Box::new(|meter| {
        let mut world = W::default();
        meter.time(ITEMS, || world.spawn_many((0..COUNT).map(body)));
        Checksum::Exact(world.hash_bodies())
    })
}

pub fn heap<W: Ecs>() -> Round {
    Box::new(|meter| {
        let mut world = W::default();
        meter.weigh(ITEMS, || world.spawn_many((0..COUNT).map(body)));
        Checksum::Exact(world.hash_bodies())
    })
}

pub fn add_remove<W: Ecs, C: Data>(
    make: impl Fn(u32) -> C + 'static,
    value: fn(&C) -> u32,
) -> Round {
    let (mut world, entities) = populated::<W>(COUNT);
    Box::new(move |meter| {
        let add =
            |world: &mut W| entities.iter().zip(0..).for_each(|(&to, n)| world.add(to, make(n)));
        let remove = |world: &mut W| entities.iter().for_each(|&from| world.take::<C>(from));
        meter.time(ITEMS, || {
            add(&mut world);
            remove(&mut world);
        });
        // The timed pair leaves no trace, so each half is checked apart.
        let left_over = world.sum_of(value);
        add(&mut world);
        let added = world.sum_of(value);
        remove(&mut world);
        Checksum::Exact(world.hash_bodies() ^ added ^ left_over.rotate_left(32))
    })
}

pub fn despawn<W: Ecs>() -> Round {
    Box::new(|meter| {
        // A few stay, so that the checksum shows the right ones went.
        let (mut world, entities) = populated::<W>(COUNT + 100);
        meter.time(ITEMS, || entities[..ITEMS].iter().for_each(|&entity| world.destroy(entity)));
        Checksum::Exact(world.hash_bodies())
    })
}

pub fn iterate<W: Ecs>(style: Style, count: u32, archetypes: u32) -> Round {
    let (mut world, entities) = populated::<W>(count);
    let markers: [fn(&mut W, W::Entity); 5] = [
        |world, entity| world.add(entity, Marker::<0>),
        |world, entity| world.add(entity, Marker::<1>),
        |world, entity| world.add(entity, Marker::<2>),
        |world, entity| world.add(entity, Marker::<3>),
        |world, entity| world.add(entity, Marker::<4>),
    ];
    for (entity, archetype) in entities.into_iter().zip((0..archetypes).cycle()) {
        let chosen = markers.iter().enumerate().filter(|(bit, _)| archetype >> bit & 1 == 1);
        chosen.for_each(|(_, mark)| mark(&mut world, entity));
    }
    let mut movement = world.movement(style);
    Box::new(move |meter| {
        (0..PASSES).for_each(|_| meter.time(count as usize, || movement(&mut world)));
        Checksum::Exact(world.hash_bodies())
    })
}

pub fn random_get<W: Ecs>() -> Round {
    let (mut world, mut entities) = populated::<W>(COUNT);
    Rng::with_seed(1).shuffle(&mut entities);
    let mut lookup = world.lookup(entities);
    Box::new(move |meter| {
        Checksum::Exact((0..PASSES).map(|_| meter.time(ITEMS, || lookup(&mut world))).sum())
    })
}

/// Which entities are written between two runs of a changed query.
#[derive(Clone, Copy)]
pub enum Written {
    None,
    /// A hundredth of them, in a row.
    Clustered,
    /// A hundredth of them, at random.
    Scattered,
}

pub fn changed<W: Ecs>(written: Written) -> Round {
    let (mut world, mut entities) = populated::<W>(COUNT);
    let (mut reader, mut random) = (world.change_reader(), Rng::with_seed(1));
    reader(&mut world);
    let (share, runs) = match written {
        Written::None => (0, IDLE_RUNS),
        Written::Clustered | Written::Scattered => (ITEMS / 100, 1),
    };
    if matches!(written, Written::Scattered) {
        random.shuffle(&mut entities);
    }
    Box::new(move |meter| {
        let mut pass = || {
            let first = random.usize(..ITEMS - share);
            entities[first..first + share].iter().for_each(|&entity| world.heal(entity));
            meter.time(runs, || (0..runs).map(|_| reader(&mut world)).sum::<u64>())
        };
        Checksum::Exact((0..PASSES).map(|_| pass()).sum())
    })
}
