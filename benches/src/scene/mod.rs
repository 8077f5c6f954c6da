//! Loading a scene, from its bytes to entities in a world, beside parsing those bytes alone.
//!
//! No peer reads these files, so it has a table of its own.

mod file;

use std::time::Duration;

use modoki_ecs::World;
use modoki_scene::{Prefabs, Scene};
use serde_json::Value;

use crate::harness::{Checksum, Engine, Meter, Round, Unit, Workload, measure};

pub const NAME: &str = "scene load";

const HEADER: &str = "\
| scene load | unit | measured | against | ratio | goal |
|---|---|--:|--:|--:|---|";

const ENTITIES: usize = 100_000;

/// Prints the table.
pub fn run(budget: Duration) -> Result<(), String> {
    println!("\n{HEADER}");
    let files = [("as saved", file::saved as fn(_) -> _), ("minified", file::minified)];
    for (name, file) in files {
        let pair = [rounds(file(ENTITIES), time_load), rounds(file(ENTITIES), time_parse)];
        compare(&format!("100k {name}, against `serde_json::Value`"), "ms", pair, 1.5, budget)?;
    }
    for (name, unit, round) in
        [("time", "ms", time_load as Step), ("memory held", "MB", weigh_load)]
    {
        let pair = [ENTITIES * 10, ENTITIES].map(|entities| rounds(file::saved(entities), round));
        compare(&format!("{name} of 1M, against 100k"), unit, pair, 12.0, budget)?;
    }
    Ok(())
}

/// Takes one sample of a file, and returns how many entities it found.
type Step = fn(&[u8], &mut Meter) -> usize;

fn load(bytes: &[u8]) -> (Scene, World) {
    let scene = Scene::parse("forest.scene.json", bytes).expect("it is a scene");
    let mut world = file::empty_world();
    scene.spawn_into(&mut world, &Prefabs::new()).expect("it is within the limits");
    (scene, world)
}

/// As with the parse, freeing the result is not timed.
fn time_load(bytes: &[u8], meter: &mut Meter) -> usize {
    let (_, world) = meter.time(1, || load(bytes));
    assert_eq!(world.warnings().to_vec(), [""; 0]);
    world.entity_count()
}

/// The document and the world together.
fn weigh_load(bytes: &[u8], meter: &mut Meter) -> usize {
    meter.weigh(1, || load(bytes)).1.entity_count()
}

fn time_parse(bytes: &[u8], meter: &mut Meter) -> usize {
    let json = meter.time(1, || serde_json::from_slice::<Value>(bytes).expect("it is JSON"));
    json["entities"].as_array().map_or(0, Vec::len)
}

/// Its checksum is how many entities the step has missed.
fn rounds(bytes: Vec<u8>, step: Step) -> impl Fn() -> Round {
    const ONCE_EACH: &[u8] = b"\"traits\"";
    let listed = bytes.windows(ONCE_EACH.len()).filter(|it| *it == ONCE_EACH).count();
    let bytes = std::rc::Rc::new(bytes);
    move || {
        let bytes = bytes.clone();
        Box::new(move |meter| {
            // glibc tidies up after small frees at the next large request. That is not this step's work.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
            Checksum::Exact(listed.abs_diff(step(&bytes, meter)) as u64)
        })
    }
}

/// Prints a row. `unit` is a million of what the steps sample.
fn compare(
    name: &str,
    unit: &str,
    [measured, against]: [impl Fn() -> Round + 'static; 2],
    goal: f64,
    budget: Duration,
) -> Result<(), String> {
    let workload = Workload::new(name, Unit::Nanoseconds, &[])
        .with(Engine::Modoki, "measured", measured)
        .with(Engine::Modoki, "against", against);
    let results = measure(&workload, budget)?;
    let [measured, against] = [0, 1]
        .map(|at| format!("{:.1} ({:.1})", results[at].minimum / 1e6, results[at].median / 1e6));
    let ratio = results[0].minimum / results[1].minimum;
    let verdict = if ratio <= goal { "met" } else { "**missed**" };
    println!(
        "| {name} | {unit} | {measured} | {against} | {ratio:.2} | at most {goal}: {verdict} |"
    );
    Ok(())
}
