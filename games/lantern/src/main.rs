//! Plays the game.

fn main() -> std::process::ExitCode {
    modoki::run(lantern::game())
}
