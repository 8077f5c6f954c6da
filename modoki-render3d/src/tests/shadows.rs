use modoki_ecs::Guid;
use modoki_model::CastShadow;

use super::*;

/// A cube over (x, 0) whose shadow, under [`slanting_sun`], is around (x + 3, 0).
fn floating_cube(x: f64) -> (Transform, Renderable3DPrimitive) {
    (at(x, 3.0, 0.0), shape(Shape::Cube, 0xffffff))
}

fn slanting_sun() -> Light {
    sun(1.0, -1.0, 0.0).with_cast_shadow(true)
}

fn is_shadowed(studio: &mut Studio) -> bool {
    let image = studio.shoot();
    assert!(floor_at(&image, 3.0, 2.0) > 100, "the floor beside the shadow is lit");
    floor_at(&image, 3.0, 0.0) == 0
}

#[test]
fn a_shadow_needs_the_project_the_light_the_caster_and_the_receiver_to_agree() {
    let (mut studio, _, floor) = Studio::over_floor();
    let cube = studio.spawn(floating_cube(0.0));
    let sun = studio.spawn((slanting_sun(),));
    let switches: [&dyn Fn(&mut Studio, bool); 4] = [
        &|studio, on| studio.settings(|settings| settings.shadows = on),
        &|studio, on| studio.edit::<Light>(sun, |light| light.cast_shadow = on),
        &|studio, on| {
            studio.edit::<Renderable3DPrimitive>(floor, |floor| floor.receive_shadow = on)
        },
        &|studio, on| {
            let cast = if on { CastShadow::On } else { CastShadow::Off };
            studio.edit::<Renderable3DPrimitive>(cube, |cube| cube.cast_shadow = cast);
        },
    ];
    for (index, switch) in switches.into_iter().enumerate() {
        for on in [false, true] {
            switch(&mut studio, on);
            assert_eq!(is_shadowed(&mut studio), on, "switch {index}");
        }
    }
    studio.shift(cube, [0.0, 0.0, -3.0]);
    assert!(!is_shadowed(&mut studio));
}

#[test]
fn a_thin_slab_does_not_shadow_itself_at_any_angle_even_without_bias() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn((at(0.0, 0.2, 0.0).with_scale([20.0, 0.001, 20.0]), shape(Shape::Cube, 0xffffff)));
    let lamp = studio.spawn((Transform::default(),));
    for light in [Light::directional(2.0), Light::spot(200.0)] {
        let light = light.with_target([0.0, 0.2, 0.0]).with_shadow_map_size(512);
        let light = light.with_shadow_bias(0.0).with_shadow_normal_bias(0.0);
        for place in [at(0.0, 9.0, 0.0), at(-6.0, 6.0, 3.0), at(5.0, 1.0, -8.0)] {
            let [plain, shadowed] = [false, true].map(|casts| {
                let light = light.clone().with_cast_shadow(casts);
                studio.world().insert(lamp, (place, light)).unwrap();
                studio.shoot()
            });
            assert!(middle(&plain)[0] > 30);
            assert_eq!(differing(&plain, &shadowed, 0), 0, "{place:?}, {:?}", light.light_type);
        }
    }
}

#[test]
fn no_light_leaks_between_a_standing_cube_and_its_shadow() {
    for light in [Light::directional(2.0), Light::spot(300.0)] {
        let (mut studio, camera, _) = Studio::over_floor();
        // A pixel is 0.02 wide, and the cube's shaded side is just left of the middle one.
        studio.edit::<Camera>(camera, |camera| camera.ortho_size = 0.65);
        studio.spawn((at(-0.511, 0.5, 0.0), shape(Shape::Cube, 0xffffff)));
        let light = light.with_target([-0.5, 0.5, 0.0]).with_cast_shadow(true);
        studio.spawn((at(-7.0, 7.0, 0.0), light));
        let image = studio.shoot();
        assert!(image.pixel(30, 32)[0] > 100, "the cube's top is lit");
        assert_eq!([32, 33, 34, 40].map(|x| image.pixel(x, 32)[0]), [0; 4]);
    }
}

#[test]
fn the_shadow_box_follows_the_view_or_its_target_or_stays_at_the_light() {
    let (mut studio, camera, _) = Studio::over_floor();
    let home = studio.spawn(floating_cube(0.0));
    studio.spawn(floating_cube(300.0));
    let light = slanting_sun().with_target(DVec3::new(1.0, 0.0, 0.0));
    let sun = studio.spawn((at(-9.0, 10.0, 0.0), light));
    let here_and_there = |studio: &mut Studio| {
        [300.0, -300.0].map(|step| {
            let shadowed = is_shadowed(studio);
            studio.shift(camera, [step, 0.0, 0.0]);
            shadowed
        })
    };
    assert_eq!(here_and_there(&mut studio), [true, true]);

    studio.edit::<Light>(sun, |light| light.shadow_follow_camera = false);
    assert_eq!(here_and_there(&mut studio), [true, false]);

    let guid = "5b0c6a52-77d1-4f0e-9c3a-2e8f41d6b790".parse::<Guid>().unwrap();
    studio.world().set_guid(home, guid).unwrap();
    studio.edit::<Light>(sun, |light| light.shadow_follow_target = guid.into());
    studio.shift(home, [300.0, 0.0, -9.0]);
    assert_eq!(here_and_there(&mut studio), [false, true]);
}

