//! What the tests of the Hierarchy and the Inspector do with the mouse and the keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::kittest::Queryable;

use super::Rig;
use crate::command::Command;

/// Of several with the label, the last, which is an editor and not its caption.
#[track_caller]
pub(super) fn place(rig: &Rig, label: &str) -> Rect {
    rig.get_all_by_label(label).last().unwrap().rect()
}

pub(super) fn shows(rig: &Rig, label: &str) -> bool {
    rig.query_all_by_label(label).next().is_some()
}

pub(super) fn says(rig: &Rig, words: &str) -> bool {
    rig.query_all_by_label_contains(words).next().is_some()
}

pub(super) fn button(
    rig: &mut Rig,
    pos: Pos2,
    button: PointerButton,
    pressed: bool,
    modifiers: Modifiers,
) {
    rig.event(Event::PointerMoved(pos));
    rig.step();
    rig.event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
    rig.step();
}

#[track_caller]
pub(super) fn click_with(rig: &mut Rig, label: &str, which: PointerButton, held: Modifiers) {
    // So that it is no double click.
    rig.ctx.options_mut(|options| options.input_options.max_double_click_delay = 0.0);
    let pos = place(rig, label).center();
    [true, false].into_iter().for_each(|is_down| button(rig, pos, which, is_down, held));
    rig.settle();
}

#[track_caller]
pub(super) fn click(rig: &mut Rig, label: &str) {
    click_with(rig, label, PointerButton::Primary, Modifiers::NONE);
}

/// Chooses from the menu that a right click opens.
#[track_caller]
pub(super) fn choose(rig: &mut Rig, label: &str, item: &str) {
    click_with(rig, label, PointerButton::Secondary, Modifiers::NONE);
    rig.get_all_by_label_contains(item).last().unwrap().click();
    rig.settle();
}

pub(super) fn hold(rig: &mut Rig, pos: Pos2) {
    button(rig, pos, PointerButton::Primary, true, Modifiers::NONE);
}

pub(super) fn carry(rig: &mut Rig, from: Pos2, to: Pos2) {
    for step in 1..=4 {
        rig.event(Event::PointerMoved(from.lerp(to, step as f32 / 4.0)));
        rig.step();
    }
    button(rig, to, PointerButton::Primary, false, Modifiers::NONE);
    rig.settle();
}

pub(super) fn drag(rig: &mut Rig, from: Pos2, to: Pos2) {
    hold(rig, from);
    carry(rig, from, to);
}

pub(super) fn key(rig: &mut Rig, held: Modifiers, key: Key) {
    rig.key_press_modifiers(held, key);
    rig.settle();
}

/// A letter a frame, over all that the focused field has.
pub(super) fn write(rig: &mut Rig, text: &str) {
    key(rig, Modifiers::COMMAND, Key::A);
    for letter in text.chars() {
        rig.event(Event::Text(letter.into()));
        rig.step();
    }
    rig.settle();
}

pub(super) fn finish(rig: &mut Rig, text: &str) {
    write(rig, text);
    key(rig, Modifiers::NONE, Key::Enter);
}

#[track_caller]
pub(super) fn enter(rig: &mut Rig, label: &str, text: &str) {
    click(rig, label);
    finish(rig, text);
}

#[track_caller]
pub(super) fn select(rig: &mut Rig, names: &[&str]) {
    let guids = names.iter().map(|name| (*name).into()).collect();
    rig.command(Command::SetSelection { guids, asset: None });
}

pub(super) fn selected(rig: &Rig) -> String {
    let names = rig.editor().selected().filter_map(|it| rig.editor().world().name(it));
    names.collect::<Vec<_>>().join(" ")
}

/// How many entries there were to undo.
pub(super) fn undo_all(rig: &mut Rig) -> usize {
    let undo = || rig.editor().undo_labels()[0].is_some().then(|| rig.command(Command::Undo));
    std::iter::from_fn(undo).count()
}
