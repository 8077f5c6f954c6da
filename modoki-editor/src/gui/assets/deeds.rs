//! What can be asked of the panel, and the commands that it comes to.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::Modifiers;
use modoki::assets::EntryKind;
use modoki::ecs::Guid;

use super::AssetsPanel;
use super::catalog::{Item, is_within, name, parent};
use super::dialogs::{Flipbook, Import, Slicer, Users};
use super::look::title_of;
use super::tile::Renaming;
use crate::command::Command;
use crate::console::Level;
use crate::editor::Editor;
use crate::gui::desk::{Cue, Desk};
use crate::scene_view::ViewMode;
use crate::stock;
use crate::which::entity_of;

/// What no system takes in a file's name.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

/// Each text is a path, and a second one is the folder that things go into.
pub(super) enum Deed {
    GoTo(String),
    Reveal(String),
    ShowInFolder(String),
    ToggleSprites(Guid),
    Mark(String, Marking),
    Unmark,
    Open(String),
    /// `None` is a folder.
    Create(Option<NewAsset>, String),
    StartRenaming(String),
    /// With the new name, which gets the old ending.
    Rename(String, String),
    Duplicate(Vec<String>),
    /// What is marked along with it moves too.
    Move(String, String),
    AskToDelete(Vec<String>),
    Delete(Vec<String>),
    FindUsers(String),
    AskForImport(String),
    MakePrefabs(Vec<Guid>, String),
    Slice(String),
    MakeFlipbook(String),
    /// Shows the sprites of a texture.
    Unfold(String),
    /// Reveals and selects what a dialog has made.
    Present(String),
    Repair,
    Run(Command),
}

#[derive(Clone, Copy)]
pub(super) struct NewAsset {
    pub(super) kind: &'static str,
    pub(super) ending: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Marking {
    Only,
    Toggle,
    Range,
}

impl Marking {
    pub(super) fn with(modifiers: Modifiers) -> Self {
        match modifiers {
            Modifiers { shift: true, .. } => Self::Range,
            Modifiers { command: true, .. } => Self::Toggle,
            _ => Self::Only,
        }
    }
}

impl AssetsPanel {
    pub(super) fn carry_out(&mut self, deed: Deed, desk: &mut Desk<'_>) {
        self.follow_files(desk.editor);
        let catalog = Rc::clone(&self.catalog);
        match deed {
            Deed::GoTo(folder) => {
                self.go_to(&folder);
                self.mark_only(None);
            }
            Deed::Reveal(path) => self.reveal(&path),
            Deed::ShowInFolder(path) => {
                self.go_to(&catalog.folders[0]);
                self.reveal(&path);
            }
            Deed::ToggleSprites(texture) => {
                if !self.filter.unfolded.remove(&texture) {
                    self.filter.unfolded.insert(texture);
                }
            }
            Deed::Mark(path, marking) => self.mark(path, marking, desk),
            Deed::Unmark => {
                self.mark_only(None);
                if desk.editor.selected_asset().is_some() {
                    desk.select([]);
                }
            }
            Deed::Open(path) => catalog.find(&path).into_iter().for_each(|it| self.open(it, desk)),
            Deed::Create(new, folder) => self.create(new, &folder, desk),
            Deed::StartRenaming(path) => {
                if catalog.find(&path).is_some_and(|item| !item.is_sprite()) {
                    self.reveal(&path);
                    self.renaming = Some(Renaming::of(path));
                }
            }
            Deed::Rename(path, stem) => {
                catalog
                    .find(&path)
                    .into_iter()
                    .for_each(|item| self.rename(item, stem.trim(), desk));
            }
            Deed::Duplicate(paths) => {
                let files = paths.into_iter().filter(|path| !catalog.folders.contains(path));
                let copies =
                    run_all(desk, files.map(|from| Command::DuplicateAsset { from, to: None }));
                self.present(copies, desk);
            }
            Deed::Move(path, folder) => {
                let mut paths = self.with_marked(&path);
                paths.retain(|path| parent(path) != folder && !is_within(&folder, path));
                let to = |from: &str| format!("{folder}/{}", name(from));
                run_all(
                    desk,
                    paths.into_iter().map(|from| Command::MoveFile { to: to(&from), from }),
                );
                self.mark_only(None);
            }
            Deed::AskToDelete(paths) => match users_of(&paths, desk) {
                Some(users) if users.is_empty() => self.delete(paths, desk),
                Some(users) => self.dialog = Some(Box::new(Users::before_deleting(paths, users))),
                None => {}
            },
            Deed::Delete(paths) => self.delete(paths, desk),
            Deed::FindUsers(path) => {
                if let Some(users) = users_of(std::slice::from_ref(&path), desk) {
                    self.dialog = Some(Box::new(Users::of(path, users)));
                }
            }
            Deed::AskForImport(folder) => self.dialog = Some(Box::new(Import::to(folder))),
            Deed::MakePrefabs(entities, folder) => self.make_prefabs(&entities, &folder, desk),
            Deed::Slice(path) => {
                self.dialog = Some(Box::new(Slicer::of(path, desk.editor, self.thumbnails.pool())));
            }
            Deed::MakeFlipbook(path) => {
                let Some(texture) = catalog.find(&path) else { return };
                let sprites = &catalog.items[texture.sprites.clone()];
                let pool = self.thumbnails.pool();
                let dialog = Flipbook::of(texture, sprites, &self.marked, desk.editor, pool);
                self.dialog = Some(Box::new(dialog));
            }
            Deed::Unfold(path) => {
                self.filter.unfolded.extend(catalog.find(&path).and_then(|it| Some(it.asset?.0)));
            }
            Deed::Present(path) => self.present(vec![path], desk),
            Deed::Repair => _ = desk.run(Command::RescanAssets),
            Deed::Run(command) => _ = desk.run(command),
        }
    }

