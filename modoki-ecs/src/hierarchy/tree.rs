use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

use super::slots::Slots;

const NONE: u32 = u32::MAX;

/// An entity's place among its siblings: lower comes first. Compare those of one parent only.
#[derive(Clone, Copy, Debug)]
pub struct SiblingOrder {
    sort_order: f64,
    arrival: u32,
}

impl Ord for SiblingOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_order.total_cmp(&other.sort_order).then(self.arrival.cmp(&other.arrival))
    }
}

impl PartialOrd for SiblingOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for SiblingOrder {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for SiblingOrder {}

#[derive(Clone)]
struct Node {
    parent: u32,
    first_child: Cell<u32>,
    next: Cell<u32>,
    /// The first sibling's `previous` is the last one.
    previous: Cell<u32>,
    sort_order: f64,
    children_unsorted: Cell<bool>,
    active_self: bool,
    active: bool,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            parent: NONE,
            first_child: Cell::new(NONE),
            next: Cell::new(NONE),
            previous: Cell::new(NONE),
            sort_order: 0.0,
            children_unsorted: Cell::new(false),
            active_self: true,
            active: true,
        }
    }
}

/// Parents, ordered children and the active cascade, by numeric id.
///
/// An entity beyond `nodes` is an active, childless root, so a bare one costs nothing here.
/// Children are linked lists that are sorted when next read, which makes every edit O(1). The
/// order is total, so when that happens cannot be observed.
#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    inactive_count: usize,
    sorting: RefCell<Vec<(SiblingOrder, u32)>>,
}

#[inline(always)]
fn link(id: u32) -> Option<u32> {
    (id != NONE).then_some(id)
}

impl Tree {
    #[inline(always)]
    fn node(&self, id: u32) -> Option<&Node> {
        self.nodes.get(id as usize)
    }

