use super::*;
use crate::{Changes, Watcher};

#[test]
fn only_written_rows_are_changed_at_every_edge_of_a_block_and_a_group() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..8300).map(A)).to_vec();
    let mut changed = Probe::of::<Changed<A>>(&mut world);
    assert_eq!(changed.run(&mut world), entities);

    let rows = [0, 62, 63, 64, 4095, 4096].into_iter().chain(4224..4288).chain([8191, 8192, 8299]);
    let written: Vec<_> = rows.map(|row| entities[row]).collect();
    for (entity, mut a) in world.query_mut::<(Entity, &mut A)>() {
        if a.0 < 9000 && written.contains(&entity) {
            a.0 += 1;
        }
    }
    assert_eq!(changed.run(&mut world), written);
    assert_eq!(changed.run(&mut world), []);
}

#[test]
fn a_system_does_not_see_its_own_writes_but_sees_its_own_commands() {
    let mut world = World::new();
    let first = world.spawn(A(0));
    let mut probe = Probe::new(
        &mut world,
        |mut query: Query<(Entity, &mut A), Changed<A>>,
         mut found: ResMut<Found>,
         mut commands: Commands| {
            for (entity, mut a) in &mut query {
                found.0.push(entity);
                a.0 += 1;
                if a.0 == 1 {
                    commands.spawn(A(5));
                }
            }
        },
    );
    assert_eq!(probe.run(&mut world), [first]);
    world.apply_commands();
    assert_eq!(probe.run(&mut world), [world.find_by_id(1).unwrap()]);
    assert_eq!(probe.run(&mut world), []);
}

#[test]
fn mutable_slices_count_as_changed_and_quiet_writes_do_not() {
    let mut world = World::new();
    let (plain, tagged) = (world.spawn(A(1)), world.spawn((A(2), Tag)));
    let mut changed = Probe::of::<Changed<A>>(&mut world);
    changed.run(&mut world);
    world.query_filtered_mut::<&mut A, With<Tag>>().slices_mut().for_each(|column| column[0].0 = 3);
    let mut quiet = world.get_mut::<A>(plain).unwrap();
    quiet.untracked().0 = 4;
    assert!(!quiet.set_if_different(A(4)));
    assert_eq!(changed.run(&mut world), [tagged]);
}

#[test]
fn a_ref_tells_added_from_changed() {
    let mut world = World::new();
    let [_, written] = [0, 1].map(|n| world.spawn(A(n)));
    let since = world.checkpoint();
    world.insert(written, A(1)).unwrap();
    world.spawn(A(2));
    let states =
        world.query::<Ref<A>>().since(since).into_iter().map(|a| (a.is_added(), a.is_changed()));
    assert!(states.eq([(false, false), (false, true), (true, true)]));
}

#[test]
fn changes_are_exact_while_stamps_run_out_and_the_tick_passes_32_bits() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..100).map(A)).to_vec();
    let (mut regular, mut absent) =
        (Probe::of::<Changed<A>>(&mut world), Probe::of::<Changed<A>>(&mut world));
    regular.run(&mut world);
    absent.run(&mut world);
    let mut stamps_fell = 0;
    for &entity in &entities[..20] {
        let before = world.storage.now();
        world.storage.clock.skip(1 << 28);
        world.get_mut::<A>(entity).unwrap().0 += 1;
        assert_eq!(regular.run(&mut world), [entity]);
        stamps_fell += usize::from(world.storage.now() < before);
    }
    assert!(stamps_fell >= 3, "the test crossed the limit {stamps_fell} times");
    // A reader that was away for all of it may see too much, but misses nothing.
    assert!(absent.run(&mut world).starts_with(&entities[..20]));
}

