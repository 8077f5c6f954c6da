//! A slider's values, and where they lie in its box.

use glam::DVec2;
use modoki_paint::Rect;

use crate::UiElement;
use crate::binding::{Bound, parse_number};
use crate::node::middle;

/// Beyond this, sums of values could overflow.
const LARGEST: f64 = 1e15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Slider {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    pub value: f64,
}

impl Slider {
    /// As in browsers.
    pub(crate) const NATURAL_SIZE: DVec2 = DVec2::new(129.0, 16.0);

    pub(crate) fn of(element: &UiElement, bound: Option<&Bound>) -> Self {
        let tame = |it: f64| if it.is_nan() { 0.0 } else { it.clamp(-LARGEST, LARGEST) };
        let min = tame(element.range_min);
        let max = tame(element.range_max).max(min);
        let value = match bound.and_then(Bound::input) {
            Some((_, value)) => value.as_f64().or_else(|| parse_number(value.as_str()?)),
            None => element.range_value,
        };
        let step = if element.range_step > 0.0 { tame(element.range_step).max(1e-12) } else { 1.0 };
        Self { min, max, step, value: value.map_or(min, |value| tame(value).clamp(min, max)) }
    }

    /// The nearest value that is a whole number of steps from the lowest, or else the highest.
    pub(crate) fn snap(self, value: f64) -> f64 {
        if value >= self.max {
            return self.max;
        }
        let stepped = self.min + ((value - self.min) / self.step).round() * self.step;
        // Three steps of 0.1 are to be 0.3, in a label and in a file.
        let tidy = format!("{stepped:.12}").parse().unwrap_or(stepped);
        f64::clamp(tidy, self.min, self.max) + 0.0
    }

    /// The box of the thumb at `value`, in a slider whose content box is `room`.
    pub(crate) fn thumb(self, value: f64, room: Rect) -> Rect {
        let side = thumb_side(room);
        let share =
            if self.max > self.min { (value - self.min) / (self.max - self.min) } else { 0.0 };
        Rect::new(room.x + (room.width - side) * share, middle(room).y - side / 2.0, side, side)
    }

    /// The value whose thumb is centred nearest to `x`.
    pub(crate) fn value_at(self, x: f64, room: Rect) -> f64 {
        let side = thumb_side(room);
        let share = (x - room.x - side / 2.0) / (room.width - side).max(1.0);
        self.snap(self.min + (self.max - self.min) * share.clamp(0.0, 1.0))
    }
}

fn thumb_side(room: Rect) -> f64 {
    room.size().min_element().min(24.0)
}
