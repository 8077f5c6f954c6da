//! `modoki import`, and what it writes in a run.

use modoki::model::Shape;
use serde_json::json;

use crate::support::{Folder, assert_contains, finish, named};

fn project() -> Folder {
    let folder = Folder::with(&[("game/project.config.json", "{}")]);
    folder.write("Ring.glb", Shape::Torus.mesh().to_glb("Band"));
    folder
}

#[test]
fn an_imported_model_is_clean_stable_and_spawns() {
    let folder = project();
    let first = finish(&mut folder.modoki("import Ring.glb --project game"), 0);
    assert_contains(&first.stdout, "Band.mesh.json");
    let again = finish(&mut folder.modoki("import Ring.glb --project game"), 0);
    assert_eq!(again.stdout, "");
    finish(&mut folder.modoki("fmt game --check"), 0);
    finish(&mut folder.modoki("check game --deny-warnings"), 0);

    let prefab = again.stderr.trim().rsplit(' ').next().unwrap();
    let scene = json!({ "entities": [{ "prefab": prefab }] });
    folder.write("game/assets/scenes/main.scene.json", scene.to_string());
    let dump = folder.dump("game");
    assert_eq!(dump["warnings"], json!([]));
    assert_eq!(named(&dump, "Band")["parent"], named(&dump, "Ring")["guid"]);
}

#[test]
fn a_corrupt_model_fails_by_name_and_misuse_exits_with_2() {
    let folder = project();
    folder.write("Cut.glb", &Shape::Cube.mesh().to_glb("Box")[..200]);
    let refusal = finish(&mut folder.modoki("import Cut.glb --project game"), 1);
    assert_contains(&refusal.stderr, "Cut.glb: its header gives it");
    assert!(!folder.path("game/assets").exists());
    finish(&mut folder.modoki("import Ring.glb"), 2);
}

#[test]
fn only_a_games_own_program_has_its_postprocessors() {
    let (folder, import) = (project(), "import Ring.glb --project game");
    finish(&mut folder.forager(&format!("{import} --postprocessor spinning")), 0);
    let prefab = std::fs::read_to_string(folder.path("game/assets/models/Ring.prefab.json"));
    assert_contains(&prefab.unwrap(), "Rotate3D");
    let refusal = finish(&mut folder.modoki(import), 1);
    assert_contains(&refusal.stderr, "there is no postprocessor `spinning`");
}
