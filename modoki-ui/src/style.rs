//! What painting and shaping each need of a [`UiElement`], so that an edit redoes only the step
//! that it touches. No odd value gets past here.

use glam::DVec2;
use modoki_ecs::Color;
use modoki_paint::__private::{Fonts, Ink, TextEffects, TextShadow, TextStroke, TextStyle};

use crate::binding::Bound;
use crate::element::DEFAULT_FONT_SIZE;
use crate::length::{not_negative, tame};
use crate::{ImageMode, Overflow, TextOverflow, UiElement};

const FONT_SIZES: (f64, f64) = (0.01, 10_000.0);
const DISABLED_OPACITY: f32 = 0.5;

/// What painting needs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub fill: Ink,
    pub border: Ink,
    pub text: Ink,
    pub effects: TextEffects,
    pub image_mode: ImageMode,
    pub border_width: f64,
    pub radius: f64,
    pub opacity: f32,
    pub z_index: i32,
    pub clips: bool,
    pub scrolls: bool,
    pub is_disabled: bool,
    /// The backgrounds that are chosen for hovering and pressing, unless it gives no feedback.
    feedback: Option<[Option<Color>; 2]>,
}

/// What the pointer is doing to a button.
#[derive(Clone, Copy)]
pub(crate) enum Touch {
    None,
    Hovered,
    Pressed,
}

impl Look {
    pub(crate) fn of(element: &UiElement, bound: Option<&Bound>) -> Self {
        let [highlight, text_highlight] = bound.map_or([None; 2], Bound::highlight);
        let fill = Ink::new(element.background_color, element.background_opacity);
        let is_disabled = element.disabled || bound.is_some_and(|bound| !bound.is_enabled);
        let opacity = not_negative(element.opacity).min(1.0) as f32;
        Self {
            fill: highlight.map_or(fill, |color| recolored(fill, color)),
            border: Ink::new(element.border_color, element.border_opacity),
            text: Ink::new(text_highlight.unwrap_or(element.text_color), element.text_opacity),
            effects: text_effects(element),
            image_mode: element.image_mode,
            border_width: not_negative(element.border_width),
            radius: not_negative(element.border_radius),
            opacity: if is_disabled { opacity * DISABLED_OPACITY } else { opacity },
            z_index: element.z_index,
            clips: element.overflow != Overflow::Visible,
            scrolls: element.overflow == Overflow::Scroll,
            is_disabled,
            feedback: (element.pointer_feedback)
                .then_some([element.hover_color.0, element.pressed_color.0]),
        }
    }

    /// All of it that the order of painting depends on.
    pub(crate) fn stacking(&self) -> (i32, bool, bool) {
        (self.z_index, self.opacity < 1.0, self.opacity > 0.0)
    }

    /// The background, and a tint to lay over it and the image.
    pub(crate) fn under(&self, touch: Touch) -> (Ink, Option<Ink>) {
        let (chosen, strength) = match (touch, self.feedback) {
            (Touch::None, _) | (_, None) => return (self.fill, None),
            (Touch::Hovered, Some([hovered, _])) => (hovered, 0.1),
            (Touch::Pressed, Some([_, pressed])) => (pressed, 0.25),
        };
        let [red, green, blue] = self.fill.color.to_srgb();
        let is_light = (0.3 * red + 0.6 * green + 0.1 * blue) * self.fill.opacity > 0.6;
        let tint = Ink::new(if is_light { Color::BLACK } else { Color::WHITE }, strength);
        chosen.map_or((self.fill, Some(tint)), |color| (recolored(self.fill, color), None))
    }

    /// How far a shadow and a stroke may lie from their text.
    pub(crate) fn effects_reach(&self) -> f64 {
        let TextEffects { shadow, stroke } = self.effects;
        shadow.map_or(0.0, |shadow| shadow.offset.abs().max_element() + shadow.blur * 2.0)
            + stroke.map_or(0.0, |stroke| stroke.width)
    }
}

/// A node that has no background gets an opaque one.
fn recolored(fill: Ink, color: Color) -> Ink {
    Ink { color, opacity: if fill.opacity > 0.0 { fill.opacity } else { 1.0 } }
}

fn text_effects(element: &UiElement) -> TextEffects {
    let shadow = TextShadow {
        offset: element.text_shadow_offset.map(tame),
        blur: not_negative(element.text_shadow_blur),
        ink: Ink::new(element.text_shadow_color, element.text_shadow_opacity),
    };
    let ink = Ink::new(element.text_stroke_color, element.text_stroke_opacity);
    TextEffects {
        shadow: (shadow.offset != DVec2::ZERO || shadow.blur > 0.0).then_some(shadow),
        stroke: positive(element.text_stroke_width).map(|width| TextStroke { width, ink }),
    }
}

pub(crate) fn text_style(element: &UiElement, viewport: DVec2, fonts: &mut Fonts) -> TextStyle {
    let size = positive(element.font_size.resolve(DEFAULT_FONT_SIZE, viewport))
        .map_or(DEFAULT_FONT_SIZE, |size| size.clamp(FONT_SIZES.0, FONT_SIZES.1));
    let ellipsis = element.text_overflow == TextOverflow::Ellipsis;
    TextStyle {
        family: fonts.family(&element.font_family),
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
