use glam::Vec4;

use super::*;

#[test]
fn size_colour_and_angle_follow_the_life() {
    let mut gradient =
        Gradient::through([(0.0, LinearColor::WHITE), (1.0, LinearColor::default())]);
    gradient.alpha_stops.push(AlphaStop { t: 0.9, alpha: 0.5 });
    let mut size = Curve::through([(1.0, 3.0), (0.25, 0.0)]);
    size.scale = 2.0;
    let effect = still(1)
        .with_start_lifetime(1.0)
        .with_start_opacity(0.8)
        .with_start_rotation(90.0)
        .with_rotation_speed(180.0)
        .with_size_over_life(size)
        .with_opacity_over_life(Curve::through([(0.0, 1.0), (1.0, 0.0)]))
        .with_color_over_life(gradient);
    let mut rig = Rig::new(effect);
    assert_eq!(rig.run(10).particles(), []);
    let Particle { size, angle, color, .. } = rig.run(20).particles()[0];
    assert_close(Vec3::new(size, angle.to_degrees(), 0.0), [2.0, 180.0, 0.0], 1e-3);
    assert!(color.abs_diff_eq(Vec4::new(0.5, 0.3, 0.1, 0.2), 1e-5), "{color}");
}

#[test]
fn a_sheet_plays_once_in_a_loop_or_to_and_fro() {
    let frames = |mode, random, variation| {
        let look = ParticleLook::default().with_tiles_x(2).with_tiles_y(2).with_sprite_cycles(2.0);
        let look = look.with_sprite_mode(mode).with_sprite_random_start(random);
        let areas = (0..96).map(|at| look.area(at as f32 / 96.0, variation));
        let mut frames: Vec<_> = areas.map(|area| (area.x * 2.0 + area.y * 4.0) as u32).collect();
        frames.dedup();
        frames
    };
    assert_eq!(frames(SheetMode::Once, false, 0.6), [0, 1, 2, 3]);
    assert_eq!(frames(SheetMode::Loop, false, 0.6), [0, 1, 2, 3, 0, 1, 2, 3]);
    assert_eq!(frames(SheetMode::Loop, true, 0.6), [2, 3, 0, 1, 2, 3, 0, 1]);
    assert_eq!(frames(SheetMode::PingPong, false, 0.6), [0, 1, 2, 3, 2, 1, 0, 1, 2, 3, 2, 1]);
}

#[test]
fn a_frame_between_ticks_runs_from_the_last_tick_to_this_one() {
    let effect = ParticleEffect::default().with_emission(Emission::rate(600.0));
    let mut rig = Rig::new(effect.with_trail(Trail::default()));
    let before = rig.run(20).particles();
    let tail = |rig: &Rig, fraction| {
        rig.shown().clouds(fraction).next().unwrap().streaks().nth(7).unwrap().to
    };
    let tail_before = tail(&rig, 1.0);
    let [start, middle, end] =
        [0.0, 0.5, 1.0].map(|at| rig.run((at == 0.0).into()).particles_at(at));
    assert_eq!([before.len(), start.len(), middle.len(), end.len()], [200, 200, 205, 210]);
    for at in 0..200 {
        assert_close(start[at].position, before[at].position.into(), 1e-5);
        assert_close(
            middle[at].position,
            start[at].position.midpoint(end[at].position).into(),
            1e-5,
        );
        assert!((start[at].size - before[at].size).abs() < 1e-5);
    }
    assert_close(tail(&rig, 0.0), tail_before.into(), 1e-5);

    rig.edit(ParticleEmitter::pause).run(1);
    assert_eq!(rig.particles_at(0.2), end, "a pause does not tremble");
    assert_eq!(rig.shown().stamp(0.2), rig.shown().stamp(0.9));
}

#[test]
fn a_trail_stays_with_its_particle_when_others_die() {
    let ball = ParticleShape::sphere(0.0);
    let effect = still(50).with_shape(ball).with_start_speed(6.0).with_start_lifetime(0.1..0.5);
    let mut rig = Rig::new(effect.with_trail(Trail::default().with_segments(4)));
    let particles = rig.run(18).particles();
    let streaks: Vec<_> = rig.shown().clouds(1.0).next().unwrap().streaks().collect();
    assert!((10..40).contains(&particles.len()) && streaks.len() == particles.len() * 4);
    for (particle, trail) in particles.iter().zip(streaks.chunks(4)) {
        assert_eq!(
            (trail[0].from, trail[0].color.w, trail[3].color.w),
            (particle.position, 1.0, 0.25)
        );
        assert_close(trail[3].to, (particle.position * (14.0 / 18.0)).into(), 1e-4);
    }
}
