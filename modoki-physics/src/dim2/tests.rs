//! The terms of the shared tests, and what only 2D has.

use glam::DVec2;
use modoki_ecs::{ChildOf, FieldValue, Named, Value, World};
use modoki_frame::Phase;
use modoki_transform::Transform;

use super::shared::tests::{Rig, near};
use super::*;

pub(super) const METER: f64 = 100.0;
pub(super) const HINGE_AXIS: DVec2 = DVec2::X;

pub(super) fn v(x: f64, up: f64) -> DVec2 {
    DVec2::new(x, -up) * METER
}

pub(super) fn flat(vector: DVec2) -> DVec2 {
    DVec2::new(vector.x, -vector.y) / METER
}

pub(super) fn at(x: f64, up: f64) -> Transform {
    Transform::from_position(v(x, up).extend(0.0))
}

pub(super) fn spin(about_z: f64) -> f64 {
    about_z
}

pub(super) fn ball(radius: f64) -> Collider {
    Collider::circle(radius * METER)
}

pub(super) fn block(half_width: f64, half_height: f64) -> Collider {
    Collider::cuboid([half_width * METER, half_height * METER])
}

pub(super) fn capsule(radius: f64, half_height: f64) -> Collider {
    Collider::capsule(radius * METER, half_height * METER)
}

pub(super) fn probe(radius: f64) -> Probe {
    Probe::circle(radius * METER)
}

/// Open at the top, with the inside of its bottom at 0.
fn cup() -> [DVec2; 8] {
    [(-2, 2), (-1, 2), (-1, 0), (1, 0), (1, 2), (2, 2), (2, -1), (-2, -1)]
        .map(|(x, y)| v(x.into(), y.into()))
}

#[test]
fn each_shape_holds_a_ball_where_its_outline_is() {
    let reversed = cup().into_iter().rev().chain([cup()[7]]);
    for (collider, top) in [
        (capsule(1.0, 0.5), 1.5),
        (Collider::polygon(cup()), 2.0),
        (Collider::polyline(cup()), 0.0),
        (Collider::concave(cup()), 0.0),
        (Collider::concave(reversed), 0.0),
    ] {
        let mut rig = Rig::new();
        let holder = rig.spawn((at(3.0, 1.0).with_scale([-2.0, 2.0, 0.0]), collider));
        let stone = rig.spawn((at(3.0, 6.0), RigidBody::dynamic(), ball(0.25)));
        near(rig.run(120).place(stone).y, 1.0 + top * 2.0 + 0.25, 0.02);
        assert_eq!(rig.phases(holder, stone).last(), Some(&Phase::Enter));
        assert!(rig.warnings().is_empty(), "{:?}", rig.warnings());
        let mut highest = f64::MIN;
        collider_outline(rig.world(), holder, |from, to| {
            if (from.x - 299.0) * (to.x - 299.0) <= 0.0 {
                highest = highest.max(flat(from).y.max(flat(to).y));
            }
        });
        near(highest, 1.0 + top * 2.0, 0.02);
    }
}

#[test]
fn a_concave_sensor_enters_once_for_all_its_pieces() {
    let mut rig = Rig::weightless();
    let sensor = rig.spawn((at(0.0, 0.0), Collider::concave(cup()).sensor()));
    let stone =
        rig.spawn((at(-4.0, -0.1), RigidBody::dynamic().with_velocity(v(4.0, 0.0)), ball(0.3)));
    assert_eq!(rig.run(120).phases(sensor, stone), [Phase::Enter, Phase::Exit]);
}

#[test]
fn a_character_walks_over_the_hills_of_a_polyline() {
    let mut rig = Rig::new();
    let hills = (-2..40).map(|at| v(at.into(), modoki_transform::math::sin(f64::from(at) * 0.7)));
    rig.spawn((at(0.0, 0.0), Collider::polyline(hills)));
    let walker = Controller::default().with_read_input(false);
    let hero = rig.spawn((at(0.0, 1.2), RigidBody::kinematic(), block(0.3, 0.8), walker));
    let start = rig.run(20).place(hero).x;
    rig.edit::<Controller>(hero).direction = DVec2::X;
    assert!((0..600).all(|_| rig.run(1).get::<Controller>(hero).grounded));
    near(rig.place(hero).x - start, 30.0, 0.05);
}

#[test]
fn a_z_scale_of_zero_works_also_on_a_parent() {
    let (mut rig, _) = Rig::with_floor();
    let flattened = at(1.0, 2.0).with_scale([1.0, 1.0, 0.0]);
    let parent = rig.spawn(flattened);
    let local = flattened.with_position([0.0, 0.0, 7.0]);
    let stone = rig.spawn((ChildOf(parent), local, RigidBody::dynamic(), ball(0.5)));
    near(rig.run(120).place(stone).y, 0.5, 0.01);
    assert_eq!((rig.get::<Transform>(stone).position.z, rig.warnings().len()), (7.0, 0));
}

