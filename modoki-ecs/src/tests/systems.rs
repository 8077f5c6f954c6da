use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::{SystemError, SystemState};

fn conflict_of<M>(system: impl IntoSystem<M>) -> Option<String> {
    System::new(&mut World::new(), system).err().map(|conflict| conflict.to_string())
}

#[test]
fn conflicting_parameters_are_refused_by_name() {
    let message = conflict_of(|_: Query<&mut A>, _: Query<(&B, &A)>| {}).unwrap();
    assert!(
        message
            .starts_with("`Query<&mut A>` and `Query<(&B, &A)>` can reach the same entity's `A`"),
        "{message}"
    );
    assert!(conflict_of(|_: Res<u8>, _: Option<ResMut<u8>>| {}).unwrap().contains("resource `u8`"));
    assert!(conflict_of(|_: Query<(&mut A, Ref<A>)>| {}).unwrap().contains("borrows `A` twice"));
    assert!(conflict_of(|_: (Query<&mut A>,), _: (Query<&mut A>,)| {}).is_some());
}

#[test]
fn only_a_required_component_makes_queries_disjoint() {
    assert_eq!(conflict_of(|_: Query<&mut A, With<Tag>>, _: Query<&mut A, Without<Tag>>| {}), None);
    assert_eq!(conflict_of(|_: Query<(&mut A, &B)>, _: Query<&A, Without<B>>| {}), None);
    assert_eq!(conflict_of(|_: Query<&A>, _: Query<&A>, _: Query<&mut B, Changed<A>>| {}), None);
    assert!(conflict_of(|_: Query<(&mut A, Option<&B>)>, _: Query<&A, Without<B>>| {}).is_some());
    assert!(conflict_of(|_: Query<(&mut A, Has<B>)>, _: Query<&A, Without<B>>| {}).is_some());
    assert!(
        conflict_of(|_: Query<&mut A, Or<(With<B>, With<Tag>)>>, _: Query<&A, Without<B>>| {})
            .is_some()
    );
    assert!(
        conflict_of(|_: Query<&mut A, Or<(Without<B>, With<Tag>)>>, _: Query<(&A, &B)>| {})
            .is_some()
    );
}

#[test]
fn failures_name_their_cause() {
    let mut world = World::new();
    let missing = world.run(|_: Res<Found>| {}).unwrap_err().to_string();
    assert!(missing.starts_with("there is no resource `Found`"), "{missing}");
    assert_eq!(world.run(|| Err("out of ammo")).unwrap_err().to_string(), "out of ammo");
    let exclusive = world
        .run(|world: &mut World| -> SystemResult { Ok(world.query::<&A>().single().map(drop)?) });
    assert!(exclusive.unwrap_err().to_string().ends_with("matches 0"));
    let mut foreign = System::new(&mut World::new(), |_: Query<&A>| {}).unwrap();
    assert!(matches!(foreign.run(&mut world), Err(SystemError::OtherWorld)));
}

#[test]
fn a_system_that_could_not_run_misses_no_change() {
    let mut world = World::new();
    let mut state = SystemState::<(Query<Entity, Changed<A>>, Res<u8>)>::new(&mut world).unwrap();
    world.spawn(A(1));
    assert!(state.get(&mut world).is_err());
    world.insert_resource(1_u8);
    assert_eq!(state.get(&mut world).unwrap().0.iter().count(), 1);
}

#[test]
fn resources_track_writes_and_locals_persist() {
    let mut world = World::new();
    world.insert_resource(1_u8);
    let mut state = SystemState::<(Res<u8>, Local<u32>)>::new(&mut world).unwrap();
    let mut changes_seen = |world: &mut World| {
        let (resource, mut count) = state.get(world).unwrap();
        *count += u32::from(resource.is_changed());
        *count
    };
    assert_eq!(changes_seen(&mut world), 1);
    world.run(|resource: ResMut<u8>| assert_eq!(*resource, 1)).unwrap();
    assert_eq!(changes_seen(&mut world), 1);
    world.run(|mut resource: ResMut<u8>| *resource += 1).unwrap();
    assert_eq!(changes_seen(&mut world), 2);
    assert_eq!((world.insert_resource(9_u8), world.remove_resource::<u8>()), (Some(2), Some(9)));
}

