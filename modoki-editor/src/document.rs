//! A scene or a prefab that is open.

use modoki::assets::FileError;
use modoki::ecs::Guid;
use modoki::scene::__private::parse_scene;
use modoki::scene::{Conflict, Context, Prefab, Scene};

use crate::history::History;
use crate::project::ProjectPath;

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) content: Content,
    /// `None` until a new scene is saved.
    pub(crate) path: Option<ProjectPath>,
    /// What the project knows its file by, wherever that moves.
    pub(crate) guid: Guid,
    /// The file as it was last read or written. Outside changes are told from ours by this.
    pub(crate) base: Vec<u8>,
    pub(crate) outside: Outside,
    pub(crate) history: History,
    pub(crate) selection: Vec<Guid>,
}

/// How the file differs from the document's `base`.
#[derive(Debug, Default)]
pub(crate) enum Outside {
    #[default]
    Same,
    Missing,
    /// It has these bytes, which do not load.
    Broken(Vec<u8>),
    /// It has these bytes, which change what unsaved work changes too.
    Conflicting(Vec<u8>, Vec<Conflict>),
}

/// A prefab is edited as a scene.
#[derive(Clone, Debug)]
pub(crate) struct Content {
    pub(crate) scene: Scene,
    /// The prefab that `scene` was opened from.
    pub(crate) prefab: Option<Prefab>,
}

impl Document {
    pub(crate) fn new(
        content: Content,
        guid: Guid,
        path: Option<ProjectPath>,
        base: Vec<u8>,
    ) -> Self {
        let (outside, history, selection) = Default::default();
        Self { content, path, guid, base, outside, history, selection }
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        !self.history.is_at_saved() || matches!(self.outside, Outside::Missing)
    }

    pub(crate) fn title(&self) -> &str {
        self.path.as_ref().map_or("Untitled", |path| path.stem_and_ending().0)
    }

    /// Another version of the same file.
    pub(crate) fn parse(&self, bytes: &[u8], context: Context<'_>) -> Result<Content, FileError> {
        let name = self.path.as_ref().map_or("Untitled", ProjectPath::as_str);
        Content::parse(name, bytes, self.guid, self.content.prefab.is_some(), context)
    }
}

impl Content {
    pub(crate) fn parse(
        name: &str,
        bytes: &[u8],
        guid: Guid,
        is_prefab: bool,
        context: Context<'_>,
    ) -> Result<Self, FileError> {
        if is_prefab {
            let mut prefab = Prefab::parse(name, bytes)?;
            prefab.set_guid(guid);
            return Self::of_prefab(prefab, context);
        }
        let mut scene = parse_scene(name, bytes, Some(guid))?;
        scene.set_guid(guid);
        scene.outline(context)?;
        Ok(Self { scene, prefab: None })
    }

    fn of_prefab(prefab: Prefab, context: Context<'_>) -> Result<Self, FileError> {
        Ok(Self { scene: prefab.open(context)?, prefab: Some(prefab) })
    }

    pub(crate) fn to_bytes(&self, context: Context<'_>) -> Result<Vec<u8>, FileError> {
        match self.edited_prefab(context)? {
            Some(prefab) => prefab.to_bytes(context),
            None => self.scene.to_bytes(context),
        }
    }

    pub(crate) fn edited_prefab(&self, context: Context<'_>) -> Result<Option<Prefab>, FileError> {
        self.prefab.as_ref().map(|prefab| prefab.edited(&self.scene, context)).transpose()
    }

    /// Where both sides have changed one thing, the result has `ours`.
    pub(crate) fn merge(
        [base, ours, theirs]: [&Self; 3],
        context: Context<'_>,
    ) -> Result<(Self, Vec<Conflict>), FileError> {
        let [a, b, c] = [base, ours, theirs].map(|side| side.edited_prefab(context));
        if let (Some(base), Some(ours), Some(theirs)) = (a?, b?, c?) {
            let merged = Prefab::merge(&base, &ours, &theirs, context)?;
            return Ok((Self::of_prefab(merged.result, context)?, merged.conflicts));
        }
        let merged = Scene::merge(&base.scene, &ours.scene, &theirs.scene, context)?;
        merged.result.outline(context)?;
        Ok((Self { scene: merged.result, prefab: None }, merged.conflicts))
    }
}
