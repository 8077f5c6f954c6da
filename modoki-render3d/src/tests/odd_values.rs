use modoki_ecs::Named;

use super::*;

/// A camera, a sun and a cube on a floor, already drawn once.
fn scene() -> (Studio, [Entity; 3], Image) {
    let mut studio = Studio::new();
    let camera = studio.spawn((turned(at(0.0, 3.0, 6.0), -0.45, 0.0, 0.0), Camera::default()));
    let sun = studio.spawn((
        turned(at(0.0, 0.0, 0.0), -0.9, 0.6, 0.0),
        Light::directional(1.0).with_cast_shadow(true),
    ));
    let cube = studio.spawn((at(0.0, 0.5, 0.0), shape(Shape::Cube, 0xe04040), Named::new("Crate")));
    studio.spawn((downward(0.0, 0.0, 0.0), shape(Shape::Plane, 0xffffff).with_size(5.0)));
    let image = studio.shoot();
    assert!(middle(&image)[0] > 50);
    (studio, [camera, sun, cube], image)
}

#[test]
fn numbers_that_make_no_sense_draw_as_the_defaults_do() {
    let (mut studio, [camera, sun, cube], usual) = scene();
    studio.edit::<Camera>(camera, |it| (it.fov, it.near, it.far) = (0.0, 9.0, 2.0));
    studio.edit::<Light>(sun, |it| {
        (it.intensity, it.target.x, it.shadow_bias) = (f64::NAN, f64::INFINITY, f64::NAN);
        (it.shadow_map_size, it.shadow_camera_size, it.shadow_radius) = (0, 0.0, -1.0);
    });
    studio.edit::<Renderable3DPrimitive>(cube, |it| it.size = f64::NAN);
    studio.settings(|settings| settings.exposure = f64::NAN);
    for entity in [camera, sun] {
        studio.edit::<Transform>(entity, |transform| transform.scale = DVec3::ZERO);
    }
    assert_eq!(differing(&usual, &studio.shoot(), 1), 0);
    assert_eq!(studio.warnings().len(), 10, "{:#?}", studio.warnings());
}

#[test]
fn a_mesh_beyond_the_range_of_f32_is_left_out_with_one_warning() {
    let (mut studio, [.., cube], _) = scene();
    studio.world().set_active(cube, false).unwrap();
    let without = studio.shoot();
    studio.world().set_active(cube, true).unwrap();
    for scale in [1e60, 1e70] {
        studio.edit::<Transform>(cube, |transform| transform.scale.x = scale);
        assert_eq!(studio.shoot(), without);
    }
    let warnings = studio.warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("Crate")), "{warnings:?}");
}

#[test]
fn poses_of_any_size_are_survived_and_forgotten() {
    let (mut studio, entities, usual) = scene();
    let spot = Light::spot(1.0).with_cast_shadow(true).with_shadow_map_size(16).with_angle(0.0);
    let spot = studio.spawn((at(0.0, -1.0, 0.0), spot.with_distance(1e-30)));
    for entity in entities.into_iter().chain([spot]) {
        let original = *studio.world().get::<Transform>(entity).unwrap();
        for odd in [f64::NAN, f64::INFINITY, 1e300, 1e17, 0.0].map(DVec3::splat) {
            for transform in [original.with_position(odd), original.with_scale(odd)] {
                studio.world().insert(entity, transform).unwrap();
                studio.shoot();
            }
        }
        studio.world().insert(entity, original).unwrap();
        assert!(differing(&usual, &studio.shoot(), 2) <= 2);
    }
}
