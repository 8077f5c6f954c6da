//! Lets a game and its editor share compiled dependencies. It has no code.
//!
//! Cargo compiles a crate again when its features differ, and with it all that uses it. The editor
//! turns on more features of small crates such as `serde` and `syn`, so its first build would
//! repeat those of wgpu, rapier and most of the engine. This crate's manifest turns the same ones
//! on for the game. `modoki new` adds it, and a game that leaves it out loses only that time.
#![forbid(unsafe_code)]
