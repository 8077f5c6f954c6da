use super::edits::{edit, named, saved, set, yard};
use super::*;
use crate::{ConflictKind, Edit, Merged, Overrides};

fn merge_from(base: &Scene, ours: &[Edit], theirs: &[Edit]) -> (Scene, Vec<String>) {
    let [ours, theirs] = [ours, theirs].map(|edits| {
        let mut side = base.clone();
        edit(&mut side, edits);
        carts().reloaded(&side)
    });
    told(Scene::merge(base, &ours, &theirs, carts().context()).unwrap())
}

fn merge(ours: &[Edit], theirs: &[Edit]) -> (Scene, Vec<String>) {
    merge_from(&yard(), ours, theirs)
}

fn told<T>(merged: Merged<T>) -> (T, Vec<String>) {
    (merged.result, merged.conflicts.iter().map(ToString::to_string).collect())
}

#[test]
fn one_field_changed_twice_is_listed_with_both_values_and_keeps_ours() {
    let (scene, conflicts) = merge(
        &[
            set("Well", "Transform", json!({ "x": 1, "z": 0 })),
            set("Back", "Look", json!({ "color": 1 })),
        ],
        &[
            set("Well", "Transform", json!({ "y": 2, "z": 4 })),
            set("Back", "Look", json!({ "color": 7 })),
        ],
    );
    assert_says(
        &conflicts,
        &[
            "entity \"Well\" (entities[1]): `Transform.z`: ours has 0, theirs has 4; ours is kept",
            "entity \"Hay cart\" (entities[3]), member 4.1: `Look.color`: ours has 1, theirs has 7",
        ],
    );
    assert_eq!(saved(&scene, 2)["traits"]["Transform"], json!({ "x": 1, "y": 2 }));
}

#[test]
fn a_removal_gives_way_to_an_edit_or_a_new_child_on_either_side() {
    let cases = [
        (
            Edit::remove(["Yard"]),
            set("Well", "Transform", json!({ "x": 1 })),
            "has {\"Transform.x\":1}",
        ),
        (Edit::remove(["Yard"]), Edit::add(Some("Bucket".into()), named("Water", 9)), "Water"),
        (Edit::remove(["Bucket"]), Edit::reparent(["Cart"], Some("Bucket".into())), "Hay cart"),
        (
            Edit::remove_component("Bucket", "Rope"),
            set("Bucket", "Rope", json!({ "length": 5 })),
            "`Rope`",
        ),
        (Edit::remove(["Back"]), set(member(4, "4.2"), "Boss", json!({})), "member 4"),
        (Edit::remove(["Mast"]), Edit::add(Some("Flag".into()), named("Bird", 9)), "Bird"),
        (Edit::remove(["Mast"]), set("Flag", "Look", json!({ "color": 7 })), "member 5"),
        (
            Edit::remove_component("Back", "Look"),
            set("Back", "Look", json!({ "color": 7 })),
            "`Look`",
        ),
    ];
    for (removal, other, part) in cases {
        let mut expected = yard();
        let [removal, other] = [[removal], [other]];
        edit(&mut expected, &other);
        for ((scene, conflicts), remover) in
            [(merge(&removal, &other), "ours"), (merge(&other, &removal), "theirs")]
        {
            assert_says(&conflicts, &[part]);
            assert_says(&conflicts, &[&format!("{remover} removed it")]);
            assert_eq!(carts().text(&scene), carts().text(&expected));
        }
    }
}

#[test]
fn reparents_that_form_a_cycle_keep_ours() {
    let (scene, conflicts) = merge(
        &[Edit::reparent(["Cart"], Some("Bucket".into()))],
        &[Edit::reparent(["Well"], Some("Flag".into()))],
    );
    let both = format!(
        "ours has \"{}\", theirs has \"{}, member 6\"; theirs would make a cycle",
        guid(1),
        guid(4)
    );
    assert_says(&conflicts, &[&both]);
    assert_eq!(
        outline(&carts().spawn(&scene))[..4],
        ["/Yard", "Yard/Well", "Well/Bucket", "Bucket/Cart"]
    );
}

#[test]
fn reverting_one_override_does_not_conflict_with_adding_another() {
    let mut base = yard();
    edit(&mut base, [set("Mast", "Transform", json!({ "x": 1 }))]);
    let (scene, conflicts) = merge_from(
        &base,
        &[Edit::revert("Mast", Overrides::All)],
        &[set("Mast", "Transform", json!({ "z": 2 }))],
    );
    assert_says(&conflicts, &[]);
    assert_eq!(saved(&scene, 4)["overrides"], json!({ "5": { "Transform": { "z": 2 } } }));
}

