use std::f64::consts::PI;

use glam::{DVec2, dvec3};
use modoki_gpu::__private::GpuExt;
use modoki_paint::{BlendMode, Canvas2D, ScaleMode};

use super::*;
use crate::scene::Instance;

fn pose(stage: &mut Stage, entity: Entity, turn: f64, scale: DVec2) {
    let mut transform = stage.world().get_mut::<Transform>(entity).unwrap();
    (transform.rotation.z, transform.scale) = (turn, scale.extend(1.0));
}

#[test]
fn shapes_pivots_flips_and_inherited_poses_look_right() {
    let mut stage = Stage::new(192, 96);
    stage.add(shape(Sprite::Square, 0x203048, 96.0, 48.0), 96.0, 48.0);
    stage.add(shape(Sprite::Circle, 0xe05040, 16.0, 16.0), 24.0, 24.0);
    let ellipse = stage.add(shape(Sprite::Unset, 0x40a0f0, 22.0, 9.0), 72.0, 24.0);
    pose(&mut stage, ellipse, 0.5, DVec2::ONE);
    let triangle = shape(Sprite::Triangle, 0x50b050, 12.0, 10.0).with_pivot(dvec2(0.0, 1.0));
    stage.add(triangle.clone(), 144.0, 26.0);
    stage.add(triangle.with_flip_x(true).with_flip_y(true).with_opacity(0.5), 144.0, 26.0);

    let arm = stage.add(shape(Sprite::Square, 0xf0b030, 16.0, 3.0), 36.0, 70.0);
    pose(&mut stage, arm, -0.3, dvec2(1.5, 1.5));
    let hand = stage.add(shape(Sprite::Triangle, WHITE, 6.0, 6.0), 20.0, 0.0);
    pose(&mut stage, hand, PI / 2.0, DVec2::ONE);
    stage.world().set_parent(hand, arm).unwrap();

    let stretcher = stage.world().spawn(Transform::from_xyz(136.0, 72.0, 0.0));
    pose(&mut stage, stretcher, 0.0, dvec2(3.0, 1.0));
    let sheared = stage.add(square(0xa060d0, 10.0), 0.0, 0.0);
    pose(&mut stage, sheared, 0.4, DVec2::ONE);
    stage.world().set_parent(sheared, stretcher).unwrap();
    assert_golden(&stage.frame(), "shapes");
}

#[test]
fn an_edge_is_sharp_on_a_pixel_boundary_and_shared_between_them() {
    let mut stage = Stage::new(16, 16);
    stage.add(square(WHITE, 4.0), 8.25, 8.0);
    let expected =
        [(8, 3, BLACK), (8, 4, WHITE), (4, 8, 0xbfbfbf), (12, 8, 0x404040), (13, 8, BLACK)];
    assert_pixels(&stage.frame(), &expected);
}

#[test]
fn each_shape_inks_its_true_area() {
    let mut stage = Stage::new(64, 64);
    for (renderable, area) in [
        (shape(Sprite::Square, RED, 20.0, 10.0), 800.0),
        (shape(Sprite::Circle, RED, 20.0, 10.0), 200.0 * PI),
        (shape(Sprite::Triangle, RED, 20.0, -10.0), 400.0),
        (shape(Sprite::Square, RED, 25.0, 0.2), 20.0),
    ] {
        let entity = stage.add(renderable, 32.3, 31.6);
        pose(&mut stage, entity, 0.7, DVec2::ONE);
        let inked = red_area(&stage.frame());
        assert!((inked - area).abs() < 1.5, "{inked} is not {area}");
        stage.world().despawn(entity);
    }
}

#[test]
fn blend_modes_work_on_srgb_values() {
    let mut stage = Stage::new(4, 4);
    stage.add(square(0x4080c0, 9.0), 2.0, 2.0);
    let over = stage.add(square(0x808080, 9.0), 2.0, 2.0);
    for (mode, opaque, half) in [
        (BlendMode::Normal, 0x808080, 0x6080a0),
        (BlendMode::Add, 0xc0ffff, 0x80c0ff),
        (BlendMode::Multiply, 0x204060, 0x306090),
        (BlendMode::Screen, 0xa0c0e0, 0x70a0d0),
    ] {
        for (opacity, expected) in [(1.0, opaque), (0.5, half)] {
            let mut renderable = stage.world().get_mut::<Renderable2D>(over).unwrap();
            (renderable.blend_mode, renderable.opacity) = (mode, opacity);
            assert_pixels(&stage.frame(), &[(2, 2, expected)]);
        }
    }
}

#[test]
fn the_picture_follows_order_visibility_activity_and_moves() {
    let mut stage = Stage::new(16, 8);
    let red = stage.add(square(RED, 2.0), 4.0, 4.0);
    let green = stage.add(square(GREEN, 2.0), 4.0, 4.0);
    assert_pixels(&stage.frame(), &[(4, 4, GREEN)]);
    stage.world().get_mut::<Renderable2D>(red).unwrap().order_in_layer = 1;
    assert_pixels(&stage.frame(), &[(4, 4, RED)]);
    stage.world().get_mut::<Transform>(red).unwrap().position = dvec3(12.0, 4.0, -5.0);
    assert_pixels(&stage.frame(), &[(4, 4, GREEN), (12, 4, RED)]);
    stage.world().set_active(red, false).unwrap();
    stage.world().get_mut::<Renderable2D>(green).unwrap().visible = false;
    assert_pixels(&stage.frame(), &[(4, 4, BLACK), (12, 4, BLACK)]);
    stage.world().set_active(red, true).unwrap();
    assert_pixels(&stage.frame(), &[(12, 4, RED)]);
    stage.world().remove::<Transform>(red);
    assert_pixels(&stage.frame(), &[(12, 4, BLACK)]);
}

