//! Edits the game.

fn main() -> std::process::ExitCode {
    modoki_editor::run(marble::game())
}
