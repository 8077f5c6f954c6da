//! Scenes and prefabs: reading, migration, checking, spawning, saving and merging.

use modoki_assets::{FileError, MemorySource};
use modoki_ecs::{Registry, World};
use modoki_scene::{Context, Prefab, Prefabs, Scene, SpawnPrefab, start_scene};
use serde_json::{Value as Json, json};

use crate::seeds::{self, Seeds, of_json};
use crate::stage;

/// The engine's components, and the games' prefabs.
struct Project {
    world: World,
    registry: Registry,
    prefabs: Prefabs,
}

thread_local! {
    static PROJECT: Project = {
        let (world, mut prefabs) = (stage::app(MemorySource::new()).world().staging(), Prefabs::new());
        // The large ones would take most of the time.
        for bytes in seeds::files(".prefab.json").iter().filter(|it| it.len() < 3000) {
            let prefab = Prefab::parse("", bytes).unwrap();
            prefabs.insert(prefab.guid().unwrap(), prefab);
        }
        Project { registry: world.registry().clone(), world, prefabs }
    };
}

impl Project {
    fn context(&self) -> Context<'_> {
        Context::new(&self.registry, &self.prefabs)
    }

    /// How many entities it has.
    fn spawn(&self, scene: &Scene) -> Option<usize> {
        let mut world = self.world.staging();
        scene.spawn_into(&mut world, &self.prefabs).ok().map(|_| world.entity_count())
    }
}

/// A saved file reads again, and saves as the same bytes.
#[track_caller]
fn assert_settled(saved: &[u8], again: Result<Vec<u8>, FileError>) {
    let [saved, again] = [saved, &again.unwrap()].map(|it| String::from_utf8(it.to_vec()).unwrap());
    assert!(saved == again, "saved:\n{saved}\nand then:\n{again}");
}

pub fn scene_seeds() -> Seeds {
    of_json(seeds::documents(".scene.json", &[8, 9, 10, 12, 13, 14]))
}

pub fn scene(bytes: &[u8]) {
    let Ok(scene) = Scene::parse("a.json", bytes) else { return };
    PROJECT.with(|project| {
        let context = project.context();
        scene.check(context);
        scene.needs(context);
        let entities = project.spawn(&scene);
        let Ok(saved) = scene.to_bytes(context) else { return };
        let again = Scene::parse("a.json", &saved).unwrap();
        assert_settled(&saved, again.to_bytes(context));
        assert_eq!(project.spawn(&again), entities, "a save changed the number of entities");
    });
}

pub fn prefab_seeds() -> Seeds {
    of_json(seeds::documents(".prefab.json", &[1, 2, 3]))
}

pub fn prefab(bytes: &[u8]) {
    let Ok(prefab) = Prefab::parse("a.prefab.json", bytes) else { return };
    PROJECT.with(|project| {
        let (mut prefabs, mut world) = (project.prefabs.clone(), project.world.staging());
        let guid = prefab.guid().unwrap_or(modoki_ecs::Guid::derive(""));
        prefabs.insert(guid, prefab.clone());
        world.insert_resource(prefabs.clone());
        world.spawn_prefab(guid, None, None);
        let context = Context::new(&project.registry, &prefabs);
        prefab.check(context);
        _ = prefab.open(context).and_then(|opened| prefab.edited(&opened, context));
        let Ok(saved) = prefab.to_bytes(context) else { return };
        assert_settled(
            &saved,
            Prefab::parse("a.prefab.json", &saved).and_then(|it| it.to_bytes(context)),
        );
    });
}

/// An input is a list of the base, ours and theirs.
pub fn merge_seeds() -> Seeds {
    let all = [seeds::documents(".scene.json", &[9, 13]), seeds::documents(".prefab.json", &[2])];
    let small = all.into_iter().flatten().filter(|it| it.to_string().len() < 2000);
    of_json(small.map(|file| json!([file, file, file])))
}

pub fn merge(bytes: &[u8]) {
    let Ok(sides) = serde_json::from_slice::<[Json; 3]>(bytes) else { return };
    let is_prefab = sides[0].get("rootLocalId").is_some();
    let sides = sides.map(|side| side.to_string().into_bytes());
    PROJECT.with(|project| {
        let context = project.context();
        macro_rules! merge_as {
            ($Kind:ty) => {{
                let read = |bytes: &Vec<u8>| <$Kind>::parse("a.json", bytes);
                let [Ok(base), Ok(ours), Ok(theirs)] = sides.each_ref().map(read) else { return };
                let Ok(merged) = <$Kind>::merge(&base, &ours, &theirs, context) else { return };
                merged.conflicts.iter().for_each(|conflict| _ = conflict.to_string());
                let Ok(saved) = merged.result.to_bytes(context) else { return };
                assert_settled(&saved, read(&saved).and_then(|it| it.to_bytes(context)));
            }};
        }
        if is_prefab { merge_as!(Prefab) } else { merge_as!(Scene) }
    });
}

/// Each component with all its fields spelled out, among those that it usually needs.
pub fn component_seeds() -> Seeds {
    let registry = stage::registry();
    of_json(registry.iter().map(|component| {
        let mut traits = match component.name() {
            name if name.starts_with("UI") => {
                json!({ "RenderableUI": true, "UIElement": { "text": "a b" } })
            }
            _ => json!({ "Transform": {} }),
        };
        traits[component.name()] = json!(component.create().read_all());
        let parent = json!({ "id": 1, "name": "A", "traits": traits });
        traits["EntityAttributes"] = json!({ "parentId": 1 });
        json!({ "entities": [parent, { "name": "B", "traits": traits }] })
    }))
}

/// A scene that loads can be played.
pub fn components(bytes: &[u8]) {
    let mut app = stage::app(MemorySource::from_iter([("main.scene.json", bytes)]));
    if start_scene(&mut app, "main").is_ok() {
        stage::run(&mut app, 2);
        modoki_paint::pick(app.world(), [9.0, 9.0].into());
        modoki_model::pick(app.world(), [640.0, 360.0].into());
    }
}
