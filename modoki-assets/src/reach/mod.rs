//! Which files a game can come to need, going by what files say of each other. No loader and no
//! code of the game's runs, so whatever could be a reference counts as one.

mod beside;
mod mentions;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use self::mentions::guids_in;
use modoki_ecs::Guid;

use self::mentions::Mentions;
use crate::manifest::WHITE_ENVIRONMENT;
use crate::manifest::without_ending;
use crate::path::{abridged, from_typed, strip_ending};
use crate::url::{is_data, path_within};
use crate::{AssetSource, Entry, EntryKind, FileError, Manifest};

/// Where reaching starts: the section `content` of a project's config.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// Scenes, by GUID or name. With none, all scenes are.
    pub included: Vec<String>,
    /// Scenes that stay out, whatever names them.
    pub excluded: Vec<String>,
    /// Paths of files or folders, and GUIDs.
    pub assets: Vec<String>,
    /// Assets that have no file, so that a reference to one is not broken.
    pub made_in_code: Vec<Guid>,
}

/// Something that was met on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An entry of the config names nothing. The text starts with its key.
    Unlisted(String),
    /// A file refers to what is not there, or cannot be read. The text names it.
    Broken(String),
    /// The file names a scene that is excluded, which has this path.
    NamesExcluded(PathBuf, String),
}

/// A search that reads only as many files as each question needs.
pub struct Reach {
    source: Arc<dyn AssetSource>,
    manifest: Arc<Manifest>,
    reached: BTreeSet<String>,
    /// Those of them that have not been read.
    unread: BTreeSet<String>,
    /// Files that the game uses, and so likely name what it asks for next.
    likely: Vec<String>,
    excluded: BTreeSet<String>,
    /// The last step of each scene's name, in lower case.
    scene_names: BTreeSet<String>,
    made_in_code: Vec<Guid>,
    faults: Vec<Fault>,
}

impl Reach {
    /// Starts from the `content`, and from every font, since any may supply a missing character.
    /// It reads nothing yet.
    pub fn new(source: Arc<dyn AssetSource>, manifest: Arc<Manifest>, content: &Content) -> Self {
        let of_kind = |kind| manifest.entries().iter().filter(move |it| it.kind() == kind);
        let mut reach = Self {
            source,
            manifest: Arc::clone(&manifest),
            reached: BTreeSet::new(),
            unread: BTreeSet::new(),
            likely: Vec::new(),
            excluded: BTreeSet::new(),
            scene_names: of_kind(EntryKind::Scene).map(|it| last_step(it.path())).collect(),
            made_in_code: content.made_in_code.clone(),
            faults: Vec::new(),
        };
        let scene = |name: &String| manifest.find_unnoted(EntryKind::Scene, name);
        reach.excluded.extend(content.excluded.iter().flat_map(scene).map(|it| it.path().into()));
        for found in content.included.iter().map(scene) {
            match found {
                Ok(entry) => reach.add(entry),
                Err(error) => {
                    reach.faults.push(Fault::Unlisted(format!("`content.scenes`: {error}")))
                }
            }
        }
        let all_scenes = of_kind(EntryKind::Scene).filter(|_| content.included.is_empty());
        all_scenes.chain(of_kind(EntryKind::Font)).for_each(|it| _ = reach.admit(it));
        content.assets.iter().for_each(|listed| reach.add_listed(listed));
        reach
    }

    /// Whether it was started on this very manifest.
    pub fn is_of(&self, manifest: &Arc<Manifest>) -> bool {
        Arc::ptr_eq(&self.manifest, manifest)
    }

    /// Counts an asset as reached, and so all that it leads to.
    pub fn add(&mut self, entry: &Entry) {
        if self.reached.insert(entry.path().to_owned()) {
            self.unread.insert(entry.path().to_owned());
        }
    }

    /// Whether an asset is reached. The answer is no only after all that is reached has been read.
    pub fn includes(&mut self, entry: &Entry) -> bool {
        while !self.reached.contains(entry.path()) {
            if !self.read_next() {
                return false;
            }
        }
        if !matches!(entry.kind(), EntryKind::Texture | EntryKind::Sprite | EntryKind::Audio) {
            self.likely.push(entry.path().to_owned());
        }
        true
    }

    /// Reads all that is reached.
    pub fn finish(&mut self) {
        while self.read_next() {}
    }

    /// What is wrong with the content, and with the files that have been read.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Says whether the asset may come along.
    fn admit(&mut self, entry: &Entry) -> bool {
        let is_admitted =
            self.reached.contains(entry.path()) || !self.excluded.contains(entry.path());
        if is_admitted {
            self.add(entry);
        }
        is_admitted
    }

