//! Text, from a string to glyph pictures: [`Fonts`] shapes it once, a [`ShapedText`] breaks it
//! into lines for any width, and [`Fonts::rasterize`] draws one glyph.

mod asset;
mod effects;
mod fallback;
mod family;
#[cfg(test)]
mod font_tests;
mod fonts;
mod line;
mod raster;
mod shaped;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use asset::{FontLoader, ProjectFonts, set_status};
pub use effects::GlyphEffect;
pub use fallback::SystemFonts;
pub use family::FontFamily;
pub use fonts::{FaceId, FamilyId, Fonts};
pub use line::TextLine;
pub use raster::{GlyphBitmap, GlyphShape};
pub use shaped::{PlacedGlyph, ShapedText, TextFit};
pub use style::{FontStyle, FontWeight, TextAlign, TextStyle};
