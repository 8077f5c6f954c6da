//! The terms of the shared tests, and what only 3D has.

use glam::{BVec3, DVec2, DVec3, Vec3};
use modoki_ecs::{Entity, Named, Value};
use modoki_transform::Transform;

use super::shared::tests::{Rig, near};
use super::*;

pub(super) const METER: f64 = 1.0;
pub(super) const HINGE_AXIS: DVec3 = DVec3::Z;

pub(super) fn v(x: f64, up: f64) -> DVec3 {
    DVec3::new(x, up, 0.0)
}

pub(super) fn flat(vector: DVec3) -> DVec2 {
    vector.truncate()
}

pub(super) fn at(x: f64, up: f64) -> Transform {
    Transform::from_xy(x, up)
}

pub(super) fn spin(about_z: f64) -> DVec3 {
    DVec3::Z * about_z
}

pub(super) fn ball(radius: f64) -> Collider {
    Collider::sphere(radius)
}

/// As deep as it is wide, and at least a metre.
pub(super) fn block(half_width: f64, half_height: f64) -> Collider {
    Collider::cuboid([half_width, half_height, half_width.max(0.5)])
}

pub(super) fn capsule(radius: f64, half_height: f64) -> Collider {
    Collider::capsule(radius, half_height)
}

pub(super) fn probe(radius: f64) -> Probe {
    Probe::sphere(radius)
}

/// A square funnel, 1 deep, with its point at the origin.
fn funnel() -> CollisionMesh {
    let rim = [[-2.0, 1.0, -2.0], [2.0, 1.0, -2.0], [2.0, 1.0, 2.0], [-2.0, 1.0, 2.0]];
    CollisionMesh::new(rim.into_iter().chain([[0.0; 3]]), (0..4).map(|at| [at, (at + 1) % 4, 4]))
}

fn walker(rig: &mut Rig, shape: Collider) -> Entity {
    let controller = Controller::default().with_read_input(false);
    rig.spawn((at(0.0, 1.2), RigidBody::kinematic(), shape, controller))
}

#[test]
fn each_shape_has_the_height_that_its_outline_shows() {
    for (collider, top, outline_top) in [
        (ball(1.0), 1.0, 1.0),
        (capsule(1.0, 0.5), 1.5, 1.5),
        (Collider::cylinder(1.0, 0.7), 0.7, 0.7),
        (Collider::cone(1.0, 0.8), 0.8, 0.8),
        (Collider::convex(), 1.0, 1.0),
        (Collider::trimesh(), 0.0, 1.0),
    ] {
        let mut rig = Rig::new();
        let holder = rig.spawn((at(3.0, 1.0).with_scale([-2.0, 2.0, 2.0]), collider));
        rig.run(1).world().insert(holder, funnel()).unwrap();
        let solids = crate::PhysicsFilter::solids();
        let hit = rig.run(1).physics().cast_ray(v(3.001, 9.0), v(0.0, -1.0), 20.0, solids).unwrap();
        near(hit.point.y, 1.0 + top * 2.0, 0.01);
        let mut highest = f64::MIN;
        collider_outline(rig.world(), holder, |from, to| highest = highest.max(from.y).max(to.y));
        near(highest, 1.0 + outline_top * 2.0, 1e-3);
        assert!(rig.warnings().is_empty());
    }
}

#[test]
fn boxes_come_to_rest_all_over_a_many_sided_face_of_a_hull() {
    let around = |step: u32, steps: u32| {
        DVec2::from_angle(f64::from(step) / f64::from(steps) * std::f64::consts::TAU)
    };
    for sides in [5, 8, 24] {
        let mut rig = Rig::new();
        let corners = (0..sides).map(|step| around(step, sides).as_vec2() * 8.0);
        let slab = corners.flat_map(|it| [0.0, -0.5].map(|y| Vec3::new(it.x, y, it.y)));
        rig.spawn((
            at(0.0, 0.0),
            Collider::convex(),
            CollisionMesh::new(slab.collect::<Vec<_>>(), []),
        ));
        let spots = (0..14).map(|step| around(step, 14) * [3.0, 5.7][step as usize % 2]);
        let spots = spots.chain([DVec2::ZERO]).map(|it| DVec3::new(it.x, 0.5, it.y));
        let drop = |spot| {
            (
                rig.spawn((
                    at(0.0, 0.0).with_position(spot),
                    RigidBody::dynamic(),
                    block(0.5, 0.5),
                )),
                spot,
            )
        };
        let boxes: Vec<_> = spots.map(drop).collect();
        rig.run(90);
        for (entity, spot) in boxes {
            near(rig.get::<Transform>(entity).position.distance(spot), 0.0, 0.005);
            assert!(rig.get::<RigidBody>(entity).is_sleeping, "{sides} sides, at {spot}");
        }
    }
}

