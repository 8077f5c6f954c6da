use std::fs;
use std::path::Path;

use egui::{DragAndDrop, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use modoki::assets::{EntryKind, GuidStatus, write_atomically};
use modoki::ecs::{Guid, Record};
use modoki::gpu::Image;
use serde_json::{Value as Json, json};

use super::Rig;
use super::hands::*;
use crate::command::Command;
use crate::gui::desk::{Cue, Dragged};
use crate::tests::{CART, MAIN, guid, yard};

const SHEET: &str = "assets/sheet.png";
const PAINT: &str = "assets/paint.mat.json";
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn put(root: &Path, path: &str, file: Json) {
    write_atomically(root.join(path), file.to_string().as_bytes()).unwrap();
}

/// Three cells of 32 pixels, and 4 to spare.
fn put_sheet(file: &Path, colors: [[u8; 4]; 3]) {
    Image::from_fn((100, 32), |x, _| colors[(x as usize / 32).min(2)]).write_png(file).unwrap();
}

fn rig_with(prepare: impl FnOnce(&Path)) -> Rig {
    let folder = yard();
    put_sheet(&folder.path().join(SHEET), [RED, GREEN, BLUE]);
    put(folder.path(), PAINT, json!({ "id": guid(300), "color": 0xff0000 }));
    fs::create_dir_all(folder.path().join("assets/empty/deeper")).unwrap();
    prepare(folder.path());
    Rig::on(folder, Some("Assets"), [900.0, 620.0])
}

fn rig() -> Rig {
    rig_with(|_| {})
}

fn tiles(rig: &Rig) -> Vec<String> {
    rig.query_all_by_role(Role::ListItem).filter_map(|it| it.accesskit_node().label()).collect()
}

fn exists(rig: &Rig, path: &str) -> bool {
    rig.editor().root().join(path).exists()
}

fn guid_at(rig: &Rig, path: &str) -> Guid {
    rig.editor().manifest().at(path).unwrap().guid()
}

/// Which of red, green and blue stands out in the middle of a tile's picture.
fn hue_of(rig: &mut Rig, tile: &str) -> Option<usize> {
    let at = rect_of(rig, tile).center_top() + vec2(0.0, 36.0);
    let pixel = rig.picture("assets").pixel(at.x as u32, at.y as u32).map(i32::from);
    (0..3).find(|&own| (0..3).all(|other| other == own || pixel[own] > pixel[other] + 90))
}

#[test]
fn folders_are_browsed_by_tree_tile_and_key_and_a_search_covers_them_all() {
    let mut rig = rig();
    assert_eq!(tiles(&rig), ["empty", "prefabs", "scenes", "paint.mat.json", "sheet.png"]);
    click(&mut rig, "Unfold assets/empty");
    click(&mut rig, "assets/empty/deeper");
    assert!(shows(&rig, "This folder is empty"));
    assert_eq!(rig.state().shell.shared.asset_folder, "assets/empty/deeper");
    press(&mut rig, Modifiers::NONE, Key::Backspace);
    assert_eq!(tiles(&rig), ["deeper"]);
    click(&mut rig, "Go to assets");
    for key in [Key::ArrowRight, Key::ArrowRight, Key::Enter, Key::End] {
        press(&mut rig, Modifiers::NONE, key);
    }
    assert_eq!(rig.editor().selected_asset(), Some(CART));

    press(&mut rig, Modifiers::COMMAND, Key::F);
    write(&mut rig, "JSON ai");
    assert_eq!(tiles(&rig), ["main.scene.json", "paint.mat.json"]);
    click(&mut rig, "Filter by kind");
    choose(&mut rig, "Scene (1)");
    assert_eq!(tiles(&rig), ["main.scene.json"]);
    menu_of(&mut rig, "main.scene.json", "Show in its folder");
    assert_eq!(rig.state().shell.shared.asset_folder, "assets/scenes");

    fs::create_dir(rig.editor().root().join("assets/scenes/from outside")).unwrap();
    until(&mut rig, |rig| tiles(rig) == ["from outside", "main.scene.json"]);
    double_click(&mut rig, "from outside");
    fs::remove_dir(rig.editor().root().join("assets/scenes/from outside")).unwrap();
    until(&mut rig, |rig| tiles(rig) == ["main.scene.json"]);
}

#[test]
fn an_effect_that_is_made_in_the_2d_view_is_in_pixels() {
    let mut rig = rig();
    rig.state_mut().editor.view.mode = crate::scene_view::ViewMode::Plane;
    click(&mut rig, "Create an asset");
    choose(&mut rig, "Particle");
    enter(&mut rig, "sparks");
    let effect = rig.editor().read_asset("assets/sparks.particle.json").unwrap();
    assert_eq!(effect.get("space").and_then(|it| it.as_str()), Some("2d"));
    assert!(effect.get("startSize").and_then(|it| it.get("min")?.as_f64()).unwrap() > 1.0);
}

#[test]
fn what_is_created_is_named_at_once_and_a_bad_name_changes_nothing() {
    let mut rig = rig();
    for (entry, name, path) in [
        ("Folder", "levels", "assets/levels"),
        ("Scene", "cave", "assets/cave.scene.json"),
        ("Material", "moss", "assets/moss.mat.json"),
        ("Wave", "first", "assets/first.wave.json"),
    ] {
        click(&mut rig, "Create an asset");
        choose(&mut rig, entry);
        enter(&mut rig, name);
        assert_eq!(rig.editor().selected_asset(), Some(path));
    }
    let before = guid_at(&rig, "sheet.png");
    click(&mut rig, "moss.mat.json");
    for (name, complaint) in [("a/b", "cannot be a name"), ("paint", "is there already")] {
        press(&mut rig, Modifiers::NONE, Key::F2);
        enter(&mut rig, name);
        assert!(shows(&rig, complaint) && exists(&rig, "assets/moss.mat.json"));
    }
    press(&mut rig, Modifiers::NONE, Key::F2);
    write(&mut rig, "never");
    press(&mut rig, Modifiers::NONE, Key::Escape);
    assert!(exists(&rig, "assets/moss.mat.json"));
    menu_of(&mut rig, "sheet.png", "Rename");
    enter(&mut rig, "frog");
    assert_eq!(guid_at(&rig, "frog.png"), before);
    assert_eq!(menu_of(&mut rig, "frog.png", "Copy GUID"), Some(before.to_string()));

    double_click(&mut rig, "cave.scene.json");
    assert_eq!(rig.editor().path(), Some("assets/cave.scene.json"));
    double_click(&mut rig, "prefabs");
    double_click(&mut rig, "cart.prefab.json");
    assert_eq!(rig.editor().path(), Some(CART));
}

#[test]
fn a_drag_keeps_the_selection_and_moves_all_that_is_marked_as_one_step() {
    let mut rig = rig();
    let well: Guid = guid(2).parse().unwrap();
    rig.command(Command::SetSelection { guids: vec![well.into()], asset: None });
    let (from, to) =
        (rect_of(&rig, "paint.mat.json").center(), rect_of(&rig, "sheet.png").center());
    drag(&mut rig, from, to);
    let (path, guid, kind) = (PAINT.to_owned(), guid(300).parse().unwrap(), EntryKind::Material);
    assert_eq!(
        *DragAndDrop::payload::<Dragged>(&rig.ctx).unwrap(),
        Dragged::Asset { path, guid, kind }
    );
    assert!(shows(&rig, "  paint.mat.json"), "the pointer carries its name");
    rig.drop_at(to);
    rig.settle();
    assert!(rig.editor().selection() == [well] && rig.editor().undo_labels()[0].is_none());

    click(&mut rig, "paint.mat.json");
    click_with(&mut rig, "sheet.png", Modifiers::COMMAND);
    drag_onto(&mut rig, "sheet.png", "empty");
    assert!(
        exists(&rig, "assets/empty/paint.mat.json")
            && exists(&rig, "assets/empty/sheet.png.meta.json")
    );
    press(&mut rig, Modifiers::COMMAND, Key::Z);
    assert!(exists(&rig, PAINT) && exists(&rig, SHEET));

    drag_onto(&mut rig, "empty", "assets/empty");
    assert!(rig.editor().undo_labels()[0].is_none());
    drag_onto(&mut rig, "assets/empty", "assets/scenes");
    assert!(exists(&rig, "assets/scenes/empty/deeper"));
}

#[test]
fn deleting_asks_only_if_something_uses_it() {
    let mut rig = rig();
    click(&mut rig, "paint.mat.json");
    click_with(&mut rig, "sheet.png", Modifiers::SHIFT);
    press(&mut rig, Modifiers::COMMAND, Key::D);
    assert_ne!(guid_at(&rig, "paint 2.mat.json"), guid_at(&rig, "paint.mat.json"));
    assert!(exists(&rig, "assets/sheet 2.png"));
    press(&mut rig, Modifiers::NONE, Key::Delete);
    assert_eq!(tiles(&rig)[3..], ["paint.mat.json", "sheet.png"]);

    menu_of(&mut rig, "prefabs", "Move to the trash");
    assert!(shows(&rig, &format!("  {MAIN}")));
    press(&mut rig, Modifiers::COMMAND, Key::Z);
    assert!(!exists(&rig, "assets/sheet 2.png"), "a dialog holds back the shortcuts");
    press(&mut rig, Modifiers::NONE, Key::Escape);
    assert!(exists(&rig, CART) && !shows(&rig, "Delete anyway"));
    menu_of(&mut rig, "prefabs", "Find users");
    choose(&mut rig, &format!("  {MAIN}"));
    assert_eq!(tiles(&rig), ["main.scene.json"]);
    menu_of(&mut rig, "assets/prefabs", "Move to the trash");
    click(&mut rig, "Delete anyway");
    assert!(!exists(&rig, CART));
    rig.command(Command::Undo);
    assert!(exists(&rig, CART));
}

#[test]
fn entities_that_are_dropped_become_prefabs() {
    let mut rig = rig();
    let (from, to) = (egui::pos2(600.0, 10.0), rect_of(&rig, "empty").center());
    drag(&mut rig, from, to);
    DragAndDrop::set_payload(
        &rig.ctx,
        Dragged::Entities([1, 2, 3].map(|it| guid(it).parse().unwrap()).into()),
    );
    rig.drop_at(to);
    rig.settle();
    assert_eq!(tiles(&rig), ["deeper", "Crate.prefab.json", "Yard.prefab.json"]);
}

#[test]
fn a_file_is_imported_by_its_path_and_a_wrong_one_is_explained() {
    let (mut rig, outside) = (rig(), tempfile::tempdir().unwrap());
    let file = outside.path().join("frog.png");
    click(&mut rig, "assets/empty");
    click(&mut rig, "Import a file");
    enter(&mut rig, &format!("\"{}\"", file.display()));
    assert!(shows(&rig, "is no file"));
    put_sheet(&file, [GREEN; 3]);
    press(&mut rig, Modifiers::NONE, Key::Enter);
    assert_eq!(rig.editor().selected_asset(), Some("assets/empty/frog.png"));
}

#[test]
fn a_copied_guid_is_reported_and_repaired() {
    let mut rig = rig();
    let root = rig.editor().root().to_owned();
    fs::copy(root.join(PAINT), root.join("assets/empty/copy.mat.json")).unwrap();
    until(&mut rig, |rig| shows(rig, "copy.mat.json has the GUID of another file"));
    click(&mut rig, "Show");
    assert_eq!(tiles(&rig), ["deeper", "copy.mat.json"]);
    rig.picture("assets-copy");
    click(&mut rig, "Give it a new one");
    let copy = rig.editor().manifest().at("empty/copy.mat.json").unwrap();
    assert!(copy.guid_status() == GuidStatus::Stored && !shows(&rig, "GUID of another"));
    assert_eq!(guid_at(&rig, "paint.mat.json").to_string(), guid(300));
}

#[test]
fn thumbnails_show_the_assets_and_follow_what_those_are_made_of() {
    let prefab = |number, traits: Json| {
        json!({ "formatVersion": 1, "id": guid(number), "rootLocalId": 1,
                "entities": [{ "localId": 1, "name": "It", "traits": traits }] })
    };
    let mut rig = rig_with(|root| {
        let far = json!({ "x": 500, "sx": 40, "sy": 40, "sz": 40 });
        let solid = json!({ "Transform": far, "Renderable3DPrimitive": { "material": guid(300) } });
        put(root, "assets/box.prefab.json", prefab(301, solid));
        let flat =
            json!({ "Transform": far, "Renderable2D": { "sprite": "circle", "color": 0x00ff00 } });
        put(root, "assets/coin.prefab.json", prefab(302, flat));
        fs::write(root.join("assets/torn.png"), "no image").unwrap();
    });
    let all = ["paint.mat.json", "box.prefab.json", "coin.prefab.json", "sheet.png"];
    until(&mut rig, |rig| all.map(|tile| hue_of(rig, tile)) == [0, 0, 1, 1].map(Some));
    rig.command(Command::AssetWrite {
        path: PAINT.into(),
        data: Record::from_iter([("color", 0x0000ff)]),
    });
    put_sheet(&rig.editor().root().join(SHEET), [RED; 3]);
    until(&mut rig, |rig| all.map(|tile| hue_of(rig, tile)) == [2, 2, 1, 0].map(Some));
    rig.get_by_label("torn.png").hover();
    until(&mut rig, |rig| shows(rig, "PNG"));
}

#[test]
fn a_sheet_is_sliced_and_chosen_cells_become_a_flipbook() {
    let mut rig = rig();
    menu_of(&mut rig, "sheet.png", "Slice into sprites");
    until(&mut rig, |rig| shows(rig, "16 sprites of 25 × 8"));
    click(&mut rig, "By cell size");
    for label in ["Cell width", "Cell height"] {
        rig.get_by_role_and_label(Role::SpinButton, label).click();
        rig.settle();
        enter(&mut rig, "32");
    }
    assert!(shows(&rig, "3 sprites of 32 × 32") && shows(&rig, "4 pixels on the right"));
    rig.picture("assets-slicer");
    choose(&mut rig, "Slice and make a flipbook");
    let last = rig.editor().manifest().at("sheet.png#sheet_2").unwrap().slice().unwrap();
    assert_eq!(last.rect, Some([64.0, 0.0, 32.0, 32.0]));

    until(&mut rig, |rig| shows(rig, "The sheet"));
    rig.settle();
    let sheet = rect_of(&rig, "The sheet");
    for across in [0.8, 0.5, 0.1, 0.5] {
        click_at(
            &mut rig,
            sheet.lerp_inside([across, 0.5]),
            PointerButton::Primary,
            Modifiers::NONE,
        );
    }
    for (frame, color) in [("Frame 1 of 2", BLUE), ("Frame 2 of 2", RED)] {
        until(&mut rig, |rig| shows(rig, frame));
        let at = rect_of(&rig, frame).center();
        assert_eq!(rig.picture("assets-flipbook").pixel(at.x as u32, at.y as u32), color);
    }
    click(&mut rig, "Make the flipbook");
    let file = fs::read(rig.editor().root().join("assets/sheet.spriteanim.json")).unwrap();
    let frames = ["sheet.png#sheet_2", "sheet.png#sheet_0"].map(|it| guid_at(&rig, it).to_string());
    assert_eq!(
        serde_json::from_slice::<Json>(&file).unwrap()["clips"]["idle"]["frames"],
        json!(frames)
    );

    let sprites = ["sheet_0", "sheet_1", "sheet_2"];
    until(&mut rig, |rig| sprites.map(|tile| hue_of(rig, tile)) == [0, 1, 2].map(Some));
    click(&mut rig, "Hide the 3 sprites of sheet.png");
    assert!(!shows(&rig, "sheet_1"));
    rig.state_mut().shell.shared.cues.push(Cue::RevealAsset(format!("{SHEET}#sheet_1")));
    rig.settle();
    click(&mut rig, "sheet_1");
    assert_eq!(rig.editor().selected_asset(), Some("assets/sheet.png#sheet_1"));
}

#[test]
fn of_many_assets_only_those_in_view_are_laid_out_and_a_cue_finds_any() {
    let mut rig = rig_with(|root| {
        (0..2000).for_each(|it| {
            fs::write(root.join(format!("assets/empty/note {it}.txt")), "").unwrap()
        });
    });
    rig.state_mut().shell.shared.cues.push(Cue::RevealAsset("assets/empty/note 1500.txt".into()));
    rig.settle();
    assert!(tiles(&rig).len() < 80);
    assert!(rig.ctx.content_rect().contains_rect(rect_of(&rig, "note 1500.txt")));
    assert_eq!(rig.editor().selected_asset(), None);
    rig.set_size(vec2(240.0, 300.0));
    rig.settle();
    rig.picture("assets-narrow");
    assert!(tiles(&rig).iter().all(|name| name.starts_with("note 14")), "it keeps its place");
    press(&mut rig, Modifiers::NONE, Key::ArrowRight);
    assert!(rig.ctx.content_rect().contains_rect(rect_of(&rig, "note 1501.txt")));
}
