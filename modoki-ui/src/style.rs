//! What painting and shaping each need of a [`UiElement`], so that an edit redoes only the step
//! that it touches. No odd value gets past here.

use glam::DVec2;
use modoki_paint::__private::{Ink, TextStyle};

use crate::element::DEFAULT_FONT_SIZE;
use crate::length::{not_negative, tame};
use crate::{Overflow, TextOverflow, UiElement};

const FONT_SIZES: (f64, f64) = (0.01, 10_000.0);

/// What painting needs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub fill: Ink,
    pub border: Ink,
    pub text: Ink,
    pub border_width: f64,
    pub radius: f64,
    pub opacity: f32,
    pub z_index: i32,
    pub clips: bool,
}

impl Look {
    pub(crate) fn of(element: &UiElement) -> Self {
        Self {
            fill: Ink::new(element.background_color, element.background_opacity),
            border: Ink::new(element.border_color, element.border_opacity),
            text: Ink::new(element.text_color, element.text_opacity),
            border_width: not_negative(element.border_width),
            radius: not_negative(element.border_radius),
            opacity: not_negative(element.opacity).min(1.0) as f32,
            z_index: element.z_index,
            clips: element.overflow != Overflow::Visible,
        }
    }
}

pub(crate) fn text_style(element: &UiElement, viewport: DVec2) -> TextStyle {
    let size = positive(element.font_size.resolve(DEFAULT_FONT_SIZE, viewport))
        .map_or(DEFAULT_FONT_SIZE, |size| size.clamp(FONT_SIZES.0, FONT_SIZES.1));
    let ellipsis = element.text_overflow == TextOverflow::Ellipsis;
    TextStyle {
        size: size as f32,
        weight: element.font_weight,
        style: element.font_style,
        letter_spacing: element.letter_spacing.resolve(size, viewport) as f32,
        line_height: positive(element.line_height).map(|height| height as f32),
        align: element.text_align,
        max_lines: match element.max_lines {
            0 => ellipsis.then_some(1),
            lines => Some(lines as usize),
        },
        ellipsis,
    }
}

fn positive(value: f64) -> Option<f64> {
    (value > 0.0).then(|| tame(value))
}
