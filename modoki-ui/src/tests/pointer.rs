use glam::DVec2;
use modoki_ecs::{Color, Res, ResMut};
use modoki_frame::{Action, Store, Time};
use modoki_input::{InputEvent, Key, MouseButton};
use modoki_paint::__private::Content;

use super::player::*;
use super::*;

#[test]
fn a_click_is_a_press_and_a_release_on_one_button_even_in_a_paused_game() {
    let mut ui = playable();
    ui.world().resource_or_default::<Time>().scale = 0.0;
    let outer = ui.button(None, "outer");
    *ui.edit(outer) = sized(300.0, 100.0).with_border_radius(20.0);
    let inner = ui.button(outer, "inner");
    ui.add(inner, label("caption"));
    assert_eq!(ui.wait(1).click(30.0, 15.0).click(200.0, 15.0).heard(), "inner outer");
    assert_eq!(ui.click(299.0, 99.0).heard(), "", "the corner is round");
    assert_eq!(ui.point(30.0, 15.0).mouse(true).point(200.0, 15.0).mouse(false).heard(), "");
    ui.point(30.0, 15.0).mouse(true).point(500.0, 15.0).point(30.0, 15.0);
    assert_eq!(ui.mouse(false).heard(), "inner");
    assert_eq!(ui.mouse(true).send([InputEvent::FocusLost]).mouse(false).heard(), "");

    let [first, second] =
        [(1, 30.0), (2, 200.0)].map(|(id, x)| InputEvent::touch_start(id, x, 15.0));
    ui.send([first, second, InputEvent::TouchCancel { id: 1 }, InputEvent::TouchEnd { id: 2 }]);
    assert_eq!(ui.heard(), "outer");
}

#[test]
fn only_a_press_that_the_ui_takes_is_kept_from_the_game() {
    let mut ui = playable();
    let button = ui.button(None, "hit");
    let cover = ui.pin(None, element().with_background(Color::WHITE), UiAnchor::default());
    let reaches_game = |ui: &mut Screen, x| {
        let is_seen = ui.point(x, 10.0).mouse(true).input().raw_pressed(MouseButton::Left);
        assert_eq!((ui.input().pointer().held, ui.ui().blocks_pointer()), (is_seen, !is_seen));
        ui.mouse(false);
        is_seen
    };
    assert!(!reaches_game(&mut ui, 10.0) && reaches_game(&mut ui, 400.0));
    assert_eq!(ui.heard(), "hit");
    ui.edit(button).disabled = true;
    assert!(!reaches_game(&mut ui, 10.0));
    ui.edit(button).disabled = false;
    ui.edit(cover).swallow_clicks = true;
    assert!(!reaches_game(&mut ui, 10.0) && !reaches_game(&mut ui, 400.0));
    assert_eq!(ui.heard(), "");
    ui.edit(button).z_index = 1;
    assert_eq!(ui.click(10.0, 10.0).heard(), "hit");
}

#[test]
fn a_button_that_is_disabled_or_despawned_while_held_does_not_click() {
    let mut ui = playable();
    let panel = ui.add(None, element());
    ui.button(panel, "hit");
    ui.with(panel, UiBinding::default().with_enabled_binding("isOpen"));
    assert_eq!(ui.click(10.0, 10.0).heard(), "");
    ui.state().is_open = true;
    assert_eq!(ui.click(10.0, 10.0).heard(), "hit");
    ui.mouse(true).state().is_open = false;
    ui.wait(2).state().is_open = true;
    assert_eq!(ui.wait(1).mouse(false).heard(), "");
    ui.mouse(true).world().despawn(panel);
    assert_eq!(ui.mouse(false).heard(), "");
}

#[test]
fn sets_and_calls_run_in_order_and_bad_ones_warn() {
    let mut ui = playable();
    let copy_text = |world: &mut World| {
        let target = world.resource::<Action>().unwrap().target.unwrap();
        let text = world.get::<UiElement>(target).unwrap().text.clone();
        world.resource_or_default::<Store<State>>().name += &text;
    };
    ui.0.add_action("copy", copy_text);
    let button = ui.add(None, label("a"));
    let reactions = [
        Reaction::call("copy"),
        Reaction::set("UIElement", "text", "b"),
        Reaction::set("UIElement", "txet", "c"),
        Reaction::call("copy"),
        Reaction::call("copy").with_event(UiEvent::Change),
        Reaction::call("engine.setValue").with_param("name", "score").with_payload(4),
    ];
    ui.with(button, UiAction::new(reactions));
    ui.click(5.0, 5.0);
    assert_eq!((ui.value("name"), ui.value("score")), ("ab".into(), 4.into()));
    assert!(ui.warnings().contains("UIElement.txet of"), "{}", ui.warnings());
    assert!(ui.0.take_failure().is_none());
}

