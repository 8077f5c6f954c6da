use modoki_frame::Rng;

use super::*;
use crate::{MAX_NESTING, Severity, SpawnPrefab};

fn target(world: &World, of: Guid) -> Option<Guid> {
    get::<Follow>(world, of).target.guid()
}

#[test]
fn members_have_derived_guids_and_refer_to_their_own_instance() {
    let world =
        carts().spawn(&scene(json!([instance(1, CART, json!({})), instance(2, CART, json!({}))])));
    let one =
        ["/Cart", "Cart/Wheel", "Wheel/Hub", "Cart/Back", "Back/Hub", "Cart/Mast", "Mast/Flag"];
    assert_eq!(outline(&world), [one, one].concat());
    for cart in [1, 2] {
        assert_eq!(target(&world, member(cart, "5.6")), Some(member(cart, "3.2")));
        assert_eq!(target(&world, member(cart, "4.2")), Some(member(cart, "4")));
    }
    let link = |path| get::<PrefabInstance>(&world, member(1, path));
    assert_eq!(
        (link("4").source.guid(), link("4").local_id, link("4").parent_local_id),
        (Some(id(WHEEL)), 1, 4)
    );
    assert_eq!(
        (link("5").root.guid(), link("4.2").root.guid()),
        (Some(id(1)), Some(member(1, "4")))
    );
    assert_eq!(world.warnings().to_vec(), [""; 0]);
}

#[test]
fn a_row_may_be_referred_to_by_its_guid_and_a_token_may_lead_outward() {
    let mut project = carts();
    let mut lamp = row(2, "Lamp", 1, json!({}));
    lamp["traits"]["EntityAttributes"]["guid"] = guid(7).into();
    let route = json!([guid(7).to_uppercase(), "@member:3", guid(8)]).to_string();
    let outward = json!({ "overrides": { "2": { "Follow": { "target": "@member:^.2" } } } });
    let rows = json!([
        row(1, "Post", 0, json!({ "Follow": { "route": route } })),
        lamp,
        nested(3, WHEEL, 1, outward)
    ]);
    project
        .prefabs
        .insert(id(50), Prefab::parse("", prefab(50, rows).to_string().as_bytes()).unwrap());

    let world = project.spawn(&scene(json!([instance(1, 50, json!({}))])));
    let route = [member(1, "2"), member(1, "3"), id(8)].map(EntityRef::new);
    assert_eq!(get::<Follow>(&world, id(1)).route, route);
    assert_eq!(target(&world, member(1, "3.2")), Some(member(1, "2")));
}

#[test]
fn for_each_field_the_outermost_valid_override_wins() {
    let world = carts().spawn(&scene(json!([instance(1, CART, json!({
        "traits": { "Transform": { "x": 7, "z": 7 } },
        "overrides": { "1": { "Transform": { "x": 3 }, "Hitpoints": { "hp": 0 } },
                       "4": { "Transform": { "x": 4 } }, "5": { "Look": { "finish": "gloss" } } },
        "nestedOverrides": { "4": { "1": { "Look": { "color": "blue" }, "Transform": { "z": 0 } } } },
    }))])));
    assert_eq!(get::<Transform>(&world, id(1)), Transform::from_xyz(3.0, 1.0, 7.0));
    assert_eq!(get::<Health>(&world, id(1)).points, 0);
    let back = Transform::from_xyz(4.0, 0.0, 0.0).with_scale([2.0, 1.0, 1.0]);
    assert_eq!(get::<Transform>(&world, member(1, "4")), back);
    assert_eq!(get::<Look>(&world, member(1, "4")).color, Color::rgb(2));
    assert_eq!(get::<Look>(&world, member(1, "5")).finish, Finish::Gloss);
    assert_says(
        &world.warnings().to_vec(),
        &["entities[0], member 4.1: `Look.color`: expected a colour"],
    );
}

#[test]
fn members_and_components_are_added_and_removed_at_any_depth() {
    let node = |own, name: &str, anchor: u32| json!({ "parentLocalId": anchor, "guid": guid(own), "name": name });
    let mut load = node(2, "Load", 1);
    load["children"] = json!([instance(3, WHEEL, json!({ "removed": [2] }))]);
    let mut rider = entry("Rider", 7, 0);
    rider["traits"]["EntityAttributes"]["parentId"] = member(1, "3.2").to_string().into();
    let world = carts().spawn(&scene(json!([
        rider,
        instance(
            1,
            CART,
            json!({
                "removed": [5], "removedTraits": { "1": ["Hitpoints"], "3": ["Look"] },
                "added": [load, node(4, "Bird", 6), node(5, "Stray", 77)],
                "nestedStructure": { "4": { "removed": [2], "added": [node(6, "Mud", 1)] } },
            })
        )
    ])));
    let expected = [
        "/Cart",
        "Cart/Wheel",
        "Wheel/Hub",
        "Hub/Rider",
        "Cart/Back",
        "Back/Mud",
        "Cart/Load",
        "Load/Wheel",
        "Cart/Stray",
    ];
    assert_eq!(outline(&world), expected);
    assert!(!world.has::<Health>(world.find_by_guid(id(1)).unwrap()));
    assert!(!world.has::<Look>(world.find_by_guid(member(1, "3")).unwrap()));
    let problems = [
        "\"Stray\" (entities[1]): it was added to member 77, which is gone",
        "\"Bird\" (entities[1]): it is under a member that",
    ];
    assert_says(&world.warnings().to_vec(), &problems);
}

