use super::*;

fn drifting() -> Desk {
    let mut desk = Desk::new();
    desk.set("Crate", "Drift", json!({ "speed": 1 }));
    desk
}

#[test]
fn play_runs_unsaved_work_and_stop_restores_the_scene_and_the_selection() {
    let mut desk = drifting();
    desk.post("set-selection", json!({ "guids": ["Crate"] }));
    assert_eq!(desk.act("play")["playState"], "playing");
    desk.until(|desk| desk.position("Crate")[0] > 2.0);
    let tick = desk.act("pause")["tick"].as_u64().unwrap();
    desk.editor.update();
    assert_eq!(desk.post("step", json!({ "ticks": 3 }))["tick"], tick + 3);
    assert_eq!(desk.position("Crate")[0], (tick + 3) as f64);

    desk.post("set-selection", json!({ "guids": ["Well"] }));
    desk.post("dispatch-action", json!({ "name": "clear" }));
    assert!(!desk.tree().contains("Crate"));
    desk.refused("dispatch-action", json!({ "name": "claer" }), 400, "did you mean");
    desk.refused("scene-mutate", json!({ "ops": [] }), 409, "running");
    desk.refused("save-all", json!({}), 409, "running");

    let state = desk.act("stop");
    assert_eq!(
        (&state["selection"]["guids"], &state["unsaved"]),
        (&json!([guid(3)]), &json!(true))
    );
    assert_eq!(desk.position("Crate"), [0.0; 3]);
}

#[test]
fn a_tweak_writes_one_field_of_the_running_game_and_is_forgotten_at_stop() {
    let mut desk = drifting();
    desk.post("step", json!({ "ticks": 2 }));
    let op =
        json!({ "op": "setTrait", "entity": "Crate", "trait": "Transform", "fields": { "z": 9 } });
    desk.post("tweak", json!({ "ops": [op] }));
    desk.act("step");
    assert_eq!(desk.position("Crate"), [3.0, 0.0, 9.0]);
    desk.act("undo");
    assert_eq!(desk.position("Crate"), [3.0, 0.0, 0.0]);
    desk.act("redo");
    assert_eq!(desk.act("stop")["undo"]["undoLabel"], "Change Drift");
    assert_eq!(desk.position("Crate"), [0.0; 3]);
}

#[test]
fn made_up_input_is_held_for_its_ticks() {
    let mut desk = drifting();
    desk.refused("input/key", json!({ "key": "Space" }), 409, "not running");
    desk.act("step");
    desk.post("input/key", json!({ "key": "Space", "ticks": 4 }));
    desk.post("step", json!({ "ticks": 10 }));
    desk.post("input/button", json!({ "name": "jump", "ticks": 2 }));
    desk.post("step", json!({ "ticks": 10 }));
    assert_eq!(desk.position("Crate")[1], 6.0);
    desk.refused("input/key", json!({ "key": "Spase" }), 400, "Space");
}

#[test]
fn a_tap_reaches_a_button_and_quitting_stops_the_game() {
    let mut desk = Desk::new();
    let quit = json!({ "UIAction": { "bindings": [{ "event": "click", "kind": "call", "action": "engine.quit" }] } });
    desk.post("create-entity", json!({ "spec": { "kind": "button", "traits": quit } }));
    desk.act("play");
    desk.post("input/tap", json!({ "entity": "Button" }));
    desk.until(|desk| desk.has_said("the game has quit"));
    assert_eq!(desk.get("editor-state", json!({}))["playState"], "stopped");
}

#[test]
fn the_profile_times_each_system_of_the_game() {
    let mut desk = drifting();
    desk.post("step", json!({ "ticks": 5 }));
    let profile = desk.get("profile", json!({}));
    let drift = profile["systems"].as_array().unwrap().iter().find(|it| it["name"] == "drift");
    assert!(drift.unwrap()["milliseconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn play_warns_of_a_scene_that_a_build_would_leave_out_and_not_of_what_is_only_unsaved() {
    let mut desk = Desk::new();
    let wagon = desk.read(CART).replace(&guid(200), &guid(201));
    desk.post("write-file", json!({ "path": "assets/wagon.prefab.json", "content": wagon }));
    desk.post("instantiate-prefab", json!({ "path": "assets/wagon.prefab.json" }));
    let play = |desk: &mut Desk| {
        desk.post("step", json!({ "ticks": 2 }));
        desk.act("stop");
        let lines = desk.editor.console.lines().iter().map(|line| line.text.clone());
        lines.filter(|text| text.contains("would leave out")).collect::<Vec<_>>()
    };
    assert_eq!(play(&mut desk), [""; 0]);

    let scenes = [json!({ "guid": guid(100), "include": false })];
    desk.post("project-settings", json!({ "settings": { "content": { "scenes": scenes } } }));
    let warnings = play(&mut desk);
    assert!(
        matches!(&*warnings, [only] if only.contains("scenes/main.scene.json")),
        "{warnings:?}"
    );
}

#[test]
fn a_step_that_starts_the_game_takes_a_seed() {
    let mut desk = Desk::new();
    let [first, again, other] = [4, 4, 5].map(|seed| {
        desk.post("step", json!({ "seed": seed }));
        desk.refused("play", json!({ "seed": seed }), 409, "stop it");
        let drawn = desk.editor.world().resource::<Rng>().unwrap().clone().bits();
        desk.act("stop");
        drawn
    });
    assert!(first == again && first != other);
}

#[test]
fn a_reader_of_the_journal_misses_nothing_of_a_first_run_or_a_second() {
    let (mut desk, mut since) = (Desk::new(), json!(0));
    for _ in 0..2 {
        desk.act("step");
        let events = desk.get("journal", json!({ "since": since }))["events"].take();
        assert_eq!(events[0]["type"], "@scene-loaded");
        since = events.as_array().unwrap().last().unwrap()["sequence"].clone();
        assert_eq!(desk.get("journal", json!({ "since": since }))["count"], 0);
        desk.act("stop");
    }
}
