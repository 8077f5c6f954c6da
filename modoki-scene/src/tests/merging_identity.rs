//! Merges of files whose ids, order or spelling differ between the sides.

use super::*;
use crate::ConflictKind;

fn at(name: &str, own: u32, transform: Json) -> Json {
    let mut entry = entry(name, own, 0);
    entry["traits"]["Transform"] = transform;
    entry
}

fn with(mut entry: Json, field: &str, value: impl Into<Json>) -> Json {
    entry["traits"]["EntityAttributes"][field] = value.into();
    entry
}

fn plain(entities: &[&Json]) -> Scene {
    scene(json!(entities))
}

fn formatted(entities: &[&Json]) -> Scene {
    carts().reloaded(&plain(entities))
}

/// The saved result and the conflicts.
fn merge(base: &Scene, ours: &Scene, theirs: &Scene) -> (Scene, Vec<ConflictKind>) {
    let merged = Scene::merge(base, ours, theirs, carts().context()).unwrap();
    (carts().reloaded(&merged.result), merged.conflicts.iter().map(|it| it.kind).collect())
}

/// Each entity with its position, in order.
fn positions(world: &World) -> Vec<String> {
    let line = |entity| {
        let at = world.get::<Transform>(entity).map(|it| it.position).unwrap_or_default();
        format!("{} {} {}", world.name(entity).unwrap_or_default(), at.x, at.y)
    };
    world.hierarchy().depth_first().map(line).collect()
}

/// Whichever side is ours.
#[track_caller]
fn assert_merges(base: &Scene, left: &Scene, right: &Scene, expected: &[&str]) {
    for (merged, conflicts) in [merge(base, left, right), merge(base, right, left)] {
        assert_eq!(positions(&carts().spawn(&merged)), expected);
        assert_eq!(conflicts, []);
    }
}

#[track_caller]
fn assert_conflicts(base: &Scene, left: &Scene, right: &Scene, kind: ConflictKind) {
    assert_eq!([merge(base, left, right).1, merge(base, right, left).1], [[kind], [kind]]);
}

fn merge_rows(base: &[&Json], ours: &[&Json], theirs: &[&Json]) -> World {
    let [base, ours, theirs] = [base, ours, theirs].map(|rows| {
        let root = row(1, "Root", 0, json!({}));
        let file = prefab(1, json!([&[&root], rows].concat()));
        Prefab::parse("p.prefab.json", file.to_string().as_bytes()).unwrap()
    });
    let mut project = Project::with(&[]);
    let merged = Prefab::merge(&base, &ours, &theirs, project.context()).unwrap();
    assert_eq!(merged.conflicts, []);
    project.add(Prefab::parse("", &merged.result.to_bytes(project.context()).unwrap()).unwrap());
    project.spawn(&scene(json!([instance(9, 1, json!({}))])))
}

#[test]
fn two_entities_that_were_formatted_to_one_guid_stay_two() {
    let eye = at("Eye", 1, json!({}));
    let [ours, theirs] = [json!({ "x": 2 }), json!({ "y": 3 })]
        .map(|transform| formatted(&[&eye, &at("Box", 0, transform)]));
    let (merged, conflicts) = merge(&plain(&[&eye]), &ours, &theirs);
    assert_eq!(positions(&carts().spawn(&merged)), ["Eye 0 0", "Box 2 0", "Box 0 3"]);
    assert_eq!(conflicts, []);
    assert_merges(&plain(&[&eye]), &ours, &ours, &["Eye 0 0", "Box 2 0"]);
}

#[test]
fn children_and_references_follow_an_addition_to_its_new_guid() {
    let mut eye = entry("Eye", 1, 0);
    let (base, child) = (plain(&[&eye]), entry("Child", 3, 2));
    let ours = plain(&[&eye, &entry("Tree", 2, 0), &child]);
    let hub = member(2, "2").to_string();
    eye["traits"]["Follow"] = json!({ "target": hub });
    let dust = with(entry("Dust", 4, 0), "parentId", hub);
    let theirs = plain(&[&eye, &instance(2, WHEEL, json!({})), &child, &dust]);
    let (merged, conflicts) = merge(&base, &ours, &theirs);
    let world = carts().spawn(&merged);
    assert_eq!(
        outline(&world),
        ["/Eye", "/Tree", "Tree/Child", "/Wheel", "Wheel/Hub", "Hub/Dust", "Wheel/Child"]
    );
    let target = get::<Follow>(&world, id(1)).target.resolve(world.hierarchy());
    assert_eq!((target, conflicts), (world.find_by_name("Hub"), vec![]));
}

