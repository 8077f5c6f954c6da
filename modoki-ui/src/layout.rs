use glam::DVec2;
use modoki_ecs::Entity;
use modoki_paint::Rect;

use crate::tree::Tree;

/// The resource that says where UI nodes are and what they show, as of the last tick.
///
/// It has nothing for an entity that is no UI node, or that is hidden or inactive, or under such.
pub struct UiLayout {
    pub(crate) tree: Tree,
}

impl UiLayout {
    /// A node's border box in the viewport, in logical pixels, neither rounded nor clipped.
    pub fn rect(&self, entity: Entity) -> Option<Rect> {
        self.tree.node(entity).map(|node| node.rect)
    }

    /// A node's text with its names filled in, or what is in a text field.
    pub fn text(&self, entity: Entity) -> Option<&str> {
        let node = self.tree.node(entity)?;
        let label = node.label.as_ref().map(|label| &*label.text);
        Some(label.or(node.field().map(|field| field.value())).unwrap_or_default())
    }

    /// How far right and down a node's content is scrolled.
    pub fn scroll_offset(&self, entity: Entity) -> Option<DVec2> {
        self.tree.node(entity).map(|node| node.scroll.offset)
    }

    /// The nodes whose boxes show at a point of the viewport, front to back.
    pub fn nodes_at(&self, point: DVec2) -> impl Iterator<Item = Entity> {
        self.tree.nodes_at(point).map(|index| self.tree.entity(index))
    }
}

impl std::fmt::Debug for UiLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("UiLayout").field("nodes", &self.tree.places.len()).finish()
    }
}