    /// The files and folders that go along with `path`: all that are marked, if it is.
    pub(super) fn with_marked(&self, path: &str) -> Vec<String> {
        if !self.marked.contains(path) {
            return vec![path.to_owned()];
        }
        let has_marked_folder =
            |path: &str| path.match_indices('/').any(|(end, _)| self.marked.contains(&path[..end]));
        let marked = self.listed().filter(|item| self.marked.contains(&item.path));
        let tops = marked.filter(|item| !item.is_sprite() && !has_marked_folder(&item.path));
        tops.map(|item| item.path.clone()).collect()
    }

    fn mark(&mut self, path: String, marking: Marking, desk: &mut Desk<'_>) {
        let ends = self.place_of(self.anchor.as_deref()).zip(self.place_of(Some(&path)));
        match (marking, ends) {
            (Marking::Range, Some((from, to))) => {
                let range = self.listed().skip(from.min(to)).take(from.abs_diff(to) + 1);
                self.marked = range.map(|item| item.path.clone()).collect();
            }
            (Marking::Toggle, _) => {
                if !self.marked.remove(&path) {
                    self.marked.insert(path.clone());
                }
                self.anchor = Some(path.clone());
            }
            _ => self.mark_only(Some(&path)),
        }
        let selected = self.marked.get(&path).or(self.marked.last()).cloned();
        desk.run(Command::SetSelection { guids: Vec::new(), asset: selected });
        self.followed = (desk.editor.selected_asset().map(str::to_owned), None);
        self.cursor = Some(path);
        self.grid.scroll_to_cursor();
    }

    /// Reveals and marks what has been made, and selects the last of it.
    fn present(&mut self, paths: Vec<String>, desk: &mut Desk<'_>) {
        let Some(last) = paths.last().cloned() else { return };
        self.follow_files(desk.editor);
        self.reveal(&last);
        self.mark(last, Marking::Only, desk);
        self.marked.extend(paths);
    }

    fn open(&mut self, item: &Item, desk: &mut Desk<'_>) {
        let path = item.path.clone();
        let is_open = desk.editor.path() == Some(&path);
        let deed = match item.asset {
            None => Deed::GoTo(path),
            Some(_) if is_open => return,
            Some((_, EntryKind::Scene)) => Deed::Run(Command::LoadScene { path, force: false }),
            Some((_, EntryKind::Prefab)) => Deed::Run(Command::OpenPrefab { path }),
            Some((_, EntryKind::Texture)) if item.sprites.is_empty() => Deed::Slice(path),
            Some((guid, EntryKind::Texture)) => Deed::ToggleSprites(guid),
            Some(_) => return desk.cue(Cue::Show("Inspector".into())),
        };
        self.carry_out(deed, desk);
    }

