//! Fog, debug lines, a view of the renderer's own, and frames between ticks.

use modoki_ecs::{ChildOf, ResMut};
use modoki_frame::{IntoSystemConfig, Priority};
use modoki_gpu::Compositor;
use modoki_model::{DebugLines3D, Fog, View3D};
use modoki_transform::__private::PreviousPoses;

use super::props::*;
use super::*;

#[test]
fn each_fog_follows_its_formula_at_the_origin_and_far_from_it() {
    for height in [0.0, 1e7] {
        let mut studio = Studio::untoned();
        studio.spawn((at(0.0, height, 10.0), Camera::default().with_clear_color(Color::rgb(0xff))));
        let wall = studio.primitive(Shape::Plane, unlit(0x000000));
        studio.spawn((at(0.0, height, 0.0), wall));
        let holder = studio.spawn((Fog::default(),));
        for (fog, share) in [
            (Fog::default().with_near(0.0).with_far(1.0), 0.0),
            (Fog::linear(5.0, 25.0), 0.25 * 0.25 * (3.0 - 0.5)),
            (Fog::linear(2.0, 2.0), 1.0),
            (Fog::exponential(0.05), 1.0 - (-0.25f64).exp()),
            (Fog::below(height + 2.0, 0.05), 1.0 - (-1f64).exp()),
            (Fog::below(height - 2.0, 0.05), 0.0),
        ] {
            studio.world().insert(holder, fog.with_color(Color::WHITE)).unwrap();
            let image = studio.shoot();
            assert_near(middle(&image), [encoded(share); 3]);
            assert_eq!(rgb_at(&image, 0, 0), [0, 0, 255], "the background has none");
        }
    }
}

#[test]
fn lines_hide_behind_meshes_unless_on_top_and_need_no_mesh() {
    let mut studio = Studio::head_on();
    studio.settings(|settings| settings.antialias = false);
    let draw = |mut lines: ResMut<DebugLines3D>| {
        let across = |y, z| [-1e12, 1e12].map(|x| DVec3::new(x, y, z));
        let row = 2.0 / 65.0;
        lines.pen(Color::rgb(0xff0000)).polyline(across(0.0, -1.0));
        lines.pen(Color::rgb(0x00ff00)).on_top().polyline(across(5.0 * row, -1.0));
        lines.pen(Color::rgb(0x0000ff)).polyline(across(-5.0 * row, 0.0));
        lines.pen(Color::WHITE).line(DVec3::NAN, DVec3::ZERO).line(DVec3::ZERO, DVec3::INFINITY);
    };
    studio.app.add_system(Priority::GAME, draw.named("draw"));
    let column = |image: &Image| [32, 27, 37].map(|y| rgb_at(image, 32, y));
    assert_eq!(column(&studio.shoot()), [[255, 0, 0], [0, 255, 0], [0, 0, 255]]);
    studio.shoot();
    assert_eq!((studio.stats.draw_calls, studio.stats.bytes_uploaded), (1, 0), "the same lines");

    studio.backdrop(unlit(0x000000));
    assert_eq!(column(&studio.shoot()), [[0; 3], [0, 255, 0], [0, 0, 255]]);
    studio.app.remove_system("draw");
    assert_eq!(column(&studio.shoot()), [[0; 3]; 3]);
}

#[test]
fn a_second_renderer_has_its_own_view_and_lines_and_misses_no_change() {
    let mut studio = Studio::head_on();
    let cube = studio.primitive(Shape::Cube, unlit(0xff0000));
    let cube = studio.spawn((at(0.0, 0.0, 0.0), cube));
    let (mut editor, mut view) = (Renderer3D::new(), View3D::default());
    (view.position, view.rotation) = (DVec3::new(5.0, 0.0, 10.0), Default::default());
    view.camera.clear_color = Color::rgb(0x0000ff);
    editor.set_view(view);
    editor
        .lines_mut()
        .pen(Color::rgb(0x00ff00))
        .line(DVec3::new(5.0, 1.0, 0.0), DVec3::new(5.0, 9.0, 0.0));

    for (in_game, in_editor) in [([255, 0, 0], [0, 0, 255]), ([0; 3], [255, 0, 0])] {
        let game = studio.shoot();
        let (edited, _) =
            testing::render(&studio.gpu, &mut editor, studio.app.world(), studio.size);
        assert_eq!((middle(&game), middle(&edited)), (in_game, in_editor));
        assert!(game.pixel(32, 5)[1] == 0 && edited.pixel(32, 5)[1] > 200);
        studio.shift(cube, [5.0, 0.0, 0.0]);
    }
}

#[test]
fn between_ticks_meshes_cameras_and_lights_are_part_of_the_way() {
    let build = |along: f64| {
        let mut studio = Studio::untoned();
        let rig = studio.spawn((at(0.0, along, 0.0),));
        studio.spawn((at(0.0, 0.0, 8.0), Camera::default(), ChildOf(rig)));
        studio.spawn((at(0.0, 0.0, 2.0), Light::point(9.0), ChildOf(rig)));
        let ball = studio.spawn((at(along, 0.0, 0.0), shape(Shape::Sphere, 0xffffff)));
        studio.shoot();
        (studio, rig, ball)
    };
    let (mut studio, rig, ball) = build(0.0);
    let mut compositor = Compositor::new(&studio.gpu);
    let mut frame_at = |studio: &mut Studio, fraction| {
        compositor.set_tick_fraction(fraction);
        compositor.begin_frame(studio.size, 1.0).unwrap();
        compositor.draw(&mut studio.renderer, studio.app.world()).unwrap();
        compositor.read_back().unwrap()
    };
    let tick = |studio: &mut Studio| {
        PreviousPoses::keep(studio.world());
        studio.app.tick();
        PreviousPoses::end_tick(studio.world(), true);
    };
    studio.shift(rig, [0.0, 1.0, 0.0]);
    studio.shift(ball, [1.0, 0.0, 0.0]);
    tick(&mut studio);
    for fraction in [0.25, 0.5] {
        assert_eq!(frame_at(&mut studio, fraction), build(fraction).0.shoot());
    }
    // They have come to rest, though the last frame showed them on the way.
    tick(&mut studio);
    assert_eq!(frame_at(&mut studio, 0.1), build(1.0).0.shoot());
}
