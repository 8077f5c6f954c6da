//! Bad data warns once, with the entity's name, and the rest of the scene runs.

use modoki::prelude::*;

use crate::gameplay::with_guids;
use crate::sound::{TONE, TONE_SIDECAR};
use crate::support::Folder;

/// One of each system. The ball falls through the origin, where the entity under test stands.
const SCENE: &str = r##"{ "entities": [
    { "name": "Ball", "traits": { "Transform": { "y": 2 }, "EntityAttributes": { "guid": "#1" },
        "RigidBody3D": {}, "Collider3D": { "shape": "sphere" }, "ZoneOccupant": {} } },
    { "name": "Hoop", "traits": { "Transform": { "y": -2 }, "Zone3D": {} } },
    { "name": "Slider", "traits": { "Transform": {}, "Animator": { "clips": [{ "name": "go", "clip": "#2" }] } } },
    { "name": "Show", "traits": { "Director": { "timeline": "#3" } } },
    { "name": "Sparks", "traits": { "Transform": {}, "ParticleEmitter": { "effect": "#4" } } },
    { "name": "Radio", "traits": { "AudioSource": { "clip": "#a", "autoplay": true } } },
    { "name": "Culprit", "traits": { "Transform": {}, TRAITS } }] }"##;

const FILES: [(&str, &str); 6] = [
    (
        "go.anim.json",
        r##"{ "id": "#2", "duration": 9, "tracks": [{ "trait": "Transform", "field": "x",
            "keys": [{ "t": 0, "v": 0 }, { "t": 1, "v": 5 }] }] }"##,
    ),
    ("show.timeline.json", r##"{ "id": "#3", "duration": 0.5 }"##),
    ("sparks.particle.json", r##"{ "id": "#4", "emission": { "rateOverTime": 30 } }"##),
    ("tone.ogg.meta.json", TONE_SIDECAR),
    // These two are read only by the cases that name `#c`.
    ("noise.ogg", "no sound at all"),
    ("noise.ogg.meta.json", r##"{ "id": "#c" }"##),
];

struct Case {
    /// The components of the entity `Culprit`.
    traits: &'static str,
    /// The name of a file whose GUID is `#b`, and its other keys.
    file: Option<(&'static str, &'static str)>,
    /// What the warning says, besides the entity's name.
    says: &'static [&'static str],
}

const fn fields(traits: &'static str, says: &'static [&'static str]) -> Case {
    Case { traits, file: None, says }
}

const fn file(
    traits: &'static str,
    file: (&'static str, &'static str),
    says: &'static [&'static str],
) -> Case {
    Case { traits, file: Some(file), says }
}

const ANIMATOR: &str = r##""Animator": { "clips": [{ "name": "a", "clip": "#b" }] }"##;
const DIRECTOR: &str = r##""Director": { "timeline": "#b" }"##;
const EMITTER: &str = r##""ParticleEmitter": { "effect": "#b" }"##;
const FLIPPER: &str = r##""Renderable2D": {}, "SpriteAnimator": { "clipSet": "#b", "clip": "a" }"##;

#[rustfmt::skip]
const CASES: &[Case] = &[
    fields(r#""RigidBody3D": {}, "Collider3D": { "shape": "sphere", "radius": -1 }"#, &["Collider3D.radius", "above 0"]),
    fields(r#""Collider2D": { "shape": "circle", "radius": -1 }"#, &["Collider2D.radius", "above 0"]),
    fields(r#""Collider2D": { "shape": "polygon", "points": "[[0,0],[9,9]]" }"#, &["Collider2D.points", "at least 3"]),
    fields(r#""Collider2D": { "shape": "polygon", "points": "[[0,0],[9" }"#, &["Collider2D.points", "expected"]),
    fields(r#""Collider2D": { "shape": "polyline", "points": [1, 2, 3] }"#, &["Collider2D.points", "an x and a y"]),
    fields(r##""Collider3D": { "shape": "convex", "mesh": "#f" }"##, &["Collider3D.mesh", "00000000000f"]),
    fields(r##""Joint3D": { "entityA": "#1", "entityB": "#f" }"##, &["Joint3D.entityB", "no entity"]),
    fields(r##""Joint3D": { "entityA": "#1", "entityB": 7 }"##, &["Joint3D.entityB", "expected"]),
    fields(r#""RigidBody2D": { "bodyType": "kinetic" }, "Collider2D": {}, "CharacterController2D": {}"#, &["RigidBody2D.bodyType", "kinetic"]),
    fields(r#""RigidBody2D": { "gravityScale": "NaN" }, "Collider2D": {}"#, &["RigidBody2D.gravityScale", "NaN"]),
    fields(r#""RigidBody2D": { "initialVx": 1e300 }, "Collider2D": {}"#, &["RigidBody2D", "initial velocity is NaN or beyond"]),

    fields(r##""AudioSource": { "clip": "#c", "autoplay": true }"##, &["AudioSource.clip", "noise.ogg", "it is no WAV"]),
    fields(r##""AudioSource": { "clip": "#c", "autoplay": false }"##, &["AudioSource.clip", "noise.ogg", "it is no WAV"]),
    fields(r##""AudioSource": { "clip": "#f", "autoplay": true }"##, &["AudioSource.clip", "00000000000f"]),

    file(ANIMATOR, ("x.anim.json", r#""tracks": [{ "trait": "Transform", "field": "rw", "keys": [{ "t": 0, "v": 1 }] }]"#), &["Animator", "rw"]),
    file(ANIMATOR, ("x.anim.json", r#""tracks": [{ "trait": "Transform", "field": "x", "keys": [{ "t": 0, "v": "far" }] }]"#), &["Animator.clips", "x.anim.json", "tracks.0.keys.0", "a number"]),
    file(ANIMATOR, ("x.anim.json", r#""duration": -1"#), &["Animator.clips", "x.anim.json", "duration", "above 0"]),
    file(ANIMATOR, ("x.anim.json", r#""tracks": [ ]]"#), &["x.anim.json", "column"]),
    fields(r#""Animator": { "clips": 5, "clip": "a" }"#, &["Animator.clips", "expected"]),
    file(FLIPPER, ("x.spriteanim.json", r#""clips": { "a": { "frames": ["square"], "fps": 0 } }"#), &["SpriteAnimator.clipSet", "x.spriteanim.json", "`fps` is 0"]),
    file(FLIPPER, ("x.spriteanim.json", r##""clips": { "a": { "frames": ["#f"] } }"##), &["SpriteAnimator.clipSet", "x.spriteanim.json", "00000000000f"]),

    file(DIRECTOR, ("x.timeline.json", r#""tracks": [{ "type": "signal", "markers": [{ "t": 0.1 }] }]"#), &["Director.timeline", "x.timeline.json", "no `action`"]),
    file(DIRECTOR, ("x.timeline.json", r#""tracks": [{ "type": "signal", "markers": [{ "t": 0.1, "action": "nope" }] }]"#), &["Director.timeline", "unknown action `nope`"]),
    file(DIRECTOR, ("x.timeline.json", r##""tracks": [{ "type": "audio", "cues": [{ "t": 0.1, "clip": "#c" }] }]"##), &["Director.timeline", "noise.ogg", "it is no WAV"]),
    file(DIRECTOR, ("x.timeline.json", r##""tracks": [{ "type": "control", "clips": [{ "start": 0.1, "prefab": "#f" }] }]"##), &["Director.timeline", "x.timeline.json", "00000000000f"]),

    file(EMITTER, ("x.particle.json", r#""drag": "some""#), &["ParticleEmitter.effect", "x.particle.json", "drag", "expected"]),
    file(EMITTER, ("x.particle.json", r#""dragg": 1"#), &["ParticleEmitter.effect", "x.particle.json", "unknown key `dragg`"]),
    file(EMITTER, ("x.particle.json", r#""shape": { "radius": -1 }"#), &["x.particle.json", "shape.radius must be"]),
    file(EMITTER, ("x.particle.json", r#""version": 99"#), &["ParticleEmitter.effect", "x.particle.json", "version is 99"]),

    fields(r#""Zone3D": {}, "OnZone3D": { "onEnter": "nope" }"#, &["OnZone3D.onEnter", "unknown action `nope`"]),
    fields(r#""Zone3D": {}, "OnZone3D": { "onExit": "nope" }"#, &["OnZone3D.onExit", "unknown action `nope`"]),
    fields(r#""Collider3D": { "isSensor": true }, "OnCollision3D": { "onEnter": "nope" }"#, &["OnCollision3D.onEnter", "unknown action `nope`"]),
    // It is gone by the time of its exit.
    fields(r#""Collider3D": { "isSensor": true, "shape": "sphere", "radius": 1.8 }, "OnCollision3D": { "onExit": "nope" }, "DespawnAfter": { "seconds": 0.2 }"#, &["OnCollision3D.onExit", "unknown action `nope`"]),
    fields(r##""Director": { "timeline": "#3" }, "OnSequence": { "onEnd": "nope" }"##, &["OnSequence.onEnd", "unknown action `nope`"]),
];

impl Case {
    fn start(&self) -> TestResult<(Harness, Folder)> {
        // Code names some of the assets, which would also warn if a build left them out.
        let config = r#"{ "content": { "assets": ["assets"] } }"#;
        let project = Folder::with(&[("project.config.json", config)]);
        let write =
            |name: &str, text: &str| project.write(&format!("assets/{name}"), with_guids(text));
        write("scenes/main.scene.json", &SCENE.replace("TRAITS", self.traits));
        FILES.iter().for_each(|(name, text)| write(name, text));
        project.write("assets/tone.ogg", TONE);
        if let Some((name, keys)) = self.file {
            write(name, &format!(r##"{{ "id": "#b", {keys} }}"##));
        }
        Ok((Harness::new(&Game::new("faulty").project(project.path("")))?, project))
    }

    /// Runs it on, and says what is amiss.
    fn fault(&self, test: &mut Harness) -> TestResult<Option<String>> {
        test.step(90)?;
        let has = |kind, phase: &str| {
            let mut entries = test.journal(kind).into_iter();
            entries.any(|it| it.payload.get("phase").is_some_and(|it| it.as_str() == Some(phase)))
        };
        let running = [
            test.get::<Transform>("Ball")?.position.y < -5.0,
            has("@zone", "exit"),
            test.get::<Transform>("Slider")?.position.x == 5.0,
            has("@sequence", "end"),
            test.get::<ParticleEmitter>("Sparks")?.count() > 0,
            has("@audio", "start"),
        ];
        let warnings = test.warnings();
        let mut parts = self.says.iter().chain(&[r#"entity "Culprit""#]);
        let is_told = matches!(&warnings[..], [only] if parts.all(|part| only.contains(part)));
        let (traits, file) = (self.traits, self.file);
        Ok((!is_told || running.contains(&false))
            .then(|| format!("{traits}, {file:?}\nrunning: {running:?}\n{warnings:#?}")))
    }
}

#[test]
fn each_kind_of_bad_data_in_files_warns_once_by_name_and_the_rest_runs() -> TestResult {
    let mut faults = Vec::new();
    for case in CASES {
        let (mut test, _project) = case.start()?;
        faults.extend(case.fault(&mut test)?);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(())
}

/// JSON has no NaN, so only code can bring one in. It can also name an asset after the load.
#[test]
fn so_does_bad_data_from_code() -> TestResult {
    let body = r#""RigidBody3D": { "bodyType": "static" }, "Collider3D": { "isSensor": true }, "Zone3D": {}"#;
    let cases: [(_, fn(&mut World, Entity)); 3] = [
        (fields(body, &["Transform", "NaN"]), |world, entity| {
            world.get_mut::<Transform>(entity).unwrap().position.x = f64::NAN;
        }),
        (
            fields(r#""RigidBody2D": {}, "Collider2D": {}"#, &["velocity is NaN"]),
            |world, entity| {
                world.get_mut::<RigidBody2D>(entity).unwrap().velocity.x = f64::NAN;
            },
        ),
        (fields(body, &["AudioSource.clip", "noise.ogg", "it is no WAV"]), |world, entity| {
            let clip: Guid = with_guids("#c").parse().unwrap();
            world.insert(entity, AudioSource::new(clip).with_autoplay(true)).unwrap();
        }),
    ];
    for (case, spoil) in cases {
        let (mut test, _project) = case.start()?;
        let culprit = test.step(1)?.entity("Culprit")?;
        assert_eq!(test.warnings(), [""; 0]);
        spoil(test.app_mut().world_mut(), culprit);
        assert_eq!(case.fault(&mut test)?, None);
    }
    Ok(())
}
