use glam::Vec2;

use super::*;

fn counts<const N: usize>(effect: ParticleEffect, ticks: [u32; N]) -> [usize; N] {
    let (mut rig, mut now) = (Rig::new(effect), 0);
    ticks.map(|tick| rig.run(tick - std::mem::replace(&mut now, tick)).count())
}

#[test]
fn the_rate_adds_up_fractions_and_ends_with_the_cycle_or_the_pool() {
    let stream = |rate| still(0).with_emission(Emission::rate(rate)).with_duration(1.0);
    assert_eq!(counts(stream(2.5), [23, 24, 120]), [0, 1, 5]);
    assert_eq!(counts(stream(1000.0).with_looping(false), [3, 60, 120]), [50, 1000, 1000]);
    assert_eq!(counts(stream(1e9).with_max_particles(7), [1, 9]), [7, 7]);
}

#[test]
fn bursts_go_off_once_in_each_cycle_time_zero_included() {
    let bursts = Emission::rate(0.0).with_bursts([Burst::new(0.0, 1), Burst::new(0.5, 10)]);
    let effect = still(0).with_emission(bursts).with_duration(1.0);
    assert_eq!(counts(effect.clone(), [1, 30, 31, 60, 61, 600]), [1, 1, 11, 11, 12, 110]);
    assert_eq!(counts(effect.with_looping(false), [600]), [11]);
    assert_eq!(counts(still(3).with_duration(0.0).with_looping(false), [1, 9]), [3, 3]);
    assert_eq!(counts(still(1).with_duration(0.001), [60]), [1000]);
}

#[test]
fn a_stream_is_evenly_spaced_within_a_tick() {
    let mut rig = Rig::new(still(0).with_emission(Emission::rate(500.0)).with_start_speed(5.0));
    let heights: Vec<_> = rig.run(10).particles().iter().map(|it| it.position.y).collect();
    assert_eq!(heights.len(), 83);
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1] - 0.01).abs() < 1e-5), "{heights:?}");
}

#[test]
fn a_filled_pool_stays_full_of_mixed_ages() {
    let effect = still(0)
        .with_emission(Emission::rate(0.0).with_fill_pool(true))
        .with_max_particles(200)
        .with_start_lifetime(1.0)
        .with_opacity_over_life(Curve::through([(0.0, 1.0), (1.0, 0.0)]));
    let mut rig = Rig::new(effect);
    for _ in 0..130 {
        let young = rig.run(1).particles().iter().filter(|it| it.color.w > 0.5).count();
        assert!(rig.count() == 200 && (70..130).contains(&young), "{young} of {}", rig.count());
    }
}

#[test]
fn prewarming_plays_one_cycle_before_the_first_tick() {
    let effect = still(0).with_emission(Emission::rate(60.0)).with_duration(2.0).with_prewarm(true);
    assert_eq!(counts(effect, [1]), [121]);
}

/// The birthplace and the direction of each of 2,000 particles.
fn launches(shape: ParticleShape) -> Vec<(Vec3, Vec3)> {
    let mut rig = Rig::new(still(2000).with_shape(shape).with_start_speed(1.0));
    let all = rig.run(1).particles_at(0.0).into_iter().map(|it| (it.position, it.velocity));
    let all: Vec<_> = all.collect();
    assert_eq!(all.len(), 2000);
    all
}

/// Checks the least, the median and the greatest.
#[track_caller]
fn assert_spread(all: &[(Vec3, Vec3)], measure: impl Fn(Vec3, Vec3) -> f32, expected: [f32; 3]) {
    let mut values: Vec<_> = all.iter().map(|&(place, way)| measure(place, way)).collect();
    values.sort_by(f32::total_cmp);
    let tolerance = (expected[2] - expected[0]) * 0.05 + 1e-4;
    assert_close(Vec3::new(values[0], values[1000], values[1999]), expected, tolerance);
}

