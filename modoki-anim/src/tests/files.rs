use super::*;
use crate::{Animator, ClipEntry, Director, KeyframeClip};

const CLIP: &str = "00000000-0000-4000-8000-00000000000c";
const PROP: &str = "00000000-0000-4000-8000-00000000000d";
const SHOW: &str = "00000000-0000-4000-8000-00000000000e";

fn with_ids(text: &str) -> String {
    text.replace("CLIP", CLIP).replace("PROP", PROP).replace("SHOW", SHOW)
}

fn clip_file(keys: &str) -> String {
    with_ids(&format!(
        r#"{{ "id": "CLIP", "tracks": [{{ "trait": "Transform", "field": "x", "keys": {keys} }}] }}"#
    ))
}

fn animated(rig: &mut Rig) -> Entity {
    let clip = rig.file::<KeyframeClip>("a.anim.json");
    rig.world().spawn((
        Named::new("Door"),
        Transform::default(),
        Animator::new([ClipEntry::new("a", clip)]),
    ))
}

#[test]
fn keys_are_sorted_and_take_their_tangents_and_modes() {
    let keys = r#"[{ "t": 0.8, "v": 0 }, { "t": 0, "v": 0, "outTangent": 10, "inTangent": null },
        { "t": 0.4, "v": 4, "inTangent": 10, "outTangent": null, "tangentMode": "constant" }]"#;
    let mut rig = Rig::with_files(&[("a.anim.json", &clip_file(keys))]);
    let door = animated(&mut rig);
    assert_eq!(rig.tick(1).xs(door), [1.0, 2.0, 3.0, 4.0, 4.0, 4.0, 4.0, 0.0]);
    rig.assert_warnings(&[]);
}

