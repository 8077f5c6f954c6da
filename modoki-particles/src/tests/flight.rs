use std::f64::consts::FRAC_PI_2;

use modoki_transform::Teleports;

use super::*;

fn after(ticks: u32, effect: ParticleEffect) -> Particle {
    Rig::new(effect).run(ticks).particles()[0]
}

#[test]
fn gravity_forces_and_drag_act_before_the_move() {
    let wind = Force::directional(Vec3::X * 3.0);
    let blown = after(60, still(1).with_gravity(Vec3::NEG_Y * 6.0).with_forces([wind]));
    assert_close(blown.velocity, [3.0, -6.0, 0.0], 1e-4);
    assert_close(blown.position, [1.525, -3.05, 0.0], 1e-4);

    for distance in [10.0, 1000.0] {
        let pulled = after(60, still(1).with_forces([Force::point(Vec3::Z * distance, 2.0)]));
        assert_close(pulled.velocity, [0.0, 0.0, 2.0], 1e-4);
    }
    let thrown = still(1).with_start_speed(8.0);
    assert_close(after(3, thrown.clone().with_drag(30.0)).velocity, [0.0, 1.0, 0.0], 1e-4);
    assert_eq!(after(1, thrown.with_drag(1e6)).velocity, Vec3::ZERO);
}

#[test]
fn noise_is_smooth_bounded_and_scrolls() {
    let pushes = |noise: Noise| {
        let line = ParticleShape::new(ShapeKind::Box).with_size(Vec3::X * 20.0);
        let mut all = Rig::new(still(2000).with_shape(line).with_noise(noise)).run(1).particles();
        all.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        all.iter().map(|it| it.velocity * 60.0).collect::<Vec<_>>()
    };
    let roughness =
        |pushes: &[Vec3]| pushes.windows(2).map(|it| it[0].distance(it[1])).sum::<f32>();
    let noise = Noise::default().with_strength(5.0);
    let calm = pushes(noise);
    let strongest = calm.iter().map(|push| push.abs().max_element()).fold(0.0, f32::max);
    assert!((2.5..=5.0).contains(&strongest), "{strongest}");
    assert!(roughness(&calm) < 400.0);
    let finer = roughness(&pushes(noise.with_frequency(3.0))) / roughness(&calm);
    assert!((2.5..3.5).contains(&finer), "{finer}");
    assert!(pushes(noise.with_scroll_speed(100.0))[0].distance(calm[0]) > 0.5);
}

#[test]
fn a_bounce_keeps_its_share_and_is_never_seen_below_the_floor() {
    let down = ParticleShape::cone(0.0, 0.0).with_axis(Vec3::new(1.0, -1.0, 0.0));
    let floor = Obstacle::floor(-1.0).with_bounce(0.25);
    let effect = still(1).with_shape(down).with_start_speed(32_f32.sqrt()).with_collision(floor);
    let mut rig = Rig::new(effect.clone());
    for _ in 0..30 {
        assert!(rig.run(1).particles_at(0.3)[0].position.y >= -1.0);
    }
    assert_close(rig.particles()[0].velocity, [4.0, 1.0, 0.0], 1e-4);
    let mut rig = Rig::new(effect.with_collision(floor.with_mode(ObstacleResponse::Kill)));
    assert_eq!([rig.run(14).count(), rig.run(2).count()], [1, 0]);
}

#[test]
fn each_obstacle_keeps_particles_out_or_in() {
    let solid = Obstacle::floor(0.0).with_radius(1.0).with_size(Vec3::new(2.0, 4.0, 6.0));
    let wall = solid.with_plane_normal(Vec3::X).with_plane_point(Vec3::X);
    let shaped = |shape| solid.with_shape(shape).with_axis(Vec3::Z);
    let cases: [(_, fn(Vec3) -> f32); 4] = [
        (wall, |at| at.x),
        (shaped(ObstacleShape::Sphere), |at| at.length()),
        (shaped(ObstacleShape::Box), |at| (at / Vec3::new(1.0, 2.0, 3.0)).abs().max_element()),
        (shaped(ObstacleShape::Cylinder), |at| at.truncate().length().max(at.z.abs() / 2.0)),
    ];
    for (obstacle, reach) in cases {
        let ball = ParticleShape::sphere(5.0);
        let inward =
            still(300).with_shape(ball.clone().with_from_shell(true)).with_start_speed(-5.0);
        let outward = still(300).with_shape(ball.with_radius(0.5)).with_start_speed(5.0);
        let mut outside = Rig::new(inward.with_collision(obstacle));
        let mut inside = Rig::new(outward.with_collision(obstacle.with_invert(true)));
        let (mut nearest, mut farthest) = (f32::MAX, f32::MIN);
        for _ in 0..70 {
            nearest = outside
                .run(1)
                .particles()
                .iter()
                .map(|it| reach(it.position))
                .fold(nearest, f32::min);
            farthest = inside
                .run(1)
                .particles()
                .iter()
                .map(|it| reach(it.position))
                .fold(farthest, f32::max);
        }
        assert_close(Vec3::new(nearest, farthest, 1.0), [1.0; 3], 1e-4);
    }
}

#[test]
fn local_particles_follow_the_emitter_and_world_ones_take_its_pose_at_birth() {
    let lying = Transform::from_xyz(5.0, 0.0, 0.0)
        .with_rotation(DVec3::Z * FRAC_PI_2)
        .with_scale(DVec3::splat(2.0));
    for (world_space, expected, size) in
        [(false, [0.0, 1.0, 7.0], 1.0), (true, [3.0, 0.0, 0.0], 2.0)]
    {
        let mut rig = Rig::new(still(1).with_start_speed(1.0).with_world_space(world_space));
        rig.place(lying).run(30).place(Transform::from_xyz(0.0, 0.0, 7.0)).run(30);
        assert_close(rig.world_positions()[0].as_vec3(), expected, 1e-4);
        assert_eq!(rig.particles()[0].size, size);
    }
}

#[test]
fn a_fast_emitter_leaves_an_even_line_unless_it_is_teleported() {
    let far = 1e7;
    let mut rig = Rig::new(still(0).with_emission(Emission::rate(240.0)).with_world_space(true));
    rig.place(Transform::from_xyz(far, 0.0, 0.0)).run(1).edit(ParticleEmitter::clear);
    rig.place(Transform::from_xyz(far + 0.4, 0.0, 0.0)).run(1);
    let entity = rig.entity;
    rig.world().resource_or_default::<Teleports>().add(entity);
    rig.place(Transform::from_xyz(far + 2000.0, 0.0, 0.0)).run(1);
    let along: Vec<_> =
        rig.world_positions().iter().map(|at| ((at.x - far) * 1e3).round()).collect();
    assert_eq!(along, [100.0, 200.0, 300.0, 400.0, 2e6, 2e6, 2e6, 2e6]);
}

#[test]
fn a_long_tick_is_cut_into_steps_and_loses_no_time() {
    let mut rig = Rig::new(still(1).with_start_speed(1.0).with_drag(10.0));
    rig.edit(|it| (it.playback_speed, it.speed_scale) = (9.0, 8.0)).run(1);
    assert_close(rig.particles()[0].velocity, [0.0, 1.0, 0.0], 1e-3);
}
