use super::*;
use crate::{Edit, EditErrorKind, has_comments};

#[test]
fn the_bytes_are_canonical() {
    let scene = parse(&json!({ "zebra": [1.0, { "b": 1, "a": [] }], "id": guid(9).to_uppercase(), "entities": [
        { "traits": { "Transform": { "sx": 1, "rx": 0.25, "y": 2.0, "x": 1e21 }, "Boss": {}, "Hitpoints": { "hp": 3 },
            "Look": { "finish": "shiny", "color": "#ff0000", "drops": [guid(1).to_uppercase(), guid(2)] }, "Weather": true,
            "EntityAttributes": { "isActive": true, "parentId": guid(2), "guid": guid(1), "name": "Ögre\n" } } },
        entry("", 2, 0),
    ] })).unwrap();
    let expected = r#"{
  "formatVersion": 1,
  "id": "00000009-0000-4000-8000-00000000abcd",
  "zebra": [
    1,
    {
      "a": [],
      "b": 1
    }
  ],
  "entities": [
    {
      "traits": {
        "EntityAttributes": {
          "guid": "00000002-0000-4000-8000-00000000abcd"
        }
      }
    },
    {
      "name": "Ögre\n",
      "traits": {
        "EntityAttributes": {
          "name": "Ögre\n",
          "guid": "00000001-0000-4000-8000-00000000abcd",
          "parentId": "00000002-0000-4000-8000-00000000abcd"
        },
        "Transform": {
          "x": 1e+21,
          "y": 2,
          "rx": 0.25
        },
        "Boss": true,
        "Health": {
          "points": 3
        },
        "Look": {
          "color": 16711680,
          "drops": ["00000001-0000-4000-8000-00000000abcd", "00000002-0000-4000-8000-00000000abcd"],
          "finish": "gloss"
        },
        "Weather": {}
      }
    }
  ]
}
"#;
    assert_eq!(Project::with(&[]).text(&scene), expected);
    // A program that knows none of the game's components agrees with one that does.
    let bare = Project { registry: Registry::default(), prefabs: Prefabs::new() };
    assert_eq!(bare.text(&Scene::parse("", expected.as_bytes()).unwrap()), expected);
}

