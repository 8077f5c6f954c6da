use glam::DVec2;
use modoki_ecs::ChildOf;
use modoki_paint::{Camera2D, DebugLines2D, Rect, SortByY};
use modoki_transform::__private::PreviousPoses;

use super::*;
use crate::plan::View;

fn village(center: DVec2) -> Image {
    let mut stage = Stage::new(192, 112);
    let field = stage.add(SortByY, center.x, center.y);
    for (x, y, color) in [(-2.0, 14.0, 0x50b050), (-22.0, -2.0, 0x40a0f0), (8.0, 4.0, 0xe05040)] {
        let tree = shape(Sprite::Triangle, color, 16.0, 14.0).with_pivot([0.5, 1.0]);
        stage.add((tree, ChildOf(field)), x, y);
    }
    let camera = Camera2D::default().with_reference_size([96.0, 56.0]).with_zoom(0.9);
    let camera = stage.add((camera, ChildOf(field)), 0.0, -4.0);
    stage.world().get_mut::<Transform>(camera).unwrap().rotation.z = 0.2;
    stage.app.tick();
    let mut lines = stage.world().resource_mut::<DebugLines2D>().unwrap();
    lines
        .pen(Color::WHITE)
        .circle(center + dvec2(34.0, 0.0), 10.0)
        .line(center, center + DVec2::X * 1e12);
    lines.pen(Color::rgb(0xf0d040)).rect(Rect::new(center.x - 18.0, center.y - 14.0, 32.0, 28.0));
    stage.draw()
}

#[test]
fn a_camera_sorting_by_y_and_debug_lines_look_right_however_far_from_the_origin() {
    assert_golden(&village(DVec2::splat(3e10)), "camera");
    assert_golden(&village(DVec2::ZERO), "camera");
}

#[test]
fn what_is_out_of_view_is_culled_and_a_short_pan_uploads_only_the_view() {
    let mut stage = Stage::new(100, 20);
    for at in 0..1000 {
        stage.add(square(if at == 500 { GREEN } else { RED }, 4.0), f64::from(at * 10), 0.0);
    }
    stage.add(shape(Sprite::Square, BLUE, 9e3, 1.0).with_pivot([0.0, 0.5]), -900.0, 8.0);
    let camera = stage.add(Camera2D::default(), 200.0, 0.0);
    stage.frame();
    assert!((11..20).contains(&stage.kept().scene.batches.instances.len()));

    stage.world().get_mut::<Transform>(camera).unwrap().position.x += 5.0;
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, size_of::<View>() as u64);
    stage.world().get_mut::<Transform>(camera).unwrap().position.x = 4947.0;
    assert_pixels(&stage.frame(), &[(99, 10, GREEN), (92, 10, RED), (50, 18, BLUE)]);
}

#[test]
fn sprites_and_cameras_are_drawn_between_two_ticks() {
    let mut stage = Stage::new(40, 4);
    let runner = stage.add(square(RED, 1.0), 0.0, 0.0);
    let camera = stage.add(Camera2D::default(), 0.0, 0.0);
    stage.frame();
    PreviousPoses::keep(stage.world());
    stage.world().get_mut::<Transform>(runner).unwrap().position.x = 20.0;
    stage.world().get_mut::<Transform>(camera).unwrap().position.x = 4.0;
    stage.app.tick();
    PreviousPoses::end_tick(stage.world(), true);
    for (fraction, x) in [(0.0, 20), (0.25, 24), (0.75, 32), (1.0, 36)] {
        stage.compositor.set_tick_fraction(fraction);
        assert_pixels(
            &stage.draw(),
            &[(x - 2, 2, BLACK), (x - 1, 2, RED), (x, 2, RED), (x + 1, 2, BLACK)],
        );
    }
}
