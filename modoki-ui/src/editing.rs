//! What a tool needs to turn a dragged box back into fields.

use glam::DVec2;
use modoki_ecs::Entity;
use modoki_paint::Rect;

use crate::{Anchor, Length, UiLayout, Unit};

/// How far across and down its parent an anchor lies. A stretched axis has `None`.
pub fn anchor_shares(anchor: Anchor) -> [Option<f64>; 2] {
    anchor.shares()
}

/// The length of one `unit`, where 100% is `whole`.
pub fn pixels_per_unit(unit: Unit, whole: f64, viewport: DVec2) -> f64 {
    Length { value: 1.0, unit }.resolve(whole, viewport)
}

/// The box of a node's parent that its anchor is in, or else its flow.
pub fn room_of(layout: &UiLayout, entity: Entity, is_anchored: bool) -> Option<Rect> {
    let tree = &layout.tree;
    let parent = &tree.nodes[tree.places.get(tree.index_of(entity)?.checked_sub(1)?)?.parent];
    Some(if is_anchored { parent.inner_rect() } else { parent.content_rect() })
}
