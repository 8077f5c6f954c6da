//! Spawning, editing and querying entities.

mod bevy;
mod components;
mod hecs;
mod modoki;
mod rounds;

use components::{Body, Data, Shield, SparseShield};
use rounds::{COUNT, Written, iterate};

use crate::harness::Engine::{Bevy, Hecs, Modoki};
use crate::harness::Goal::{AtMost, Faster, Within};
use crate::harness::Unit::{Bytes, Microseconds, Nanoseconds};
use crate::harness::Workload;

type ModokiWorld = modoki_ecs::World;
type BevyWorld = bevy_ecs::world::World;
type HecsWorld = ::hecs::World;

/// A prepared system, or what an engine has in its place.
type Run<W, Out = ()> = Box<dyn FnMut(&mut W) -> Out>;

/// How a loop over a query is written.
#[derive(Clone, Copy)]
enum Style {
    For,
    ForEach,
    Slices,
    /// hecs has no threads of its own.
    Parallel,
    ParallelSlices,
}

/// What the workloads ask of a world. Each engine does it as its own documentation shows.
trait Ecs: Default + 'static {
    type Entity: Copy + 'static;

    fn spawn_one(&mut self, body: Body) -> Self::Entity;
    fn spawn_many(&mut self, bodies: impl ExactSizeIterator<Item = Body>);
    fn add(&mut self, entity: Self::Entity, component: impl Data);
    fn take<C: Data>(&mut self, entity: Self::Entity);
    fn destroy(&mut self, entity: Self::Entity);
    fn heal(&mut self, entity: Self::Entity);

    /// Adds each velocity to its position.
    fn movement(&mut self, style: Style) -> Run<Self>;
    /// Sums the health of `entities`, getting each through a query.
    fn lookup(&mut self, entities: Vec<Self::Entity>) -> Run<Self, u64>;
    /// Sums the health that has changed since it last ran.
    fn change_reader(&mut self) -> Run<Self, u64>;

    fn sum_of<C: Data>(&mut self, value: fn(&C) -> u32) -> u64;
    fn hash_bodies(&mut self) -> u64;
}

/// Adds a variant for each engine, from a function that is generic over [`Ecs`].
macro_rules! on_all {
    ($workload:expr, $round:ident($($argument:expr),*)) => {
        $workload
            .with(Modoki, "Modoki", move || rounds::$round::<ModokiWorld>($($argument),*))
            .with(Bevy, "Bevy", move || rounds::$round::<BevyWorld>($($argument),*))
            .with(Hecs, "hecs", move || rounds::$round::<HecsWorld>($($argument),*))
    };
}

pub fn workloads() -> Vec<Workload> {
    let timed = |name: &str, goals| Workload::new(name, Nanoseconds, goals);
    let mut all = vec![
        on_all!(timed("spawn one by one", &[Faster(1.5, None)]), spawn()),
        on_all!(timed("spawn a batch", &[Faster(3.0, None)]), spawn_batch()),
        timed("add and remove a component", &[Faster(1.5, None)])
            .with(Modoki, "Modoki", || rounds::add_remove::<ModokiWorld, _>(Shield, |it| it.0))
            .with(Bevy, "Bevy", || rounds::add_remove::<BevyWorld, _>(Shield, |it| it.0))
            .with(Hecs, "hecs", || rounds::add_remove::<HecsWorld, _>(Shield, |it| it.0)),
        timed("add and remove, against Bevy's sparse set", &[])
            .with(Modoki, "table", || rounds::add_remove::<ModokiWorld, _>(Shield, |it| it.0))
            .with(Bevy, "sparse", || rounds::add_remove::<BevyWorld, _>(SparseShield, |it| it.0)),
        on_all!(
            timed("despawn in order", &[Faster(2.0, Some(Bevy)), Within(1.3, Some(Hecs))]),
            despawn()
        ),
    ];
    for (scene, count, archetypes) in
        [("100k", COUNT, 1), ("1M", 10 * COUNT, 1), ("100k in 26 archetypes", COUNT, 26)]
    {
        for (how, style) in
            [("for", Style::For), ("for_each", Style::ForEach), ("slices", Style::Slices)]
        {
            let workload = timed(&format!("iterate {scene}, {how}"), &[Within(1.1, None)]);
            all.push(on_all!(workload, iterate(style, count, archetypes)));
        }
    }
    all.push(on_all!(timed("random get", &[Faster(1.4, Some(Bevy))]), random_get()));
    for (share, written, times) in [
        ("0%", Written::None, 100.0),
        ("1% clustered", Written::Clustered, 10.0),
        ("1% scattered", Written::Scattered, 2.0),
    ] {
        let name = format!("changed query, {share}");
        let workload = Workload::new(name, Microseconds, &[Faster(times, None)]);
        all.push(on_all!(workload, changed(written)));
    }
    all.push(
        Workload::new("changed query, 0%, against Bevy's summary ticks", Microseconds, &[])
            .with(Modoki, "Changed", || rounds::changed::<ModokiWorld>(Written::None))
            .with(Bevy, "summary ticks", bevy::summary_ticks),
    );
    all.push(on_all!(Workload::new("heap per entity, batch", Bytes, &[AtMost(110.0)]), heap()));
    for (size, count) in [("100k", COUNT), ("1M", 10 * COUNT)] {
        for (how, parallel, serial) in [
            ("for_each", Style::Parallel, Style::ForEach),
            ("slices", Style::ParallelSlices, Style::Slices),
        ] {
            all.push(
                timed(&format!("iterate {size} in parallel, {how}"), &[Within(1.1, None)])
                    .parallel()
                    .with(Modoki, "parallel", move || iterate::<ModokiWorld>(parallel, count, 1))
                    .with(Bevy, "parallel", move || iterate::<BevyWorld>(parallel, count, 1))
                    .with(Bevy, "serial", move || iterate::<BevyWorld>(serial, count, 1)),
            );
        }
    }
    all
}
