use std::fs;

use modoki::gpu::Image;
use serde_json::json;

use crate::support::display::Display;
use crate::support::{Folder, MEADOW, THREE_LAYERS, assert_contains, finish, named, window_dump};

fn read(project: &Folder, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

#[test]
fn a_game_played_in_a_window_replays_to_the_same_hash_at_every_tick() {
    let (display, project) = (Display::start(), Folder::for_forager());
    let prefs = "data/modoki/forager/prefs.json";
    project.write(prefs, r#"{ "formatVersion": 1, "values": { "visits": 4 } }"#);
    let game =
        display.show(&mut project.forager("--size 200x120 --record run.jsonl --dump - --stats"));
    let window = display.window("Forager: 0 berries");
    display.expect_pixel(60, 60, [255, 0, 0]);
    display.xdotool(&format!("windowfocus --sync {window} mousemove 30 40 click 1 keydown d"));
    display.expect_pixel(60, 60, [0, 0, 0]);
    display.xdotool(&format!("keyup d windowsize {window} 300 200 key f"));
    display.xdotool("key --delay 200 space space x");
    display.window("Forager: 2 berries, planned");
    display.xdotool("key p");
    display.expect_pixel(60, 60, [0, 0, 255]);
    display.xdotool("key --delay 100 space Escape");
    let played = game.finish(0);
    let dump = window_dump(&played.stdout);
    assert_contains(&read(&project, prefs), r#""visits": 5"#);

    let recording = read(&project, "run.jsonl");
    let parts =
        [r#"["key","KeyD",true]"#, r#"["text","x"]"#, r#"["move",30,40]"#, "[300.0,200.0,1.0]"];
    for part in parts.into_iter().chain([r#""weather""#, r#""result""#, r#""visits":4"#]) {
        assert_contains(&recording, part);
    }
    assert!(!played.stderr.contains(&format!("frames: {} ", dump["tick"])), "frames were uneven");

    let headless = finish(
        &mut project.forager("--headless --replay run.jsonl --dump - --screenshot end.png"),
        0,
    );
    let windowed = display.show(&mut project.forager("--replay run.jsonl --dump -")).finish(0);
    for replayed in [headless, windowed] {
        assert_eq!(window_dump(&replayed.stdout), dump);
        assert_contains(&replayed.stderr, &format!("replayed {} ticks", dump["tick"]));
    }
    assert_eq!(Image::read_png(project.path("end.png")).unwrap().pixel(290, 2), [0, 255, 0, 255]);
    assert_contains(&read(&project, prefs), r#""visits": 5"#);

    let swap = dump["journal"].as_array().unwrap().iter().find(|it| it["type"] == "@scene-swapped");
    let first_in_wood = swap.unwrap()["tick"].as_u64().unwrap() + 1;
    for (scene, tick) in [("wood", first_in_wood), ("main", 1)] {
        let file = format!("assets/scenes/{scene}.scene.json");
        project.write(&file, read(&project, &file).replace("120", "121"));
        let changed = finish(&mut project.forager("--headless --replay run.jsonl"), 1);
        assert_contains(&changed.stderr, &format!("diverged at tick {tick}, in: Walker\n"));
    }
}

#[test]
fn a_replay_starts_in_the_recorded_scene_with_the_recorded_seed_and_size() {
    let scenes =
        [("assets/scenes/main.json", MEADOW), ("assets/scenes/sub/two.json", THREE_LAYERS)];
    let project = Folder::with(&scenes);
    project.write("project.config.json", "{}");
    let dump =
        project.dump(". --scene two --seed 7 --size 400x300 --frames 30 --record out/r.jsonl");
    assert_eq!(project.dump(". --replay out/r.jsonl"), dump);
    assert_eq!(project.dump("assets/scenes/sub/two.json --replay out/r.jsonl"), dump);
    assert_eq!(project.dump(". --replay out/r.jsonl --frames 9")["tick"], 9);
    assert_eq!(named(&dump, "Panel")["rect"], json!([300, 0, 100, 300]));
    let loaded = json!([{ "tick": 0, "type": "@scene-loaded", "payload": { "path": "scenes/sub/two.json" } }]);
    assert_eq!(dump["journal"], loaded);
    assert_ne!(project.dump(". --scene two --seed 8 --frames 30")["hash"], dump["hash"]);
}

#[test]
fn a_truncated_recording_plays_its_whole_ticks_and_then_names_the_line() {
    let project = Folder::with(&[("assets/scenes/main.json", THREE_LAYERS)]);
    project.dump(". --frames 30 --record r.jsonl");
    let recording = read(&project, "r.jsonl");
    project.write("cut.jsonl", &recording[..recording.find(r#"{"tick":21"#).unwrap() + 14]);
    let printed = finish(&mut project.modoki("run . --headless --replay cut.jsonl --dump -"), 1);
    assert_eq!(
        printed.stderr,
        "error: cut.jsonl: line 22: the recording is truncated after tick 20\n"
    );
    assert!(printed.stdout.starts_with(r#"{"tick":20,"#));
}

#[test]
fn a_run_that_cannot_start_or_record_says_so_and_spares_an_old_recording() {
    let project =
        Folder::with(&[("assets/scenes/main.json", THREE_LAYERS), ("old.jsonl", "precious")]);
    let error = |arguments, code| finish(&mut project.modoki(arguments), code).stderr;
    assert_contains(&error("run . --record old.jsonl", 1), "cannot open a window");
    assert_contains(&error("run . --headless --record old.jsonl/r", 1), "cannot write old.jsonl/r");
    assert_contains(
        &error("run . --headless --replay old.jsonl", 1),
        "line 1: this is not a recording",
    );
    assert_contains(&error("run . --headless --replay none.jsonl", 1), "cannot read none.jsonl");
    assert_contains(
        &error("run . --replay old.jsonl --record old.jsonl", 2),
        "cannot be used with",
    );
    assert_eq!(read(&project, "old.jsonl"), "precious");
}

#[test]
fn a_signal_ends_the_game_with_its_prefs_saved_and_its_recording_whole() {
    let (display, project) = (Display::start(), Folder::for_forager());
    project.write("project.config.json", r#"{ "app": { "appName": "N\u0000L" } }"#);
    let game = display.show(&mut project.forager("--size 200x120 --record run.jsonl"));
    display.expect_pixel(60, 60, [255, 0, 0]);
    game.terminate().finish(0);
    assert_contains(&read(&project, "data/modoki/forager/prefs.json"), r#""visits": 1"#);
    let replayed = finish(&mut project.forager("--headless --replay run.jsonl"), 0);
    assert!(replayed.stderr.ends_with("ticks of run.jsonl\n"), "{}", replayed.stderr);
}
