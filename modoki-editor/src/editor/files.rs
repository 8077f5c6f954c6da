//! Writing, moving and deleting files of any kind.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use modoki::__private::EmbeddedProject;
use modoki::assets::__private::guids_in;
use modoki::assets::{AssetSource, Entry, EntryKind, GuidStatus, parse_json};
use modoki::ecs::{Guid, Record, Value};

use super::Editor;
use crate::command::{Done, Encoding};
use crate::json;
use crate::project::{FileChange, ProjectPath};
use crate::refusal::{Reason, Result};

impl Editor {
    /// The files that name the asset at `path` or a sprite of it. For a folder, those outside it
    /// that name anything inside. Open documents count as they are now, saved or not.
    pub fn users_of(&self, path: &str) -> Result<Vec<String>> {
        let path = self.folder.resolve_asset(path)?;
        let is_inside = |entry: &&Entry| self.folder.of_asset(entry.path()).below(&path).is_some();
        let guids: BTreeSet<Guid> =
            self.manifest().entries().iter().filter(is_inside).map(Entry::guid).collect();
        let users = self.references().into_iter().filter(|(user, named)| {
            user.below(&path).is_none() && named.iter().any(|guid| guids.contains(guid))
        });
        Ok(users.map(|(user, _)| user.to_string()).collect())
    }

    /// Each JSON file, with the GUIDs that are spelled out in it.
    pub(crate) fn references(&self) -> Vec<(ProjectPath, Vec<Guid>)> {
        let paths = self.manifest().entries().iter().map(Entry::path);
        let json = paths.filter(|path| path.to_lowercase().ends_with(".json"));
        let config = self.folder.resolve(EmbeddedProject::CONFIG).ok();
        let named = |path: ProjectPath| {
            let open =
                self.documents().find(|it| it.path.as_ref() == Some(&path) && it.is_unsaved());
            let bytes = match (open, self.folder.in_assets(&path)) {
                (Some(document), _) => document.content.to_bytes(self.context()).ok(),
                (None, Some(asset)) => self.source.read(asset).ok(),
                (None, None) => self.config.clone(),
            };
            Some((path, guids_in(&bytes?).collect()))
        };
        json.map(|path| self.folder.of_asset(path)).chain(config).filter_map(named).collect()
    }

    /// The project's config as its file has it.
    pub fn settings(&self) -> Result<Record> {
        self.read_object(&self.folder.resolve(EmbeddedProject::CONFIG)?)
            .map(Option::unwrap_or_default)
    }

    pub(super) fn write_file(
        &mut self,
        path: &str,
        content: String,
        encoding: Option<Encoding>,
    ) -> Result<Done> {
        let path = self.folder.resolve(path)?;
        let bytes = match encoding {
            Some(Encoding::Base64) => from_base64(&content)?,
            _ => content.into_bytes(),
        };
        let label = format!("Write {}", path.name());
        let is_taken_in = self.document.path.as_ref() == Some(&path)
            && self.document.parse(&bytes, self.context()).is_ok();
        let changes = vec![FileChange::Write(path.clone(), Some(bytes))];
        if !is_taken_in {
            return self.change_files(&label, changes, None).map(|done| at(done, &path));
        }
        // It is taken in like any outside change, which is what undo takes back.
        let paths = self.folder.change(changes)?.paths();
        self.notice(&paths);
        Ok(at(Done { changed: paths.len(), ..Done::default() }, &path))
    }

    pub(super) fn create_folder(&mut self, path: &str) -> Result<Done> {
        let path = self.folder.resolve(path)?;
        self.refuse_to_overwrite(&path)?;
        let done =
            self.change_files("New folder", vec![FileChange::MakeFolder(path.clone())], None);
        done.map(|done| at(done, &path))
    }

    pub(super) fn move_file(&mut self, from: &str, to: &str, gesture: Option<u64>) -> Result<Done> {
        let (from, to) = (self.movable(from)?, self.folder.resolve(to)?);
        let moved = |entry: &Entry| Some(to.join(self.folder.of_asset(entry.path()).below(&from)?));
        for entry in self.manifest().entries().iter().filter(|it| it.slice().is_none()) {
            let is_same = |new: &ProjectPath| {
                matches!(entry.kind(), EntryKind::Data | EntryKind::Other)
                    || self.folder.in_assets(new).is_none()
                    || self.folder.kind_of(new) == entry.kind()
            };
            if let Some(new) = moved(entry).filter(|new| !is_same(new)) {
                let problem =
                    format!("as `{new}`, `{}` would no longer be a {}", entry.path(), entry.kind());
                return Err(Reason::Invalid.because(format!("{problem}; keep its ending")));
            }
        }
        // A GUID that is in no file derives from the path, and would change with it.
        let lacking = self.manifest().lacking_guids().filter(|entry| moved(entry).is_some());
        self.store_guids(lacking.cloned().collect())?;
        let changes = self.with_sidecar(&from, &to);
        self.change_files(&format!("Move {}", from.name()), changes, gesture)
            .map(|done| at(done, &to))
    }

