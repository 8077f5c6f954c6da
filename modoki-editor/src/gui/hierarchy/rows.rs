//! The tree, flattened into the rows that are unfolded or that match the search.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use modoki::ecs::{Entity, Guid, World};
use modoki::frame::PlayState;

use super::folders;
use crate::editor::Editor;
use crate::gui::entity_look::is_instance_root;
use crate::which::{entity_of, guid_of};

/// A game may spawn in every tick. So its list is made afresh once in as many frames as it has
/// this many entities, which keeps the mean cost of a frame level.
const ENTITIES_A_FRAME: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Entity(Guid),
    /// By its whole path.
    Folder(Rc<str>),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) item: Item,
    pub(super) depth: usize,
    /// `None` if nothing is under it.
    pub(super) is_open: Option<bool>,
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) list: Vec<Row>,
    /// Files know a folder only by the entities in it, so those that are empty live here.
    kept_folders: BTreeSet<String>,
    /// What the user has folded or unfolded.
    folds: HashMap<Item, bool>,
    search: String,
    /// The stage and its structure version, or `None` when the list must be made afresh.
    made_from: Option<(u64, u64)>,
    frames_behind: usize,
}

impl Item {
    pub(super) fn guid(&self) -> Option<Guid> {
        match self {
            Self::Entity(guid) => Some(*guid),
            Self::Folder(_) => None,
        }
    }
}

impl Rows {
    /// Brings the list up to date, if that is due. Says whether it did.
    pub(super) fn follow(&mut self, editor: &Editor, search: &str) -> bool {
        let (world, search) = (editor.world(), search.trim().to_lowercase());
        let now = (editor.shown().number, world.structure_version());
        if self.made_from == Some(now) && search == self.search {
            return false;
        }
        self.frames_behind += 1;
        let may_wait = editor.play_state() == PlayState::Playing
            && search == self.search
            && self.made_from.is_some_and(|(stage, _)| stage == now.0);
        if may_wait && self.frames_behind * ENTITIES_A_FRAME < world.entity_count() {
            return false;
        }
        (self.made_from, self.frames_behind, self.search) = (Some(now), 0, search);
        let roots: Vec<_> = world.roots().filter(|it| !editor.is_preview(*it)).collect();
        self.list.clear();
        match self.is_searching() {
            true => self.list_matches(world, &roots),
            false => self.list_folders(world, roots),
        }
        true
    }

    /// Like [`follow`](Self::follow), and it never waits.
    pub(super) fn catch_up(&mut self, editor: &Editor, search: &str) {
        self.frames_behind = editor.world().entity_count();
        self.follow(editor, search);
        self.frames_behind = 0;
    }

    /// Whether something has been folded or unfolded since the list was made.
    pub(super) fn is_stale(&self) -> bool {
        self.made_from.is_none()
    }

    pub(super) fn is_searching(&self) -> bool {
        !self.search.is_empty()
    }

    pub(super) fn position(&self, item: &Item) -> Option<usize> {
        self.list.iter().position(|row| row.item == *item)
    }

    pub(super) fn set_open(&mut self, item: Item, is_open: bool) {
        if self.folds.insert(item, is_open) != Some(is_open) {
            self.made_from = None;
        }
    }

    /// Like [`set_open`](Self::set_open), for all that is below the item too.
    pub(super) fn set_all_open(&mut self, world: &World, item: Item, is_open: bool) {
        let tops = match &item {
            Item::Entity(guid) => entity_of(world, *guid).into_iter().collect(),
            Item::Folder(path) => folders::contents(world, path),
        };
        for entity in tops.into_iter().flat_map(|top| world.subtree(top)) {
            if world.children(entity).next().is_some() {
                self.set_open(Item::Entity(guid_of(world, entity)), is_open);
            }
        }
        self.set_open(item, is_open);
    }

