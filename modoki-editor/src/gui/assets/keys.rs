//! The keyboard, while the panel has the focus.

use egui::{Key, Modifiers, Popup, Ui};

use super::AssetsPanel;
use super::catalog::parent;
use super::deeds::{Deed, Marking};

impl AssetsPanel {
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        if ui.ctx().egui_wants_keyboard_input() || Popup::is_any_open(ui.ctx()) {
            return;
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let row = self.grid.columns as isize;
        for (key, step) in [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ] {
            if pressed(Modifiers::SHIFT, key) {
                self.move_cursor(step, Marking::Range);
            } else if pressed(Modifiers::NONE, key) {
                self.move_cursor(step, Marking::Only);
            }
        }
        if pressed(Modifiers::COMMAND, Key::A) {
            self.marked = self.listed().map(|item| item.path.clone()).collect();
        }
        if pressed(Modifiers::NONE, Key::Backspace) && self.filter.folder != self.catalog.folders[0]
        {
            self.deeds.push(Deed::GoTo(parent(&self.filter.folder).to_owned()));
        }
        // With nothing marked, these keys are for the selected entities.
        let Some(first) = self.marked.first() else { return };
        let one = self.cursor.as_ref().filter(|it| self.marked.contains(*it)).unwrap_or(first);
        let deed = if pressed(Modifiers::NONE, Key::Enter) {
            Deed::Open(one.clone())
        } else if pressed(Modifiers::NONE, Key::F2) {
            Deed::StartRenaming(one.clone())
        } else if pressed(Modifiers::NONE, Key::Delete) {
            Deed::AskToDelete(self.with_marked(one))
        } else if pressed(Modifiers::COMMAND, Key::D) {
            Deed::Duplicate(self.with_marked(one))
        } else {
            return;
        };
        self.deeds.push(deed);
    }

    fn move_cursor(&mut self, step: isize, marking: Marking) {
        let Some(last) = self.listed.len().checked_sub(1) else { return };
        let place = match self.place_of(self.cursor.as_deref()) {
            Some(place) => place.saturating_add_signed(step).min(last),
            None if step == isize::MAX => last,
            None => 0,
        };
        self.deeds.push(Deed::Mark(self.catalog.items[self.listed[place]].path.clone(), marking));
    }
}