#[test]
fn the_window_counts_logical_pixels() {
    let mut stage = Stage::new(30, 30);
    stage.scale = 1.5;
    stage.add(square(RED, 2.0), 10.0, 10.0);
    assert_pixels(
        &stage.frame(),
        &[(11, 15, BLACK), (12, 12, RED), (17, 17, RED), (18, 15, BLACK)],
    );
}

#[test]
fn a_canvas_outside_the_ui_fills_the_window_and_fill_keeps_shapes_even() {
    let mut stage = Stage::new(80, 20);
    let canvas = Canvas2D::default().with_reference_size(dvec2(10.0, 10.0));
    let canvas = stage.world().spawn(canvas.with_scale_mode(ScaleMode::Fill));
    let dot = stage.add(square(RED, 1.0).with_pivot(DVec2::ZERO), 2.0, 2.0);
    stage.world().set_parent(dot, canvas).unwrap();
    let image = stage.frame();
    assert_pixels(&image, &[(16, 4, RED), (19, 7, RED)]);
    assert_eq!(red_area(&image), 16.0);

    stage.world().get_mut::<Canvas2D>(canvas).unwrap().scale_mode = ScaleMode::Contain;
    assert_pixels(&stage.frame(), &[(16, 4, BLACK), (34, 4, RED), (37, 7, RED)]);
}

#[test]
fn many_shapes_take_one_draw_and_only_what_changed_is_uploaded() {
    let mut stage = Stage::new(32, 32);
    let shapes: Vec<Entity> = (0..1000)
        .map(|index| {
            let sprite = [Sprite::Circle, Sprite::Square, Sprite::Triangle][index % 3].clone();
            let mode = [BlendMode::Normal, BlendMode::Add][index % 2];
            stage.add(shape(sprite, RED, 1.0, 1.0).with_blend_mode(mode), (index % 32) as f64, 9.0)
        })
        .collect();
    let instance = size_of::<Instance>() as u64;
    let first = stage.stats_of_next_frame();
    assert!(first.draw_calls == 1 && first.bytes_uploaded >= 1000 * instance, "{first:?}");
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);

    stage.world().spawn(Transform::from_xyz(1.0, 2.0, 3.0));
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);
    stage.world().get_mut::<Transform>(shapes[500]).unwrap().position.y = 20.0;
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, instance);
    stage.world().get_mut::<Renderable2D>(shapes[7]).unwrap().color = Color::rgb(BLUE);
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, instance);
    stage.add(square(GREEN, 1.0), 5.0, 5.0);
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, instance);
}

#[test]
fn a_run_too_long_for_one_software_pass_is_drawn_whole_and_in_order() {
    let mut stage = Stage::new(100, 50);
    for at in 0..10_000_u32 {
        let color = if at < 5000 { GREEN } else { RED };
        stage.add(square(color, 0.5), f64::from(at % 100) + 0.5, f64::from(at / 100 % 50) + 0.5);
    }
    assert!(stage.frame().pixels().iter().all(|&pixel| pixel == [255, 0, 0, 255]));
    let is_software = GPU.adapter().get_info().device_type == wgpu::DeviceType::Cpu;
    assert_eq!(stage.compositor.stats().draw_calls, if is_software { 3 } else { 1 });
}

#[test]
fn a_small_shape_drawn_as_one_triangle_keeps_its_area() {
    for (half_size, turn) in [(0.5, 0.0), (1.0, 0.0), (1.5, 0.0), (1.25, 0.7)] {
        let mut stage = Stage::new(12, 12);
        let speck = stage.add(square(RED, half_size), 6.3, 5.6);
        pose(&mut stage, speck, turn, DVec2::ONE);
        let share = red_area(&stage.frame()) / (4.0 * half_size * half_size);
        assert!((share - 1.0).abs() < 0.04, "{share} of a square of half size {half_size}");
    }
}

#[test]
fn a_scene_swap_replaces_the_shapes() {
    let mut stage = Stage::new(8, 4);
    stage.add(square(RED, 2.0), 2.0, 2.0);
    stage.frame();
    let mut next = stage.world().staging();
    next.spawn((square(GREEN, 2.0), Transform::from_xyz(6.0, 2.0, 0.0)));
    stage.world().swap(next);
    assert_pixels(&stage.frame(), &[(2, 2, BLACK), (6, 2, GREEN)]);
}

#[test]
fn what_cannot_be_drawn_says_why() {
    let mut stage = Stage::new(4, 4);
    stage.world().spawn(square(RED, 9.0));
    stage.add(shape(Sprite::Collider, RED, 9.0, 9.0), 2.0, 2.0);
    assert_eq!(red_area(&stage.frame()), 0.0);
    let warnings = stage.world().warnings().to_vec().join("\n");
    assert!(warnings.contains("needs a Transform"), "{warnings}");
}

#[test]
fn odd_numbers_spoil_no_other_shape() {
    let mut stage = Stage::new(16, 16);
    for odd in ODD_NUMBERS {
        for sprite in [Sprite::Circle, Sprite::Square, Sprite::Triangle] {
            let plain = shape(sprite, RED, 3.0, 3.0);
            stage.add(plain.clone().with_half_size(dvec2(odd, 3.0)), 8.0, 8.0);
            stage.add(plain.clone().with_pivot(dvec2(odd, odd)).with_opacity(odd), 8.0, 8.0);
            stage.add(plain.clone(), odd, 8.0);
            let scaled = stage.add(plain, 8.0, 8.0);
            pose(&mut stage, scaled, 0.3, DVec2::splat(odd));
        }
    }
    stage.add(square(GREEN, 2.0), 8.0, 8.0);
    assert_pixels(&stage.frame(), &[(8, 8, GREEN)]);
}
