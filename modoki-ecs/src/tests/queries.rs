use std::cell::RefCell;
use std::panic::catch_unwind;
use std::sync::{Mutex, OnceLock};

use super::*;
use crate::{EntityError, EntityMap};

#[test]
fn a_cached_query_picks_up_tables_made_later() {
    let mut world = World::new();
    let mut probe = Probe::of::<With<A>>(&mut world);
    let first = world.spawn(A(1));
    assert_eq!((probe.run(&mut world), world.query::<&A>().iter().count()), (vec![first], 1));
    let second = world.spawn((Tag, A(2)));
    assert_eq!(
        (probe.run(&mut world), world.query::<&A>().iter().count()),
        (vec![first, second], 2)
    );
}

#[test]
fn get_tells_a_dead_entity_from_one_that_does_not_match() {
    let mut world = World::new();
    let (tagged, dead) = (world.spawn((A(1), Tag)), world.spawn(A(2)));
    world.despawn(dead);
    let reused = world.spawn(A(3));
    assert_eq!(reused.id(), dead.id());
    let query = world.query_filtered::<&A, Without<Tag>>();
    assert_eq!(query.get(dead), Err(EntityError::NotFound(dead)));
    assert_eq!(query.get(tagged), Err(EntityError::NotMatched(tagged)));
    assert_eq!(query.get(reused), Ok(&A(3)));
}

#[test]
fn several_entities_can_be_borrowed_at_once_but_none_twice() {
    let mut world = World::new();
    let [one, two] = [1, 2].map(|n| world.spawn(A(n)));
    let mut query = world.query_mut::<&mut A>();
    assert_eq!(query.get_many_mut([one, one]).unwrap_err(), EntityError::Repeated(one));
    let [mut first, mut second] = query.get_many_mut([one, two]).unwrap();
    std::mem::swap(&mut *first, &mut *second);
    assert_eq!((world.get(one), world.get(two)), (Some(&A(2)), Some(&A(1))));
}

#[test]
fn single_says_how_many_there_were() {
    let mut world = World::new();
    assert_eq!(world.query::<&A>().single().unwrap_err().matches(), 0);
    world.spawn(A(1));
    assert_eq!(world.query::<&A>().single(), Ok(&A(1)));
    world.spawn_batch([A(2), A(3)]);
    let error = world.query::<&A>().single().unwrap_err().to_string();
    assert_eq!(error, "`Query<&A>` should match one entity, and matches 3");
}

#[test]
fn slices_are_whole_columns() {
    let mut world = World::new();
    world.spawn_batch((0..200).map(A));
    world.spawn_batch((0..3).map(|n| (A(n), B(n.to_string()))));
    let mut query = world.query_mut::<(&mut A, Option<&B>)>();
    let lengths: Vec<_> = query.slices_mut().map(|(a, b)| (a.len(), b.map(<[B]>::len))).collect();
    assert_eq!(lengths, [(200, None), (3, Some(3))]);
}

#[test]
fn folding_goes_on_where_next_left_off() {
    let mut world = World::new();
    world.spawn_batch([A(1), A(2)]);
    world.spawn((A(4), Tag));
    let mut items = world.query::<&A>().into_iter();
    items.next();
    assert_eq!(items.size_hint(), (2, Some(2)));
    assert_eq!(items.map(|a| a.0).sum::<u32>(), 6);
}

#[test]
#[should_panic(expected = "`Query<(&mut A, Option<&A>)>` borrows `A` twice")]
fn a_query_that_conflicts_with_itself_is_refused() {
    World::new().query_mut::<(&mut A, Option<&A>)>();
}

#[test]
fn an_entity_map_never_gives_a_value_to_the_next_tenant() {
    let (mut world, mut map) = (World::new(), EntityMap::new());
    let old = world.spawn(());
    map.insert(old, "old");
    world.despawn(old);
    let new = world.spawn(());
    assert_eq!((map.get(new).copied(), map.remove(new)), (None, None));
    assert_eq!(map.insert(new, "new"), None);
    assert_eq!((map.len(), map.iter().collect()), (1, vec![(new, &"new")]));
    map.retain(|_, _| false);
    assert!(map.is_empty() && !map.contains(new));
}

