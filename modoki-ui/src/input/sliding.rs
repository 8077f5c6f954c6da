//! Moves sliders.

use glam::DVec2;

use super::Handler;
use super::pointer::Hold;
use crate::UiEvent;
use crate::node::{Control, Stale, middle};

impl Handler<'_> {
    pub(super) fn grab_slider(&mut self, index: usize, point: DVec2) -> Hold {
        let (node, room) = (&self.tree.nodes[index], self.tree.nodes[index].content_rect());
        let Some(slider) = node.slider() else { return Hold::Nothing };
        let thumb = slider.thumb(slider.value, room);
        if thumb.contains(point) {
            return Hold::Slider { offset: point.x - middle(thumb).x };
        }
        self.slide_to(index, point.x);
        Hold::Slider { offset: 0.0 }
    }

    pub(super) fn slide_to(&mut self, index: usize, x: f64) {
        let node = &self.tree.nodes[index];
        if let Some(slider) = node.slider() {
            self.slide(index, slider.value_at(x, node.content_rect()));
        }
    }

    /// Shows the value at once, for the rest of this tick's events. The game has the last word.
    pub(super) fn slide(&mut self, index: usize, value: f64) {
        let Control::Slider(slider) = &mut self.tree.nodes[index].control else { return };
        if std::mem::replace(&mut slider.value, value) != value {
            let entity = self.tree.entity(index);
            self.tree.touched.push(entity);
            self.tree.spoil(Stale::Paint);
            self.report(entity, UiEvent::Change, Some(value.into()));
        }
    }

    pub(super) fn submit_slider(&mut self, index: usize) {
        let value = self.tree.nodes[index].slider().map(|slider| slider.value.into());
        self.report(self.tree.entity(index), UiEvent::Submit, value);
    }
}
