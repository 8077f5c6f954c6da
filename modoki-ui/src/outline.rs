//! Finds which entities are UI nodes, and in what order.

use modoki_ecs::{Entity, World};
use modoki_paint::Canvas2D;

use crate::binding::Bindings;
use crate::{ElementType, RenderableUi, UiAnchor, UiElement, UiTouchStick};

/// Layout recurses, so the depth of a tree is bounded.
pub(crate) const MAX_DEPTH: usize = 256;

/// The index that stands for the viewport, as the parent of the roots. Nodes count from 1.
pub(crate) const VIEWPORT: usize = 0;

/// A node's place in the tree.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub entity: Entity,
    pub parent: usize,
    pub anchored: bool,
    pub has_canvas: bool,
    /// It is a stick with no children.
    pub has_own_knob: bool,
}

/// The nodes that show, parents first. It keeps its buffers, so reading again allocates nothing.
#[derive(Default)]
pub(crate) struct Outline {
    pub places: Vec<Place>,
    /// Entity, parent and depth of the nodes yet to visit; the last is next.
    pending: Vec<(Entity, usize, usize)>,
    too_deep: Option<Entity>,
    untagged: Option<Entity>,
}

pub(crate) fn is_node(world: &World, entity: Entity) -> bool {
    world.has::<RenderableUi>(entity) && world.has::<UiElement>(entity)
}

impl Outline {
    pub(crate) fn read(&mut self, world: &World, bindings: &Bindings) {
        let (mut too_deep, mut untagged) = (None, None);
        for (entity, _, tag) in world.query::<(Entity, &UiElement, Option<&RenderableUi>)>() {
            if tag.is_none() {
                untagged.get_or_insert(entity);
            } else if !world.parent(entity).is_some_and(|parent| is_node(world, parent)) {
                self.pending.push((entity, VIEWPORT, 1));
            }
        }
        self.pending
            .sort_unstable_by_key(|&(root, ..)| std::cmp::Reverse(world.sibling_order(root)));

        self.places.clear();
        while let Some((entity, parent, depth)) = self.pending.pop() {
            let Some(element) = world.get::<UiElement>(entity) else { continue };
            if !bindings.shows(entity, element) || !world.is_active(entity) {
                continue;
            }
            if depth > MAX_DEPTH {
                too_deep.get_or_insert(entity);
                continue;
            }
            self.places.push(Place {
                entity,
                parent,
                anchored: world.has::<UiAnchor>(entity),
                has_canvas: world.has::<Canvas2D>(entity),
                has_own_knob: world.has::<UiTouchStick>(entity)
                    && world.children(entity).next().is_none(),
            });
            if element.element_type != ElementType::Div {
                continue;
            }
            let (index, first_child) = (self.places.len(), self.pending.len());
            let children = world.children(entity).filter(|&child| is_node(world, child));
            self.pending.extend(children.map(|child| (child, index, depth + 1)));
            self.pending[first_child..].reverse();
        }

        if let Some(entity) = newly(&mut self.too_deep, too_deep) {
            world.warn(format!(
                "{} is not shown: UI may be nested at most {MAX_DEPTH} deep",
                world.describe(entity)
            ));
        }
        if let Some(entity) = newly(&mut self.untagged, untagged) {
            world.warn(format!(
                "{} is not shown: its UIElement needs a RenderableUI beside it",
                world.describe(entity)
            ));
        }
    }
}

/// `found`, unless it was found last time too. Even a warning that is dropped costs an allocation.
fn newly(known: &mut Option<Entity>, found: Option<Entity>) -> Option<Entity> {
    found.filter(|_| std::mem::replace(known, found) != found)
}