#[test]
fn round_shapes_are_filled_evenly() {
    let cone = launches(ParticleShape::cone(60.0, 2.0).with_axis(Vec3::X * 5.0));
    assert_spread(&cone, |place, _| place.x, [0.0; 3]);
    assert_spread(&cone, |place, _| place.length_squared(), [0.0, 2.0, 4.0]);
    assert_spread(&cone, |_, way| way.x, [0.5, 0.75, 1.0]);

    let shell = launches(ParticleShape::sphere(9.0).with_radius_start(1.0).with_radius_end(2.0));
    assert_spread(&shell, |place, _| place.length().powi(3), [1.0, 4.5, 8.0]);
    assert_spread(&shell, |place, way| place.normalize().dot(way), [1.0; 3]);
    assert_spread(&shell, |_, way| way.z, [-1.0, 0.0, 1.0]);

    let ring = launches(ParticleShape::new(ShapeKind::Circle).with_from_shell(true));
    assert_spread(&ring, |place, way| place.with_y(0.0).length() * way.y, [0.3; 3]);

    let tube =
        launches(ParticleShape::new(ShapeKind::Cylinder).with_length(4.0).with_axis(Vec3::Z));
    assert_spread(&tube, |place, way| place.z * way.z, [-2.0, 0.0, 2.0]);
    assert_spread(&tube, |place, _| place.truncate().length_squared(), [0.0, 0.045, 0.09]);
}

#[test]
fn boxes_and_polylines_are_filled_evenly() {
    let size = Vec3::new(1.0, 2.0, 3.0);
    let solid = ParticleShape::new(ShapeKind::Box).with_size(size);
    assert_spread(&launches(solid.clone()), |place, way| place.z * way.y, [-3.0, 0.0, 3.0]);
    let reach = |place: Vec3, _| (place / size).abs().max_element();
    assert_spread(&launches(solid.clone().with_from_shell(true)), reach, [1.0; 3]);
    let hollow = solid.clone().with_size_start(size * 2.0).with_size_end(size * 4.0);
    assert_spread(&launches(hollow), reach, [2.0, 3.0, 4.0]);
    let frame = launches(solid.with_size(Vec3::new(1.0, 1.0, 0.0)).with_from_shell(true));
    assert_spread(&frame, |place, _| place.abs().max_element(), [1.0; 3]);

    let corner = [Vec2::ZERO, Vec2::new(1.0, 0.0), Vec2::new(1.0, 3.0)];
    let line = ParticleShape::new(ShapeKind::Polyline).with_points(corner).with_axis(Vec3::NEG_X);
    assert_spread(&launches(line), |place, way| (place.x + place.y) * -way.x, [0.0, 2.0, 4.0]);
}

#[test]
fn sub_emitters_go_off_at_births_and_deaths_one_level_deep() {
    let mut rig = Rig::new(still(0));
    let guid = modoki_ecs::Guid::derive("embers");
    let embers = still(500).with_sub_emitters([SubEmitter::new(Trigger::Birth, guid)]);
    let mut assets = rig.app.world_mut().resource_mut::<Assets>().unwrap();
    let owner = assets.new_owner();
    assets.insert(&owner, guid, embers);

    let rockets = still(100).with_start_speed(6.0).with_start_lifetime(0.51).with_sub_emitters([
        SubEmitter::new(Trigger::Birth, guid).with_count(1).with_probability(0.5),
        SubEmitter::new(Trigger::Death, guid).with_count(3).with_inherit_velocity(0.5),
    ]);
    rig.edit(|it| *it = ParticleEmitter::new(rockets));
    let at_birth = rig.run(5).count() - 100;
    assert!((35..65).contains(&at_birth), "{at_birth}");
    assert_eq!(rig.run(26).count(), at_birth + 300);
    let last = *rig.particles().last().unwrap();
    assert_close(last.position, [0.0, 3.0, 0.0], 1e-4);
    assert_close(last.velocity, [0.0, 3.0, 0.0], 1e-4);
}
