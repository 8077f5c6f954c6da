//! Draws, models and records the assets of the games.

fn main() {}
