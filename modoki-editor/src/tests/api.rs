use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use modoki::assets::Texture;

use super::*;

#[test]
fn scene_state_lists_filters_and_pages() {
    let mut desk = Desk::new();
    let all = desk.get("scene-state", json!({}));
    assert_eq!((&all["entityCount"], &all["scenePath"]), (&json!(6), &json!(MAIN)));
    let [yard, well] = [0, 1].map(|at| &all["entities"][at]);
    assert_eq!((&yard["parentId"], &well["parentId"]), (&json!(0), &yard["id"]));
    assert_eq!(well["traits"], json!(["EntityAttributes", "Transform", "Wishes"]));

    let one = desk.get(
        "scene-state",
        json!({ "name": "ELL", "full": "1", "world": "", "trait": "Transform" }),
    );
    let well = &one["entities"][0];
    assert_eq!(
        (&well["traits"]["Transform"]["sx"], &well["world"]["position"]),
        (&json!(1), &json!([10, 0, 3]))
    );
    for (condition, count) in
        [("Transform.x>=0", 4), ("Light.lightType = ambient", 1), ("EntityAttributes.name ~ CA", 1)]
    {
        assert_eq!(
            desk.get("scene-state", json!({ "where": condition }))["entityCount"],
            count,
            "{condition}"
        );
    }
    let ignored = desk.get("scene-state", json!({ "where": "Transfrom.x > 1" }));
    assert!(
        ignored["entityCount"] == 6
            && ignored["warnings"][0].as_str().unwrap().contains("Transform")
    );

    let ignored = desk.get("scene-state", json!({ "contacts": "1" }));
    assert!(ignored["warnings"][0].as_str().unwrap().contains("`contacts`"));

    let page = desk.get("scene-state", json!({ "limit": "2", "offset": "2" }));
    assert_eq!(
        (&page["entities"][0]["name"], &page["truncated"], &page["totalCount"]),
        (&json!("Crate"), &json!(true), &json!(6))
    );
    assert_eq!(desk.ask(false, "scene-state", json!({ "limit": "many" })).status, 400);
}

#[test]
fn a_wrong_request_is_told_what_is_wrong() {
    let mut desk = Desk::new();
    desk.refused("scene-stat", json!({}), 404, "did you mean `scene-state`");
    desk.refused("editor-action", json!({ "action": "eval" }), 400, "no action `eval`");
    desk.refused("step", json!({ "ticks": [] }), 400, "`step.ticks`");
    desk.refused("load-scene", json!({ "path": MAIN, "forse": true }), 400, "forse");
    desk.refused("undo", json!({ "count": 2 }), 400, "takes no `count`");
    assert_eq!(desk.ask(false, "undo", json!({})).status, 405);
    assert_eq!(desk.get("rescan-assets", json!({}))["ok"], true);
}

#[test]
fn the_schemas_know_the_games_own_code() {
    let mut desk = Desk::new();
    let speed = &desk.get("trait-schema", json!({}))["traits"]["Drift"]["fields"]["speed"];
    assert_eq!(
        speed,
        &json!({ "type": "number", "default": 0, "description": "Units a tick.", "min": -10.0, "max": 10.0 })
    );
    assert!(
        desk.get("game-introspect", json!({}))["actions"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == "clear")
    );
    assert!(
        desk.get("validate-scene", json!({ "path": MAIN }))["warnings"][0]
            .as_str()
            .unwrap()
            .contains("Wishes")
    );
    assert_eq!(desk.get("console-logs", json!({ "level": "warn" }))["logs"][0]["entity"], guid(2));
}

