use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use modoki_ecs::{AssetKind, AssetRef, FieldType, Value};
use modoki_tasks::Progress;
use serde::de::DeserializeOwned;

use super::inputs::Inputs;
use super::key::{Key, Target};
use crate::path::abridged;
use crate::url::{decode_data, is_data, outside_folder, path_within, url_beside};
use crate::{AssetSource, Entry, FileError, Manifest, parse_json};

/// Where loads get their bytes.
#[derive(Clone)]
pub(super) struct Origins {
    pub(super) source: Arc<dyn AssetSource>,
    pub(super) urls: Option<Arc<dyn AssetSource>>,
    pub(super) manifest: Arc<Manifest>,
}

/// An [`AssetLoader`](crate::AssetLoader)'s view of the asset that it loads. When a file that was
/// read through it changes, the asset is loaded again.
pub struct LoadContext {
    origins: Origins,
    target: Target,
    place: PathBuf,
    progress: Progress,
    pub(super) inputs: Inputs,
    pub(super) dependencies: Vec<Key>,
    pub(super) warnings: Vec<String>,
}

impl LoadContext {
    pub(super) fn new(origins: Origins, target: Target, progress: Progress) -> Self {
        let inputs = Inputs::new(&origins.manifest, &target);
        let place = match (&inputs.entry, &target) {
            (Some(entry), _) => origins.source.locate(entry.path()),
            (None, Target::Text(url)) => abridged(url).into(),
            (None, Target::Guid(guid)) => guid.to_string().into(),
        };
        let (dependencies, warnings) = (Vec::new(), Vec::new());
        Self { origins, target, place, progress, inputs, dependencies, warnings }
    }

    /// The asset's entry in the manifest, or `None` for a URL.
    pub fn entry(&self) -> Option<&Entry> {
        self.inputs.entry.as_ref()
    }

    /// Where the asset is, for messages. It may be no file on disk.
    pub fn place(&self) -> &Path {
        &self.place
    }

    /// The asset's own GUID or URL, as a reference of any kind.
    pub fn reference<K>(&self) -> AssetRef<K> {
        self.target.to_reference()
    }

    /// The asset's bytes.
    pub async fn read(&mut self) -> Result<Vec<u8>, FileError> {
        match (self.entry(), &self.target) {
            (_, Target::Text(url)) => self.read_url(url),
            (entry, _) => self.read_file(entry.map(Entry::path).unwrap_or_default().to_owned()),
        }
    }

    /// The asset as JSON, in any way that [`parse_json`] takes.
    pub async fn read_json<T: DeserializeOwned>(&mut self) -> Result<T, FileError> {
        let bytes = self.read().await?;
        parse_json(&self.place, &bytes)
    }

    /// The asset's sidecar, if it has one.
    pub async fn read_sidecar<T: DeserializeOwned>(&mut self) -> Result<Option<T>, FileError> {
        let Some(path) = self.entry().and_then(Entry::sidecar_path) else { return Ok(None) };
        let place = self.origins.source.locate(path);
        parse_json(place, &self.read_file(path.to_owned())?).map(Some)
    }

    /// What a URI in the asset names, as in glTF: a `data:` URL, or a percent-encoded path from the
    /// asset's folder. One that leads out of that folder is refused.
    pub async fn read_beside(&mut self, uri: &str) -> Result<Vec<u8>, FileError> {
        if is_data(uri) {
            return decode_data(uri);
        }
        match (path_within(uri), self.entry(), &self.target) {
            (Some(path), Some(entry), _) => {
                let folder = &entry.path()[..entry.path().rfind('/').map_or(0, |at| at + 1)];
                self.read_file(format!("{folder}{path}"))
            }
            (Some(path), _, Target::Text(url)) if !is_data(url) => {
                self.read_url(&url_beside(url, &path))
            }
            _ => Err(outside_folder(&self.place, uri)),
        }
    }

    /// Makes whoever owns this asset own that one too.
    pub fn depend_on<K: AssetKind>(&mut self, asset: &AssetRef<K>) {
        self.dependencies.extend(Key::of(asset));
    }

    /// [Depends on](Self::depend_on) every asset that a field's value refers to.
    pub fn depend_on_field(&mut self, field_type: &FieldType, value: &Value) {
        Key::each_in(field_type, value, |key| self.dependencies.push(key));
    }

    /// Reports something that did not stop the load. The file's name is put before it.
    pub fn warn(&mut self, problem: impl fmt::Display) {
        self.warnings.push(format!("{}: {problem}", self.place.display()));
    }

    /// Ends a slice of long work. An inline pool draws a frame here, and a load that nobody wants
    /// any more stops.
    pub async fn pause(&self) {
        self.progress.pause().await;
    }

    fn read_file(&mut self, path: String) -> Result<Vec<u8>, FileError> {
        self.inputs.read(&*self.origins.source, path)
    }

    fn read_url(&self, url: &str) -> Result<Vec<u8>, FileError> {
        const NO_SOURCE: &str =
            "network URLs load only if the game asks for that, with `Assets::set_url_source`";
        match &self.origins.urls {
            _ if is_data(url) => decode_data(url),
            Some(source) => source.read(url),
            None => Err(FileError::content(abridged(url), NO_SOURCE)),
        }
    }
}

impl fmt::Debug for LoadContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadContext").field("place", &self.place).finish_non_exhaustive()
    }
}
