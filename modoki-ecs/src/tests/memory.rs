//! Values are dropped exactly once, whatever panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::*;

/// Counted through its `Arc`, and on the heap so that a memory checker sees a second free.
struct Owned<const KIND: u8> {
    #[expect(clippy::redundant_allocation)]
    _count: Box<Arc<()>>,
    panics: bool,
}

impl<const KIND: u8> Component for Owned<KIND> {}

impl<const KIND: u8> Drop for Owned<KIND> {
    fn drop(&mut self) {
        assert!(!self.panics, "a drop that fails");
    }
}

fn owned<const KIND: u8>(count: &Arc<()>, panics: bool) -> Owned<KIND> {
    Owned { _count: Box::new(count.clone()), panics }
}

fn living(count: &Arc<()>) -> usize {
    Arc::strong_count(count) - 1
}

fn panics(work: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_err()
}

#[test]
fn every_way_out_drops_a_value_once() {
    let (count, mut world) = (Arc::new(()), World::new());
    let entities = world.spawn_batch((0..5).map(|n| (A(n), owned::<0>(&count, false)))).to_vec();
    world.insert(entities[0], Tag).unwrap();
    assert_eq!(living(&count), 5);
    world.insert(entities[1], owned::<0>(&count, false)).unwrap();
    assert_eq!(living(&count), 5);
    world.despawn(entities[2]);
    assert_eq!(living(&count), 4);
    world.remove::<Owned<0>>(entities[3]);
    assert_eq!(living(&count), 3);
    world.insert(entities[2], owned::<0>(&count, false)).unwrap_err();
    world.spawn((ChildOf(entities[2]), owned::<0>(&count, false)));
    assert_eq!(living(&count), 3);
    world.commands().spawn(owned::<0>(&count, false));
    drop(world);
    assert_eq!(living(&count), 0);
}

#[test]
fn a_panic_in_drop_during_despawn_frees_nothing_twice() {
    let (count, mut world) = (Arc::new(()), World::new());
    let mut spawn = |n| world.spawn((owned::<0>(&count, false), owned::<1>(&count, n == 0), A(n)));
    let [doomed, kept, last] = [0, 1, 2].map(&mut spawn);
    assert!(panics(|| _ = world.despawn(doomed)));
    assert!(!world.contains(doomed));
    assert_eq!(
        [kept, last].map(|entity| world.get::<A>(entity).copied()),
        [Some(A(1)), Some(A(2))]
    );
    assert_eq!(living(&count), 4);
    drop(world);
    assert_eq!(living(&count), 0);
}

#[test]
fn a_panic_in_drop_of_a_replaced_value_leaves_the_row_whole() {
    let (count, mut world) = (Arc::new(()), World::new());
    let entity = world.spawn(owned::<0>(&count, true));
    assert!(panics(|| _ = world.insert(entity, (owned::<0>(&count, false), B("new".into())))));
    assert_eq!(world.get(entity), Some(&B("new".into())));
    drop(world);
    assert_eq!(living(&count), 0);
}

#[test]
fn a_panic_in_drop_of_the_world_still_drops_the_rest() {
    let (count, mut world) = (Arc::new(()), World::new());
    world.spawn_batch((0..3).map(|n| (owned::<0>(&count, n == 1), owned::<1>(&count, false))));
    assert!(panics(|| drop(world)));
    assert_eq!(living(&count), 0);
}

#[test]
fn a_batch_whose_iterator_panics_keeps_what_came_before() {
    let (count, mut world) = (Arc::new(()), World::new());
    let bundle = |n| if n < 70 { (A(n), owned::<0>(&count, false)) } else { panic!("no more") };
    assert!(panics(|| _ = world.spawn_batch((0..100).map(bundle))));
    assert_eq!((world.entity_count(), living(&count)), (70, 70));
    assert!(world.query::<&A>().iter().map(|a| a.0).eq(0..70));
}