#[test]
fn a_button_shows_that_it_is_hovered_and_pressed() {
    let mut ui = playable();
    let button = ui.button(None, "hit");
    let fills = |ui: &mut Screen| -> Vec<_> {
        let fill = |content: &Content| match content {
            Content::Panel(panel) => (panel.fill.color.b, panel.fill.opacity),
            other => panic!("{other:?}"),
        };
        ui.list().items().iter().map(|item| fill(&item.content)).collect()
    };
    assert_eq!(fills(ui.point(5.0, 5.0)), [(255, 0.1)]);
    assert_eq!(fills(ui.mouse(true)), [(255, 0.25)]);
    assert_eq!(fills(ui.point(500.0, 5.0)), []);
    ui.mouse(false).edit(button).hover_color = Color::rgb(9).into();
    ui.edit(button).width = 600.0.into();
    assert_eq!(fills(&mut ui), [(9, 1.0)], "it grew under the cursor");
    ui.edit(button).pointer_feedback = false;
    assert_eq!(fills(&mut ui), []);
}

/// Ten buttons of 40 pixels, in a box of 100 with 10 of padding.
fn list() -> (Screen, Entity, Vec<Entity>) {
    let mut ui = playable();
    let list = ui.add(None, sized(200.0, 100.0).with_padding(10.0).with_overflow(Overflow::Scroll));
    let rows = (0..10).map(|row| ui.button(list, &row.to_string())).collect();
    ui.wait(1);
    (ui, list, rows)
}

#[test]
fn the_wheel_scrolls_to_the_end_and_clicks_follow() {
    let (mut ui, list, rows) = list();
    ui.point(50.0, 50.0).send([InputEvent::wheel(0.0, -2.0)]);
    assert_eq!((ui.offset(list), ui.input().wheel()), ([0.0, 100.0], DVec2::ZERO));
    assert_eq!(ui.click(50.0, 50.0).click(50.0, 120.0).heard(), "3");
    assert_eq!(ui.send([InputEvent::wheel(0.0, -2.0)]).input().wheel().y, -2.0);
    ui.point(50.0, 50.0).send([InputEvent::wheel(0.0, -99.0)]);
    ui.assert_rect(rows[9], [10.0, 50.0, 100.0, 40.0]);
    rows[3..].iter().for_each(|&row| _ = ui.world().despawn(row));
    assert_eq!(ui.wait(1).offset(list), [0.0, 40.0]);
}

#[test]
fn a_focused_box_of_text_scrolls_to_its_last_line_by_keys() {
    for direction in [FlexDirection::Column, FlexDirection::Row] {
        let mut ui = playable();
        let page = sized(200.0, 50.0).with_text("1\n2\n3\n4\n5").with_flex_direction(direction);
        let page = ui.add(None, page.with_overflow(Overflow::Scroll));
        ui.with(page, UiFocusable::default());
        assert_eq!(ui.wait(1).key(Key::ArrowDown).key(Key::ArrowDown).offset(page), [0.0, 45.0]);
    }
}

#[test]
fn an_outer_box_takes_what_an_inner_one_cannot_scroll() {
    let (mut ui, inner, _) = list();
    let outer = ui.add(None, sized(300.0, 80.0).with_overflow(Overflow::Scroll));
    ui.world().set_parent(inner, outer).unwrap();
    ui.edit(inner).flex_shrink = 0.0;
    ui.point(50.0, 50.0).send([InputEvent::wheel(0.0, -6.5)]);
    assert_eq!([ui.offset(inner), ui.offset(outer)], [[0.0, 320.0], [0.0, 5.0]]);
}

#[test]
fn a_drag_scrolls_in_place_of_clicking_and_a_finger_flings() {
    let (mut ui, list, _) = list();
    assert_eq!(ui.point(50.0, 70.0).mouse(true).point(50.0, 65.0).mouse(false).heard(), "1");
    ui.mouse(true).point(50.0, 45.0).point(50.0, 35.0).mouse(false);
    assert_eq!((ui.wait(5).offset(list), &*ui.heard()), ([0.0, 30.0], ""));

    ui.send([InputEvent::touch_start(1, 50.0, 80.0)]);
    for y in [70.0, 60.0, 50.0] {
        ui.send([InputEvent::touch_move(1, 50.0, y)]);
    }
    let flung = ui.send([InputEvent::TouchEnd { id: 1 }]).wait(200).offset(list);
    assert!((120.0..200.0).contains(&flung[1]), "{flung:?}");
    assert_eq!(ui.wait(1).offset(list), flung);
}

#[test]
fn the_thumb_and_code_scroll_too() {
    let (mut ui, list, rows) = list();
    ui.point(195.0, 10.0).mouse(true).point(195.0, 46.0).mouse(false);
    assert_eq!(ui.offset(list), [0.0, 160.0], "half of the thumb's travel");
    ui.ui().scroll_into_view(rows[1]);
    ui.assert_rect(rows[1], [10.0, 4.0, 100.0, 40.0]);
    ui.button(list, "new");
    ui.ui().scroll_to(list, DVec2::new(f64::NAN, f64::INFINITY));
    assert_eq!(ui.wait(1).offset(list), [0.0, 360.0]);
}