#[test]
fn the_members_of_an_instance_that_both_detached_are_not_doubled() {
    let base = plain(&[&instance(2, WHEEL, json!({}))]);
    let [ours, theirs] = [json!({ "x": 1 }), json!({ "y": 2 })].map(|fields| {
        let mut side = base.clone();
        let moved = edits::set("Hub", "Transform", fields);
        edits::edit(&mut side, [crate::Edit::detach("Wheel"), moved]);
        side
    });
    assert_merges(&base, &ours, &theirs, &["Wheel 0 0", "Hub 1 2"]);
}

#[test]
fn rows_with_one_id_and_name_are_one_only_if_identical() {
    let [left, right] = [json!({ "x": 1 }), json!({ "y": 2 })]
        .map(|transform| row(2, "Wheel", 1, json!({ "Transform": transform })));
    assert_eq!(positions(&merge_rows(&[], &[&left], &[&right]))[1..], ["Wheel 1 0", "Wheel 0 2"]);
    assert_eq!(positions(&merge_rows(&[], &[&left], &[&left]))[1..], ["Wheel 1 0"]);
}

#[test]
fn an_edit_finds_its_entity_after_an_insertion_that_was_formatted() {
    let [lamp, eye, crate_] = ["Lamp", "Eye", "Crate"].map(|name| at(name, 0, json!({})));
    let (base, inserted) = (plain(&[&eye, &crate_]), formatted(&[&lamp, &eye, &crate_]));
    let edited = plain(&[&eye, &at("Crate", 0, json!({ "y": 7 }))]);
    assert_merges(&base, &inserted, &edited, &["Lamp 0 0", "Eye 0 0", "Crate 0 7"]);
    let guid = |scene: &Scene| {
        let world = carts().spawn(scene);
        world.guid(world.find_by_name("Crate").unwrap())
    };
    assert_eq!(guid(&merge(&base, &edited, &inserted).0), guid(&inserted));
}

#[test]
fn an_edit_finds_its_row_after_an_insertion() {
    let [seat, wheel, lamp, moved] = [("Seat", 0), ("Wheel", 0), ("Lamp", 0), ("Lamp", 7)]
        .map(|(name, y)| with(at(name, 0, json!({ "y": y })), "parentId", 1));
    let world = merge_rows(&[&wheel, &lamp], &[&seat, &wheel, &lamp], &[&wheel, &moved]);
    assert_eq!(positions(&world)[1..], ["Seat 0 0", "Wheel 0 0", "Lamp 0 7"]);
}

#[test]
fn a_copy_pasted_before_its_original_does_not_take_its_edits() {
    let (original, copy) = (at("A", 1, json!({})), at("Copy", 1, json!({})));
    let (base, edited) = (plain(&[&original]), plain(&[&at("A", 1, json!({ "y": 3 }))]));
    assert_merges(&base, &plain(&[&copy, &original]), &edited, &["Copy 0 0", "A 0 3"]);
    // Formatting has given the copy the GUID for good, which looks like a renaming.
    assert_conflicts(&base, &formatted(&[&copy, &original]), &edited, ConflictKind::Unsure);
}

#[test]
fn twins_without_guids_keep_their_own_edits_or_conflict() {
    let [tree, left, right] =
        [json!({}), json!({ "x": 1 }), json!({ "y": 2 })].map(|it| at("Tree", 0, it));
    let (base, second) = (plain(&[&tree, &tree]), plain(&[&tree, &right]));
    assert_merges(&base, &plain(&[&left, &tree]), &second, &["Tree 1 0", "Tree 0 2"]);
    let replaced = plain(&[&tree, &at("Rock", 0, json!({ "x": 5 }))]);
    assert_conflicts(&base, &replaced, &second, ConflictKind::Unsure);
}

