use modoki_assets::{Manifest, MemorySource};

use super::*;
use crate::Severity;

#[test]
fn a_finding_names_the_file_the_entity_the_field_and_the_remedy() {
    let mut ogre = entry("Ogre", 1, 0);
    ogre["traits"]["Look"] = json!({ "colour": 1 });
    let findings = scene(json!([{}, ogre])).check(carts().context());
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    let entity = finding.entity.as_ref().unwrap();
    assert_eq!((finding.severity, finding.file.to_str()), (Severity::Warning, Some("a.json")));
    assert_eq!((&*entity.name, entity.guid, entity.position), ("Ogre", Some(id(1)), Some(1)));
    assert_eq!(
        (finding.field.as_deref(), &*finding.remedy),
        (Some("Look.colour"), "did you mean `color`?")
    );
}

#[test]
fn a_component_of_the_original_is_not_taken_for_a_misspelling() {
    let scene = scene(
        json!([{ "traits": { "Fog": {}, "Hinge": {}, "RigidBdy3D": {}, "Look": { "finish": "glos" } } }]),
    );
    assert_says(
        &carts().findings(&scene),
        &[
            "`Fog` is not supported yet",
            "unknown component `Hinge`; if it is the game's own, call `app.register::<Hinge>()`",
            "expected one of matte, gloss, found \"glos\"; did you mean `gloss`?",
            "did you mean `RigidBody3D`?",
        ],
    );
}

#[test]
fn references_to_entities_are_followed_into_instances_and_json_text() {
    let follow = |target: String| json!({ "traits": { "Follow": { "target": target } } });
    let route =
        json!({ "traits": { "Follow": { "route": json!([guid(1), guid(8)]).to_string() } } });
    let scene = scene(json!([
        instance(
            1,
            CART,
            json!({ "removed": [5], "overrides": { "1": { "Follow": { "target": "@member:9" } } } })
        ),
        follow(member(1, "3.2").to_string()),
        follow(member(1, "5.6").to_string()),
        route,
        follow("@member:".into()),
    ]));
    assert_says(
        &carts().findings(&scene),
        &[
            "entities[0], member 1: `Follow.target`: the entity @member:9 is missing",
            &format!("entities[2]: `Follow.target`: the entity {} is missing", member(1, "5.6")),
            &format!("entities[3]: `Follow.route`: the entity {} is missing", guid(8)),
            "entities[4]: `Follow.target`: expected an entity's GUID",
        ],
    );
}

#[test]
fn references_to_assets_are_held_against_the_manifest() {
    let source = MemorySource::new();
    source.insert("oak.mat.json", json!({ "id": guid(1) }).to_string());
    source.insert("cart.prefab.json", prefab(2, json!([{}])).to_string());
    source.insert("broken.prefab.json", json!({ "id": guid(3) }).to_string());
    let manifest = Manifest::scan(&source);
    let (prefabs, unreadable) = Prefabs::read_all(&source, &manifest);
    assert_says(
        &unreadable.iter().map(ToString::to_string).collect::<Vec<_>>(),
        &["broken.prefab.json"],
    );

    let look = |material: &str| json!({ "traits": { "Look": { "material": material } } });
    let scene = scene(json!([
        look(&guid(1)), look("https://example.org/oak"), look(&guid(2)), look(&guid(404)), look("/assets/oak.mat.json"),
        { "prefab": guid(2) }, { "prefab": guid(3) }, { "prefab": guid(1) }, { "prefab": "cart.prefab.json" },
    ]));
    let project = Project { prefabs, ..carts() };
    let findings = scene.check(project.context().with_assets(&manifest));
    assert_says(
        &findings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        &[
            "is a prefab asset, where a material asset is needed",
            &format!("has the GUID {}", guid(404)),
            &format!("is a path, and references are GUIDs; use {}", guid(1)),
            "cannot be loaded",
            "where a prefab asset is needed",
            &format!("use {}", guid(2)),
        ],
    );
}

#[test]
fn a_prefab_is_checked_once_however_many_instances_there_are() {
    let rows = json!([
        row(1, "Root", 0, json!({ "Odd": {} })),
        row(1, "Twin", 1, json!({ "Follow": { "target": guid(7) } }))
    ]);
    let project = Project::with(&[prefab(1, rows)]);
    let world = project.spawn(&scene((2..50).map(|own| instance(own, 1, json!({}))).collect()));
    assert_says(
        &world.warnings().to_vec(),
        &["unknown component `Odd`", "`localId`: 1 is a duplicate"],
    );
    let findings = project.prefabs.get(id(1)).unwrap().check(project.context());
    assert!(findings[2].problem.ends_with("is missing from this prefab"), "{findings:?}");
}

#[test]
fn an_entity_with_endless_faults_does_not_hide_the_next() {
    let traits: serde_json::Map<_, _> =
        (0..5000).map(|it| (format!("Odd{it}"), json!({}))).collect();
    let findings = carts().findings(&scene(json!([{ "traits": traits }, { "odd": 1 }])));
    assert_says(
        &findings[100..],
        &["the rest of it is not checked", "entities[1]: unknown key `odd`"],
    );
}

#[test]
fn a_label_that_differs_from_the_name_warns() {
    let mut entities = [entry("Old", 1, 0), entry("Same", 2, 0)];
    (entities[0]["name"], entities[1]["name"]) = ("Renamed".into(), "Same".into());
    assert_says(&carts().findings(&scene(json!(entities))), &["`name` is \"Renamed\", but"]);
}