#[test]
fn formatting_on_one_side_is_no_change() {
    let file = |color: Json, resources: Json, more: &[Json]| {
        let mut entities = vec![entry("c", 3, 0), entry("b", 2, 0), entry("a", 1, 0)];
        entities[0]["traits"]["Look"] = json!({ "color": color, "finish": "matte" });
        entities.truncate(3 - more.len());
        entities.extend_from_slice(more);
        parse(&json!({ "version": 9, "resources": resources, "entities": entities })).unwrap()
    };
    let (project, base) = (carts(), file("#000001".into(), json!([]), &[]));
    let ours = project.reloaded(&file(1.into(), json!(["x"]), &[]));
    let theirs = file(2.into(), json!(["y"]), &[entry("new", 9, 3)]);
    let (scene, conflicts) = told(Scene::merge(&base, &ours, &theirs, project.context()).unwrap());
    assert_says(&conflicts, &[]);
    assert_eq!(outline(&project.spawn(&project.reloaded(&scene))), ["/c", "c/new", "/b"]);
    assert_eq!(
        (&saved(&scene, 3)["traits"]["Look"], &project.json(&scene)["resources"]),
        (&json!({ "color": 2 }), &json!(["x", "y"]))
    );
}

#[test]
fn entities_without_guids_are_matched_by_name() {
    let file = |entities: &[(&str, u32)]| {
        scene(
            entities
                .iter()
                .map(|(name, x)| json!({ "name": name, "traits": { "Transform": { "x": x } } }))
                .collect(),
        )
    };
    let base = file(&[("a", 1), ("b", 2)]);
    let (ours, theirs) =
        (file(&[("first", 0), ("a", 1), ("b", 2)]), file(&[("renamed", 1), ("b", 5), ("last", 0)]));
    let (scene, conflicts) = told(Scene::merge(&base, &ours, &theirs, carts().context()).unwrap());
    assert_says(&conflicts, &[]);
    let world = carts().spawn(&scene);
    let x = |name| world.get::<Transform>(world.find_by_name(name).unwrap()).unwrap().position.x;
    assert_eq!(
        (["first", "renamed", "b", "last"].map(x), world.entity_count()),
        ([0.0, 1.0, 5.0, 0.0], 4)
    );
}

#[test]
fn prefabs_merge_by_local_id() {
    let mut project = carts();
    let base = project.prefabs.get(id(CART)).unwrap().clone();
    let side = |edits: &[Edit]| {
        let mut opened = base.open(project.context()).unwrap();
        edit(&mut opened, edits);
        base.edited(&opened, project.context()).unwrap()
    };
    let ours = side(&[
        Edit::add(Some("Mast".into()), named("Lamp", 1)),
        Edit::reparent(["Flag"], Some("Cart".into())),
    ]);
    let theirs =
        side(&[Edit::add(Some("Flag".into()), named("Crest", 2)), set("Flag", "Boss", json!({}))]);
    let (merged, conflicts) =
        told(Prefab::merge(&base, &ours, &theirs, project.context()).unwrap());
    assert_says(&conflicts, &[]);
    project.add(merged);
    let world = project.spawn(&yard());
    assert_eq!(outline(&world)[8..], ["Cart/Mast", "Mast/Lamp", "Cart/Flag", "Flag/Crest"]);
    assert!(world.has::<Boss>(world.find_by_guid(member(4, "5.6")).unwrap()));
}

#[test]
fn two_rows_that_were_given_one_id_are_both_kept() {
    let file = |root: Json, more: &[Json]| {
        let rows = [row(1, "Root", 0, root)].iter().chain(more).cloned().collect();
        Prefab::parse("p.prefab.json", prefab(1, rows).to_string().as_bytes()).unwrap()
    };
    let (base, ours) = (file(json!({}), &[]), file(json!({}), &[row(2, "Lamp", 1, json!({}))]));
    let theirs = file(
        json!({ "Follow": { "target": "@member:2.3" } }),
        &[row(2, "Bell", 1, json!({})), row(3, "Clapper", 2, json!({}))],
    );
    let mut project = Project::with(&[]);
    let merged = Prefab::merge(&base, &ours, &theirs, project.context()).unwrap();
    let kinds: Vec<_> = merged.separated.iter().map(|it| it.kind).collect();
    assert_eq!((merged.conflicts, kinds), (vec![], vec![ConflictKind::SameId]));
    project.add(merged.result);
    let world = project.spawn(&scene(json!([instance(9, 1, json!({}))])));
    assert_eq!(outline(&world), ["/Root", "Root/Lamp", "Root/Bell", "Bell/Clapper"]);
    assert_eq!(
        get::<Follow>(&world, id(9)).target.resolve(world.hierarchy()),
        world.find_by_name("Clapper")
    );
}

#[test]
fn a_parent_that_is_invalid_on_one_side_and_changed_on_the_other_conflicts_and_keeps_ours() {
    let project = carts();
    let with_parent = |parent: Json| {
        let mut flame = row(2, "Flame", 0, json!({}));
        flame["traits"]["EntityAttributes"]["parentId"] = parent;
        let file =
            prefab(7, json!([row(1, "Lamp", 0, json!({})), flame, row(3, "Glow", 1, json!({}))]));
        Prefab::parse("p.prefab.json", file.to_string().as_bytes()).unwrap()
    };
    let text = |prefab: &Prefab| String::from_utf8(prefab.to_bytes(project.context()).unwrap());
    let [base, invalid, moved] = [json!(0), json!(-1.5), json!(1)].map(with_parent);
    for (ours, theirs) in [(&invalid, &moved), (&moved, &invalid)] {
        let (merged, conflicts) =
            told(Prefab::merge(&base, ours, theirs, project.context()).unwrap());
        assert_says(&conflicts, &["-1.5"]);
        assert_eq!(text(&merged), text(ours));
    }
}