    /// Unfolds all that hides the entity.
    pub(super) fn unfold_to(&mut self, world: &World, entity: Entity) {
        let mut root = entity;
        for above in world.ancestors(entity) {
            root = above;
            if !self.is_entity_open(world, above) {
                self.set_open(Item::Entity(guid_of(world, above)), true);
            }
        }
        self.unfold_folder(&folders::of(world, root));
    }

    pub(super) fn unfold_folder(&mut self, path: &str) {
        let steps = folders::steps(path);
        for end in 1..=steps.len() {
            if self.folds.remove(&Item::Folder(steps[..end].join("/").into())) == Some(false) {
                self.made_from = None;
            }
        }
    }

    /// Lists a folder even while it is empty.
    pub(super) fn keep_folder(&mut self, path: &str) {
        if !path.is_empty() && self.kept_folders.insert(path.to_owned()) {
            self.made_from = None;
        }
    }

    /// Gives the kept folders at and below `from` their places under `to`.
    pub(super) fn move_kept_folders(&mut self, from: &str, to: &str) {
        let moved = |path: &String| folders::moved(path, from, to).unwrap_or_else(|| path.clone());
        self.kept_folders = self.kept_folders.iter().map(moved).collect();
        self.made_from = None;
    }

    /// Whether there is a folder at `path`, listed or folded away.
    pub(super) fn has_folder(&self, world: &World, path: &str) -> bool {
        self.kept_folders.iter().any(|it| folders::is_within(it, path))
            || !folders::contents(world, path).is_empty()
    }

    pub(super) fn forget_folders(&mut self) {
        self.kept_folders.clear();
        self.made_from = None;
    }

    /// An instance starts folded, since it is mostly handled as one thing.
    fn is_entity_open(&self, world: &World, entity: Entity) -> bool {
        let chosen = self.folds.get(&Item::Entity(guid_of(world, entity)));
        chosen.copied().unwrap_or_else(|| !is_instance_root(world, entity))
    }

    /// Each word is a part of the name or, after `t:`, of a component's.
    fn list_matches(&mut self, world: &World, roots: &[Entity]) {
        let (mut parts, mut kinds) = (Vec::new(), Vec::<Vec<_>>::new());
        for word in self.search.split_whitespace() {
            match word.strip_prefix("t:") {
                Some(part) => {
                    let all = world.registry().iter();
                    kinds.push(all.filter(|it| it.name().to_lowercase().contains(part)).collect());
                }
                None => parts.push(word),
            }
        }
        let is_match = |entity: &Entity| {
            let name = world.name(*entity).unwrap_or_default().to_lowercase();
            parts.iter().all(|part| name.contains(part))
                && kinds.iter().all(|any| any.iter().any(|info| info.is_on(world, *entity)))
        };
        let row = |it| Row { item: Item::Entity(guid_of(world, it)), depth: 0, is_open: None };
        self.list.extend(roots.iter().flat_map(|it| world.subtree(*it)).filter(is_match).map(row));
    }

    /// In each folder come first its folders, by name, and then its entities.
    fn list_folders(&mut self, world: &World, roots: Vec<Entity>) {
        let kept = self.kept_folders.clone();
        let (mut all, mut loose) = (BTreeMap::<Vec<&str>, Vec<Entity>>::new(), Vec::new());
        for root in roots {
            match world.hierarchy().editor_folder(root).map(folders::steps) {
                Some(steps) if !steps.is_empty() => all.entry(steps).or_default().push(root),
                _ => loose.push(root),
            }
        }
        let named = all.keys().cloned().chain(kept.iter().map(|path| folders::steps(path)));
        for steps in named.collect::<Vec<_>>() {
            (1..=steps.len()).for_each(|end| _ = all.entry(steps[..end].to_vec()).or_default());
        }

        // The entities of each open folder around the next, which wait for its folders.
        let mut waiting = vec![loose];
        let mut all = all.into_iter().peekable();
        while let Some((steps, entities)) = all.next() {
            if steps.len() > waiting.len() {
                continue;
            }
            self.list_waiting(world, &mut waiting, steps.len());
            let item = Item::Folder(steps.join("/").into());
            let is_open = self.folds.get(&item).copied().unwrap_or(true);
            let has_folders = all.peek().is_some_and(|(next, _)| next.len() > steps.len());
            let is_filled = has_folders || !entities.is_empty();
            let depth = steps.len() - 1;
            self.list.push(Row { item, depth, is_open: is_filled.then_some(is_open) });
            waiting.extend(is_open.then_some(entities));
        }
        self.list_waiting(world, &mut waiting, 0);
    }

