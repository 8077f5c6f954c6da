//! Making, copying and changing assets and their sidecars.

use modoki::assets::{Entry, EntryKind};
use modoki::ecs::__private::{did_you_mean, nearest};
use modoki::ecs::{Record, Value};
use modoki::scene::__private::random_guid;
use modoki::scene::{Prefab, Scene};

use super::Editor;
use super::files::at;
use crate::command::Done;
use crate::project::{FileChange, ProjectPath};
use crate::refusal::{Reason, Result};
use crate::scene_view::ViewMode;
use crate::setup::AssetType;
use crate::{json, stock};

impl Editor {
    /// The kind of JSON asset that the file at `path` is, if the editor knows it.
    pub fn asset_type_of(&self, path: &str) -> Option<&AssetType> {
        let kind = self.folder.resolve(path).ok().map(|path| self.folder.kind_of(&path).name());
        let by_ending = self.asset_types.iter().find(|it| path.to_lowercase().ends_with(it.ending));
        by_ending.or_else(|| self.asset_types.iter().find(|it| Some(it.name) == kind))
    }

    /// A JSON asset as its file has it.
    pub fn read_asset(&self, path: &str) -> Result<Record> {
        let path = self.folder.resolve_asset(path)?;
        self.read_object(&path)?
            .ok_or_else(|| Reason::NotFound.because(format!("there is no file `{path}`")))
    }

    /// An asset's sidecar, which is empty if it has none.
    pub fn read_meta(&self, path: &str) -> Result<Record> {
        let path = self.folder.resolve_asset(path)?;
        self.entry(&path)?;
        Ok(self.read_object(&self.folder.resolve(path.sidecar().as_str())?)?.unwrap_or_default())
    }

    pub(super) fn create_asset(
        &mut self,
        kind: &str,
        path: &str,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let path = self.folder.resolve_asset(path)?;
        self.refuse_to_overwrite(&path)?;
        let bytes = if kind == "scene" {
            self.check_new_scene_path(&path)?;
            let mut scene = Scene::new(path.as_str());
            scene.edit(&stock::furniture(ViewMode::Space), self.context())?;
            scene.to_bytes(self.context())?
        } else {
            let asset_type = self.asset_type_named(kind)?;
            if self.asset_type_of(path.as_str()).map(|it| it.name) != Some(asset_type.name) {
                let problem = format!("`{path}` must end with `{}`", asset_type.ending);
                return Err(Reason::Invalid.because(problem));
            }
            let mut object = Record::from_iter([("id", random_guid().to_string())]);
            json::merge(&mut object, &asset_type.fresh);
            json::pretty(&object)
        };
        let changes = vec![FileChange::Write(path.clone(), Some(bytes))];
        self.change_files(&format!("Create {}", path.name()), changes, gesture)
            .map(|done| at(done, &path))
    }

    pub(super) fn write_asset(
        &mut self,
        path: &str,
        data: &Record,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let mut object = self.read_asset(path)?;
        let asset_type = self.asset_type_of(path).ok_or_else(|| {
            Reason::Invalid
                .because(format!("`{path}` is of no type that can be checked; use `write-file`"))
        })?;
        let known = asset_type.field_type.unknown_keys(&object.clone().into());
        refuse_new_id(&object, data)?;
        for (key, value) in data.iter() {
            match value {
                Value::Null => object.remove(key),
                _ => object.insert(key.to_owned(), value.clone()),
            };
        }
        // What was wrong before may stay so, or a file with two faults could never be mended.
        let mut given = data.clone();
        given.retain(|key, value| *value != Value::Null && !known.iter().any(|it| it == key));
        let given = Value::from(given);
        asset_type
            .check(&given)
            .map_err(|error| Reason::Invalid.because(format!("`{path}`: {error}")))?;
        let unknown = asset_type.field_type.unknown_keys(&given);
        if let Some(key) = unknown.iter().find(|key| !known.contains(key) && *key != "id") {
            return Err(Reason::Invalid.because(format!("a {} has no `{key}`", asset_type.name)));
        }
        let path = self.folder.resolve_asset(path)?;
        self.write_object(&format!("Change {}", path.name()), &path, &object, gesture)
    }

