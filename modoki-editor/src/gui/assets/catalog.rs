//! The folders and assets of a project, in the order that the panel shows them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use modoki::assets::{Entry, EntryKind, GuidStatus};
use modoki::ecs::Guid;
use walkdir::WalkDir;

use crate::editor::Editor;
use crate::gui::desk::Dragged;

/// All paths are relative to the project.
#[derive(Default)]
pub(super) struct Catalog {
    /// The assets folder first, and each folder before those in it.
    pub(super) folders: Vec<String>,
    /// Folders, and then files by name. A texture is followed by its sprites.
    pub(super) items: Vec<Item>,
    pub(super) counts: BTreeMap<EntryKind, usize>,
    /// The files that have a GUID which another has too.
    pub(super) copies: Vec<String>,
}

pub(super) struct Item {
    /// For a sprite it ends with `#` and its name.
    pub(super) path: String,
    /// `None` for a folder.
    pub(super) asset: Option<(Guid, EntryKind)>,
    /// Where a texture's sprites are in the catalog.
    pub(super) sprites: Range<usize>,
    folder_length: usize,
    name_start: usize,
    lower_name: String,
}

/// What the grid lists.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    /// It counts only while nothing is searched for.
    pub(super) folder: String,
    pub(super) words: String,
    pub(super) kind: Option<EntryKind>,
    /// The textures whose sprites are shown.
    pub(super) unfolded: BTreeSet<Guid>,
}

impl Catalog {
    pub(super) fn of(editor: &Editor, folders: Vec<String>) -> Self {
        let (root, entries) = (editor.assets_folder(), editor.manifest().entries());
        let item = |entry: &Entry| {
            let file = format!("{root}/{}", entry.path());
            let item = Item::new(file, Some((entry.guid(), entry.kind())));
            match entry.slice().filter(|_| entry.kind() == EntryKind::Sprite) {
                Some(slice) => item.sprite_named(&slice.name),
                None => item,
            }
        };
        let files = entries.chunk_by(|a, b| a.path() == b.path()).map(|all| (item(&all[0]), all));
        let inner = folders.iter().skip(1).map(|path| (Item::new(path.clone(), None), &[][..]));
        let mut sorted: Vec<_> = inner.chain(files).collect();
        sorted.sort_by_cached_key(|(item, _)| (item.asset.is_some(), natural(&item.lower_name)));

        let mut catalog = Self { folders, ..Self::default() };
        for (mut file, entries) in sorted {
            if entries.iter().any(|entry| entry.guid_status() == GuidStatus::Duplicate) {
                catalog.copies.push(file.path.clone());
            }
            // The sprite of the whole image is left out, since its texture serves in its place.
            let slices = entries.iter().filter(|it| it.slice().is_some_and(|it| it.rect.is_some()));
            let first = catalog.items.len() + 1;
            file.sprites = first..first + slices.clone().count();
            catalog.items.push(file);
            catalog.items.extend(slices.map(item));
        }
        for kind in catalog.items.iter().filter_map(Item::kind) {
            *catalog.counts.entry(kind).or_default() += 1;
        }
        catalog
    }

