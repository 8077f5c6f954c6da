use modoki_ecs::prelude::*;
use modoki_transform::{Transform, WorldPoses};

use super::*;
use crate::{IntoSystemConfig, PlayState, Priority};

#[test]
fn systems_run_by_priority_then_by_constraint_then_as_added() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME + 3, logs("late"))
        .add_system(Priority::GAME, logs("b").named("b").after("a"))
        .add_system(Priority::GAME, logs("a").named("a"))
        .add_system(Priority::GAME, logs("c"))
        .add_system(Priority::INPUT, logs("input"));
    app.tick();
    assert_eq!(take_log(&mut app), ["input", "a", "b", "c", "late"]);
}

#[test]
fn a_name_replaces_and_removes() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME, logs("old").named("ai"));
    app.add_system(Priority::AUDIO, logs("new").named("ai"));
    app.tick();
    assert!(app.remove_system("ai") && !app.remove_system("ai"));
    app.tick();
    assert_eq!(take_log(&mut app), ["new"]);
}

#[test]
fn a_conflict_or_a_contradiction_is_refused_by_name() {
    fn greedy(_: Query<&mut Transform>, _: Query<&Transform>) {}

    let (mut app, _) = app();
    app.add_system(Priority::GAME, greedy)
        .add_system(Priority::GAME, logs("hen").named("hen").after("egg"))
        .add_system(Priority::GAME, logs("egg").named("egg").after("hen"));
    let errors: Vec<_> = app.setup_errors().iter().map(ToString::to_string).collect();
    assert!(errors[0].contains("greedy") && errors[0].contains("Transform"), "{errors:?}");
    assert!(errors[1].contains("hen") && errors[1].contains("egg"), "{errors:?}");
    app.tick();
    assert_eq!(take_log(&mut app), ["hen"]);
    assert!(app.world().warnings().to_vec()[0].contains("`egg`, which is no system"));
}

#[test]
fn commands_apply_when_the_priority_changes() {
    let look = || {
        |all: Query<&Transform>, mut log: ResMut<Log>| {
            log.0.push(if all.is_empty() { "absent" } else { "present" });
        }
    };
    let (mut app, _) = app();
    app.add_system(Priority::GAME, |mut commands: Commands| {
        commands.spawn(Transform::default());
    });
    app.add_system(Priority::GAME, look()).add_system(Priority::GAME + 1, look());
    app.tick();
    assert_eq!(take_log(&mut app), ["absent", "present"]);
}

#[test]
fn unless_playing_only_presentation_runs_and_events_wait() {
    let (mut app, _) = app();
    let hear = |events: EventReader<&'static str>, mut log: ResMut<Log>| {
        log.0.extend(events.iter());
    };
    app.add_system(Priority::TRANSFORM - 1, hear).add_system(Priority::TRANSFORM, logs("shown"));
    let entity = app.world_mut().spawn(Transform::from_xy(1.0, 2.0));
    app.world_mut().send_event("heard");
    for state in [PlayState::Paused, PlayState::Stopped, PlayState::Paused] {
        app.insert_resource(state).tick();
    }
    assert_eq!(take_log(&mut app), ["shown"; 3]);
    assert_eq!(time(&app).tick, 0);
    assert!(app.world().resource::<WorldPoses>().unwrap().get(entity).is_some());

    app.step();
    assert_eq!(take_log(&mut app), ["heard", "shown"]);
}

#[test]
fn a_system_that_panics_every_tick_is_removed_while_the_rest_go_on() {
    fn broken(mut transforms: Query<&mut Transform>) {
        assert!(transforms.iter_mut().next().is_none(), "out of cheese");
    }

    let (mut app, _) = app();
    app.world_mut().spawn(Transform::default());
    app.add_system(Priority::GAME, broken.named("broken")).add_system(Priority::GAME, logs("fine"));
    let is_listed = |app: &App| app.systems().any(|(name, _)| name == "broken");
    (0..9).for_each(|_| app.tick());
    assert!(is_listed(&app));
    (9..15).for_each(|_| app.tick());
    assert!(!is_listed(&app));
    assert_eq!(take_log(&mut app).len(), 15);
    assert_eq!(
        app.world().warnings().to_vec(),
        [
            "system `broken` failed: it panicked: out of cheese",
            "system `broken` is removed after 10 failures in a row: it panicked: out of cheese",
        ]
    );
}
