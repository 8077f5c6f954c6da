use modoki_ecs::FieldValue;

use super::FamilyId;

/// How heavy letters are.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontWeight {
    /// The regular face.
    #[default]
    Normal,
    /// The bold face.
    Bold,
}

/// Whether letters lean.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontStyle {
    /// Upright.
    #[default]
    Normal,
    /// Leaning right. A font with no italic face is slanted.
    Italic,
}

/// Where each line sits within the width that the text is given.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// At the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the right edge.
    Right,
}

/// All that decides where a text's glyphs go. Lengths are finite, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// From [`Fonts::family`](super::Fonts::family).
    pub family: FamilyId,
    /// Pixels per em, above zero.
    pub size: f32,
    /// Picks the face.
    pub weight: FontWeight,
    /// Picks the face, or slants it.
    pub style: FontStyle,
    /// Added after every glyph.
    pub letter_spacing: f32,
    /// From one baseline to the next. `None` asks the font.
    pub line_height: Option<f32>,
    /// Places each line.
    pub align: TextAlign,
    /// Lines past this many are left out.
    pub max_lines: Option<usize>,
    /// Whether text that is cut short by `max_lines` ends in `…`.
    pub ellipsis: bool,
}

impl TextStyle {
    /// Regular, left-aligned text of any length.
    pub fn new(size: f32) -> Self {
        Self {
            family: FamilyId::default(),
            size,
            weight: FontWeight::Normal,
            style: FontStyle::Normal,
            letter_spacing: 0.0,
            line_height: None,
            align: TextAlign::Left,
            max_lines: None,
            ellipsis: false,
        }
    }
}
