use modoki_ecs::Color;
use modoki_frame::Rng;

use super::*;
use crate::clip::{Clip, RoundedRect};
use crate::display_list::{Content, DisplayItem, DisplayList};
use crate::paint_order::PaintOrder;

#[track_caller]
fn assert_outline(drawn: impl Bundle, inside: &[[f64; 2]], outside: &[[f64; 2]]) {
    let mut app = app();
    let entity = spawn(&mut app, drawn, 100.0, 100.0);
    app.tick();
    for (points, expected) in [(inside, Some(entity)), (outside, None)] {
        for &point in points {
            assert_eq!(pick(app.world(), DVec2::from(point) + 100.0), expected, "{point:?}");
        }
    }
}

#[test]
fn each_kind_is_picked_within_its_outline() {
    assert_outline(
        square().with_pivot([0.0, 0.0]).with_flip_x(true),
        &[[-39.0, 39.0]],
        &[[1.0, 1.0]],
    );
    assert_outline(Renderable2D::new(Sprite::Circle), &[[13.0, 13.0]], &[[15.0, 15.0]]);
    assert_outline(Renderable2D::new(Sprite::Triangle), &[[18.0, 19.0]], &[[5.0, -15.0]]);
    assert_outline(square().with_visible(false), &[], &[[0.0, 0.0]]);
    assert_outline(
        Text2D::new("Wide").with_anchor([0.0, 0.5]),
        &[[60.0, 15.0]],
        &[[-2.0, 0.0], [60.0, 25.0]],
    );

    let frame: PathData = "M0 0 H30 V30 H0 M10 10 H20 V20 H10".parse().unwrap();
    let filled = Path2D::filled(frame.clone(), Color::WHITE);
    assert_outline(filled.clone(), &[[5.0, 15.0], [15.0, 15.0]], &[[31.0, 15.0]]);
    assert_outline(filled.with_fill_rule(FillRule::EvenOdd), &[[5.0, 15.0]], &[[15.0, 15.0]]);
    assert_outline(
        Path2D::stroked(frame, Color::WHITE, 4.0),
        &[[31.0, 15.0]],
        &[[0.0, 15.0], [25.0, 15.0]],
    );
}

#[test]
fn the_box_of_a_collider_sprite_is_that_of_its_shape() {
    let mut app = app();
    let shape = Path2D::filled("M-400 -5 H400 V5 H-400 Z".parse().unwrap(), Color::WHITE);
    let drawn = (Renderable2D::new(Sprite::Collider), crate::path::ColliderPath(shape));
    let floor = spawn(&mut app, drawn, 0.0, 0.0);
    let expected = Rect::from_corners(dvec2(-400.0, -5.0), dvec2(400.0, 5.0));
    assert_eq!(crate::extent::own_box(app.world(), floor), Some(expected));
}

#[test]
fn the_pick_is_what_is_painted_last_in_any_hierarchy() {
    for seed in 0..40 {
        let (mut app, mut rng) = (app(), Rng::new(seed));
        let mut entities = Vec::new();
        for _ in 0..25 {
            let layer = i32::from(rng.chance(0.2));
            let huge = square().with_half_size([1e5, 1e5]).with_order_in_layer(layer);
            let entity = spawn(&mut app, huge, 0.0, rng.int(-2..3) as f64);
            let world = app.world_mut();
            world.set_sort_order(entity, rng.int(0..3) as f64).unwrap();
            if rng.chance(0.4) {
                world.insert(entity, SortByY).unwrap();
            } else if rng.chance(0.1) {
                world.insert(entity, Canvas2D::default()).unwrap();
            }
            if !entities.is_empty() && rng.chance(0.8) {
                world.set_parent(entity, rng.pick(&entities).copied()).unwrap();
            }
            entities.push(entity);
        }
        let mut order = PaintOrder::default();
        for _ in 0..entities.len() {
            app.tick();
            order.refresh(app.world());
            let top = order.items().last().unwrap().entity;
            assert_eq!(pick(app.world(), dvec2(50.0, 50.0)), Some(top), "seed {seed}");
            app.world_mut().get_mut::<Renderable2D>(top).unwrap().visible = false;
        }
    }
}

#[test]
fn a_canvas_in_the_ui_is_picked_through_its_offset_and_clip_at_any_display_scale() {
    let mut app = app();
    app.insert_resource(Viewport::new(400.0, 200.0).with_scale_factor(1.5));
    let canvas = app.world_mut().spawn(Canvas2D::default().with_reference_size([10.0, 10.0]));
    let left_half = square().with_pivot([1.0, 0.5]);
    let inner = spawn(&mut app, (left_half, ChildOf(canvas)), 5.0, 5.0);
    let behind =
        spawn(&mut app, square().with_half_size([900.0, 900.0]).with_order_in_layer(9), 0.0, 0.0);
    let (mut list, rect) = (DisplayList::new(|_, _| true), Rect::new(200.0, 50.0, 100.0, 100.0));
    let clip = Clip::new(rect).within(RoundedRect::new(rect, 30.0));
    list.push(DisplayItem {
        content: Content::Canvas { entity: canvas, rect },
        clip,
        opacity: 1.0,
    });
    app.insert_resource(list).tick();
    let picked = [[249.0, 100.0], [251.0, 100.0], [199.0, 100.0], [202.0, 52.0]];
    let picked = picked.map(|position| pick(app.world(), position.into()));
    assert_eq!(picked, [inner, behind, behind, behind].map(Some));
}