#[test]
fn bad_points_warn_by_name() {
    let line = [[0.0, 0.0], [10.0, 10.0], [20.0, 20.0]];
    let bow_tie = [[0.0, 0.0], [50.0, 50.0], [50.0, 0.0], [0.0, 50.0]];
    for (collider, fault) in [
        (Collider::polygon(line.into_iter().take(2)), "needs at least 3"),
        (Collider::polygon([[5.0, 5.0]; 4]), "needs at least 3"),
        (Collider::polyline([[5.0, 5.0]]), "needs at least 2"),
        (Collider::polygon(line), "lie on one line"),
        (Collider::concave(line), "lie on one line"),
        (Collider::concave(bow_tie), "cross themselves"),
        (Collider::polyline([[0.0, 0.0], [f64::NAN, 0.0]]), "has one that is NaN"),
    ] {
        let mut rig = Rig::new();
        rig.spawn((Named::new("Rock"), at(0.0, 0.0), collider));
        let warnings = rig.run(2).warnings();
        let expected = format!("entity \"Rock\": Collider2D.points {fault}");
        assert!(warnings.len() == 1 && warnings[0].starts_with(&expected), "{warnings:?}");
    }
}

#[test]
fn any_points_on_a_small_grid_make_a_shape_or_none_without_a_panic() {
    let mut rng = modoki_frame::Rng::new(1);
    let mut shapes = 0;
    for count in (3..9).cycle().take(3000) {
        let points: Vec<_> = (0..count).map(|_| [0; 2].map(|_| rng.int(0..=3) as f64)).collect();
        shapes += usize::from(Collider::concave(points).contour().is_some());
    }
    assert!(shapes > 2000);
}

#[test]
fn points_are_read_in_pairs_or_flat() {
    let mut world = World::new();
    world.register::<Collider>().unwrap();
    let rock = world.spawn(Collider::default());
    for text in ["[[1,2],[3,4]]", "[1,2,3,4]"] {
        world.write_field(rock, "Collider2D", "points", text).unwrap();
        assert_eq!(
            world.get::<Collider>(rock).unwrap().points.to_value().to_string(),
            "[[1,2],[3,4]]"
        );
    }
    assert!(world.write_field(rock, "Collider2D", "points", "[1,2,3]").is_err());
}

#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let rig = Rig::new();
    let defaults = |name| {
        let fields = rig.app.world().registry().find(name).unwrap().create().read_all();
        Value::from(fields).to_string().replace('"', "")
    };
    assert_eq!(defaults("Physics2D"), "{gravityX:0,gravityY:9.81,pixelsPerMeter:100}");
    assert_eq!(
        defaults("RigidBody2D"),
        "{bodyType:dynamic,linearDamping:0,angularDamping:0,gravityScale:1,fixedRotation:false,\
         ccd:false,canSleep:true,initialVx:0,initialVy:0,initialAngularVel:0,vx:0,vy:0,angularVel:0,\
         isSleeping:false,launched:false}"
    );
    assert_eq!(
        defaults("Collider2D"),
        "{shape:box,radius:50,halfW:50,halfH:50,points:[],density:1,friction:0.5,restitution:0,\
         isSensor:false,oneWay:false,physicsLayer:Default,collisionGroups:65535,collisionMask:65535}"
    );
    assert_eq!(
        defaults("Joint2D"),
        "{type:spring,entityA:,entityB:,anchorAX:0,anchorAY:0,anchorBX:0,anchorBY:0,axisX:1,axisY:0,\
         collideConnected:true,length:100,stiffness:50,damping:5,limitsEnabled:false,limitMin:0,\
         limitMax:0,motorEnabled:false,motorTargetVel:0,motorTargetPos:0,motorStiffness:0,\
         motorDamping:1}"
    );
    assert_eq!(
        defaults("CharacterController2D"),
        "{mode:platformer,readInput:true,speed:300,acceleration:0,jumpSpeed:650,jumpCut:0,\
         gravityScale:1,maxFallSpeed:0,coyoteTime:0,jumpBufferTime:0,maxSlopeClimbDeg:46,\
         minSlopeSlideDeg:30,autostepHeight:0,autostepMinWidth:0,snapToGroundDist:0,skin:2,moveX:0,\
         moveY:0,jump:false,jumpHeld:false,dropThrough:false,velY:0,grounded:false,onWall:false,\
         onCeiling:false,jumped:false,landed:false,readbackReady:false}"
    );
}
