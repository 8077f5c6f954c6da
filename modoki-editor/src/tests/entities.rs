use super::*;
use crate::command::{Command, Op};

const AT_FIRST: &str = "Yard .Well Crate Light Cart .Wheel";

#[test]
fn every_template_is_created_without_a_warning() {
    let mut desk = Desk::new();
    desk.act("clear-console");
    for kind in desk.get("trait-schema", json!({}))["kinds"].as_array().unwrap() {
        let made = desk.post("create-entity", json!({ "spec": { "kind": kind } }));
        assert_eq!(made["selection"]["guids"], json!([made["guid"]]));
    }
    assert!(
        desk.tree().ends_with("Leaf") && desk.editor.console.lines().is_empty(),
        "{:?}",
        desk.editor.console
    );
    desk.refused("create-entity", json!({ "spec": { "kind": "cub" } }), 400, "did you mean `cube`");
}

#[test]
fn a_mutation_is_whole_or_nothing_and_gives_the_new_guids() {
    let mut desk = Desk::new();
    let add = json!({ "op": "addEntity", "name": "Bat", "parentId": { "name": "Well" }, "traits": { "Transform": {} } });
    let lift = |field: &str| json!({ "op": "setTrait", "entity": { "name": "Bat" }, "trait": "Transform", "fields": { field: 2 } });
    desk.refused("scene-mutate", json!({ "ops": [add, lift("yy")] }), 200, "ops[1]: unknown field");
    assert!(desk.tree() == AT_FIRST && !desk.editor.is_unsaved());

    let before = desk.read(MAIN);
    let done = desk.post("scene-mutate", json!({ "path": MAIN, "ops": [add, lift("y")] }));
    let found = desk.get("scene-state", json!({ "guid": done["created"][0] }));
    assert_eq!(found["entities"][0]["traits"]["Transform"], json!({ "y": 2 }));
    assert!(desk.editor.is_unsaved() && desk.read(MAIN) == before);
    desk.act("undo");
    assert!(desk.tree() == AT_FIRST && !desk.editor.is_unsaved());
}

#[test]
fn a_scene_that_is_not_open_is_changed_in_its_file() {
    let (mut desk, path) = (Desk::new(), "assets/scenes/cave.scene.json");
    desk.post("create-asset", json!({ "type": "scene", "path": path }));
    desk.post(
        "scene-mutate",
        json!({ "path": path, "ops": [{ "op": "addEntity", "name": "Bat" }] }),
    );
    assert!(
        desk.read(path).contains("Bat") && desk.tree() == AT_FIRST && !desk.editor.is_unsaved()
    );
    desk.refused(
        "scene-mutate",
        json!({ "path": "assets/scenes/none.json", "ops": [] }),
        404,
        "no file",
    );
}

#[test]
fn a_drag_is_one_entry_and_can_be_cancelled() {
    let mut desk = Desk::new();
    let drag = |desk: &mut Desk, gesture| {
        for x in 1..=5 {
            let ops =
                vec![Op::set("Crate", "Transform", [("x", x * gesture)].into_iter().collect())];
            let command = Command::SceneMutate { path: None, ops, return_scene: false };
            desk.editor.run_in(gesture, command).unwrap();
        }
    };
    drag(&mut desk, 1);
    drag(&mut desk, 2);
    desk.editor.cancel(2).unwrap();
    assert_eq!(
        (desk.position("Crate"), desk.editor.undo_labels()),
        ([5.0, 0.0, 0.0], [Some("Change Transform"), None])
    );
    desk.act("undo");
    assert_eq!((desk.position("Crate"), desk.editor.undo_labels()[0]), ([0.0; 3], None));
}

#[test]
fn entities_are_reordered_and_reparented_in_place() {
    let mut desk = Desk::new();
    desk.post("reparent-entity", json!({ "guids": ["Cart", "Light"], "before": "Crate" }));
    assert_eq!(desk.tree(), "Yard .Well Light Cart .Wheel Crate");
    for _ in 0..12 {
        desk.post("reparent-entity", json!({ "guid": "Cart", "before": "Light" }));
        desk.post("reparent-entity", json!({ "guid": "Light", "before": "Cart" }));
    }
    assert_eq!(desk.tree(), "Yard .Well Light Cart .Wheel Crate");
    desk.post(
        "reparent-entity",
        json!({ "guid": "Crate", "parentGuid": guid(1), "before": "Well" }),
    );
    assert_eq!(
        (&*desk.tree(), desk.position("Crate")),
        ("Yard .Crate .Well Light Cart .Wheel", [-10.0, 0.0, 0.0])
    );
    desk.refused(
        "reparent-entity",
        json!({ "guid": "Yard", "parentGuid": "Well" }),
        409,
        "its own ancestor",
    );
}

#[test]
fn undoing_a_delete_restores_the_order_and_the_selection() {
    let mut desk = Desk::new();
    desk.post("set-selection", json!({ "guids": ["Yard", "Wheel"] }));
    assert_eq!(desk.act("delete-entities")["selection"]["guids"], json!([]));
    assert_eq!(desk.tree(), "Crate Light Cart");
    assert_eq!(desk.act("undo")["selection"]["guids"][0], guid(1));
    assert_eq!(desk.tree(), AT_FIRST);
}

#[test]
fn what_is_copied_pastes_into_a_new_scene_with_unknown_components() {
    let mut desk = Desk::new();
    let text = desk.post("copy-entities", json!({ "guids": ["Yard", "Cart"] }))["text"].take();
    desk.post("new-scene", json!({ "mode": "2d" }));
    desk.post("paste-entities", json!({ "text": text }));
    assert_eq!(desk.tree(), "2D camera Yard .Well Cart .Wheel");
    desk.refused("load-scene", json!({ "path": MAIN }), 409, "unsaved work");
    desk.refused("save-all", json!({}), 400, "give a `path`");
    desk.refused("save-all", json!({ "path": MAIN }), 409, "there already");
    desk.post("save-all", json!({ "path": "assets/two.scene.json" }));
    assert!(desk.read("assets/two.scene.json").contains("Wishes"));
    desk.refused("paste-entities", json!({ "text": "hello" }), 400, "the pasted text");
}

#[test]
fn opening_and_saving_changes_no_byte_and_comments_go_to_the_trash() {
    let folder = yard();
    let commented = format!("// mine\n{}", fs::read_to_string(folder.path().join(MAIN)).unwrap());
    fs::write(folder.path().join(MAIN), &commented).unwrap();
    let mut desk = Desk::at(folder);
    desk.act("save-all");
    assert_eq!(desk.read(MAIN), commented);

    desk.set("Crate", "Transform", json!({ "y": 1 }));
    let saved = desk.act("save-all");
    let copy = saved["warnings"][0].as_str().unwrap().split('`').nth(3).unwrap();
    assert!(desk.read(copy) == commented && saved["unsaved"] == false);
}

#[test]
fn saving_elsewhere_makes_a_scene_with_a_guid_of_its_own() {
    let (mut desk, copy) = (Desk::new(), "assets/scenes/copy.scene.json");
    assert_eq!(desk.post("save-all", json!({ "path": copy }))["scenePath"], copy);
    assert!(!desk.read(copy).contains(&guid(100)) && desk.editor.manifest().warnings().is_empty());
}
