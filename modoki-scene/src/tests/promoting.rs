//! Changing a prefab: by opening it, by applying overrides, and by making one from entities.

use super::edits::{edit, named, saved, set, yard};
use super::*;
use crate::{Edit, Overrides};

fn file_of(prefab: &Prefab, project: &Project) -> Json {
    serde_json::from_slice(&prefab.to_bytes(project.context()).unwrap()).unwrap()
}

/// The project, with the prefab as it would be after a save.
fn saving(prefab: &Prefab, mut project: Project) -> Project {
    project
        .add(Prefab::parse("p.prefab.json", &prefab.to_bytes(project.context()).unwrap()).unwrap());
    project
}

fn edited_cart(edits: &[Edit]) -> Result<Prefab, String> {
    let project = carts();
    let cart = project.prefabs.get(id(CART)).unwrap();
    let mut opened = cart.open(project.context()).unwrap();
    edit(&mut opened, edits);
    cart.edited(&opened, project.context()).map_err(|error| error.to_string())
}

#[test]
fn opening_a_prefab_and_closing_it_changes_no_byte() {
    let project = carts();
    let cart = project.prefabs.get(id(CART)).unwrap();
    assert_eq!(file_of(&edited_cart(&[]).unwrap(), &project), file_of(cart, &project));
    assert_says(&project.findings(&cart.open(project.context()).unwrap()), &[]);
}

#[test]
fn a_row_that_is_moved_and_renamed_keeps_its_guid_its_overrides_and_its_references() {
    let mut scene = yard();
    edit(&mut scene, [set("Flag", "Health", json!({ "points": 2 }))]);
    let renamed = set("Flag", "EntityAttributes", json!({ "name": "Pennant" }));
    let moves = [
        renamed,
        Edit::reparent(["Mast"], Some(member(CART, "4.2").into())),
        Edit::reparent(["Wheel"], Some("Pennant".into())),
    ];
    let world = saving(&edited_cart(&moves).unwrap(), carts()).spawn(&scene);
    assert_eq!(
        outline(&world)[4..],
        ["Cart/Back", "Back/Hub", "Hub/Mast", "Mast/Pennant", "Pennant/Wheel", "Wheel/Hub"]
    );
    assert_eq!(get::<Health>(&world, member(4, "5.6")).points, 2);
    let hub = get::<Follow>(&world, member(4, "5.6")).target.resolve(world.hierarchy()).unwrap();
    assert_eq!((world.guid(hub), world.name(hub)), (Some(member(4, "3.2")), Some("Hub")));
}

#[test]
fn new_rows_take_random_ids_of_31_bits_and_references_to_them_become_tokens() {
    let new_id = || {
        let rows = file_of(&edited_cart(&[Edit::add(None, Record::new())]).unwrap(), &carts());
        rows["entities"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|row| row["localId"].as_u64())
            .max()
            .unwrap()
    };
    let ids = [new_id(), new_id(), new_id()];
    assert!(ids[0] != ids[1] && ids[1] != ids[2] && ids.iter().all(|&id| id < 1 << 31), "{ids:?}");

    let to_lamp = set(member(CART, "3.2"), "Follow", json!({ "target": guid(7) }));
    let cart = edited_cart(&[Edit::add(Some("Mast".into()), named("Lamp", 7)), to_lamp]).unwrap();
    let world = saving(&cart, carts()).spawn(&yard());
    assert_eq!(
        get::<Follow>(&world, member(4, "3.2")).target.resolve(world.hierarchy()),
        world.find_by_name("Lamp")
    );
    assert_ne!(world.find_by_name("Lamp"), None);
}

#[test]
fn a_prefab_cannot_lose_its_root_or_contain_itself() {
    assert!(edited_cart(&[Edit::remove(["Cart"])]).unwrap_err().contains("root cannot be removed"));
    let itself = Edit::instantiate(id(CART), Some("Mast".into()), Record::new());
    assert!(edited_cart(&[itself]).unwrap_err().contains("cannot contain itself"));
}

