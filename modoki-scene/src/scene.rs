use std::path::{Path, PathBuf};

use modoki_assets::{FileError, Manifest, read_file};
use modoki_ecs::{Entity, Guid, Value, World};

use crate::document::{Document, Id, Kind};
use crate::expand::Expansion;
use crate::{Context, Finding, Needs, Outline, Prefabs, SceneFormat, check, save, spawn};

/// A scene file in memory, with all that is not understood kept.
///
/// It knows no component types, so any scene can be read without its game. It is the truth: an
/// edit changes it, and saving reads it and never the world.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) document: Document,
}

impl Scene {
    /// A scene with no entities and a random GUID. `path` names it in messages.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let mut document = Document::new(Kind::Scene, path.into());
        document.set_id(crate::edit::random_guid());
        Self { document }
    }

    /// Reads a scene file. See [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::parse(&path, &read_file(&path)?)
    }

    /// Reads a scene from the bytes of a file. `path` names it in messages.
    ///
    /// # Errors
    /// If it is not JSON, has no list of entities or more than
    /// [`MAX_ENTITIES`](crate::MAX_ENTITIES), or is of a version that this release cannot read.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        parse_scene(path, bytes, None)
    }

    /// The name that it was read under.
    pub fn path(&self) -> &Path {
        &self.document.path
    }

    /// Changes the name that messages give it.
    pub fn set_path(&mut self, path: impl Into<PathBuf>) {
        self.document.path = path.into();
    }

    /// The format that the file was in.
    pub fn format(&self) -> SceneFormat {
        self.document.format
    }

    /// Whether it is a newer file of the TypeScript engine with keys that have no effect here. Such
    /// a scene spawns, but cannot be edited or saved.
    pub fn is_read_only(&self) -> bool {
        save::refuse_if_read_only(&self.document).is_err()
    }

    /// The scene's own GUID, if it has one.
    pub fn guid(&self) -> Option<Guid> {
        self.document.id()
    }

    /// Gives it a GUID, as a new file or a copy needs. Its entities keep theirs.
    pub fn set_guid(&mut self, guid: Guid) {
        self.document.set_id(guid);
    }

    /// The value of a top-level key, known or not. The version and `entities` are not keys.
    pub fn key(&self, key: &str) -> Option<&Value> {
        self.document.keys.get(key)
    }

    /// The prefabs and other assets that it names. Only registered components are looked into.
    pub fn needs(&self, context: Context<'_>) -> Needs {
        Needs::of(&self.document, context)
    }

    /// Its entities as they would be spawned, with the members of its prefab instances.
    ///
    /// # Errors
    /// If its prefabs nest too deep, or expand to too many entities.
    pub fn outline<'a>(&'a self, context: Context<'a>) -> Result<Outline<'a>, FileError> {
        Ok(Outline::new(self.expand(context.prefabs)?, context.registry))
    }

    /// All that is wrong with it, in the order of the file: unknown and invalid data, missing and
    /// cyclic parents, duplicate GUIDs, missing prefabs and members, and references that lead
    /// nowhere. What is wrong inside a prefab is left to [`Prefab::check`](crate::Prefab::check).
    pub fn check(&self, context: Context<'_>) -> Vec<Finding> {
        check::thoroughly(self.expand(context.prefabs), context)
    }

    /// Adds the scene's entities to `world`, and returns those that the file lists: an instance's
    /// root and what was added to it, but not its members. A scene that has not been edited gives
    /// them in the order of the file.
    ///
    /// A component that is not registered is skipped, a field that is unknown or invalid keeps its
    /// default, and an instance whose prefab is missing is a bare root. Each gives a warning in the
    /// world. To change scenes, spawn into [`World::staging`] and pass that to [`World::swap`].
    ///
    /// # Errors
    /// If its prefabs nest too deep, or expand to too many entities. Nothing is spawned.
    pub fn spawn_into(
        &self,
        world: &mut World,
        prefabs: &Prefabs,
    ) -> Result<Vec<Entity>, FileError> {
        self.spawn_among(world, prefabs, None)
    }

    /// With `assets`, the warning for a path in place of a GUID names the GUID to use.
    pub(crate) fn spawn_among(
        &self,
        world: &mut World,
        prefabs: &Prefabs,
        assets: Option<&Manifest>,
    ) -> Result<Vec<Entity>, FileError> {
        let expansion = self.expand(prefabs)?;
        let spawned = spawn::spawn(&expansion, world, None);
        let context = Context { registry: world.registry(), prefabs, assets };
        for finding in check::after_spawning(&expansion, context, spawned.is_flawed) {
            world.warn(finding.to_string());
        }
        Ok(spawned.entities.into_iter().take(self.document.entries().len()).flatten().collect())
    }

    /// The canonical bytes of its file, in the present format. Reading them and asking again gives
    /// the same bytes.
    ///
    /// Defaults are left out and GUIDs are filled in. Nothing else is dropped but comments, and
    /// the earlier values of a [repeated key](crate::repeated_key).
    ///
    /// # Errors
    /// If it is [read-only](Self::is_read_only), or over a limit.
    pub fn to_bytes(&self, context: Context<'_>) -> Result<Vec<u8>, FileError> {
        save::to_bytes(&self.document, context, || self.expand(context.prefabs))
    }

    pub(crate) fn from_document(document: Document) -> Self {
        Self { document }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn expand<'a>(&'a self, prefabs: &'a Prefabs) -> Result<Expansion<'a>, FileError> {
        Expansion::of_scene(&self.document, prefabs)
    }
}

/// Like [`Scene::parse`], for a file that a project's manifest knows by `stand_in`. If the file has
/// no `id`, the GUIDs that its entities lack derive from that, and not from its name.
pub fn parse_scene(
    path: impl AsRef<Path>,
    bytes: &[u8],
    stand_in: Option<Guid>,
) -> Result<Scene, FileError> {
    Document::parse(path.as_ref(), bytes, Some(Kind::Scene), stand_in).map(Scene::from_document)
}

/// One entity of the file as a scene of its own, so that it can be [outlined](Scene::outline) at no
/// cost for the rest. An instance brings its members, and nothing brings children.
pub fn excerpt(scene: &Scene, entity: Guid) -> Option<Scene> {
    let entry = scene.document.get(Id::Guid(entity))?;
    Some(Scene::from_document(Document::of_entry(entry.clone())))
}
