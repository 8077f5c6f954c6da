use serde_json::json;

use crate::support::{Folder, assert_contains, finish, named, repository};

const CAVE: &str = "0badc0de-0000-4000-8000-000000000001";

fn project(assets: &str, config: &str) -> Folder {
    let scene = |id, name| json!({ "id": id, "entities": [{ "name": name }] }).to_string();
    Folder::with(&[
        ("project.config.json", config),
        (&format!("{assets}/scenes/main.json"), &scene("", "Main")),
        (&format!("{assets}/levels/cave.scene.json"), &scene(CAVE, "Cave")),
    ])
}

#[test]
fn the_start_scene_is_the_flags_then_the_files_then_the_configs_then_main() {
    named(&project("runtime/assets", "{}").dump("."), "Main");

    let listed = json!({ "content": { "scenes": [
        { "guid": "left-out", "include": false }, { "guid": CAVE, "include": true } ] } });
    let project = project("assets", &listed.to_string());
    named(&project.dump("."), "Cave");
    named(&project.dump("project.config.json"), "Cave");
    named(&project.dump("assets/scenes/main.json"), "Main");
    named(&project.dump("assets/scenes/main.json --scene cave"), "Cave");

    let printed = finish(&mut project.modoki("run . --headless --scene caev"), 1);
    assert_contains(&printed.stderr, "did you mean `cave`?");
}

#[test]
fn a_wrong_setting_warns_and_a_newer_config_is_refused() {
    let config =
        r#"{ "build": 1, "rendering": { "targetFPS": 30, "three": { "exposure": "x" } } }"#;
    let project = project("assets", config);
    let warnings = &project.dump("assets/scenes/main.json")["warnings"];
    assert_eq!(warnings.as_array().unwrap().len(), 2, "{warnings}");
    assert_contains(warnings[0].as_str().unwrap(), "`targetFPS`; did you mean `targetFps`?");
    assert_contains(warnings[1].as_str().unwrap(), "`rendering.three.exposure`: expected a number");

    project.write("project.config.json", r#"{ "formatVersion": 2 }"#);
    assert_contains(&finish(&mut project.modoki("run . --headless"), 1).stderr, "formatVersion 2");
}

#[test]
fn the_sample_project_runs_without_a_warning_and_repeats() {
    let run = || {
        let mut command =
            Folder::with(&[]).modoki("run games/orrery --headless --frames 90 --dump -");
        finish(command.current_dir(repository()), 0)
    };
    let first = run();
    assert_eq!(first.stderr, "");
    assert_contains(&first.stdout, "Moon");
    assert_eq!(first.stdout, run().stdout);
}
