use super::*;

fn formatted() -> Desk {
    let mut desk = Desk::new();
    desk.set("Crate", "Transform", json!({ "y": 1 }));
    desk.act("save-all");
    desk
}

fn count_said(desk: &Desk, words: &str) -> u32 {
    let lines = desk.editor.console.lines().iter();
    lines.filter(|line| line.text.contains(words)).map(|line| line.repeats).sum()
}

#[test]
fn a_burst_of_outside_edits_reloads_once_and_our_own_save_not_at_all() {
    let mut desk = formatted();
    for x in 10..15 {
        desk.rewrite(MAIN, &format!("\"x\": {x}"), &format!("\"x\": {}", x + 1));
    }
    desk.until(|desk| desk.position("Yard")[0] == 15.0);
    assert!(count_said(&desk, "has changed on disk") == 1 && !desk.editor.is_unsaved());
    desk.rewrite(CART, "\"y\":1", "\"y\":6");
    desk.until(|desk| desk.position("Wheel")[1] == 6.0);
    assert_eq!(count_said(&desk, "has changed on disk"), 1);
}

#[test]
fn unsaved_work_is_merged_with_an_outside_edit_even_if_saving_comes_first() {
    let mut desk = formatted();
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    desk.rewrite(MAIN, "\"x\": 10", "\"x\": 20");
    desk.act("save-all");
    let text = desk.read(MAIN);
    assert!(
        text.contains("\"x\": 20") && text.contains("\"y\": 2") && desk.position("Yard")[0] == 20.0
    );
}

#[test]
fn a_conflict_waits_for_an_answer_and_keeps_the_other_changes_of_both() {
    for (keep, height) in [("mine", 2.0), ("theirs", 3.0)] {
        let mut desk = formatted();
        desk.set("Crate", "Transform", json!({ "y": 2, "z": 8 }));
        desk.rewrite(MAIN, "\"y\": 1", "\"y\": 3");
        desk.rewrite(MAIN, "\"x\": 10", "\"x\": 20");
        desk.refused("save-all", json!({}), 409, "settle the conflict");
        let state = desk.get("editor-state", json!({}));
        assert!(state["conflicts"][0].as_str().unwrap().contains("Transform.y"));
        desk.post("resolve-conflict", json!({ "keep": keep }));
        assert_eq!((desk.position("Crate"), desk.position("Yard")[0]), ([0.0, height, 8.0], 20.0));
        desk.act("save-all");
    }
}

#[test]
fn a_file_that_is_broken_or_gone_leaves_the_scene_open() {
    let mut desk = formatted();
    fs::write(desk.path(MAIN), "{ \"entities\": [").unwrap();
    desk.until(|desk| desk.has_said("line 1"));
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    assert!(desk.act("save-all")["warnings"][0].as_str().unwrap().contains(".modoki/trash"));

    fs::remove_file(desk.path(MAIN)).unwrap();
    desk.until(|desk| desk.editor.is_unsaved());
    desk.act("save-all");
    assert!(desk.read(MAIN).contains("Wishes"));
}

#[test]
fn outside_edits_still_reload_after_the_assets_folder_is_made_again_or_replaced() {
    let mut desk = formatted();
    let (assets, other) = (desk.path("assets"), desk.path("other"));
    let files = [MAIN, CART].map(|path| (path.strip_prefix("assets/").unwrap(), desk.read(path)));
    let fill = |folder: &std::path::Path, x: u32| {
        for (path, text) in &files {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), text.replace("\"x\": 10", &format!("\"x\": {x}")))
                .unwrap();
        }
    };
    let follows = |desk: &mut Desk, x: u32| {
        desk.until(|desk| desk.position("Yard")[0] == f64::from(x));
        desk.rewrite(CART, "\"y\":1", "\"y\":6");
        desk.until(|desk| desk.position("Wheel")[1] == 6.0);
        desk.rewrite(MAIN, &format!("\"x\": {x}"), "\"x\": 5");
        desk.until(|desk| desk.position("Yard")[0] == 5.0);
        assert!(!desk.editor.is_unsaved());
    };
    fs::remove_dir_all(&assets).unwrap();
    desk.until(|desk| desk.has_said("is gone"));
    fill(&assets, 20);
    follows(&mut desk, 20);

    fill(&other, 30);
    fs::rename(&assets, desk.path("former")).unwrap();
    fs::rename(&other, &assets).unwrap();
    follows(&mut desk, 30);
}