#[test]
fn a_distant_camera_still_gets_shadows_where_it_looks() {
    for projection in [Projection::Perspective, Projection::Orthographic] {
        let (mut studio, camera, _) = Studio::over_floor();
        studio.spawn(floating_cube(-3.0));
        studio.spawn((slanting_sun(),));
        let lens = Camera::default().with_projection(projection).with_fov(10.0);
        studio
            .world()
            .insert(camera, (turned(at(0.0, 50.0, 50.0), -FRAC_PI_2 / 2.0, 0.0, 0.0), lens))
            .unwrap();
        let image = studio.shoot();
        assert_eq!(
            (middle(&image), image.pixel(32, 50)[0] > 100),
            ([0; 3], true),
            "{projection:?}"
        );
    }
}

#[test]
fn shadow_edges_hold_still_while_the_camera_slides() {
    let (mut studio, camera, _) = Studio::over_floor();
    studio.spawn((
        turned(at(-2.0, 3.0, 0.0), 0.4, 0.5, 0.0),
        shape(Shape::Cube, 0xffffff).with_size(2.0),
    ));
    // Texels larger than pixels, and no multiple of them, make any crawling plain.
    studio.spawn((slanting_sun().with_shadow_map_size(90).with_shadow_radius(1.0),));
    let window = |image: Image, slid: u32| {
        Image::from_fn((24, 40), |x, y| image.pixel(x + 30 - slid, y + 12 - slid))
    };
    let first = window(studio.shoot(), 0);
    assert!(first.pixels().iter().filter(|pixel| (10..120).contains(&pixel[0])).count() > 30);
    for pixels in 1..6 {
        studio.shift(camera, [0.2, 0.0, 0.2]);
        assert_eq!(differing(&first, &window(studio.shoot(), pixels), 3), 0, "after {pixels}");
    }
}

#[test]
fn each_of_several_lights_casts_its_own_shadow() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn(floating_cube(0.0));
    studio.spawn((slanting_sun().with_color(Color::rgb(0xff0000)),));
    let image = studio.shoot();
    assert_eq!(image.pixel(47, 32)[0], 0);

    // The atlas has to grow for these.
    let spot = Light::spot(200.0).with_angle(1.0).with_cast_shadow(true).with_shadow_map_size(512);
    studio.spawn((downward(3.0, 6.0, 0.0), spot.clone().with_color(Color::rgb(0x00ff00))));
    studio.spawn((downward(0.0, 6.0, 3.0), spot.with_color(Color::rgb(0x0000ff))));
    let image = studio.shoot();
    let dark = |x, y| [0, 1, 2].map(|channel| image.pixel(x, y)[channel] == 0);
    assert_eq!(dark(47, 32), [true, false, false]);
    assert_eq!(dark(17, 32), [false, true, false]);
    assert_eq!(dark(32, 17), [false, false, true]);
}

#[test]
fn a_plane_casts_only_when_lit_from_behind_and_a_mirrored_one_does_the_same() {
    for (pitch, casts) in [(-FRAC_PI_2, false), (FRAC_PI_2, true)] {
        for width in [1.0, -1.0] {
            let (mut studio, ..) = Studio::over_floor();
            let pose = turned(at(0.0, 3.0, 0.0), pitch, 0.0, 0.0).with_scale([width, 1.0, 1.0]);
            studio.spawn((pose, shape(Shape::Plane, 0xffffff)));
            studio.spawn((slanting_sun(),));
            assert_eq!(is_shadowed(&mut studio), casts, "pitch {pitch}, width {width}");
        }
    }
}

#[test]
fn the_weakest_of_nine_lights_shines_without_a_shadow() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn(floating_cube(0.0));
    let light = |color| slanting_sun().with_color(Color::rgb(color)).with_shadow_map_size(512);
    studio.spawn((light(0x0000ff),));
    for _ in 0..7 {
        studio.spawn((light(0xff0000),));
    }
    assert_eq!(studio.shoot().pixel(47, 32), [0, 0, 0, 255]);
    studio.spawn((light(0xff0000),));
    let [red, _, blue, _] = studio.shoot().pixel(47, 32);
    assert!(red == 0 && blue > 100, "{red}, {blue}");
}

#[test]
fn maps_that_do_not_fit_together_shrink_with_one_warning_and_still_cast() {
    let (mut studio, ..) = Studio::over_floor();
    studio.spawn(floating_cube(0.0));
    studio.spawn((slanting_sun(),));
    assert!(is_shadowed(&mut studio) && studio.warnings().is_empty());
    studio.spawn((slanting_sun().with_shadow_map_size(8192),));
    assert!(is_shadowed(&mut studio) && is_shadowed(&mut studio));
    let warnings = studio.warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("shadowMapSize")), "{warnings:?}");
}
