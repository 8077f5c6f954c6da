use super::*;

#[test]
fn old_handles_never_resolve_even_if_the_old_world_ran_on() {
    let mut world = World::new();
    let mut old = Vec::new();
    for _ in 0..4 {
        let mut staged = world.staging();
        // Both sides reuse one slot over and over, after the staging world was made.
        for _ in 0..5 {
            old.push(world.spawn(()));
            world.despawn(old[old.len() - 1]);
            let passing = staged.spawn(());
            staged.despawn(passing);
        }
        old.extend(world.query::<Entity>());
        let new = staged.spawn(A(1));
        world.swap(staged);
        assert_eq!(world.get(new), Some(&A(1)));
        for _ in 0..20 {
            let later = world.spawn(());
            assert!(!old.contains(&later) && !old.contains(&new));
            old.push(later);
            world.despawn(later);
        }
    }
}

#[test]
fn systems_and_resources_carry_on_and_see_everything_as_new() {
    let mut world = World::new();
    world.register::<A>().unwrap();
    world.insert_resource(5_u8);
    let old = world.spawn((Tag, A(1)));
    let (mut added, mut removed) =
        (Probe::of::<Added<A>>(&mut world), Probe::of_removed::<A>(&mut world));
    let mut staged = world.staging();
    let new = staged.spawn_dynamic([staged.registry().find("A").unwrap().create()]);
    staged.warn("from loading");
    (0..10).for_each(|_| _ = added.run(&mut world));
    let (version, since) = (world.structure_version(), world.checkpoint());

    let previous = world.swap(staged);
    assert_eq!(previous.get(old), Some(&A(1)));
    assert_eq!((added.run(&mut world), removed.run(&mut world)), (vec![new], vec![old]));
    assert!(world.structure_version() > version && world.changed_since::<Tag>(since));
    assert_eq!(
        (world.resource(), world.warnings().to_vec()),
        (Some(&5_u8), vec!["from loading".into()])
    );
    world.despawn(new);
    assert_eq!(removed.run(&mut world), [new]);
}

#[test]
#[should_panic(expected = "`swap` takes a world that `staging` has made since the last swap")]
fn a_staging_world_from_before_the_last_swap_is_refused() {
    let mut world = World::new();
    let (first, second) = (world.staging(), world.staging());
    world.swap(first);
    world.swap(second);
}
