use modoki_ecs::ChildOf;
use modoki_model::{MaterialInstance, MaterialProperty, Tint};
use modoki_transform::__private::PreviousPoses;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::instances::{Instance, Instances};
use crate::renderer::IDLE_FRAMES;
use crate::stage::Stage;

const INSTANCE_BYTES: u64 = size_of::<Instance>() as u64;

/// 3,000 primitives of two shapes under a shadow-casting sun, already drawn once.
fn crowd() -> (Studio, Entity, Vec<Entity>) {
    let mut studio = Studio::new();
    let camera = studio.spawn((turned(at(0.0, 20.0, 20.0), -0.8, 0.0, 0.0), Camera::default()));
    studio.spawn((sun(1.0, -2.0, -1.0).with_cast_shadow(true).with_shadow_map_size(64),));
    let crowd = (0..3000u32).map(|index| {
        let place = at(f64::from(index % 60) * 0.2 - 6.0, 0.0, f64::from(index / 60) * 0.2 - 5.0);
        let mesh = [Shape::Cube, Shape::Cube, Shape::Plane][index as usize % 3];
        studio.spawn((place, shape(mesh, index * 5000).with_size(0.15)))
    });
    let crowd = crowd.collect();
    studio.shoot();
    (studio, camera, crowd)
}

#[test]
fn draw_calls_follow_the_meshes_and_a_still_frame_only_tone_maps() {
    let (mut studio, ..) = crowd();
    assert_eq!(studio.stats.draw_calls, 2 + 2 + 1);
    assert!(studio.stats.bytes_uploaded > 3000 * INSTANCE_BYTES);

    // Nothing that is seen in 3D changes here.
    studio.spawn((at(1.0, 2.0, 3.0),));
    let still = studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));
    assert_eq!(still, studio.shoot_afresh());
}

#[test]
fn moving_the_camera_uploads_only_the_view_and_redraws_no_shadow() {
    let (mut studio, camera, _) = crowd();
    studio.shift(camera, [1.0, 2.0, 3.0]);
    let moved = studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (2 + 1, 176));
    assert_eq!(moved, studio.shoot_afresh());
}

#[test]
fn an_edit_to_one_entity_uploads_one_block() {
    let (mut studio, _, crowd) = crowd();
    let edits: [&dyn Fn(&mut Studio); 4] = [
        &|studio| studio.shift(crowd[1530], [0.1, 0.0, 0.0]),
        &|studio| studio.edit::<Renderable3DPrimitive>(crowd[700], |it| it.color = Color::rgb(1)),
        &|studio| assert!(studio.world().despawn(crowd[900])),
        &|studio| _ = studio.spawn((at(0.1, 0.0, 0.1), shape(Shape::Cube, 1).with_size(0.1))),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        edit(&mut studio);
        studio.shoot();
        let bytes = studio.stats.bytes_uploaded;
        assert!((1..=64 * INSTANCE_BYTES).contains(&bytes), "edit {index}: {bytes}");
    }
}

#[test]
fn the_picture_is_right_after_a_resize_a_cull_a_swap_and_a_long_blank() {
    let (mut studio, _, crowd) = crowd();
    let mut last = studio.shoot();
    let mut assert_redrawn = |studio: &mut Studio| {
        let image = studio.shoot();
        assert_ne!(image, last);
        assert_eq!(differing(&image, &studio.shoot_afresh(), 0), 0);
        last = image;
    };
    studio.size = PixelSize::new(40, 30);
    assert_redrawn(&mut studio);

    for &entity in crowd[..1520].iter().chain(&crowd[1540..]) {
        studio.world().despawn(entity);
    }
    assert_redrawn(&mut studio);

    let mut next = studio.world().staging();
    next.spawn((Light::ambient(2.0),));
    let ball = next.spawn((at(0.0, 0.0, 0.0), shape(Shape::Sphere, 0xff0000).with_size(4.0)));
    studio.world().swap(next);
    assert_redrawn(&mut studio);

    studio.world().set_active(ball, false).unwrap();
    assert_redrawn(&mut studio);
    for _ in 0..IDLE_FRAMES {
        studio.shoot();
    }
    studio.world().set_active(ball, true).unwrap();
    assert_redrawn(&mut studio);
    let sphere_bytes = size_of_val(Shape::Sphere.mesh().triangles()) as u64;
    assert!(studio.stats.bytes_uploaded > sphere_bytes, "the mesh was freed meanwhile");
}

fn apply(world: &mut World, entities: &mut Vec<Entity>, (action, pick, value): (u8, usize, u8)) {
    let mesh = [Shape::Cube, Shape::Plane, Shape::Cone][usize::from(value % 3)];
    let (number, flag) = (f64::from(value) - 100.0, value % 2 == 0);
    let Some(&entity) = entities.get(pick % entities.len().max(1)).filter(|_| action > 0) else {
        return entities.push(world.spawn((at(number, 0.0, 0.0), shape(mesh, 0))));
    };
    if !world.contains(entity) {
        return;
    }
    match action {
        1 => entities.push(world.spawn((at(0.0, number, 0.0), shape(mesh, 0), ChildOf(entity)))),
        2 => _ = world.despawn(entity),
        3 => world.set_active(entity, flag).unwrap(),
        4 => _ = world.remove::<Transform>(entity),
        5 => _ = world.remove::<Renderable3DPrimitive>(entity),
        6 => world
            .insert(entity, at(0.0, 0.0, 1.0).with_scale(DVec3::new(number, 1.0, 1.0)))
            .unwrap(),
        7 => world.insert(entity, shape(mesh, value.into()).with_visible(flag)).unwrap(),
        8 => world.insert(entity, Tint::new(Color::rgb(value.into()))).unwrap(),
        9 => _ = world.remove::<Tint>(entity),
        10 => {
            let driver = MaterialInstance::default();
            world.insert(entity, driver.with_property(MaterialProperty::Emissive, number)).unwrap();
        }
        11 => _ = world.remove::<MaterialInstance>(entity),
        12 => {
            let row =
                (0..70).map(|step| (at(f64::from(step * 37 % 70), number, 0.0), shape(mesh, 0)));
            entities.extend(world.spawn_batch(row).iter().step_by(23));
        }
        _ => {
            _ = world
                .set_parent(entity, flag.then(|| entities[usize::from(value) % entities.len()]))
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn after_any_edits_the_instances_are_those_of_a_fresh_start(
        frames in prop::collection::vec(
            (prop::collection::vec((0..14u8, 0..64usize, any::<u8>()), 0..5), any::<bool>(), prop::sample::select(&[0.0, 0.5, 1.0])),
            1..30,
        ),
    ) {
        let (mut app, mut entities, mut kept) = (App::new(), Vec::new(), Instances::default());
        app.add_plugin(ModelPlugin);
        let mut before = Vec::new();
        for (edits, ticks, fraction) in frames {
            for edit in edits {
                apply(app.world_mut(), &mut entities, edit);
            }
            // A frame may be drawn with no tick since the edits.
            if ticks {
                PreviousPoses::keep(app.world_mut());
                app.tick();
                PreviousPoses::end_tick(app.world_mut(), true);
            }
            let (stage, mut fresh) = (Stage::new(app.world(), app.world(), fraction), Instances::default());
            let changed = kept.sync(&stage, DVec3::ZERO).instances;
            fresh.sync(&stage, DVec3::ZERO);
            let now = kept.described();
            prop_assert_eq!(&now, &fresh.described());
            prop_assert!(changed || now == before);
            before = now;
        }
    }
}
