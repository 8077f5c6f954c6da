use std::fmt;
use std::path::{Path, PathBuf};

use modoki_assets::{FileError, parse_json, read_file};
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Guid, Record, Value, ValueError};

use crate::attributes::{ATTRIBUTES, Attributes};
use crate::{SceneFormat, identity, light_aim, migrate, outline};

/// The most entities that a scene may have.
pub const MAX_ENTITIES: usize = 2_000_000;

const SCENE_KEYS: &[&str] =
    &["formatVersion", "version", "id", "createdAt", "resources", "entities"];
const ENTITY_KEYS: &[&str] = &["id", "name", "traits"];
const INSTANCE_KEYS: &[&str] =
    &["prefab", "guid", "overrides", "nestedOverrides", "added", "removed", "removedTraits"];

/// A scene file in memory, migrated to the present format, with all that is not understood kept.
///
/// It knows no component types, so any scene can be read without its game.
#[derive(Clone, Debug)]
pub struct Scene {
    path: PathBuf,
    format: SceneFormat,
    /// The file's top level, apart from `entities`.
    keys: Record,
    entities: Vec<SceneEntity>,
    /// Indices into `entities`: depth first, with siblings in order.
    pub(crate) depth_first: Vec<usize>,
    warnings: Vec<String>,
}

/// One entry of a [`Scene`].
#[derive(Clone, Debug)]
pub struct SceneEntity {
    /// The entry as it is in the file, after migration.
    pub(crate) keys: Record,
    /// Its place in the file, from 0.
    pub(crate) position: usize,
    pub(crate) attributes: Attributes,
    pub(crate) guid: Guid,
    /// An index into the scene's entities.
    pub(crate) parent: Option<usize>,
}

/// Collects warnings, each under the name of the file.
pub(crate) struct Report<'a> {
    pub(crate) path: &'a Path,
    pub(crate) warnings: Vec<String>,
}

impl Report<'_> {
    pub(crate) fn file(&mut self, message: impl fmt::Display) {
        self.warnings.push(format!("{}: {message}", self.path.display()));
    }

    pub(crate) fn entity(&mut self, entity: &SceneEntity, message: impl fmt::Display) {
        self.file(format_args!("{entity}: {message}"));
    }
}

impl Scene {
    /// Reads a scene file. See [`parse`](Self::parse).
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::parse(&path, &read_file(&path)?)
    }

    /// Reads a scene from the bytes of a file. `path` names it in messages.
    ///
    /// # Errors
    /// If it is not JSON, has no list of entities or more than [`MAX_ENTITIES`], or is of a
    /// version that this release cannot read.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_json(path, parse_json(path, bytes)?)
            .map_err(|message| FileError::content(path, message))
    }

    fn from_json(path: &Path, json: Value) -> Result<Self, String> {
        let Value::Record(mut keys) = json else {
            return Err(ValueError::new("a scene, which is a JSON object", &json).to_string());
        };
        if keys.get("rootLocalId").is_some() {
            return Err("this is a prefab, not a scene".to_owned());
        }
        let entries = take_entries(&mut keys);
        let (entries, format) = match (entries, SceneFormat::of(&keys)) {
            // A newer format may have another shape.
            (_, Err(refusal)) if keys.get("formatVersion").is_some() => return Err(refusal),
            (entries, format) => (entries?, format?),
        };

        let mut report = Report { path, warnings: Vec::new() };
        if keys.get("baseScene").is_some_and(|base| base.as_str() != Some("")) {
            report.file("`baseScene` is kept, but base scenes are not loaded");
        }
        for (key, _) in keys.iter().filter(|(key, _)| *key != "baseScene") {
            if let Some(problem) = unknown_key(key, SCENE_KEYS) {
                report.file(problem);
            }
        }
        let read = |(position, entry)| SceneEntity::read(position, entry, format, &mut report);
        let mut entities =
            entries.into_iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;

        identity::resolve(&mut entities, &identity_seed(path, &keys), &mut report);
        let depth_first = outline::arrange(&mut entities, format, &mut report);
        if format.predates(10) {
            light_aim::migrate(&mut entities, &depth_first, &mut report);
        }
        let warnings = report.warnings;
        Ok(Self { path: path.to_owned(), format, keys, entities, depth_first, warnings })
    }

    /// The name that it was read under.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The format that the file is in.
    pub fn format(&self) -> SceneFormat {
        self.format
    }

    /// The scene's own GUID, if it has one.
    pub fn id(&self) -> Option<Guid> {
        self.keys.get("id")?.as_str()?.parse().ok()
    }

    /// The value of a top-level key other than `entities`, known or not.
    pub fn key(&self, key: &str) -> Option<&Value> {
        self.keys.get(key)
    }

    /// The entities, in the order of the file.
    pub fn entities(&self) -> &[SceneEntity] {
        &self.entities
    }

    /// What is wrong with the file's structure. Components are checked when they are spawned.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn take_entries(keys: &mut Record) -> Result<Vec<Value>, String> {
    match keys.remove("entities") {
        Some(Value::List(entries)) if entries.len() <= MAX_ENTITIES => Ok(entries),
        Some(Value::List(entries)) => {
            Err(format!("it has {} entities, and the limit is {MAX_ENTITIES}", entries.len()))
        }
        Some(other) => Err(format!("`entities`: {}", ValueError::new("a list", &other))),
        None => Err("it has no `entities` list, so it is not a scene".to_owned()),
    }
}

