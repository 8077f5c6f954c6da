use super::*;
use crate::SceneFormat;
use crate::attributes::entity_attributes;

#[test]
fn components_take_their_fields_from_the_file_and_the_rest_from_their_defaults() {
    let (world, entities) = load(&json!({ "formatVersion": 1, "entities": [
        { "name": "Ogre", "traits": { "Transform": { "ry": 7, "sx": -2 }, "Boss": true,
                                      "Hitpoints": { "hp": 30.0 } } },
        { "traits": { "Health": true } },
    ] }));
    let transform =
        Transform::default().with_rotation([0.0, 7.0, 0.0]).with_scale([-2.0, 1.0, 1.0]);
    assert_eq!(world.get(entities[0]), Some(&transform));
    assert_eq!(world.get::<Health>(entities[0]).unwrap().points, 30);
    assert!(world.has::<Boss>(entities[0]));
    assert_eq!(world.name(entities[0]), Some("Ogre"));
    assert_eq!(world.get(entities[1]), Some(&Health::default()));
    assert_eq!(world.warnings().to_vec(), [""; 0]);
}

#[test]
fn attributes_come_back_as_they_were_written() {
    let attributes = json!({ "name": "Lamp", "isActive": false, "sortOrder": 1.5, "layer": "",
        "parentId": guid(1), "guid": guid(2), "editorFolder": "props/lit" });
    let (world, entities) = load(&json!({ "entities": [
        { "traits": { "EntityAttributes": attributes } }, entry("Room", 1, 0) ] }));
    let read = entity_attributes(&world, entities[0], |entity| world.guid(entity));
    assert_eq!(serde_json::to_value(read).unwrap(), attributes);
}

#[test]
fn what_is_unknown_or_invalid_warns_by_name_and_stays_in_the_document() {
    let file = json!({ "author": "me", "entities": [
        { "name": "Ogre", "trait": 1, "traits": {
            "Boss": false,
            "EntityAttributes": { "isActiv": false, "sortOrder": "first" },
            "Health": { "points": -1, "hp": 2, "armour": [{ "weight": 2, "rust": 1 }] },
            "Hitpoints": {},
            "Transfrom": { "x": 1 },
            "Transform": { "x": 3, "zz": 1 },
            "Weather": {},
        } },
        { "traits": { "Weather": {} } },
    ] });
    let (world, entities) = load(&file);
    let warnings = world.warnings().to_vec();
    let expected = [
        "unknown field `EntityAttributes.isActiv`; did you mean `isActive`?",
        "`EntityAttributes.sortOrder`: expected a number, found \"first\"",
        "unknown key `trait` is kept, and has no effect; did you mean `traits`?",
        "`Boss` is left out: expected true, found false",
        "unknown field `Health.armour.0.rust`",
        "`Health.hp` is a former name of `points`, which is set too",
        "`Health.points`: expected",
        "`Hitpoints` is a former name of `Health`, which it has too",
        "unknown field `Transform.zz`",
        "unknown component `Transfrom`; did you mean `Transform`?",
    ];
    for problem in expected {
        let start = format!("a.json: entity \"Ogre\" (entities[0]): {problem}");
        assert!(warnings.iter().any(|it| it.starts_with(&start)), "{problem}: {warnings:#?}");
    }
    assert_eq!(warnings[0], "a.json: unknown key `author` is kept, and has no effect");
    assert!(warnings.last().unwrap().starts_with("a.json: entities[1]: a scene has one `Weather`"));
    assert_eq!(warnings.len(), expected.len() + 2);

    let health = Health { points: 0, armour: vec![Plate { weight: 2.0 }] };
    assert_eq!(world.get(entities[0]), Some(&health));
    assert_eq!(world.get::<Transform>(entities[0]).unwrap().position.x, 3.0);
    assert!(!world.has::<Boss>(entities[0]));

    let mut saved = Project::with(&[]).json(&parse(&file).unwrap());
    assert_eq!((&saved["author"], &saved["entities"][0]["trait"]), (&json!("me"), &json!(1)));
    let attributes = saved["entities"][0]["traits"]["EntityAttributes"].as_object_mut().unwrap();
    attributes.retain(|key, _| !matches!(&**key, "name" | "guid"));
    assert_eq!(saved["entities"][0]["traits"], file["entities"][0]["traits"]);
}

#[test]
fn the_version_and_the_kind_count_wherever_their_keys_are() {
    let entities = r#""entities": [{ "name": "label", "localId": 1, "guid": "x" }]"#;
    let read = |text: String| {
        Scene::parse("a.json", text.as_bytes()).map(|it| Project::with(&[]).text(&it))
    };
    let first = read(format!(r#"{{ "version": 9, {entities} }}"#)).unwrap();
    assert_eq!(read(format!(r#"{{ {entities}, "version": 9 }}"#)).unwrap(), first);
    assert_ne!(read(format!("{{ {entities} }}")).unwrap(), first);
    assert_eq!(read(first.clone()).unwrap(), first);
    assert!(read(format!(r#"{{ {entities}, "rootLocalId": 1 }}"#)).is_err());
    assert!(read(format!(r#"{{ {entities}, "formatVersion": 2 }}"#)).is_err());
}

#[test]
fn the_format_is_told_from_the_version_key() {
    let format = |mut file: Json| {
        file["entities"] = json!([]);
        parse(&file).map(|scene| scene.format())
    };
    assert_eq!(format(json!({})), Ok(SceneFormat::Native(1)));
    assert_eq!(format(json!({ "formatVersion": 1.0 })), Ok(SceneFormat::Native(1)));
    assert_eq!(format(json!({ "version": 8 })), Ok(SceneFormat::Original(8)));
    assert_eq!(format(json!({ "version": 19 })), Ok(SceneFormat::Original(19)));
}

#[test]
fn a_file_that_cannot_load_says_why() {
    let refusals = [
        (
            json!({ "formatVersion": 2, "nodes": {} }),
            "formatVersion 2, and this release reads up to 1",
        ),
        (json!({ "version": 7, "entities": [] }), "the oldest that can be read is 8"),
        (json!({ "version": "9", "entities": [] }), "`version` must be a whole number"),
        (json!({ "version": 1, "color": 0 }), "no `entities` list"),
        (json!({ "version": 2, "rootLocalId": 1, "entities": [] }), "this is a prefab"),
        (json!({ "entities": {} }), "`entities`: expected a list"),
        (json!({ "entities": [{}, 5] }), "entities[1]: expected an object, found 5"),
        (json!([]), "expected a scene"),
    ];
    for (file, reason) in refusals {
        let error = parse(&file).unwrap_err();
        assert!(error.starts_with("a.json: ") && error.contains(reason), "{error}");
    }
}
