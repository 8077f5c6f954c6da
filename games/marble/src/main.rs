//! Plays the game.
// On Windows, players get no console beside the window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    modoki::run(marble::game())
}
