//! Which entities exist, who they are and how they nest.

mod key_index;
mod slots;
mod tree;

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use key_index::KeyIndex;
pub(crate) use slots::{Location, Slots};
pub use tree::SiblingOrder;
use tree::Tree;

use crate::collections::HashMap;
use crate::feed::Feed;
use crate::{Entity, EntityError, Guid};

/// The entities of a world: their names, GUIDs, parents, order and active state.
///
/// These live beside the components, and change only through the [`World`](crate::World)'s
/// methods or through [`Commands`](crate::Commands). So the indexes are never stale, a cycle cannot
/// be made, and reparenting moves no component. A system takes `&Hierarchy` as a parameter; it
/// conflicts with nothing.
///
/// An entity that does not exist reads as inactive, with no name, GUID, parent or children.
pub struct Hierarchy {
    pub(crate) slots: Slots,
    pub(crate) tree: Tree,
    names: KeyIndex<Arc<str>>,
    guids: KeyIndex<Guid>,
    editor_folders: HashMap<u32, Box<str>>,
    pub(crate) reparented: Feed<Entity>,
    pub(crate) switched: Feed<Entity>,
}

impl Hierarchy {
    /// How many entities exist.
    pub fn entity_count(&self) -> usize {
        self.slots.len
    }

    /// Whether `entity` exists.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.slots.locate(entity).is_some()
    }

    /// A number that rises whenever an entity is spawned, despawned, moved, renamed, reordered,
    /// switched on or off, or gains or loses a component, and at a swap.
    #[inline]
    pub fn structure_version(&self) -> u64 {
        self.slots.structure_version
    }

    /// The entity whose [numeric id](Entity::id) is `id`. O(1).
    #[inline]
    pub fn find_by_id(&self, id: u32) -> Option<Entity> {
        self.slots.tenant(id)
    }

    /// The entity with this GUID; of several, the one that has had it longest. O(1).
    pub fn find_by_guid(&self, guid: Guid) -> Option<Entity> {
        self.guids.holders(&guid).next().map(|id| self.slots.handle(id))
    }

    /// The entity with this name; of several, the one that has had it longest. O(1).
    pub fn find_by_name(&self, name: &str) -> Option<Entity> {
        self.find_all_by_name(name).next()
    }

    /// The entities with this name, in the order they got it.
    pub fn find_all_by_name(&self, name: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.names.holders(name).map(|id| self.slots.handle(id))
    }

    /// The entity's name, if it has one.
    pub fn name(&self, entity: Entity) -> Option<&str> {
        self.names.key_of(self.id_of(entity)?).map(|name| &**name)
    }

    /// The entity's GUID, if it has one.
    pub fn guid(&self, entity: Entity) -> Option<Guid> {
        self.guids.key_of(self.id_of(entity)?).copied()
    }

    /// The folder that an editor lists this root in. It has no effect on a game.
    pub fn editor_folder(&self, entity: Entity) -> Option<&str> {
        self.editor_folders.get(&self.id_of(entity)?).map(|folder| &**folder)
    }

    /// The entity as a message should name it: `entity "Crate"`, or else by GUID or handle.
    pub fn describe(&self, entity: Entity) -> impl fmt::Display {
        fmt::from_fn(move |f| match (self.name(entity), self.guid(entity)) {
            (Some(name), _) => write!(f, "entity {name:?}"),
            (None, Some(guid)) => write!(f, "entity {guid}"),
            (None, None) => write!(f, "entity {entity}"),
        })
    }

    /// The entity's parent, or `None` for a root.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.tree.parent(self.id_of(entity)?).map(|id| self.slots.handle(id))
    }

    /// The entity's parent, its parent's parent, and so on up to a root.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&below| self.parent(below))
    }

    /// The entity's children: by sort order, and then in the order they came under it.
    #[inline]
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let first = self.id_of(entity).and_then(|id| self.tree.first_child(id, &self.slots));
        std::iter::successors(first, |&id| self.tree.next_sibling(id))
            .map(|id| self.slots.handle(id))
    }

    /// The entity and its descendants, depth first, each parent before its children.
    pub fn subtree(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let ids = self.id_of(entity).into_iter().flat_map(|id| self.tree.subtree(id, &self.slots));
        ids.map(|id| self.slots.handle(id))
    }

    /// The entities that have no parent, ordered like children.
    ///
    /// They are gathered and sorted for each call, so that spawning need not keep a list.
    pub fn roots(&self) -> impl Iterator<Item = Entity> + use<> {
        let is_root = |entity: &Entity| self.tree.parent(entity.id).is_none();
        let mut roots: Vec<_> = self.slots.tenants().filter(is_root).collect();
        roots.sort_unstable_by_key(|root| self.tree.sibling_order(root.id, &self.slots));
        roots.into_iter()
    }

    /// Every entity: each of the [roots](Self::roots) with its [subtree](Self::subtree).
    pub fn depth_first(&self) -> impl Iterator<Item = Entity> {
        self.roots().flat_map(|root| self.subtree(root))
    }

    /// The number that orders the entity among its siblings, low first. It starts as 0.
    pub fn sort_order(&self, entity: Entity) -> f64 {
        self.id_of(entity).map_or(0.0, |id| self.tree.sort_order(id))
    }

    /// A key that sorts siblings, or roots, as [`children`](Self::children) does.
    pub fn sibling_order(&self, entity: Entity) -> Option<SiblingOrder> {
        Some(self.tree.sibling_order(self.id_of(entity)?, &self.slots))
    }

    /// Which of two entities [`depth_first`](Self::depth_first) lists first. It walks only their
    /// ancestors.
    pub fn compare(&self, a: Entity, b: Entity) -> Ordering {
        compare_by(self, a, b, |_, _| Ordering::Equal)
    }

    /// Whether the entity and all of its ancestors are switched on. O(1).
    #[inline]
    pub fn is_active(&self, entity: Entity) -> bool {
        self.id_of(entity).is_some_and(|id| self.tree.is_active(id))
    }

    /// Whether the entity itself is switched on, whatever its ancestors are.
    pub fn is_active_self(&self, entity: Entity) -> bool {
        self.id_of(entity).is_some_and(|id| self.tree.is_active_self(id))
    }
}

