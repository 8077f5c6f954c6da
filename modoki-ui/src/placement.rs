//! Gives every node its box: flows through taffy, and anchored nodes by their pins.

use std::ops::Range;

use glam::DVec2;
use modoki_paint::Rect;
use taffy::Size;

use crate::anchor::Pin;
use crate::flex;
use crate::outline::VIEWPORT;
use crate::tree::{Screen, Tree};

impl Tree {
    /// Flows that are not stale answer from their caches.
    pub(crate) fn lay_out(&mut self, screen: Screen) {
        let size = to_taffy(screen.size);
        flex::lay_out(&mut self.nodes, VIEWPORT, size, size.map(Some));
        let viewport = Rect::from_corners(DVec2::ZERO, screen.size);
        (self.nodes[VIEWPORT].rect, self.nodes[VIEWPORT].home) = (viewport, viewport);
        self.place(1..self.nodes.len(), screen);
        self.measure_scrolling();
    }

    /// Places whole subtrees, in parents that are at their homes.
    pub(crate) fn place(&mut self, nodes: Range<usize>, screen: Screen) {
        for index in nodes {
            let place = self.places[index - 1];
            let (node, parent) = (&self.nodes[index], &self.nodes[place.parent]);
            let room = if place.anchored { parent.inner_rect() } else { parent.content_rect() };
            let (at, size) = (node.flex.location.map(f64::from), node.flex.size.map(f64::from));
            let in_flow =
                Rect::new(parent.rect.x + at.x, parent.rect.y + at.y, size.width, size.height);
            let rect = self.pin(index, room, screen).unwrap_or(in_flow);
            let node = &mut self.nodes[index];
            (node.rect, node.home, node.padding) =
                (rect, rect, node.flex.style.padding_in(room.width));
        }
    }

    /// Lays out an anchored node's flow, and gives its box.
    fn pin(&mut self, index: usize, room: Rect, screen: Screen) -> Option<Rect> {
        let node = &mut self.nodes[index];
        let anchor = node.anchor.as_ref()?;
        let pins = anchor.pins(node.flex.style.align_self, room.size(), screen.size);
        let (shift, padding) = anchor.clearance(pins, room.size(), screen.unsafe_parts_of(room));
        if node.flex.style.pad_at_least(padding, room.width) {
            node.flex.invalidate();
        }
        let [width, height] = pins.map(Pin::stretched_length);
        let Size { width, height } =
            flex::lay_out(&mut self.nodes, index, to_taffy(room.size()), Size { width, height })
                .map(f64::from);
        let at = room.min() + shift + DVec2::new(pins[0].start(width), pins[1].start(height));
        Some(Rect::new(at.x, at.y, width, height))
    }
}

fn to_taffy(size: DVec2) -> Size<f32> {
    Size { width: size.x as f32, height: size.y as f32 }
}