    fn node_mut(&mut self, id: u32) -> &mut Node {
        if id as usize >= self.nodes.len() {
            self.nodes.resize_with(id as usize + 1, Node::default);
        }
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub(crate) fn parent(&self, id: u32) -> Option<u32> {
        link(self.node(id)?.parent)
    }

    #[inline]
    pub(crate) fn first_child(&self, id: u32, slots: &Slots) -> Option<u32> {
        let node = self.node(id)?;
        if node.children_unsorted.get() {
            self.sort_children(node, slots);
        }
        link(node.first_child.get())
    }

    /// The children as they are linked, which is in no particular order.
    #[inline(always)]
    pub(crate) fn unsorted_children(&self, id: u32) -> impl Iterator<Item = u32> {
        let mut next = self.node(id).map_or(NONE, |node| node.first_child.get());
        std::iter::from_fn(move || {
            let child = self.node(next)?;
            Some(std::mem::replace(&mut next, child.next.get()))
        })
    }

    /// Valid for an entity that was reached through [`Self::first_child`].
    #[inline]
    pub(crate) fn next_sibling(&self, id: u32) -> Option<u32> {
        link(self.node(id)?.next.get())
    }

    /// What follows `id` and all its descendants in a depth-first walk of `top`'s subtree.
    #[inline]
    fn next_outside(&self, mut id: u32, top: u32) -> Option<u32> {
        while id != top {
            match self.next_sibling(id) {
                Some(sibling) => return Some(sibling),
                None => id = self.parent(id)?,
            }
        }
        None
    }

    /// `top` and its descendants, parents first.
    pub(crate) fn subtree(&self, top: u32, slots: &Slots) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), move |&id| {
            self.first_child(id, slots).or_else(|| self.next_outside(id, top))
        })
    }

    pub(crate) fn self_and_ancestors(&self, id: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    pub(crate) fn is_in_subtree(&self, id: u32, top: u32, slots: &Slots) -> bool {
        // The path from `id` up to `top` cannot be longer than the subtree is large. Stopping at
        // the shorter of the two keeps building a deep chain cheap, from either end.
        self.self_and_ancestors(id).zip(self.subtree(top, slots)).any(|(above, _)| above == top)
    }

    pub(crate) fn sort_order(&self, id: u32) -> f64 {
        self.node(id).map_or(0.0, |node| node.sort_order)
    }

    pub(crate) fn sibling_order(&self, id: u32, slots: &Slots) -> SiblingOrder {
        SiblingOrder { sort_order: self.sort_order(id), arrival: slots.arrival(id) }
    }

    pub(crate) fn set_sort_order(&mut self, id: u32, sort_order: f64) {
        self.node_mut(id).sort_order = sort_order;
        if let Some(parent) = self.parent(id) {
            self.node_mut(parent).children_unsorted.set(true);
        }
    }

    #[cold]
    fn sort_children(&self, parent: &Node, slots: &Slots) {
        parent.children_unsorted.set(false);
        let mut children = self.sorting.borrow_mut();
        children.clear();
        let listed =
            std::iter::successors(link(parent.first_child.get()), |&id| self.next_sibling(id));
        children.extend(listed.map(|id| (self.sibling_order(id, slots), id)));
        children.sort_unstable();
        parent.first_child.set(NONE);
        children.iter().for_each(|&(_, child)| self.append(parent, child));
    }

    fn append(&self, parent: &Node, id: u32) {
        let node = &self.nodes[id as usize];
        node.next.set(NONE);
        let Some(first) = link(parent.first_child.get()) else {
            parent.first_child.set(id);
            node.previous.set(id);
            return;
        };
        let last = self.nodes[first as usize].previous.replace(id);
        self.nodes[last as usize].next.set(id);
        node.previous.set(last);
        if self.nodes[last as usize].sort_order > node.sort_order {
            parent.children_unsorted.set(true);
        }
    }

    fn detach(&mut self, id: u32) {
        let Some(parent) = self.parent(id) else { return };
        let node = &mut self.nodes[id as usize];
        node.parent = NONE;
        let (previous, next) = (node.previous.replace(NONE), node.next.replace(NONE));
        let first_child = &self.nodes[parent as usize].first_child;
        if first_child.get() == id {
            first_child.set(next);
        } else {
            self.nodes[previous as usize].next.set(next);
        }
        if let Some(follower) = link(next).or(link(first_child.get())) {
            self.nodes[follower as usize].previous.set(previous);
        }
    }

    /// Moves `id`, the latest arrival, under a `parent` that is not in its subtree.
    pub(crate) fn set_parent(&mut self, id: u32, parent: Option<u32>, slots: &Slots) {
        self.detach(id);
        if let Some(parent) = parent {
            self.node_mut(parent);
            self.node_mut(id).parent = parent;
            self.append(&self.nodes[parent as usize], id);
        }
        self.cascade(id, slots);
    }

    #[inline]
    pub(crate) fn is_active(&self, id: u32) -> bool {
        self.node(id).is_none_or(|node| node.active)
    }

    pub(crate) fn is_active_self(&self, id: u32) -> bool {
        self.node(id).is_none_or(|node| node.active_self)
    }

    #[inline]
    pub(crate) fn all_active(&self) -> bool {
        self.inactive_count == 0
    }

    pub(crate) fn set_active(&mut self, id: u32, active: bool, slots: &Slots) {
        self.node_mut(id).active_self = active;
        self.cascade(id, slots);
    }

    /// Brings the subtree's active flags up to date, leaving out branches that do not change.
    fn cascade(&mut self, top: u32, slots: &Slots) {
        let mut next = Some(top);
        while let Some(id) = next {
            let active =
                self.is_active_self(id) && self.parent(id).is_none_or(|p| self.is_active(p));
            if active == self.is_active(id) {
                next = self.next_outside(id, top);
                continue;
            }
            self.node_mut(id).active = active;
            self.inactive_count =
                if active { self.inactive_count - 1 } else { self.inactive_count + 1 };
            next = self.first_child(id, slots).or_else(|| self.next_outside(id, top));
        }
    }

    /// Forgets an entity that has no children.
    #[inline]
    pub(crate) fn remove_leaf(&mut self, id: u32) {
        if self.node(id).is_some() {
            self.inactive_count -= usize::from(!self.is_active(id));
            self.detach(id);
            self.nodes[id as usize] = Node::default();
        }
    }
}