/// The numeric id of the parent of the entity that has `id`. It checks no generation.
#[inline(always)]
pub fn parent_id(hierarchy: &Hierarchy, id: u32) -> Option<u32> {
    hierarchy.tree.parent(id)
}

/// The numeric ids of the children of the entity that has `id`, in no particular order.
#[inline(always)]
pub fn child_ids(hierarchy: &Hierarchy, id: u32) -> impl Iterator<Item = u32> {
    hierarchy.tree.unsorted_children(id)
}

/// In rising order, the numeric ids of all entities that came, went, were edited, were switched on
/// or off by an ancestor, or gained or lost a component after this structure version. Ids near
/// those come too, and may be vacant.
pub fn restructured_ids(hierarchy: &Hierarchy, since: u64) -> impl Iterator<Item = u32> {
    hierarchy.slots.restructured_since(since)
}

/// Makes room in the indexes for so many more distinct GUIDs and names.
pub fn reserve_identities(world: &mut crate::World, guids: usize, names: usize) {
    world.storage.hierarchy.guids.reserve(guids);
    world.storage.hierarchy.names.reserve(names);
}

/// Edits. The world offers them.
impl Hierarchy {
    pub(crate) fn new() -> Self {
        Self::with_slots(Slots::new(NonZeroU32::MIN))
    }

    pub(crate) fn successor(&self) -> Self {
        Self::with_slots(self.slots.successor())
    }

    fn with_slots(slots: Slots) -> Self {
        Self {
            slots,
            tree: Tree::default(),
            names: KeyIndex::default(),
            guids: KeyIndex::default(),
            editor_folders: HashMap::default(),
            reparented: Feed::default(),
            switched: Feed::default(),
        }
    }

    pub(crate) fn take_over_from(&mut self, old: &mut Self) {
        self.slots.take_over_from(&old.slots);
        std::mem::swap(&mut self.reparented, &mut old.reparented);
        std::mem::swap(&mut self.switched, &mut old.switched);
    }

    #[inline(always)]
    fn id_of(&self, entity: Entity) -> Option<u32> {
        self.contains(entity).then_some(entity.id)
    }

    /// Runs `edit` and counts it as a change of structure, if it would change anything.
    fn edit(
        &mut self,
        entity: Entity,
        is_different: bool,
        edit: impl FnOnce(&mut Self, u32),
    ) -> Result<(), EntityError> {
        let id = self.id_of(entity).ok_or(EntityError::NotFound(entity))?;
        if is_different {
            let was_active = self.tree.is_active(id);
            edit(self, id);
            self.slots.restructure(id);
            if self.tree.is_active(id) != was_active {
                let below = self.tree.subtree(id, &self.slots);
                below.for_each(|id| self.slots.include_in_change(id));
            }
        }
        Ok(())
    }

