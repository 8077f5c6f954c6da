use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use modoki::gpu::Image;

use super::*;

const SHEET: &str = "assets/art/frog.png";

fn with_sheet() -> (Desk, Json) {
    let (mut desk, png) =
        (Desk::new(), Image::from_fn((64, 32), |_, _| [0, 255, 0, 255]).to_png().unwrap());
    let file = json!({ "srcPath": "frog.png", "content": BASE64_STANDARD.encode(png), "destFolder": "assets/art" });
    let guid = desk.post("import-file", file)["guid"].take();
    (desk, guid)
}

#[test]
fn no_path_leaves_the_project_or_reaches_a_hidden_file() {
    let (mut desk, elsewhere) = (Desk::new(), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("note"), "private").unwrap();
    let mut paths = vec![
        "../note",
        "assets/../../note",
        "assets\\..\\..\\note",
        ".modoki/editor.json",
        "C:/note",
    ];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(elsewhere.path(), desk.path("assets/out")).unwrap();
        symlink(elsewhere.path().join("absent"), desk.path("assets/dangling")).unwrap();
        symlink(desk.path(".modoki"), desk.path("assets/own")).unwrap();
        paths.extend([
            "assets/out/note",
            "assets/out/new/deep",
            "assets/dangling",
            "assets/own/editor.lock",
        ]);
    }
    let absolute = elsewhere.path().join("note");
    for path in paths.into_iter().chain(absolute.to_str()) {
        for route in [
            "read-file",
            "exists",
            "read-meta",
            "validate-scene",
            "delete-asset",
            "load-scene",
            "save-all",
        ] {
            desk.refused(route, json!({ "path": path }), 403, "");
        }
        desk.refused("write-file", json!({ "path": path, "content": "x" }), 403, "");
        desk.refused("move-file", json!({ "from": CART, "to": path }), 403, "");
        desk.refused("import-file", json!({ "srcPath": path }), 403, "");
        desk.refused("scene-mutate", json!({ "path": path, "ops": [] }), 403, "");
    }
    assert_eq!(files_in(elsewhere.path()).len(), 2);
}

#[test]
fn an_asset_moves_with_its_sidecar_and_keeps_its_guid_even_if_that_was_in_no_file() {
    let (mut desk, guid) = with_sheet();
    fs::copy(desk.path(SHEET), desk.path("assets/art/bare.png")).unwrap();
    desk.until(|desk| desk.editor.manifest().at("art/bare.png").is_some());
    let bare = desk.editor.manifest().at("art/bare.png").unwrap().guid();

    desk.post("move-file", json!({ "from": "assets/art", "to": "assets/pictures/2d" }));
    let moved = desk.post(
        "move-file",
        json!({ "from": "assets/pictures/2d/frog.png", "to": "assets/toad.png" }),
    );
    assert!(moved["guid"] == guid && desk.path("assets/toad.png.meta.json").exists());
    assert_eq!(desk.editor.manifest().get(bare).unwrap().path(), "pictures/2d/bare.png");
    desk.refused(
        "move-file",
        json!({ "from": "assets/toad.png", "to": "assets/pictures/2d/bare.png" }),
        409,
        "there already",
    );
    desk.refused("move-file", json!({ "from": CART, "to": "assets/cart" }), 400, "keep its ending");

    let scene = desk.post("move-file", json!({ "from": MAIN, "to": "assets/first.scene.json" }));
    assert_eq!(
        (&scene["scenePath"], &scene["unsaved"]),
        (&json!("assets/first.scene.json"), &json!(false))
    );
}

#[test]
fn deleting_goes_to_the_trash_names_the_users_and_is_undone() {
    let mut desk = Desk::new();
    assert_eq!(desk.get("asset-users", json!({ "path": CART }))["users"], json!([MAIN]));
    let done = desk.post("delete-asset", json!({ "path": CART }));
    assert_eq!(done["changed"], 1);
    assert!(
        desk.read(done["path"].as_str().unwrap()).contains("Wheel")
            && !desk.tree().contains("Wheel")
    );
    assert!(done["warnings"][0].as_str().unwrap().contains(MAIN));
    desk.act("undo");
    assert!(desk.tree().contains("Wheel") && desk.path(CART).exists());
}

