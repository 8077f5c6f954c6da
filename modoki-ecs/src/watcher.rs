use crate::{Tick, World};

/// Tells a view of a world, such as an editor's panels, whether it has anything to redraw.
///
/// Poll it once a frame: any number of edits since the last poll come as one answer. Its first
/// answer is that everything has changed.
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    structure_version: Option<u64>,
    last_poll: Tick,
}

/// What a [`Watcher`] found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The [structure version](crate::Hierarchy::structure_version) has risen.
    pub structure: bool,
    /// A component has been added, written or removed.
    pub values: bool,
}

impl Watcher {
    /// What has happened to `world` since the last poll.
    pub fn poll(&mut self, world: &World) -> Changes {
        let version = world.structure_version();
        let last_version = self.structure_version.replace(version);
        let since = std::mem::replace(&mut self.last_poll, world.checkpoint());
        Changes {
            structure: last_version != Some(version),
            values: last_version.is_none() || world.storage.changed_since(None, since),
        }
    }
}
