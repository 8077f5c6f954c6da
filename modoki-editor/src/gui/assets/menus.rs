//! The create menu, and those of the right button.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};
use lucide_icons::Icon;
use modoki::assets::EntryKind;

use super::AssetsPanel;
use super::catalog::Item;
use super::deeds::{Deed, NewAsset};
use super::look::{look_of, title_of};
use crate::command::Command;
use crate::gui::desk::Desk;
use crate::gui::widgets::with_icon;

impl AssetsPanel {
    pub(super) fn create_menu(&mut self, ui: &mut Ui, desk: &Desk<'_>, folder: &str) {
        self.entry(ui, Icon::FolderPlus, "Folder", || Deed::Create(None, folder.to_owned()));
        ui.separator();
        let mut kinds = vec![NewAsset { kind: "scene", ending: ".scene.json" }];
        for known in desk.editor.asset_types() {
            // A game's own type hides the engine's of the same name.
            if kinds.iter().all(|it| it.kind != known.name) {
                kinds.push(NewAsset { kind: known.name, ending: known.ending });
            }
        }
        for new in kinds {
            let icon = look_of(Some(EntryKind::of_path(&format!("new{}", new.ending)))).0;
            self.entry(ui, icon, &title_of(new.kind), || {
                Deed::Create(Some(new), folder.to_owned())
            });
        }
    }

    /// What can be put into a folder.
    pub(super) fn folder_menu(&mut self, ui: &mut Ui, desk: &Desk<'_>, folder: &str) {
        ui.menu_button(with_icon(Icon::Plus, "Create"), |ui| self.create_menu(ui, desk, folder));
        self.entry(ui, Icon::Import, "Import…", || Deed::AskForImport(folder.to_owned()));
    }

    pub(super) fn item_menu(&mut self, ui: &mut Ui, desk: &Desk<'_>, item: &Item) {
        let path = || item.path.clone();
        match item.kind() {
            None => self.folder_menu(ui, desk, &item.path),
            Some(EntryKind::Scene) => {
                self.entry(ui, Icon::FolderOpen, "Open", || Deed::Open(path()))
            }
            Some(EntryKind::Prefab) => {
                self.entry(ui, Icon::FolderOpen, "Open", || Deed::Open(path()));
                self.entry(ui, Icon::Plus, "Add to the scene", || {
                    let traits = Default::default();
                    Deed::Run(Command::InstantiatePrefab {
                        path: path(),
                        parent_guid: None,
                        traits,
                    })
                });
            }
            Some(EntryKind::Model) => {
                let reimport = || Deed::Run(Command::Reimport { path: path() });
                self.entry(ui, Icon::RefreshCw, "Import again", reimport);
            }
            Some(EntryKind::Texture | EntryKind::Sprite) => {
                let file = || item.file().to_owned();
                self.entry(ui, Icon::Scissors, "Slice into sprites…", || Deed::Slice(file()));
                if item.is_sprite() || !item.sprites.is_empty() {
                    self.entry(ui, Icon::Film, "Make a flipbook…", || Deed::MakeFlipbook(file()));
                }
            }
            Some(_) => {}
        }
        if self.filter.is_search() {
            self.entry(ui, Icon::Folder, "Show in its folder", || Deed::ShowInFolder(path()));
        }
        self.entry(ui, Icon::Search, "Find users", || Deed::FindUsers(item.file().to_owned()));
        let guid = item.asset.map(|(guid, _)| ("Copy GUID", guid.to_string()));
        for (label, text) in guid.into_iter().chain([("Copy path", path())]) {
            if ui.button(with_icon(Icon::Copy, label)).clicked() {
                ui.ctx().copy_text(text);
            }
        }
        if !item.is_sprite() {
            ui.separator();
            self.file_menu(ui, &item.path, self.with_marked(&item.path), item.asset.is_some());
        }
    }

    /// Only `path` is renamed. The rest is for `all`.
    pub(super) fn file_menu(&mut self, ui: &mut Ui, path: &str, all: Vec<String>, is_asset: bool) {
        let row = |ui: &mut Ui, icon, label, modifiers, key| {
            let shortcut = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
            ui.add(Button::new(with_icon(icon, label)).shortcut_text(shortcut)).clicked()
        };
        if row(ui, Icon::Pencil, "Rename", Modifiers::NONE, Key::F2) {
            self.deeds.push(Deed::StartRenaming(path.to_owned()));
        }
        if is_asset && row(ui, Icon::CopyPlus, "Duplicate", Modifiers::COMMAND, Key::D) {
            self.deeds.push(Deed::Duplicate(all.clone()));
        }
        if row(ui, Icon::Trash2, "Move to the trash", Modifiers::NONE, Key::Delete) {
            self.deeds.push(Deed::AskToDelete(all));
        }
    }

    fn entry(&mut self, ui: &mut Ui, icon: Icon, label: &str, deed: impl FnOnce() -> Deed) {
        if ui.button(with_icon(icon, label)).clicked() {
            self.deeds.push(deed());
        }
    }
}
