use std::sync::Arc;

use cosmic_text::fontdb::{Database, ID, Query, Source};
use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use cosmic_text::{
    Attrs, AttrsList, BidiParagraphs, CacheKeyFlags, FeatureTag, FontSystem, ShapeLine, Shaping,
    Weight,
};

use super::shaped::LineMetrics;
use super::{FontStyle, FontWeight, ShapedText, TextStyle};

/// DejaVu Sans, as the build script trimmed it.
pub(super) static REGULAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/regular.ttf"));
pub(super) static BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf"));

const SPACES_PER_TAB: u16 = 8;

/// One face of a family, such as its bold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FaceId(pub(super) ID);

/// The resource that holds every font. It reads neither the machine's fonts nor its locale.
pub struct Fonts {
    system: FontSystem,
    shaped_count: u64,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut faces = Database::new();
        for data in [REGULAR, BOLD] {
            faces.load_font_source(Source::Binary(Arc::new(data)));
        }
        faces.set_sans_serif_family("DejaVu Sans");
        Self { system: FontSystem::new_with_locale_and_db("en-US".into(), faces), shaped_count: 0 }
    }
}

impl Fonts {
    /// Chooses and spaces the glyphs of `text`. This is the costly step, so keep the result.
    pub fn shape(&mut self, text: &str, style: TextStyle) -> ShapedText {
        self.shaped_count += 1;
        let mut attrs = Attrs::new().letter_spacing(style.letter_spacing / style.size);
        if style.weight == FontWeight::Bold {
            attrs = attrs.weight(Weight::BOLD);
        }
        if style.style == FontStyle::Italic {
            attrs = attrs.cache_key_flags(CacheKeyFlags::FAKE_ITALIC);
        }
        if style.letter_spacing != 0.0 {
            // Letters joined into one glyph could not be spaced apart.
            attrs.font_features.disable(FeatureTag::STANDARD_LIGATURES);
        }
        let metrics = self.line_metrics(&attrs, &style);
        let attrs = AttrsList::new(&attrs);
        let mut shape_line = |line| {
            ShapeLine::new(&mut self.system, line, &attrs, Shaping::Advanced, SPACES_PER_TAB)
        };
        let ellipsis = style.ellipsis.then(|| shape_line("…"));
        let paragraphs = text
            .lines()
            .flat_map(|line| BidiParagraphs::new(line).chain(line.is_empty().then_some("")))
            // One past the limit tells that the text was cut.
            .take(style.max_lines.map_or(usize::MAX, |lines| lines.saturating_add(1)))
            .map(shape_line);
        ShapedText::new(paragraphs.collect(), ellipsis, style, metrics)
    }

    /// How many texts have been shaped so far.
    pub fn shaped_count(&self) -> u64 {
        self.shaped_count
    }

    /// Ascent and descent are rounded one by one, as browsers do, so that lines land on pixels.
    fn line_metrics(&self, attrs: &Attrs<'_>, style: &TextStyle) -> LineMetrics {
        let query = Query { families: &[attrs.family], weight: attrs.weight, ..Query::default() };
        let font = self.system.db().query(&query).and_then(|id| {
            self.with_face(FaceId(id), |face| {
                Some(face.metrics(Size::new(style.size), LocationRef::default()))
            })
        });
        let font = font.unwrap_or_default();
        let (ascent, descent) = (font.ascent.round(), -font.descent.round());
        let height = style.line_height.unwrap_or(ascent + descent + font.leading.round());
        LineMetrics { height, baseline: ascent + ((height - ascent - descent) / 2.0).floor() }
    }

    pub(super) fn with_face<T>(
        &self,
        face: FaceId,
        read: impl FnOnce(FontRef<'_>) -> Option<T>,
    ) -> Option<T> {
        self.system
            .db()
            .with_face_data(face.0, |data, index| read(FontRef::from_index(data, index).ok()?))?
    }
}