#[test]
fn a_changed_clip_reloads_and_a_broken_one_keeps_the_last() {
    let mut rig = Rig::with_files(&[("a.anim.json", &clip_file(r#"[{ "t": 0, "v": 1 }]"#))]);
    let door = animated(&mut rig);
    assert_eq!(rig.tick(3).x(door), 1.0);
    rig.files.insert("a.anim.json", clip_file(r#"[{ "t": 0, "v": 2 }]"#));
    assert_eq!(rig.tick(5).x(door), 2.0);
    rig.files.insert("a.anim.json", clip_file("[{ "));
    rig.tick(5).edit::<Transform>(door).position.x = 0.0;
    assert_eq!(rig.tick(1).x(door), 2.0);
}

#[test]
fn the_wrong_parts_of_a_clip_are_named_and_left_out() {
    let text = r#"{ "duration": -1, "tracks": [7, { "field": "x" },
        { "trait": "Transform", "field": "x", "type": "numbr" },
        { "trait": "Transform", "field": "x", "keys": [{ "v": 1 }, { "t": 0, "v": "far" }, { "t": 0, "v": 3, "inTangnet": 1, "broken": true }] }] }"#;
    let mut rig = Rig::with_files(&[("a.anim.json", text)]);
    let door = animated(&mut rig);
    assert_eq!(rig.tick(2).x(door), 3.0);
    rig.assert_warnings(&[
        "a.anim.json: duration: expected a number above 0, found -1; 1 is used",
        "`tracks.0` is left out: expected an object",
        "`tracks.1` is left out: it has no `trait`",
        "did you mean `number`?",
        "`tracks.3.keys.2.inTangnet` has no effect; did you mean `inTangent`?",
        "`tracks.3.keys.0` is left out: it has no `t`",
        "`tracks.3.keys.1` is left out: expected a number",
    ]);
}

#[test]
fn a_clip_that_cannot_be_read_names_its_entity() {
    let mut rig = Rig::with_files(&[("a.anim.json", "[]")]);
    animated(&mut rig);
    rig.tick(4).assert_warnings(&[r#""Door": `Animator.clips`: a.anim.json: expected an object"#]);
}

#[test]
fn a_timeline_file_plays_all_five_tracks_and_its_prefabs_come_loaded() {
    let show = r#"{ "id": "SHOW", "duration": 1, "tracks": [
        { "type": "signal", "target": "Lamp", "markers": [{ "t": 0.2, "action": "a", "params": { "payload": 1, "n": 2 } }, { "t": 0 }] },
        { "type": "signal", "muted": true, "markers": [{ "t": 0, "action": "b" }] },
        { "type": "audio", "cues": [{ "t": 0.3, "clip": "data:,", "pitch": 2 }] },
        { "type": "activation", "target": "Lamp", "spans": [{ "start": 0.2, "end": 0.4 }, { "start": 2, "end": 1 }] },
        { "type": "animation", "target": "Door", "clips": [{ "start": 0.2, "clip": "a", "scrub": false }] },
        { "type": "control", "clips": [{ "start": 0, "prefab": "PROP", "transform": { "z": 5 } }, { "start": 0 }] },
        { "type": "video" }] }"#;
    let prop = r#"{ "id": "PROP", "entities": [{ "localId": 1, "name": "Prop", "traits": {
        "Transform": { "y": 2 }, "Animator": { "clips": [{ "name": "a", "clip": "CLIP" }] } } }] }"#;
    let scene = r#"{ "entities": [{ "name": "Stage", "traits": { "Director": { "timeline": "SHOW" } } }] }"#;
    let mut rig = Rig::with_files(&[
        ("show.timeline.json", &with_ids(show)),
        ("prop.prefab.json", &with_ids(prop)),
        ("scenes/main.json", &with_ids(scene)),
        (
            "a.anim.json",
            &clip_file(
                r#"[{ "t": 0, "v": 0, "outTangent": 10 }, { "t": 1, "v": 10, "inTangent": 10 }]"#,
            ),
        ),
    ]);
    let clip = rig.file::<KeyframeClip>("a.anim.json");
    assert!(rig.world().resource::<Assets>().unwrap().get(&clip).is_some());
    let stage = rig.world().find_by_name("Stage").unwrap();
    let (lamp, door) = (rig.child(stage, "Lamp"), animated(&mut rig));
    rig.world().set_parent(door, stage).unwrap();

    assert_eq!([(); 4].map(|()| rig.tick(1).world().is_active(lamp)), [false, true, true, false]);
    assert_eq!(rig.x(door), 3.0, "it was started in the second tick");
    let prop = rig.world().find_by_name("Prop").unwrap();
    assert_eq!(
        *rig.get::<Transform>(prop),
        Transform::from_xyz(rig.get::<Transform>(prop).position.x, 2.0, 5.0)
    );
    let signal = Action::new("a").with_target(lamp).with_payload(1).with_param("n", 2);
    let cue = Action::new("audio.playOneShot").with_param("clip", "data:,").with_param("pitch", 2);
    assert_eq!(rig.world().resource_or_default::<Heard>().0, [(2, signal), (3, cue)]);
    let warnings = rig.world().warnings().to_vec().join("\n");
    for place in ["0.markers.1", "3.spans.1", "5.clips.1", "6"] {
        assert!(warnings.contains(&format!("`tracks.{place}` is left out")), "{warnings}");
    }

    rig.files.insert("show.timeline.json", with_ids(show).replace("\"z\": 5", "\"z\": 6"));
    let reloaded = rig.tick(4).world().find_by_name("Prop").unwrap();
    assert!(!rig.world().contains(prop) && rig.get::<Transform>(reloaded).position.z == 6.0);
    assert!((rig.get::<Director>(stage).time - 0.8).abs() < 1e-9);
}

/// Files leave defaults out, so a change here changes every scene.
#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let rig = Rig::new();
    let defaults = |name| {
        let fields = rig.app.world().registry().find(name).unwrap().create().read_all();
        Value::from(fields).to_string().replace('"', "")
    };
    assert_eq!(
        defaults("Animator"),
        "{clips:[],clip:,time:0,speed:1,playing:true,loop:true,fadeDuration:0,activeClip:,\
         fadeFrom:,fadeFromTime:0,fadeElapsed:0}"
    );
    assert_eq!(
        defaults("Director"),
        "{timeline:,time:0,speed:1,playing:true,loop:false,lastTime:0,started:false}"
    );
    assert_eq!(defaults("OnSequence"), "{onStart:,onEnd:}");
    #[cfg(feature = "sprites")]
    assert_eq!(defaults("SpriteAnimator"), "{clipSet:,clip:,time:0,playing:true,speed:1}");
}