#[test]
fn a_missing_prefab_and_an_orphan_override_warn_and_are_kept() {
    let project = carts();
    let lost = instance(
        1,
        404,
        json!({ "name": "Lost", "removed": [3],
        "overrides": { "1": { "Transform": { "x": 2 } }, "2": { "Boss": true } },
        "added": [{ "parentLocalId": 1, "guid": guid(3), "traits": {} }] }),
    );
    let orphan =
        instance(2, CART, json!({ "nestedOverrides": { "3": { "9": { "Boss": true } } } }));
    let scene = scene(json!([lost, orphan]));
    let world = project.spawn(&scene);
    assert_eq!(outline(&world)[..3], ["/Lost", "Lost/?", "/Cart"]);
    assert_eq!(get::<Transform>(&world, id(1)).position.x, 2.0);
    let missing = format!("the prefab {} is missing", guid(404));
    assert_says(
        &world.warnings().to_vec(),
        &[&missing, "member 3.9: p.prefab.json has no such member"],
    );
    assert_eq!(project.json(&scene)["entities"], json!([lost, orphan]));
}

#[test]
fn an_older_entry_is_an_instance_if_it_names_itself_as_the_root() {
    let older = |id: u32, root: u32| {
        json!({ "id": id, "traits": {
        "EntityAttributes": { "name": "ignored", "guid": guid(id) }, "Transform": { "x": 3 },
        "PrefabInstance": { "source": guid(WHEEL), "localId": 1, "rootInstanceId": root } } })
    };
    let file = json!({ "version": 9, "entities": [older(1, 1), older(2, 0), older(3, 1)] });
    let world = carts().spawn(&parse(&file).unwrap());
    assert_eq!(outline(&world), ["/Wheel", "Wheel/Hub", "/Wheel", "Wheel/Hub", "/ignored"]);
    assert_eq!(
        get::<Transform>(&world, id(1)),
        Transform::from_xyz(3.0, 0.0, 0.0).with_scale([2.0, 1.0, 1.0])
    );
}

#[test]
fn rows_without_a_place_go_beside_the_root_and_clashing_paths_get_guids_of_their_own() {
    let mut project = carts();
    let rows = json!([
        row(2, "Clash", 3, json!({})),
        nested(3, WHEEL, 1, json!({})),
        row(1, "Root", 0, json!({})),
        row(7, "Loose", 70, json!({})),
        row(8, "Knot", 8, json!({})),
    ]);
    project.add(Project::with(&[prefab(50, rows)]).prefabs.remove(id(50)).unwrap());
    let under_yard = json!({ "traits": { "EntityAttributes": { "parentId": guid(2) } } });
    let world = project.spawn(&scene(json!([instance(1, 50, under_yard), entry("Yard", 2, 0)])));
    assert_eq!(
        outline(&world),
        ["/Yard", "Yard/Loose", "Yard/Knot", "Yard/Root", "Root/Wheel", "Wheel/Hub", "Wheel/Clash"]
    );
    assert_says(&world.warnings().to_vec(), &["no row is 70", "own ancestor"]);
}

#[test]
fn a_prefab_whose_root_is_an_instance_is_a_variant() {
    let mut project = carts();
    let red = nested(1, WHEEL, 0, json!({ "overrides": { "1": { "Look": { "color": 5 } } } }));
    project.add(
        Project::with(&[prefab(50, json!([red, row(2, "Spike", 1, json!({}))]))])
            .prefabs
            .remove(id(50))
            .unwrap(),
    );
    let world = project.spawn(&scene(json!([instance(
        1,
        50,
        json!({ "overrides": { "1": { "Transform": { "x": 1 } } } })
    )])));
    assert_eq!(outline(&world), ["/Wheel", "Wheel/Hub", "Wheel/Spike"]);
    assert_eq!(
        (get::<Look>(&world, id(1)).color, get::<Transform>(&world, id(1)).position.x),
        (Color::rgb(5), 1.0)
    );
    assert_eq!(target(&world, member(1, "1.2")), Some(id(1)));
}

/// Prefab 1 holds `copies` of prefab 2, and so on to prefab `depth`.
fn tower(depth: u32, copies: u32) -> Project {
    let level = |level: u32| {
        let inner =
            (2..2 + copies).filter(|_| level < depth).map(|id| nested(id, level + 1, 1, json!({})));
        prefab(level, [row(1, "Level", 0, json!({}))].into_iter().chain(inner).collect())
    };
    Project::with(&(1..=depth).map(level).collect::<Vec<_>>())
}

