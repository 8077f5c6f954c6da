//! The GUID, the path and the content of each file of an import.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use modoki_assets::{AssetSource, FileError, FolderSource, GuidStatus, Manifest, parse_json};
use modoki_ecs::{Guid, Record, Value};
use modoki_scene::has_comments;

use super::files::{Content, Files};
use super::merge::merge;
use super::source::{file_name, locate};
use crate::record_file::pretty;

pub(super) const SIDECAR: &str = ".meta.json";
/// The key of the model's sidecar that has what the last import wrote, by [`Item`].
const IMPORTED: &str = "imported";

/// One asset that comes of a model.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Prefab,
    AnimSet,
    Named(&'static str, &'a str),
}

impl<'a> Item<'a> {
    pub(super) fn mesh(name: &'a str) -> Self {
        Self::Named("mesh", name)
    }

    pub(super) fn material(name: &'a str) -> Self {
        Self::Named("material", name)
    }
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prefab => f.write_str("prefab"),
            Self::AnimSet => f.write_str("animset"),
            Self::Named(kind, name) => write!(f, "{kind}:{name}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Guids {
    pub(super) model: Guid,
    /// Those of the items that were there before.
    pub(super) known: BTreeMap<String, Guid>,
}

impl Guids {
    /// A new one follows from the model's, so two people who import a model get the same.
    pub(super) fn of(&self, item: &Item) -> Guid {
        let derived = || Guid::derive(&format!("{}|{item}", self.model));
        self.known.get(&item.to_string()).copied().unwrap_or_else(derived)
    }
}

pub(super) struct Plan {
    pub(super) source: FolderSource,
    pub(super) manifest: Manifest,
    pub(super) guids: Guids,
    pub(super) sidecar: Record,
    pub(super) warnings: Vec<String>,
    file: PathBuf,
    /// The model's, in the assets.
    path: String,
    is_copied: bool,
    last: Record,
    next: Record,
    pub(super) files: Files,
    /// The paths that this import has given out, in lower case.
    taken: BTreeSet<String>,
}

impl Plan {
    pub(super) fn new(
        file: &Path,
        assets: &Path,
        destination: Option<&str>,
    ) -> Result<Self, FileError> {
        let source = FolderSource::new(assets);
        let manifest = Manifest::scan(&source);
        let located = locate(file, assets, &manifest, destination);
        let (path, is_copied) = located.map_err(|problem| FileError::content(file, problem))?;
        let mut sidecar =
            read(&source, &format!("{path}{SIDECAR}"))?.map(|it| it.0).unwrap_or_default();
        let entry = manifest.at(&path);
        let is_free = |guid: &Guid| manifest.get(*guid).is_none();
        let model = entry
            .map(|entry| entry.guid())
            .or(id_of(&sidecar).filter(is_free))
            .unwrap_or_else(|| {
                let seeds = (0..).map(|attempt| Guid::derive(&format!("model:{path}|{attempt}")));
                seeds.into_iter().find(is_free).unwrap_or(Guid::derive(&path))
            });
        // A sidecar that was copied along with a model speaks of the other model's assets.
        if id_of(&sidecar) != Some(model)
            || entry.is_some_and(|it| it.guid_status() == GuidStatus::Duplicate)
        {
            sidecar.remove(IMPORTED);
            sidecar.remove("generated");
        }
        let last = sidecar.get(IMPORTED).and_then(Value::as_record).cloned().unwrap_or_default();
        let ids =
            last.iter().filter_map(|(key, it)| Some((key.to_owned(), id_of(it.as_record()?)?)));
        let guids = Guids { model, known: ids.collect() };
        let (file, (next, files, taken, warnings)) = (file.to_owned(), Default::default());
        Ok(Self {
            source,
            manifest,
            guids,
            sidecar,
            warnings,
            file,
            path,
            is_copied,
            last,
            next,
            files,
            taken,
        })
    }

    /// The model's path without its ending.
    fn stem(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(stem, _)| stem)
    }

    pub(super) fn name(&self) -> &str {
        self.stem().rsplit('/').next().unwrap_or_default()
    }

    /// Whether the model is in the project, and no import of ours put it there.
    pub(super) fn is_foreign(&self) -> bool {
        self.last.is_empty() && self.manifest.at(&self.path).is_some()
    }

    pub(super) fn knows(&self, item: &Item) -> bool {
        self.guids.known.contains_key(&item.to_string())
    }

    pub(super) fn last(&self, item: &Item) -> Option<&Value> {
        self.last.get(&item.to_string())
    }

    pub(super) fn refuse(&self, problem: impl Into<String>) -> FileError {
        FileError::content(&self.file, problem)
    }

    pub(super) fn copy_model(&mut self, bytes: impl FnOnce() -> Vec<u8>) {
        let content = if self.is_copied { Content::Bytes(bytes()) } else { Content::AsItIs };
        self.files.0.push((self.path.clone(), content));
    }

