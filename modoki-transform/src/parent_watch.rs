//! Finds the entities that their ancestors have moved.

use modoki_ecs::{Entity, EntityMap, Hierarchy};

use crate::WorldPoses;

/// Watches the parents of chosen entities, so that a thousand siblings at rest cost one check.
/// `Changed<Transform>` finds the entities that have moved themselves.
#[derive(Debug, Default)]
pub struct ParentWatch {
    /// Each with whether it had a pose when last seen.
    parents: Vec<(Entity, bool)>,
    listed: EntityMap<()>,
    version: u64,
}

impl ParentWatch {
    /// Watches the present parent of `child`.
    pub fn watch(&mut self, child: Entity, hierarchy: &Hierarchy, poses: &WorldPoses) {
        if let Some(parent) = hierarchy.parent(child)
            && self.listed.insert(parent, ()).is_none()
        {
            self.parents.push((parent, poses.contains(parent)));
        }
    }

    /// Offers the children of each parent that has moved since the last call. A parent is dropped
    /// once `is_wanted` takes none of them.
    pub fn poll(
        &mut self,
        hierarchy: &Hierarchy,
        poses: &WorldPoses,
        mut is_wanted: impl FnMut(Entity) -> bool,
    ) {
        let since = std::mem::replace(&mut self.version, poses.version());
        if since == self.version {
            return;
        }
        self.parents.retain_mut(|(parent, had_pose)| {
            let has_pose = poses.contains(*parent);
            let has_moved = std::mem::replace(had_pose, has_pose) != has_pose
                || poses.moved_since(*parent, since);
            let is_kept = match has_moved {
                true => hierarchy.children(*parent).filter(|&child| is_wanted(child)).count() > 0,
                false => has_pose || hierarchy.contains(*parent),
            };
            if !is_kept {
                self.listed.remove(*parent);
            }
            is_kept
        });
    }
}
