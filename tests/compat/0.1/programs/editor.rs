//! A game's editor. It only has to build.

use modoki::ecs::Record;
use modoki::prelude::*;
use modoki_editor::GameEditor;

#[derive(FieldValue, Clone, Default)]
struct Wave {
    bats: u32,
}

fn main() -> ExitCode {
    let top = Record::from_iter([("Transform", true), ("Spin", true)]);
    let editor = GameEditor::new(super::spinner::game()).template("Toys/Top", top);
    modoki_editor::run(editor.asset_type::<Wave>("wave", ".wave.json"))
}
