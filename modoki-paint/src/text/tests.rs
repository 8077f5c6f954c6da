use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::outline::pen::PathElement;
use cosmic_text::skrifa::string::StringId;
use cosmic_text::skrifa::{FontRef, MetadataProvider};

use super::fonts::{BOLD, REGULAR};
use super::*;

fn placed(text: &str, style: TextStyle, width: f32) -> Vec<PlacedGlyph> {
    let mut glyphs = Vec::new();
    Fonts::default().shape(text, style).place(width, &mut glyphs);
    glyphs
}

fn width_of(text: &str, style: TextStyle) -> f32 {
    Fonts::default().shape(text, style).measure(TextFit::Widest).x
}

#[test]
fn trimming_leaves_every_kept_character_as_it_was() {
    for (trimmed, whole) in [(REGULAR, dejavu::sans::regular()), (BOLD, dejavu::sans::bold())] {
        let (trimmed, whole) = (FontRef::new(trimmed).unwrap(), FontRef::new(whole).unwrap());
        let look = |font: &FontRef<'_>, code: u32| {
            let glyph = font.charmap().map(code).unwrap();
            let mut path = Vec::<PathElement>::new();
            font.outline_glyphs().get(glyph).unwrap().draw(Size::unscaled(), &mut path).unwrap();
            let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
            (glyph, metrics.advance_width(glyph), path)
        };
        assert!(trimmed.charmap().mappings().count() > 1500);
        for (code, _) in trimmed.charmap().mappings() {
            assert_eq!(look(&trimmed, code), look(&whole, code), "U+{code:04X}");
        }
    }
}

#[test]
fn each_face_carries_its_copyright_and_licence() {
    for face in [REGULAR, BOLD].map(|data| FontRef::new(data).unwrap()) {
        let text = |id| face.localized_strings(id).english_or_first().unwrap().to_string();
        assert!(text(StringId::COPYRIGHT_NOTICE).contains("Bitstream, Inc."));
        assert!(text(StringId::LICENSE_DESCRIPTION).contains("Permission is hereby granted"));
    }
}

#[test]
fn the_default_font_draws_the_scripts_and_symbols_that_the_manual_lists() {
    let fonts = Fonts::default();
    let words =
        ["office", "i\u{307}ŁőßÉ", "Việt", "Ωμέγα", "Їжак", "שָׁלוֹם", "السلام", "پچگی", "←★♥▶✓€…"];
    for weight in [FontWeight::Normal, FontWeight::Bold] {
        for word in words {
            for glyph in placed(word, TextStyle { weight, ..TextStyle::new(20.0) }, 500.0) {
                assert_ne!(glyph.shape.index, 0, "{word}");
                assert!(fonts.rasterize(glyph.shape, 20.0, 0.0).is_some(), "{word}");
            }
        }
    }
}

#[test]
fn a_character_that_the_font_lacks_draws_as_a_box() {
    for weight in [FontWeight::Normal, FontWeight::Bold] {
        let glyphs = placed("日本", TextStyle { weight, ..TextStyle::new(20.0) }, 500.0);
        assert!(Fonts::default().rasterize(glyphs[0].shape, 20.0, 0.0).is_some());
        assert!(glyphs[1].position.x > 10.0);
    }
}

#[test]
fn spaced_letters_form_no_ligature() {
    let count = |letter_spacing| {
        placed("office", TextStyle { letter_spacing, ..TextStyle::new(20.0) }, 500.0).len()
    };
    assert_eq!((count(0.0), count(2.0)), (4, 6));
}

#[test]
fn lines_are_as_high_as_a_browser_makes_them() {
    let mut fonts = Fonts::default();
    for (size, height) in [(15.0, 18.0), (16.0, 19.0), (32.0, 38.0)] {
        assert_eq!(fonts.shape("x", TextStyle::new(size)).measure(TextFit::Widest).y, height);
    }
    let spaced = TextStyle { line_height: Some(30.0), ..TextStyle::new(16.0) };
    assert_eq!(fonts.shape("a\r\n\r\nb", spaced).measure(TextFit::Widest).y, 90.0);
    assert_eq!(placed("a", spaced, 100.0)[0].position.y, 20.0);
}

#[test]
fn text_wraps_between_words_but_never_at_its_own_width() {
    let style = TextStyle::new(16.0);
    let text = Fonts::default().shape("one three two", style);
    let widest = text.measure(TextFit::Widest);
    assert_eq!(text.measure(TextFit::Within(widest.x - 0.001)), widest);
    assert_eq!(text.measure(TextFit::Within(widest.x - 1.0)).y, 2.0 * widest.y);
    let narrowest = text.measure(TextFit::Narrowest);
    assert_eq!(narrowest.y, 3.0 * widest.y);
    assert!((narrowest.x - width_of("three", style)).abs() < 0.01);
}

