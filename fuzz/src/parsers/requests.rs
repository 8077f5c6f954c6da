//! The editor's routes, on a copy of the frozen project.

use std::cell::RefCell;
use std::path::Path;

use modoki_editor::__private::{Editor, Router};
use modoki_editor::GameEditor;
use serde_json::{Map, Value as Json, json};

use crate::mutation::nodes;
use crate::seeds::{self, Seeds, of_json};

/// These start programs or open a GPU.
const LEFT_OUT: [&str; 3] = ["build", "add-native-target", "render-scene"];
/// How far a path may climb. The project lies deeper in its temporary folder than that.
const MOST_CLIMBS: usize = 3;

/// An input is a list of routes, each with its parameters.
pub fn seeds() -> Seeds {
    of_json(serde_json::from_str::<Vec<Json>>(include_str!("requests.json")).unwrap())
}

/// A fault in the editor's guard on paths must not cost files of this machine.
fn is_harmless(text: &str) -> bool {
    !text.starts_with(['/', '\\', '~'])
        && text.matches("..").count() <= MOST_CLIMBS
        && !LEFT_OUT.contains(&text)
}

pub fn requests(bytes: &[u8]) {
    thread_local!(static ROUTER: RefCell<Router> = RefCell::default());
    let Ok(json) = serde_json::from_slice::<Json>(bytes) else { return };
    if !nodes(&json).filter_map(Json::as_str).all(is_harmless) {
        return;
    }
    let Ok(requests) = serde_json::from_value::<Vec<(String, Map<String, Json>)>>(json) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("deep/".repeat(MOST_CLIMBS + 1));
    seeds::copy(Path::new("../tests/compat/0.1/project"), &root);
    let scene = root.join("assets/scenes/yard.scene.json");
    let mut editor = Editor::open(&GameEditor::default(), Some(&scene)).unwrap();
    let ending = ["stop", "save-all", "undo", "undo", "redo"];
    let ending = ending.map(|route| (route.to_owned(), Map::new()));
    for (route, mut params) in requests.into_iter().take(12).chain(ending) {
        // Thousands of ticks are allowed, and would take all of the time.
        if let Some(21..=3600) = params.get("ticks").and_then(Json::as_u64) {
            params["ticks"] = json!(20);
        }
        ROUTER.with_borrow_mut(|router| router.post(&mut editor, route, params));
        editor.update();
    }
}