    fn add_listed(&mut self, listed: &str) {
        let manifest = Arc::clone(&self.manifest);
        let one = listed.parse().ok().and_then(|guid| manifest.get(guid));
        if let Some(entry) = one.or_else(|| manifest.at_unnoted(listed)) {
            self.admit(entry);
            return;
        }
        let folder = from_typed(&format!("{}/", listed.trim_end_matches(['/', '\\'])));
        let folder = folder.to_lowercase();
        let is_inside = |entry: &&Entry| entry.path().to_lowercase().starts_with(&folder);
        let inside: Vec<_> = manifest.entries().iter().filter(is_inside).collect();
        if inside.is_empty() {
            self.faults.push(Fault::Unlisted(format!(
                "`content.assets`: `{}` is no asset, and no folder with assets{}",
                abridged(listed),
                manifest.hint_for_path(listed)
            )));
        }
        inside.into_iter().for_each(|entry| _ = self.admit(entry));
    }

    fn read_next(&mut self) -> bool {
        let likely = std::iter::from_fn(|| self.likely.pop()).find(|it| self.unread.remove(it));
        let Some(path) = likely.or_else(|| self.unread.pop_first()) else { return false };
        let manifest = Arc::clone(&self.manifest);
        if let Some(Err(error)) = manifest.at_unnoted(&path).map(|entry| self.read(entry)) {
            self.note(Fault::Broken(error.to_string()));
        }
        true
    }

    fn read(&mut self, entry: &Entry) -> Result<(), FileError> {
        let path = entry.path();
        if let Some(sidecar) = entry.sidecar_path() {
            self.follow(entry, Mentions::in_sidecar(&self.source.read(sidecar)?));
        }
        match entry.kind() {
            EntryKind::Model => {
                let uris = beside::of_model(&*self.source, path)?;
                uris.iter().for_each(|uri| self.follow_uri(entry, uri));
            }
            _ if strip_ending(path, ".json").is_some() => {
                let bytes = self.source.read(path)?;
                self.follow(entry, Mentions::in_json(&bytes));
                if entry.kind() == EntryKind::Shader {
                    self.follow_uri(entry, &beside::of_shader(path, &bytes));
                }
                let references = mentions::references(entry.kind(), &bytes);
                references.into_iter().for_each(|guid| self.insist_on(entry, guid));
            }
            EntryKind::Other => self.follow(entry, Mentions::in_bytes(&self.source.read(path)?)),
            _ => {}
        }
        Ok(())
    }

    /// Its own `id` is followed too. So a copy brings along the file that keeps the GUID, without
    /// which the copy would have that GUID in a pack, and not its stand-in.
    fn follow(&mut self, from: &Entry, Mentions { guids, words }: Mentions) {
        let manifest = Arc::clone(&self.manifest);
        let mut found: Vec<_> = guids.into_iter().filter_map(|guid| manifest.get(guid)).collect();
        for word in &words {
            if self.scene_names.contains(&last_step(word)) {
                found.extend(manifest.find_unnoted(EntryKind::Scene, word));
            }
            if word.contains('.') {
                found.extend(manifest.at_unnoted(word));
            }
        }
        for entry in found {
            if !self.admit(entry) {
                self.note(Fault::NamesExcluded(self.place(from), entry.path().to_owned()));
            }
        }
    }

    /// As `LoadContext::read_beside` does, for which case counts in a pack.
    fn follow_uri(&mut self, from: &Entry, uri: &str) {
        if is_data(uri) {
            return;
        }
        let manifest = Arc::clone(&self.manifest);
        let folder = &from.path()[..from.path().rfind('/').map_or(0, |at| at + 1)];
        let problem = match path_within(uri).map(|within| format!("{folder}{within}")) {
            None => "is not inside this file's folder".to_owned(),
            Some(path) => match manifest.at_unnoted(&path) {
                Some(entry) if entry.path() == path => return self.add(entry),
                Some(entry) => format!("differs in case from {entry}; spell them alike"),
                None => format!("is not among the assets{}", manifest.hint_for_path(&path)),
            },
        };
        self.broken(from, &format!("`{}` {problem}", abridged(uri)));
    }

    fn insist_on(&mut self, from: &Entry, guid: Guid) {
        let needs_no_file = guid == WHITE_ENVIRONMENT || self.made_in_code.contains(&guid);
        if !needs_no_file && self.manifest.get(guid).is_none() {
            let remedy = "restore its file, or choose another asset";
            self.broken(from, &format!("no asset has the GUID {guid}; {remedy}"));
        }
    }

    fn broken(&mut self, file: &Entry, problem: &str) {
        self.note(Fault::Broken(format!("{}: {problem}", self.place(file).display())));
    }

    fn note(&mut self, fault: Fault) {
        if self.faults.last() != Some(&fault) {
            self.faults.push(fault);
        }
    }

    fn place(&self, entry: &Entry) -> PathBuf {
        self.source.locate(entry.path())
    }
}

fn last_step(name: &str) -> String {
    without_ending(name.rsplit(['/', '\\']).next().unwrap_or(name)).to_lowercase()
}
