//! What a person does with the mouse and the keys, for the tests of the lower panels.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Rig;

#[track_caller]
pub(super) fn rect_of(rig: &Rig, label: &str) -> Rect {
    // The status bar repeats the console's last line.
    let mut named = rig.get_all_by_label(label);
    named.find(|node| node.accesskit_node().role() != Role::Label).unwrap().rect()
}

pub(super) fn shows(rig: &Rig, words: &str) -> bool {
    rig.query_all_by_label_contains(words).next().is_some()
}

/// Returns the text that the click copied.
pub(super) fn click_at(
    rig: &mut Rig,
    pos: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
) -> Option<String> {
    // Long enough after the last click to make no double one.
    rig.input_mut().time = Some(rig.ctx.input(|input| input.time) + 1.0);
    rig.step();
    rig.input_mut().time = None;
    rig.hover_at(pos);
    rig.event(Event::ModifiersChanged(modifiers));
    for pressed in [true, false] {
        rig.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    let mut copied = None;
    rig.step();
    for command in &rig.output().platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            copied = Some(text.clone());
        }
    }
    rig.event(Event::ModifiersChanged(Modifiers::NONE));
    rig.settle();
    copied
}

#[track_caller]
pub(super) fn click_with(rig: &mut Rig, label: &str, held: Modifiers) -> Option<String> {
    click_at(rig, rect_of(rig, label).center(), PointerButton::Primary, held)
}

#[track_caller]
pub(super) fn click(rig: &mut Rig, label: &str) -> Option<String> {
    click_with(rig, label, Modifiers::NONE)
}

/// Clicks the last widget whose label has these words, which is that of a menu if one is open.
#[track_caller]
pub(super) fn choose(rig: &mut Rig, words: &str) -> Option<String> {
    let place = rig.get_all_by_label_contains(words).last().unwrap().rect().center();
    click_at(rig, place, PointerButton::Primary, Modifiers::NONE)
}

#[track_caller]
pub(super) fn menu_of(rig: &mut Rig, label: &str, entry: &str) -> Option<String> {
    click_at(rig, rect_of(rig, label).center(), PointerButton::Secondary, Modifiers::NONE);
    choose(rig, entry)
}

#[track_caller]
pub(super) fn double_click(rig: &mut Rig, label: &str) {
    click(rig, label);
    rig.get_by_label(label).click();
    rig.settle();
}

/// Leaves the button down.
pub(super) fn drag(rig: &mut Rig, from: Pos2, to: Pos2) {
    rig.hover_at(from);
    rig.drag_at(from);
    [from.lerp(to, 0.5), to].into_iter().for_each(|place| rig.hover_at(place));
    rig.settle();
}

#[track_caller]
pub(super) fn drag_onto(rig: &mut Rig, label: &str, target: &str) {
    let to = rect_of(rig, target).center();
    drag(rig, rect_of(rig, label).center(), to);
    rig.drop_at(to);
    rig.settle();
}

pub(super) fn press(rig: &mut Rig, held: Modifiers, key: Key) {
    rig.key_press_modifiers(held, key);
    rig.settle();
}

pub(super) fn write(rig: &mut Rig, text: &str) {
    rig.event(Event::Text(text.to_owned()));
    rig.settle();
}

/// Types over what a field has selected.
pub(super) fn enter(rig: &mut Rig, text: &str) {
    write(rig, text);
    press(rig, Modifiers::NONE, Key::Enter);
}

#[track_caller]
pub(super) fn until(rig: &mut Rig, mut holds: impl FnMut(&mut Rig) -> bool) {
    let start = Instant::now();
    while !holds(rig) {
        if start.elapsed().as_secs() > 60 {
            rig.picture("waited-in-vain");
            panic!("waited in vain; {:#?}", rig.editor().console.lines());
        }
        std::thread::sleep(Duration::from_millis(5));
        rig.step();
    }
}