fn slider(ui: &mut Screen) -> Entity {
    let slider = sized(116.0, 16.0).with_element_type(ElementType::Range);
    let slider = ui.add(None, slider.with_range_max(1.0).with_range_step(0.1));
    ui.with(slider, notes(UiEvent::Change))
}

#[test]
fn a_slider_writes_its_value_in_steps_and_follows_the_store() {
    let mut ui = playable();
    let slider = slider(&mut ui);
    ui.with(slider, UiBinding::input("time"));
    ui.point(39.0, 8.0).mouse(true).point(40.0, 300.0).point(79.0, 8.0).point(900.0, 8.0);
    assert_eq!((&*ui.mouse(false).heard(), ui.value("time")), ("0.3 0.7 1", 1.into()));
    ui.state().time = 0.5;
    assert_eq!(ui.click(64.0, 8.0).heard(), "", "grabbing the thumb does not move it");

    ui.with(slider, notes(UiEvent::Submit));
    ui.with(slider, UiFocusable::default());
    ui.wait(1).send([InputEvent::key(Key::ArrowLeft, true)]).wait(30);
    assert_eq!(ui.send([InputEvent::key(Key::ArrowLeft, false)]).heard(), "0.2");
}

#[test]
fn the_game_has_the_last_word_on_a_sliders_value() {
    let mut ui = playable();
    let slider = slider(&mut ui);
    ui.click(58.0, 8.0);
    assert_eq!(ui.edit(slider).range_value, Some(0.5), "with no binding, it keeps its own");

    let halve = |action: Res<Action>, mut state: ResMut<Store<State>>| {
        state.time = action.payload.as_f64().unwrap() / 2.0;
    };
    ui.0.add_action("note", halve);
    ui.0.add_source("volume", |world| world.resource().map(|it: &Store<State>| it.time));
    ui.with(slider, UiBinding::input("volume"));
    ui.click(110.0, 8.0);
    let [thumb, _] = crate::driving::slider_points(ui.0.world(), slider, 0.0).unwrap();
    assert_eq!((thumb.x, &*ui.warnings()), (58.0, ""));
}

#[test]
fn on_screen_buttons_hold_named_input_for_as_long_as_a_finger_does() {
    let mut ui = playable();
    let pad = |ui: &mut Screen, button: UiTouchButton| {
        let node = ui.add(None, sized(100.0, 100.0));
        ui.with(node, button)
    };
    pad(&mut ui, UiTouchButton::default().with_axis("moveX").with_value(-1.0));
    pad(&mut ui, UiTouchButton::default().with_axis("moveX"));
    let jump = pad(&mut ui, UiTouchButton::default().with_button("jump"));
    let (down, up) =
        (|id, y| InputEvent::touch_start(id, 50.0, y), |id| InputEvent::TouchEnd { id });

    let input = ui.wait(1).send([down(1, 50.0), down(2, 250.0), down(3, 250.0)]).input();
    assert!(input.pressed("jump") && input.axis("moveX") == -1.0 && input.touches().is_empty());
    let input = ui.send([InputEvent::touch_move(1, 50.0, 150.0), up(2)]).input();
    assert!(input.held("jump") && input.axis("moveX") == 1.0);
    let input = ui.send([up(1), up(3)]).send([down(4, 250.0), up(4)]).input();
    assert!(input.pressed("jump") && !input.held("jump") && input.axis("moveX") == 0.0);

    ui.send([down(5, 250.0)]).edit(jump).visible = false;
    assert!(ui.wait(2).input().released("jump"));
}

#[test]
fn a_stick_pushes_two_axes_and_moves_its_knob() {
    let mut ui = playable();
    let stick = ui.add(None, sized(100.0, 100.0));
    ui.with(stick, UiTouchStick::default().with_dead_zone(0.2));
    let knob = ui.pin(stick, sized(20.0, 20.0), UiAnchor::at(Anchor::Center));
    let tilt = |ui: &mut Screen| ui.input().vector("moveX", "moveY");
    assert_eq!(tilt(ui.point(54.0, 50.0).mouse(true)), DVec2::ZERO);
    assert!(tilt(ui.point(68.0, 50.0)).abs_diff_eq(DVec2::new(0.5, 0.0), 1e-9));
    assert!(tilt(ui.point(50.0, -400.0)).abs_diff_eq(DVec2::Y, 1e-9));
    ui.assert_rect(knob, [40.0, 10.0, 20.0, 20.0]);
    assert_eq!(tilt(ui.mouse(false)), DVec2::ZERO);
    ui.assert_rect(knob, [40.0, 40.0, 20.0, 20.0]);
}
