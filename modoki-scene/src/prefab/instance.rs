use modoki_ecs::{AssetRef, Component, EntityRef};

use crate::Prefab;
use crate::expand::Expansion;

/// Says which row of which prefab an entity was made from. Spawning adds it, and it is never saved.
///
/// In a nested instance, it speaks of the innermost prefab.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(category = "Core")]
#[non_exhaustive]
pub struct PrefabInstance {
    /// The prefab.
    #[field(read_only)]
    pub source: AssetRef<Prefab>,
    /// The row in that prefab.
    #[field(read_only)]
    pub local_id: u32,
    /// The root of the instance.
    #[field(name = "rootInstanceId", read_only)]
    pub root: EntityRef,
    /// For the root of a nested instance, its row in the outer prefab. Otherwise 0.
    #[field(read_only)]
    pub parent_local_id: u32,
}

impl PrefabInstance {
    pub(crate) const NAME: &str = "PrefabInstance";

    pub(crate) fn of(expansion: &Expansion<'_>, node: usize) -> Option<Self> {
        let frame = expansion.frames_of(node).next()?;
        let outer_row = frame.made_by.filter(|_| frame.root == node).and_then(|it| it.id.local());
        Some(Self {
            source: frame.source.map_or(AssetRef::NONE, AssetRef::new),
            local_id: expansion.nodes[node].source.id.local()?,
            root: expansion.nodes[frame.root].guid.into(),
            parent_local_id: outer_row.unwrap_or(0),
        })
    }
}