#[test]
fn a_child_of_a_member_by_guid_is_seen_by_the_conflict_checks() {
    let (eye, wheel) = (entry("Eye", 1, 0), instance(2, WHEEL, json!({})));
    let under_hub = |entry: Json| with(entry, "parentId", member(2, "2").to_string());
    let (base, rider) = (plain(&[&eye, &wheel]), under_hub(entry("Rider", 3, 0)));
    let added = plain(&[&eye, &wheel, &rider]);
    let without_hub = instance(2, WHEEL, json!({ "removed": [2] }));
    for removal in [plain(&[&eye]), plain(&[&eye, &without_hub])] {
        assert_conflicts(&base, &removal, &added, ConflictKind::Removed);
        assert_eq!(carts().text(&merge(&base, &removal, &added).0), carts().text(&added));
    }
    let ours = plain(&[&eye, &with(wheel.clone(), "parentId", guid(1))]);
    assert_conflicts(&base, &ours, &plain(&[&under_hub(eye), &wheel]), ConflictKind::Cycle);
}

#[test]
fn the_two_spellings_of_a_roots_overrides_meet() {
    let wheel = |keys: Json| plain(&[&instance(2, WHEEL, keys)]);
    let own = |traits: Json| wheel(json!({ "traits": traits }));
    let over = |traits: Json| wheel(json!({ "overrides": { "1": traits } }));
    let (base, moved) = (wheel(json!({})), own(json!({ "Transform": { "x": 1 } })));
    let clash = over(json!({ "Transform": { "x": 2 } }));
    assert_conflicts(&base, &moved, &clash, ConflictKind::BothChanged);
    assert_eq!(positions(&carts().spawn(&merge(&base, &moved, &clash).0))[0], "Wheel 1 0");
    let raised = over(json!({ "Transform": { "y": 2 } }));
    assert_merges(&base, &moved, &raised, &["Wheel 1 2", "Hub 0 0"]);

    let removed = wheel(json!({ "removedTraits": { "1": ["Look"] } }));
    let painted = own(json!({ "Look": { "color": 3 } }));
    assert_conflicts(&base, &painted, &removed, ConflictKind::Removed);
    let name = |name| json!({ "EntityAttributes": { "name": name } });
    assert_conflicts(&base, &own(name("A")), &over(name("B")), ConflictKind::BothChanged);
}

#[test]
fn the_order_of_a_scene_of_the_original_merges_as_a_sequence() {
    let old = |entities: &[&Json]| parse(&json!({ "version": 13, "entities": entities })).unwrap();
    let saved = |entities: &[&Json]| carts().reloaded(&old(entities));
    let [a, b, c, o] = [("A", 9), ("B", 5), ("C", 3), ("O", 20)].map(|(it, own)| entry(it, own, 0));
    let (base, moved) = (old(&[&a, &b, &c]), at("C", 3, json!({ "x": 1 })));
    let (a0, b0, c0, c1) = ("A 0 0", "B 0 0", "C 0 0", "C 1 0");
    for edited in [old(&[&a, &b, &moved]), saved(&[&a, &b, &moved])] {
        for read in [&old as &dyn Fn(&[&Json]) -> Scene, &saved] {
            assert_merges(&base, &edited, &read(&[&c, &b, &a]), &[c1, b0, a0]);
            assert_merges(&base, &edited, &read(&[&o, &a, &b, &c]), &["O 0 0", a0, b0, c1]);
            assert_merges(&base, &edited, &read(&[&b, &c]), &[b0, c1]);
            let last = with(b.clone(), "sortOrder", 10);
            assert_merges(&base, &edited, &read(&[&a, &last, &c]), &[a0, c1, b0]);
        }
    }
    let swapped = old(&[&b, &a, &c]);
    assert_merges(&base, &swapped, &old(&[&b, &c, &a]), &[b0, c0, a0]);
    assert_conflicts(&base, &swapped, &old(&[&a, &c, &b]), ConflictKind::BothChanged);
}

#[test]
fn formatting_renumbers_only_a_new_entity() {
    let (a, b) = (entry("A", 1, 0), entry("B", u32::MAX, 0));
    let ours = formatted(&[&a, &b, &entry("New", 0, 0)]);
    let theirs = plain(&[&a, &with(b.clone(), "sortOrder", -1)]);
    assert_eq!(carts().text(&ours).matches("sortOrder").count(), 1);
    assert_merges(&plain(&[&a, &b]), &ours, &theirs, &["B 0 0", "A 0 0", "New 0 0"]);
}
