//! The gameplay systems, where they work together.

use modoki::frame::StateHash;
use modoki::prelude::*;
use serde_json::Value as Json;

use crate::sound::{TONE, TONE_SIDECAR};
use crate::support::{Folder, named};

/// Lets a file say `#b` for a GUID.
pub(crate) fn with_guids(text: &str) -> String {
    text.replace('#', "00000000-0000-4000-8000-00000000000")
}

#[test]
fn a_character_shows_the_clip_of_its_state_and_keeps_facing_the_way_it_went() -> TestResult {
    let clips = r##"{ "id": "#b", "clips": { "idle": { "frames": ["square"] },
        "walk": { "frames": ["circle"] }, "jump": { "frames": ["triangle"] }, "drop": { "frames": ["collider"] } } }"##;
    let scene = r##"{ "entities": [
        { "name": "Floor", "traits": { "Transform": { "y": 100 },
            "Collider2D": { "shape": "box", "halfW": 900, "halfH": 10 } } },
        { "name": "Hero", "traits": { "Transform": { "y": 60 }, "RigidBody2D": { "bodyType": "kinematic" },
            "Collider2D": { "shape": "circle", "radius": 20 }, "CharacterController2D": {}, "Renderable2D": {},
            "SpriteAnimator": { "clipSet": "#b" }, "CharacterAnimator2D": { "fallClip": "drop" } } }] }"##;
    let project = Folder::with(&[
        ("assets/hero.spriteanim.json", &with_guids(clips)),
        ("assets/scenes/main.scene.json", &with_guids(scene)),
    ]);
    let mut test = Harness::new(&Game::new("hopper").project(project.path("")))?;
    let look = |test: &mut Harness| {
        test.get("Hero").map(|it: &Renderable2D| (it.sprite.clone(), it.flip_x))
    };
    assert_eq!(look(test.step(30)?)?, (Sprite::Square, false));
    assert_eq!(look(test.set_axis("moveX", -1.0)?.step(1)?)?, (Sprite::Circle, true));
    assert_eq!(look(test.set_axis("moveX", 0.0)?.step(1)?)?, (Sprite::Square, true));
    assert_eq!(look(test.set_axis("moveX", 1.0)?.press("jump")?)?, (Sprite::Triangle, false));
    assert_eq!(look(test.step(50)?)?, (Sprite::Collider, false));
    assert_eq!(look(test.step(70)?)?, (Sprite::Circle, false));
    assert_eq!(test.warnings(), [""; 0]);
    Ok(())
}

/// Every three seconds the timeline drops a ball, which falls through a zone onto a swinging paddle.
fn fairground() -> Folder {
    let scene = r##"{ "entities": [
        { "name": "Show", "traits": { "Transform": {}, "EntityAttributes": { "guid": "#1" },
            "Director": { "timeline": "#b", "loop": true } } },
        { "name": "Sparks", "traits": { "Transform": {}, "EntityAttributes": { "parentId": "#1" },
            "ParticleEmitter": { "effect": "#e", "playOnStart": false } } },
        { "name": "Paddle", "traits": { "Transform": {}, "EntityAttributes": { "parentId": "#1" },
            "RigidBody3D": { "bodyType": "kinematic" }, "Collider3D": { "shape": "box", "halfW": 3, "halfD": 3 },
            "Animator": { "clips": [{ "name": "swing", "clip": "#c" }] } } },
        { "name": "Hoop", "traits": { "Transform": { "y": 2.5 }, "Zone3D": {},
            "OnZone3D": { "onEnter": "audio.play" } } }] }"##;
    let timeline = r##"{ "id": "#b", "duration": 3, "tracks": [
        { "type": "control", "clips": [{ "start": 0.1, "duration": 2.8, "prefab": "#d", "transform": { "y": 4 } }] },
        { "type": "control", "target": "Sparks", "clips": [{ "start": 1, "duration": 1.5, "particle": true }] }] }"##;
    let swing = r##"{ "id": "#c", "duration": 1.7, "tracks": [{ "trait": "Transform", "field": "rz",
        "keys": [{ "t": 0, "v": -0.2 }, { "t": 0.85, "v": 0.2 }, { "t": 1.7, "v": -0.2 }] }] }"##;
    let ball = r##"{ "id": "#d", "entities": [{ "localId": 1, "name": "Ball", "traits": { "Transform": {},
        "RigidBody3D": {}, "Collider3D": { "shape": "sphere" }, "ZoneOccupant": {},
        "AudioSource": { "clip": "#a", "spatial": true } } }] }"##;
    let sparks = r##"{ "id": "#e", "emission": { "rateOverTime": 10 } }"##;
    let files = [
        ("assets/scenes/main.scene.json", scene),
        ("assets/show.timeline.json", timeline),
        ("assets/swing.anim.json", swing),
        ("assets/ball.prefab.json", ball),
        ("assets/sparks.particle.json", sparks),
        ("assets/tone.ogg.meta.json", TONE_SIDECAR),
    ];
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, text)| folder.write(name, with_guids(text)));
    folder.write("assets/tone.ogg", TONE);
    folder
}

#[test]
fn a_scene_of_all_six_systems_repeats_for_10_000_ticks_in_two_processes() {
    let project = fairground();
    let run = || project.dump(". --frames 10000");
    let (first, second) = std::thread::scope(|scope| {
        let other = scope.spawn(run);
        (run(), other.join().unwrap())
    });
    assert_eq!(first["warnings"], Json::Array(Vec::new()));
    assert_eq!((&first["tick"], &first["hash"]), (&10_000.into(), &second["hash"]));
    assert_eq!(first, second);

    let count = |kind: &str, key: &str, value: &str| {
        let entries = first["journal"].as_array().unwrap().iter();
        entries.filter(|it| it["type"] == kind && it["payload"][key] == value).count()
    };
    let laps = 56;
    assert_eq!(count("@control", "kind", "prefab"), 2 * laps - 1);
    assert_eq!(count("@control", "kind", "particle"), 2 * laps - 1);
    assert_eq!(count("@anim-start", "clip", "swing"), 1);
    for (kind, phase) in [("@collision", "enter"), ("@zone", "enter"), ("@audio", "end")] {
        assert!(count(kind, "phase", phase) >= laps, "{kind}");
    }
    assert_ne!(named(&first, "Ball")["traits"]["Transform"]["x"], 0, "the paddle's tilt rolls it");
    // Particles leave no trace in the journal or the dump, but are part of the hash.
    let mut test = Harness::new(&Game::new("fair").project(project.path(""))).unwrap();
    let counts = [50, 50]
        .map(|ticks| test.step(ticks).unwrap().get("Sparks").map(ParticleEmitter::count).unwrap());
    assert!(counts[0] == 0 && counts[1] > 3, "{counts:?}");
    assert!(StateHash::of(test.world()).parts().any(|(name, _)| name == "particles"));
}
