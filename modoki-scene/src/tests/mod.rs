mod checking;
mod edits;
mod fuzz;
mod hierarchy;
mod loading;
mod merging;
mod merging_identity;
mod migration;
mod mirroring;
mod prefabs;
mod promoting;
mod properties;
mod random;
mod reading;
mod saving;

use modoki_ecs::{
    AssetKind, AssetRef, Color, Component, Entity, EntityRef, FieldValue, Guid, Record, Registry,
    Value, World,
};
use modoki_transform::Transform;
use serde_json::{Value as Json, json};

use crate::{Context, Prefab, PrefabInstance, Prefabs, Scene};

#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(former = "Hitpoints")]
struct Health {
    #[field(former = "hp")]
    points: u32,
    armour: Vec<Plate>,
}

#[derive(FieldValue, Clone, Debug, Default, PartialEq)]
struct Plate {
    weight: f64,
}

#[derive(Component, Clone, Default)]
struct Boss;

#[derive(Component, Clone, Default)]
#[component(resource)]
struct Weather {
    rain: bool,
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Look {
    color: Color,
    finish: Finish,
    material: AssetRef<Material>,
    drops: Vec<AssetRef<Prefab>>,
}

#[derive(FieldValue, Clone, Debug, Default, PartialEq)]
enum Finish {
    #[default]
    Matte,
    #[field(former = "shiny")]
    Gloss,
}

enum Material {}

impl AssetKind for Material {
    const NAME: &str = "material";
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Follow {
    target: EntityRef,
    #[field(json_text)]
    route: Vec<EntityRef>,
}

fn guid(number: u32) -> String {
    format!("{number:08x}-0000-4000-8000-00000000abcd")
}

/// An entry with a name, a numbered GUID and a numbered parent, where 0 is none.
fn entry(name: &str, own: u32, parent: u32) -> Json {
    let guid = |number| if number == 0 { String::new() } else { guid(number) };
    json!({ "traits": { "EntityAttributes":
        { "name": name, "guid": guid(own), "parentId": guid(parent) } } })
}

fn parse(file: &Json) -> Result<Scene, String> {
    Scene::parse("a.json", file.to_string().as_bytes()).map_err(|error| error.to_string())
}

fn load(file: &Json) -> (World, Vec<Entity>) {
    let mut world = empty_world();
    let entities = parse(file).unwrap().spawn_into(&mut world, &Prefabs::new()).unwrap();
    (world, entities)
}

fn empty_world() -> World {
    let mut world = World::new();
    world.register::<Transform>().unwrap();
    world.register::<Health>().unwrap();
    world.register::<Boss>().unwrap();
    world.register::<Weather>().unwrap();
    world.register::<Look>().unwrap();
    world.register::<Follow>().unwrap();
    world.register::<PrefabInstance>().unwrap();
    world
}

/// A registry and a library, and the shorthands that need them.
#[derive(Clone)]
struct Project {
    registry: Registry,
    prefabs: Prefabs,
}

impl Project {
    fn with(prefabs: &[Json]) -> Self {
        let mut project =
            Self { registry: empty_world().registry().clone(), prefabs: Prefabs::new() };
        for file in prefabs {
            project.add(Prefab::parse("p.prefab.json", file.to_string().as_bytes()).unwrap());
        }
        project
    }

    fn add(&mut self, prefab: Prefab) {
        self.prefabs.insert(prefab.guid().unwrap(), prefab);
    }

    fn context(&self) -> Context<'_> {
        Context::new(&self.registry, &self.prefabs)
    }

    fn spawn(&self, scene: &Scene) -> World {
        let mut world = empty_world();
        scene.spawn_into(&mut world, &self.prefabs).unwrap();
        world
    }

    fn text(&self, scene: &Scene) -> String {
        String::from_utf8(scene.to_bytes(self.context()).unwrap()).unwrap()
    }

    fn json(&self, scene: &Scene) -> Json {
        serde_json::from_str(&self.text(scene)).unwrap()
    }

    fn reloaded(&self, scene: &Scene) -> Scene {
        Scene::parse("a.json", self.text(scene).as_bytes()).unwrap()
    }

