use super::*;
use crate::{EntityError, Reparented};

const DEEP: usize = 100_000;

#[test]
fn a_chain_of_any_depth_is_built_from_either_end_walked_and_despawned() {
    for from_the_top in [true, false] {
        let mut world = World::new();
        let chain = world.spawn_batch(std::iter::repeat_n(Tag, DEEP)).to_vec();
        let mut links: Vec<_> = chain.windows(2).collect();
        if !from_the_top {
            links.reverse();
        }
        links.iter().for_each(|link| world.set_parent(link[1], link[0]).unwrap());
        let (top, bottom) = (chain[0], chain[DEEP - 1]);
        assert_eq!(
            world.set_parent(top, bottom),
            Err(EntityError::Cycle { child: top, parent: bottom })
        );
        world.set_active(top, false).unwrap();
        assert!(!world.is_active(bottom) && world.hierarchy().is_active_self(bottom));
        assert!(world.subtree(top).eq(chain.iter().copied()));
        world.despawn(top);
        assert_eq!(world.entity_count(), 0);
    }
}

#[test]
fn a_despawned_child_leaves_no_trace() {
    let mut world = World::new();
    let parent = world.spawn(());
    let child = world.spawn((Named::new("child"), ChildOf(parent)));
    let guid = Guid::derive("child");
    world.set_guid(child, guid).unwrap();
    world.set_editor_folder(child, "props").unwrap();
    world.set_sort_order(child, 4.0).unwrap();
    world.set_active(child, false).unwrap();
    world.despawn(child);

    let next = world.spawn(());
    let tree = world.hierarchy();
    assert_eq!(next.id(), child.id());
    assert_eq!(
        (tree.children(parent).count(), tree.find_by_name("child"), tree.find_by_guid(guid)),
        (0, None, None)
    );
    assert_eq!((tree.name(next), tree.guid(next), tree.editor_folder(next)), (None, None, None));
    assert_eq!((tree.parent(next), tree.sort_order(next), tree.is_active(next)), (None, 0.0, true));
}

#[test]
fn the_first_of_a_duplicate_guid_wins_with_a_warning() {
    let (mut world, guid) = (World::new(), Guid::from_u128(7));
    let [first, copy] = ["Crate", "Copy"].map(|name| world.spawn(Named::new(name)));
    world.set_guid(first, guid).unwrap();
    world.set_guid(copy, guid).unwrap();
    assert_eq!(world.find_by_guid(guid), Some(first));
    let warnings = world.warnings().to_vec();
    assert!(
        warnings[0].starts_with(r#"entity "Copy" has the same GUID as entity "Crate""#),
        "{warnings:?}"
    );
    world.despawn(first);
    assert_eq!(EntityRef::new(guid).resolve(world.hierarchy()), Some(copy));
}

#[test]
fn a_batch_can_have_names_and_parents() {
    let mut world = World::new();
    let row = world.spawn(());
    let seat = |n| (A(n), Named::new(format!("seat {n}")), ChildOf(row));
    let seats = world.spawn_batch((0..3).map(seat)).to_vec();
    assert!(world.children(row).eq(seats.iter().copied()));
    assert_eq!(world.find_by_name("seat 2"), Some(seats[2]));
}

#[test]
fn an_insert_that_would_make_a_cycle_adds_nothing() {
    let mut world = World::new();
    let parent = world.spawn(());
    let child = world.spawn(ChildOf(parent));
    assert!(world.insert(parent, (Named::new("late"), A(1), ChildOf(child))).is_err());
    assert_eq!((world.name(parent), world.has::<A>(parent)), (None, false));
}

#[test]
fn reparenting_moves_no_row_and_is_reported() {
    let mut world = World::new();
    let mut moved = Probe::new(&mut world, |moved: Reparented, mut found: ResMut<Found>| {
        found.0.extend(&moved)
    });
    let [first, second] = [0, 1].map(|n| world.spawn(A(n)));
    let since = world.checkpoint();
    world.set_parent(first, second).unwrap();
    world.set_parent(first, second).unwrap();
    assert!(world.query::<Entity>().iter().eq([first, second]) && !world.changed_since::<A>(since));
    assert_eq!(moved.run(&mut world), [first]);
}

#[test]
fn a_switch_is_listed_once_also_after_a_swap() {
    let mut world = World::new();
    let mut state = crate::SystemState::<crate::Switched>::new(&mut world).unwrap();
    for _ in 0..2 {
        let lamp = world.spawn(Named::new("Lamp"));
        world.spawn(ChildOf(lamp));
        for active in [true, false, false] {
            world.set_active(lamp, active).unwrap();
        }
        assert_eq!(state.get(&mut world).unwrap().iter().collect::<Vec<_>>(), [lamp]);
        assert!(state.get(&mut world).unwrap().is_empty());
        world.swap(world.staging());
    }
}

#[test]
fn a_batch_gives_a_handle_for_each_bundle_even_under_a_dead_parent() {
    let mut world = World::new();
    let [living, dead] = [(); 2].map(|()| world.spawn(()));
    world.despawn(dead);
    let made = world.spawn_batch([dead, living].map(ChildOf)).to_vec();
    assert_eq!(made.iter().map(|it| world.parent(*it)).collect::<Vec<_>>(), [None, Some(living)]);
    assert!(!world.contains(made[0]));
}