/// What missing GUIDs derive from. It must not depend on where the project is.
fn identity_seed(path: &Path, keys: &Record) -> String {
    match keys.get("id").and_then(Value::as_str) {
        Some(id) if !id.is_empty() => id.to_lowercase(),
        _ => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

fn unknown_key(key: &str, known: &[&str]) -> Option<String> {
    (!known.contains(&key)).then(|| {
        let hint = did_you_mean(nearest(key, known.iter().copied()));
        format!("unknown key `{key}` is kept, and has no effect{hint}")
    })
}

impl SceneEntity {
    fn read(
        position: usize,
        entry: Value,
        format: SceneFormat,
        report: &mut Report<'_>,
    ) -> Result<Self, String> {
        let Value::Record(mut keys) = entry else {
            return Err(format!("entities[{position}]: {}", ValueError::new("an object", &entry)));
        };
        migrate::entry(&mut keys, format);
        let (attributes, mut problems) = Attributes::read(&keys, format);
        if let Some(traits) = keys.get("traits").filter(|traits| traits.as_record().is_none()) {
            problems.push(format!("`traits`: {}", ValueError::new("an object", traits)));
        }
        let is_instance = keys.get("prefab").is_some();
        if is_instance {
            problems.push("prefab instances are not expanded, so it has no members".to_owned());
        }
        let keys_to_check =
            keys.iter().filter(|(key, _)| !(is_instance && INSTANCE_KEYS.contains(key)));
        problems.extend(keys_to_check.filter_map(|(key, _)| unknown_key(key, ENTITY_KEYS)));

        let entity = Self { keys, position, attributes, guid: Guid::from_u128(0), parent: None };
        problems.into_iter().for_each(|problem| report.entity(&entity, problem));
        Ok(entity)
    }

    /// Its GUID. If the file gives it none, or one that is taken, this is a derived one.
    pub fn guid(&self) -> Guid {
        self.guid
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.attributes.name
    }

    /// The index of its parent in [`Scene::entities`].
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// A component as the file has it, known or not.
    pub fn component(&self, name: &str) -> Option<&Value> {
        self.keys.get("traits")?.as_record()?.get(name)
    }

    /// Its components by name, known or not. `EntityAttributes` is not one.
    pub fn components(&self) -> impl Iterator<Item = (&str, &Value)> {
        let traits = self.keys.get("traits").and_then(Value::as_record);
        traits.into_iter().flat_map(Record::iter).filter(|(name, _)| *name != ATTRIBUTES)
    }

    /// The value of one of the entry's own keys, known or not.
    pub fn key(&self, key: &str) -> Option<&Value> {
        self.keys.get(key)
    }
}

/// The entity as a message names it: `entity "Well" (entities[3])`.
impl fmt::Display for SceneEntity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = || self.key("name").and_then(Value::as_str).unwrap_or_default();
        match if self.name().is_empty() { label() } else { self.name() } {
            "" => write!(f, "entities[{}]", self.position),
            name => write!(f, "entity {name:?} (entities[{}])", self.position),
        }
    }
}
