use std::fmt;

use crate::{Entity, EntityError, Guid, Hierarchy, SiblingOrder, World};

/// Offers the hierarchy's readers on the world too.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty)?) -> $result:ty;)*) => {$(
        #[doc = concat!("See [`Hierarchy::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(&self $(, $argument: $type)?) -> $result {
            self.hierarchy().$name($($argument)?)
        }
    )*};
}

/// Identity and hierarchy. An edit that changes nothing leaves the structure version alone.
impl World {
    /// The entities' names, GUIDs, parents, order and active state.
    #[inline]
    pub fn hierarchy(&self) -> &Hierarchy {
        &self.storage.hierarchy
    }

    forward! {
        entity_count() -> usize;
        contains(entity: Entity) -> bool;
        structure_version() -> u64;
        find_by_id(id: u32) -> Option<Entity>;
        find_by_guid(guid: Guid) -> Option<Entity>;
        find_by_name(name: &str) -> Option<Entity>;
        name(entity: Entity) -> Option<&str>;
        guid(entity: Entity) -> Option<Guid>;
        describe(entity: Entity) -> impl fmt::Display;
        parent(entity: Entity) -> Option<Entity>;
        ancestors(entity: Entity) -> impl Iterator<Item = Entity>;
        children(entity: Entity) -> impl Iterator<Item = Entity>;
        subtree(entity: Entity) -> impl Iterator<Item = Entity>;
        roots() -> impl Iterator<Item = Entity> + use<>;
        sibling_order(entity: Entity) -> Option<SiblingOrder>;
        is_active(entity: Entity) -> bool;
    }

    /// Moves `child` under `parent`, or with `None` makes it a root. It goes behind the siblings
    /// of equal sort order. Its components stay as they are, a local pose among them.
    pub fn set_parent(
        &mut self,
        child: Entity,
        parent: impl Into<Option<Entity>>,
    ) -> Result<(), EntityError> {
        self.storage.hierarchy.set_parent(child, parent.into())
    }

    /// Names an entity. The empty name is no name.
    pub fn set_name(&mut self, entity: Entity, name: impl AsRef<str>) -> Result<(), EntityError> {
        self.storage.hierarchy.set_name(entity, name.as_ref())
    }

    /// Gives an entity a GUID, or with `None` takes it away.
    ///
    /// If another entity has it already, there is a warning, and lookups go on finding that one.
    pub fn set_guid(
        &mut self,
        entity: Entity,
        guid: impl Into<Option<Guid>>,
    ) -> Result<(), EntityError> {
        let guid = guid.into();
        if let (Some(first), Some(guid)) = (self.storage.hierarchy.set_guid(entity, guid)?, guid) {
            let (second, first) = (self.describe(entity), self.describe(first));
            self.warn(format!(
                "{second} has the same GUID as {first}, {guid}; references reach only the first"
            ));
        }
        Ok(())
    }

    /// Switches an entity on or off. One that is off takes its whole subtree with it.
    pub fn set_active(&mut self, entity: Entity, active: bool) -> Result<(), EntityError> {
        self.storage.hierarchy.set_active(entity, active)
    }

    /// Orders an entity among its siblings, low first. NaN counts as 0.
    pub fn set_sort_order(&mut self, entity: Entity, sort_order: f64) -> Result<(), EntityError> {
        self.storage.hierarchy.set_sort_order(entity, sort_order)
    }

    /// Sets the `/`-separated folder that an editor lists a root in. The empty path is no folder.
    pub fn set_editor_folder(&mut self, entity: Entity, path: &str) -> Result<(), EntityError> {
        self.storage.hierarchy.set_editor_folder(entity, path)
    }
}