#[test]
fn a_lent_resource_comes_back_after_a_panic() {
    let mut world = World::new();
    world.insert_resource(1_u8);
    let scope = |world: &mut World, lent: &mut u8| {
        *lent += 1;
        assert!(world.resource::<u8>().is_some(), "it is away");
    };
    assert!(catch_unwind(AssertUnwindSafe(|| world.resource_scope(scope))).is_err());
    assert_eq!(world.resource(), Some(&2_u8));
}

#[test]
fn a_system_gets_handles_at_once_and_entities_when_commands_apply() {
    let mut world = World::new();
    let mut spawner = Probe::new(&mut world, |mut commands: Commands, mut found: ResMut<Found>| {
        let tank = commands.spawn((Named::new("Tank"), A(1)));
        found.0 = commands.spawn_batch((0..2).map(|n| (ChildOf(tank), A(n))));
        commands.insert(tank, Tag).remove::<A>(tank).set_active(found.0[1], false);
    });
    let wheels = spawner.run(&mut world);
    let meanwhile = world.spawn_batch([A(7), A(8)]).to_vec();
    assert!(!world.contains(wheels[0]) && world.entity_count() == 2);
    world.apply_commands();

    let tank = world.find_by_name("Tank").unwrap();
    assert!(world.children(tank).eq(wheels.iter().copied()));
    assert_eq!(
        (world.has::<Tag>(tank), world.has::<A>(tank), world.is_active(wheels[1])),
        (true, false, false)
    );
    assert_eq!((world.get(meanwhile[0]), world.entity_count()), (Some(&A(7)), 5));
}

#[test]
fn commands_do_nothing_to_the_dead_and_warn_of_a_cycle() {
    let mut world = World::new();
    let (doomed, parent) = (world.spawn(()), world.spawn(Named::new("Parent")));
    let child = world.spawn((Named::new("Child"), ChildOf(parent)));
    let mut commands = world.commands();
    commands.despawn(doomed).despawn(doomed).insert(doomed, A(1)).set_parent(child, doomed);
    let orphan = commands.spawn(ChildOf(doomed));
    commands.set_parent(parent, child);
    world.apply_commands();
    assert_eq!(
        (world.entity_count(), world.contains(orphan), world.parent(child)),
        (2, false, Some(parent))
    );
    let warning =
        r#"entity "Parent" stays where it is: under entity "Child" it would be its own ancestor"#;
    assert_eq!(world.warnings().to_vec(), [warning]);
}

#[test]
fn commands_behind_one_that_panics_stay_queued_in_order() {
    let mut world = World::new();
    let note = |n| move |world: &mut World| world.resource_or_default::<Vec<u8>>().push(n);
    let nested = move |world: &mut World| _ = world.commands().run(note(3));
    world.commands().run(note(1)).run(nested).run(|_| panic!("a bad command")).run(note(2));
    assert!(catch_unwind(AssertUnwindSafe(|| world.apply_commands())).is_err());
    world.apply_commands();
    assert_eq!(world.resource(), Some(&vec![1_u8, 2, 3]));
}

#[test]
fn events_are_read_once_in_the_next_tick_and_wait_for_a_reader_that_is_skipped() {
    let mut world = World::new();
    let reader = |world: &mut World| SystemState::<EventReader<u32>>::new(world).unwrap();
    let read = |reader: &mut SystemState<EventReader<u32>>, world: &mut World| {
        reader.get(world).unwrap().iter().copied().collect::<Vec<_>>()
    };
    let (mut regular, mut skipped) = (reader(&mut world), reader(&mut world));
    for tick in 0..3 {
        world
            .run(move |mut events: EventWriter<u32>, _: EventReader<u32>| events.send(tick))
            .unwrap();
        assert!(read(&mut regular, &mut world).is_empty());
        world.publish_events();
        assert_eq!(read(&mut regular, &mut world), [tick]);
    }
    assert_eq!(world.events::<u32>(), [2]);
    assert_eq!(read(&mut reader(&mut world), &mut world), [2]);
    assert_eq!(read(&mut skipped, &mut world), [0, 1, 2]);
}

#[test]
fn events_do_not_wait_for_a_reader_that_is_gone() {
    let (mut world, event) = (World::new(), std::sync::Arc::new(()));
    let reader = SystemState::<EventReader<std::sync::Arc<()>>>::new(&mut world);
    world.send_event(event.clone());
    (0..3).for_each(|_| world.publish_events());
    assert_eq!(std::sync::Arc::strong_count(&event), 2);
    drop(reader);
    world.publish_events();
    assert_eq!(std::sync::Arc::strong_count(&event), 1);
}
