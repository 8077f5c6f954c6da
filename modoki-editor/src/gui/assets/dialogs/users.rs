//! Lists the files that use an asset, and asks before it is deleted.

use egui::{Button, ScrollArea, Ui};
use modoki::assets::EntryKind;

use super::{Dialog, footer, main_button};
use crate::gui::assets::catalog::is_within;
use crate::gui::assets::deeds::{Deed, summary};
use crate::gui::assets::look::look_of;
use crate::gui::desk::Desk;
use crate::gui::theme::ROW;
use crate::gui::widgets::with_icon;

pub(in crate::gui::assets) struct Users {
    paths: Vec<String>,
    users: Vec<String>,
    is_deleting: bool,
}

impl Users {
    pub(in crate::gui::assets) fn of(path: String, users: Vec<String>) -> Self {
        Self { paths: vec![path], users, is_deleting: false }
    }

    pub(in crate::gui::assets) fn before_deleting(paths: Vec<String>, users: Vec<String>) -> Self {
        Self { paths, users, is_deleting: true }
    }
}

impl Dialog for Users {
    fn title(&self) -> String {
        match self.is_deleting {
            true => format!("Move {} to the trash?", summary(&self.paths)),
            false => format!("Users of {}", summary(&self.paths)),
        }
    }

    fn width(&self) -> f32 {
        440.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) -> Option<Vec<Deed>> {
        ui.label(match (self.users.is_empty(), self.is_deleting) {
            (true, _) => "No file refers to it. The game's code still may, by its path.",
            (false, true) => "These files would be left with a broken reference:",
            (false, false) => "These files refer to it. Click one to see it in its folder.",
        });
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(10.0 * ROW).auto_shrink([false, true]);
            area.show_rows(ui, ROW, self.users.len(), |ui, in_view| {
                for user in &self.users[in_view] {
                    let text = with_icon(look_of(Some(EntryKind::of_path(user))).0, user);
                    let row = Button::new(text).frame_when_inactive(false).truncate();
                    let is_asset = is_within(user, desk.editor.assets_folder());
                    if ui.add_enabled(is_asset, row.min_size(egui::vec2(0.0, ROW))).clicked() {
                        chosen = Some(vec![Deed::ShowInFolder(user.clone())]);
                    }
                }
            });
        });
        let answer = footer(ui, None, |ui| {
            if self.is_deleting && main_button(ui, true, "Delete anyway") {
                return Some(vec![Deed::Delete(self.paths.clone())]);
            }
            ui.button(if self.is_deleting { "Cancel" } else { "Close" }).clicked().then(Vec::new)
        });
        answer.or(chosen)
    }
}
