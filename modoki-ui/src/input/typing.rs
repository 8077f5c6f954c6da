//! What keys, text and the pointer do to a text field.

use glam::DVec2;
use modoki_input::{EditCommand, InputEvent, Key};

use super::Handler;
use super::pointer::Hold;
use crate::editor::Stride;
use crate::{UiElement, UiEvent};

const DOUBLE_CLICK_SECONDS: f64 = 0.4;

impl Handler<'_> {
    pub(super) fn typing_takes(&mut self, event: &InputEvent) -> bool {
        let Some(editor) = &mut self.ui.editor else { return false };
        let has_changed = match event {
            InputEvent::Text { text } => {
                let limit =
                    self.world.get::<UiElement>(editor.entity).map_or(0, |it| it.max_length);
                editor.insert(text, limit)
            }
            InputEvent::Compose { text, cursor } => {
                editor.compose(text, cursor.as_ref().map(|cursor| cursor.end));
                false
            }
            InputEvent::Edit { command: EditCommand::SelectAll } => {
                editor.select_all();
                false
            }
            InputEvent::Edit { command: command @ (EditCommand::Copy | EditCommand::Cut) } => {
                let selected = &editor.text[editor.selection()];
                if selected.is_empty() {
                    return true;
                }
                self.ui.copied = Some(selected.to_owned());
                *command == EditCommand::Cut && editor.insert("", 0)
            }
            _ => return false,
        };
        self.report_text(UiEvent::Change, has_changed);
        true
    }

    /// A field takes every key, so that typing a name does not move the player.
    pub(super) fn edit_by_key(&mut self, key: Key) -> bool {
        let (keyboard, Some(editor)) = (&self.ui.keyboard, &mut self.ui.editor) else {
            return false;
        };
        // The habits of all platforms at once, since a replay cannot know which one it was.
        let is_by_word = keyboard.holds([Key::ControlLeft, Key::ControlRight])
            || keyboard.holds([Key::AltLeft, Key::AltRight]);
        let stride = match keyboard.holds([Key::MetaLeft, Key::MetaRight]) {
            true => Stride::Line,
            false if is_by_word => Stride::Word,
            false => Stride::Grapheme,
        };
        let field = self.tree.node(editor.entity).and_then(|node| node.field());
        let is_reversed = field.is_some_and(|field| field.line.is_right_to_left());
        let selects = keyboard.is_shifted();
        match key {
            _ if editor.is_composing() => {}
            Key::ArrowLeft => editor.step(stride, is_reversed, selects),
            Key::ArrowRight => editor.step(stride, !is_reversed, selects),
            Key::Home | Key::End => editor.step(Stride::Line, key == Key::End, selects),
            Key::Backspace | Key::Delete => {
                let has_changed = editor.delete(stride, key == Key::Delete);
                self.report_text(UiEvent::Change, has_changed);
            }
            Key::Enter | Key::NumpadEnter => self.report_text(UiEvent::Submit, !selects),
            Key::Escape => self.ui.stop_editing(),
            _ => {}
        }
        true
    }

    pub(super) fn press_field(&mut self, index: usize, point: DVec2) -> Hold {
        let (tick, place, count) = self.ui.pointers.clicks;
        let is_soon = self.tick.saturating_sub(tick) as f64 * self.step < DOUBLE_CLICK_SECONDS;
        let count = if is_soon && place.distance(point) < 4.0 { count % 3 + 1 } else { 1 };
        self.ui.pointers.clicks = (self.tick, point, count);
        let selects = self.ui.editor.is_some() && self.ui.keyboard.is_shifted();
        self.ui.go_to(self.tree.entity(index), self.tree);
        self.place_caret(index, point, selects);
        match (count, &mut self.ui.editor) {
            (2, Some(editor)) => editor.select_word(),
            (3, Some(editor)) => editor.select_all(),
            _ => return Hold::Selection,
        }
        Hold::Nothing
    }

    pub(super) fn place_caret(&mut self, index: usize, point: DVec2, selects: bool) {
        let (node, entity) = (&self.tree.nodes[index], self.tree.entity(index));
        let editor = self.ui.editor.as_mut().filter(|it| it.entity == entity && !it.is_composing());
        if let Some((editor, field)) = editor.zip(node.field()) {
            editor.place(field.offset_at(point.x, node.content_rect()), selects);
        }
    }

    pub(super) fn submit_field(&mut self) {
        self.report_text(UiEvent::Submit, true);
    }

    fn report_text(&mut self, event: UiEvent, is_due: bool) {
        if let Some(editor) = self.ui.editor.as_ref().filter(|_| is_due) {
            self.report(editor.entity, event, Some(editor.text.as_str().into()));
        }
    }
}