#[test]
fn slices_of_changed_rows_run_on_across_blocks() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..300).map(A)).to_vec();
    let tick = world.checkpoint();
    for &entity in entities[10..192].iter().chain(&entities[256..]) {
        world.get_mut::<A>(entity).unwrap().mark_changed();
    }
    let changed = world.query_filtered::<&A, Changed<A>>().since(tick);
    let runs: Vec<_> = changed.slices().map(|run| (run[0].0, run.len())).collect();
    assert_eq!(runs, [(10, 182), (256, 44)]);
}

#[test]
fn a_parallel_loop_leaves_what_a_plain_one_does() {
    let outcome = |threads: Option<(usize, usize)>| {
        let mut world = World::new();
        let mut entities = world.spawn_batch((0..500).map(A)).to_vec();
        entities.extend(world.spawn_batch((0..3).map(|n| (A(n), Tag))));
        entities.extend(world.spawn_batch((0..70).map(|n| (A(n), B(n.to_string())))));
        let before = world.checkpoint();
        for &entity in entities.iter().filter(|it| it.id() % 97 > 5) {
            world.get_mut::<A>(entity).unwrap().mark_changed();
        }
        let between = world.checkpoint();
        let mut query =
            world.query_filtered_mut::<(&mut A, Option<&B>), Changed<A>>().since(before);
        let visit = |(mut a, b): (Mut<A>, Option<&B>)| {
            if a.0 % 3 > 0 {
                a.0 += 3000 + b.map_or(0, |b| b.0.len() as u32);
            }
        };
        match threads {
            Some((threads, batch)) => {
                let pool = Pool::with_threads(threads);
                query.par_iter_mut(&pool).with_min_batch(batch).for_each(visit);
            }
            None => query.iter_mut().for_each(visit),
        }
        let changed = world.query_filtered::<Entity, Changed<A>>().since(between);
        let all = world.query::<(Entity, &A)>();
        all.iter().map(|(entity, a)| (a.0, changed.contains(entity))).collect::<Vec<_>>()
    };
    let plain = outcome(None);
    assert!(plain.iter().any(|it| it.1) && plain.iter().any(|it| !it.1));
    for threads in [(0, 1), (1, 0), (3, 1), (3, 50), (3, 280), (3, 1000)] {
        assert_eq!(outcome(Some(threads)), plain, "{threads:?}");
    }
}

#[test]
fn a_parallel_read_visits_each_entity_once() {
    let mut world = World::new();
    world.spawn_batch((0..300).map(A));
    let (pool, seen) = (Pool::with_threads(2), Mutex::new(Vec::new()));
    let note = |a: &A| seen.lock().unwrap().push(a.0);
    world.query::<&A>().par_iter(&pool).with_min_batch(7).for_each(note);
    let mut seen = seen.into_inner().unwrap();
    seen.sort_unstable();
    assert!(seen.into_iter().eq(0..300));
}

#[test]
fn change_marks_cannot_be_read_while_other_threads_write_them() {
    type Watching = Query<'static, Entity, Changed<A>>;
    thread_local!(static SMUGGLED: RefCell<Option<Watching>> = const { RefCell::new(None) });
    let world = Box::leak(Box::new(World::new()));
    let first = world.spawn_batch((0..64).map(A))[0];
    let state = crate::SystemState::<(Query<&mut A>, Watching)>::new(world).unwrap();
    let (mut writing, watching) = Box::leak(Box::new(state)).get(world).unwrap();
    SMUGGLED.set(Some(watching));
    let look = || SMUGGLED.with_borrow(|it| it.as_ref().map(|query| query.contains(first)));

    let (pool, refusal) = (Pool::with_threads(1), OnceLock::new());
    writing.par_iter_mut(&pool).with_min_batch(1).for_each(|_| match catch_unwind(look) {
        // The worker leaves batches for this thread.
        Ok(None) => _ = refusal.wait(),
        looked => _ = refusal.set(looked.is_err()),
    });
    assert_eq!((refusal.get(), look()), (Some(&true), Some(true)));
}
