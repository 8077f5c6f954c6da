//! The forager's editor. `FORAGER_EDITION` names an entry of its Create menu.

#[allow(dead_code, reason = "the tests use the rest")]
mod game;

use modoki::ecs::Record;
use modoki_editor::GameEditor;

fn main() -> std::process::ExitCode {
    let edition = std::env::var("FORAGER_EDITION").unwrap_or_default();
    let walker = Record::from_iter([("Transform", true), ("Walker", true)]);
    modoki_editor::run(GameEditor::new(game::game()).template(&edition, walker))
}
