use modoki_ecs::{Guid, Setters, World};

/// Which scene is running, as a resource. There is none before the first is entered.
#[derive(Setters, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CurrentScene {
    /// Its file, from the assets folder and with `/` between folders. It is empty for a world that
    /// code has built.
    pub path: String,
    /// Its GUID, if it has one.
    pub guid: Option<Guid>,
}

impl CurrentScene {
    /// The scene in the file at `path`.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), guid: None }
    }

    pub(crate) fn matches(&self, filter: &str) -> bool {
        self.path.contains(filter) || filter.parse().is_ok_and(|guid| self.guid == Some(guid))
    }
}

/// Brings scenes in between two ticks.
pub trait SceneLoader {
    /// Gets on with any load. If it `may_block`, it does not return while one is under way.
    fn poll(&mut self, world: &mut World, may_block: bool) -> Loading;

    /// The old scene's managers have been disposed, and the swap is next.
    fn before_swap(&mut self, world: &mut World, staged: &mut World);

    /// The swap is done, and the new scene's managers are next.
    fn after_swap(&mut self, world: &mut World, old: World);
}

/// What a [`SceneLoader`] has.
pub enum Loading {
    /// Nothing that a tick must wait for.
    Idle,
    /// Something that it must.
    UnderWay,
    /// A scene to swap in.
    Ready(Box<World>, CurrentScene),
}
