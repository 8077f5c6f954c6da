mod catalog;
mod hierarchy;
mod migration;
mod reading;

use modoki_ecs::{Component, Entity, FieldValue, World};
use modoki_transform::Transform;
use serde_json::{Value as Json, json};

use crate::Scene;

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
    let mut world = World::new();
    world.register::<Transform>().unwrap();
    world.register::<Health>().unwrap();
    world.register::<Boss>().unwrap();
    world.register::<Weather>().unwrap();
    let entities = parse(file).unwrap().spawn_into(&mut world);
    (world, entities)
}

/// Each entity as `parent/name`, depth first.
fn outline(world: &World) -> Vec<String> {
    let name = |entity| world.name(entity).unwrap_or("?");
    let line = |entity| format!("{}/{}", world.parent(entity).map_or("", name), name(entity));
    world.hierarchy().depth_first().map(line).collect()
}