#[test]
fn bad_meshes_warn_by_name_and_a_dynamic_trimesh_takes_its_hull() {
    let sheet = [Vec3::ZERO, Vec3::X, Vec3::Z];
    for (collider, mesh, fault) in [
        (Collider::convex(), CollisionMesh::new(sheet, []), "is flat"),
        (Collider::convex(), CollisionMesh::new([Vec3::ONE; 9], []), "is flat"),
        (Collider::convex(), CollisionMesh::new([Vec3::NAN; 9], []), "NaN"),
        (Collider::trimesh(), CollisionMesh::new(sheet, [[0, 1, 3]]), "bad index"),
        (Collider::trimesh(), CollisionMesh::new(sheet, [[0, 1, 1]]), "no triangles"),
    ] {
        let mut rig = Rig::new();
        rig.spawn((Named::new("Rock"), at(0.0, 0.0), collider, mesh));
        let warnings = rig.run(2).warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains("Rock") && warnings[0].contains(fault),
            "{warnings:?}"
        );
    }
    let (mut rig, _) = Rig::with_floor();
    let upside_down = at(0.0, 3.0).with_scale([1.0, -1.0, 1.0]);
    let lid = rig.spawn((upside_down, RigidBody::dynamic(), Collider::trimesh(), funnel()));
    near(rig.run(120).place(lid).y, 1.0, 0.02);
    assert!(rig.warnings()[0].contains("convex hull"));
}

#[test]
fn locks_hold_their_axes_and_a_ball_and_socket_swings_every_way() {
    let mut rig = Rig::new();
    let locked = RigidBody::dynamic()
        .with_lock_translation(BVec3::new(false, true, false))
        .with_lock_rotation(BVec3::new(true, false, true));
    let top = rig.spawn((at(9.0, 0.0), locked, ball(0.5)));
    rig.physics().apply_impulse_at(top, [1.0, 1.0, 0.0], [9.0, 0.2, 0.5]);
    let post = rig.spawn((at(0.0, 0.0), RigidBody::fixed()));
    let bob = rig.spawn((at(2.0, 0.0), RigidBody::dynamic().with_velocity(DVec3::Z), ball(0.2)));
    rig.spawn(Joint::between(JointType::Spherical, post, bob).with_anchor_b(v(-2.0, 0.0)));
    let (top, bob) = (rig.run(40).get::<Transform>(top), rig.get::<Transform>(bob));
    assert!(top.position.x > 10.0 && top.position.y == 0.0 && top.rotation.y > 1.0, "{top:?}");
    assert!(top.up().abs_diff_eq(DVec3::Y, 1e-5));
    near(bob.position.length(), 2.0, 0.02);
    assert!(bob.position.y < -1.0 && bob.position.z > 0.3);
}

#[test]
fn a_lock_ends_the_motion_along_its_axis() {
    let mut rig = Rig::new();
    let stone = rig.spawn((at(0.0, 0.0), RigidBody::dynamic().with_velocity(DVec3::X), ball(0.5)));
    let held = rig.run(30).place(stone);
    rig.edit::<RigidBody>(stone).lock_translation.y = true;
    assert!(rig.run(60).place(stone).abs_diff_eq(held + DVec2::X, 1e-3));
}

#[test]
fn a_tumbling_bodys_angles_never_jump() {
    let mut rig = Rig::weightless();
    let die = rig.spawn((
        at(0.0, 0.0),
        RigidBody::dynamic().with_angular_velocity(DVec3::Y * 3.0),
        ball(0.5),
    ));
    for tick in 1..=300 {
        let angles = rig.run(1).get::<Transform>(die).rotation;
        assert!(angles.abs_diff_eq(DVec3::Y * f64::from(tick) * 0.05, 1e-2), "{angles}");
    }
}