#[test]
fn files_as_people_save_them_load_the_same() {
    let project = carts();
    let clean = scene(json!([
        { "name": "Höhle 洞", "traits": { "Health": { "points": 3 }, "Look": { "color": 255 },
            "EntityAttributes": { "guid": guid(1) } } },
        instance(2, CART, json!({ "removed": [5], "traits": { "EntityAttributes": { "parentId": guid(1) } } })),
    ]));
    let [own, cave, cart, prefab] = [99, 1, 2, CART].map(|number| guid(number).to_uppercase());
    let typed = format!(
        "// The cave\r\n{{ \"entities\": [\r\n\
         {{ \"traits\": {{ \"EntityAttributes\": {{ \"parentId\": \"{cave}\", }} }}, \"removed\": [5.0,],\r\n\
            \"guid\": \"{cart}\", /* a cart */ \"prefab\": \"{prefab}\" }},\r\n\
         {{ \"traits\": {{ \"Look\": {{ \"color\": \"#0000FF\" }}, \"Health\": {{ \"points\": 3.0 }},\r\n\
            \"EntityAttributes\": {{ \"guid\": \"{cave}\" }} }}, \"name\": \"Höhle 洞\" }},\r\n\
         ], \"id\": \"{own}\", \"formatVersion\": 1.0 }}\r\n"
    );
    let encodings = |text: &str| {
        let marked = format!("\u{feff}{text}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into_bytes()]
    };
    for bytes in encodings(&typed) {
        let scene = Scene::parse("my scenes/Höhle.SCENE.JSON", &bytes).unwrap();
        assert_eq!(project.meaning(&scene), project.meaning(&clean));
        assert_eq!(project.text(&scene), project.text(&clean));
        assert_says(&project.findings(&scene), &[]);
        assert!(has_comments(&bytes));
    }
    // In UTF-16, these two characters have the bytes of a quote and of a slash.
    assert!(encodings(r#"{ "a\"//": "∢⼯ http://x" }"#).iter().all(|bytes| !has_comments(bytes)));
}

#[test]
fn an_override_that_equals_the_default_is_kept() {
    let overrides =
        json!({ "1": { "EntityAttributes": { "isActive": true }, "Transform": { "y": 0 } } });
    let file = instance(1, CART, json!({ "overrides": overrides }));
    assert_eq!(carts().json(&scene(json!([file])))["entities"], json!([file]));
}

#[test]
fn malformed_parts_warn_and_are_still_there() {
    let project = carts();
    let odd = instance(
        1,
        CART,
        json!({ "overrides": { "x": {}, "5": 5, "1": { "Boss": true } },
        "removed": ["six", 6], "removedTraits": 3, "added": [null], "nestedOverrides": { "3..2": {} } }),
    );
    let words = json!({ "traits": { "EntityAttributes": { "guid": "hero", "parentId": 44, "sortOrder": -1 } } });
    let scene = scene(
        json!([odd, words, { "traits": 7 }, { "prefab": "cart.prefab.json", "guid": guid(2) }]),
    );
    assert_eq!(project.findings(&scene).len(), 9, "{:#?}", project.findings(&scene));
    let saved = project.json(&scene);
    let saved = saved["entities"].as_array().unwrap();
    assert!(saved.contains(&odd) && saved.contains(&words), "{saved:#?}");
    assert!(saved.iter().any(|entry| entry["traits (invalid)"] == 7));
    assert!(saved.iter().any(|entry| entry["prefab"] == "cart.prefab.json"));
}

#[test]
fn saving_a_scene_of_the_original_keeps_the_order_of_its_siblings() {
    let project = carts();
    let ordered = |name, own, order: f64| {
        let mut entry = entry(name, own, 0);
        entry["traits"]["EntityAttributes"]["sortOrder"] = order.into();
        entry
    };
    let entities = json!([
        ordered("c", 9, 0.0),
        instance(8, WHEEL, json!({})),
        ordered("a", 7, 0.0),
        ordered("b", 1, 1.0),
        ordered("z", 6, 5.0),
        ordered("y", 5, 5.0),
        ordered("kept", 2, 9.0),
        ordered("too", 3, 9.0),
    ]);
    let scene = parse(&json!({ "version": 12, "entities": entities })).unwrap();
    assert_eq!(project.meaning(&project.reloaded(&scene)), project.meaning(&scene));
    let saved = project.json(&scene);
    let order =
        |entry: &Json| entry["traits"]["EntityAttributes"]["sortOrder"].as_f64().unwrap_or(0.0);
    let orders: Vec<f64> = saved["entities"].as_array().unwrap().iter().map(order).collect();
    assert_eq!(orders, [0.0, 0.25, 0.5, 1.0, 5.0, 6.0, 9.0, 9.0]);
    assert_eq!((&saved["formatVersion"], &saved["version"]), (&json!(1), &Json::Null));
}

#[test]
fn an_old_light_in_a_prefab_is_aimed_by_an_override() {
    let lamp = json!({ "Transform": { "rx": -0.9, "ry": 0.4 }, "Light": true });
    let project =
        Project::with(&[prefab(1, json!([row(1, "Post", 0, json!({})), row(2, "Lamp", 1, lamp)]))]);
    let scene = parse(&json!({ "version": 9, "entities": [instance(2, 1, json!({}))] })).unwrap();
    let aim = super::migration::old_aim(-0.9, 0.4);
    for scene in [&scene, &project.reloaded(&scene)] {
        let forward = get::<Transform>(&project.spawn(scene), member(2, "2")).forward();
        assert!(forward.abs_diff_eq(aim, 1e-12), "{forward}");
    }
}

#[test]
fn a_deep_chain_of_additions_is_saved_so_that_it_reads_again() {
    let (project, mut scene) = (carts(), scene(json!([instance(1, WHEEL, json!({}))])));
    for own in 2..100 {
        let components = record(json!({ "EntityAttributes": { "guid": guid(own) } }));
        let hub = member(own - 1, "2").into();
        scene
            .edit(&[Edit::instantiate(id(WHEEL), Some(hub), components)], project.context())
            .unwrap();
    }
    assert_eq!(project.meaning(&project.reloaded(&scene)), project.meaning(&scene));
    assert_eq!(project.text(&project.reloaded(&scene)), project.text(&scene));
}

#[test]
fn the_deepest_value_that_is_written_can_be_read() {
    let project = Project::with(&[]);
    let saves = |depth: usize| {
        let mut scene = scene(json!([{ "name": "a", "traits": { "Odd": {} } }]));
        let deep = (0..depth).fold(Value::Null, |inner, _| vec![inner].into());
        scene
            .edit(&[Edit::set("a", "Odd", Record::from_iter([("x", deep)]))], project.context())
            .unwrap();
        scene.to_bytes(project.context())
    };
    assert!(Scene::parse("", &saves(122).unwrap()).is_ok());
    assert!(saves(123).unwrap_err().to_string().contains("nested too deep"));
}

#[test]
fn a_newer_scene_with_keys_that_are_not_applied_is_read_only() {
    let project = carts();
    let file = |keys| json!({ "version": 16, "entities": [instance(1, CART, keys)] });
    assert!(
        !parse(&file(json!({ "nestedStructure": { "3": { "removed": [2] } } })))
            .unwrap()
            .is_read_only()
    );

    let mut scene = parse(&file(json!({ "members": {}, "moved": {} }))).unwrap();
    assert!(scene.is_read_only());
    assert_says(
        &project.spawn(&scene).warnings().to_vec(),
        &["`members` is not supported yet", "read-only"],
    );
    assert!(scene.to_bytes(project.context()).unwrap_err().to_string().contains("`members`"));
    let refusal = scene.edit(&[Edit::remove([id(1)])], project.context()).unwrap_err();
    assert_eq!(refusal.kind, EditErrorKind::Refused);
}

#[test]
fn a_malformed_part_that_is_in_the_way_of_an_edit_is_moved_aside() {
    let odd = json!({ "overrides": { "5": 5 }, "removed": "all", "removedTraits": true });
    let (project, mut scene) = (carts(), scene(json!([instance(1, CART, odd)])));
    let edits = [
        Edit::set("Mast", "Weather", Record::new()),
        Edit::remove(["Flag"]),
        Edit::remove_component("Mast", "Boss"),
    ];
    scene.edit(&edits, project.context()).unwrap();
    let expected = json!({ "overrides": { "5": { "Weather": {} }, "5 (invalid)": 5 },
        "removed": [6], "removed (invalid)": "all",
        "removedTraits": { "5": ["Boss"] }, "removedTraits (invalid)": true });
    assert_eq!(project.json(&scene)["entities"][0], instance(1, CART, expected));
}

#[test]
fn an_instances_bookkeeping_is_not_saved() {
    for written in [json!(true), json!({ "source": guid(CART), "localId": 1, "rootInstanceId": 4 })]
    {
        let scene =
            scene(json!([instance(1, CART, json!({ "traits": { "PrefabInstance": written } }))]));
        assert_eq!(carts().json(&scene)["entities"], json!([instance(1, CART, json!({}))]));
    }
}

#[test]
fn a_numeric_id_is_kept_unless_a_parent_id_uses_it() {
    let child = json!({ "id": 8, "traits": { "EntityAttributes": { "parentId": 7 } } });
    let saved = carts().json(&scene(json!([{ "id": 7 }, child])));
    assert_eq!(
        (&saved["entities"][0]["id"], &saved["entities"][1]["id"]),
        (&Json::Null, &json!(8))
    );
}

#[test]
fn a_negative_zero_or_uneven_scale_comes_back_exactly_as_authored() {
    let project = carts();
    for [sx, sy, sz] in
        [[-1.0, 1.0, 1.0], [-2.0, -3.0, 0.5], [0.0; 3], [1e-300, 0.1 + 0.2, 1.0 + f64::EPSILON]]
    {
        let fields = json!({ "sx": sx, "sy": sy, "sz": sz, "ry": 7 });
        let mut scene = scene(json!([entry("Plain", 1, 0), instance(2, CART, json!({}))]));
        let edits = ["Plain", "Flag"].map(|it| Edit::set(it, "Transform", record(fields.clone())));
        scene.edit(&edits, project.context()).unwrap();
        let world = project.spawn(&project.reloaded(&scene));
        let authored = Transform::IDENTITY.with_rotation([0.0, 7.0, 0.0]).with_scale([sx, sy, sz]);
        for guid in [id(1), member(2, "5.6")] {
            assert_eq!(get::<Transform>(&world, guid), authored);
        }
    }
}
