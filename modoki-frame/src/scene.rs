use modoki_ecs::{Guid, Setters};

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
