use modoki_transform::Poses;

use super::*;
use crate::{Edit, EditErrorKind, Edited, Overrides, Target};

/// A yard with a well and its bucket, which follows the well, and a cart.
pub(super) fn yard() -> Scene {
    let mut entities = [entry("Yard", 1, 0), entry("Well", 2, 1), entry("Bucket", 3, 2)];
    entities[0]["traits"]["Transform"] = json!({ "x": 10, "ry": 1 });
    entities[1]["traits"]["Transform"] = json!({ "z": 3 });
    entities[2]["traits"]["Follow"] =
        json!({ "target": guid(2), "route": json!([guid(1)]).to_string() });
    entities[2]["traits"]["Rope"] = json!({ "length": 4 });
    scene(entities.into_iter().chain([instance(4, CART, json!({ "name": "Hay cart" }))]).collect())
}

#[track_caller]
pub(super) fn edit(scene: &mut Scene, edits: impl AsRef<[Edit]>) -> Edited {
    scene.edit(edits.as_ref(), carts().context()).unwrap()
}

pub(super) fn set(entity: impl Into<Target>, component: &str, fields: Json) -> Edit {
    Edit::set(entity, component, record(fields))
}

pub(super) fn named(name: &str, own: u32) -> Record {
    record(json!({ "EntityAttributes": { "name": name, "guid": guid(own) } }))
}

pub(super) fn saved(scene: &Scene, own: u32) -> Json {
    let file = carts().json(scene);
    let is_it = |it: &&Json| {
        it["guid"] == guid(own) || it["traits"]["EntityAttributes"]["guid"] == guid(own)
    };
    file["entities"].as_array().unwrap().iter().find(is_it).unwrap().clone()
}

#[test]
fn components_are_set_field_by_field_and_removed() {
    let mut scene = yard();
    edit(
        &mut scene,
        [
            set("Well", "Transform", json!({ "x": 1 })),
            set(id(2), "Boss", json!({})),
            set("Well", "EntityAttributes", json!({ "name": "Spring" })),
            set("Spring", "Hitpoints", json!({ "hp": 5 })),
            set("Bucket", "Rope", json!({ "colour": "red" })),
            Edit::remove_component("Bucket", "Follow"),
        ],
    );
    let well = saved(&scene, 2);
    assert_eq!(
        (&well["name"], &well["traits"]["Transform"]),
        (&json!("Spring"), &json!({ "x": 1, "z": 3 }))
    );
    assert_eq!(
        (&well["traits"]["Boss"], &well["traits"]["Health"]),
        (&json!(true), &json!({ "points": 5 }))
    );
    let bucket = &saved(&scene, 3)["traits"];
    assert_eq!(
        (&bucket["Rope"], &bucket["Follow"]),
        (&json!({ "colour": "red", "length": 4 }), &Json::Null)
    );

    let again = [set("Spring", "Boss", json!({})), Edit::remove_component("Bucket", "Follow")];
    assert!(edit(&mut scene, again).undo.is_empty());
}

#[test]
fn a_batch_with_a_bad_edit_changes_nothing_and_says_why() {
    use EditErrorKind::*;
    let not_a_number = Record::from_iter([("x", f64::NAN)]);
    let refusals = [
        (
            set("Wel", "Boss", json!({})),
            NotFound,
            "no entity is named \"Wel\"; did you mean `Well`?",
        ),
        (set("Bucket", "Boss", json!({})), NotFound, "no entity is named"),
        (set("Hub", "Boss", json!({})), Ambiguous, "2 entities are named \"Hub\""),
        (set("Well", "Bos", json!({})), Invalid, "did you mean `Boss`?"),
        (set("Well", "Transform", json!({ "xx": 1 })), Invalid, "unknown field `Transform.xx`"),
        (set("Well", "Health", json!({ "points": -1 })), Invalid, "expected a whole number"),
        (Edit::set("Well", "Transform", not_a_number), Invalid, "NaN"),
        (set("Well", "EntityAttributes", json!({ "parentId": "" })), Refused, "reparent"),
        (Edit::remove_component("Well", "Transform"), Refused, "cannot be removed"),
        (Edit::add(None, named("Twin", 2)), Refused, "already"),
        (Edit::instantiate(id(404), None, Record::new()), NotFound, "no prefab"),
        (Edit::reparent(["Yard"], Some("Well".into())), Refused, "its own ancestor"),
        (Edit::reparent(["Hay cart"], Some("Flag".into())), Refused, "its own ancestor"),
        (Edit::reparent(["Flag"], None), Refused, "is a member of a prefab"),
        (Edit::detach("Mast"), Refused, "not the root of an instance"),
        (Edit::revert("Well", Overrides::All), Refused, "not a member"),
    ];
    let (project, mut scene) = (carts(), yard());
    let before = project.text(&scene);
    for (bad, kind, reason) in refusals {
        let batch = [Edit::remove(["Bucket"]), set("Mast", "Look", json!({})), bad];
        let error = scene.edit(&batch, project.context()).unwrap_err();
        assert!(
            error.index == 2 && error.kind == kind && error.message.contains(reason),
            "{error}"
        );
        assert_eq!(project.text(&scene), before);
    }
}

