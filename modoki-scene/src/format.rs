use modoki_ecs::{Record, Value};

use crate::document::Kind;

/// The newest `formatVersion` that this release reads.
pub const FORMAT_VERSION: u32 = 1;

/// No released editor of the original engine wrote an older scene.
const OLDEST_ORIGINAL: u32 = 8;

/// The format that the file of a scene or a prefab is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneFormat {
    /// Ours, at this `formatVersion`.
    Native(u32),
    /// That of the TypeScript engine, at this `version`. It is migrated in memory.
    Original(u32),
}

impl SceneFormat {
    pub(crate) const CURRENT: Self = Self::Native(FORMAT_VERSION);

    /// The error says why the file is refused.
    pub(crate) fn of(file: &Record, kind: Kind) -> Result<Self, String> {
        match (version(file, "formatVersion")?, version(file, "version")?) {
            (Some(newer), _) if newer > FORMAT_VERSION => Err(format!(
                "it has formatVersion {newer}, and this release reads up to {FORMAT_VERSION}; \
                 update Modoki"
            )),
            (Some(version), _) => Ok(Self::Native(version)),
            (None, None) => Ok(Self::CURRENT),
            (None, Some(version)) if version >= OLDEST_ORIGINAL || kind == Kind::Prefab => {
                Ok(Self::Original(version))
            }
            (None, Some(older)) => Err(format!(
                "it has scene version {older}, and the oldest that can be read is \
                 {OLDEST_ORIGINAL}; save it again in the editor that made it. If it is a Modoki \
                 scene, the key is `formatVersion`"
            )),
        }
    }

    pub(crate) fn is_native(self) -> bool {
        matches!(self, Self::Native(_))
    }

    /// Whether the file is the original's, and newer than the version whose shape ours have.
    pub(crate) fn is_ahead(self, kind: Kind) -> bool {
        !self.is_native() && !self.predates(if kind == Kind::Scene { 14 } else { 4 })
    }

    /// Whether the file is the original's, and older than `version`.
    pub(crate) fn predates(self, version: u32) -> bool {
        matches!(self, Self::Original(own) if own < version)
    }
}

fn version(file: &Record, key: &str) -> Result<Option<u32>, String> {
    let Some(value) = file.get(key) else { return Ok(None) };
    let number = Value::as_integer(value).and_then(|number| u32::try_from(number).ok());
    match number {
        Some(1..) => Ok(number),
        _ => Err(format!("`{key}` must be a whole number from 1 up, not {value}")),
    }
}
