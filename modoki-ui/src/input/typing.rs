//! What keys and text do to the field that is being edited.

use modoki_input::{EditCommand, InputEvent, Key};

use super::Handler;
use crate::editor::Stride;
use crate::{UiElement, UiEvent};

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

    pub(super) fn submit_field(&mut self) {
        self.report_text(UiEvent::Submit, true);
    }

    fn report_text(&mut self, event: UiEvent, is_due: bool) {
        if let Some(editor) = self.ui.editor.as_ref().filter(|_| is_due) {
            self.report(editor.entity, event, Some(editor.text.as_str().into()));
        }
    }
}
