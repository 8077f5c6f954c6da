use std::collections::BTreeSet;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Query};
use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use cosmic_text::{
    Attrs, AttrsList, BidiParagraphs, CacheKeyFlags, Family, FeatureTag, FontSystem, ShapeLine,
    Shaping, Style, Weight,
};
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Guid, Warnings};

use super::asset::FontFile;
use super::fallback::{Borrower, BuiltInFirst, SystemFonts};
use super::shaped::LineMetrics;
use super::{FontFamily, FontStyle, FontWeight, ShapedText, TextStyle};

/// DejaVu Sans, as the build script trimmed it.
pub(super) static REGULAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/regular.ttf"));
pub(super) static BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf"));

/// Not its own name, which a project may use for the whole font.
pub(super) const BUILT_IN: &str = "modoki built-in";
/// Names that give the built-in font with no warning.
const GENERIC: [&str; 3] = ["sans-serif", "system-ui", "DejaVu Sans"];

const SPACES_PER_TAB: u16 = 8;

/// One face of a family, such as its bold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FaceId(pub(super) ID);

/// A family, as of one [revision](Fonts::revision). The default is the built-in font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FamilyId {
    name: Option<usize>,
    revision: u32,
}

/// The resource that holds every font. It never reads the machine's locale, and reads its fonts
/// only [if told to](Self::set_system_fonts).
pub struct Fonts {
    system: FontSystem,
    project_faces: Vec<ID>,
    /// The project's families, and its fonts' GUIDs.
    names: Vec<String>,
    unknown_names: BTreeSet<String>,
    borrower: Borrower,
    warnings: Vec<String>,
    revision: u32,
    shaped_count: u64,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut faces = Database::new();
        for face in [REGULAR, BOLD].into_iter().flat_map(FontFile::parse).flat_map(|file| file.0) {
            faces.push_face_info(FaceInfo { families: vec![in_english(BUILT_IN)], ..face });
        }
        Self {
            system: FontSystem::new_with_locale_and_db_and_fallback(
                "en-US".into(),
                faces,
                BuiltInFirst,
            ),
            project_faces: Vec::new(),
            names: Vec::new(),
            unknown_names: BTreeSet::new(),
            borrower: Borrower::default(),
            warnings: Vec::new(),
            revision: 0,
            shaped_count: 0,
        }
    }
}

/// Choosing.
impl Fonts {
    /// Sets where characters come from that no font of the game has.
    pub fn set_system_fonts(&mut self, from: SystemFonts) {
        self.borrower = Borrower::new(from);
    }

    /// A number that changes with the project's fonts. Text must then be shaped again.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The first of the choices that the project has. With none, it warns and is the built-in font.
    pub fn family(&mut self, wanted: &FontFamily) -> FamilyId {
        let find =
            |choice: &str| match self.names.iter().position(|it| it.eq_ignore_ascii_case(choice)) {
                None => GENERIC.iter().any(|it| it.eq_ignore_ascii_case(choice)).then_some(None),
                found => Some(found),
            };
        let found = wanted.choices().find_map(find);
        if let (None, Some(first)) = (found, wanted.choices().next())
            && !self.unknown_names.contains(first)
        {
            let hint = did_you_mean(nearest(first, self.names.iter().map(String::as_str)));
            self.warnings.push(format!(
                "the project has no font of the family `{first}`, so the built-in one is used{hint}"
            ));
            self.unknown_names.insert(first.to_owned());
        }
        FamilyId { name: found.flatten(), revision: self.revision }
    }

    /// Passes on what has gone wrong since the last call.
    pub fn report(&mut self, to: &Warnings) {
        self.warnings.drain(..).for_each(|warning| to.warn(warning));
    }

    pub(super) fn has_report(&self) -> bool {
        !self.warnings.is_empty()
    }

    /// A face that comes again gets a new id, so no picture of an old glyph is taken for a new one.
    pub(super) fn set_project_fonts<'a>(
        &mut self,
        files: impl Iterator<Item = (Guid, &'a FontFile)>,
    ) {
        let faces = self.system.db_mut();
        self.project_faces.drain(..).for_each(|id| faces.remove_face(id));
        self.names.clear();
        for (guid, file) in files {
            for mut face in file.0.iter().cloned() {
                face.families.push(in_english(&guid.to_string()));
                self.names.extend(face.families.iter().map(|(name, _)| name.clone()));
                self.project_faces.push(faces.push_face_info(face));
            }
        }
        self.revision += 1;
    }
}

