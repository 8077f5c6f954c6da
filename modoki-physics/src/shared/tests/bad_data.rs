use super::*;

#[test]
fn each_fault_warns_once_by_name_and_the_rest_of_the_scene_runs() {
    let (mut rig, floor) = Rig::with_floor();
    let good = rig.spawn((at(0.0, 2.0), RigidBody::dynamic(), ball(0.5)));
    let (body, mut faults) = (RigidBody::dynamic(), Vec::new());
    let mut add = |rig: &mut Rig,
                   name: &'static str,
                   word: &'static str,
                   body: RigidBody,
                   collider: Collider| {
        faults.push((name, word));
        rig.spawn((Named::new(name), at(faults.len() as f64 * 3.0, 2.0), body, collider))
    };
    add(&mut rig, "Negative", "radius", body, ball(-1.0));
    add(&mut rig, "Endless", "halfW", body, block(f64::INFINITY, 1.0));
    add(&mut rig, "Sticky", "friction", body, ball(0.5).with_friction(f64::NAN));
    add(&mut rig, "Lost", "did you mean `Default`", body, ball(0.5).with_layer("Defalt"));
    add(&mut rig, "Fast", "velocity", body.with_velocity(DVector::NAN), ball(0.5));
    add(&mut rig, "Thick", "linearDamping", body.with_linear_damping(-1.0), ball(0.5));
    let squashed = add(&mut rig, "Squashed", "uneven scale", body, ball(0.5));
    rig.edit::<Transform>(squashed).scale.x = 2.0;
    let nowhere = add(&mut rig, "Nowhere", "pose is NaN", body, ball(0.5));
    rig.edit::<Transform>(nowhere).position.x = 1e300;
    let bare = add(&mut rig, "Bare", "needs a Transform", body, ball(0.5));
    rig.world().remove::<Transform>(bare);
    let limp = add(&mut rig, "Limp", "kinematic body", body, ball(0.5));
    rig.world().insert(limp, Controller::default()).unwrap();
    let dizzy = add(&mut rig, "Dizzy", "speed", RigidBody::kinematic(), ball(0.5));
    rig.world().insert(dizzy, Controller::default().with_speed(f64::NAN)).unwrap();
    let hanging = add(&mut rig, "Hanging", "entityB", body, ball(0.5));
    rig.world().insert(hanging, Joint::between(JointType::Rope, hanging, floor)).unwrap();
    let blank = add(&mut rig, "Blank", "entityA and entityB", body, ball(0.5));
    rig.world().insert(blank, Joint::default()).unwrap();
    let knot = add(&mut rig, "Knot", "same body", body, ball(0.5));
    rig.world().insert(knot, Joint::between(JointType::Rope, knot, knot)).unwrap();
    let shoved = add(&mut rig, "Shoved", "push", body, ball(0.5));
    for _ in 0..120 {
        rig.physics().apply_impulse(shoved, DVector::INFINITY);
        rig.run(1);
    }
    near(rig.place(good).y, 0.5, 0.01);
    let warnings = rig.warnings();
    for (name, word) in &faults {
        let named: Vec<_> = warnings.iter().filter(|it| it.contains(name)).collect();
        assert!(named.len() == 1 && named[0].contains(word), "{name}: {named:?}");
    }
    assert_eq!(warnings.len(), faults.len(), "{warnings:#?}");
    assert!(rig.world().query::<&Transform>().iter().all(Transform::is_finite));

    *rig.edit::<Transform>(nowhere) = at(-5.0, 2.0);
    near(rig.run(120).place(nowhere).y, 0.5, 0.01);
}

#[test]
fn extreme_numbers_never_panic_or_write_nan() {
    for extreme in [0.0, 1e-30, 1e-5, 1e6, 1e9, -1e9, f64::NAN] {
        let (mut rig, _) = Rig::with_floor();
        let parent = rig.spawn(at(0.0, 0.0));
        let stone =
            rig.spawn((ChildOf(parent), at(0.0, 0.4), RigidBody::dynamic(), block(0.5, 0.5)));
        let other = rig.spawn((at(0.5, 0.4), RigidBody::dynamic(), ball(0.5)));
        let hero = rig.spawn((
            at(1.0, 1.0),
            RigidBody::kinematic(),
            capsule(0.3, 0.5),
            Controller::default(),
        ));
        let joint = rig.spawn(Joint::between(JointType::Spring, stone, other));
        let dimension = super::super::dim::DIMENSION;
        let settings = rig.spawn(Settings::default());
        let kinds = [
            (stone, "RigidBody"),
            (stone, "Collider"),
            (hero, "CharacterController"),
            (joint, "Joint"),
        ];
        for (entity, kind) in kinds.into_iter().chain([(settings, "Physics")]) {
            let name = format!("{kind}{dimension}");
            for field in rig.world().registry().get(&name).unwrap().fields().to_vec() {
                if rig.world().write_field(entity, &name, field.name, extreme).is_ok() {
                    rig.run(2)
                        .world()
                        .write_field(entity, &name, field.name, field.default)
                        .unwrap();
                }
            }
        }
        rig.edit::<Transform>(parent).scale =
            glam::DVec3::splat(if extreme.is_nan() { 0.0 } else { extreme });
        assert!(rig.run(3).world().query::<&Transform>().iter().all(Transform::is_finite));
        assert!(!rig.warnings().iter().any(|it| it.contains("panic")), "{:#?}", rig.warnings());
        let journal = rig.world().resource::<modoki_frame::Journal>().unwrap();
        let failures: Vec<_> =
            journal.iter().filter(|it| it.level == modoki_frame::Level::Error).collect();
        assert!(failures.is_empty(), "{extreme}: {failures:?}");
    }
}
