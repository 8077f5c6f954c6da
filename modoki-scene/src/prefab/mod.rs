//! Prefabs: the document, the library, and what an entity made from one carries.

mod instance;
mod library;
mod member_guid;
mod open;
mod pack;
mod rows;
mod spawn;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use modoki_assets::{FileError, read_file};
use modoki_ecs::{AssetKind, Guid, Value};

pub use self::instance::PrefabInstance;
pub use self::library::Prefabs;
pub(crate) use self::member_guid::{Anchor, Token, extend};
pub(crate) use self::pack::Packed;
pub(crate) use self::rows::Rows;
pub use self::spawn::SpawnPrefab;
use crate::document::{Document, Entry, Id, Kind};
use crate::expand::Expansion;
use crate::{Context, Finding, Needs, SceneFormat, check, save};

/// A prefab file in memory: a tree of entities that scenes and systems make instances of.
///
/// Like a [`Scene`](crate::Scene), it keeps all that is not understood. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Prefab(Arc<(Document, Rows)>);

impl AssetKind for Prefab {
    const NAME: &str = "prefab";
}

impl Prefab {
    /// Reads a prefab file. See [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::parse(&path, &read_file(&path)?)
    }

    /// Reads a prefab from the bytes of a file. `path` names it in messages.
    ///
    /// # Errors
    /// If it is not JSON, has no rows or too many, or has a newer `formatVersion`.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        Document::parse(path.as_ref(), bytes, Some(Kind::Prefab), None).map(Self::new)
    }

    /// The name that it was read under.
    pub fn path(&self) -> &Path {
        &self.document().path
    }

    /// The format that the file is in.
    pub fn format(&self) -> SceneFormat {
        self.document().format
    }

    /// Whether it cannot be edited or saved. See [`Scene::is_read_only`](crate::Scene::is_read_only).
    pub fn is_read_only(&self) -> bool {
        save::refuse_if_read_only(self.document()).is_err()
    }

    /// The GUID by which instances name it, if it has one.
    pub fn guid(&self) -> Option<Guid> {
        self.document().id()
    }

    /// Gives it a GUID, as a new file or a copy needs.
    pub fn set_guid(&mut self, guid: Guid) {
        let mut document = self.document().clone();
        document.set_id(guid);
        *self = Self::new(document);
    }

    /// The value of a top-level key, known or not. The version, the root and the rows are not keys.
    pub fn key(&self, key: &str) -> Option<&Value> {
        self.document().keys.get(key)
    }

    /// The prefabs and other assets that it names. See [`Scene::needs`](crate::Scene::needs).
    pub fn needs(&self, context: Context<'_>) -> Needs {
        Needs::of(self.document(), context)
    }

    /// All that is wrong with it. See [`Scene::check`](crate::Scene::check).
    pub fn check(&self, context: Context<'_>) -> Vec<Finding> {
        check::thoroughly(self.expand(context.prefabs), context)
    }

    /// The canonical bytes of its file. See [`Scene::to_bytes`](crate::Scene::to_bytes).
    ///
    /// # Errors
    /// As for a scene.
    pub fn to_bytes(&self, context: Context<'_>) -> Result<Vec<u8>, FileError> {
        save::to_bytes(self.document(), context, || self.expand(context.prefabs))
    }

    /// `document` must have a root.
    pub(crate) fn new(document: Document) -> Self {
        let rows = Rows::of(&document);
        Self(Arc::new((document, rows)))
    }

    /// What an instance of a missing prefab is made from, so that it keeps its place and children.
    pub(crate) fn stand_in() -> &'static Self {
        static BARE_ROOT: LazyLock<Prefab> = LazyLock::new(|| {
            let mut document = Document::new(Kind::Prefab, "".into());
            document.put(Entry::new(Id::Local(1)));
            Prefab::new(document)
        });
        &BARE_ROOT
    }

    pub(crate) fn document(&self) -> &Document {
        &self.0.0
    }

    pub(crate) fn rows(&self) -> &Rows {
        &self.0.1
    }

    /// Where its GUIDs grow from when it is looked at alone.
    pub(crate) fn own_anchor(&self) -> Anchor {
        Anchor::at(self.guid().unwrap_or(Guid::derive("prefab")))
    }

    pub(crate) fn expand<'a>(&'a self, prefabs: &'a Prefabs) -> Result<Expansion<'a>, FileError> {
        Expansion::of_prefab(self, self.own_anchor(), prefabs)
    }
}