/// Shaping.
impl Fonts {
    /// Chooses and spaces the glyphs of `text`. This is the costly step, so keep the result.
    pub fn shape(&mut self, text: &str, style: TextStyle) -> ShapedText {
        self.shaped_count += 1;
        let (attrs, metrics) = self.choose_face(&style);
        let ellipsis = style.ellipsis.then(|| self.shape_paragraph("…", &attrs));
        let paragraphs = text
            .lines()
            .flat_map(|line| BidiParagraphs::new(line).chain(line.is_empty().then_some("")))
            // One past the limit tells that the text was cut.
            .take(style.max_lines.map_or(usize::MAX, |lines| lines.saturating_add(1)))
            .map(|paragraph| self.shape_paragraph(paragraph, &attrs));
        ShapedText::new(paragraphs.collect(), ellipsis, style, metrics)
    }

    /// How many texts have been shaped so far.
    pub fn shaped_count(&self) -> u64 {
        self.shaped_count
    }

    fn shape_paragraph(&mut self, text: &str, attrs: &AttrsList) -> ShapeLine {
        let shape = |fonts: &mut FontSystem| {
            ShapeLine::new(fonts, text, attrs, Shaping::Advanced, SPACES_PER_TAB)
        };
        let line = shape(&mut self.system);
        let glyphs = line.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs);
        let missing: Vec<_> = (glyphs.filter(|glyph| glyph.glyph_id == 0))
            .filter_map(|glyph| text.get(glyph.start..)?.chars().next())
            .collect();
        let borrowed = self.borrower.find(&missing, &mut self.warnings);
        if borrowed.is_empty() {
            return line;
        }
        borrowed.into_iter().for_each(|face| _ = self.system.db_mut().push_face_info(face));
        shape(&mut self.system)
    }

    /// cosmic-text leaves a family that lacks the very weight, so it is asked for the nearest.
    fn choose_face(&self, style: &TextStyle) -> (AttrsList, LineMetrics) {
        let name = style.family.name.and_then(|index| self.names.get(index));
        let family = Family::Name(name.map_or(BUILT_IN, String::as_str));
        let mut weight =
            if style.weight == FontWeight::Bold { Weight::BOLD } else { Weight::NORMAL };
        let slant = if style.style == FontStyle::Italic { Style::Italic } else { Style::Normal };
        let query = Query { families: &[family], weight, style: slant, ..Query::default() };
        let face = self.system.db().query(&query).and_then(|id| self.system.db().face(id));

        let mut attrs =
            Attrs::new().family(family).letter_spacing(style.letter_spacing / style.size);
        let mut font = None;
        if let Some(face) = face {
            font = self.with_face(FaceId(face.id), |font| {
                weight = match font.axes().get_by_tag(Tag::new(b"wght")) {
                    Some(axis) => Weight(
                        f32::from(weight.0).min(axis.max_value()).max(axis.min_value()) as u16,
                    ),
                    None => face.weight,
                };
                Some(font.metrics(Size::new(style.size), &at_weight(&font, weight.0)))
            });
            attrs = attrs.weight(weight).style(face.style).stretch(face.stretch);
        }
        if slant == Style::Italic && attrs.style == Style::Normal {
            attrs = attrs.cache_key_flags(CacheKeyFlags::FAKE_ITALIC);
        }
        if style.letter_spacing != 0.0 {
            // Letters joined into one glyph could not be spaced apart.
            attrs.font_features.disable(FeatureTag::STANDARD_LIGATURES);
        }
        // Ascent and descent are rounded one by one, as browsers do, so that lines land on pixels.
        let font = font.unwrap_or_default();
        let (ascent, descent) = (font.ascent.round(), -font.descent.round());
        let height = style.line_height.unwrap_or(ascent + descent + font.leading.round());
        let baseline = ascent + ((height - ascent - descent) / 2.0).floor();
        (AttrsList::new(&attrs), LineMetrics { height, baseline })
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

/// The instance of a variable font that has this weight. Any other font has only one.
pub(super) fn at_weight(font: &FontRef<'_>, weight: u16) -> Location {
    font.axes().location([("wght", f32::from(weight))])
}

fn in_english(name: &str) -> (String, Language) {
    (name.to_owned(), Language::English_UnitedStates)
}