    pub(super) fn delete_file(&mut self, path: &str, gesture: Option<u64>) -> Result<Done> {
        let path = self.movable(path)?;
        let users = self.users_of(path.as_str()).unwrap_or_default();
        let trash = self.folder.trash().join(path.as_str());
        let changes = self.with_sidecar(&path, &trash);
        let mut done = self.change_files(&format!("Delete {}", path.name()), changes, gesture)?;
        done.warnings.extend(users.iter().map(|user| format!("`{user}` still refers to `{path}`")));
        Ok(at(done, &trash))
    }

    pub(super) fn repair_guids(&mut self) -> Result<Done> {
        let all = self.folder.assets().clone();
        self.notice(&[all]);
        let manifest = self.manifest();
        let copies =
            manifest.entries().iter().filter(|it| it.guid_status() == GuidStatus::Duplicate);
        let entries: Vec<_> = copies.chain(manifest.lacking_guids()).cloned().collect();
        let (changed, mut warnings) = (entries.len(), Vec::new());
        for entry in entries {
            warnings.extend(entry.store_guid(&self.source).err().map(|error| error.to_string()));
        }
        self.notice(&[self.folder.assets().clone()]);
        Ok(Done { changed: changed - warnings.len(), warnings, ..Done::default() })
    }

    pub(super) fn write_settings(&mut self, patch: &Record, gesture: Option<u64>) -> Result<Done> {
        let path = self.folder.resolve(EmbeddedProject::CONFIG)?;
        let old =
            self.read_object(&path)?.unwrap_or_else(|| Record::from_iter([("formatVersion", 1)]));
        let mut new = old.clone();
        json::merge(&mut new, patch);
        let known = EmbeddedProject::check_config(&old.into()).unwrap_or_default();
        let faults = EmbeddedProject::check_config(&new.clone().into());
        let faults = faults.map_err(|error| Reason::Invalid.because(error))?;
        match faults.into_iter().find(|fault| !known.contains(fault)) {
            Some(fault) => Err(Reason::Invalid.because(fault)),
            None => self.write_object("Change settings", &path, &new, gesture),
        }
    }

    /// `None` if the file is not there.
    pub(crate) fn read_object(&self, path: &ProjectPath) -> Result<Option<Record>> {
        let bytes = self.folder.read_if_there(path)?;
        Ok(bytes.map(|bytes| parse_json(path.as_str(), &bytes)).transpose()?)
    }

    pub(super) fn write_object(
        &mut self,
        label: &str,
        path: &ProjectPath,
        object: &Record,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let (old, mut warnings) = (self.folder.read_if_there(path)?, Vec::new());
        let is_same = |old: &Vec<u8>| {
            parse_json::<Value>("", old).is_ok_and(|it| it.as_record() == Some(object))
        };
        if old.as_ref().is_some_and(is_same) {
            return Ok(at(Done::default(), path));
        }
        let backup = old.and_then(|old| self.keep_what_saving_drops(path, &old, &mut warnings));
        let write = FileChange::Write(path.clone(), Some(json::pretty(object)));
        let done =
            self.change_files(label, backup.into_iter().chain([write]).collect(), gesture)?;
        Ok(at(Done { warnings, ..done }, path))
    }

    /// Writing down the GUID that an asset already has changes nothing, so it is not undone.
    pub(super) fn store_guids(&mut self, entries: Vec<Entry>) -> Result<()> {
        let stored = entries.iter().try_for_each(|entry| entry.store_guid(&self.source));
        let paths = entries.iter().map(|entry| self.folder.of_asset(entry.path()));
        self.notice(&paths.flat_map(|path| [path.sidecar(), path]).collect::<Vec<_>>());
        Ok(stored?)
    }

    fn movable(&self, typed: &str) -> Result<ProjectPath> {
        let path = self.folder.resolve(typed)?;
        match self.folder.assets().below(&path) {
            Some(_) => Err(Reason::Invalid.because(format!("`{typed}` holds all the assets"))),
            None => Ok(path),
        }
    }

    fn with_sidecar(&self, from: &ProjectPath, to: &ProjectPath) -> Vec<FileChange> {
        let sidecar = self.folder.exists(&from.sidecar()).then(|| (from.sidecar(), to.sidecar()));
        let moves = [(from.clone(), to.clone())].into_iter().chain(sidecar);
        moves.map(|(from, to)| FileChange::Move(from, to)).collect()
    }
}

pub(super) fn at(done: Done, path: &ProjectPath) -> Done {
    Done { path: Some(path.to_string()), ..done }
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>> {
    let broken = |error| Reason::Invalid.because(format!("`content` is not base64: {error}"));
    BASE64_STANDARD.decode(text.trim()).map_err(broken)
}
