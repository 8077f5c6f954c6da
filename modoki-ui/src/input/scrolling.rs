//! Scrolling by the wheel, by a bar, and by momentum.

use glam::DVec2;

use super::Handler;
use super::pointer::Hold;
use super::target::Target;

const PIXELS_PER_NOTCH: f64 = 50.0;
/// How many times its speed a flung box would lose in a second, at its present rate.
const FRICTION: f64 = 4.0;
/// In pixels a second.
const SLOWEST_GLIDE: f64 = 30.0;

impl Handler<'_> {
    /// Those around a node that can move, innermost first.
    pub(super) fn scroll_boxes(&self, front: usize) -> impl Iterator<Item = usize> {
        self.tree.outward(front).filter(|&index| {
            self.tree.nodes[index].scroll.limit != DVec2::ZERO
                && self.tree.usable(self.world, self.tree.entity(index)).is_some()
        })
    }

    pub(super) fn thumb_at(&self, front: usize, point: DVec2) -> Option<(usize, Hold)> {
        let mut bars = self.scroll_boxes(front).flat_map(|index| [(index, 0), (index, 1)]);
        bars.find_map(|(index, axis)| {
            let node = &self.tree.nodes[index];
            let is_on = node.thumb(axis)?.rect.inset(-3.0).contains(point);
            is_on.then_some((index, Hold::Thumb { axis, start: node.scroll.offset[axis] }))
        })
    }

    /// The thumb was grabbed at the offset `start`, and has been dragged by `distance`.
    pub(super) fn drag_thumb(&mut self, index: usize, axis: usize, start: f64, distance: f64) {
        let node = &self.tree.nodes[index];
        let (mut offset, travel) = (node.scroll.offset, node.thumb(axis).map(|it| it.travel));
        let pace = node.scroll.limit[axis] / travel.unwrap_or(0.0).max(1.0);
        offset[axis] = start + distance * pace;
        self.tree.scroll_to(index, offset);
    }

    pub(super) fn turn_wheel(&mut self, notches: DVec2) -> bool {
        let Some(Target { front, .. }) = self.target(self.ui.pointers.mouse) else { return false };
        self.ui.pointers.glide = None;
        let mut left = DVec2::new(notches.x, -notches.y) * PIXELS_PER_NOTCH;
        let boxes: Vec<_> = self.scroll_boxes(front).collect();
        // Most mice have one wheel, so it serves a box that only goes sideways.
        let goes_down = boxes.iter().any(|&index| self.tree.nodes[index].scroll.limit.y > 0.0);
        if self.ui.keyboard.is_shifted() || !goes_down {
            left = DVec2::new(left.x + left.y, 0.0);
        }
        boxes.into_iter().for_each(|index| left -= self.tree.scroll_by(index, left));
        true
    }

    /// Once a tick: measures the speed of drags, and moves a flung box on.
    pub(super) fn glide(&mut self) {
        for grip in &mut self.ui.pointers.grips {
            if let Hold::Content { speed, dragged } = &mut grip.hold {
                // Smoothed, since a frame of several ticks gives all its motion to the first.
                *speed = speed.lerp(std::mem::take(dragged) / self.step, 0.4);
            }
        }
        self.ui.pointers.glide = self.ui.pointers.glide.and_then(|(entity, speed)| {
            let index = self.tree.index_of(entity).filter(|_| speed.length() > SLOWEST_GLIDE)?;
            let has_moved = self.tree.scroll_by(index, speed * self.step) != DVec2::ZERO;
            has_moved.then(|| (entity, speed * (1.0 - FRICTION * self.step).max(0.0)))
        });
    }
}
