//! What stands in for a character that a text's own font lacks: the built-in font, then the
//! project's other fonts, and last one of the machine's.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cosmic_text::Fallback;
use cosmic_text::fontdb::{Database, FaceInfo, Language, Style, Weight};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use unicode_script::Script;

use super::fonts::BUILT_IN;

/// In place of cosmic-text's lists, which differ between platforms.
pub(super) struct BuiltInFirst;

impl Fallback for BuiltInFirst {
    fn common_fallback(&self) -> &[&'static str] {
        &[BUILT_IN]
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn script_fallback(&self, _: Script, _: &str) -> &[&'static str] {
        &[]
    }
}

/// Where to look for characters that no font of the game has.
#[derive(Clone, Debug, Default)]
pub enum SystemFonts {
    /// Nowhere.
    #[default]
    Off,
    /// Where this platform keeps its fonts.
    Installed,
    /// In this folder.
    In(PathBuf),
}

#[derive(Default)]
pub(super) struct Borrower {
    from: SystemFonts,
    /// Read at the first need, which most games never have.
    catalogue: Option<Database>,
    /// Each character is looked for, and warned of, once.
    sought: BTreeSet<char>,
}

impl Borrower {
    pub(super) fn new(from: SystemFonts) -> Self {
        Self { from, ..Self::default() }
    }

    /// Finds faces for those of `missing` that are new, and explains the outcome in `warnings`.
    pub(super) fn find(&mut self, missing: &[char], warnings: &mut Vec<String>) -> Vec<FaceInfo> {
        let mut missing: Vec<_> =
            missing.iter().copied().filter(|it| self.sought.insert(*it)).collect();
        if missing.is_empty() {
            return Vec::new();
        }
        let catalogue = self.catalogue.get_or_insert_with(|| self.from.read());
        let mut faces: Vec<_> = catalogue.faces().collect();
        faces.sort_by_key(|face| {
            let (name, weight) = (&face.post_script_name, face.weight.0.abs_diff(400));
            (face.style != Style::Normal, weight, face.monospaced, !name.contains("Sans"), name)
        });
        let mut found = Vec::new();
        for face in faces {
            if missing.is_empty() {
                break;
            }
            let covered = catalogue.with_face_data(face.id, |data, index| {
                let Ok(font) = FontRef::from_index(data, index) else { return Vec::new() };
                let (characters, outlines) = (font.charmap(), font.outline_glyphs());
                let has = |it: &mut char| {
                    characters.map(*it).is_some_and(|it| outlines.get(it).is_some())
                };
                missing.extract_if(.., has).collect()
            });
            if let Some(covered) = covered.filter(|covered| !covered.is_empty()) {
                warnings.push(format!(
                    "no font of the game has {}, so this machine's {} stands in; add a font to the \
                     project, or text will differ between machines",
                    listed(&covered),
                    face.post_script_name
                ));
                found.push(as_last_resort(face));
            }
        }
        if !missing.is_empty() {
            let missing = listed(&missing);
            let hint =
                if cfg!(feature = "all-scripts") { "" } else { " (see the feature `all-scripts`)" };
            warnings.push(format!(
                "no font has {missing}; add one to the project, or a box is drawn{hint}"
            ));
        }
        found
    }
}

impl SystemFonts {
    fn read(&self) -> Database {
        let mut catalogue = Database::new();
        match self {
            Self::Off => {}
            Self::Installed => catalogue.load_system_fonts(),
            Self::In(folder) => catalogue.load_fonts_dir(folder),
        }
        catalogue
    }
}

/// Faces are tried by their nearness in weight, and any with `Emoji` in its name first.
fn as_last_resort(face: &FaceInfo) -> FaceInfo {
    let families = vec![("modoki borrowed".to_owned(), Language::English_UnitedStates)];
    FaceInfo { families, post_script_name: String::new(), weight: Weight(5000), ..face.clone() }
}

fn listed(characters: &[char]) -> String {
    const MOST: usize = 4;
    let shown = characters.iter().take(MOST).map(|&it| format!("`{it}` (U+{:04X})", u32::from(it)));
    let more = (characters.len() > MOST).then(|| format!("and {} more", characters.len() - MOST));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}
