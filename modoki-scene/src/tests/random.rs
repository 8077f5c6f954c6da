//! Seeded generators of JSON and of edits.

use modoki_frame::Rng;
use proptest::test_runner::{Config, RngSeed};

use super::edits::set;
use super::*;
use crate::{Edit, Overrides, Target};

/// `PROPTEST_CASES` asks for a longer run.
pub(super) fn config(cases: u32) -> Config {
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// One edit of one of `entities`, which need not be possible. The choices are any numbers.
pub(super) fn any_edit([kind, a, b, c]: [usize; 4], entities: &[Guid]) -> Edit {
    let Some(&entity) = entities.get(a % entities.len().max(1)) else {
        return Edit::add(None, Record::new());
    };
    let other = entities[b % entities.len()];
    let parent = Some(Target::from(other));
    match kind % 15 {
        0 => set(entity, "Transform", json!({ "x": c % 3, "sy": c % 2 })),
        1 => set(entity, "Look", json!({ "color": c % 3 })),
        2 => set(entity, "Follow", json!({ "target": other.to_string() })),
        3 => set(entity, "EntityAttributes", json!({ "sortOrder": c % 3, "isActive": c % 2 == 0 })),
        4 => Edit::remove_component(entity, ["Look", "Health", "Follow", "Boss"][c % 4]),
        5 => Edit::add(parent, record(json!({ "Health": { "points": c % 3 } }))),
        6 => Edit::instantiate(id([WHEEL, CART][c % 2]), parent, Record::new()),
        7 => Edit::remove([entity]),
        8 => Edit::duplicate([entity, other]),
        9 | 10 => Edit::reparent([entity], parent),
        11 => Edit::reparent_in_place([entity], parent),
        12 => Edit::revert(entity, Overrides::All),
        13 => Edit::revert(entity, Overrides::Field("Transform".into(), "x".into())),
        _ => Edit::detach(entity),
    }
}

pub(super) fn guids_in(scene: &Scene, project: &Project) -> Vec<Guid> {
    let outline = scene.outline(project.context());
    outline.iter().flat_map(|outline| outline.entities()).map(|entity| entity.guid()).collect()
}

/// Makes each edit that is possible, with GUIDs that follow from `seed`.
pub(super) fn edit_at_random(
    scene: &mut Scene,
    project: &Project,
    choices: &[[usize; 4]],
    seed: u64,
) -> Vec<crate::Undo> {
    let mut rng = Rng::new(seed);
    let edit = |&choice| {
        let edit = any_edit(choice, &guids_in(scene, project));
        Some(scene.edit_with(&[edit], project.context(), &mut || rng.guid()).ok()?.undo)
    };
    choices.iter().filter_map(edit).collect()
}

/// The pointer of every value in `value`, and of `value` itself.
pub(super) fn places(value: &Json) -> Vec<String> {
    let inner: Vec<(String, &Json)> = match value {
        Json::Array(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        Json::Object(map) => {
            map.iter().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(step, it): (String, &Json)| {
        places(it).into_iter().map(move |rest| format!("/{step}{rest}"))
    };
    inner.into_iter().flat_map(below).chain([String::new()]).collect()
}

/// A scene that uses every part of the format. `header` has its version.
pub(super) fn rich_scene(mut header: Json) -> Json {
    header["id"] = guid(99).into();
    header["resources"] = json!([{ "type": "prefab", "path": guid(CART) }]);
    header["entities"] = json!([
        { "id": 1, "name": "Sun", "traits": { "Light": { "targetX": 1 }, "Transform": { "rx": 1, "ry": 1, "sz": 1 },
            "EntityAttributes": { "name": "Sun", "guid": guid(5), "parentId": 0, "sortOrder": 1 } } },
        { "id": 2, "traits": { "Hitpoints": { "hp": 2, "armour": [{ "weight": 1 }] }, "Transform": { "x": 1, "sx": 2 },
            "Look": { "color": "#102030", "finish": "shiny" }, "EntityAttributes": { "guid": guid(2), "parentId": 1 } } },
        { "name": "Nameless", "traits": { "Follow": { "target": guid(2), "route": json!([guid(3)]).to_string() }, "Weather": true } },
        instance(3, CART, json!({ "name": "Cart A",
            "traits": { "EntityAttributes": { "parentId": guid(2) }, "PrefabInstance": { "source": guid(CART) } },
            "overrides": { "1": { "Transform": { "y": 0 } }, "4": { "Look": { "color": 3 } } },
            "nestedOverrides": { "3": { "2": { "Follow": { "target": "@member:^" } } } },
            "removed": [6], "removedTraits": { "5": ["Boss"] },
            "nestedStructure": { "4": { "removed": [2], "added": [{ "parentLocalId": 1, "guid": guid(8), "traits": {} }] } },
            "added": [{ "parentLocalId": 5, "guid": guid(4), "traits": { "UIAnchor": { "zIndex": 1 } },
                        "children": [instance(1, WHEEL, json!({}))] }] })),
        instance(7, 404, json!({ "overrides": { "1": { "Boss": true } } })),
    ]);
    header
}
