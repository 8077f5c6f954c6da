use glam::DVec2;
use modoki_ecs::{Color, Component, Setters};

use crate::{FontFamily, TextAlign};

/// Draws text at the entity's `Transform`. It stays sharp at any scale or zoom.
///
/// The sizes of `weight`, the outline, the glow and the shadow's softness are fifths of an em.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "2D")]
#[non_exhaustive]
pub struct Text2D {
    /// A newline starts a line.
    pub text: String,
    /// A font's GUID or a family's name. Empty for the built-in font.
    pub font: FontFamily,
    /// The size of an em.
    #[field(range = 0.0..)]
    pub font_size: f64,
    /// Of the letters.
    pub color: Color,
    /// Fades the letters and their effects. Children do not inherit it.
    #[field(range = 0.0..=1.0)]
    pub opacity: f64,
    /// Where each line sits within the widest.
    pub align: TextAlign,
    /// Lines break between words to stay within this. 0 for no limit.
    #[field(range = 0.0..)]
    pub max_width: f64,
    /// Multiplies the font's distance between lines.
    pub line_spacing: f64,
    /// Added after every letter.
    pub letter_spacing: f64,
    /// The point of the text that sits at the entity's position, from 0 (left, top) to 1.
    #[field(parts(x = "anchorX", y = "anchorY"))]
    pub anchor: DVec2,
    /// Thickens the letters.
    #[field(range = 0.0..=0.25)]
    pub weight: f64,
    /// Of the outline.
    #[field(group = "Outline")]
    pub outline_color: Color,
    /// How far the outline reaches past the letters. 0 for none.
    #[field(group = "Outline", range = 0.0..=0.4)]
    pub outline_width: f64,
    /// Of the outline.
    #[field(group = "Outline", range = 0.0..=1.0)]
    pub outline_opacity: f64,
    /// Of the glow.
    #[field(group = "Glow")]
    pub glow_color: Color,
    /// How far the glow reaches past the outline. 0 for none.
    #[field(group = "Glow", range = 0.0..=2.0)]
    pub glow_size: f64,
    /// The glow's opacity.
    #[field(group = "Glow", range = 0.0..=1.0)]
    pub glow_strength: f64,
    /// Of the shadow.
    #[field(group = "Shadow")]
    pub shadow_color: Color,
    /// 0 for no shadow.
    #[field(group = "Shadow", range = 0.0..=1.0)]
    pub shadow_opacity: f64,
    /// In ems.
    #[field(group = "Shadow", parts(x = "shadowOffsetX", y = "shadowOffsetY"))]
    pub shadow_offset: DVec2,
    /// How far the shadow's edge is blurred.
    #[field(group = "Shadow", range = 0.0..=1.0)]
    pub shadow_softness: f64,
    /// Higher paints on top, whatever the hierarchy.
    pub order_in_layer: i32,
    /// False hides this text, but not the entity's children.
    #[field(name = "isVisible")]
    pub visible: bool,
}

impl Default for Text2D {
    fn default() -> Self {
        Self::new("Text")
    }
}

impl Text2D {
    /// White `text` of the default size, centred on the entity.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            font: FontFamily::default(),
            font_size: 32.0,
            color: Color::WHITE,
            opacity: 1.0,
            align: TextAlign::Center,
            max_width: 0.0,
            line_spacing: 1.0,
            letter_spacing: 0.0,
            anchor: DVec2::splat(0.5),
            weight: 0.0,
            outline_color: Color::BLACK,
            outline_width: 0.0,
            outline_opacity: 1.0,
            glow_color: Color::WHITE,
            glow_size: 0.0,
            glow_strength: 1.0,
            shadow_color: Color::BLACK,
            shadow_opacity: 0.0,
            shadow_offset: DVec2::splat(0.05),
            shadow_softness: 0.0,
            order_in_layer: 0,
            visible: true,
        }
    }
}
