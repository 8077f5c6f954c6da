use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, dvec3};
use modoki_ecs::Value;
use modoki_ecs::prelude::*;
use modoki_frame::{Action, App, Crossing, Journal, ManualClock, Phase, PlayState, Priority, Time};
use modoki_transform::{Poses, Transform};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::volume::Volume;
use crate::*;

fn app() -> App {
    let mut app = App::new();
    app.add_plugin(ZonesPlugin);
    app
}

/// Runs a tick, and returns its crossings.
fn tick(app: &mut App) -> Vec<(Entity, Entity, Phase)> {
    app.tick();
    app.world_mut().publish_events();
    let events = app.world().events::<ZoneEvent>().iter();
    events.map(|event| (event.zone, event.occupant, event.phase)).collect()
}

fn sized(size: [f64; 3]) -> Transform {
    Transform::default().with_scale(size)
}

fn is_inside(zone: impl Component, pose: Transform, point: [f64; 3]) -> bool {
    let mut app = app();
    app.world_mut().spawn((pose, zone));
    app.world_mut().spawn((Transform::default().with_position(point), ZoneOccupant));
    !tick(&mut app).is_empty()
}

#[test]
fn each_shape_reads_its_size_from_the_scale() {
    use ZoneShape3D::*;
    let pose = sized([2.0, 10.0, 6.0]);
    for (shape, inside, outside) in [
        (Sphere, [0.0, 0.0, 2.0], [1.5, 1.5, 0.0]),
        (Circle, [0.0, 900.0, 2.0], [1.5, 0.0, 1.5]),
        (Cylinder, [1.9, 5.0, 0.0], [0.0, 5.1, 0.0]),
        (Capsule, [0.0, -5.0, 0.0], [1.9, 4.9, 0.0]),
        (Box, [1.0, -5.0, 3.0], [1.1, 0.0, 0.0]),
        (Plane, [1.0, -900.0, 3.0], [0.0, 0.0, 3.1]),
    ] {
        assert!(is_inside(Zone3D::new(shape), pose, inside), "{shape:?}");
        assert!(!is_inside(Zone3D::new(shape), pose, outside), "{shape:?}");
    }
    for (shape, inside, outside) in [
        (ZoneShape2D::Circle, [0.0, 2.0, 50.0], [1.5, 1.5, 0.0]),
        (ZoneShape2D::Box, [1.0, 5.0, 50.0], [1.1, 0.0, 0.0]),
        (ZoneShape2D::Capsule, [2.0, 3.0, 50.0], [1.9, 4.9, 0.0]),
    ] {
        let mirrored_and_flat = sized([-2.0, 10.0, 0.0]);
        assert!(is_inside(Zone2D::new(shape), mirrored_and_flat, inside), "{shape:?}");
        assert!(!is_inside(Zone2D::new(shape), mirrored_and_flat, outside), "{shape:?}");
    }
    let lying = pose.with_rotation([0.0, 0.0, FRAC_PI_2]);
    assert!(is_inside(Zone3D::new(Box), lying, [4.9, 0.0, 0.0]));
    assert!(is_inside(Zone3D::new(Circle), lying, [900.0, 1.0, 0.0]));
    assert!(!is_inside(Zone2D::new(ZoneShape2D::Box), lying, [0.0, 4.0, 0.0]));
}

#[test]
fn an_outline_lies_on_the_boundary_and_spans_the_zone() {
    use ZoneShape3D::*;
    let mut world = World::new();
    let pose =
        sized([2.0, 10.0, 6.0]).with_position([5.0, 6.0, 0.0]).with_rotation([0.0, 0.0, 0.7]);
    let check = |volume: Volume, points: Vec<DVec3>| {
        let scaled = |point: DVec3, by| volume.center + (point - volume.center) * by;
        for &point in &points {
            assert!(
                volume.contains(scaled(point, 0.999)) && !volume.contains(scaled(point, 1.001))
            );
        }
        let sum: DVec3 = points.iter().sum();
        assert!(points.len() >= 8 && (sum / points.len() as f64).abs_diff_eq(volume.center, 1e-9));
    };
    for shape in [Sphere, Circle, Cylinder, Capsule, Box, Plane] {
        let (zone, mut points) = (world.spawn((pose, Zone3D::new(shape))), Vec::new());
        zone_outline_3d(&world, zone, |from, to| points.extend([from, to]));
        check(Volume::in_3d(shape, &pose.matrix()), points);
    }
    for shape in [ZoneShape2D::Circle, ZoneShape2D::Box, ZoneShape2D::Capsule] {
        let (zone, mut points) = (world.spawn((pose, Zone2D::new(shape))), Vec::new());
        zone_outline_2d(&world, zone, |from, to| points.extend([from.extend(0.0), to.extend(0.0)]));
        check(Volume::in_2d(shape, &pose.matrix()), points);
    }
}