    /// The manifest knows only files, so it would miss the empty ones.
    pub(super) fn find_folders(editor: &Editor) -> Vec<String> {
        let walk = WalkDir::new(editor.root().join(editor.assets_folder())).follow_links(true);
        let found = walk.min_depth(1).into_iter().filter_entry(|entry| {
            entry.file_type().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        let spelled = |entry: walkdir::DirEntry| {
            let steps = entry.path().strip_prefix(editor.root()).ok()?.iter();
            Some(steps.map(|step| step.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
        };
        let mut folders: Vec<String> = found.flatten().filter_map(spelled).collect();
        folders.sort_by_cached_key(|path| {
            let steps = path.split('/').map(|it| (natural(&it.to_lowercase()), it.to_owned()));
            steps.collect::<Vec<_>>()
        });
        folders.insert(0, editor.assets_folder().to_owned());
        folders
    }

    pub(super) fn find(&self, path: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.path == path)
    }

    /// A sprite's texture. Any other item is its own file.
    pub(super) fn file_of<'a>(&'a self, item: &'a Item) -> &'a Item {
        self.find(item.file()).unwrap_or(item)
    }

    /// Indices of items. A search covers all folders, and a name must have each of its words.
    pub(super) fn list(&self, filter: &Filter) -> Vec<usize> {
        let lower = filter.words.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let guid: Option<Guid> = lower.trim().parse().ok();
        let is_found = |item: &Item| match guid {
            Some(guid) => item.asset.is_some_and(|(own, _)| own == guid),
            None => words.iter().all(|word| item.lower_name.contains(word)),
        };
        let is_listed = |item: &Item| match filter.is_search() {
            true => filter.kind.is_none_or(|kind| item.kind() == Some(kind)) && is_found(item),
            false => !item.is_sprite() && item.folder() == filter.folder,
        };
        let (mut listed, mut at) = (Vec::new(), 0);
        while let Some(item) = self.items.get(at) {
            if is_listed(item) {
                listed.push(at);
                if item.asset.is_some_and(|(guid, _)| filter.unfolded.contains(&guid)) {
                    listed.extend(item.sprites.clone());
                    at += item.sprites.len();
                }
            }
            at += 1;
        }
        listed
    }
}

impl Filter {
    pub(super) fn is_search(&self) -> bool {
        self.kind.is_some() || !self.words.trim().is_empty()
    }
}

impl Item {
    fn new(path: String, asset: Option<(Guid, EntryKind)>) -> Self {
        let (folder_length, name_start) = (parent(&path).len(), path.len() - name(&path).len());
        let lower_name = name(&path).to_lowercase();
        Self { path, asset, sprites: 0..0, folder_length, name_start, lower_name }
    }

    fn sprite_named(self, name: &str) -> Self {
        let (path, name_start) = (format!("{}#{name}", self.path), self.path.len() + 1);
        Self { path, name_start, lower_name: name.to_lowercase(), ..self }
    }

    pub(super) fn kind(&self) -> Option<EntryKind> {
        self.asset.map(|(_, kind)| kind)
    }

    pub(super) fn is_sprite(&self) -> bool {
        self.kind() == Some(EntryKind::Sprite)
    }

    pub(super) fn folder(&self) -> &str {
        &self.path[..self.folder_length]
    }

    pub(super) fn file(&self) -> &str {
        if self.is_sprite() { &self.path[..self.name_start - 1] } else { &self.path }
    }

    pub(super) fn name(&self) -> &str {
        &self.path[self.name_start..]
    }

    /// The ending is what gives a file its kind, such as `.png` or `.mat.json`.
    pub(super) fn stem_and_ending(&self) -> (&str, &str) {
        let name = self.name();
        let last_dot = |end: usize| name[..end].rfind('.');
        let start = match last_dot(name.len()) {
            _ if self.asset.is_none() || self.is_sprite() => name.len(),
            Some(dot) if name[dot..].eq_ignore_ascii_case(".json") => last_dot(dot).unwrap_or(dot),
            dot => dot.unwrap_or(name.len()),
        };
        name.split_at(start)
    }

    pub(super) fn dragged(&self) -> Dragged {
        match self.asset {
            Some((guid, kind)) => Dragged::Asset { path: self.path.clone(), guid, kind },
            None => Dragged::Folder(self.path.clone()),
        }
    }
}

pub(super) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub(super) fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Whether `path` is `folder` or is inside it. The empty folder holds everything.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Sorts `tile 2` before `tile 10`, and `tile.png` before both.
fn natural(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() + 4);
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            key.extend([b'0', digits.len() as u8].iter().chain(digits));
        } else {
            key.extend(run.iter().map(|&byte| if byte == b'.' { 0 } else { byte }));
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_sort_by_their_value() {
        let mut names = ["tile 10.png", "tile 2.png", "tile.png", "tile 003.png", "sky.png"];
        names.sort_by_key(|name| natural(name));
        assert_eq!(names, ["sky.png", "tile.png", "tile 2.png", "tile 003.png", "tile 10.png"]);
    }

    #[test]
    fn the_ending_is_what_gives_a_file_its_kind() {
        let file = Some((Guid::from_u128(1), EntryKind::Other));
        for (name, asset, stem) in [
            ("v1.2.png", file, "v1.2"),
            ("v1.2.mat.JSON", file, "v1.2"),
            ("main.json", file, "main"),
            ("LICENSE", file, "LICENSE"),
            ("v1.2", None, "v1.2"),
        ] {
            assert_eq!(Item::new(format!("assets/{name}"), asset).stem_and_ending().0, stem);
        }
    }
}
