use modoki_ecs::{EntityRef, Guid};
use modoki_frame::Action;
use modoki_input::{InputEvent, Key, PadAxis, PadButton};

use super::player::*;
use super::*;

/// `a b` over `c d`, then `e` below the fold.
fn grid() -> (Screen, Entity, [Entity; 5]) {
    let mut ui = playable();
    let grid = sized(200.0, 80.0).with_flex_direction(FlexDirection::Row);
    let grid = ui.add(None, grid.with_flex_wrap(FlexWrap::Wrap).with_overflow(Overflow::Scroll));
    let buttons = ["a", "b", "c", "d", "e"].map(|name| {
        let button = ui.button(grid, name);
        ui.with(button, UiFocusable::default())
    });
    ui.wait(1);
    (ui, grid, buttons)
}

#[test]
fn keys_and_pads_move_to_the_nearest_node_and_confirm_it() {
    let (mut ui, grid, _) = grid();
    ui.key(Key::Enter).key(Key::ArrowUp).key(Key::D).key(Key::Space);
    assert!(!ui.input().pressed("jump"), "the UI took Space");
    let pad = |button| [true, false].map(|down| InputEvent::PadButton { pad: 0, button, down });
    ui.send(pad(PadButton::Down)).send(pad(PadButton::South));
    let stick = |value| [InputEvent::PadAxis { pad: 0, axis: PadAxis::LeftY, value }];
    ui.send(stick(-0.6)).send(stick(-0.45)).send(stick(-0.7)).send(stick(0.0));
    ui.send([InputEvent::button("confirm", true)]);
    assert_eq!((&*ui.heard(), ui.offset(grid)), ("a b d e", [0.0, 40.0]));
}

#[test]
fn a_held_direction_repeats_and_tab_wraps() {
    let (mut ui, _, [a, _, c, d, e]) = grid();
    ui.send([InputEvent::key(Key::ArrowDown, true)]).wait(20);
    assert_eq!(ui.ui().focused(), Some(c));
    assert_eq!(ui.wait(10).send([InputEvent::key(Key::ArrowDown, false)]).ui().focused(), Some(e));
    assert_eq!(ui.key(Key::Tab).ui().focused(), Some(a));
    let back = [Key::ShiftLeft, Key::Tab];
    assert_eq!(ui.chord(&back).chord(&back).ui().focused(), Some(d));
}

#[test]
fn links_order_and_absence_decide_where_the_focus_goes() {
    let (mut ui, grid, [a, b, c, d, e]) = grid();
    ui.world().set_guid(e, Guid::derive("e")).unwrap();
    ui.with(a, UiFocusable::default().with_nav_up(EntityRef::new(Guid::derive("e"))));
    assert_eq!(ui.key(Key::ArrowUp).ui().focused(), Some(e));

    ui.with(b, UiFocusable::default().with_focus_order(-1));
    ui.with(d, UiFocusable::default().with_auto_focus(true));
    ui.edit(e).disabled = true;
    assert_eq!(ui.wait(1).ui().focused(), Some(d));
    ui.with(d, UiBinding::visible("isOpen"));
    assert_eq!(ui.wait(1).ui().focused(), Some(b));
    ui.ui().focus(c);
    assert_eq!(ui.wait(1).ui().focused(), Some(c));
    ui.ui().focus(e);
    assert_eq!(ui.wait(1).ui().focused(), Some(c));
    assert!(ui.warnings().contains("cannot have the focus"));

    ui.world().set_active(grid, false).unwrap();
    assert!(
        ui.wait(1).key(Key::Space).input().pressed("jump"),
        "with no focus, keys are the game's"
    );
}

#[test]
fn a_scope_holds_the_focus_until_cancel_or_the_next_scene() {
    let (mut ui, _, [_, b, ..]) = grid();
    let yes = ui.button(None, "yes");
    ui.with(yes, UiFocusable::default().with_focus_scope("ask"));
    let shown = UiBinding::visible("focusScope").with_visible_op(Comparison::Equal);
    ui.with(yes, shown.with_visible_value("ask"));
    let ask = Action::new("engine.pushFocusScope").with_payload("ask");

    ui.key(Key::ArrowRight).0.dispatch(ask.clone()).unwrap();
    assert_eq!(ui.wait(1).key(Key::ArrowUp).key(Key::Enter).heard(), "yes");
    assert!(!ui.key(Key::Escape).input().pressed("menu"));
    assert_eq!((ui.ui().focused(), ui.try_rect(yes)), (Some(b), None));
    assert!(ui.key(Key::Escape).input().pressed("menu"));

    ui.0.dispatch(ask).unwrap();
    let next = ui.wait(1).world().staging();
    ui.world().swap(next);
    ui.ui().push_scope("intro");
    assert_eq!(ui.wait(1).ui().scope(), "intro");
    assert_eq!(ui.key(Key::Escape).ui().scope(), "");
}

#[test]
fn tab_visits_the_plain_fields_of_a_dialog_and_none_behind_it() {
    let mut ui = playable();
    let field = || element().with_element_type(ElementType::Input);
    let screen = ui.add(None, element());
    let [_behind, dialog] = [field(), element()].map(|it| ui.add(screen, it));
    let [user, row] = [field(), element()].map(|it| ui.add(dialog, it));
    for (parent, scope) in [(screen, ""), (row, "ask")] {
        let button = ui.button(parent, "button");
        ui.with(button, UiFocusable::default().with_focus_scope(scope));
    }
    ui.ui().push_scope("ask");
    let ok = ui.wait(1).ui().focused();
    let stops = [(); 3].map(|()| ui.key(Key::Tab).ui().focused());
    assert_eq!(stops, [Some(user), ok, Some(user)]);
}

#[test]
fn an_on_screen_button_confirms_a_menu() {
    let (mut ui, ..) = grid();
    let pad = ui.add(None, sized(50.0, 50.0));
    ui.with(pad, UiAnchor::default().with_anchor(Anchor::TopLeft).with_top(Length::px(200.0)));
    ui.with(pad, UiTouchButton::default().with_button("confirm"));
    ui.wait(1).point(10.0, 210.0).mouse(true);
    assert!(!ui.input().held("confirm"));
    assert_eq!(ui.mouse(false).heard(), "a");
}