#[test]
fn every_checkpoint_stays_exact_while_rows_move() {
    let mut world = World::new();
    let entities = world.spawn_batch((0..700).map(A)).to_vec();
    let mut checkpoints = Vec::new();
    for (at, &entity) in entities.iter().enumerate() {
        checkpoints.push(world.checkpoint());
        world.get_mut::<A>(entity).unwrap().0 += 1;
        world.insert(entities[at * 7 % 700], Tag).unwrap();
    }
    for (at, since) in checkpoints.into_iter().enumerate() {
        let changed = world.query_filtered::<Entity, Changed<A>>().since(since);
        let mut found: Vec<_> = changed.iter().collect();
        found.sort();
        assert_eq!(found, entities[at..]);
        assert!(changed.contains(entities[at]) && (at == 0 || !changed.contains(entities[at - 1])));
    }
}

#[test]
fn changed_since_sees_writes_and_losses_but_not_borrows() {
    let mut world = World::new();
    let [first, second] = [0, 1].map(|n| world.spawn((A(n), Tag)));
    let mut changes = |edit: &dyn Fn(&mut World)| {
        let since = world.checkpoint();
        edit(&mut world);
        world.changed_since::<A>(since)
    };
    assert!(!changes(&|world| _ = world.query_mut::<&mut A>().iter_mut().last()));
    assert!(!changes(&|world| _ = world.remove::<Tag>(first)));
    assert!(changes(&|world| world.get_mut::<A>(first).unwrap().0 = 9));
    assert!(changes(&|world| _ = world.remove::<A>(first)));
    assert!(changes(&|world| _ = world.despawn(second)));
}

#[test]
fn a_watcher_gives_one_answer_for_any_number_of_edits() {
    let (mut world, mut watcher) = (World::new(), Watcher::default());
    let entities = world.spawn_batch((0..10).map(A)).to_vec();
    assert_eq!(watcher.poll(&world), Changes { structure: true, values: true });
    assert_eq!(watcher.poll(&world), Changes::default());
    world.query_mut::<&mut A>().into_iter().for_each(|mut a| a.0 += 1);
    assert_eq!(watcher.poll(&world), Changes { structure: false, values: true });
    entities.iter().for_each(|&entity| world.set_name(entity, "renamed").unwrap());
    assert_eq!(watcher.poll(&world), Changes { structure: true, values: false });
    world.set_name(entities[0], "renamed").unwrap();
    assert_eq!(watcher.poll(&world), Changes::default());
}

#[test]
fn removals_wait_for_the_slowest_reader_and_are_then_dropped() {
    let mut world = World::new();
    let (mut quick, mut slow) =
        (Probe::of_removed::<A>(&mut world), Probe::of_removed::<A>(&mut world));
    let entities = world.spawn_batch((0..3).map(A)).to_vec();
    for &entity in &entities {
        world.despawn(entity);
        world.publish_events();
        assert_eq!(quick.run(&mut world), [entity]);
    }
    assert_eq!(slow.run(&mut world), entities);
    assert_eq!(slow.run(&mut world), []);
}

#[test]
fn only_the_blocks_of_ids_whose_structure_changed_are_listed() {
    struct Mark;
    impl Component for Mark {}

    let mut world = World::new();
    let entities = world.spawn_batch((0..1000).map(|_| Mark)).to_vec();
    world.set_parent(entities[900], entities[70]).unwrap();
    let blocks_after = |world: &mut World, edit: &dyn Fn(&mut World)| {
        let since = world.structure_version();
        edit(world);
        let ids = crate::__private::restructured_ids(world.hierarchy(), since);
        ids.step_by(64).map(|id| id / 64).collect::<Vec<_>>()
    };
    assert_eq!(blocks_after(&mut world, &|_| {}), [0; 0]);
    assert_eq!(
        blocks_after(&mut world, &|it| it.set_active(entities[70], false).unwrap()),
        [1, 14]
    );
    assert_eq!(blocks_after(&mut world, &|it| _ = it.remove::<Mark>(entities[200])), [3]);
    assert_eq!(blocks_after(&mut world, &|it| _ = it.despawn(entities[300])), [4]);
    let spawn_many = |it: &mut World| _ = it.spawn_batch((0..30).map(|_| Mark));
    assert_eq!(blocks_after(&mut world, &spawn_many), [4, 15, 16]);
    assert_eq!(blocks_after(&mut world, &|it| _ = it.swap(it.staging())).len(), 17);
}