#[test]
fn applying_one_field_leaves_the_other_overrides() {
    let mut scene = yard();
    edit(&mut scene, [set("Back", "Transform", json!({ "x": 1, "y": 2 }))]);
    let which = Overrides::Field("Transform".into(), "y".into());
    let (cart, _) = scene.apply_overrides("Back", &which, carts().context()).unwrap();
    assert_eq!(
        saved(&scene, 4)["nestedOverrides"],
        json!({ "4": { "1": { "Transform": { "x": 1 } } } })
    );
    assert_eq!(
        file_of(&cart, &carts())["entities"][2]["overrides"]["1"]["Transform"],
        json!({ "y": 2, "z": 5 })
    );
}

#[test]
fn applying_everything_moves_it_into_the_prefab_and_references_follow() {
    let mut scene = yard();
    edit(
        &mut scene,
        [
            set("Cart", "Transform", json!({ "x": 5 })),
            set("Cart", "Health", json!({ "points": 0 })),
            Edit::remove_component("Mast", "Boss"),
            Edit::remove([member(4, "5.6"), member(4, "3.2")]),
            Edit::reparent(["Well"], Some("Back".into())),
            set("Mast", "Follow", json!({ "target": guid(3) })),
            set("Yard", "Follow", json!({ "target": guid(3) })),
        ],
    );
    let (before, text) = (outline(&carts().spawn(&scene)), carts().text(&scene));
    let (cart, edited) = scene.apply_overrides("Cart", &Overrides::All, carts().context()).unwrap();
    let project = saving(&cart, carts());
    let placed = json!({ "name": "Hay cart", "overrides": { "1": { "Transform": { "x": 5 } } } });
    assert_eq!(saved(&scene, 4), instance(4, CART, placed));

    let world = project.spawn(&scene);
    let [well, bucket] =
        ["Well", "Bucket"].map(|name| world.guid(world.find_by_name(name).unwrap()).unwrap());
    assert_eq!(outline(&world), before);
    assert_eq!(
        [id(1), member(4, "5"), bucket].map(|it| get::<Follow>(&world, it).target),
        [bucket, bucket, well].map(EntityRef::new)
    );
    assert_eq!(get::<Health>(&world, id(4)).points, 0);
    assert!(!world.has::<Boss>(world.find_by_name("Mast").unwrap()));
    assert_eq!(get::<Transform>(&project.spawn(&yard()), id(4)).position.x, 0.0);

    scene.undo(edited.undo);
    assert_eq!(carts().text(&scene), text);
}

#[test]
fn entities_become_a_prefab_and_an_instance_of_it() {
    let mut scene = yard();
    let to_flag = json!({ "target": member(4, "5.6").to_string() });
    edit(
        &mut scene,
        [Edit::reparent(["Cart"], Some("Bucket".into())), set("Yard", "Follow", to_flag)],
    );
    let before = outline(&carts().spawn(&scene));
    let (well, _) = scene.extract_prefab("Well", "well.prefab.json", carts().context()).unwrap();
    let project = saving(&well, carts());
    assert_eq!(project.json(&scene)["entities"].as_array().unwrap().len(), 2);
    let world = project.spawn(&project.reloaded(&scene));
    assert_eq!(outline(&world), before);
    assert_eq!(get::<Transform>(&world, id(2)).position.z, 3.0);
    assert_eq!(
        get::<Follow>(&world, id(1)).target.resolve(world.hierarchy()),
        world.find_by_name("Flag")
    );

    let again = Edit::instantiate(well.guid().unwrap(), None, Record::new());
    let root = scene.edit(&[again], project.context()).unwrap().created[0];
    let world = project.spawn(&scene);
    let bucket = world.children(world.find_by_guid(root).unwrap()).next().unwrap();
    assert_eq!(
        (world.get::<Follow>(bucket).unwrap().target.guid(), get::<Transform>(&world, root)),
        (Some(root), Transform::IDENTITY)
    );
}