#[test]
fn a_picture_shows_an_entity_where_its_bounds_say_and_an_edit_at_once() {
    let mut desk = Desk::new();
    let screen =
        desk.get("layout-bounds", json!({ "name": "Crate" }))["entities"][0]["screen"].take();
    let middle = |at: &str, size: &str| {
        (screen[at].as_f64().unwrap() + screen[size].as_f64().unwrap() / 2.0) as usize / 4
    };
    let pixel = |desk: &mut Desk, camera: &str, at: usize| {
        let reply = desk.get("render-scene", json!({ "width": 320, "camera": camera }));
        let png =
            BASE64_STANDARD.decode(reply["dataUrl"].as_str().unwrap().split(',').nth(1).unwrap());
        Texture::decode(&png.unwrap()).unwrap().pixels()[at]
    };
    let (at, centre) = (middle("y", "h") * 320 + middle("x", "w"), 90 * 320 + 160);
    assert!(matches!(pixel(&mut desk, "game", at), [150..=255, 0..100, 0..100, 255]));
    desk.set("Crate", "Transform", json!({ "x": 500 }));
    assert_eq!(pixel(&mut desk, "game", at), [0, 0, 0, 255]);
    desk.post("focus-entity", json!({ "guid": "Crate" }));
    assert!(matches!(pixel(&mut desk, "editor", centre), [150..=255, 0..100, 0..100, 255]));
}

#[test]
fn a_misspelled_name_never_passes_for_an_empty_answer() {
    let mut desk = Desk::new();
    for (route, query, words) in [
        ("scene-state", json!({ "where": "Transform.y<abc" }), "`y` is a number"),
        ("scene-state", json!({ "where": "Transform.y=>2" }), "`>2` is not"),
        ("scene-state", json!({ "where": "EntityAttributes.nme=Well" }), "no field `nme`"),
        ("scene-state", json!({ "trait": "Transfrom" }), "`Transform`"),
        ("scan-assets", json!({ "type": "prefabs" }), "`prefab`"),
    ] {
        let warnings = desk.get(route, query)["warnings"].to_string();
        assert!(warnings.contains(words), "{warnings}");
    }
    assert_eq!(desk.get("scene-state", json!({ "trait": "Wishes" }))["warnings"], Json::Null);

    desk.refused("scene-state", json!({ "guid": "xx" }), 400, "`guid`");
    desk.refused("asset-users", json!({ "path": "assets/nope.png" }), 404, "nope.png");
    let both = json!({ "guid": { "guid": guid(3), "name": "Well" } });
    desk.refused("focus-entity", both, 400, "just one of");
    let remove =
        |name: &str| json!({ "ops": [{ "op": "removeTrait", "entity": "Well", "trait": name }] });
    desk.refused("scene-mutate", remove("Lihgt"), 200, "`Light`");
    assert_eq!(desk.post("scene-mutate", remove("Wishes"))["changed"], 1);
    desk.refused(
        "revert-overrides",
        json!({ "guid": "Cart", "trait": "Transfrom" }),
        400,
        "`Transform`",
    );
    let field = json!({ "guid": "Cart", "trait": "Transform", "field": "xx" });
    desk.refused("apply-overrides", field, 400, "`Transform.xx`");
}

#[test]
fn the_camera_keeps_what_is_left_out() {
    let mut desk = Desk::new();
    desk.post("set-camera", json!({ "orbit": { "distance": 30 } }));
    let camera = desk.post("set-camera", json!({ "orbit": { "yaw": 1 } }))["camera"].take();
    assert_eq!((&camera["distance"], &camera["yaw"]), (&json!(30.0), &json!(1.0)));
    desk.refused("set-camera", json!({ "orbit": { "distance": -3 } }), 400, "`distance`");
}

#[test]
fn the_list_of_routes_has_those_that_no_command_stands_for() {
    let listed = Desk::new().get("routes", json!({}));
    let params = |name: &str| {
        let found = listed["routes"].as_array().unwrap().iter().find(|it| it["route"] == name);
        found.unwrap()["params"]["properties"].clone()
    };
    assert_eq!(params("build")["stream"]["type"], "boolean");
    assert!(params("editor-action")["action"]["enum"].as_array().unwrap().contains(&json!("undo")));
}