    pub(crate) fn set_name(&mut self, entity: Entity, name: &str) -> Result<(), EntityError> {
        self.edit(entity, self.name(entity).unwrap_or_default() != name, |this, id| {
            this.names.remove(id);
            if !name.is_empty() {
                this.names.insert(id, name, |name| name.into());
            }
        })
    }

    /// Returns the entity that had the GUID first, if there is one.
    pub(crate) fn set_guid(
        &mut self,
        entity: Entity,
        guid: Option<Guid>,
    ) -> Result<Option<Entity>, EntityError> {
        let mut first = None;
        self.edit(entity, self.guid(entity) != guid, |this, id| {
            this.guids.remove(id);
            first = guid.and_then(|guid| this.guids.insert(id, &guid, Guid::clone));
        })?;
        Ok(first.map(|id| self.slots.handle(id)))
    }

    pub(crate) fn set_editor_folder(
        &mut self,
        entity: Entity,
        path: &str,
    ) -> Result<(), EntityError> {
        self.edit(entity, self.editor_folder(entity).unwrap_or_default() != path, |this, id| {
            match path {
                "" => this.editor_folders.remove(&id),
                _ => this.editor_folders.insert(id, path.into()),
            };
        })
    }

    pub(crate) fn set_sort_order(&mut self, entity: Entity, order: f64) -> Result<(), EntityError> {
        // Adding zero turns -0 into 0, which a total order would tell apart.
        let order = if order.is_nan() { 0.0 } else { order + 0.0 };
        self.edit(entity, self.sort_order(entity) != order, |this, id| {
            this.tree.set_sort_order(id, order);
        })
    }

    pub(crate) fn set_active(&mut self, entity: Entity, active: bool) -> Result<(), EntityError> {
        self.edit(entity, self.is_active_self(entity) != active, |this, id| {
            this.tree.set_active(id, active, &this.slots);
            this.switched.record(entity);
        })
    }

    pub(crate) fn set_parent(
        &mut self,
        child: Entity,
        parent: Option<Entity>,
    ) -> Result<(), EntityError> {
        let id = self.id_of(child).ok_or(EntityError::NotFound(child))?;
        if let Some(parent) = parent {
            let parent_id = self.id_of(parent).ok_or(EntityError::NotFound(parent))?;
            if self.tree.is_in_subtree(parent_id, id, &self.slots) {
                return Err(EntityError::Cycle { child, parent });
            }
        }
        self.edit(child, self.parent(child) != parent, |this, id| {
            this.slots.rearrive(child);
            this.tree.set_parent(id, parent.map(Entity::id), &this.slots);
            this.reparented.record(child);
        })
    }

    /// The end of the line of first children that starts at `entity`.
    #[inline]
    pub(crate) fn first_leaf(&self, mut entity: Entity) -> Entity {
        while let Some(child) = self.tree.first_child(entity.id, &self.slots) {
            entity = self.slots.handle(child);
        }
        entity
    }

    /// Removes every trace of an entity that has no children.
    #[inline]
    pub(crate) fn forget(&mut self, entity: Entity) {
        self.tree.remove_leaf(entity.id);
        self.names.remove(entity.id);
        self.guids.remove(entity.id);
        if !self.editor_folders.is_empty() {
            self.editor_folders.remove(&entity.id);
        }
        self.slots.vacate(entity);
    }
}

/// As [`Hierarchy::compare`], where `order_siblings` has the first word.
pub fn compare_by(
    hierarchy: &Hierarchy,
    a: Entity,
    b: Entity,
    order_siblings: impl Fn(Entity, Entity) -> Ordering,
) -> Ordering {
    let [depth_a, depth_b] = [a, b].map(|entity| hierarchy.ancestors(entity).count());
    let upward = |entity, depth: usize| {
        let path = [entity].into_iter().chain(hierarchy.ancestors(entity));
        path.skip(depth - depth_a.min(depth_b))
    };
    let apart = upward(a, depth_a).zip(upward(b, depth_b)).take_while(|(a, b)| a != b);
    let Some((a, b)) = apart.last() else { return depth_a.cmp(&depth_b) };
    order_siblings(a, b).then_with(|| hierarchy.sibling_order(a).cmp(&hierarchy.sibling_order(b)))
}