#[test]
fn added_entities_go_last_and_later_edits_of_the_batch_see_them() {
    let mut scene = yard();
    let pose = record(json!({ "Transform": { "x": 1 } }));
    let edited = edit(
        &mut scene,
        [
            Edit::add(Some(id(1).into()), named("Shed", 9)),
            Edit::add(Some(id(9).into()), named("Rake", 8)),
            Edit::add(Some(id(9).into()), named("Hoe", 7)),
            Edit::instantiate(id(WHEEL), Some("Shed".into()), pose),
            Edit::add(Some("Flag".into()), named("Bird", 6)),
        ],
    );
    let world = carts().spawn(&scene);
    let outline = outline(&world);
    assert_eq!(outline[3..8], ["Yard/Shed", "Shed/Rake", "Shed/Hoe", "Shed/Wheel", "Wheel/Hub"]);
    assert_eq!(outline.last().unwrap(), "Flag/Bird");
    assert_eq!(get::<Transform>(&world, edited.created[3]).position.x, 1.0);
    assert_eq!(saved(&scene, 4)["added"][0]["parentLocalId"], 6);
}

#[test]
fn edits_of_members_are_stored_as_differences() {
    let mut scene = yard();
    edit(
        &mut scene,
        [
            set(id(4), "Transform", json!({ "y": 0 })),
            set(member(4, "4.2"), "Look", json!({ "color": "#000002" })),
            Edit::remove_component("Mast", "Boss"),
            Edit::remove_component("Cart", "Health"),
            set("Cart", "Health", json!({})),
            Edit::remove([member(4, "3"), member(4, "3.2")]),
        ],
    );
    assert_eq!(
        saved(&scene, 4),
        instance(
            4,
            CART,
            json!({ "name": "Hay cart",
        "overrides": { "1": { "Transform": { "y": 0 } } },
        "nestedOverrides": { "4": { "2": { "Look": { "color": 2 } } } },
        "removed": [3], "removedTraits": { "5": ["Boss"] } })
        )
    );

    let project = carts();
    let outline = scene.outline(project.context()).unwrap();
    let (cart, hub) = (outline.get(id(4)).unwrap(), outline.get(member(4, "4.2")).unwrap());
    assert_eq!(
        (cart.prefab(), hub.prefab(), hub.instance().unwrap().guid()),
        (Some(id(CART)), None, id(4))
    );
    assert_eq!(hub.overrides(), record(json!({ "Look": { "color": 2 } })));
    assert_eq!(
        hub.components().get("Follow").unwrap().get("target"),
        Some(&member(4, "4").to_string().into())
    );
    assert_eq!(cart.removed_children().map(|it| it.guid()).collect::<Vec<_>>(), [member(4, "3")]);
    assert_eq!(
        outline.get(member(4, "5")).unwrap().removed_components().collect::<Vec<_>>(),
        ["Boss"]
    );
}

#[test]
fn removing_takes_the_subtree_and_warns_of_references_to_it() {
    let mut scene = yard();
    edit(
        &mut scene,
        [Edit::reparent(["Bucket"], None), Edit::reparent(["Cart"], Some("Well".into()))],
    );
    edit(&mut scene, [Edit::add(Some("Flag".into()), named("Bird", 6))]);
    let warnings = edit(&mut scene, [Edit::remove(["Well"])]).warnings;
    assert_eq!(carts().json(&scene)["entities"].as_array().unwrap().len(), 2);
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    assert_says(
        &warnings,
        &["\"Bucket\" (entities[2]): `Follow.target` refers to an entity that has been removed"],
    );
}