#[test]
fn a_batch_whose_iterator_lies_about_its_length_is_spawned_whole() {
    struct Liar(std::ops::Range<u32>, usize);
    impl Iterator for Liar {
        type Item = A;
        fn next(&mut self) -> Option<A> {
            self.0.next().map(A)
        }
        fn size_hint(&self) -> (usize, Option<usize>) {
            (self.1, Some(self.1))
        }
    }
    for claimed in [0, 3, 1000] {
        let mut world = World::new();
        assert_eq!(world.spawn_batch(Liar(0..100, claimed)).len(), 100);
        assert!(world.query::<&A>().iter().map(|a| a.0).eq(0..100));
    }
}

#[test]
fn values_of_any_size_and_alignment_survive_moves() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Bytes<const N: usize>([u8; N]);
    impl<const N: usize> Component for Bytes<N> {}

    #[derive(Component, Debug, PartialEq)]
    #[repr(align(256))]
    struct Aligned(u8);

    fn bytes<const N: usize>(seed: u8) -> Bytes<N> {
        Bytes(std::array::from_fn(|at| seed + at as u8))
    }
    let bundle = |n| {
        let small = (bytes::<1>(n), bytes::<3>(n), bytes::<4>(n), bytes::<7>(n), bytes::<8>(n));
        (small, (bytes::<15>(n), bytes::<16>(n), bytes::<32>(n), bytes::<33>(n)), Aligned(n))
    };
    fn take<T: crate::Bundle>(world: &mut World, entity: Entity, _like: &T) -> T::Removed {
        world.remove::<T>(entity)
    }

    let mut world = World::new();
    let entities = world.spawn_batch((0..20).map(bundle)).to_vec();
    entities.iter().step_by(2).for_each(|&entity| world.insert(entity, Tag).unwrap());
    assert!(world.query::<&Aligned>().iter().all(|value| std::ptr::from_ref(value).is_aligned()));
    for (entity, n) in entities.into_iter().zip(0..) {
        let fresh = world.spawn(bundle(n));
        assert_eq!(take(&mut world, entity, &bundle(n)), take(&mut world, fresh, &bundle(n)));
    }
}

#[test]
#[should_panic(expected = "`A` is in one bundle twice")]
fn a_bundle_with_one_type_twice_names_it() {
    World::new().spawn((A(1), (Tag, A(2))));
}

#[test]
fn a_handle_is_eight_bytes_and_a_world_can_change_threads() {
    assert_eq!((size_of::<Entity>(), size_of::<Option<Entity>>()), (8, 8));
    let mut world = World::new();
    let entity = world.spawn(A(3));
    assert_eq!(Entity::from_bits(entity.to_bits()), Some(entity));
    let read = std::thread::spawn(move || world.get::<A>(entity).copied());
    assert_eq!(read.join().unwrap(), Some(A(3)));
}

#[test]
fn a_tree_that_moves_to_another_world_takes_its_values_along() {
    let (count, mut world) = (Arc::new(()), World::new());
    let [stays, root] = [0, 1].map(|n| world.spawn((A(n), owned::<0>(&count, false))));
    let child = world.spawn((Named::new("Child"), ChildOf(root), owned::<1>(&count, false)));
    let neighbour = world.spawn((A(2), owned::<0>(&count, false)));
    world.spawn((Named::new("Bare"), ChildOf(child)));
    world.set_parent(root, stays).unwrap();
    world.set_active(child, false).unwrap();
    world.set_guid(root, Guid::from_u128(7)).unwrap();

    let mut other = World::new();
    let heir = world.move_into(root, &mut other).unwrap();
    assert_eq!(world.move_into(root, &mut other), Err(crate::EntityError::NotFound(root)));
    assert_eq!((world.entity_count(), world.get(neighbour)), (2, Some(&A(2))));
    drop(world);
    assert_eq!((living(&count), other.get(heir)), (2, Some(&A(1))));
    assert_eq!(other.find_by_guid(Guid::from_u128(7)), other.roots().next());
    let tree = other.subtree(heir).map(|entity| (other.name(entity), other.is_active(entity)));
    assert!(tree.eq([(None, true), (Some("Child"), false), (Some("Bare"), false)]));
    drop(other);
    assert_eq!(living(&count), 0);
}
