//! Edits whose effect stays within one subtree, so that the rest of the UI is not visited.

use std::ops::Range;

use glam::DVec2;

use crate::node::{Node, Stale};
use crate::outline::VIEWPORT;
use crate::tree::{Screen, Tree};

/// Once more than one node in this many is edited, one pass over all is quicker.
const MOST_EDITED: usize = 4;

/// What the edits of one tick have made stale, short of the whole tree.
#[derive(Default)]
pub(crate) struct Patches {
    /// The root of each subtree, and its earliest stale step.
    edited: Vec<(usize, Stale)>,
    /// The subtrees to paint again. They are in order, and do not overlap.
    pub unpainted: Vec<Range<usize>>,
}

impl Patches {
    pub(crate) fn add(&mut self, root: usize, stale: Stale) {
        self.edited.push((root, stale));
    }
}

impl Tree {
    /// Lays out the edited subtrees. Where that cannot be done apart, it spoils the whole tree.
    pub(crate) fn apply_patches(&mut self, screen: Screen) {
        let mut edited = std::mem::take(&mut self.patches.edited);
        if self.stale >= Stale::Scroll || edited.len() * MOST_EDITED > self.nodes.len() {
            edited.drain(..).for_each(|(_, stale)| self.spoil(stale));
        }
        edited.sort_unstable();
        let mut placed_to = 0;
        for (root, stale) in edited.drain(..) {
            let subtree = self.stacking.subtree(root);
            if stale >= Stale::Anchors && root >= placed_to {
                if !self.can_be_placed_apart(subtree.clone()) {
                    self.spoil(stale);
                    break;
                }
                self.place(subtree.clone(), screen);
                placed_to = subtree.end;
            }
            if self.patches.unpainted.last().is_none_or(|last| last.end <= root) {
                self.patches.unpainted.push(subtree);
            }
        }
        self.patches.edited = edited;
        for subtree in &self.patches.unpainted {
            self.stacking.clip_again(subtree.clone(), &self.nodes, &self.places);
        }
    }

    /// Whether any node may look different from its last painting.
    pub(crate) fn has_changed(&self) -> bool {
        self.stale >= Stale::Paint || !self.patches.unpainted.is_empty()
    }

    /// A node in a flow pushes its neighbours, and one in a scroll box changes how far that goes.
    fn can_be_placed_apart(&self, subtree: Range<usize>) -> bool {
        let shifts = |node: &Node| {
            node.look.scrolls || node.scroll.limit != DVec2::ZERO || node.knob != DVec2::ZERO
        };
        subtree.start != VIEWPORT
            && self.places[subtree.start - 1].anchored
            && !self.outward(subtree.start).chain(subtree).any(|index| shifts(&self.nodes[index]))
    }
}