    fn create(&mut self, new: Option<NewAsset>, folder: &str, desk: &mut Desk<'_>) {
        let (kind, ending) = new.map_or(("folder", ""), |new| (new.kind, new.ending));
        let stem = format!("New {}", title_of(kind).to_lowercase());
        let path = unused(desk.editor, format!("{folder}/{stem}{ending}"));
        let command = match new {
            Some(_) => Command::CreateAsset { kind: kind.to_owned(), path },
            None => Command::CreateFolder { path },
        };
        let gesture = desk.new_gesture();
        if let Some(path) = desk.run_in(gesture, command).and_then(|done| done.path) {
            if ending == ".particle.json" && desk.editor.view.mode == ViewMode::Plane {
                let data = stock::flat_fountain();
                desk.run_in(gesture, Command::AssetWrite { path: path.clone(), data });
            }
            self.present(vec![path.clone()], desk);
            self.renaming = Some(Renaming::of(path));
        }
    }

    fn rename(&mut self, item: &Item, stem: &str, desk: &mut Desk<'_>) {
        let (old, ending) = item.stem_and_ending();
        let stem = stem.strip_suffix(ending).unwrap_or(stem);
        if let Some(letter) = stem.chars().find(|letter| FORBIDDEN.contains(letter)) {
            desk.toast(
                Level::Error,
                format!("`{stem}` cannot be a name, since it has a `{letter}`"),
            );
        } else if !stem.is_empty() && stem != old {
            let (from, to) = (item.path.clone(), format!("{}/{stem}{ending}", item.folder()));
            let moved = run_all(desk, [Command::MoveFile { from, to }]);
            // A click on something else ends the typing too, and that selection stands.
            if self.cursor.as_ref() == Some(&item.path) && desk.editor.selection().is_empty() {
                self.present(moved, desk);
            }
        }
    }

    fn delete(&mut self, paths: Vec<String>, desk: &mut Desk<'_>) {
        let (what, count) = (summary(&paths), paths.len());
        let commands = paths.into_iter().map(|path| Command::DeleteAsset { path });
        if run_all(desk, commands).len() == count && count > 0 {
            desk.toast(Level::Info, format!("Moved {what} to the trash. Undo takes that back."));
            self.mark_only(None);
        }
    }

    fn make_prefabs(&mut self, entities: &[Guid], folder: &str, desk: &mut Desk<'_>) {
        let mut made = None;
        for guid in desk.editor.tops(entities) {
            let world = desk.editor.world();
            let name = entity_of(world, guid).and_then(|it| world.name(it)).unwrap_or_default();
            let is_odd = |it: char| FORBIDDEN.contains(&it) || it == '.' || it.is_control();
            let stem = name.replace(is_odd, " ");
            let stem = Some(stem.trim()).filter(|stem| !stem.is_empty()).unwrap_or("Prefab");
            let path = unused(desk.editor, format!("{folder}/{stem}.prefab.json"));
            match desk.run(Command::CreatePrefab { guid: guid.into(), path }) {
                Some(done) => made = done.path,
                None => break,
            }
        }
        self.follow_files(desk.editor);
        self.follow_selection(desk.editor);
        made.into_iter().for_each(|path| self.reveal(&path));
    }
}

/// Runs them as one entry for undo, up to the first that is refused. Returns the paths they made.
fn run_all(desk: &mut Desk<'_>, commands: impl IntoIterator<Item = Command>) -> Vec<String> {
    let gesture = desk.new_gesture();
    commands.into_iter().map_while(|command| desk.run_in(gesture, command)?.path).collect()
}

/// Without those that are among `paths` themselves.
fn users_of(paths: &[String], desk: &mut Desk<'_>) -> Option<Vec<String>> {
    let mut users = BTreeSet::new();
    for path in paths {
        match desk.editor.users_of(path) {
            Ok(found) => users.extend(found),
            Err(refusal) => return desk.report(Err(refusal)).and(None),
        }
    }
    Some(users.into_iter().filter(|user| !paths.iter().any(|it| is_within(user, it))).collect())
}

/// A path that cannot be used is left for the command to refuse.
fn unused(editor: &Editor, path: String) -> String {
    editor.folder.resolve(&path).map_or(path, |path| editor.folder.unused(&path).to_string())
}

pub(super) fn summary(paths: &[String]) -> String {
    match paths {
        [one] => name(one).to_owned(),
        many => format!("{} items", many.len()),
    }
}