#[test]
fn undo_never_overwrites_what_another_program_has_written() {
    let mut desk = Desk::new();
    desk.set("Crate", "Transform", json!({ "y": 1 }));
    desk.post("write-file", json!({ "path": "notes.txt", "content": "ours" }));
    fs::write(desk.path("notes.txt"), "theirs").unwrap();
    desk.refused("undo", json!({}), 409, "changed since");
    desk.act("undo");
    assert!(desk.read("notes.txt") == "theirs" && desk.position("Crate")[1] == 0.0);
}

#[test]
fn a_sheet_is_sliced_into_a_flipbook_and_its_copy_shares_no_guid() {
    let (mut desk, _) = with_sheet();
    let mut slice = |columns: u32| {
        desk.post("slice-sheet", json!({ "path": SHEET, "columns": columns, "rows": 1 }));
        desk.get("read-meta", json!({ "path": SHEET }))["meta"]["sprites"].take()
    };
    let (two, four) = (slice(2), slice(4));
    assert_eq!(
        (&four[1]["guid"], &four[3]["rect"]),
        (&two[1]["guid"], &json!({ "x": 48, "y": 0, "w": 16, "h": 32 }))
    );
    desk.refused(
        "slice-sheet",
        json!({ "path": SHEET, "columns": 0, "rows": 1 }),
        400,
        "cannot be cut",
    );
    let too_wide = json!({ "path": SHEET, "columns": 3, "rows": 1, "cellSize": [22, 32] });
    desk.refused("slice-sheet", too_wide, 400, "do not fit in 64x32");

    assert_eq!(desk.get("unused-assets", json!({}))["assets"][0]["path"], SHEET);
    let book = "assets/art/frog.spriteanim.json";
    desk.post(
        "make-flipbook",
        json!({ "path": book, "clip": "hop", "frames": [four[0]["guid"], four[2]["guid"]] }),
    );
    assert_eq!(desk.get("asset-users", json!({ "path": SHEET }))["users"], json!([book]));

    assert_eq!(
        desk.post("duplicate-asset", json!({ "from": SHEET }))["path"],
        "assets/art/frog 2.png"
    );
    desk.post("duplicate-asset", json!({ "from": CART }));
    assert_eq!(desk.get("scan-assets", json!({ "type": "sprite" }))["count"], 10);
    assert_eq!(desk.editor.manifest().warnings(), [""; 0]);
}

#[test]
fn a_file_that_was_copied_with_its_guid_gets_one_of_its_own() {
    let mut desk = Desk::new();
    fs::copy(desk.path(CART), desk.path("assets/a.prefab.json")).unwrap();
    assert_eq!(desk.act("rescan-assets")["changed"], 1);
    assert!(
        desk.read(CART).contains(&guid(200))
            && !desk.read("assets/a.prefab.json").contains(&guid(200))
    );
}

#[test]
fn a_games_own_kind_of_asset_is_made_and_checked_and_keeps_unknown_keys() {
    let (mut desk, path) = (Desk::new(), "assets/first.wave.json");
    assert_eq!(
        desk.get("asset-schema", json!({ "type": "wave" }))["fields"]["bats"]["type"],
        "integer"
    );
    desk.post("create-asset", json!({ "type": "wave", "path": path }));
    desk.rewrite(path, "\"bats\"", "\"owls\": 1, \"bats\"");
    desk.post("asset-write", json!({ "path": path, "data": { "bats": 4 } }));
    assert!(desk.read(path).contains("\"owls\": 1,\n  \"bats\": 4"));
    desk.refused("asset-write", json!({ "path": path, "data": { "bats": -1 } }), 400, "bats");
    desk.refused("asset-write", json!({ "path": path, "data": { "cats": 1 } }), 400, "no `cats`");
}