    pub(super) fn write_meta(
        &mut self,
        path: &str,
        patch: &Record,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let (mut meta, path) = (self.read_meta(path)?, self.folder.resolve_asset(path)?);
        if meta.get("id").is_none() {
            let guid = self.entry(&path)?.guid().to_string();
            json::merge(
                &mut meta,
                &Record::from_iter([("version", Value::from(2)), ("id", guid.into())]),
            );
        }
        refuse_new_id(&meta, patch)?;
        json::merge(&mut meta, patch);
        self.write_object(&format!("Change {}", path.name()), &path.sidecar(), &meta, gesture)
    }

    pub(super) fn duplicate_asset(
        &mut self,
        from: &str,
        to: Option<&str>,
        gesture: Option<u64>,
    ) -> Result<Done> {
        let from = self.folder.resolve_asset(from)?;
        let to =
            to.map_or_else(|| Ok(self.folder.unused(&from)), |to| self.folder.resolve_asset(to))?;
        self.refuse_to_overwrite(&to)?;
        let meta = self.read_meta(from.as_str())?;
        let changes = self.as_new_asset(&to, self.folder.read(&from)?, meta)?;
        self.change_files(&format!("Duplicate {}", from.name()), changes, gesture)
            .map(|done| at(done, &to))
    }

    /// The files of an asset that shares no GUID with the one that it was copied from.
    pub(super) fn as_new_asset(
        &self,
        path: &ProjectPath,
        mut bytes: Vec<u8>,
        mut meta: Record,
    ) -> Result<Vec<FileChange>> {
        let (guid, name) = (random_guid(), path.as_str());
        let is_json = name.to_lowercase().ends_with(".json");
        match self.folder.kind_of(path) {
            EntryKind::Scene => {
                let mut scene = Scene::parse(name, &bytes)?;
                scene.set_guid(guid);
                bytes = scene.to_bytes(self.context())?;
            }
            EntryKind::Prefab => {
                let mut prefab = Prefab::parse(name, &bytes)?;
                prefab.set_guid(guid);
                bytes = prefab.to_bytes(self.context())?;
            }
            _ if is_json && meta.get("id").is_none() => {
                if let Value::Record(mut object) = modoki::assets::parse_json(name, &bytes)? {
                    object.insert("id", guid.to_string());
                    bytes = json::pretty(&object);
                }
            }
            _ => {
                meta.insert("version", 2);
                meta.insert("id", guid.to_string());
                meta.remove("generated");
                if let Some(Value::List(sprites)) = meta.get_mut("sprites") {
                    for own in sprites.iter_mut().filter_map(|sprite| sprite.get_mut("guid")) {
                        *own = random_guid().to_string().into();
                    }
                }
            }
        }
        let sidecar = self.folder.resolve(path.sidecar().as_str())?;
        let sidecar =
            (!meta.is_empty()).then(|| FileChange::Write(sidecar, Some(json::pretty(&meta))));
        Ok(sidecar.into_iter().chain([FileChange::Write(path.clone(), Some(bytes))]).collect())
    }

    pub(crate) fn asset_type_named(&self, name: &str) -> Result<&AssetType> {
        self.asset_types.iter().find(|it| it.name == name).ok_or_else(|| {
            let hint = did_you_mean(nearest(name, self.asset_types.iter().map(|it| it.name)));
            Reason::Invalid
                .because(format!("`{name}` is no type of asset that the editor makes{hint}"))
        })
    }

    pub(super) fn entry(&self, path: &ProjectPath) -> Result<&Entry> {
        let entry = self.folder.in_assets(path).and_then(|path| self.manifest().at(path));
        entry.ok_or_else(|| Reason::NotFound.because(format!("there is no asset `{path}`")))
    }
}

fn refuse_new_id(object: &Record, patch: &Record) -> Result<()> {
    match (object.get("id"), patch.get("id")) {
        (Some(old), Some(new)) if old != new => {
            Err(Reason::Invalid.because("an asset's `id` never changes"))
        }
        _ => Ok(()),
    }
}
