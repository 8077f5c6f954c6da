//! Folders, which group roots in the list and mean nothing to a game.

use modoki::ecs::{Entity, Guid, Record, World};

use super::Hierarchy;
use super::rows::Item;
use crate::command::Op;
use crate::gui::Desk;
use crate::which::{entity_of, guid_of};

/// What is left of a longer path is the name of the last.
const DEEPEST: usize = 32;

pub(super) fn steps(path: &str) -> Vec<&str> {
    path.splitn(DEEPEST, '/').map(str::trim).filter(|step| !step.is_empty()).collect()
}

/// The folder of a root, with no stray slashes. Empty is none.
pub(super) fn of(world: &World, root: Entity) -> String {
    steps(world.hierarchy().editor_folder(root).unwrap_or_default()).join("/")
}

/// The folder that it is in, and its own name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(super) fn join(outer: &str, inner: &str) -> String {
    [steps(outer), steps(inner)].concat().join("/")
}

pub(super) fn is_within(path: &str, folder: &str) -> bool {
    moved(path, folder, "").is_some()
}

/// What becomes of `path` when `from` becomes `to`, if it is that or within it.
pub(super) fn moved(path: &str, from: &str, to: &str) -> Option<String> {
    let rest = path.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
    Some(join(to, rest))
}

/// The roots in a folder, and in those within it.
pub(super) fn contents(world: &World, folder: &str) -> Vec<Entity> {
    world.roots().filter(|root| is_within(&of(world, *root), folder)).collect()
}

fn put_in(root: Guid, folder: String) -> Op {
    Op::set(root, "EntityAttributes", Record::from_iter([("editorFolder", folder)]))
}

impl Hierarchy {
    /// Makes a folder in `outer` for those of `entities` that are roots, and asks for its name.
    pub(super) fn new_folder(&mut self, desk: &mut Desk<'_>, outer: &str, entities: &[Guid]) {
        let world = desk.editor.world();
        let names =
            std::iter::once("Folder".to_owned()).chain((2..).map(|n| format!("Folder ({n})")));
        let mut paths = names.take(1000).map(|name| join(outer, &name));
        let Some(path) = paths.find(|path| !self.rows.has_folder(world, path)) else { return };
        let is_root =
            |guid: &&Guid| entity_of(world, **guid).is_some_and(|it| world.parent(it).is_none());
        let ops: Vec<_> =
            entities.iter().filter(is_root).map(|it| put_in(*it, path.clone())).collect();
        if ops.is_empty() {
            self.rows.keep_folder(&path);
        } else if desk.edit(ops, None).is_none() {
            return;
        }
        self.start_renaming(desk.editor, Item::Folder(path.into()));
    }

    /// Renames or moves a folder. If `to` is there already, the two become one.
    pub(super) fn move_folder(&mut self, desk: &mut Desk<'_>, from: &str, to: &str) {
        let world = desk.editor.world();
        let op = |root| Some(put_in(guid_of(world, root), moved(&of(world, root), from, to)?));
        let ops: Vec<_> = world.roots().filter_map(op).collect();
        if from != to && (ops.is_empty() || desk.edit(ops, None).is_some()) {
            self.rows.move_kept_folders(from, to);
            self.rows.unfold_folder(to);
            self.cursor = Some(Item::Folder(to.into())).filter(|_| !to.is_empty());
        }
    }
}
