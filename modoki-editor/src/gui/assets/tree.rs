//! The tree of folders.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::{Align2, Rect, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::AssetsPanel;
use super::catalog::{is_within, name, parent};
use super::deeds::Deed;
use crate::gui::desk::{Desk, Dragged};
use crate::gui::rows::paint_cut;
use crate::gui::theme::{self, ROW};

#[derive(Default)]
pub(super) struct Tree {
    /// The assets folder always is.
    unfolded: BTreeSet<String>,
    /// Indices of the catalog's folders.
    rows: Option<Rc<[usize]>>,
}

impl Tree {
    pub(super) fn forget_rows(&mut self) {
        self.rows = None;
    }

    pub(super) fn unfold_to(&mut self, folder: &str) {
        self.unfolded.extend(folder.match_indices('/').map(|(end, _)| folder[..end].to_owned()));
        self.forget_rows();
    }

    fn toggle(&mut self, folder: &str) {
        if !self.unfolded.remove(folder) {
            self.unfolded.insert(folder.to_owned());
        }
        self.forget_rows();
    }

    fn rows(&mut self, folders: &[String]) -> Rc<[usize]> {
        let mut folded: Option<&str> = None;
        let is_shown = |&at: &usize| {
            let is_shown = folded.is_none_or(|above| !is_within(&folders[at], above));
            if is_shown && at > 0 && !self.unfolded.contains(&folders[at]) {
                folded = Some(&folders[at]);
            }
            is_shown
        };
        Rc::clone(self.rows.get_or_insert_with(|| (0..folders.len()).filter(is_shown).collect()))
    }
}

impl AssetsPanel {
    pub(super) fn tree(&mut self, ui: &mut Ui, desk: &Desk<'_>) {
        let catalog = Rc::clone(&self.catalog);
        let rows = self.tree.rows(&catalog.folders);
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ROW, rows.len(), |ui, in_view| {
            rows[in_view].iter().for_each(|&at| self.folder_row(ui, desk, &catalog.folders, at));
        });
    }

    fn folder_row(&mut self, ui: &mut Ui, desk: &Desk<'_>, folders: &[String], at: usize) {
        let folder = &*folders[at];
        let (rect, id) =
            (ui.allocate_space(vec2(ui.available_width(), ROW)).1, self.grid.id(folder));
        let response = ui.interact(rect, id.with("row"), Sense::CLICK | Sense::DRAG);
        let is_current = !self.filter.is_search() && folder == self.filter.folder;
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_current, folder));
        if is_current || response.hovered() {
            ui.painter().rect_filled(
                rect,
                0,
                if is_current { theme::SELECTED } else { theme::RAISED },
            );
        }

        let depth = folder[folders[0].len()..].matches('/').count();
        let start = rect.left_center() + vec2(12.0 * depth as f32 - 2.0, 0.0);
        let (font, painter) = (TextStyle::Body.resolve(ui.style()), ui.painter().clone());
        let can_fold = at > 0 && folders.get(at + 1).is_some_and(|next| parent(next) == folder);
        if can_fold {
            let is_unfolded = self.tree.unfolded.contains(folder);
            let place = Rect::from_center_size(start, vec2(18.0, ROW));
            let arrow = ui.interact(place, id.with("arrow"), Sense::CLICK);
            let (icon, verb) = if is_unfolded {
                (Icon::ChevronDown, "Fold")
            } else {
                (Icon::ChevronRight, "Unfold")
            };
            arrow.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{verb} {folder}"))
            });
            let color = if arrow.hovered() { theme::TEXT } else { theme::FAINT };
            painter.text(start, Align2::CENTER_CENTER, icon.unicode(), font.clone(), color);
            if arrow.clicked() || response.double_clicked() {
                self.tree.toggle(folder);
                ui.ctx().request_repaint();
            }
        }
        let icon = if is_current { Icon::FolderOpen } else { Icon::Folder }.unicode();
        painter.text(
            start + vec2(16.0, 0.0),
            Align2::CENTER_CENTER,
            icon,
            font.clone(),
            theme::ACCENT,
        );
        paint_cut(ui, rect.with_min_x(start.x + 28.0), name(folder), font, theme::TEXT);

        if response.clicked() {
            self.deeds.push(Deed::GoTo(folder.to_owned()));
        }
        if at > 0 && response.drag_started_by(egui::PointerButton::Primary) {
            response.dnd_set_drag_payload(Dragged::Folder(folder.to_owned()));
        }
        self.take_drops(ui, &response, folder);
        response.context_menu(|ui| {
            self.folder_menu(ui, desk, folder);
            if at > 0 {
                ui.separator();
                self.file_menu(ui, folder, vec![folder.to_owned()], false);
            }
        });
    }
}
