//! Each game under random input and changes of scene. The program beside this file does the work.

use crate::support::{Folder, finish};

fn soak(game: &str, ticks: u32) {
    let (folder, arguments) = (Folder::with(&[]), format!("{game} {ticks} 1"));
    print!("{}", finish(&mut folder.command(env!("CARGO_BIN_EXE_soak"), &arguments), 0).stdout);
}

#[test]
fn lantern_survives_3_000_random_ticks_with_a_flat_heap() {
    soak("lantern", 3_000);
}

#[test]
fn marble_survives_3_000_random_ticks_with_a_flat_heap() {
    soak("marble", 3_000);
}

#[test]
#[ignore = "slow: run it before a release"]
fn lantern_survives_100_000_random_ticks_with_a_flat_heap() {
    soak("lantern", 100_000);
}

#[test]
#[ignore = "slow: run it before a release"]
fn marble_survives_100_000_random_ticks_with_a_flat_heap() {
    soak("marble", 100_000);
}
