use std::fmt;

use super::field_value::scalar_field;
use super::{FieldType, FieldValue, Value, ValueError};

/// An opaque sRGB colour with 8 bits a channel. Opacity is always a field of its own.
///
/// Files spell it as the integer `0xRRGGBB`, in decimal. `"#rrggbb"` and `"#rgb"` are read too.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Color {
    /// `0x000000`, the default.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// `0xffffff`.
    pub const WHITE: Self = Self::rgb(0xffffff);

    /// The colour `0xRRGGBB`. Higher bits are ignored.
    pub const fn rgb(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self { r, g, b }
    }

    /// The colour as `0xRRGGBB`.
    pub const fn to_rgb(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// The channels from 0 to 1, still sRGB-encoded, as 2D and UI blend them.
    pub fn to_srgb(self) -> [f32; 3] {
        [self.r, self.g, self.b].map(|channel| f32::from(channel) / 255.0)
    }

    /// The channels from 0 to 1, in linear light, as 3D lighting uses them.
    #[expect(clippy::disallowed_methods, reason = "only renderers use it")]
    pub fn to_linear(self) -> [f32; 3] {
        self.to_srgb()
            .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    }

    /// The nearest colour to these channels in linear light. Each is first held to 0 to 1.
    pub fn from_linear(channels: [f32; 3]) -> Self {
        let [r, g, b] = channels.map(|light| (encode_srgb(light) * 255.0).round() as u8);
        Self { r, g, b }
    }

    fn parse(text: &str) -> Option<u32> {
        let digits =
            text.strip_prefix('#').filter(|rest| rest.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            3 => Some(((number & 0xf00) << 8 | (number & 0xf0) << 4 | number & 0xf) * 0x11),
            6 => Some(number),
            _ => None,
        }
    }
}

/// From linear light to sRGB, both from 0 to 1. Every platform gives the same bits.
pub fn encode_srgb(light: f32) -> f32 {
    match light.clamp(0.0, 1.0) {
        dark @ ..=0.003_130_8 => dark * 12.92,
        light => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Color(#{:06x})", self.to_rgb())
    }
}

scalar_field!(
    Color,
    Color,
    "a colour: a whole number from 0 to 16777215, or \"#rrggbb\"",
    |color| color.to_rgb().into(),
    |value| match value {
        Value::Text(text) => Color::parse(text),
        _ => value.as_integer().and_then(|hex| hex.try_into().ok()).filter(|hex| *hex <= 0xffffff),
    }
    .map(Color::rgb)
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_comes_back_from_linear_light() {
        for level in 0..=255 {
            let color = Color { r: level, g: 255 - level, b: 0 };
            assert_eq!(Color::from_linear(color.to_linear()), color);
        }
        assert_eq!(Color::from_linear([7.0, 0.5, f32::NAN]), Color::rgb(0xffbc00));
    }
}
