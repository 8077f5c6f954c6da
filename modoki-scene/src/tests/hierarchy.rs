use super::*;

#[test]
fn a_parent_is_found_by_guid_in_any_case_or_by_number_wherever_it_is() {
    let mut shouting = entry("b", 2, 0);
    shouting["traits"]["EntityAttributes"]["parentId"] = guid(1).to_uppercase().into();
    let (world, _) = load(&json!({ "version": 9, "entities": [
        { "traits": { "EntityAttributes": { "name": "c", "parentId": 7 } } },
        shouting,
        { "id": 7, "traits": entry("a", 1, 0)["traits"] },
    ] }));
    assert_eq!(outline(&world), ["/a", "a/c", "a/b"]);
    assert_eq!(world.warnings().to_vec(), [""; 0]);
}

#[test]
fn equal_sort_orders_go_by_guid_in_our_files_and_by_position_in_the_originals() {
    let mut first = entry("first", 9, 0);
    first["traits"]["EntityAttributes"]["sortOrder"] = (-1).into();
    let entities =
        json!([entry("y", 0, 0), entry("b", 2, 0), entry("x", 0, 0), entry("a", 1, 0), first]);
    let ours = load(&json!({ "entities": entities })).0;
    assert_eq!(outline(&ours), ["/first", "/a", "/b", "/y", "/x"]);
    let originals = load(&json!({ "version": 13, "entities": entities })).0;
    assert_eq!(outline(&originals), ["/first", "/y", "/b", "/x", "/a"]);
}

#[test]
fn a_missing_parent_or_a_cycle_makes_a_root_with_a_warning() {
    let (world, _) = load(&json!({ "entities": [
        entry("tail", 1, 2), entry("a", 2, 3), entry("b", 3, 2), entry("self", 4, 4), entry("lost", 5, 6),
    ] }));
    assert_eq!(outline(&world), ["/b", "b/a", "a/tail", "/self", "/lost"]);
    let warnings = world.warnings().to_vec();
    assert_eq!(warnings.len(), 3);
    assert!(warnings[2].contains("\"lost\"") && warnings[2].contains(&guid(6)), "{warnings:?}");
    assert!(warnings[0].contains("\"b\"") && warnings[0].contains("own ancestor"), "{warnings:?}");
}

#[test]
fn the_first_of_a_duplicate_guid_keeps_it_and_its_children() {
    let mut second = entry("second", 1, 0);
    second["traits"]["EntityAttributes"]["sortOrder"] = (-1).into();
    let (world, entities) =
        load(&json!({ "entities": [entry("first", 1, 0), second, entry("child", 2, 1)] }));
    assert_eq!(outline(&world), ["/second", "/first", "first/child"]);
    assert_eq!(world.find_by_guid(guid(1).parse().unwrap()), Some(entities[0]));
    let [warning] = &world.warnings().to_vec()[..] else { panic!("one warning is expected") };
    assert!(
        warning.contains("\"second\"") && warning.contains("that of entity \"first\""),
        "{warning}"
    );
}

/// Recordings and scenarios name entities by these, so the method must never change.
#[test]
fn missing_guids_derive_from_the_scene_and_the_position() {
    let guids = |id| {
        let (world, entities) = load(&json!({ "id": guid(id), "entities": [{}, {}] }));
        entities.iter().map(|&entity| world.guid(entity).unwrap()).collect::<Vec<_>>()
    };
    let expected = [0, 1].map(|at| Guid::derive(&format!("{}|entity:{at}", guid(1))));
    assert_eq!(guids(1), expected);
    assert_ne!(guids(2)[0], expected[0]);
}

#[test]
fn a_word_in_place_of_a_guid_warns_but_still_links() {
    let (world, _) = load(&json!({ "entities": [
        { "name": "hat", "traits": { "EntityAttributes": { "parentId": "hero" } } },
        { "name": "hero", "traits": { "EntityAttributes": { "guid": "hero" } } },
    ] }));
    assert_eq!(outline(&world), ["/hero", "hero/hat"]);
    assert!(world.warnings().to_vec()[0].contains("expected a GUID"));
}

#[test]
fn a_very_deep_chain_loads_with_children_first() {
    const DEPTH: u32 = 30_000;
    let entries: Vec<_> = (1..=DEPTH).rev().map(|own| entry("", own, own - 1)).collect();
    let (world, entities) = load(&json!({ "entities": entries }));
    assert_eq!(world.ancestors(entities[0]).count(), DEPTH as usize - 1);
}
