//! What a right click offers.

use egui::{Button, Ui};
use modoki::ecs::Guid;

use super::rows::Item;
use super::{Hierarchy, folders};
use crate::command::Command;
use crate::editor::Origin;
use crate::gui::action::Action;
use crate::gui::create_menu::create_menu;
use crate::gui::desk::{Cue, Desk};
use crate::gui::entity_look::{is_instance_root, prefab_path};
use crate::which::{entity_of, guid_of};

/// Whether folders can be made and changed now. A prefab has only one root.
pub(super) fn has_folders(desk: &Desk<'_>) -> bool {
    desk.is_stopped() && desk.editor.prefab_root().is_none()
}

fn is_chosen(ui: &mut Ui, is_enabled: bool, label: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(label)).clicked()
}

impl Hierarchy {
    pub(super) fn entity_menu(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, guid: Guid) {
        let (world, is_stopped) = (desk.editor.world(), desk.is_stopped());
        let Some(entity) = entity_of(world, guid) else { return };
        let folder = world.parent(entity).is_none().then(|| folders::of(world, entity));
        let prefab = prefab_path(desk.editor, entity);
        let can_detach =
            is_instance_root(world, entity) && desk.editor.origin(guid) == Origin::Entry;

        ui.add_enabled_ui(is_stopped, |ui| {
            ui.menu_button("Create child", |ui| create_menu(ui, desk, Some(guid)));
        });
        ui.separator();
        for action in [Action::Cut, Action::Copy, Action::Paste] {
            action.menu_item(ui, desk);
        }
        if is_chosen(ui, is_stopped && desk.shared.copied.is_some(), "Paste as child") {
            let text = desk.shared.copied.clone().unwrap_or_default();
            desk.run(Command::PasteEntities { text, parent_guid: Some(guid.into()) });
        }
        ui.separator();
        for action in [Action::Rename, Action::Duplicate, Action::Delete, Action::Focus] {
            action.menu_item(ui, desk);
        }
        if is_chosen(ui, has_folders(desk) && folder.is_some(), "Move to a new folder") {
            self.new_folder(desk, &folder.unwrap_or_default(), &self.meant_by(desk, guid));
        }
        ui.separator();
        Action::MakePrefab.menu_item(ui, desk);
        if let Some(path) = prefab {
            if is_chosen(ui, true, "Show prefab in Assets") {
                desk.cue(Cue::RevealAsset(path.clone()));
            }
            if is_chosen(ui, is_stopped, "Open prefab") {
                desk.run(Command::OpenPrefab { path });
            }
        }
        if can_detach && is_chosen(ui, is_stopped, "Detach from prefab") {
            desk.run(Command::DetachPrefab { guid: guid.into() });
        }
    }

    pub(super) fn folder_menu(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, path: &str) {
        if is_chosen(ui, true, "Select contents") {
            let world = desk.editor.world();
            let contents = folders::contents(world, path).into_iter();
            let contents = contents.map(|it| guid_of(world, it)).collect();
            self.select(desk, contents);
            self.cursor = None;
        }
        if is_chosen(ui, has_folders(desk), "New folder inside") {
            self.new_folder(desk, path, &[]);
        }
        if is_chosen(ui, has_folders(desk), "Rename folder") {
            self.start_renaming(desk.editor, Item::Folder(path.into()));
        }
        if is_chosen(ui, has_folders(desk), "Remove folder, keep contents") {
            self.move_folder(desk, path, folders::split(path).0);
        }
    }

    pub(super) fn ground_menu(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        ui.add_enabled_ui(desk.is_stopped(), |ui| create_menu(ui, desk, None));
        ui.separator();
        Action::Paste.menu_item(ui, desk);
        if is_chosen(ui, has_folders(desk), "New folder") {
            self.new_folder(desk, "", &[]);
        }
    }
}
