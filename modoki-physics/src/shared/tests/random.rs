use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

type Edit = (u8, usize, usize, f64, f64);

const RADIUS: f64 = 0.6;

fn edit(rig: &mut Rig, all: &mut Vec<Entity>, (kind, a, b, x, y): Edit) {
    let pick = |at: usize| all.get(at % all.len().max(1)).copied();
    let shape = ball(RADIUS).with_is_sensor(b % 3 == 0);
    let body = [RigidBody::dynamic(), RigidBody::kinematic(), RigidBody::fixed()][a % 3];
    let world = rig.world();
    match (kind, pick(a)) {
        (0..=2, _) | (_, None) => {
            all.push(world.spawn((at(x, y), body.with_velocity(v(y, x)), shape)))
        }
        (3, _) => all.push(world.spawn((at(x, y), shape))),
        (4, _) => {
            all.push(world.spawn((at(x, y), RigidBody::kinematic(), shape, Controller::default())))
        }
        (5, Some(entity)) => _ = world.despawn(entity),
        (6, Some(entity)) => _ = world.set_active(entity, b % 2 == 0),
        (7, Some(entity)) => _ = world.set_parent(entity, pick(b).filter(|_| x > -1.0)),
        (8, Some(entity)) => _ = world.remove::<RigidBody>(entity),
        (9, Some(entity)) => _ = world.remove::<Collider>(entity),
        (10, Some(entity)) => _ = world.insert(entity, (body, at(x, y))),
        (11, Some(entity)) => {
            _ = world.insert(entity, shape.with_layer("").with_collision_mask(b as u16 % 2))
        }
        (12, Some(entity)) => {
            let joint = Joint::between(JointType::Rope, entity, pick(b).unwrap_or(entity));
            all.push(world.spawn(joint));
        }
        (_, Some(entity)) => _ = world.insert(entity, at(x, y)),
    }
}

/// The ledger and the queries must know just the colliders that are there.
fn check_against_the_world(rig: &mut Rig, open: &BTreeSet<(Entity, Entity)>) {
    let present = rig.world().query_filtered::<Entity, (Active, With<Collider>, With<Transform>)>();
    let mut present: Vec<_> = present.into_iter().collect();
    present.sort();
    let physics = rig.physics();
    let everywhere =
        physics.overlap_shape(probe(1e4), v(0.0, 0.0), PhysicsFilter::solids().with_sensors());
    assert_eq!(everywhere, present);
    for &(a, b) in open {
        assert!(present.contains(&a) && present.contains(&b) && physics.are_touching(a, b));
    }
}

/// Once nothing moves, each sensor has entered just the moving colliders that it overlaps.
fn check_sensors(rig: &mut Rig, open: &BTreeSet<(Entity, Entity)>) {
    let parts = rig.world().query_filtered::<(Entity, &Collider), (Active, With<Transform>)>();
    let parts: Vec<_> = parts.iter().map(|(entity, collider)| (entity, collider.clone())).collect();
    for (a, first) in &parts {
        for (b, second) in
            parts.iter().filter(|(b, second)| a < b && (first.is_sensor || second.is_sensor))
        {
            let bodies = [*a, *b].map(|part| rig.physics().body_of(part));
            let moves = |body: &Entity| rig.get::<RigidBody>(*body).body_type != BodyType::Static;
            let may_meet = bodies[0] != bodies[1]
                && bodies.iter().flatten().any(moves)
                && first.collision_mask & second.collision_mask & 1 == 1;
            let [here, there] = [*a, *b].map(|part| rig.world().world_position(part).unwrap());
            let gap = here.distance(there) / METER - 2.0 * RADIUS;
            if gap.abs() > 0.01 {
                assert_eq!(open.contains(&(*a, *b)), may_meet && gap < 0.0, "{a} {b} {gap}");
            }
        }
    }
}

fn take_events(rig: &mut Rig, open: &mut BTreeSet<(Entity, Entity)>) {
    for event in rig.run(1).events.drain(..) {
        let pair = (event.this.min(event.other), event.this.max(event.other));
        assert!(if event.is_enter() { open.insert(pair) } else { open.remove(&pair) }, "{event:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn every_enter_gets_exactly_one_exit(
        ticks in prop::collection::vec(
            prop::collection::vec((0..16_u8, 0..99_usize, 0..99_usize, -2.0..2.0, -2.0..2.0), 0..5),
            20..40,
        ),
    ) {
        let (mut rig, mut all, mut open) = (Rig::new(), Vec::new(), BTreeSet::new());
        for edits in ticks {
            edits.into_iter().for_each(|it| edit(&mut rig, &mut all, it));
            take_events(&mut rig, &mut open);
            check_against_the_world(&mut rig, &open);
        }
        for &entity in &all {
            rig.world().remove::<Controller>(entity);
            if let Some(mut body) = rig.world().get_mut::<RigidBody>(entity) && body.body_type == BodyType::Dynamic {
                body.body_type = BodyType::Kinematic;
            }
        }
        (0..3).for_each(|_| take_events(&mut rig, &mut open));
        check_sensors(&mut rig, &open);
        all.into_iter().for_each(|entity| _ = rig.world().despawn(entity));
        take_events(&mut rig, &mut open);
        prop_assert!(open.is_empty());
        prop_assert!(!rig.warnings().iter().any(|it| it.contains("panic")), "{:?}", rig.warnings());
    }
}
