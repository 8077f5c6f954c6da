//! Moves what is in a scroll box, without laying anything out.

use glam::DVec2;
use modoki_paint::Rect;

use crate::length::tame;
use crate::node::{Node, Stale, moved};
use crate::outline::VIEWPORT;
use crate::tree::Tree;

const THUMB_THICKNESS: f64 = 6.0;
const THUMB_MARGIN: f64 = 2.0;
const SHORTEST_THUMB: f64 = 24.0;
/// Enough for a focus ring.
const REVEAL_MARGIN: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub offset: DVec2,
    /// The greatest offset.
    pub limit: DVec2,
    /// The bottom right of all that is in the node, unscrolled.
    reach: DVec2,
}

/// The bar that shows how far a box is scrolled along one axis.
pub(crate) struct Thumb {
    pub rect: Rect,
    /// How far it can move.
    pub travel: f64,
}

impl Node {
    pub(crate) fn thumb(&self, axis: usize) -> Option<Thumb> {
        let (inner, limit) = (self.inner_rect(), self.scroll.limit[axis]);
        // It keeps clear of rounded corners, and of the other thumb.
        let corner = (self.shape().radius - self.look.border_width).max(0.0) / 2.0;
        let other = if self.scroll.limit[1 - axis] > 0.0 { THUMB_THICKNESS } else { 0.0 };
        let (margin, view) = (THUMB_MARGIN + corner, inner.size()[axis]);
        let track = view - 2.0 * margin - other;
        if limit <= 0.0 || track <= 0.0 {
            return None;
        }
        let length = (track * view / (view + limit)).max(SHORTEST_THUMB).min(track);
        let mut min = inner.max() - THUMB_THICKNESS - THUMB_MARGIN;
        min[axis] =
            inner.min()[axis] + margin + (track - length) * self.scroll.offset[axis] / limit;
        let mut size = DVec2::splat(THUMB_THICKNESS);
        size[axis] = length;
        Some(Thumb { rect: Rect::from_corners(min, min + size), travel: track - length })
    }
}

impl Tree {
    /// After a layout: finds how far each box can scroll.
    pub(crate) fn measure_scrolling(&mut self) {
        for node in &mut self.nodes {
            let text = node.label.as_mut().map(|label| label.rect().max() + node.padding[1]);
            node.scroll.reach = node.home.min() + text.unwrap_or_default();
        }
        for (index, place) in (1..self.nodes.len()).zip(&self.places).rev() {
            let node = &mut self.nodes[index];
            let Scroll { offset, reach, .. } = node.scroll;
            let excess = reach - (node.home.max() - node.look.border_width);
            // Sums of floats can leave a sliver.
            let scrolls = |excess| node.look.scrolls && excess > 0.5;
            let limit = excess.map(|excess| if scrolls(excess) { excess } else { 0.0 });
            node.scroll = Scroll { offset: offset.min(limit), limit, reach };
            let edge = node.home.max();
            let spill = if node.look.clips { edge } else { reach };
            let parent = &mut self.nodes[place.parent];
            let is_padded = parent.look.scrolls && !place.anchored;
            let padding = if is_padded { parent.padding[1] } else { DVec2::ZERO };
            parent.scroll.reach = parent.scroll.reach.max(spill).max(edge + padding);
        }
    }

    /// Moves every node from its home by what its ancestors have scrolled.
    pub(crate) fn apply_scrolling(&mut self) {
        for (index, place) in (1..).zip(&self.places) {
            let parent = &self.nodes[place.parent];
            let shift = parent.rect.min() - parent.home.min() + parent.knob - parent.scroll.offset;
            self.nodes[index].rect = moved(self.nodes[index].home, shift);
        }
    }

    /// Scrolls one box as far towards `offset` as it goes, and gives the distance.
    pub(crate) fn scroll_to(&mut self, index: usize, offset: DVec2) -> DVec2 {
        let scroll = &mut self.nodes[index].scroll;
        let offset = offset.map(tame).clamp(DVec2::ZERO, scroll.limit);
        let distance = offset - std::mem::replace(&mut scroll.offset, offset);
        if distance != DVec2::ZERO {
            self.spoil(Stale::Scroll);
        }
        distance
    }

    pub(crate) fn scroll_by(&mut self, index: usize, distance: DVec2) -> DVec2 {
        self.scroll_to(index, self.nodes[index].scroll.offset + distance)
    }

    /// Scrolls each box around a node as little as will show it, or else its top left.
    pub(crate) fn reveal(&mut self, mut index: usize) {
        let mut wanted = self.nodes[index].home.inset(-REVEAL_MARGIN);
        while index != VIEWPORT {
            index = self.places[index - 1].parent;
            let node = &self.nodes[index];
            let view = node.home.inset(node.look.border_width);
            let least = node.scroll.offset.max(wanted.max() - view.max());
            self.scroll_to(index, least.min(wanted.min() - view.min()));
            wanted = moved(wanted, -self.nodes[index].scroll.offset);
        }
    }
}