    fn findings(&self, scene: &Scene) -> Vec<String> {
        scene.check(self.context()).iter().map(ToString::to_string).collect()
    }

    /// All that a game could tell about the scene's entities, in order, but for `sortOrder` and
    /// whether they came from prefabs.
    fn meaning(&self, scene: &Scene) -> Vec<String> {
        let world = self.spawn(scene);
        let line = |entity| {
            let own =
                world.components_of(entity).filter(|info| info.name() != PrefabInstance::NAME);
            let components: Vec<_> = own.map(|info| info.copy_from(&world, entity)).collect();
            let parent = world.parent(entity).and_then(|parent| world.guid(parent));
            let identity =
                (world.name(entity), world.guid(entity), parent, world.is_active(entity));
            format!("{identity:?} {components:?}")
        };
        world.hierarchy().depth_first().map(line).collect()
    }
}

fn id(number: u32) -> Guid {
    guid(number).parse().unwrap()
}

/// The GUID of the member at `path` in the instance whose root has the numbered GUID.
fn member(root: u32, path: &str) -> Guid {
    Guid::derive(&format!("{}|{path}", guid(root)))
}

fn record(fields: Json) -> Record {
    serde_json::from_value::<Value>(fields).unwrap().as_record().unwrap().clone()
}

fn scene(entities: Json) -> Scene {
    parse(&json!({ "id": guid(99), "entities": entities })).unwrap()
}

fn row(id: u32, name: &str, parent: u32, mut traits: Json) -> Json {
    traits["EntityAttributes"] = json!({ "name": name, "parentId": parent });
    json!({ "localId": id, "traits": traits })
}

fn nested(id: u32, prefab: u32, parent: u32, mut keys: Json) -> Json {
    keys["traits"] = json!({ "EntityAttributes": { "parentId": parent } });
    (keys["localId"], keys["prefab"]) = (id.into(), guid(prefab).into());
    keys
}

fn prefab(id: u32, rows: Json) -> Json {
    json!({ "id": guid(id), "rootLocalId": 1, "entities": rows })
}

fn instance(own: u32, prefab: u32, mut keys: Json) -> Json {
    (keys["guid"], keys["prefab"]) = (guid(own).into(), guid(prefab).into());
    keys
}

const WHEEL: u32 = 101;
const CART: u32 = 102;

/// A cart with a mast, a flag that follows the front hub, and two wheels whose hubs follow them.
fn carts() -> Project {
    let follow = |target: &str| json!({ "Follow": { "target": target }, "Transform": {} });
    let wheel = json!([
        row(1, "Wheel", 0, json!({ "Transform": { "sx": 2 }, "Look": { "color": 1 } })),
        row(2, "Hub", 1, follow("@member:")),
    ]);
    let back = json!({ "overrides": { "1": {
        "EntityAttributes": { "name": "Back" }, "Look": { "color": 2 }, "Transform": { "z": 5 } } } });
    let cart = json!([
        row(1, "Cart", 0, json!({ "Transform": { "y": 1 }, "Health": { "points": 9 } })),
        nested(3, WHEEL, 1, json!({})),
        nested(4, WHEEL, 1, back),
        row(5, "Mast", 1, json!({ "Transform": { "y": 2 }, "Boss": true })),
        row(6, "Flag", 5, follow("@member:3.2")),
    ]);
    Project::with(&[prefab(WHEEL, wheel), prefab(CART, cart)])
}

#[track_caller]
fn get<C: Component + Clone>(world: &World, guid: Guid) -> C {
    world.get::<C>(world.find_by_guid(guid).unwrap()).unwrap().clone()
}

/// Each of `messages` has the part that is at its place in `parts`.
#[track_caller]
fn assert_says(messages: &[String], parts: &[&str]) {
    let fits = messages.iter().zip(parts).all(|(message, part)| message.contains(part));
    assert!(fits && messages.len() == parts.len(), "{messages:#?} do not say {parts:#?}");
}

/// Each entity as `parent/name`, depth first.
fn outline(world: &World) -> Vec<String> {
    let name = |entity| world.name(entity).unwrap_or("?");
    let line = |entity| format!("{}/{}", world.parent(entity).map_or("", name), name(entity));
    world.hierarchy().depth_first().map(line).collect()
}