    /// The path of an item's file: where it is, or else a free one like `STEM` + `ending`.
    pub(super) fn place(
        &mut self,
        item: &Item,
        folder: &str,
        ending: &str,
    ) -> Result<String, FileError> {
        if let Some(entry) = self.manifest.get(self.guids.of(item)) {
            return Ok(entry.path().to_owned());
        }
        let stem = match item {
            Item::Named(_, name) => format!("{}/{folder}/{}", self.stem(), file_name(name)),
            Item::Prefab | Item::AnimSet => self.stem().to_owned(),
        };
        // A file that does not parse may have lost this very GUID, and a second would hide that.
        let sidecar = if ending.ends_with(".json") { "" } else { SIDECAR };
        read(&self.source, &format!("{stem}{ending}{sidecar}"))?;
        Ok(self.free_path(&stem, ending))
    }

    pub(super) fn free_path(&mut self, stem: &str, ending: &str) -> String {
        let (mut path, mut number) = (format!("{stem}{ending}"), 1);
        while self.manifest.at(&path).is_some() || !self.taken.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{stem}_{number}{ending}");
        }
        path
    }

    /// Merges `new` into the file, and returns what that holds then.
    pub(super) fn add_json(
        &mut self,
        item: &Item,
        path: String,
        new: Record,
    ) -> Result<Value, FileError> {
        let (old, new) = (read(&self.source, &path)?, Value::from(new));
        let is_own =
            |(old, _): &(Record, _)| self.knows(item) || id_of(old) == Some(self.guids.of(item));
        let (old, has_comments) =
            old.filter(is_own).map(|(old, notes)| (Value::from(old), notes)).unzip();
        // With no record of the last import, all that differs may be an edit.
        let last = self.last(item).unwrap_or(&new);
        let merged = old.as_ref().and_then(|old| merge(Some(last), Some(&new), Some(old)));
        let merged = merged.unwrap_or_else(|| new.clone());
        let bytes = (old.as_ref() != Some(&merged)).then(|| pretty(merged.clone()));
        self.record(item, path, new, bytes, has_comments == Some(true));
        Ok(merged)
    }

    /// `new` is what the model alone gives, and `bytes` the file, unless it stays as it is.
    pub(super) fn record(
        &mut self,
        item: &Item,
        path: String,
        mut new: Value,
        mut bytes: Option<Vec<u8>>,
        has_comments: bool,
    ) {
        if bytes.take_if(|_| has_comments).is_some() {
            let place = self.source.locate(&path);
            self.warnings.push(format!(
                "{} is left alone: it has comments, which would be lost",
                place.display()
            ));
            new = self.last(item).cloned().unwrap_or(new);
        }
        self.files.0.push((path, bytes.map_or(Content::AsItIs, Content::Bytes)));
        self.next.insert(item.to_string(), new);
    }

    /// Adds the model's sidecar. Returns the model's GUID, the warnings and the files.
    pub(super) fn finish(mut self) -> Result<(Guid, Vec<String>, Files), FileError> {
        for (key, last) in self.last.iter() {
            let entry = last.as_record().and_then(id_of).and_then(|guid| self.manifest.get(guid));
            if let Some(entry) = entry.filter(|_| self.next.get(key).is_none()) {
                let place = self.source.locate(entry.path());
                self.warnings.push(format!(
                    "{} no longer comes from the model; delete it if nothing uses it",
                    place.display()
                ));
                self.next.insert(key.to_owned(), last.clone());
            }
        }
        let path = format!("{}{SIDECAR}", self.path);
        let mut sidecar = new_sidecar(self.guids.model);
        for (key, value) in self.sidecar.iter().filter(|(key, _)| *key != "id") {
            sidecar.insert(key.to_owned(), value.clone());
        }
        sidecar.insert(IMPORTED, self.next);
        let is_same = read(&self.source, &path)?.is_some_and(|(old, _)| old == sidecar);
        self.files
            .0
            .push((path, if is_same { Content::AsItIs } else { Content::Bytes(pretty(sidecar)) }));
        Ok((self.guids.model, self.warnings, self.files))
    }
}

/// A JSON file if it is there, and whether it has comments.
pub(super) fn read(source: &FolderSource, path: &str) -> Result<Option<(Record, bool)>, FileError> {
    let bytes = match source.read(path) {
        Err(error) if error.is_not_found() => return Ok(None),
        read => read?,
    };
    match parse_json(source.locate(path), &bytes)? {
        Value::Record(record) => Ok(Some((record, has_comments(&bytes)))),
        _ => Err(FileError::content(source.locate(path), "it is no JSON object")),
    }
}

fn id_of(file: &Record) -> Option<Guid> {
    file.get("id")?.as_str()?.parse().ok()
}

pub(super) fn new_sidecar(id: Guid) -> Record {
    Record::from_iter([("version", Value::Integer(2)), ("id", id.to_string().into())])
}
