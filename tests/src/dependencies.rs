//! The rules on which crate may use which, held against what cargo resolves.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value as Json;

use crate::support::{finish, repository};

/// A crate, with cargo's flags for its features, and what must be nowhere in its tree.
const ABSENT: &[(&str, &[&str])] = &[
    ("modoki-transform --no-default-features", &["modoki-ecs", "modoki-derive"]),
    ("modoki-store", &["modoki-ecs"]),
    ("modoki-assets", &["modoki-frame", "notify", "ureq"]),
    ("modoki-frame", &["wgpu", "winit"]),
    ("modoki-scene", &["wgpu", "winit"]),
    ("modoki-input", &["wgpu", "winit", "gilrs"]),
    ("modoki-paint", &["wgpu", "winit"]),
    ("modoki-model", &["wgpu", "winit", "modoki-paint"]),
    ("modoki-ui", &["wgpu", "winit", "modoki-model"]),
    ("modoki-anim", &["wgpu", "winit", "modoki-paint", "modoki-model", "modoki-audio"]),
    ("modoki-audio", &["wgpu", "winit", "cpal", "modoki-anim"]),
    ("modoki --no-default-features --features 3d,anim", &["modoki-paint", "kira"]),
    ("modoki-particles", &["wgpu", "winit", "modoki-paint", "modoki-model"]),
    ("modoki --no-default-features --features 2d,particles", &["modoki-model", "modoki-render3d"]),
    ("modoki --no-default-features --features 3d,particles", &["modoki-paint", "modoki-render2d"]),
    ("modoki --no-default-features --features 2d,3d", &["modoki-particles"]),
    ("modoki-render2d", &["winit", "modoki-ui", "modoki-model", "modoki-render3d"]),
    ("modoki-render3d", &["winit", "modoki-ui", "modoki-paint", "modoki-render2d"]),
    (
        "modoki --no-default-features --features 2d",
        &["modoki-ui", "taffy", "modoki-model", "modoki-render3d", "gltf-json", "rapier3d"],
    ),
    ("modoki --no-default-features --features 3d", &["modoki-paint", "cosmic-text"]),
    ("modoki-physics", &["wgpu", "modoki-assets", "modoki-model", "modoki-paint"]),
    ("modoki-zones", &["rapier2d", "rapier3d", "modoki-physics"]),
    ("modoki --no-default-features --features 2d,physics2d,zones", &["rapier3d", "modoki-model"]),
    ("modoki --no-default-features --features 3d,physics3d", &["rapier2d", "modoki-paint"]),
    ("lantern", &["modoki-model", "modoki-render3d", "gltf-json", "rapier3d", "modoki-editor"]),
    ("only-2d", &["modoki-model", "modoki-render3d", "gltf-json", "rapier3d", "modoki-ui"]),
    ("ecs-alone", &["modoki", "modoki-frame", "modoki-transform", "glam", "wgpu", "winit"]),
    ("transform-alone", &["modoki", "modoki-frame", "modoki-assets", "wgpu", "winit"]),
    ("marble", &["rapier2d", "modoki-editor", "modoki-build", "egui", "hyper"]),
    ("modoki", &["gilrs", "ureq", "cpal"]),
    ("modoki --all-features", &["modoki-editor", "egui", "tiny_http", "axum"]),
];

fn cargo(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    finish(command.args(arguments.split(' ')).current_dir(repository()), 0).stdout
}

#[test]
fn a_crate_uses_only_those_above_it_and_the_docs_list_it() {
    let metadata: Json =
        serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    let docs = std::fs::read_to_string(repository().join("docs/crates.md")).unwrap();
    let (map, _) = docs.split_once("\n## ").unwrap();
    let rows: Vec<_> =
        map.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let row = |name: &str| rows.iter().position(|&listed| listed == name);
    let published =
        metadata["packages"].as_array().unwrap().iter().filter(|it| it["publish"].is_null());
    assert_eq!(published.clone().count(), rows.len(), "docs/crates.md has {rows:?}");
    let layers = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let layers: String = layers.lines().filter(|line| line.starts_with('|')).collect();
    let mut edges = 0;
    for package in published {
        let name = package["name"].as_str().unwrap();
        let own = row(name).unwrap_or_else(|| panic!("docs/crates.md lacks {name}"));
        let short = name.trim_start_matches("modoki-");
        assert!(layers.contains(&format!("`{short}`")), "docs/architecture.md lacks {name}");
        for used in
            package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev")
        {
            if let Some(theirs) = row(used["name"].as_str().unwrap()) {
                assert!(theirs < own, "{name} uses {}", used["name"]);
                edges += 1;
            }
        }
    }
    assert!(edges > 0);
}

#[test]
fn each_dependency_has_the_version_that_packaging_needs() {
    let metadata: Json =
        serde_json::from_str(&cargo("metadata --no-deps --format-version 1")).unwrap();
    for package in metadata["packages"].as_array().unwrap() {
        for used in package["dependencies"].as_array().unwrap() {
            let is_fit = used["req"] != "*" || used["kind"] == "dev";
            assert!(is_fit, "{} gives {} no `version`", package["name"], used["name"]);
        }
    }
}

#[test]
fn a_build_contains_only_what_it_uses() {
    for (build, absent) in ABSENT {
        let tree = cargo(&format!("tree --locked --edges normal --prefix none --package {build}"));
        let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
        assert!(crates.len() > 1, "{build}: {tree}");
        for name in *absent {
            assert!(!crates.contains(name), "{build} contains {name}");
        }
    }
}

#[test]
fn the_2d_game_has_at_most_200_crates_without_sound_and_gamepads() {
    let tree = cargo(
        "tree --locked --edges normal --prefix none --package lantern --no-default-features \
         --target x86_64-unknown-linux-gnu",
    );
    let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    assert!((100..=200).contains(&crates.len()), "{} crates: {crates:?}", crates.len());
}

/// Cargo passes a feature that any crate asks for on to all, so a game could come to rely on it.
#[test]
fn no_game_or_editor_gets_an_unstable_feature_unasked() {
    let tree = cargo("tree -p modoki -p modoki-editor -e normal --prefix none --format {p}:{f}");
    assert!(tree.contains("modoki-gpu") && !tree.contains("unstable-"), "{tree}");
}
