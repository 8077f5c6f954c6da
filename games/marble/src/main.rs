//! Plays the game.

fn main() -> std::process::ExitCode {
    modoki::run(marble::game())
}