#[test]
fn work_that_an_editor_left_is_offered_and_merged_with_the_file() {
    let mut desk = formatted();
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    desk.post("set-selection", json!({ "guids": ["Crate"] }));
    desk.post("set-camera", json!({ "orbit": { "distance": 33 } }));
    desk.until(|desk| desk.path(".modoki/autosave.json").exists());
    let desk = desk.restarted();
    desk.rewrite(MAIN, "\"x\": 10", "\"x\": 20");

    // The offer outlasts an editor that gives no answer.
    let mut desk = desk.restarted();
    assert_eq!((desk.editor.recoverable(), desk.position("Crate")[1]), (vec![MAIN], 1.0));
    let state = desk.act("recover");
    assert_eq!((desk.position("Crate")[1], desk.position("Yard")[0]), (2.0, 20.0));
    assert_eq!(
        (&state["camera"]["distance"], &state["selection"]["guids"]),
        (&json!(33.0), &json!([guid(3)]))
    );

    desk.refused("exit", json!({}), 409, "unsaved");
    desk.post("exit", json!({ "force": true }));
    assert!(desk.restarted().editor.recoverable().is_empty());
}

#[test]
fn a_second_editor_on_the_project_is_refused() {
    let desk = Desk::new();
    let second = Editor::open(&game_editor(), Some(desk.folder.path())).map(drop);
    assert!(second.unwrap_err().message.contains("another editor"));
}

#[test]
fn a_project_with_a_broken_scene_or_none_opens_with_a_new_one() {
    let folder = yard();
    fs::write(folder.path().join(MAIN), "[").unwrap();
    let desk = Desk::at(folder);
    assert!(desk.has_said("main.scene.json") && desk.editor.path().is_none());

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("project.config.json"), "{}").unwrap();
    let mut desk = Desk::at(folder);
    desk.post("save-all", json!({ "path": MAIN }));
    assert_eq!(desk.get("scenes", json!({}))["scenes"][0]["path"], MAIN);
}

#[test]
fn recovered_work_goes_to_its_own_file_and_not_to_a_copy() {
    let mut desk = formatted();
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    let copy = "assets/scenes/bak.scene.json";
    fs::copy(desk.path(MAIN), desk.path(copy)).unwrap();
    let mut desk = desk.restarted();
    assert_eq!(desk.act("recover")["scenePath"], MAIN);
    desk.act("save-all");
    assert!(desk.read(MAIN).contains("\"y\": 2") && !desk.read(copy).contains("\"y\": 2"));
}

#[test]
fn work_that_was_dropped_is_not_offered_in_place_of_later_work() {
    let mut desk = Desk::new();
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    desk.editor.keep_autosave_now();
    desk.post("load-scene", json!({ "path": MAIN, "force": true }));
    desk.set("Crate", "Transform", json!({ "y": 7 }));
    let mut desk = desk.restarted();
    desk.act("recover");
    assert_eq!(desk.position("Crate")[1], 7.0);
}

#[test]
fn undo_or_saving_mends_the_open_scenes_broken_file() {
    for remedy in ["undo", "save-all"] {
        let mut desk = formatted();
        let good = desk.read(MAIN);
        desk.post("write-file", json!({ "path": MAIN, "content": "{" }));
        desk.act(remedy);
        assert_eq!(desk.read(MAIN), good, "{remedy}");
    }
}

#[test]
fn saving_follows_a_move_and_a_new_id_that_the_watcher_has_not_reported() {
    let (mut desk, moved) = (formatted(), "assets/moved.scene.json");
    fs::rename(desk.path(MAIN), desk.path(moved)).unwrap();
    desk.set("Crate", "Transform", json!({ "y": 2 }));
    assert!(desk.act("save-all")["scenePath"] == moved && !desk.path(MAIN).exists());

    desk.rewrite(moved, &guid(100), &guid(101));
    desk.set("Crate", "Transform", json!({ "y": 3 }));
    desk.act("save-all");
    assert!(desk.read(moved).contains(&guid(101)) && desk.read(moved).contains("\"y\": 3"));
}
