//! The GUID, the path and the content of each file of an import.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki_assets::{
    AssetSource, ColorSpace, EntryKind, FileError, FolderSource, GuidStatus, Manifest,
    TextureFilter, TextureWrap, parse_json,
};
use modoki_ecs::{AssetRef, FieldValue, Guid, Record, Value};
use modoki_scene::has_comments;

use super::draft::{DraftMesh, ImportDraft};
use super::files::{Content, Files};
use super::merge::merge;
use super::source::{file_name, locate};
use crate::gltf::UniqueNames;
use crate::material::{EmbeddedImage, Sampling, image_format};
use crate::mesh::MeshFile;
use crate::record_file::{pretty, to_record};
use crate::{AnimSet, ClipSettings, MapSlot, Material, Model};

const SIDECAR: &str = ".meta.json";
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
    known: BTreeMap<String, Guid>,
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
    files: Files,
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

    /// Takes over the GUIDs of the files that the original engine, or a person, made for a model.
    pub(super) fn adopt_originals(&mut self, model: &Model) {
        if !self.last.is_empty() || self.manifest.at(&self.path).is_none() {
            return;
        }
        let own = AssetRef::<Model>::new(self.guids.model).to_value();
        let mut adopted = Vec::new();
        for entry in self.manifest.entries() {
            let is_prefab = entry.kind() == EntryKind::Prefab;
            let wanted = is_prefab || entry.kind() == EntryKind::Mesh;
            let read = wanted.then(|| read(&self.source, entry.path()).ok().flatten());
            let Some((file, _)) = read.flatten() else { continue };
            if is_prefab {
                let first = file.get("entities").and_then(|rows| rows.get("0"));
                let source =
                    first.and_then(|row| row.get("traits")?.get("ModelSource")?.get("glbPath"));
                if source == Some(&own) && file_stem(entry.path()) == self.name() {
                    adopted.push((Item::Prefab.to_string(), entry.guid()));
                }
            } else if file.get("model") == Some(&own)
                && let Some(part) = file.get("mesh").and_then(|name| model.part(name.as_str()?))
            {
                adopted.push((Item::mesh(part.name()).to_string(), entry.guid()));
                let material = file
                    .get("material")
                    .and_then(|it| self.manifest.get(it.as_str()?.parse().ok()?));
                if let Some((name, material)) = part.material_name().zip(material)
                    && file_stem(material.path()) == file_name(name)
                {
                    adopted.push((Item::material(name).to_string(), material.guid()));
                }
            }
        }
        self.guids.known.extend(adopted);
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

    fn free_path(&mut self, stem: &str, ending: &str) -> String {
        let (mut path, mut number) = (format!("{stem}{ending}"), 1);
        while self.manifest.at(&path).is_some() || !self.taken.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{stem}_{number}{ending}");
        }
        path
    }

    /// The meshes, materials, textures and animset.
    pub(super) fn add_assets(&mut self, draft: &ImportDraft) -> Result<(), FileError> {
        let mut names = UniqueNames::default();
        let images = draft.model().images().into_iter().map(|it| (names.claim(&it.name), it));
        let images: Vec<_> = images.collect();
        let mut written = String::new();
        for (name, material) in &draft.materials {
            let (item, material) =
                (Item::material(name), self.with_texture_assets(name, material, &images)?);
            let path = self.place(&item, "materials", ".mat.json")?;
            let file = self.add_json(&item, path, to_record(&material, self.guids.of(&item)))?;
            written += &file.to_string();
        }
        for (name, image) in &images {
            let item = Item::Named("texture", name);
            // A material that was edited or adopted may have no use for it.
            if self.knows(&item) || written.contains(&self.guids.of(&item).to_string()) {
                self.add_texture(&item, image)?;
            }
        }
        draft.meshes.iter().try_for_each(|(name, mesh)| self.add_mesh(name, mesh))?;
        if draft.model().is_rigged() {
            let clips =
                draft.model().clips().iter().map(|it| ClipSettings::default().with_name(it.name()));
            let set = AnimSet { source: self.guids.model.into(), clips: clips.collect() };
            let path = self.place(&Item::AnimSet, "", ".animset.json")?;
            self.add_json(&Item::AnimSet, path, to_record(&set, self.guids.of(&Item::AnimSet)))?;
        }
        Ok(())
    }

    fn with_texture_assets(
        &self,
        name: &str,
        material: &Material,
        images: &[(String, Arc<EmbeddedImage>)],
    ) -> Result<Material, FileError> {
        let mut material = material.clone();
        for &slot in MapSlot::ALL {
            let image = &mut material.map_mut(slot).image;
            let own =
                image.embedded().and_then(|own| images.iter().find(|it| Arc::ptr_eq(&it.1, own)));
            if let Some((name, _)) = own {
                *image = self.guids.of(&Item::Named("texture", name)).into();
            } else if image.is_made_in_code() {
                return Err(
                    self.refuse(format!("material `{name}` has an image that is in no file"))
                );
            }
        }
        Ok(material)
    }

    fn add_texture(&mut self, item: &Item, image: &EmbeddedImage) -> Result<(), FileError> {
        let ending = format!(".{}", image_format(&image.encoded).replace("jpeg", "jpg"));
        let old = self.place(item, "textures", &ending)?;
        let (stem, old_ending) = old.rsplit_once('.').unwrap_or_default();
        let is_same_format = old_ending.to_lowercase().replace("jpeg", "jpg") == ending[1..];
        let path = if is_same_format { old.clone() } else { self.free_path(stem, &ending) };
        self.files.0.push((path.clone(), Content::Bytes(image.encoded.to_vec())));
        let mut sidecar = new_sidecar(self.guids.of(item));
        sidecar.insert("type", "3d");
        sidecar.insert("texture", texture_settings(image.sampling));
        let merged = self.add_json(item, format!("{old}{SIDECAR}"), sidecar)?;
        if !is_same_format {
            self.files.0.pop();
            self.files.0.push((format!("{path}{SIDECAR}"), Content::Bytes(pretty(merged))));
            self.files.0.extend([format!("{old}{SIDECAR}"), old].map(|it| (it, Content::Gone)));
        }
        Ok(())
    }

    fn add_mesh(&mut self, name: &str, mesh: &DraftMesh) -> Result<(), FileError> {
        let (model, material) = (self.guids.model.into(), mesh.material.clone());
        let mut file = MeshFile { model, mesh: name.to_owned(), material, ..Default::default() };
        if let Some(mesh) = &mesh.replacement {
            let item = Item::Named("geometry", name);
            let (guid, path) = (self.guids.of(&item), self.place(&item, "meshes", ".glb")?);
            self.files.0.push((path.clone(), Content::Bytes(mesh.to_glb("mesh"))));
            self.add_json(&item, format!("{path}{SIDECAR}"), new_sidecar(guid))?;
            (file.model, file.mesh) = (guid.into(), "mesh".to_owned());
        }
        let item = Item::mesh(name);
        let path = self.place(&item, "meshes", ".mesh.json")?;
        self.add_json(&item, path, to_record(&file, self.guids.of(&item))).map(drop)
    }

    /// Merges `new` into the file, and returns what that holds then.
    fn add_json(&mut self, item: &Item, path: String, new: Record) -> Result<Value, FileError> {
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
fn read(source: &FolderSource, path: &str) -> Result<Option<(Record, bool)>, FileError> {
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

fn file_stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default()
}

fn new_sidecar(id: Guid) -> Record {
    Record::from_iter([("version", Value::Integer(2)), ("id", id.to_string().into())])
}

fn texture_settings(Sampling { color_space, wrap, filter }: Sampling) -> Record {
    let [across, down] = wrap.map(|wrap| match wrap {
        TextureWrap::Repeat => "repeat",
        TextureWrap::Clamp => "clamp",
        TextureWrap::Mirror => "mirror",
    });
    Record::from_iter([
        ("colorspace", if color_space == ColorSpace::Srgb { "srgb" } else { "linear" }),
        ("wrapS", across),
        ("wrapT", down),
        ("filter", if filter == TextureFilter::Nearest { "nearest" } else { "linear" }),
    ])
}
