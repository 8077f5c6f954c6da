use super::*;

const SHAPES: [(Shape, u32); 7] = [
    (Shape::Cube, 0xd94f30),
    (Shape::Sphere, 0xf0c040),
    (Shape::Cylinder, 0x58b060),
    (Shape::Cone, 0x3888e0),
    (Shape::Torus, 0xa060d0),
    (Shape::Capsule, 0xf0f0f0),
    (Shape::Plane, 0x30c0b0),
];

/// Six shapes in a ring around the cube, on a slab.
fn ring_of_shapes(camera: Camera) -> Studio {
    let mut studio = Studio::new();
    studio.size = PixelSize::new(240, 160);
    let camera = camera.with_clear_color(Color::rgb(0x384058));
    studio.spawn((turned(at(0.0, 6.0, 8.0), -0.62, 0.0, 0.0), camera));
    studio.spawn((
        at(0.0, -0.2, 0.0).with_scale(DVec3::new(7.0, 0.4, 5.5)),
        shape(Shape::Cube, 0xa0a0a0),
    ));
    for (index, (mesh, color)) in SHAPES.into_iter().enumerate() {
        let (radius, angle) = (index.min(1) as f64 * 2.0, index as f64 * 1.047 - 0.5);
        let place = at(1.2 * radius * angle.sin(), 0.7, 0.9 * radius * angle.cos());
        studio.spawn((turned(place, 0.0, 0.5, 0.0), shape(mesh, color)));
    }
    studio
}

#[track_caller]
pub(super) fn assert_golden(mut studio: Studio, name: &str) {
    let path = format!("{}/goldens/{name}.png", env!("CARGO_MANIFEST_DIR"));
    testing::assert_matches_golden(&studio.shoot(), path);
}

#[test]
fn every_shape_in_sunlight() {
    let mut studio = ring_of_shapes(Camera::default());
    studio.spawn((Light::ambient(0.6),));
    studio.spawn((sun(0.7, -1.0, -0.6).with_cast_shadow(true),));
    assert_golden(studio, "sunlight");
}

#[test]
fn lamps_and_a_spot_light_through_an_orthographic_camera() {
    let camera = Camera::default().with_projection(Projection::Orthographic).with_ortho_size(2.6);
    let mut studio = ring_of_shapes(camera);
    studio.settings(|settings| settings.tone_mapping = ToneMapping::AgX);
    let spot = Light::spot(120.0).with_penumbra(0.4).with_cast_shadow(true);
    studio.spawn((at(-3.0, 4.0, 2.0), spot.with_target(DVec3::new(-0.8, 0.0, 0.0))));
    studio.spawn((at(2.2, 1.0, 1.8), Light::point(6.0).with_color(Color::rgb(0x4080ff))));
    let red = Light::point(9.0).with_color(Color::rgb(0xff5020)).with_distance(2.5);
    studio.spawn((at(2.6, 1.2, -1.6), red));
    assert_golden(studio, "lamps");
}
