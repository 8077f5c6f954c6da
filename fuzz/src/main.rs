//! One fuzz target for all parsers, so that it links once. `PARSER` names the one to run.
#![no_main]

mod front_door;
mod mutation;
mod parsers;
mod seeds;
mod stage;

use std::sync::LazyLock;

// The borrowed files look for these here.
use front_door::{WindowSettings, window_settings};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use parsers::{PARSERS, Parser};

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = std::env::var("PARSER").unwrap_or_default();
    PARSERS.iter().find(|parser| parser.name == name).unwrap_or_else(|| {
        let names: Vec<_> = PARSERS.iter().map(|parser| parser.name).collect();
        eprintln!("name a parser: {}", names.join(", "));
        std::process::exit(2)
    })
});

static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| (PARSER.seeds)());
static MUTATOR: LazyLock<mutation::Mutator> = LazyLock::new(|| mutation::Mutator::new(&SEEDS));

fuzz_target!(init: seeds::write_corpus(PARSER.name, &SEEDS), |bytes: &[u8]| (PARSER.run)(bytes));

fuzz_mutator!(|buffer: &mut [u8], length: usize, room: usize, seed: u32| {
    match MUTATOR.mutant(&buffer[..length], seed).filter(|mutant| mutant.len() <= room) {
        Some(mutant) => {
            buffer[..mutant.len()].copy_from_slice(&mutant);
            mutant.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(buffer, length, room),
    }
});
