//! Finding a project, and making one.

use std::path::{Path, PathBuf};

use modoki::__private::EmbeddedProject;
use modoki::assets::write_atomically;
use serde_json::json;

use crate::command::Command;
use crate::editor::Editor;
use crate::json::pretty;
use crate::refusal::{Reason, Result};
use crate::scene_view::ViewMode;
use crate::setup::GameEditor;

/// The folder of the project at `path`, or else of the one that the program is started in.
pub(crate) fn root_of(path: Option<&Path>) -> Result<PathBuf> {
    let project = EmbeddedProject::open(None, path)?;
    let root = project.folder().and_then(|folder| folder.canonicalize().ok());
    root.ok_or_else(|| Reason::NotFound.because("there is no project to edit; name its folder"))
}

/// Makes a project with one scene and no code, in a new folder inside `parent`.
pub(crate) fn create(parent: &Path, name: &str, mode: ViewMode) -> Result<PathBuf> {
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let id = words.collect::<Vec<_>>().join("-").to_lowercase();
    let root = parent.join(&id);
    if id.is_empty() {
        return Err(Reason::Invalid.because("the name needs a letter or a digit"));
    } else if !parent.is_dir() {
        return Err(Reason::NotFound.because(format!("there is no folder {}", parent.display())));
    } else if root.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Reason::Conflict.because(format!("{} is there already", root.display())));
    }
    let config = json!({ "formatVersion": 1, "app": { "appId": id, "appName": name } });
    write_atomically(root.join(EmbeddedProject::CONFIG), &pretty(&config))?;
    let mut editor = Editor::open(&GameEditor::default(), Some(&root))?;
    editor.run(Command::NewScene { mode: Some(mode), force: false })?;
    editor.run(Command::SaveAll { path: Some("assets/scenes/main.scene.json".to_owned()) })?;
    Ok(editor.root().to_owned())
}
