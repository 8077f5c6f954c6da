use std::f64::consts::FRAC_PI_2;

use modoki_assets::{Assets, MemorySource};
use modoki_ecs::{Color, ResMut};
use modoki_frame::{PlayState, Priority};
use modoki_tasks::Pool;

use super::*;
use crate::debug_lines::debug_lines;
use crate::text::Fonts;
use crate::text_layout::TextLayouts;

fn views(app: &mut App) -> &Views2D {
    app.tick();
    app.world().resource().unwrap()
}

#[track_caller]
fn assert_maps(view: View2D, point: [f64; 2], position: [f64; 2]) {
    let (seen, back) = (view.world_to_screen(point.into()), view.screen_to_world(position.into()));
    assert!(seen.abs_diff_eq(position.into(), 1e-9), "{point:?} is seen at {seen}");
    assert!(back.abs_diff_eq(point.into(), 1e-9), "{position:?} shows {back}");
}

#[test]
fn the_first_active_camera_pans_zooms_and_turns_the_window() {
    let mut app = app();
    assert_maps(views(&mut app).window(), [7.0, 9.0], [7.0, 9.0]);
    let first = spawn(&mut app, Camera2D::default().with_zoom(2.0), 1000.0, 500.0);
    let designed = Camera2D::default().with_reference_size([40.0, 40.0]);
    let second = spawn(&mut app, designed, 0.0, 0.0);
    let view = views(&mut app).window();
    assert_maps(view, [1010.0, 500.0], [220.0, 100.0]);
    assert_eq!(view.visible_rect(), Rect::new(900.0, 450.0, 200.0, 100.0));

    app.world_mut().get_mut::<Transform>(first).unwrap().rotation.z = FRAC_PI_2;
    assert_maps(views(&mut app).window(), [1000.0, 510.0], [220.0, 100.0]);
    app.world_mut().set_active(first, false).unwrap();
    app.world_mut().get_mut::<Transform>(second).unwrap().scale.x = -3.0;
    assert_maps(views(&mut app).window(), [20.0, -20.0], [300.0, 0.0]);
}

#[test]
fn a_camera_under_a_canvas_moves_that_canvas_alone() {
    let mut app = app();
    let canvas = app.world_mut().spawn(Canvas2D::default().with_reference_size([100.0, 100.0]));
    assert_maps(views(&mut app).canvas(canvas).unwrap(), [0.0, 0.0], [100.0, 0.0]);
    spawn(&mut app, (Camera2D::default().with_zoom(f64::NAN), ChildOf(canvas)), 0.0, 0.0);
    assert_maps(views(&mut app).canvas(canvas).unwrap(), [5.0, 0.0], [210.0, 100.0]);
    assert_maps(views(&mut app).window(), [5.0, 0.0], [5.0, 0.0]);
    app.world_mut().set_active(canvas, false).unwrap();
    assert_eq!(views(&mut app).canvas(canvas), None);
}

#[test]
fn debug_lines_last_a_tick_and_neither_vanish_nor_pile_up_in_a_pause() {
    let mut app = app();
    for priority in [Priority::GAME, Priority::PROJECTION] {
        app.add_system(priority, |mut lines: ResMut<DebugLines2D>| {
            lines.pen(Color::WHITE).rect(Rect::new(0.0, 0.0, 5.0, 5.0));
        });
    }
    for state in [PlayState::Playing, PlayState::Playing, PlayState::Paused, PlayState::Paused] {
        app.insert_resource(state).tick();
        assert_eq!(debug_lines(app.world().resource().unwrap()).len(), 8);
    }
}

#[test]
fn only_a_text_whose_words_change_is_shaped_again() {
    let mut app = app();
    let [score, title] = ["0", "Title"].map(|text| spawn(&mut app, Text2D::new(text), 0.0, 0.0));
    app.tick();
    app.world_mut().get_mut::<Text2D>(score).unwrap().text = "1".into();
    let restyled = Text2D::new("Title").with_opacity(0.5).with_font_size(9.0);
    *app.world_mut().get_mut::<Text2D>(title).unwrap() = restyled;
    app.tick();
    assert_eq!(app.world().resource::<Fonts>().unwrap().shaped_count(), 3);
}

#[test]
fn a_text_takes_its_font_from_the_project() {
    let files = MemorySource::from_iter([("mono.ttf", dejavu::sans_mono::regular().to_vec())]);
    let mut app = App::new();
    app.insert_resource(Assets::new(files, Pool::inline())).add_plugin(PaintPlugin);
    let mut width = |text: Text2D| {
        let entity = spawn(&mut app, text.clone(), 0.0, 0.0);
        app.tick();
        app.world().resource::<TextLayouts>().unwrap().get(entity).unwrap().bounds(&text).width
    };
    let mono = |text| Text2D::new(text).with_font("DejaVu Sans Mono");
    assert_eq!(width(mono("iii")), width(mono("WWW")));
    assert!(width(Text2D::new("iii")) < width(mono("iii")) / 2.0);
}