#[test]
fn kerning_weight_and_letter_spacing_change_the_width() {
    let plain = TextStyle::new(40.0);
    assert!(width_of("AV", plain) < width_of("A", plain) + width_of("V", plain) - 1.0);
    let bold = TextStyle { weight: FontWeight::Bold, ..plain };
    assert!(width_of("mmm", bold) > width_of("mmm", plain) + 3.0);
    let spaced = TextStyle { letter_spacing: 5.0, ..plain };
    assert!((width_of("mmm", spaced) - width_of("mmm", plain) - 15.0).abs() < 0.01);
}

#[test]
fn alignment_shares_out_the_spare_width_in_either_direction() {
    for text in ["abc", "אבג"] {
        let spare = 200.0 - width_of(text, TextStyle::new(16.0));
        let shares = [(TextAlign::Left, 0.0), (TextAlign::Center, 0.5), (TextAlign::Right, 1.0)];
        for (align, share) in shares {
            let glyphs = placed(text, TextStyle { align, ..TextStyle::new(16.0) }, 200.0);
            let left = glyphs.iter().map(|glyph| glyph.position.x).fold(f32::MAX, f32::min);
            assert!((left - spare * share).abs() < 0.01, "{text} {align:?}: {left}");
        }
    }
}

#[test]
fn a_line_limit_cuts_the_text_and_may_mark_the_cut() {
    let ellipsis = placed("…", TextStyle::new(16.0), 100.0)[0].shape;
    for marked in [false, true] {
        let style = TextStyle { max_lines: Some(2), ellipsis: marked, ..TextStyle::new(16.0) };
        let last = *placed("one two three four five six seven", style, 80.0).last().unwrap();
        assert_eq!(last.position.y, 19.0 + 15.0);
        assert_eq!(last.shape == ellipsis, marked);
    }
}

#[test]
fn a_cut_line_looks_like_its_kept_text_and_an_ellipsis() {
    let plain = TextStyle::new(16.0);
    let look = |mut glyphs: Vec<PlacedGlyph>| {
        glyphs.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        glyphs.iter().map(|it| (it.shape, (it.position * 8.0).round())).collect::<Vec<_>>()
    };
    for (text, max_lines, kept) in [
        ("mmm nnn mmm", 2, "mmm\nnnn…"),
        ("mmm\nnnn", 1, "mmm…"),
        ("nn mmmmmmm", 1, "nn mm…"),
        ("mmm nnn", 2, "mmm\nnnn"),
        ("שש ששששששש", 1, "שש ששש…"),
    ] {
        let width = width_of(kept, plain) + 1.0;
        let style = TextStyle { max_lines: Some(max_lines), ellipsis: true, ..plain };
        assert_eq!(look(placed(text, style, width)), look(placed(kept, plain, width)), "{text}");
    }
}

#[test]
fn paragraphs_of_opposite_directions_and_control_characters_shape() {
    let text = "abc\u{2029}אבג\u{85}x\rאב\u{1c}y\0\u{202e}z\t日本";
    let text = Fonts::default().shape(text, TextStyle::new(16.0));
    assert_eq!(text.measure(TextFit::Widest).y, 5.0 * 19.0);
}

#[test]
fn a_bitmap_stands_on_the_baseline_and_italics_lean_right() {
    let fonts = Fonts::default();
    let bitmap = |style| {
        let glyph = placed("I", TextStyle { style, ..TextStyle::new(100.0) }, 500.0)[0];
        fonts.rasterize(glyph.shape, 100.0, 0.0).unwrap()
    };
    let (upright, italic) = (bitmap(FontStyle::Normal), bitmap(FontStyle::Italic));
    assert_eq!((upright.offset.y, upright.height), (-73.0, 73));
    let top_row = &italic.coverage[..italic.width as usize];
    assert_eq!(top_row.iter().position(|&ink| ink > 0), Some(18));
    assert_eq!(fonts.rasterize(placed(" a", TextStyle::new(9.0), 99.0)[0].shape, 9.0, 0.0), None);
}

#[test]
fn a_line_has_a_caret_in_a_ligature_and_splits_a_selection_of_mixed_directions() {
    let line = Fonts::default().shape_line("fi אב", TextStyle::new(20.0));
    let x = [0, 1, 2, 3, 5, 7].map(|offset| line.caret_x(offset));
    assert!(x[..4].is_sorted_by(|a, b| a < b) && x[4] > x[5], "{x:?}");
    assert_eq!([x[1], x[4]].map(|x| line.offset_at(x + 1.0)), [1, 5]);
    assert_eq!(line.spans(1..5).collect::<Vec<_>>(), [x[1]..x[3], x[4]..line.size().x]);
}
