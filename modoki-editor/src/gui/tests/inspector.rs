use std::collections::BTreeMap;

use egui::{DragAndDrop, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use modoki::assets::EntryKind;
use modoki::ecs::{FieldValue, Value};
use modoki::glam::DVec2;
use modoki::model::Material;
use modoki::prelude::*;
use serde_json::{Value as Json, json};

use super::Rig;
use super::handling::*;
use crate::command::{Command, Op};
use crate::gui::desk::Dragged;
use crate::setup::GameEditor;
use crate::tests::{CART, MAIN, guid, yard};

const NONE: Modifiers = Modifiers::NONE;
const OAK: &str = "assets/oak.mat.json";

/// Has a field of every type.
#[derive(Component, Clone, Default)]
struct Trap {
    armed: bool,
    #[field(range = 0.0..=1.0)]
    chance: f64,
    #[field(angle)]
    tilt: f64,
    seed: u64,
    motto: String,
    glow: Color,
    bait: Bait,
    skin: AssetRef<Material>,
    victim: EntityRef,
    limit: Option<u32>,
    aim: DVec2,
    stages: Vec<Stage>,
    #[field(json_text)]
    corners: Vec<[f64; 2]>,
    extras: BTreeMap<String, Value>,
    #[field(read_only)]
    serial: u32,
    #[field(runtime_only)]
    catches: u32,
}

#[derive(FieldValue, Clone, Default)]
enum Bait {
    #[default]
    Cheese,
    PeanutButter,
}

#[derive(FieldValue, Clone, Default)]
struct Stage {
    delay: f64,
    sound: String,
}

/// The yard, with a material, and with `trap` on the crate. `only` is as for [`Rig::on`].
fn rig_with(trap: Json, only: Option<&str>) -> Rig {
    let folder = yard();
    let mut scene: Json =
        serde_json::from_slice(&std::fs::read(folder.path().join(MAIN)).unwrap()).unwrap();
    scene["entities"][2]["traits"]["Trap"] = trap;
    let oak = json!({ "id": guid(300), "color": "#804000", "grain": 7 });
    for (path, file) in [(MAIN, scene), (OAK, oak), ("project.config.json", json!({ "mine": 1 }))] {
        std::fs::write(folder.path().join(path), file.to_string()).unwrap();
    }
    modoki::gpu::Image::from_fn(modoki::gpu::PixelSize::new(1, 1), |_, _| [255; 4])
        .write_png(folder.path().join("assets/dot.png"))
        .unwrap();
    let setup = GameEditor::new(Game::new("traps").setup(|app| _ = app.register::<Trap>()));
    let mut rig =
        Rig::of(&setup, folder, only, [if only.is_some() { 340.0 } else { 1300.0 }, 1300.0]);
    select(&mut rig, &["Crate"]);
    rig
}

fn rig() -> Rig {
    rig_with(json!({}), Some("Inspector"))
}

/// A component as the document has it.
fn written(rig: &Rig, name: &str, component: &str) -> Json {
    let world = rig.editor().world();
    let authored = rig.editor().authored(world.guid(world.find_by_name(name).unwrap()).unwrap());
    json!(authored.unwrap().components.get(component))
}

fn field(rig: &Rig, name: &str, component: &str, path: &str) -> Value {
    let world = rig.editor().world();
    world.read_field(world.find_by_name(name).unwrap(), component, path).unwrap()
}

fn file(rig: &Rig, path: &str) -> Json {
    serde_json::from_slice(&std::fs::read(rig.state().folder.path().join(path)).unwrap()).unwrap()
}

#[track_caller]
fn shown(rig: &Rig, label: &str) -> String {
    rig.get_all_by_label(label).last().unwrap().value().unwrap()
}

fn set(rig: &mut Rig, name: &str, component: &str, fields: Json) {
    let ops = vec![Op::set(name, component, serde_json::from_value(fields).unwrap())];
    rig.command(Command::SceneMutate { path: None, ops, return_scene: false });
}

fn select_file(rig: &mut Rig, path: &str) {
    rig.command(Command::SetSelection { guids: Vec::new(), asset: Some(path.to_owned()) });
}

#[track_caller]
fn assert_same(ours: Json, expected: Json) {
    let value = |json| serde_json::from_value::<Value>(json).unwrap();
    assert_eq!(value(ours), value(expected));
}

#[test]
fn each_type_of_a_games_own_component_is_edited_with_one_undo_entry() {
    let mut rig = rig();
    click(&mut rig, "Armed");
    let typed = [
        ("Chance", "2*3"),
        ("Tilt", "90"),
        ("Seed", "18446744073709551615"),
        ("Motto", "Snap"),
        ("Glow", "ff8000"),
        ("Aim y", "-1.5"),
    ];
    typed.into_iter().for_each(|(label, text)| enter(&mut rig, label, text));
    ["Bait", "Peanut butter", "Limit is set", "Skin", "oak"]
        .into_iter()
        .for_each(|it| click(&mut rig, it));
    enter(&mut rig, "Victim", "whe");
    assert_eq!([shown(&rig, "Skin"), shown(&rig, "Victim")], ["oak", "Wheel"]);
    click(&mut rig, "Clear Victim");
    click(&mut rig, "Serial");
    assert!(!rig.ctx.text_edit_focused(), "it is read-only");
    assert!(!shows(&rig, "Catches"));
    rig.picture("inspector");

    let expected = json!({ "armed": true, "chance": 1, "tilt": std::f64::consts::FRAC_PI_2, "seed": u64::MAX,
        "motto": "Snap", "glow": 0xff8000, "aim": { "x": 0, "y": -1.5 }, "bait": "peanut-butter", "limit": 0,
        "skin": guid(300) });
    assert_same(written(&rig, "Crate", "Trap"), expected);
    assert_eq!(undo_all(&mut rig), 12);
}

#[test]
fn looking_and_tabbing_change_nothing() {
    let trap = json!({ "chance": 7.123_456_789_012_345, "tilt": 7.000_000_000_000_001, "seed": u64::MAX, "glow": 0x123457,
        "stages": [{ "delay": 1e-17 }], "corners": "[[0.1, 0.30000000000000004]]", "extras": { "a": "1" } });
    let mut rig = rig_with(trap, Some("Inspector"));
    let (revision, mut visited) = (rig.editor().revision(), Vec::new());
    click(&mut rig, "Name");
    for _ in 0..45 {
        key(&mut rig, NONE, Key::Tab);
        visited.extend(
            ["Chance", "Tilt", "Corners 0 y", "Extras a"]
                .into_iter()
                .filter(|it| rig.get_all_by_label(it).any(|it| it.is_focused())),
        );
    }
    assert_eq!(visited[..4], ["Chance", "Tilt", "Corners 0 y", "Extras a"]);
    click(&mut rig, "Tilt");
    key(&mut rig, NONE, Key::Enter);
    click(&mut rig, "Pick Glow");
    key(&mut rig, NONE, Key::Escape);
    assert_eq!(rig.editor().revision(), revision);
}

#[test]
fn a_drag_is_one_entry_and_escape_or_nonsense_takes_the_typing_back() {
    let mut rig = rig();
    let from = place(&rig, "Rotation y").center();
    drag(&mut rig, from, from + vec2(60.0, 0.0));
    assert_eq!(shown(&rig, "Rotation y"), "30");
    click(&mut rig, "Position x");
    write(&mut rig, "25");
    assert_eq!(field(&rig, "Crate", "Transform", "x"), 25.into(), "the scene follows the typing");
    key(&mut rig, NONE, Key::Escape);
    enter(&mut rig, "Position x", "3x");
    assert!(says(&rig, "`3x` is not a number"));
    enter(&mut rig, "Seed", "1-2");
    assert!(says(&rig, "a whole number from 0"));
    assert_eq!(undo_all(&mut rig), 1);
}

#[test]
fn the_colour_picker_keeps_the_hue_of_a_grey() {
    let mut rig = rig();
    click(&mut rig, "Pick Glow");
    let (hues, shades) = (place(&rig, "Hue"), place(&rig, "Shade"));
    drag(&mut rig, hues.center(), hues.center());
    drag(&mut rig, shades.center(), shades.right_top() + vec2(3.0, -3.0));
    rig.picture("colour");
    assert_eq!(shown(&rig, "Glow"), "#00ffff");
    assert_eq!(undo_all(&mut rig), 1);
}

#[test]
fn typing_that_is_left_by_selecting_another_goes_to_the_first() {
    let mut rig = rig_with(json!({}), None);
    click(&mut rig, "Name");
    write(&mut rig, "Chest");
    click(&mut rig, "Well");
    assert_eq!((selected(&rig), shown(&rig, "Name")), ("Well".into(), "Well".into()));
    assert!(rig.editor().world().find_by_name("Chest").is_some());
}

#[test]
fn lists_and_maps_grow_shrink_and_reorder_and_keep_unknown_keys() {
    let mut rig = rig_with(
        json!({ "stages": [{ "delay": 1, "mine": true }, { "delay": 2 }] }),
        Some("Inspector"),
    );
    enter(&mut rig, "Stages 0 Sound", "click");
    click(&mut rig, "Add to Stages");
    let (from, to) = (place(&rig, "Stages 0").center(), place(&rig, "Stages 2").center());
    drag(&mut rig, from, to);
    click(&mut rig, "Remove Stages 1");
    ["Add to Corners", "Add to Corners", "Add to Extras"]
        .into_iter()
        .for_each(|it| click(&mut rig, it));
    enter(&mut rig, "Corners 1 x", "4");
    choose(&mut rig, "Corners 1", "Move up");
    enter(&mut rig, "Extras new name", "tags");
    enter(&mut rig, "Extras tags", "[1, \"a\"]");
    rig.picture("lists");
    let mut trap = written(&rig, "Crate", "Trap");
    trap["corners"] = serde_json::from_str(trap["corners"].as_str().unwrap()).unwrap();
    let stages = json!([{ "delay": 2 }, { "delay": 1, "mine": true, "sound": "click" }]);
    assert_same(
        trap,
        json!({ "stages": stages, "corners": [[4, 0], [0, 0]], "extras": { "tags": [1, "a"] } }),
    );
}

#[test]
fn many_entities_show_what_differs_and_get_only_what_is_touched() {
    let mut rig = rig_with(json!({ "aim": { "x": 1 }, "armed": true }), Some("Inspector"));
    set(&mut rig, "Yard", "Trap", json!({ "aim": { "x": 2 } }));
    select(&mut rig, &["Crate", "Yard"]);
    assert_eq!(
        ["Position x", "Position y", "Aim x", "Aim y"].map(|it| shown(&rig, it)),
        ["mixed", "0", "mixed", "0"]
    );
    assert!(says(&rig, "1 component is on only some") && !shows(&rig, "Mesh"));
    rig.picture("many");
    enter(&mut rig, "Position y", "5");
    enter(&mut rig, "Aim y", "3");
    click(&mut rig, "Armed");
    assert_same(written(&rig, "Yard", "Transform"), json!({ "x": 10, "y": 5 }));
    for (name, x) in [("Crate", 1), ("Yard", 2)] {
        assert_same(
            written(&rig, name, "Trap"),
            json!({ "aim": { "x": x, "y": 3 }, "armed": true }),
        );
    }
    assert_eq!(undo_all(&mut rig), 4);
}

#[test]
fn components_are_added_reset_pasted_and_removed_unknown_ones_too() {
    let mut rig = rig_with(json!({ "seed": 3, "sead": 4 }), Some("Inspector"));
    assert!(says(&rig, "sead"));
    choose(&mut rig, "Trap", "Copy values");
    choose(&mut rig, "Trap", "Reset");
    assert_eq!(field(&rig, "Crate", "Trap", "seed"), 0.into());

    select(&mut rig, &["Well"]);
    assert!(says(&rig, "\"left\": 3"));
    click(&mut rig, "Add component");
    rig.picture("add");
    finish(&mut rig, "tra");
    choose(&mut rig, "Trap", "Paste values");
    assert_same(written(&rig, "Well", "Trap"), json!({ "seed": 3 }));
    ["Remove Wishes", "Trap menu", "Remove component"]
        .into_iter()
        .for_each(|it| click(&mut rig, it));
    assert_eq!(["Trap", "Wishes"].map(|it| written(&rig, "Well", it)), [Json::Null, Json::Null]);
}

#[test]
fn an_added_component_is_scrolled_into_view() {
    let mut rig = Rig::on(yard(), Some("Inspector"), [340.0, 420.0]);
    select(&mut rig, &["Yard"]);
    click(&mut rig, "Add component");
    finish(&mut rig, "collider2d");
    rig.settle();
    rig.picture("added");
    // Unscrolled, it would start below 200.
    assert!((90.0..160.0).contains(&place(&rig, "Collider 2D").top()));
}

#[test]
fn overrides_are_marked_reverted_and_applied() {
    let mut rig = rig();
    select(&mut rig, &["Wheel"]);
    assert!(!shows(&rig, "Revert Position"));
    set(&mut rig, "Wheel", "Transform", json!({ "x": 2, "y": 3, "sx": 4, "ry": 1 }));
    rig.picture("overrides");
    click(&mut rig, "Revert Position");
    assert_same(written(&rig, "Wheel", "Transform"), json!({ "y": 1, "sx": 4, "ry": 1 }));
    choose(&mut rig, "Scale", "Apply to prefab");
    assert_same(
        file(&rig, CART)["entities"][1]["traits"]["Transform"].clone(),
        json!({ "y": 1, "sx": 4 }),
    );
    choose(&mut rig, "Transform", "Revert to prefab");
    assert!(!shows(&rig, "Revert Rotation"));
    assert_eq!(undo_all(&mut rig), 4);

    select(&mut rig, &["Wheel"]);
    set(&mut rig, "Wheel", "Trap", json!({ "seed": 1 }));
    ["Overrides", "Apply all to prefab", "Trap menu", "Remove component"]
        .into_iter()
        .for_each(|it| click(&mut rig, it));
    assert!(file(&rig, CART).to_string().contains("Trap") && !shows(&rig, "Seed"));
    click(&mut rig, "Bring back Trap");
    assert_eq!(shown(&rig, "Seed"), "1");
    rig.command(Command::DeleteEntities { guids: None });
    select(&mut rig, &["Cart"]);
    rig.picture("removed");
    click(&mut rig, "Bring back Wheel");
    assert!(rig.editor().world().find_by_name("Wheel").is_some());
}

#[test]
fn drops_reach_a_field_even_if_their_press_has_selected_something_else() {
    let mut rig = rig_with(json!({}), None);
    let (from, to) = (place(&rig, "Well").center(), place(&rig, "Victim").center());
    drag(&mut rig, from, to);
    for label in ["Victim", "Skin"] {
        let (from, to) = (egui::pos2(700.0, 8.0), place(&rig, label).center());
        hold(&mut rig, from);
        select_file(&mut rig, OAK);
        let (path, guid) = (OAK.to_owned(), guid(300).parse().unwrap());
        DragAndDrop::set_payload(
            &rig.ctx,
            Dragged::Asset { path, guid, kind: EntryKind::Material },
        );
        carry(&mut rig, from, to);
    }
    assert_same(written(&rig, "Crate", "Trap"), json!({ "victim": guid(2), "skin": guid(300) }));
    click(&mut rig, "Fold Yard");
    click(&mut rig, "Show where Well is");
    assert!(shows(&rig, "Fold Yard") && selected(&rig) == "Crate");
}

#[test]
fn a_running_game_shows_live_values_and_takes_tweaks() {
    let mut rig = rig();
    rig.command(Command::Step { ticks: None, seed: None });
    let world = rig.state_mut().editor.shown_mut().world_mut();
    world.write_field(world.find_by_name("Crate").unwrap(), "Trap", "catches", 6).unwrap();
    rig.settle();
    assert_eq!(shown(&rig, "Catches"), "6");
    enter(&mut rig, "Seed", "12");
    click(&mut rig, "Seed");
    write(&mut rig, "99");
    key(&mut rig, NONE, Key::Escape);
    assert_eq!(field(&rig, "Crate", "Trap", "seed"), 12.into());
    rig.command(Command::Stop);
    assert!(shown(&rig, "Seed") == "0" && !rig.editor().is_unsaved());
}

#[test]
fn every_stock_component_fits_a_narrow_panel_and_is_not_changed_by_being_shown() {
    let mut rig = rig();
    let names: Vec<_> = rig.editor().world().registry().iter().map(|it| it.name()).collect();
    for name in names.into_iter().filter(|it| *it != "PrefabInstance") {
        select(&mut rig, &["Yard"]);
        set(&mut rig, "Yard", name, json!({}));
        let revision = rig.editor().revision();
        rig.settle();
        assert!(place(&rig, "Add component").right() <= 340.0, "{name}");
        assert_eq!(rig.editor().revision(), revision, "{name}");
        undo_all(&mut rig);
    }
    set(&mut rig, "Yard", "UIElement", json!({ "width": 5 }));
    select(&mut rig, &["Yard"]);
    ["Width unit", "vw"].into_iter().for_each(|it| click(&mut rig, it));
    assert_eq!(place(&rig, "Width").center().y, place(&rig, "Width unit").center().y);
    assert_same(written(&rig, "Yard", "UIElement"), json!({ "width": 5, "widthUnit": "vw" }));
}

#[test]
fn materials_and_sidecars_get_only_the_key_that_was_touched() {
    let mut rig = rig();
    select_file(&mut rig, OAK);
    assert_eq!(shown(&rig, "Color"), "#804000");
    click(&mut rig, "Surface");
    enter(&mut rig, "Roughness", "0.25");
    enter(&mut rig, "Texture", "dot");
    rig.picture("material");
    let dot = rig.editor().manifest().at("dot.png").unwrap().guid().to_string();
    let oak = json!({ "id": guid(300), "color": "#804000", "grain": 7, "roughness": 0.25, "texture": dot });
    assert_same(file(&rig, OAK), oak);

    select_file(&mut rig, "assets/dot.png");
    ["Filter", "Nearest", "Type", "UI"].into_iter().for_each(|it| click(&mut rig, it));
    enter(&mut rig, "Left", "12");
    assert_eq!(shown(&rig, "Wrap S"), "Clamp");
    let meta = json!({ "version": 2, "id": dot, "type": "ui", "texture": { "filter": "nearest" }, "border": { "l": 12 } });
    assert_same(file(&rig, "assets/dot.png.meta.json"), meta);
    assert_eq!(undo_all(&mut rig), 5);

    std::fs::write(rig.state().folder.path().join(OAK), "{ oops").unwrap();
    select_file(&mut rig, OAK);
    assert!(says(&rig, "oak.mat.json:1") || says(&rig, "line 1"));
    select_file(&mut rig, CART);
    click(&mut rig, "Open");
    assert!(rig.editor().prefab_root().is_some());
}

#[test]
fn the_projects_settings_are_edited_and_checked() {
    let mut rig = rig();
    rig.set_size(vec2(340.0, 1700.0));
    select_file(&mut rig, "project.config.json");
    enter(&mut rig, "Width", "640");
    enter(&mut rig, "jump", "KeyJ, Nonesuch");
    assert!(says(&rig, "Nonesuch"));
    enter(&mut rig, "jump", "KeyJ, PadSouth");
    enter(&mut rig, "lookX", "KeyQ -1, KeyE");
    enter(&mut rig, "lookX", "KeyE 2");
    ["Shadows", "Add a layer", "What Layer meets", "Default"]
        .into_iter()
        .for_each(|it| click(&mut rig, it));
    rig.picture("settings");
    let expected = json!({ "mine": 1, "window": { "width": 640 }, "rendering": { "three": { "shadows": false } },
        "input": { "buttons": { "jump": ["KeyJ", "PadSouth"] }, "axes": { "lookX": { "KeyE": 2 } } },
        "physics": { "layers": ["Default", "Layer"], "collisionMatrix": [0xfffd, 0xfffe] } });
    assert_same(file(&rig, "project.config.json"), expected);
}

#[test]
fn values_of_the_wrong_type_are_shown_as_json_and_can_be_mended() {
    let mut rig = rig();
    let oak = json!({ "id": guid(300), "type": 5, "color": [], "texture": {}, "textureUv": "x", "roughness": "high" });
    let config = json!({ "window": 3, "content": { "scenes": [7, { "guid": "main" }] }, "input": [], "physics": { "layers": 1 } });
    for (path, json) in [(OAK, oak), ("project.config.json", config)] {
        std::fs::write(rig.state().folder.path().join(path), json.to_string()).unwrap();
    }
    select_file(&mut rig, "project.config.json");
    assert_eq!([shown(&rig, "Width"), shown(&rig, "Scenes 1 GUID")], ["1280", "main"]);
    select_file(&mut rig, OAK);
    assert_eq!(shown(&rig, "Roughness"), "\"high\"");
    enter(&mut rig, "Roughness", "0.5");
    assert_eq!((&file(&rig, OAK)["roughness"], &file(&rig, OAK)["type"]), (&json!(0.5), &json!(5)));
}
