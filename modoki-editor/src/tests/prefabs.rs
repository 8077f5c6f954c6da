use super::*;

#[test]
fn overrides_are_marked_reverted_and_applied_and_undo_restores_both_files() {
    let mut desk = Desk::new();
    let (before, wheel) = (desk.read(CART), desk.editor.world().find_by_name("Wheel").unwrap());
    let wheel = desk.editor.world().guid(wheel).unwrap();
    desk.set("Wheel", "Transform", json!({ "y": 7, "z": 2 }));
    desk.post("revert-overrides", json!({ "guid": wheel, "trait": "Transform", "field": "z" }));
    assert_eq!(
        json!(desk.editor.authored(wheel).unwrap().overrides),
        json!({ "Transform": { "y": 7 } })
    );

    desk.post("apply-overrides", json!({ "guid": wheel }));
    assert!(
        desk.editor.authored(wheel).unwrap().overrides.is_empty()
            && desk.read(CART).contains("\"y\": 7")
    );
    assert_eq!(
        desk.post(
            "editor-action",
            json!({ "action": "prefab", "op": "instantiate", "path": CART })
        )["name"],
        "Cart (2)"
    );
    assert_eq!(desk.get("scene-state", json!({ "where": "Transform.y = 7" }))["entityCount"], 2);

    desk.act("undo");
    desk.act("undo");
    assert!(desk.read(CART) == before && desk.position("Wheel")[1] == 7.0);
    assert!(!desk.editor.authored(wheel).unwrap().overrides.is_empty());
}

#[test]
fn a_prefab_is_made_from_an_entity_and_undo_removes_its_file() {
    let (mut desk, path) = (Desk::new(), "assets/new/yard.prefab.json");
    let before = files_in(desk.folder.path());
    desk.post("create-prefab", json!({ "guid": "Yard", "path": path }));
    assert!(desk.read(path).contains("Wishes") && desk.tree().starts_with("Yard .Well"));
    assert!(desk.editor.authored(guid(1).parse().unwrap()).unwrap().instance.is_some());
    desk.act("undo");
    assert!(files_in(desk.folder.path()) == before && desk.tree().starts_with("Yard .Well"));
    desk.act("redo");
    assert!(desk.tree().starts_with("Yard .Well") && !desk.has_said("missing"));
}

#[test]
fn a_prefab_is_edited_alone_while_the_scene_waits_with_its_unsaved_work() {
    let mut desk = Desk::new();
    desk.set("Crate", "Transform", json!({ "y": 4 }));
    desk.post("open-prefab", json!({ "path": CART }));
    desk.post("create-entity", json!({ "spec": { "kind": "cube", "name": "Load" } }));
    assert_eq!(desk.tree(), "Cart .Wheel .Load");
    assert_eq!(desk.editor.world().query::<&Light>().iter().count(), 2, "it is lit");
    desk.refused("delete-entities", json!({ "guids": ["Cart"] }), 409, "root");
    desk.refused("instantiate-prefab", json!({ "path": CART }), 409, "itself");
    desk.refused("play", json!({}), 409, "prefab");
    desk.refused("close-prefab", json!({}), 409, "unsaved");

    desk.act("save-all");
    assert!(!desk.read(CART).contains("Light"));
    desk.act("close-prefab");
    assert!(desk.tree().ends_with("Cart .Wheel .Load") && desk.position("Crate")[1] == 4.0);
    desk.act("undo");
    assert_eq!(desk.position("Crate")[1], 0.0);
}

#[test]
fn a_prefab_is_not_saved_as_a_scene() {
    let (mut desk, path) = (Desk::new(), "assets/scenes/cart.scene.json");
    desk.post("load-scene", json!({ "path": CART }));
    desk.refused("save-all", json!({ "path": path }), 400, "a prefab");
    assert!(!desk.path(path).exists());
}

#[test]
fn undo_goes_on_past_a_prefab_that_has_been_edited_since_and_keeps_its_file() {
    let (mut desk, path) = (Desk::new(), "assets/yard.prefab.json");
    desk.set("Crate", "Transform", json!({ "y": 4 }));
    desk.post("create-prefab", json!({ "guid": "Yard", "path": path }));
    desk.post("open-prefab", json!({ "path": path }));
    desk.set("Well", "Transform", json!({ "y": 9 }));
    desk.act("save-all");
    desk.act("close-prefab");

    desk.refused("undo", json!({}), 409, "changed since");
    desk.act("undo");
    desk.act("undo");
    assert_eq!((desk.position("Well")[1], desk.position("Crate")[1]), (0.0, 0.0));
    assert!(desk.read(path).contains("\"y\": 9"));
}

#[test]
fn an_open_prefab_keeps_one_root() {
    let mut desk = Desk::new();
    desk.post("open-prefab", json!({ "path": CART }));
    desk.refused("duplicate-entity", json!({ "guid": "Cart" }), 409, "root");
    desk.post("scene-mutate", json!({ "ops": [{ "op": "addEntity", "name": "Axle" }] }));
    assert_eq!(desk.tree(), "Cart .Wheel .Axle");
}
