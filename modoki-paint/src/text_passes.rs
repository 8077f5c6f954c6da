//! A text and its effects, as copies of its glyphs that are drawn back to front.

use glam::DVec2;

use crate::Text2D;
use crate::display_list::{Ink, TextRun};
use crate::text::GlyphEffect;

/// Ems to a unit of a [`Text2D`]'s effects.
const EFFECT_UNIT: f64 = 0.2;

/// One copy of a text's glyphs. Lengths are in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextPass {
    /// From the text itself.
    pub offset: DVec2,
    /// What is done to each glyph.
    pub effect: GlyphEffect,
    /// Its colour.
    pub ink: Ink,
}

impl TextPass {
    /// `None` if it would not show. `blur` is twice the standard deviation.
    fn new(offset: DVec2, grow: f64, blur: f64, ink: Ink) -> Option<Self> {
        let tame = |length: f64| if length > 0.0 { length.min(2.0) as f32 } else { 0.0 };
        let effect = GlyphEffect { grow: tame(grow), blur: tame(blur / 2.0) };
        (ink.opacity > 0.0 && offset.is_finite()).then_some(Self { offset, effect, ink })
    }

    /// The shadow, the stroke and the letters.
    pub fn of_run(run: &TextRun) -> impl Iterator<Item = Self> + Clone + use<> {
        let em = f64::from(run.size);
        let stroke = run.effects.stroke.filter(|it| it.width > 0.0 && it.ink.opacity > 0.0);
        let grow = stroke.map_or(0.0, |stroke| stroke.width / 2.0 / em);
        let passes = [
            run.effects.shadow.and_then(|it| Self::new(it.offset / em, grow, it.blur / em, it.ink)),
            stroke.and_then(|stroke| Self::new(DVec2::ZERO, grow, 0.0, stroke.ink)),
            Self::new(DVec2::ZERO, 0.0, 0.0, run.ink),
        ];
        passes.into_iter().flatten()
    }

    /// The shadow, the glow, the outline and the letters.
    pub fn of_text(text: &Text2D) -> impl Iterator<Item = Self> + Clone + use<> {
        let ink = |color, opacity: f64| Ink::new(color, opacity.min(1.0) * text.opacity.min(1.0));
        let [weight, outline, glow, softness] =
            [text.weight, text.outline_width, text.glow_size, text.shadow_softness]
                .map(|units| units.max(0.0) * EFFECT_UNIT);
        let (edge, here) = (weight + outline, DVec2::ZERO);
        let passes = [
            Self::new(
                text.shadow_offset,
                edge,
                softness,
                ink(text.shadow_color, text.shadow_opacity),
            ),
            Self::new(
                here,
                edge + glow / 2.0,
                glow / 2.0,
                ink(text.glow_color, text.glow_strength),
            )
            .filter(|_| glow > 0.0),
            Self::new(here, edge, 0.0, ink(text.outline_color, text.outline_opacity))
                .filter(|_| outline > 0.0),
            Self::new(here, weight, 0.0, ink(text.color, 1.0)),
        ];
        passes.into_iter().flatten()
    }
}
