use modoki_frame::Phase::{Enter, Exit};
use modoki_frame::{Action, Crossing, Journal};

use super::*;

#[test]
fn a_landing_reaches_events_the_journal_and_both_sides_actions() {
    let (mut rig, floor) = Rig::with_floor();
    let note = |action: Res<Action>, mut seen: ResMut<Vec<Crossing>>| -> SystemResult {
        assert_eq!(action.target, Some(Crossing::of(&action)?.other));
        seen.push(Crossing::of(&action)?);
        Ok(())
    };
    rig.app.insert_resource(Vec::<Crossing>::new()).add_action("note", note);
    rig.app.insert_resource(crate::JournalContacts::default().with_enabled(true));
    rig.world().insert(floor, OnCollision::default().with_on_enter("note")).unwrap();
    let body = RigidBody::dynamic().with_gravity_scale(0.0).with_velocity(v(0.0, -3.0));
    let stone =
        rig.spawn((at(2.0, 1.0), body, ball(0.5), OnCollision::default().with_on_exit("note")));
    let guid: Guid = "0925e474-9b57-4bd1-b653-f8dd9b1f282e".parse().unwrap();
    rig.world().set_guid(stone, guid).unwrap();

    let contact = rig.run(20).events[0].seen_from(stone).unwrap().contact.unwrap();
    assert!(flat(contact.point).abs_diff_eq(DVec2::new(2.0, 0.0), 0.05), "{contact:?}");
    assert!(flat(contact.normal * METER).abs_diff_eq(DVec2::Y, 1e-4), "{contact:?}");
    near(contact.speed / METER, 3.0, 0.01);
    assert_eq!(rig.events[0].seen_from(floor).unwrap().contact.unwrap().normal, -contact.normal);

    rig.world().despawn(stone);
    assert_eq!(rig.run(1).phases(stone, floor), [Enter, Exit]);
    let seen = rig.world().resource::<Vec<Crossing>>().unwrap().iter();
    let seen: Vec<_> = seen.map(|it| (it.this, it.other, it.phase)).collect();
    assert_eq!(seen, [(floor, stone, Enter), (stone, floor, Exit)]);
    let journal = rig.world().resource::<Journal>().unwrap();
    let kinds: Vec<_> = journal.iter().map(|entry| &*entry.kind).collect();
    assert_eq!(kinds, ["@collision", "@contact", "@collision"]);
    assert!(journal.iter().all(|entry| entry.payload.to_string().contains(&guid.to_string())));
}

#[test]
fn a_kinematic_body_triggers_a_static_sensor() {
    let mut rig = Rig::new();
    let guard = rig.spawn((at(-2.0, 0.0), RigidBody::kinematic(), ball(0.3)));
    let gate = rig.spawn((at(0.0, 0.0), block(0.5, 0.5).sensor()));
    for _ in 0..40 {
        rig.edit::<Transform>(guard).position.x += 0.1 * METER;
        rig.run(1);
    }
    assert_eq!(rig.phases(gate, guard), [Enter, Exit]);
    let entry = rig.world().resource::<Journal>().unwrap().of_kind("@sensor").next().unwrap();
    let expected = format!(r#"{{"sensor":{},"other":{},"phase":"enter"}}"#, gate.id(), guard.id());
    assert_eq!(entry.payload.to_string(), expected);
}

#[test]
fn switching_off_exits_and_switching_on_enters_but_sleep_and_resizing_do_neither() {
    let (mut rig, floor) = Rig::with_floor();
    let stone = rig.spawn((at(0.0, 0.5), RigidBody::dynamic(), ball(0.5)));
    let aura = rig.spawn((at(0.0, 0.5), ball(2.0).sensor()));
    rig.run(120).edit::<Transform>(aura).scale *= 1.5;
    assert_eq!(rig.run(5).phases(aura, stone), [Enter]);
    rig.world().set_active(stone, false).unwrap();
    rig.run(1).world().set_active(stone, true).unwrap();
    assert_eq!(rig.run(1).phases(floor, stone), [Enter, Exit, Enter]);
    rig.edit::<Collider>(floor).is_sensor = true;
    assert_eq!(rig.run(1).phases(floor, stone), [Enter, Exit, Enter, Exit, Enter]);
    assert!(rig.events.last().unwrap().is_sensor);
}

#[test]
fn a_swap_exits_without_actions_and_a_carried_body_keeps_its_velocity() {
    let (mut rig, floor) = Rig::with_floor();
    let actions = OnCollision::default().with_on_exit("nobody.handles.this");
    let body = RigidBody::dynamic().with_initial_velocity(v(2.0, 0.0));
    let stone = rig.spawn((at(0.0, 0.5), body, ball(0.5).with_friction(0.0), actions));
    rig.edit::<Collider>(floor).friction = 0.0;
    let mut next = rig.run(5).world().staging();
    let heir = rig.world().move_into(stone, &mut next).unwrap();
    rig.world().swap(next);
    assert_eq!(rig.run(30).phases(floor, stone), [Enter, Exit]);
    assert!(rig.velocity(heir).abs_diff_eq(DVec2::new(2.0, -4.9), 0.05), "{}", rig.velocity(heir));
    assert!(rig.warnings().is_empty());
}

#[test]
fn a_pause_keeps_contacts_and_a_stop_forgets_them() {
    use modoki_frame::{ManualClock, PlayState};
    for (state, expected) in [(PlayState::Paused, &[Enter][..]), (PlayState::Stopped, &[Enter; 2])]
    {
        let clock = ManualClock::default();
        let mut rig = Rig { app: App::with_clock(clock.clone()), events: Vec::new() };
        rig.app.add_plugin(PhysicsPlugin {}).start();
        let floor = rig.spawn((at(0.0, -1.0), block(5.0, 1.0)));
        let stone = rig.spawn((at(0.0, 0.5), RigidBody::dynamic(), ball(0.5)));
        rig.run(5).app.insert_resource(state);
        clock.advance(std::time::Duration::from_millis(50));
        rig.app.poll();
        rig.app.insert_resource(PlayState::Playing);
        assert_eq!(rig.run(5).phases(floor, stone), expected);
    }
}
