//! The scene that is loaded.

use modoki_ecs::{Guid, World};
use modoki_model::{Light, Renderable3DPrimitive};
use modoki_scene::{Context, Prefabs, Scene};
use modoki_transform::Transform;
use serde_json::{Value, json};

/// An empty world that knows the scene's components.
pub fn empty_world() -> World {
    let mut world = World::new();
    let registered = [
        World::register::<Transform>,
        World::register::<Renderable3DPrimitive>,
        World::register::<Light>,
    ];
    registered
        .into_iter()
        .try_for_each(|register| register(&mut world))
        .expect("their names differ");
    world
}

/// The bytes that a save writes for a forest of trees of ten. Each entity has a name of its own, a
/// GUID and a pose; nine in ten have a primitive, and the others a light.
pub fn saved(entities: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let guids: Vec<_> = (0..entities).map(|_| Guid::from_u128(rng.u128(..)).to_string()).collect();
    let mut entity = |at: usize| {
        let parent = if at.is_multiple_of(10) { "" } else { &guids[at - rng.usize(1..=at % 10)] };
        let [x, y, z, ry] = [(); 4].map(|()| f64::from(rng.i32(-50_000..50_000)) / 1000.0);
        let (name, look) = match at % 10 {
            9 => ("Light", json!({ "lightType": "point", "intensity": rng.u8(2..) })),
            _ => {
                ("Renderable3DPrimitive", json!({ "mesh": "sphere", "color": rng.u32(..1 << 24) }))
            }
        };
        json!({ "traits": {
            "EntityAttributes": { "name": format!("Entity {at}"), "guid": guids[at], "parentId": parent, "sortOrder": at % 10 },
            "Transform": { "x": x, "y": y, "z": z, "ry": ry },
            name: look,
        } })
    };
    let typed =
        json!({ "entities": (0..entities).map(&mut entity).collect::<Vec<_>>() }).to_string();
    let scene = Scene::parse("forest.scene.json", typed.as_bytes()).expect("it is a scene");
    scene
        .to_bytes(Context::new(empty_world().registry(), &Prefabs::new()))
        .expect("it is within the limits")
}

/// The same file with no white space, which leaves a parser less to do.
pub fn minified(entities: usize) -> Vec<u8> {
    let json: Value = serde_json::from_slice(&saved(entities)).expect("a save is JSON");
    json.to_string().into_bytes()
}
