//! Particles from files, through the stock program.

use modoki::gpu::Image;
use serde_json::json;

use crate::support::{Folder, finish};

const EFFECT: &str = "0badc0de-0000-4000-8000-000000000001";
const CANVAS: &str = "0badc0de-0000-4000-8000-000000000002";

/// One effect, played in the middle of the 3D view and, 40 times as large, at (20, 20) of a canvas.
fn project() -> Folder {
    let effect = json!({ "id": EFFECT, "version": 1, "startSpeed": 0.1, "gravity": 0, "noise": { "strength": 0.1 },
        "shape": { "type": "sphere", "radius": 0.1 }, "startColor": { "r": 0, "g": 1, "b": 0 } });
    let emitter = json!({ "effect": EFFECT });
    let scene = json!({ "entities": [
        { "name": "Eye", "traits": { "Transform": { "z": 8 }, "Camera": {} } },
        { "name": "Deep", "traits": { "Transform": {}, "ParticleEmitter": emitter } },
        { "traits": { "EntityAttributes": { "name": "Canvas", "guid": CANVAS },
            "Canvas2D": { "referenceWidth": 100, "referenceHeight": 100 } } },
        { "traits": { "EntityAttributes": { "name": "Flat", "parentId": CANVAS },
            "Transform": { "x": 20, "y": 20, "sx": 40, "sy": 40 }, "ParticleEmitter": emitter } },
    ] });
    Folder::with(&[
        ("assets/glow.particle.json", &effect.to_string()),
        ("assets/scenes/main.scene.json", &scene.to_string()),
    ])
}

#[test]
fn two_processes_agree_and_another_effect_does_not() {
    let project = project();
    let first = project.dump(". --frames 300");
    assert_eq!(first["warnings"], json!([]));
    assert_eq!(first["hash"], project.dump(". --frames 300")["hash"]);
    project.write("assets/glow.particle.json", json!({ "id": EFFECT }).to_string());
    assert_ne!(first["hash"], project.dump(". --frames 300")["hash"]);
}

#[test]
fn each_layer_draws_its_own_emitter() {
    let project = project();
    finish(
        &mut project.modoki("run . --headless --frames 30 --size 100x100 --screenshot shot.png"),
        0,
    );
    let image = Image::read_png(project.path("shot.png")).unwrap();
    let is_green =
        [(50, 50), (20, 20), (80, 80), (80, 20)].map(|(x, y)| image.pixel(x, y)[1] > 200);
    assert_eq!(is_green, [true, true, false, false]);
}
