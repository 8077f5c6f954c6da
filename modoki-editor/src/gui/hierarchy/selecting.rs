//! Choosing rows, with the mouse and with keys.

use egui::{Key, Modifiers, Ui};
use modoki::ecs::Guid;

use super::Hierarchy;
use super::rows::Item;
use crate::gui::{Desk, theme};
use crate::which::entity_of;

const MOVES: [Key; 8] = [
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Home,
    Key::End,
    Key::PageUp,
    Key::PageDown,
];

impl Hierarchy {
    pub(super) fn select(&mut self, desk: &mut Desk<'_>, mut entities: Vec<Guid>) {
        entities.retain(|guid| entity_of(desk.editor.world(), *guid).is_some());
        desk.select(entities);
        self.note_selection(desk.editor);
    }

    /// What is done to a selected row is done to the whole selection.
    pub(super) fn meant_by(&self, desk: &Desk<'_>, row: Guid) -> Vec<Guid> {
        let mut all = if self.selected.contains(&row) { self.selection.clone() } else { vec![row] };
        all.retain(|guid| entity_of(desk.editor.world(), *guid).is_some());
        all
    }

    /// Ctrl adds or takes out one row, and Shift takes all from the anchor on.
    pub(super) fn pick(&mut self, desk: &mut Desk<'_>, item: Item, modifiers: Modifiers) {
        let mut chosen = if modifiers.command { self.selection.clone() } else { Vec::new() };
        let anchor = self.anchor.as_ref().filter(|_| modifiers.shift);
        match anchor.and_then(|it| self.rows.position(it).zip(self.rows.position(&item))) {
            Some((from, to)) => {
                let rows = &self.rows.list[from.min(to)..=from.max(to)];
                let mut range: Vec<_> = rows.iter().filter_map(|row| row.item.guid()).collect();
                if from > to {
                    range.reverse();
                }
                chosen.append(&mut range);
            }
            None => {
                match chosen.iter().position(|guid| Some(*guid) == item.guid()) {
                    Some(at) => _ = chosen.remove(at),
                    None => chosen.extend(item.guid()),
                }
                self.anchor = Some(item.clone());
            }
        }
        self.cursor = Some(item);
        self.select(desk, chosen);
    }

    pub(super) fn take_keys(&mut self, ui: &Ui, desk: &mut Desk<'_>) {
        if !desk.is_focused || ui.memory(|it| it.focused().is_some()) || ui.ctx().any_popup_open() {
            return;
        }
        let take = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if let Some(folder @ Item::Folder(_)) = &self.cursor
            && super::menus::has_folders(desk)
            && take(Modifiers::NONE, Key::F2)
        {
            self.start_renaming(desk.editor, folder.clone());
        }
        if self.rows.is_searching() && take(Modifiers::COMMAND, Key::A) {
            self.select(desk, self.rows.list.iter().filter_map(|row| row.item.guid()).collect());
        }
        let page = (ui.available_height() / theme::ROW) as usize;
        for key in MOVES {
            if let Some(modifiers) =
                [Modifiers::SHIFT, Modifiers::NONE].into_iter().find(|it| take(*it, key))
            {
                self.rows.follow(desk.editor, &self.search);
                self.go(desk, key, modifiers, page.saturating_sub(2).max(1));
            }
        }
    }

    fn go(&mut self, desk: &mut Desk<'_>, key: Key, modifiers: Modifiers, page: usize) {
        let rows = &self.rows.list;
        let Some(last) = rows.len().checked_sub(1) else { return };
        let to = match (key, self.cursor.as_ref().and_then(|it| self.rows.position(it))) {
            (Key::End, _) | (Key::ArrowUp, None) => last,
            (Key::Home, _) | (_, None) => 0,
            (Key::ArrowUp, Some(at)) => at.saturating_sub(1),
            (Key::ArrowDown, Some(at)) => at + 1,
            (Key::PageUp, Some(at)) => at.saturating_sub(page),
            (Key::PageDown, Some(at)) => at + page,
            (_, Some(at)) => match (key == Key::ArrowRight, rows[at].is_open) {
                (opens, Some(is_open)) if opens != is_open => {
                    return self.rows.set_open(rows[at].item.clone(), opens);
                }
                (true, Some(_)) => at + 1,
                (true, None) => at,
                (false, _) => {
                    rows[..at].iter().rposition(|it| it.depth < rows[at].depth).unwrap_or(at)
                }
            },
        };
        self.scroll_to = Some((to.min(last), None));
        self.pick(desk, rows[to.min(last)].item.clone(), modifiers);
    }
}
