//! Text, from a string to glyph pictures: [`Fonts`] shapes it once, a [`ShapedText`] breaks it
//! into lines for any width, and [`Fonts::rasterize`] draws one glyph.

mod fonts;
mod raster;
mod shaped;
mod style;
#[cfg(test)]
mod tests;

pub use fonts::{FaceId, Fonts};
pub use raster::{GlyphBitmap, GlyphShape};
pub use shaped::{PlacedGlyph, ShapedText, TextFit};
pub use style::{FontStyle, FontWeight, TextAlign, TextStyle};
