use modoki_input::{EditCommand, InputEvent, Key, TextEntry};

use super::player::*;
use super::*;
use crate::driving::take_copied;

fn field_for(name: &str) -> (Screen, Entity) {
    let mut ui = playable();
    let field = ui.add(None, element().with_width(100.0).with_element_type(ElementType::Input));
    ui.with(field, UiBinding::input(name));
    ui.click(90.0, 10.0);
    (ui, field)
}

fn edit(command: EditCommand) -> [InputEvent; 1] {
    [InputEvent::Edit { command }]
}

fn text_entry(ui: &mut Screen) -> TextEntry {
    *ui.world().resource().unwrap()
}

#[test]
fn a_field_takes_the_keyboard_and_is_tied_to_its_value_both_ways() {
    let (mut ui, field) = field_for("name");
    let reactions =
        [UiEvent::Change, UiEvent::Submit].map(|it| Reaction::call("note").with_event(it));
    ui.with(field, UiAction::new(reactions));
    ui.send([InputEvent::key(Key::W, true), InputEvent::text("w")]);
    assert!(ui.input().axis("moveY") == 0.0 && ui.input().text().is_empty());
    ui.write("e\r\nb").chord(&[Key::ShiftLeft, Key::Enter]).key(Key::Enter);
    assert_eq!((&*ui.heard(), ui.value("name")), ("w we b we b", "we b".into()));

    ui.state().name = "Ada".into();
    assert_eq!(ui.wait(1).write("!").text(field), "Ada!");
    assert!(text_entry(&mut ui).is_active);
    assert_eq!(ui.click(500.0, 500.0).write("x").input().text(), "x");
    assert!(!text_entry(&mut ui).is_active);
}

#[test]
fn editing_moves_by_grapheme_and_by_word() {
    let (mut ui, field) = field_for("name");
    ui.write("ne\u{301} 👩‍👩‍👧x").key(Key::ArrowLeft).key(Key::Backspace);
    assert_eq!(ui.text(field), "ne\u{301} x");
    ui.key(Key::Home).key(Key::ArrowRight).key(Key::Delete);
    assert_eq!(ui.text(field), "n x");
    ui.key(Key::End).write("yz end").chord(&[Key::ControlLeft, Key::Backspace]);
    ui.chord(&[Key::ControlLeft, Key::ShiftLeft, Key::ArrowLeft]).write("-");
    assert_eq!(ui.text(field), "n -");

    ui.edit(field).max_length = 4;
    assert_eq!(ui.write("a").write("\u{301}bc").text(field), "n -a\u{301}");
}

#[test]
fn left_is_onward_in_right_to_left_text() {
    let (mut ui, field) = field_for("name");
    let end = text_entry(ui.write("אב")).position.x;
    assert!(text_entry(ui.key(Key::Home)).position.x > end + 10.0);
    assert_eq!(ui.key(Key::ArrowLeft).write("ג").text(field), "אגב");
}

#[test]
fn the_mouse_places_the_caret_and_selects_what_is_copied() {
    let (mut ui, field) = field_for("name");
    ui.write("0000 1111").wait(60);
    assert_eq!(ui.click(21.0, 10.0).write("x").text(field), "00x00 1111");
    ui.point(1.0, 10.0).mouse(true).point(29.0, 10.0).mouse(false).send(edit(EditCommand::Cut));
    assert_eq!((take_copied(ui.ui()), &*ui.text(field)), (Some("00x".into()), "00 1111"));
    ui.click(45.0, 10.0).click(45.0, 10.0).send(edit(EditCommand::Copy));
    assert_eq!(take_copied(ui.ui()), Some("1111".into()));
    assert_eq!(ui.send(edit(EditCommand::SelectAll)).key(Key::Delete).value("name"), "".into());
}

#[test]
fn a_long_text_scrolls_to_keep_the_caret_in_the_field() {
    let (mut ui, _) = field_for("name");
    let before = text_entry(ui.write("a")).position.x;
    assert!(text_entry(ui.write(" ")).position.x > before, "a trailing space counts");
    assert!((text_entry(ui.write(&"word ".repeat(20))).position.x - 98.5).abs() < 0.01);
    assert_eq!(text_entry(ui.key(Key::Home)).position.x, 0.0);
}

#[test]
fn a_composition_shows_in_place_and_is_kept_only_when_committed() {
    let (mut ui, field) = field_for("name");
    let compose = |text: &str| InputEvent::Compose { text: text.into(), cursor: None };
    ui.write("ab").key(Key::ArrowLeft).send([compose("に")]).key(Key::Backspace);
    assert_eq!((&*ui.text(field), ui.value("name")), ("aにb", "ab".into()));
    ui.send([compose(""), InputEvent::text("日")]).send([compose("ほん")]);
    assert_eq!((&*ui.text(field), ui.value("name")), ("a日ほんb", "a日b".into()));
    assert_eq!(ui.send([InputEvent::FocusLost]).text(field), "a日b");
}

#[test]
fn a_number_may_be_half_typed() {
    let (mut ui, field) = field_for("time");
    ui.send(edit(EditCommand::SelectAll));
    for (typed, shown, stored) in
        [("-", "-", 0.0), ("1.", "-1.", -1.0), ("50", "-1.50", -1.5), ("x", "-1.50x", -1.5)]
    {
        assert_eq!((&*ui.write(typed).text(field), ui.value("time")), (shown, stored.into()));
    }
    assert_eq!((&*ui.key(Key::Escape).text(field), &*ui.warnings()), ("-1.5", ""));
}

#[test]
fn the_key_that_leads_into_a_field_is_not_typed_there() {
    let mut ui = playable();
    let button = ui.button(None, "above");
    let input = element().with_element_type(ElementType::Input);
    let (first, second) = (ui.add(None, input.clone()), ui.add(None, input));
    ui.add(second, label("a control shows no children"));
    ui.with(button, UiFocusable::default());
    ui.with(first, UiFocusable::default());
    ui.wait(1).send([InputEvent::key(Key::S, true), InputEvent::text("s")]);
    ui.send([InputEvent::KeyRepeat { key: Key::S }, InputEvent::text("s")]);
    ui.send([InputEvent::key(Key::S, false)]).write("one").key(Key::Tab).write("two");
    assert_eq!([ui.edit(first).text.clone(), ui.edit(second).text.clone()], ["one", "two"]);
    ui.assert_rect(second, [0.0, 59.0, 800.0, 19.0]);
    ui.key(Key::ArrowUp).key(Key::ArrowUp);
    assert_eq!((ui.ui().focused(), ui.ui().is_editing()), (Some(button), false));
}

#[test]
fn a_name_that_is_typed_in_braces_stays_text_in_the_field_and_in_a_template() {
    let (mut ui, field) = field_for("name");
    let greeting = ui.add(None, label("Hello, {name}"));
    ui.with(greeting, UiBinding::text());
    ui.write("{score} {name}").wait(2);
    assert_eq!(ui.text(field), "{score} {name}");
    assert_eq!(ui.text(greeting), "Hello, {score} {name}");
}

#[test]
fn a_modifier_is_let_go_when_the_window_loses_the_focus() {
    let (mut ui, field) = field_for("name");
    ui.write("one two").send([InputEvent::key(Key::AltLeft, true)]).send([InputEvent::FocusLost]);
    assert_eq!(ui.key(Key::Backspace).text(field), "one tw");
}
