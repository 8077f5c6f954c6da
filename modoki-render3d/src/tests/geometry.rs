use modoki_ecs::ChildOf;
use modoki_gpu::__private::GpuExt;

use super::*;

fn lit_studio(offset: DVec3) -> (Studio, Entity) {
    let mut studio = Studio::new();
    let stage = studio.spawn((Transform::default().with_position(offset),));
    studio.spawn((at(0.0, 0.0, 4.0), Camera::default(), ChildOf(stage)));
    studio.spawn((at(1.0, 2.0, 3.0), Light::point(30.0), ChildOf(stage)));
    studio.spawn((Light::ambient(0.5),));
    (studio, stage)
}

fn portrait(mesh: Shape, transform: Transform) -> Image {
    let (mut studio, _) = lit_studio(DVec3::ZERO);
    studio.spawn((transform, shape(mesh, 0x40a0e0)));
    studio.shoot()
}

#[test]
fn a_mirrored_cube_looks_like_a_plain_one() {
    let tilted = turned(at(0.0, 0.0, 0.0), 0.5, 0.6, 0.0);
    let plain = portrait(Shape::Cube, tilted);
    assert!(middle(&plain)[2] > 100);
    for scale in [[-1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [-1.0; 3]] {
        let mirrored = portrait(Shape::Cube, tilted.with_scale(scale));
        assert!(differing(&plain, &mirrored, 2) <= 2, "{scale:?}");
    }
}

#[test]
fn a_slope_under_uneven_scale_is_lit_like_the_same_slope_without() {
    // Squashing a slope of 45 degrees to a quarter of its depth leaves a slope of 1 in 4.
    let (mut studio, _) = lit_studio(DVec3::ZERO);
    let squash = studio.spawn((at(0.0, 0.0, 0.0).with_scale(DVec3::new(1.0, 1.0, 0.25)),));
    let slope = |angle| turned(at(0.0, 0.0, 0.0), 0.0, angle, 0.0);
    studio.spawn((slope(FRAC_PI_2 / 2.0), shape(Shape::Plane, 0x40a0e0), ChildOf(squash)));
    assert_near(middle(&studio.shoot()), middle(&portrait(Shape::Plane, slope(0.25f64.atan()))));
}

#[test]
fn a_cube_squashed_flat_is_lit_like_a_plane() {
    let flat = portrait(Shape::Cube, at(0.0, 0.0, 0.0).with_scale(DVec3::new(1.0, 1.0, 0.0)));
    assert_eq!(differing(&flat, &portrait(Shape::Plane, at(0.0, 0.0, 0.0)), 1), 0);
}

#[test]
fn a_scene_ten_thousand_kilometres_out_looks_as_it_does_at_the_origin() {
    let (mut studio, stage) = lit_studio(DVec3::ZERO);
    studio.spawn((
        turned(at(0.13, 0.21, 0.0), 0.5, 0.6, 0.0),
        shape(Shape::Torus, 0xe0a040),
        ChildOf(stage),
    ));
    let near = studio.shoot();
    assert!(near.pixels().iter().filter(|pixel| pixel[0] > 100).count() > 200);
    studio.shift(stage, [1e7 + 0.3, -1e7, 1e7 + 0.6]);
    assert!(differing(&near, &studio.shoot(), 2) <= 2);
}

#[test]
fn the_nearer_of_two_close_and_distant_surfaces_wins_in_either_order() {
    // OpenGL's depth runs from -1 to 1, which throws away what reversing it gains.
    let is_gl = testing::gpu().adapter().get_info().backend == wgpu::Backend::Gl;
    let gap = if is_gl { 0.25 } else { 0.01 };
    for order in [[0.0, gap], [gap, 0.0]] {
        let mut studio = Studio::untoned();
        studio.spawn((at(0.0, 0.0, 400.0), Camera::default()));
        studio.spawn((Light::ambient(9.0),));
        for z in order {
            let color = if z > 0.0 { 0x00ff00 } else { 0xff0000 };
            studio.spawn((at(0.0, 0.0, z), shape(Shape::Plane, color).with_size(50.0)));
        }
        assert_eq!(middle(&studio.shoot()), [0, 255, 0]);
    }
}

#[test]
fn size_and_visibility_are_not_passed_to_children() {
    let (mut studio, _) = lit_studio(DVec3::ZERO);
    let hidden = shape(Shape::Cube, 0xff0000).with_size(3.0).with_visible(false);
    let parent = studio.spawn((at(0.0, 0.0, 0.0), hidden));
    studio.spawn((at(0.2, 0.0, 0.0), shape(Shape::Cone, 0x40a0e0), ChildOf(parent)));
    let image = studio.shoot();
    assert!(middle(&image)[2] > 50);
    assert_eq!(image, portrait(Shape::Cone, at(0.2, 0.0, 0.0)));
}
