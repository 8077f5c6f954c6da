//! What earlier releases saved, and programs written for them. See `tests/compat/README.md`.

// No later style, lint or deprecation may ask for an edit of them.
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "../compat/0.1/programs/mod.rs"]
mod programs_of_0_1;

use std::fs;
use std::path::{Path, PathBuf};

use modoki::assets::{AssetSource, PackSource};
use modoki::gpu::Image;
use modoki::model::AnimSet;
use modoki::prelude::*;
use serde_json::{Value as Json, json};

use crate::editor::headless;
use crate::shipping::Rig;
use crate::support::display::Display;
use crate::support::{Folder, assert_contains, finish, named, repository};

/// Each frozen file, by its path below `tests/compat`, with its bytes.
fn frozen_files() -> Vec<(String, Vec<u8>)> {
    let root = repository().join("tests/compat");
    let inside = |folder: &Path| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let mut waiting: Vec<PathBuf> = inside(&root).filter(|path| path.is_dir()).collect();
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(inside(&path));
        } else {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            files.push((name, fs::read(path).unwrap()));
        }
    }
    files.sort();
    files
}

fn of_0_1(path: &str) -> Vec<u8> {
    fs::read(repository().join("tests/compat/0.1").join(path)).unwrap()
}

/// So that no fault of the engine can touch the originals.
fn copy_of_0_1() -> Folder {
    let folder = Folder::with(&[]);
    copy("0.1/", &folder, "");
    folder
}

fn copy(from: &str, folder: &Folder, to: &str) {
    for (path, bytes) in frozen_files() {
        if let Some(rest) = path.strip_prefix(from) {
            folder.write(&format!("{to}{rest}"), bytes);
        }
    }
}

#[test]
fn no_frozen_file_is_edited_added_or_removed() {
    let line =
        |(path, bytes): (String, Vec<u8>)| format!("{:08x} {path}\n", crc32fast::hash(&bytes));
    let found: String = frozen_files().into_iter().map(line).collect();
    let pinned = include_str!("../compat/checksums.txt");
    assert!(found == pinned, "mend the engine, and not the frozen files. They are now:\n{found}");
}

#[test]
fn the_project_of_0_1_loads_with_no_warning_and_is_canonical() {
    let folder = copy_of_0_1();
    finish(&mut folder.modoki("check project --deny-warnings"), 0);
    finish(&mut folder.modoki("fmt project --check"), 0);
    let [menu, yard] =
        ["", "--scene yard"].map(|it| folder.dump(&format!("project --frames 2 {it}")));
    assert_eq!([&menu["warnings"], &yard["warnings"]], [&json!([]); 2]);
    assert_eq!(named(&menu, "Name")["rect"], json!([0, 0, 200, 30]));

    // Members' GUIDs are in no file, and other scenes may refer to them.
    assert_eq!(named(&yard, "Back hub")["guid"], "343fe190-fb0d-69bf-8e93-1d925f0e48f1");
    let target = &named(&yard, "Bright lamp")["traits"]["Light"]["shadowFollowTarget"];
    assert_eq!(target, "246b7176-577c-e625-1df1-1e54b7faa9bb");
    assert_eq!(named(&yard, "Front hub")["guid"], *target);
    assert_eq!(named(&yard, "Front wheel")["traits"].get("Renderable3DPrimitive"), None);
}

#[test]
fn the_scenario_of_0_1_passes() {
    assert_contains(&finish(&mut copy_of_0_1().modoki("test project"), 0).stdout, "1 passed");
}

/// Another version only warns of hashes that differ, so the outcome is checked too.
#[test]
fn the_recording_of_0_1_replays() {
    let dump = copy_of_0_1().dump("project --replay played.jsonl");
    let field = |entity, field: &str| named(&dump, entity)["traits"]["UIElement"][field].clone();
    assert_eq!(
        json!([
            dump["tick"],
            field("Name", "text"),
            field("Volume", "rangeValue"),
            field("Secret", "isVisible")
        ]),
        json!([55, "Ada", 39, true])
    );
}

#[test]
fn the_prefs_of_0_1_are_read() {
    let (display, folder) = (Display::start(), copy_of_0_1());
    let saved = fs::read(folder.path("prefs.json")).unwrap();
    folder.write("data/modoki/org.modoki.frozen/prefs.json", &saved);
    // Only a run in a window reads the player's prefs, and a recording starts with what it read.
    display.show(&mut folder.modoki("run project --frames 5 --record new.jsonl")).finish(0);
    let recording = std::io::Cursor::new(fs::read(folder.path("new.jsonl")).unwrap());
    let prefs = json!(modoki::input::Replay::open(recording).unwrap().start().prefs);
    assert_eq!(
        json!([
            prefs["audio"]["audioMusic"].as_f64(),
            prefs["best"],
            prefs["name"],
            prefs["seen"][0]
        ]),
        json!([39.0, u64::MAX, "Zoë", true])
    );
    assert!(prefs["seen"][2].get("$cash").is_some(), "{prefs}");
}

