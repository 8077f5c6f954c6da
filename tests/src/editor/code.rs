//! A project with code. Its crate only starts the forager's editor, so that it builds in a moment.

use super::*;

const MANIFEST: &str = r#"
[package]
name = "forager"
edition = "2024"
description = "Stands in for a game on modoki"

[features]
editor = []

[[bin]]
name = "editor"
path = "src/editor.rs"
required-features = ["editor"]

[workspace]
"#;

fn write_code(project: &Folder, edition: &str) {
    let start = format!(
        "std::process::Command::new({:?}).args(std::env::args().skip(1)).env(\"FORAGER_EDITION\", {edition}).exec()",
        env!("CARGO_BIN_EXE_forager-editor")
    );
    project.write(
        "src/editor.rs",
        format!(
            "use std::os::unix::process::CommandExt;\nfn main() {{ panic!(\"{{}}\", {start}) }}"
        ),
    );
}

#[test]
fn the_editor_is_built_and_resumes_with_new_code_after_showing_the_compilers_errors() {
    let project = Folder::for_forager();
    project.write("Cargo.toml", MANIFEST);
    write_code(&project, "first_mistake");
    let editor = Running::start(
        project.modoki("edit . --headless").env("CARGO_TARGET_DIR", project.path("target")),
    );
    let api = Api::of(&project);
    let has_said =
        |words: &str| api.get("console-logs?level=error").to_string().contains(words).then_some(());
    let has_kind = |kind: &str| {
        api.get("trait-schema")["kinds"].as_array()?.contains(&kind.into()).then_some(())
    };
    assert!(
        has_said("first_mistake").is_some()
            && api.get("trait-schema")["traits"]["Walker"].is_null()
    );

    write_code(&project, "\"First\"");
    wait_until("the game's editor", || has_kind("First"));
    let made = api.post("create-entity", json!({ "spec": { "kind": "First" } }));
    api.post("set-camera", json!({ "orbit": { "distance": 33 } }));

    write_code(&project, "second_mistake");
    wait_until("the compiler's error", || has_said("second_mistake"));
    write_code(&project, "{ let idle = 0; \"Second\" }");
    wait_until("the new code", || has_kind("Second"));
    let said = api.get("console-logs").to_string();
    assert!(said.contains("new code is running") && said.contains("`idle`"), "{said}");
    let state = api.get("editor-state");
    assert_eq!((&state["unsaved"], &state["camera"]["distance"]), (&json!(true), &json!(33.0)));
    assert_eq!(
        (&state["selection"]["guids"], &state["recoverable"]),
        (&made["created"], &json!([]))
    );
    assert!(api.get("scene-state?name=First")["entities"][0]["traits"]["Walker"].is_object());
    api.post("exit", json!({ "force": true }));
    editor.finish(0);
}
