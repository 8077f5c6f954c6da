//! The editor of a project with no code: `cargo run -p modoki-editor --example stock -- PATH`.

fn main() -> std::process::ExitCode {
    modoki_editor::run(modoki_editor::GameEditor::default())
}