#[test]
fn the_shader_and_the_animset_of_0_1_work() -> TestResult {
    let folder = copy_of_0_1();
    let dump = folder.dump("shaded --frames 2 --size 64x64 --screenshot cube.png");
    assert_eq!(dump["warnings"], json!([]));
    let [red, green, blue, _] = Image::read_png(folder.path("cube.png"))?.pixel(32, 32);
    assert!(green > 150 && red.max(blue) < green - 40, "{red} {green} {blue}");

    let mut test = Harness::new(&Game::new("shaded").project(folder.path("shaded")))?;
    let mut assets = test.app_mut().world_mut().resource_mut::<Assets>().unwrap();
    let (owner, moves) = (assets.new_owner(), assets.manifest().reference("moves.animset.json")?);
    owner.acquire(&moves);
    assert!(assets.wait(&owner).is_empty());
    let jump = &assets.get::<AnimSet>(&moves).unwrap().clips[0];
    assert_eq!((&*jump.name, jump.speed, jump.looping), ("Jump", 1.5, false));
    Ok(())
}

/// Files leave defaults out, so a default that changed would change what they mean.
#[test]
fn an_editor_has_the_defaults_and_the_unsaved_work_of_0_1() {
    let folder = Folder::with(&[]);
    copy("0.1/project/", &folder, "");
    copy("0.1/editor/", &folder, ".modoki/");
    let (editor, api) = headless(&folder);
    let schema = api.get("trait-schema");
    let frozen: Json = serde_json::from_slice(&of_0_1("defaults.json")).unwrap();
    for (component, fields) in frozen.as_object().unwrap() {
        assert!(schema["traits"][component].is_object(), "{component} is gone");
        for (field, default) in fields.as_object().unwrap() {
            let now = &schema["traits"][component]["fields"][field];
            assert!(now.is_object() && now["default"] == *default, "{component}.{field}: {now}");
        }
    }
    api.post("recover", json!({}));
    assert_eq!(api.get("scene-state?name=Unsaved")["entityCount"], 1);
    editor.kill();
}

#[test]
fn an_editor_opens_with_the_preferences_of_0_1() {
    const FILE: &str = "data/modoki/editor.json";
    let (folder, display) = (copy_of_0_1(), Display::of_size(1440, 860));
    folder.write(FILE, of_0_1("preferences.json"));
    let editor = display.show(&mut folder.modoki("edit project"));
    let window = display.window(" - ");
    assert_contains(&display.xdotool(&format!("getwindowgeometry {window}")), "1210x770");
    editor.terminate().finish(0);

    let text = fs::read_to_string(folder.path(FILE)).unwrap();
    let saved: Json = serde_json::from_str(&text).unwrap();
    assert_eq!((&saved["zoom"], &saved["recent"][1]), (&json!(1.1), &json!("/srv/games/hopper")));
    assert!(text.contains("Console") && !text.contains("Profiler"), "{text}");
}

#[test]
fn a_build_takes_over_from_one_of_0_1() {
    let rig = Rig::new();
    copy("0.1/built/", &rig.0, "old/");
    let pack = PackSource::open(rig.0.path("old/assets.pack")).unwrap();
    assert_eq!(pack.read("sounds/bell.wav").unwrap(), of_0_1("project/assets/sounds/bell.wav"));
    // The pack would be in the way, but for the list of what the last build made.
    finish(&mut rig.modoki("build game --target web --out old"), 0);

    rig.configure(json!({ "app": { "appId": "org.modoki.frozen" } }));
    finish(&mut rig.modoki("build game --target android"), 0);
    rig.0.write("game/native/modoki.json", of_0_1("built/modoki.json"));
    rig.0.write("game/native/android/app/build.gradle", r#"applicationId "org.modoki.frozen""#);
    rig.configure(json!({ "app": { "appId": "org.modoki.thawed" } }));
    finish(&mut rig.modoki("build game --target android"), 0);
    let gradle = fs::read_to_string(rig.0.path("game/native/android/app/build.gradle")).unwrap();
    assert_contains(&gradle, "org.modoki.thawed");
}
