//! Bodies, joints, characters, zones and sound, in scenes where they meet.

use modoki_assets::MemorySource;
use modoki_audio::Audio;
use modoki_ecs::Guid;
use modoki_scene::start_scene;
use serde_json::{Value as Json, json};

use crate::seeds::{self, Seeds, of_json};
use crate::stage;

const JOINTS: [&str; 5] = ["spring", "revolute", "prismatic", "fixed", "rope"];

/// An entity with all fields of its components spelled out, and then `traits` laid over them.
fn entity(name: &str, parent: Option<&str>, traits: Json) -> Json {
    thread_local!(static REGISTRY: modoki_ecs::Registry = stage::registry());
    let mut all = json!({ "EntityAttributes": { "name": name, "guid": Guid::derive(name) } });
    if let Some(parent) = parent {
        all["EntityAttributes"]["parentId"] = json!(Guid::derive(parent));
    }
    for (component, fields) in traits.as_object().unwrap() {
        all[component] = REGISTRY.with(|it| json!(it.find(component).unwrap().create().read_all()));
        for (field, value) in fields.as_object().unwrap() {
            all[component][field] = value.clone();
        }
    }
    json!({ "traits": all })
}

/// `down` is the floor's y, a little less than two default colliders away.
fn physics_seeds(dimension: &str, shapes: &[(&str, Json)], down: f64) -> Vec<Json> {
    let [settings, body, collider, joint, character, zone] =
        ["Physics", "RigidBody", "Collider", "Joint", "CharacterController", "Zone"]
            .map(|name| format!("{name}{dimension}"));
    let scenes = shapes.iter().enumerate().flat_map(|(at, (shape, more))| {
        let mut shaped = more.clone();
        shaped["shape"] = json!(shape);
        let floor = json!({ "Transform": { "y": down }, &collider: shaped, &settings: {} });
        let falling = json!({ "Transform": {}, &body: {}, &collider: shaped });
        let other = json!({ "Transform": { "x": down / 2.0 }, &body: {}, &collider: {} });
        let link = json!({ &joint: { "type": JOINTS[at % JOINTS.len()], "limitsEnabled": true,
            "motorEnabled": at % 2 == 0, "entityA": Guid::derive("A"), "entityB": Guid::derive("B") } });
        let walker = json!({ "Transform": {}, &body: { "bodyType": "kinematic" },
            &collider: { "shape": "capsule" }, &character: {}, "ZoneOccupant": {} });
        let part = json!({ "Transform": { "x": down }, &collider: { "isSensor": at % 2 == 0 }, &zone: {} });
        let [floor, falling] = [entity("Floor", None, floor), entity("A", None, falling)];
        [
            json!([floor, falling, entity("B", None, other), entity("Link", None, link)]),
            json!([floor, entity("A", None, walker), entity("Part", Some("Floor"), part.clone())]),
            json!([floor, falling, entity("Part", Some("A"), part)]),
        ]
    });
    scenes.map(|entities| json!({ "entities": entities })).collect()
}

pub fn physics_2d_seeds() -> Seeds {
    let points = json!({ "points": "[[-40,-40],[0,-9],[40,-40],[40,40],[-40,40]]" });
    let plain = ["circle", "box", "capsule"].map(|shape| (shape, json!({})));
    let drawn = ["polygon", "polyline", "concave"].map(|shape| (shape, points.clone()));
    of_json(physics_seeds("2D", &[plain, drawn].concat(), 95.0))
}

pub fn physics_3d_seeds() -> Seeds {
    let shapes = ["box", "sphere", "capsule", "cylinder", "cone", "convex", "trimesh"];
    let mut scenes = physics_seeds("3D", &shapes.map(|shape| (shape, json!({}))), -0.95);
    // The last two shapes are taken from what the entity draws.
    for scene in scenes.iter_mut().skip(5 * 3) {
        scene["entities"][0]["traits"]["Renderable3DPrimitive"] = json!({});
    }
    of_json(scenes)
}

pub fn physics(bytes: &[u8]) {
    let mut app = stage::app(MemorySource::from_iter([("main.scene.json", bytes)]));
    if start_scene(&mut app, "main").is_ok() {
        stage::run(&mut app, 12);
    }
}

const BELL: &str = "1b0c5a52-7d0e-4c58-9a54-5d1f6f0c7e11";

pub fn sound_seeds() -> Seeds {
    let bank = json!([{ "key": "a", "ref": BELL }, { "key": "b", "ref": BELL }]).to_string();
    let sources = [
        json!({ "clip": BELL, "autoplay": true, "loop": true, "spatial": true }),
        json!({ "clip": BELL, "autoplay": true, "clips": bank, "playlist": "shuffle", "crossfadeSec": 0.02 }),
    ];
    of_json(sources.map(|source| {
        let ear = json!({ "Transform": {}, "AudioListener": {}, "AudioSettings": {} });
        let bell = json!({ "Transform": { "x": 2 }, "AudioSource": source });
        json!({ "entities": [entity("Ear", None, ear), entity("Bell", None, bell)] })
    }))
}

/// What is heard is finite.
pub fn sound(bytes: &[u8]) {
    thread_local!(static WAV: Vec<u8> = seeds::files("bell.wav").remove(0));
    let source = MemorySource::from_iter([("main.scene.json", bytes)]);
    source.insert("bell.wav", WAV.with(Vec::clone));
    source.insert("bell.wav.meta.json", json!({ "version": 2, "id": BELL }).to_string());
    let mut app = stage::app(source);
    let mut speakers = app.world_mut().resource_or_default::<Audio>().render_offline(8000);
    if start_scene(&mut app, "main").is_ok() {
        for _ in 0..8 {
            stage::run(&mut app, 1);
            let heard = speakers.render(1.0 / 60.0);
            assert!(heard.iter().flatten().all(|sample| sample.is_finite()));
        }
    }
}
