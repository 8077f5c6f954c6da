//! Damages a scene and its prefabs, and does everything with whatever still reads.

use modoki_frame::Rng;
use proptest::prelude::*;

use super::random::*;
use super::*;
use crate::{Overrides, SpawnPrefab};

const KEYS: &[&str] = &[
    "id",
    "version",
    "formatVersion",
    "rootLocalId",
    "localId",
    "guid",
    "name",
    "prefab",
    "traits",
    "parentId",
    "parentLocalId",
    "parentMember",
    "pinnedPath",
    "children",
    "added",
    "removed",
    "overrides",
    "nestedStructure",
    "removedTraits",
    "EntityAttributes",
    "PrefabInstance",
    "sortOrder",
    "Light",
    "1",
    "2",
    "3.2",
    "",
];

fn damaged(file: &Json, rng: &mut Rng) -> Vec<u8> {
    let odd = [
        json!(null),
        json!(true),
        json!(0),
        json!(1),
        json!(2),
        json!(3),
        json!(5),
        json!(1.5),
        json!(-1e308),
        json!(u32::MAX),
        json!(""),
        json!("3"),
        json!("@member:^.^.x"),
        json!("@member:3"),
        json!(guid(2)),
        json!(guid(3)),
        json!(guid(CART)),
        json!(guid(WHEEL)),
        json!(member(3, "5").to_string()),
        json!([]),
        json!([1]),
        json!([{}]),
        json!({}),
    ];
    let mut file = file.clone();
    for _ in 0..rng.int(0..5) {
        let all = places(&file);
        let [here, elsewhere] = [(); 2].map(|()| rng.pick(&all).unwrap());
        let value = if rng.chance(0.7) {
            rng.pick(&odd).unwrap()
        } else {
            file.pointer(elsewhere).unwrap()
        }
        .clone();
        match file.pointer_mut(here).unwrap() {
            Json::Object(map) if rng.chance(0.6) => {
                _ = map.insert((*rng.pick(KEYS).unwrap()).into(), value)
            }
            Json::Object(map) if rng.chance(0.5) => map.retain(|_, _| rng.chance(0.6)),
            Json::Array(items) if rng.chance(0.6) => {
                items.push(rng.pick(items).unwrap_or(&value).clone())
            }
            other => *other = value,
        }
    }
    let mut bytes = file.to_string().into_bytes();
    while rng.chance(0.2) && !bytes.is_empty() {
        let at = rng.int(0..bytes.len() as i64) as usize;
        match rng.int(0..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.bits() as u8,
            2 => _ = bytes.remove(at),
            _ => bytes.insert(at, *rng.pick(b"{}[]\",:/*\\9").unwrap()),
        }
    }
    bytes
}

fn damaged_prefabs(rng: &mut Rng) -> Result<Project, TestCaseError> {
    let (sound, mut project) = (carts(), carts());
    for (guid, prefab) in sound.prefabs.iter() {
        let file = serde_json::from_slice(&prefab.to_bytes(sound.context()).unwrap()).unwrap();
        if let Ok(prefab) = Prefab::parse("p.prefab.json", &damaged(&file, rng)) {
            project.prefabs.insert(guid, prefab);
        }
    }
    let context = project.context();
    for (guid, prefab) in project.prefabs.iter() {
        prefab.check(context);
        let mut world = empty_world();
        world.insert_resource(project.prefabs.clone());
        world.spawn_prefab(guid, None, None);
        let Ok(bytes) = prefab.to_bytes(context) else { continue };
        let again = Prefab::parse("p.prefab.json", &bytes).unwrap().to_bytes(context).unwrap();
        prop_assert_eq!(String::from_utf8(again), String::from_utf8(bytes));
        let original = sound.prefabs.get(guid).unwrap();
        let edited =
            prefab.edited(&prefab.open(context).unwrap(), context).unwrap_or(original.clone());
        let merged = Prefab::merge(original, prefab, &edited, context).unwrap().result;
        prop_assert!(Prefab::parse("", &merged.to_bytes(context).unwrap()).is_ok());
    }
    Ok(project)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn damaged_files_are_refused_or_work(seed: u64) {
        let mut rng = Rng::new(seed);
        let project = damaged_prefabs(&mut rng)?;
        let file = rich_scene(if rng.chance(0.5) { json!({}) } else { json!({ "version": 8 }) });
        let Ok(mut scene) = Scene::parse("a.json", &damaged(&file, &mut rng)) else { return Ok(()) };
        let context = project.context();
        scene.check(context);
        scene.needs(context);
        let (world, guids) = (project.spawn(&scene), guids_in(&scene, &project));
        let spawned: Vec<_> = world.hierarchy().depth_first().filter_map(|it| world.guid(it)).collect();
        prop_assert_eq!(&spawned, &guids);
        prop_assert_eq!(guids.iter().collect::<std::collections::BTreeSet<_>>().len(), guids.len());
        if scene.is_read_only() {
            return Ok(());
        }

        let (saved, reloaded) = (project.text(&scene), project.reloaded(&scene));
        prop_assert_eq!(project.text(&reloaded), saved);
        let choices: Vec<_> = (0..4).map(|_| [(); 4].map(|()| rng.bits() as usize)).collect();
        edit_at_random(&mut scene, &project, &choices, seed);
        if let Some(&entity) = rng.pick(&guids) {
            let _ = scene.clone().apply_overrides(entity, &Overrides::All, context);
            let _ = scene.clone().extract_prefab(entity, "", context);
        }
        let merged = Scene::merge(&parse(&file).unwrap(), &scene, &reloaded, context).unwrap();
        project.spawn(&project.reloaded(&merged.result));
    }
}
