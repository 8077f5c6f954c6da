use std::f64::consts::PI;

use super::*;

fn lit_by(studio: &mut Studio, map: EnvironmentMap) -> Entity {
    let map = supply(studio, "sky", map);
    studio.spawn(Environment::new(map))
}

fn pbr(roughness: f64, metalness: f64) -> Material {
    Material::default().with_color(Color::WHITE).with_roughness(roughness).with_metalness(metalness)
}

#[test]
fn a_white_ball_of_any_finish_vanishes_in_an_even_sky() {
    let (mut studio, _) = head_on();
    let sky = lit_by(&mut studio, EnvironmentMap::from_fn(32, |_| Vec3::splat(0.25)));
    studio.edit::<Environment>(sky, |it| it.intensity = 2.0);
    let ball = studio.spawn(Transform::default());
    for (roughness, metalness) in [(0.0, 1.0), (0.5, 1.0), (1.0, 1.0), (0.2, 0.0), (1.0, 0.0)] {
        let sphere = made_of(&mut studio, Shape::Sphere, pbr(roughness, metalness));
        studio.world().insert(ball, sphere.with_size(6.0)).unwrap();
        let image = studio.shoot();
        for x in [32, 45, 59] {
            assert_near([image.pixel(x, 32)[0], image.pixel(0, 0)[0]], [encoded(0.5), 0]);
        }
    }
}

/// Under a sky of 1 + k·d, a surface with the normal n receives the mean 1 + ⅔ k·n.
#[test]
fn diffuse_light_is_the_cosine_weighted_mean_and_a_mirror_shows_the_sky_itself() {
    let slope = Vec3::new(0.5, -0.7, 0.3);
    let (mut studio, camera) = head_on();
    lit_by(
        &mut studio,
        EnvironmentMap::from_fn(128, |way| Vec3::splat(0.4 * (1.0 + slope.dot(way)))),
    );
    let ball = studio.spawn(Transform::default());
    for (material, share) in [(pbr(1.0, 0.0), 2.0 / 3.0), (pbr(0.0, 1.0), 1.0)] {
        let sphere = made_of(&mut studio, Shape::Sphere, material);
        studio.world().insert(ball, sphere.with_size(6.0)).unwrap();
        for way in
            Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([Vec3::ONE.normalize()])
        {
            let mut eye = Transform::default().with_position(way * 10.0);
            eye.set_quat(glam::DQuat::from_rotation_arc(DVec3::Z, way.as_dvec3().normalize()));
            studio.world().insert(camera, eye).unwrap();
            let expected = encoded(0.4 * (1.0 + share * f64::from(slope.dot(way))));
            let [seen, ..] = middle(&studio.shoot());
            assert!(seen.abs_diff(expected) <= 2, "{seen} from {way}, not {expected}");
        }
    }
}

#[test]
fn a_sun_of_a_few_pixels_gives_all_its_light_and_no_blotches() {
    let (mut studio, _) = head_on();
    // Its solid angle is 2π(1 - cos), so this is an irradiance of π/2.
    let sun = |way: Vec3| Vec3::splat(if way.z > 0.9995 { 0.25 / 0.0005 } else { 0.0 });
    lit_by(&mut studio, EnvironmentMap::from_fn(1024, sun));
    let ball = made_of(&mut studio, Shape::Sphere, pbr(1.0, 0.0));
    studio.spawn((Transform::default(), ball.with_size(6.0)));
    let image = studio.shoot();
    for (x, y) in [(0, 0), (15, 0), (-15, 0), (0, 20), (14, 14), (-12, -20)] {
        let cosine = (1.0 - f64::from(x * x + y * y) / 900.0).sqrt();
        let (seen, expected) =
            (image.pixel((32 + x) as u32, (32 + y) as u32)[0], encoded(0.5 * cosine));
        assert!(seen.abs_diff(expected) <= 4, "{seen} at {x}, {y}, not {expected}");
    }
}

#[test]
fn the_background_turns_with_the_camera_and_has_an_intensity_of_its_own() {
    let mut studio = Studio::untoned();
    let camera = studio.spawn((Transform::default(), Camera::default().with_fov(90.0)));
    let sky = lit_by(&mut studio, EnvironmentMap::from_fn(256, |way| way * 0.5 + 0.5));
    assert_eq!(middle(&studio.shoot()), [0; 3]);
    studio.edit::<Environment>(sky, |it| {
        (it.show_as_background, it.background_intensity, it.intensity) = (true, 0.5, 9.0);
    });
    let color = |way: DVec3| (way.normalize() * 0.25 + 0.25).to_array().map(encoded);
    for yaw in [0.3, PI / 2.0 + 0.3, 4.0] {
        let eye = turned(at(1e7, 0.0, 0.0), 0.0, yaw, 0.0);
        studio.world().insert(camera, eye).unwrap();
        let [red, green, blue, _] = studio.shoot().pixel(45, 6);
        assert_near([red, green, blue], color(eye.quat() * DVec3::new(0.4, 0.8, -1.0)));
    }
}

#[test]
fn a_map_is_filtered_once_and_again_when_it_changes() {
    let (mut studio, _) = head_on();
    let sky = lit_by(&mut studio, EnvironmentMap::from_fn(1, |_| Vec3::X));
    let ball = made_of(&mut studio, Shape::Sphere, pbr(1.0, 0.0));
    studio.spawn((Transform::default(), ball));
    assert_near(middle(&studio.shoot()), [255, 0, 0]);
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0));
    supply(&mut studio, "sky", EnvironmentMap::from_fn(1, |_| Vec3::Y));
    assert_near(middle(&studio.shoot()), [0, 255, 0]);
    studio.world().set_active(sky, false).unwrap();
    assert_eq!(middle(&studio.shoot()), [0; 3]);
}

#[test]
fn golden_metal_and_paint_under_each_setting() {
    let mut studio = Studio::new();
    studio.size = PixelSize::new(260, 130);
    studio.spawn((at(0.0, 0.0, 4.2), Camera::default().with_fov(40.0)));
    for step in 0..5 {
        let (x, roughness) = (f64::from(step) * 1.1 - 2.2, f64::from(step) / 4.0);
        let paint = pbr(roughness, 0.0).with_color(Color::rgb(0xc03020));
        for (y, material) in [(0.6, pbr(roughness, 1.0)), (-0.6, paint)] {
            let ball = made_of(&mut studio, Shape::Sphere, material);
            studio.spawn((at(x, y, 0.0), ball));
        }
    }
    let plain = Environment::new(supply(&mut studio, "sky", outdoors()));
    let shown = plain.clone().with_show_as_background(true);
    let variants = [
        plain,
        shown.clone(),
        shown.clone().with_intensity(0.3),
        shown.clone().with_background_intensity(0.3),
        shown.clone().with_background_blurriness(0.25),
        shown.with_background_blurriness(0.8),
    ];
    assert_sheet("environment", 2, &series(&mut studio, variants));
}
