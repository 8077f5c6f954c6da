//! What a thumbnail was made from, so that it is renewed when that changes, and only then.

use std::collections::BTreeSet;

use modoki::assets::__private::guids_in;
use modoki::assets::{Entry, EntryKind, Manifest, read_file};
use modoki::ecs::Guid;

use crate::editor::Editor;
use crate::gui::assets::catalog::{is_within, parent};

#[derive(Default)]
pub(super) struct Inputs {
    /// Those that have no file count too, since one may turn up.
    guids: BTreeSet<Guid>,
    /// A `.gltf` file and a shader name the files beside them by path.
    folders: Vec<String>,
}

/// Files that have changed. Paths are relative to the assets folder.
pub(super) struct Changed<'a> {
    guids: BTreeSet<Guid>,
    /// Those that another file may name by path.
    loose: Vec<&'a str>,
}

impl Inputs {
    /// The asset, and all that its file leads to.
    pub(super) fn of(guid: Guid, editor: &Editor) -> Self {
        let (manifest, folder) = (editor.manifest(), editor.root().join(editor.assets_folder()));
        let (mut inputs, mut waiting) = (Self::only(guid), vec![guid]);
        while let Some(guid) = waiting.pop() {
            let Some(entry) = manifest.get(guid).filter(|it| it.kind() != EntryKind::Scene) else {
                continue;
            };
            let path = entry.path().to_lowercase();
            if path.ends_with(".gltf") || entry.kind() == EntryKind::Shader {
                inputs.folders.push(parent(entry.path()).to_owned());
            }
            if path.ends_with(".json") {
                let bytes = read_file(folder.join(entry.path())).unwrap_or_default();
                waiting.extend(guids_in(&bytes).filter(|guid| inputs.guids.insert(*guid)));
            }
        }
        inputs
    }

    pub(super) fn only(guid: Guid) -> Self {
        Self { guids: BTreeSet::from([guid]), folders: Vec::new() }
    }

    pub(super) fn are_among(&self, changed: &Changed<'_>) -> bool {
        let has_loose = |folder: &String| changed.loose.iter().any(|path| is_within(path, folder));
        !self.guids.is_disjoint(&changed.guids) || self.folders.iter().any(has_loose)
    }
}

impl<'a> Changed<'a> {
    /// `paths` are files or folders, and `manifests` are from before and after.
    pub(super) fn new(paths: &[&'a str], manifests: [&Manifest; 2]) -> Self {
        let mut guids = BTreeSet::new();
        for path in paths.iter().map(|path| path.trim_end_matches(".meta.json")) {
            for entries in manifests.map(Manifest::entries) {
                let after = &entries[entries.partition_point(|entry| entry.path() < path)..];
                let alike = after.iter().take_while(|entry| entry.path().starts_with(path));
                guids.extend(alike.filter(|entry| is_within(entry.path(), path)).map(Entry::guid));
            }
        }
        let loose = paths.iter().copied().filter(|path| !path.to_lowercase().ends_with(".json"));
        Self { guids, loose: loose.collect() }
    }

    pub(super) fn has(&self, guid: Guid) -> bool {
        self.guids.contains(&guid)
    }
}