#[test]
fn a_copy_refers_to_itself_where_the_original_does() {
    let mut scene = yard();
    let to_flag = json!({ "target": member(4, "5.6").to_string() });
    edit(
        &mut scene,
        [Edit::reparent(["Cart"], Some("Well".into())), set("Well", "Follow", to_flag)],
    );
    let copy = edit(&mut scene, [Edit::duplicate(["Bucket", "Well"])]).created;
    let world = carts().spawn(&scene);
    let well = world.find_by_guid(copy[0]).unwrap();
    let [bucket, cart] = world.children(well).collect::<Vec<_>>()[..] else {
        panic!("two children are expected")
    };
    assert_eq!((copy.len(), world.name(well)), (1, Some("Well (2)")));
    assert_eq!(
        world.get::<Follow>(bucket),
        Some(&Follow { target: copy[0].into(), route: vec![id(1).into()] })
    );
    let flag = Guid::derive(&format!("{}|5.6", world.guid(cart).unwrap()));
    assert_eq!(get::<Follow>(&world, copy[0]).target.guid(), Some(flag));

    let copy = edit(&mut scene, [Edit::duplicate([member(4, "4")])]).created[0];
    let world = carts().spawn(&scene);
    let hub = world.children(world.find_by_guid(copy).unwrap()).next().unwrap();
    assert_eq!(get::<Look>(&world, copy).color, Color::rgb(2));
    assert_eq!(
        (world.get::<Follow>(hub).unwrap().target.guid(), world.has::<PrefabInstance>(hub)),
        (Some(copy), false)
    );
}

#[test]
fn reparenting_in_place_keeps_the_world_pose() {
    let mut scene = yard();
    let pose = |scene: &Scene, guid| {
        let world = carts().spawn(scene);
        world.world_matrix(world.find_by_guid(guid).unwrap()).unwrap()
    };
    let (well, cart) = (pose(&scene, id(2)), pose(&scene, id(4)));
    edit(
        &mut scene,
        [
            Edit::reparent_in_place(["Well"], Some("Mast".into())),
            Edit::reparent_in_place(["Cart"], Some("Yard".into())),
        ],
    );
    assert!(
        pose(&scene, id(2)).abs_diff_eq(well, 1e-12)
            && pose(&scene, id(4)).abs_diff_eq(cart, 1e-12)
    );
    edit(&mut scene, [Edit::reparent(["Cart"], None)]);
    assert!(!pose(&scene, id(4)).abs_diff_eq(cart, 1.0));
}

#[test]
fn overrides_are_reverted_by_field_by_component_by_member_or_all() {
    let mut scene = yard();
    let placed = [set("Cart", "Transform", json!({ "x": 5 }))];
    edit(&mut scene, &placed);
    let plain = carts().text(&scene);
    let changes = [
        set("Mast", "Transform", json!({ "x": 1, "y": 1 })),
        set("Mast", "Look", json!({ "color": 1 })),
        Edit::remove_component("Mast", "Boss"),
        Edit::remove(["Flag"]),
        Edit::add(Some("Back".into()), named("Mud", 9)),
    ];
    edit(&mut scene, &changes);
    let field = |name: &str| Overrides::Field("Transform".into(), name.into());
    edit(&mut scene, [Edit::revert("Mast", field("y"))]);
    assert_eq!(
        get::<Transform>(&carts().spawn(&scene), member(4, "5")),
        Transform::from_xyz(1.0, 2.0, 0.0)
    );
    edit(
        &mut scene,
        [
            Edit::revert("Mast", field("x")),
            Edit::revert("Mast", Overrides::Component("Look".into())),
            Edit::revert("Mast", Overrides::Component("Boss".into())),
            Edit::revert(member(4, "5.6"), Overrides::All),
            Edit::revert("Mud", Overrides::Addition),
        ],
    );
    assert_eq!(carts().text(&scene), plain);

    edit(&mut scene, &changes);
    edit(&mut scene, [Edit::revert("Cart", Overrides::All)]);
    assert_eq!(carts().text(&scene), plain);
}

#[test]
fn a_detached_instance_is_the_same_entities_without_the_prefab() {
    let mut scene = yard();
    edit(
        &mut scene,
        [
            set("Back", "Look", json!({ "finish": "gloss" })),
            Edit::remove(["Flag"]),
            Edit::reparent(["Well"], Some("Back".into())),
        ],
    );
    let before = carts().meaning(&scene);
    edit(&mut scene, [Edit::detach("Cart")]);
    let without = Project::with(&[]);
    assert_eq!(without.meaning(&without.reloaded(&scene)), before);

    let refusal = yard().edit(&[Edit::detach(id(4))], without.context()).unwrap_err();
    assert!(refusal.message.contains("is missing"), "{refusal}");
}

#[test]
fn undone_edits_that_were_joined_come_back_together() {
    let (project, mut scene) = (carts(), yard());
    let before = project.text(&scene);
    let mut undo = edit(&mut scene, [set("Well", "Transform", json!({ "x": 1 }))]).undo;
    undo.absorb(edit(&mut scene, [Edit::remove(["Well"])]).undo);
    assert_eq!(undo.entities().collect::<Vec<_>>(), [id(2), id(3)]);
    let after = project.text(&scene);
    let redo = scene.undo(undo);
    assert_eq!(project.text(&scene), before);
    scene.undo(redo);
    assert_eq!(project.text(&scene), after);
}