#[test]
fn a_character_slides_along_a_wall_into_a_sharp_corner_and_rests_there() {
    for shape in [block(0.3, 0.8), capsule(0.3, 0.5)] {
        let (mut rig, _) = Rig::with_floor();
        for side in [-1.0, 1.0] {
            let wall =
                Transform::from_xyz(5.0, 1.0, side * 2.0).with_rotation([0.0, side * 0.5, 0.0]);
            rig.spawn((wall, Collider::cuboid([6.0, 1.0, 0.1])));
        }
        let hero = walker(&mut rig, shape);
        rig.run(20).edit::<Controller>(hero).direction = DVec3::new(1.0, 0.0, 0.4);
        let rest = rig.run(200).get::<Transform>(hero).position;
        assert!(rest.x > 6.5 && rest.x < 8.6 && rest.z.abs() < 0.02, "{rest}");
        near(rest.y, 0.82, 3e-3);
        assert!(rig.run(30).get::<Transform>(hero).position.abs_diff_eq(rest, 1e-3));
    }
}

#[test]
fn a_character_crosses_a_hilly_trimesh_in_a_straight_line() {
    use modoki_transform::math::sin;
    for shape in [block(0.3, 0.8), capsule(0.3, 0.5)] {
        let points = (0..900).map(|at| (f64::from(at % 30 - 3), f64::from(at / 30 - 3)));
        let points =
            points.map(|(x, z)| DVec3::new(x, sin(x * 0.7) * sin(z * 0.5) * 0.6, z).as_vec3());
        let cells = (0..870).filter(|at| at % 30 != 29);
        let triangles = cells.flat_map(|at| [[at, at + 30, at + 1], [at + 1, at + 30, at + 31]]);
        let mut rig = Rig::new();
        rig.spawn((at(0.0, 0.0), Collider::trimesh(), CollisionMesh::new(points, triangles)));
        let hero = walker(&mut rig, shape);
        rig.run(30).edit::<Controller>(hero).direction = DVec3::new(0.8, 0.0, 0.6);
        assert!((0..240).all(|_| rig.run(1).get::<Controller>(hero).grounded));
        let end = rig.get::<Transform>(hero).position;
        assert!(end.with_y(0.0).abs_diff_eq(DVec3::new(16.0, 0.0, 12.0), 0.05), "{end}");
    }
}

#[test]
fn a_character_walks_evenly_on_a_huge_floor_and_rides_a_turntable() {
    let mut rig = Rig::new();
    rig.spawn((at(0.0, -1.0), Collider::cuboid([1000.0, 1.0, 1000.0])));
    let hero = walker(&mut rig, capsule(0.3, 0.5));
    rig.run(30).edit::<Controller>(hero).direction = DVec3::new(0.8, 0.0, 0.6);
    for tick in 1..=600 {
        let expected = DVec3::new(4.0, 0.0, 3.0) * f64::from(tick) / 60.0 + DVec3::Y * 0.82;
        let here = rig.run(1).get::<Transform>(hero).position;
        assert!(
            rig.get::<Controller>(hero).grounded && here.abs_diff_eq(expected, 0.01),
            "{tick}: {here}"
        );
    }

    let mut rig = Rig::new();
    let table = rig.spawn((at(-2.0, -0.5), RigidBody::kinematic(), Collider::cylinder(4.0, 0.5)));
    let hero = walker(&mut rig, capsule(0.3, 0.5));
    rig.run(30);
    for _ in 0..100 {
        rig.edit::<Transform>(table).rotation.y += std::f64::consts::PI / 100.0;
        rig.run(1);
    }
    assert!(rig.get::<Transform>(hero).position.abs_diff_eq(v(-4.0, 0.82), 0.01));
}

#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let rig = Rig::new();
    let defaults = |name| {
        let fields = rig.app.world().registry().find(name).unwrap().create().read_all();
        Value::from(fields).to_string().replace('"', "")
    };
    assert_eq!(defaults("Physics3D"), "{gravityX:0,gravityY:-9.81,gravityZ:0,unitsPerMeter:1}");
    for (component, part) in [
        (
            "RigidBody3D",
            "lockRotX:false,lockRotY:false,lockRotZ:false,lockTransX:false,lockTransY:false",
        ),
        ("RigidBody3D", "initialVz:0,initialAvx:0,initialAvy:0,initialAvz:0,vx:0,vy:0,vz:0,avx:0,"),
        ("Collider3D", "{shape:box,radius:0.5,halfW:0.5,halfH:0.5,halfD:0.5,halfHeight:0.5,mesh:,"),
        ("Joint3D", "{type:spherical,"),
        ("Joint3D", "anchorBZ:0,axisX:0,axisY:1,axisZ:0,collideConnected:true,length:1,"),
        ("CharacterController3D", "speed:5,acceleration:0,jumpSpeed:6,"),
        ("CharacterController3D", "skin:0.02,moveX:0,moveY:0,moveZ:0,"),
    ] {
        assert!(defaults(component).contains(part), "{}", defaults(component));
    }
}
