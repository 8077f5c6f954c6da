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

/// The heap is measured after each.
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
    let mut happened = BTreeMap::new();
    let mut play = |game: &mut Harness, ticks, may_leave| -> TestResult {
        for _ in 0..ticks {
            monkey.act(game, may_leave);
            game.step(1)?;
            // Left alone, the journal would grow until it had 10,000 entries.
            for entry in game.app_mut().world_mut().resource_or_default::<Journal>().drain() {
                *happened.entry(entry.kind).or_insert(0) += 1;
            }
        }
        Ok(())
    };

    let [mut between_scenes, mut in_one_level] = [[0; ROUNDS as usize]; 2];
    for (round, heap) in between_scenes.iter_mut().enumerate() {
        enter(&mut game, scenes[1 + round % 3])?;
        play(&mut game, ticks / ROUNDS, true)?;
        enter(&mut game, "title")?;
        *heap = HEAP.allocated();
    }
    // A swap would free what leaks within a level, so every request for one is taken back.
    enter(&mut game, scenes[1])?;
    let swaps = game.world().swap_count();
    let stay = |mut scenes: ResMut<Scenes>| scenes.cancel();
    game.app_mut().add_system(Priority(i32::MAX), stay);
    for heap in &mut in_one_level {
        play(&mut game, ticks / 3 / ROUNDS, false)?;
        *heap = HEAP.allocated();
    }

    println!("{name}, {} ticks: {happened:?}", game.tick_count());
    assert_eq!(game.warnings(), [""; 0]);
    assert_eq!(game.world().swap_count(), swaps, "the level was left");
    assert!(happened.keys().any(|kind| !kind.starts_with('@')), "the game was never played");
    assert_flat("between scenes", &between_scenes);
    assert_flat("in one level", &in_one_level);
    game.finish()
}

fn assert_flat(when: &str, heaps: &[usize]) {
    println!("bytes on the heap {when}: {heaps:?}");
    let (first, second) = heaps.split_at(heaps.len() / 2);
    let [before, after] = [first, second].map(|half| half.iter().copied().max().unwrap_or(0));
    assert!(after <= before + LEEWAY, "{when}, the heap grew from {before} bytes to {after}");
}