    /// Lists the entities that wait, innermost first, until those of `left` folders are left.
    fn list_waiting(&mut self, world: &World, waiting: &mut Vec<Vec<Entity>>, left: usize) {
        let mut ahead = Vec::new();
        for (inner, roots) in waiting.drain(left..).enumerate() {
            ahead.extend(roots.into_iter().rev().map(|root| (root, left + inner)));
        }
        while let Some((entity, depth)) = ahead.pop() {
            let is_open = world.children(entity).next().map(|_| self.is_entity_open(world, entity));
            self.list.push(Row { item: Item::Entity(guid_of(world, entity)), depth, is_open });
            if is_open == Some(true) {
                let first = ahead.len();
                ahead.extend(world.children(entity).map(|child| (child, depth + 1)));
                ahead[first..].reverse();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use modoki::prelude::Transform;

    use super::*;
    use crate::command::{Command, Op};
    use crate::tests::{game_editor, yard};

    #[test]
    fn a_change_of_values_keeps_the_list_and_a_large_game_is_followed_now_and_then() {
        let (folder, mut rows) = (yard(), Rows::default());
        let mut editor = Editor::open(&game_editor(), Some(folder.path())).unwrap();
        assert!(rows.follow(&editor, ""));
        for name in ["Crate", "Wheel"] {
            let ops = vec![Op::set(name, "Transform", crate::json::literal(r#"{ "x": 4 }"#))];
            editor.run(Command::SceneMutate { path: None, ops, return_scene: false }).unwrap();
            assert!(!rows.follow(&editor, ""), "{name}");
        }

        editor.run(Command::Play { seed: None }).unwrap();
        let spawn =
            |editor: &mut Editor| editor.shown_mut().world_mut().spawn(Transform::default());
        (0..9 * ENTITIES_A_FRAME).for_each(|_| _ = spawn(&mut editor));
        assert!(rows.follow(&editor, ""));
        let frames = (0..30).map(|_| (spawn(&mut editor), rows.follow(&editor, "")).1);
        assert_eq!(frames.filter(|is_made| *is_made).count(), 3);

        spawn(&mut editor);
        editor.run(Command::Pause).unwrap();
        assert!(rows.follow(&editor, ""));
        assert_eq!(rows.list.len(), editor.world().entity_count() - 1, "the wheel is folded away");
    }

    #[test]
    fn a_chain_of_any_depth_is_listed_and_folded() {
        let (folder, mut rows) = (yard(), Rows::default());
        let mut editor = Editor::open(&game_editor(), Some(folder.path())).unwrap();
        let world = editor.shown_mut().world_mut();
        let mut last = world.find_by_name("Crate").unwrap();
        let top = Item::Entity(guid_of(world, last));
        for _ in 0..50_000 {
            let child = world.spawn(Transform::default());
            world.set_parent(child, std::mem::replace(&mut last, child)).unwrap();
        }
        let deepest = |rows: &mut Rows| {
            rows.follow(&editor, "");
            rows.list.iter().map(|row| row.depth).max().unwrap()
        };
        assert_eq!(deepest(&mut rows), 50_000);
        rows.set_all_open(editor.world(), top, false);
        assert_eq!(deepest(&mut rows), 1);
        rows.unfold_to(editor.world(), last);
        assert_eq!(deepest(&mut rows), 50_000);
    }
}
