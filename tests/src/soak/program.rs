//! `soak GAME TICKS SEED` plays a game at random. It fails on a panic, a failed system, a warning,
//! or a heap that grows.

mod monkey;

use std::alloc::System;
use std::collections::BTreeMap;

use cap::Cap;
use modoki::input::InputEvent;
use modoki::prelude::*;
use monkey::Monkey;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The heap is measured after each, always in the title scene.
const ROUNDS: u64 = 10;
/// By how many bytes the second half of a run may exceed the first. Buffers keep the size of their
/// busiest tick, and a later one can be busier.
const LEEWAY: usize = 128 << 10;

fn enter(game: &mut Harness, scene: &str) -> TestResult {
    let mut scenes = game.app_mut().world_mut().resource_or_default::<Scenes>();
    scenes.cancel();
    game.input(InputEvent::FocusLost).step(1)?;
    game.app_mut().world_mut().resource_or_default::<Scenes>().load(scene);
    game.step(3).map(drop)
}

fn main() -> TestResult {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, ticks, seed] = &arguments[..] else { panic!("usage: soak GAME TICKS SEED") };
    let (ticks, seed): (u64, u64) = (ticks.parse()?, seed.parse()?);
    let (game, scenes) = match &**name {
        "lantern" => (lantern::game(), &["title", "meadow", "wood", "peak"]),
        "marble" => (marble::game(), &["title", "meadow", "mills", "stars"]),
        _ => panic!("the games are lantern and marble"),
    };
    let game = game.project(format!("{}/../games/{name}", env!("CARGO_MANIFEST_DIR")));
    let mut game = Harness::builder(&game).seed(seed).start()?;
    let mut monkey = Monkey { rng: Rng::new(seed), scenes, last_finger: 0 };
    let (mut heaps, mut happened) = (Vec::with_capacity(ROUNDS as usize), BTreeMap::new());

    for round in 0..ROUNDS as usize {
        enter(&mut game, scenes[1 + round % 3])?;
        for _ in 0..ticks / ROUNDS {
            monkey.act(&mut game);
            game.step(1)?;
            // Left alone, the journal would grow until it had 10,000 entries.
            for entry in game.app_mut().world_mut().resource_or_default::<Journal>().drain() {
                *happened.entry(entry.kind).or_insert(0) += 1;
            }
        }
        enter(&mut game, "title")?;
        heaps.push(HEAP.allocated());
    }

    println!("{name}, {} ticks: {happened:?}\nbytes on the heap: {heaps:?}", game.tick_count());
    assert_eq!(game.warnings(), [""; 0]);
    assert!(happened.keys().any(|kind| !kind.starts_with('@')), "the game was never played");
    let (first, second) = heaps.split_at(heaps.len() / 2);
    let [before, after] = [first, second].map(|half| half.iter().copied().max().unwrap_or(0));
    assert!(after <= before + LEEWAY, "the heap grew from {before} bytes to {after}");
    game.finish()
}