#[test]
fn settings_are_checked_take_effect_and_are_undone() {
    let mut desk = Desk::new();
    desk.set("Crate", "Transform", json!({ "y": 1 }));
    let wide = json!({ "settings": { "window": { "width": "wide" } } });
    desk.refused("project-settings", wide, 400, "window.width");
    desk.refused("project-settings", json!({ "setings": {} }), 400, "setings");
    desk.post("project-settings", json!({ "settings": { "app": { "appName": "Barn" } } }));
    assert_eq!(
        desk.get("project-settings", json!({}))["settings"],
        json!({ "formatVersion": 1, "app": { "appName": "Barn" } })
    );
    assert!(desk.editor.name() == "Barn" && desk.position("Crate")[1] == 1.0);
    desk.act("undo");
    assert!(desk.editor.name() != "Barn" && !desk.path("project.config.json").exists());
}

#[test]
fn a_model_is_imported_in_the_background_placed_imported_again_and_undone() {
    let mut desk = Desk::new();
    let before = files_in(desk.folder.path());
    let upload = |text: &str| json!({ "srcPath": "boat.gltf", "content": BASE64_STANDARD.encode(text), "destFolder": "assets/art" });
    desk.refused("import-file", upload("{"), 400, "boat.gltf");
    let prefab = desk.post("import-file", upload(&sail()))["path"].take();
    desk.post("instantiate-prefab", json!({ "path": prefab }));
    desk.until(|desk| desk.get("layout-bounds", json!({ "name": "Sail" }))["entityCount"] == 1);

    let model = desk.get("scan-assets", json!({ "type": "model" }))["assets"][0]["path"].take();
    assert_eq!(desk.get("reimport-types", json!({}))["types"], json!(["model"]));
    assert_eq!(desk.post("reimport", json!({ "path": model }))["changed"], 0);
    desk.refused("reimport", json!({ "path": prefab }), 400, "is a prefab");
    desk.act("undo");
    desk.act("undo");
    assert_eq!(files_in(desk.folder.path()), before);
}

/// A glTF file with one triangle.
pub(crate) fn sail() -> String {
    let corners = [0.0_f32, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 2.0, 0.0].map(f32::to_le_bytes).concat();
    let gltf = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "name": "Sail", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [2, 2, 0] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(corners)) }],
    });
    gltf.to_string()
}

#[test]
fn a_new_material_and_a_new_effect_load_without_a_warning() {
    let mut desk = Desk::new();
    desk.act("clear-console");
    for (kind, path, component, field) in [
        ("material", "assets/a.mat.json", "Renderable3DPrimitive", "material"),
        ("particle", "assets/a.particle.json", "ParticleEmitter", "effect"),
    ] {
        let guid = desk.post("create-asset", json!({ "type": kind, "path": path }))["guid"].take();
        desk.set("Crate", component, json!({ field: guid }));
    }
    desk.editor.wait_for_assets();
    desk.editor.update();
    assert!(desk.editor.console.lines().is_empty(), "{:?}", desk.editor.console);
}

#[test]
fn moving_or_renaming_an_asset_rewrites_none_of_its_users() {
    let (mut desk, sheet) = with_sheet();
    desk.set("Well", "Renderable2D", json!({ "sprite": sheet }));
    desk.act("save-all");
    let scene = |desk: &Desk| {
        (desk.read(MAIN), fs::metadata(desk.path(MAIN)).unwrap().modified().unwrap(), desk.tree())
    };
    let before = scene(&desk);
    for (from, to) in [(CART, "assets/moved/wagon.prefab.json"), (SHEET, "assets/art/toad.png")] {
        assert_eq!(desk.post("move-file", json!({ "from": from, "to": to }))["unsaved"], false);
    }
    desk.act("save-all");
    let mut desk = desk.restarted();
    assert_eq!(scene(&desk), before);
    let users = desk.get("asset-users", json!({ "path": "assets/art/toad.png" }));
    assert!(users.to_string().contains(MAIN), "{users}");
}

#[test]
fn a_copy_made_while_the_editor_was_closed_is_told_by_its_age() {
    let Desk { editor, folder, .. } = Desk::new();
    drop(editor);
    // The time at which a file was made cannot be set.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    fs::copy(folder.path().join(CART), folder.path().join("assets/a.prefab.json")).unwrap();
    let mut desk = Desk::at(folder);
    assert_eq!(desk.act("rescan-assets")["changed"], 1);
    assert!(desk.read(CART).contains(&guid(200)));
    assert!(!desk.read("assets/a.prefab.json").contains(&guid(200)));
}
