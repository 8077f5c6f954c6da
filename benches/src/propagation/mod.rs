//! World poses in a forest: Modoki's in double precision, Bevy's in single.

mod bevy;
mod forest;
mod modoki;
mod rounds;

use forest::{Forest, Pose};
use rounds::Motion;

use crate::harness::Engine::{Bevy, Modoki};
use crate::harness::Goal::{Faster, Within};
use crate::harness::{Goal, Unit, Workload};

/// What the workloads ask of an engine.
trait Scene: 'static {
    type Entity: Copy + 'static;

    fn spawn(&mut self, pose: Pose, parent: Option<Self::Entity>) -> Self::Entity;
    fn despawn(&mut self, entity: Self::Entity);
    fn set_parent(&mut self, child: Self::Entity, parent: Self::Entity);
    fn set_velocity(&mut self, entity: Self::Entity, velocity: [f32; 3]);
    /// Moves each along X, through a query.
    fn shift(&mut self, entities: &[Self::Entity], distance: f32);
    /// Turns each about its own Z axis, through a query.
    fn turn(&mut self, entities: &[Self::Entity], angle: f32);
    /// Turns every entity about its own Z axis.
    fn turn_all(&mut self, angle: f32);
    /// Adds each velocity, times `step`, to its position.
    fn fly(&mut self, step: f32);
    fn propagate(&mut self);
    /// Where a point of the entity's is in the world, according to the last propagation.
    fn locate(&self, entity: Self::Entity, point: [f32; 3]) -> [f32; 3];
}

pub fn workloads() -> Vec<Workload> {
    let faster = |times| Faster(times, Some(Bevy));
    let mut all = Vec::new();
    for (size, nodes) in [("100k", 100_000), ("1M", 1_000_000)] {
        let (trees, shuffled) = (Forest::Trees(nodes), Forest::ShuffledTrees(nodes));
        for (what, forest, motion, goal) in [
            ("nothing moved", trees, Motion::None, faster(100.0)),
            ("1% of nodes moved", trees, Motion::SomeShift, faster(3.0)),
            ("all roots moved", trees, Motion::RootsShift, faster(1.6)),
            ("all roots turned", trees, Motion::RootsTurn, faster(1.6)),
            ("all roots turned, shuffled", shuffled, Motion::RootsTurn, faster(3.0)),
            ("1% spawned, despawned or reparented", trees, Motion::Churn, faster(1.5)),
            ("every node turned", trees, Motion::AllTurn, faster(1.0)),
        ] {
            all.push(workload(format!("propagate {size}, {what}"), forest, motion, goal));
        }
    }
    let name = "propagate 1M roots, pos += vel".into();
    all.push(workload(name, Forest::Roots(1_000_000), Motion::Fly, Within(1.5, Some(Bevy))));
    all
}

fn workload(name: String, forest: Forest, motion: Motion, goal: Goal) -> Workload {
    let on_bevy = move |skips_static, takes_slices| {
        move || rounds::play(bevy::new(skips_static, takes_slices), forest, motion)
    };
    let workload = Workload::new(name, Unit::Nanoseconds, &[goal])
        .parallel()
        .with(Modoki, "Modoki", move || rounds::play(modoki::new(), forest, motion))
        .with(Bevy, "static scenes on", on_bevy(true, false))
        .with(Bevy, "static scenes off", on_bevy(false, false));
    match motion {
        Motion::AllTurn | Motion::Fly => {
            workload.with(Bevy, "static scenes off, by slices", on_bevy(false, true))
        }
        _ => workload,
    }
}
