use std::fmt;

use modoki_assets::Manifest;
use modoki_ecs::Registry;

use crate::Prefabs;

/// What a document cannot know alone: which components, prefabs and assets there are.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) prefabs: &'a Prefabs,
    pub(crate) assets: Option<&'a Manifest>,
}

impl<'a> Context<'a> {
    /// A context that knows no assets, so references to them are not followed.
    pub fn new(registry: &'a Registry, prefabs: &'a Prefabs) -> Self {
        Self { registry, prefabs, assets: None }
    }

    /// Returns it with the assets that references are checked against.
    #[must_use]
    pub fn with_assets(self, assets: &'a Manifest) -> Self {
        Self { assets: Some(assets), ..self }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("prefabs", self.prefabs).finish_non_exhaustive()
    }
}