#[test]
fn the_exit_of_a_despawned_zone_still_names_it_and_raises_its_action() {
    let mut app = app();
    let note = |action: Res<Action>, mut seen: ResMut<Vec<(String, Crossing)>>| -> SystemResult {
        seen.push((action.name.to_string(), Crossing::of(&action)?));
        Ok(())
    };
    app.insert_resource(Vec::<(String, Crossing)>::new());
    app.add_action("open", note).add_action("close", note);
    let actions = OnZone2D::default().with_on_enter("open").with_on_exit("close");
    let door =
        app.world_mut().spawn((Transform::default(), Zone2D::default(), actions, ZoneOccupant));
    let guid: Guid = "0925e474-9b57-4bd1-b653-f8dd9b1f282e".parse().unwrap();
    app.world_mut().set_guid(door, guid).unwrap();
    let guest = app.world_mut().spawn((Transform::default(), ZoneOccupant));
    assert_eq!(tick(&mut app), [(door, guest, Phase::Enter)], "a zone never contains itself");
    app.world_mut().despawn(door);
    assert_eq!(tick(&mut app), [(door, guest, Phase::Exit)]);

    let seen = app.world().resource::<Vec<(String, Crossing)>>().unwrap();
    let seen: Vec<_> =
        seen.iter().map(|(name, it)| (&**name, it.this, it.other, it.phase)).collect();
    assert_eq!(seen, [("open", door, guest, Phase::Enter), ("close", door, guest, Phase::Exit)]);
    let last = app.world().resource::<Journal>().unwrap().of_kind("@zone").next_back().unwrap();
    let expected = format!(r#"{{"zone":"{guid}","other":{},"phase":"exit"}}"#, guest.id());
    assert_eq!(last.payload.to_string(), expected);
}

#[test]
fn a_pause_keeps_membership_a_stop_clears_it_and_time_scale_zero_goes_on() {
    let clock = ManualClock::default();
    let mut app = App::with_clock(clock.clone());
    app.add_plugin(ZonesPlugin).start();
    let pond = app.world_mut().spawn((Transform::default(), Zone3D::default()));
    let duck = app.world_mut().spawn((Transform::default(), ZoneOccupant));
    let hold = |app: &mut App, state: PlayState| {
        app.insert_resource(state);
        clock.advance(std::time::Duration::from_millis(50));
        app.poll();
        app.insert_resource(PlayState::Playing);
        app.world().resource::<Zones>().unwrap().contains(pond, duck)
    };
    assert!(!hold(&mut app, PlayState::Stopped));
    assert_eq!(tick(&mut app), [(pond, duck, Phase::Enter)]);
    assert!(hold(&mut app, PlayState::Paused));
    assert_eq!(tick(&mut app), []);
    assert!(!hold(&mut app, PlayState::Stopped));
    app.world_mut().resource_or_default::<Time>().scale = 0.0;
    assert_eq!(tick(&mut app), [(pond, duck, Phase::Enter)]);
}

#[test]
fn a_swap_ends_every_stay_without_actions() {
    let mut app = app();
    let actions = OnZone3D::default().with_on_exit("nobody.handles.this");
    let pond = app.world_mut().spawn((Transform::default(), Zone3D::default(), actions));
    let duck = app.world_mut().spawn((Transform::default(), ZoneOccupant));
    tick(&mut app);
    let mut next = app.world().staging();
    let (lake, swan) = (
        next.spawn((sized([1.0; 3]), Zone3D::default())),
        next.spawn((sized([1.0; 3]), ZoneOccupant)),
    );
    app.world_mut().swap(next);
    assert_eq!(tick(&mut app), [(pond, duck, Phase::Exit), (lake, swan, Phase::Enter)]);
    assert!(app.world().warnings().to_vec().is_empty());
}

#[test]
fn bad_data_warns_once_by_name_and_the_rest_runs() {
    let mut app = app();
    app.world_mut().spawn((Named::new("Nowhere"), Zone2D::default()));
    app.world_mut().spawn((Named::new("Huge"), sized([1e300, f64::NAN, 1.0]), Zone3D::default()));
    let far = Transform::from_xyz(50.0, 0.0, 0.0);
    let pond = app.world_mut().spawn((far, Zone3D::default()));
    let duck = app.world_mut().spawn((far, ZoneOccupant));
    assert_eq!(tick(&mut app), [(pond, duck, Phase::Enter)]);
    tick(&mut app);
    let warnings = app.world().warnings().to_vec();
    let count = |name| warnings.iter().filter(|warning| warning.contains(name)).count();
    assert_eq!((count("Nowhere"), count("Huge"), warnings.len()), (1, 1, 2), "{warnings:?}");
}

#[test]
fn moving_without_crossing_allocates_nothing() {
    let mut app = app();
    for at in 0..100 {
        let place = Transform::from_xyz(f64::from(at) * 3.0, 0.0, 0.0);
        app.world_mut().spawn((place, Zone3D::default()));
        app.world_mut().spawn((place, ZoneOccupant));
    }
    app.add_system(Priority::GAME, |mut all: Query<&mut Transform>| {
        all.iter_mut().for_each(|mut transform| transform.position.y += 0.1);
    });
    (0..100).for_each(|_| app.tick());
    let counted = allocation_counter::measure(|| (0..100).for_each(|_| app.tick()));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_names_and_defaults_in_files_are_fixed() {
    let app = app();
    let defaults = |name| {
        Value::from(app.world().registry().find(name).unwrap().create().read_all()).to_string()
    };
    assert_eq!(defaults("Zone2D"), r#"{"shape":"circle","color":3718648}"#);
    assert_eq!(defaults("Zone3D"), r#"{"shape":"sphere","color":3718648}"#);
    assert_eq!(defaults("OnZone3D"), r#"{"onEnter":"","onExit":""}"#);
}

fn edit(
    world: &mut World,
    all: &mut Vec<Entity>,
    (kind, a, b, x, y): (u8, usize, usize, f64, f64),
) {
    let place = Transform::from_xy(x, y).with_rotation([0.0, 0.0, x * y]);
    let zone = place.with_scale(dvec3(1.0 + x.abs(), 1.0 + y.abs(), 2.0));
    let pick = |at: usize| all.get(at % all.len().max(1)).copied();
    match (kind, pick(a)) {
        (0 | 1, _) | (_, None) => all.push(world.spawn((place, ZoneOccupant))),
        (2, _) => all.push(world.spawn((zone, Zone2D::new(ZoneShape2D::Box)))),
        (3, _) => all.push(world.spawn((zone, Zone3D::new(ZoneShape3D::Circle), ZoneOccupant))),
        (4, Some(entity)) => _ = world.despawn(entity),
        (5, Some(entity)) => _ = world.set_active(entity, b % 2 == 0),
        (6, Some(entity)) => _ = world.set_parent(entity, pick(b).filter(|_| x > -1.0)),
        (7, Some(entity)) => _ = world.remove::<ZoneOccupant>(entity),
        (8, Some(entity)) => _ = world.remove::<Transform>(entity),
        (_, Some(entity)) => _ = world.insert(entity, zone),
    }
}

/// Every zone against every occupant.
fn brute_force(world: &World) -> BTreeSet<(Entity, Entity)> {
    let mut inside = BTreeSet::new();
    for (zone, flat, solid) in
        world.query_filtered::<(Entity, Option<&Zone2D>, Option<&Zone3D>), Active>()
    {
        let Ok(pose) = world.world_matrix(zone) else { continue };
        let flat = flat.map(|zone| Volume::in_2d(zone.shape, &pose));
        let Some(volume) = flat.or(solid.map(|zone| Volume::in_3d(zone.shape, &pose))) else {
            continue;
        };
        for other in world.query_filtered::<Entity, (Active, With<ZoneOccupant>)>() {
            if other != zone && world.world_position(other).is_ok_and(|at| volume.contains(at)) {
                inside.insert((zone, other));
            }
        }
    }
    inside
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_enter_gets_one_exit_and_membership_is_that_of_a_full_test(
        ticks in prop::collection::vec(
            prop::collection::vec((0..12_u8, 0..99_usize, 0..99_usize, -3.0..3.0, -3.0..3.0), 0..6),
            20..40,
        ),
    ) {
        let (mut app, mut all, mut open) = (app(), Vec::new(), BTreeSet::new());
        let last = ticks.len();
        for (at, edits) in ticks.into_iter().chain([Vec::new()]).enumerate() {
            edits.into_iter().for_each(|it| edit(app.world_mut(), &mut all, it));
            if at == last {
                all.drain(..).for_each(|entity| _ = app.world_mut().despawn(entity));
            }
            for (zone, occupant, phase) in tick(&mut app) {
                let pair = (zone, occupant);
                let is_in_turn = if phase == Phase::Enter { open.insert(pair) } else { open.remove(&pair) };
                prop_assert!(is_in_turn);
            }
            prop_assert_eq!(&open, &brute_force(app.world()));
        }
        prop_assert!(open.is_empty());
    }
}