#[test]
fn the_limits_are_refused_by_name_before_anything_is_spawned() {
    let scene = scene(json!([instance(500, 1, json!({ "name": "Tower" }))]));
    assert_eq!(tower(MAX_NESTING as u32, 1).spawn(&scene).entity_count(), MAX_NESTING);
    for (project, limit) in [
        (tower(MAX_NESTING as u32 + 1, 1), "nested deeper than the limit of 32"),
        (tower(32, 100), "more than the limit of 2000000 entities"),
    ] {
        let mut world = empty_world();
        let error = scene.spawn_into(&mut world, &project.prefabs).unwrap_err().to_string();
        assert!(error.starts_with("a.json: entity \"Tower\"") && error.contains(limit), "{error}");
        assert_eq!(world.entity_count(), 0);
        assert_eq!(scene.check(project.context())[0].severity, Severity::Error);
    }
}

#[test]
fn prefabs_that_all_contain_each_other_are_cut_and_reported() {
    let all = |own| {
        let inner = (1..=12).map(|other| nested(other + 1, other, 1, json!({})));
        prefab(own, [row(1, "Ring", 0, json!({}))].into_iter().chain(inner).collect())
    };
    let project = Project::with(&(1..=12).map(all).collect::<Vec<_>>());
    let findings = project.prefabs.get(id(3)).unwrap().check(project.context());
    assert!(
        findings[0].severity == Severity::Error && findings[0].problem.contains("contains itself")
    );

    let project = Project::with(&[prefab(
        1,
        json!([row(1, "Snake", 0, json!({})), nested(2, 1, 1, json!({ "name": "Tail" }))]),
    )]);
    let world = project.spawn(&scene(json!([instance(9, 1, json!({}))])));
    assert_eq!(outline(&world), ["/Snake", "Snake/Tail"]);
    assert_says(&world.warnings().to_vec(), &["p.prefab.json: it contains itself"]);
}

#[test]
fn a_very_deep_prefab_takes_no_stack() {
    const DEPTH: u32 = 20_000;
    let project =
        Project::with(&[prefab(1, (1..=DEPTH).map(|id| row(id, "", id - 1, json!({}))).collect())]);
    let world = project.spawn(&scene(json!([instance(9, 1, json!({}))])));
    let path: Vec<_> = (2..=DEPTH).map(|id| id.to_string()).collect();
    let last = world.find_by_guid(member(9, &path.join("."))).unwrap();
    assert_eq!(world.ancestors(last).count(), DEPTH as usize - 1);
}

#[test]
fn a_system_spawns_a_prefab_with_a_parent_a_pose_and_repeatable_guids() {
    let mut world = empty_world();
    world.insert_resource(carts().prefabs);
    let yard = world.spawn(Transform::IDENTITY);
    let pose = Transform::from_xyz(1.0, 2.0, 3.0).with_scale([3.0, 1.0, 1.0]);
    let spawn = move |mut commands: modoki_ecs::Commands| {
        let wheel = commands.spawn_prefab(id(WHEEL), yard, pose);
        commands.insert(wheel, Boss).set_name(wheel, "Spare");
        commands.spawn_prefab(id(CART), None, None);
    };
    world.run(spawn).unwrap();

    let mut rng = Rng::default();
    let (wheel, cart) = (rng.guid(), rng.guid());
    assert_eq!(outline(&world)[..4], ["/?", "?/Spare", "Spare/Hub", "/Cart"]);
    assert_eq!(get::<Transform>(&world, wheel), pose.with_scale([6.0, 1.0, 1.0]));
    assert_eq!(get::<Transform>(&world, cart).position.y, 1.0);
    assert_eq!(target(&world, Guid::derive(&format!("{wheel}|2"))), Some(wheel));
    assert_eq!(world.warnings().to_vec(), [""; 0]);
}

#[test]
fn spawning_a_missing_prefab_warns_and_a_dead_parent_spawns_nothing() {
    let mut world = empty_world();
    world.insert_resource(carts().prefabs);
    let lost = world.spawn_prefab(id(404), None, Transform::from_xy(1.0, 2.0));
    assert_eq!(world.get(lost), Some(&Transform::from_xy(1.0, 2.0)));
    assert_says(&world.warnings().to_vec(), &[&format!("the prefab {} is not loaded", guid(404))]);

    world.commands().despawn(lost).spawn_prefab(id(CART), lost, None);
    world.apply_commands();
    assert_eq!(world.entity_count(), 0);
}

#[test]
fn needs_follow_instances_overrides_and_references_through_the_prefabs_at_hand() {
    let look = json!({ "Look": { "material": guid(7), "drops": [guid(404)] } });
    let scene = scene(json!([
        instance(1, CART, json!({ "overrides": { "5": look } })),
        { "traits": { "Look": { "material": "data:,x" } } },
    ]));
    let first = scene.needs(Project::with(&[]).context());
    assert_eq!(first.prefabs, [id(CART), id(404)].into());
    assert_eq!(
        (first.assets, first.urls),
        ([(id(7), "material")].into(), [("data:,x".into(), "material")].into())
    );
    assert_eq!(scene.needs(carts().context()).prefabs, [id(WHEEL), id(CART), id(404)].into());
}
