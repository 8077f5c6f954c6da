//! What large scenes cost.

use modoki_model::Tint;

use super::*;
use crate::instances::Instance;

const SIDE: u32 = 317;

/// 100,000 cubes, spawned in no order of place, under a sun with shadows.
fn field() -> (Studio, Entity, Vec<Entity>) {
    let mut studio = Studio::new();
    studio.settings(|settings| settings.antialias = false);
    let camera = studio.spawn((turned(at(0.0, 20.0, 30.0), -0.8, 0.0, 0.0), Camera::default()));
    studio.spawn((sun(1.0, -2.0, -1.0).with_cast_shadow(true).with_shadow_map_size(64),));
    let cubes = (0..100_000).map(|index| {
        let cell = index * 7919 % 100_000;
        let [x, z] = [cell % SIDE, cell / SIDE].map(|step| f64::from(step) - 158.0);
        (at(x, 0.0, z), shape(Shape::Cube, index * 167).with_size(0.5))
    });
    let cubes = studio.world().spawn_batch(cubes).to_vec();
    studio.shoot();
    (studio, camera, cubes)
}

#[test]
fn a_hundred_thousand_cubes_take_a_few_draw_calls_and_only_what_changes_is_visited() {
    let (mut studio, camera, cubes) = field();
    assert_eq!(studio.stats.instance_bytes_uploaded, 100_000 * size_of::<Instance>() as u64);
    for step in 0..8 {
        studio.shift(camera, [9.0, 0.0, -7.0]);
        studio.edit::<Transform>(camera, |it| it.rotation.z = f64::from(step));
        studio.shoot();
        let stats = studio.stats;
        assert!((1..10).contains(&stats.most_draw_calls_in_a_pass), "{stats:?}");
        assert!((100..30_000).contains(&stats.instances_drawn), "{stats:?}");
        assert_eq!((stats.instance_bytes_uploaded, studio.renderer.kept.instances.visited), (0, 1));
    }

    let edits: [(&dyn Fn(&mut Studio), usize); 6] = [
        (&|_| {}, 0),
        (&|studio| studio.shift(cubes[500], [0.1, 0.0, 0.0]), 1),
        (&|studio| studio.edit::<Renderable3DPrimitive>(cubes[600], |it| it.size = 0.4), 1),
        (&|studio| studio.world().insert(cubes[700], Tint::default()).unwrap(), 64),
        (&|studio| studio.world().set_active(cubes[800], false).unwrap(), 64),
        (&|studio| _ = studio.world().despawn(cubes[900]), 64),
    ];
    for (index, (edit, visited)) in edits.into_iter().enumerate() {
        edit(&mut studio);
        studio.shoot();
        assert_eq!(studio.renderer.kept.instances.visited, visited, "edit {index}");
        let block = 64 * size_of::<Instance>() as u64;
        assert_eq!(
            studio.stats.instance_bytes_uploaded,
            block * visited.min(1) as u64,
            "edit {index}"
        );
    }

    studio.world().insert(camera, downward(0.0, 490.0, 0.0)).unwrap();
    studio.edit::<Camera>(camera, |it| it.fov = 40.0);
    studio.settings(|settings| settings.shadows = false);
    studio.shoot();
    assert_eq!((studio.stats.most_draw_calls_in_a_pass, studio.stats.instances_drawn), (1, 99_998));
}

#[test]
fn culling_leaves_no_hole_in_a_floor_of_tiles_from_any_view() {
    let mut studio = Studio::untoned();
    let camera = studio.spawn((downward(0.0, 9.0, 0.0), Camera::default().with_fov(60.0)));
    studio.spawn((Light::ambient(9.0),));
    for (side, left) in [(90, 0.0), (30, 200.0)] {
        let shape = shape(if side > 32 { Shape::Cube } else { Shape::Cylinder }, 0xffffff);
        for cell in (0..side * side).map(|index| index * 7919 % (side * side)) {
            let [x, z] = [cell % side, cell / side].map(f64::from);
            studio.spawn((at(left + x, 0.0, z), shape.clone().with_size(1.5)));
        }
    }
    for (step, (x, z)) in
        [(20, 20), (44, 63), (64, 32), (70, 71), (212, 14), (216, 16)].into_iter().enumerate()
    {
        let place = turned(at(x.into(), 9.0, z.into()), -FRAC_PI_2 + 0.1, 0.0, step as f64);
        studio.world().insert(camera, place).unwrap();
        assert!(studio.shoot().pixels().iter().all(|pixel| pixel[0] == 255), "at {x}, {z}");
        assert!(
            studio.stats.instances_drawn < if x < 100 { 4000 } else { 600 },
            "{:?}",
            studio.stats
        );
    }
}

#[test]
fn a_caster_out_of_view_still_casts_and_one_out_of_the_lights_reach_is_not_drawn() {
    let (mut studio, ..) = Studio::over_floor();
    let spot = Light::spot(1000.0).with_cast_shadow(true).with_shadow_map_size(128);
    studio.spawn((at(20.0, 10.0, 0.0), spot.with_target(DVec3::X * 1e-9)));
    studio.spawn((at(10.0, 5.0, 0.0), shape(Shape::Sphere, 0xffffff)));
    studio.spawn((at(0.0, 5.0, 60.0), shape(Shape::Sphere, 0xffffff)));
    let image = studio.shoot();
    assert!(floor_at(&image, 0.0, 0.0) == 0 && floor_at(&image, 0.0, 4.0) > 50);
    assert_eq!(studio.stats.instances_drawn, 1 + 2, "the floor; the floor and one ball");
}
