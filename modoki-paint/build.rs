//! Trims DejaVu Sans to the default font, which every game carries.
//!
//! Glyphs keep their numbers, so the kerning and substitution tables stay valid as they are.
//! What goes: the outlines of characters outside [`KEPT`], hinting programs and glyph names.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ttf_parser::{Face, Tag};

/// Ranges may be added but never removed: released games rely on them.
const KEPT: &[RangeInclusive<u32>] = &[
    0x0020..=0x017F, // Latin
    0x0218..=0x021B, // Romanian
    0x02BB..=0x02DD, // spacing accents
    0x0300..=0x0328, // combining accents
    0x2000..=0x206F, // punctuation
    0x20A0..=0x20BF, // currencies
    0x2116..=0x2122, // № to ™
    0x2190..=0x21BB, // arrows
    0x2211..=0x221E, // ∑ to ∞
    0x2248..=0x2248, // ≈
    0x2260..=0x2265, // ≠ to ≥
    0x25A0..=0x25CF, // geometric shapes
    0x2605..=0x2606, // stars
    0x2610..=0x2612, // ballot boxes
    0x2630..=0x2630, // ☰
    0x2660..=0x266B, // suits and notes
    0x2699..=0x2699, // ⚙
    0x26A0..=0x26A1, // ⚠ and ⚡
    0x2713..=0x2718, // ticks and crosses
    0x2764..=0x2764, // ❤
    0xFB00..=0xFB06, // ligatures, which shaping substitutes
    0xFFFD..=0xFFFD, // the replacement character
];

/// What the feature `all-scripts` adds.
const MORE_SCRIPTS: &[RangeInclusive<u32>] = &[
    0x0180..=0x024F, // rarer Latin
    0x0384..=0x03CE, // Greek
    0x0400..=0x04E9, // Cyrillic
    0x0590..=0x06FF, // Hebrew and Arabic
    0x1E9E..=0x1EF9, // Vietnamese
    0xFB07..=0xFEFF, // joined forms, which shaping substitutes
];

/// It has nothing beyond this, and asking for all of Unicode slows every cold build.
const LAST_IN_FONT: char = '\u{1FFFF}';

/// The box that stands for a character that the font lacks.
const MISSING_GLYPH: u16 = 0;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("regular.ttf"), trim(dejavu::sans::regular()))?;
    std::fs::write(out.join("bold.ttf"), trim(dejavu::sans::bold()))
}

fn trim(font: &[u8]) -> Vec<u8> {
    let face = Face::parse(font, 0).expect("DejaVu Sans parses");
    let table = |tag: &[u8; 4]| face.raw_face().table(Tag::from_bytes(tag)).expect("a table");
    let offsets: Vec<usize> =
        table(b"loca").as_chunks().0.iter().map(|at| u32::from_be_bytes(*at) as usize).collect();
    let outline = |glyph: u16| {
        let glyph = usize::from(glyph);
        without_hinting(&table(b"glyf")[offsets[glyph]..offsets[glyph + 1]])
    };

    let more = if cfg!(feature = "all-scripts") { MORE_SCRIPTS } else { &[] };
    let (characters, unwanted): (BTreeMap<u32, u16>, BTreeMap<u32, u16>) = (char::MIN
        ..=LAST_IN_FONT)
        .filter_map(|character| Some((u32::from(character), face.glyph_index(character)?.0)))
        .partition(|(code, _)| KEPT.iter().chain(more).any(|range| range.contains(code)));

    // Glyphs that no character names are reached by substitution, so they stay too.
    let unwanted: BTreeSet<u16> = unwanted.into_values().collect();
    let mut pending: Vec<u16> =
        (0..face.number_of_glyphs()).filter(|glyph| !unwanted.contains(glyph)).collect();
    pending.extend(characters.values());
    pending.push(MISSING_GLYPH);
    let mut kept = BTreeMap::new();
    while let Some(glyph) = pending.pop() {
        let (bytes, components) = outline(glyph);
        kept.insert(glyph, bytes);
        pending.extend(components);
    }

    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0; 4], table(b"hmtx").to_vec());
    for glyph in 0..face.number_of_glyphs() {
        let metrics = usize::from(glyph) * 4;
        if let Some(bytes) = kept.get(&glyph) {
            glyf.extend(bytes);
        } else if glyph + 1 < face.tables().hhea.number_of_metrics {
            hmtx[metrics..metrics + 4].fill(0);
        }
        loca.extend((glyf.len() as u32).to_be_bytes());
    }
    let post_without_names = [&[0, 3, 0, 0], &table(b"post")[4..32]].concat();

    let mut tables = BTreeMap::from([
        (b"cmap", character_map(&characters)),
        (b"glyf", glyf),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"post", post_without_names),
    ]);
    // `name` holds the copyright notice and the licence, which must travel with the font.
    for tag in [b"GDEF", b"GPOS", b"GSUB", b"OS/2", b"head", b"hhea", b"maxp", b"name"] {
        tables.insert(tag, table(tag).to_vec());
    }
    font_file(&tables)
}

/// A `glyf` entry less its instructions, and the glyphs that it is composed of.
fn without_hinting(entry: &[u8]) -> (Vec<u8>, Vec<u16>) {
    const HEADER: usize = 10;
    const WIDE_ARGUMENTS: u16 = 0x01;
    const MORE_COMPONENTS: u16 = 0x20;
    const HAS_INSTRUCTIONS: u16 = 0x100;
    const BYTES_BY_FLAG: [(u16, usize); 4] = [(WIDE_ARGUMENTS, 2), (0x08, 2), (0x40, 4), (0x80, 8)];

    let word = |at: usize| u16::from_be_bytes([entry[at], entry[at + 1]]);
    if entry.is_empty() {
        return Default::default();
    }
    if let Ok(contours) = usize::try_from(word(0).cast_signed()) {
        let length_at = HEADER + 2 * contours;
        let points_at = length_at + 2 + usize::from(word(length_at));
        return ([&entry[..length_at], &[0, 0], &entry[points_at..]].concat(), Vec::new());
    }
    let (mut bytes, mut components) = (entry[..HEADER].to_vec(), Vec::new());
    loop {
        let (at, flags) = (bytes.len(), word(bytes.len()));
        let optional = BYTES_BY_FLAG.iter().filter(|(flag, _)| flags & flag != 0);
        let length = 6 + optional.map(|(_, bytes)| bytes).sum::<usize>();
        components.push(word(at + 2));
        bytes.extend((flags & !HAS_INSTRUCTIONS).to_be_bytes());
        bytes.extend(&entry[at + 2..at + length]);
        if flags & MORE_COMPONENTS == 0 {
            return (bytes, components);
        }
    }
}

/// A `cmap` table with one Unicode subtable, in format 12.
fn character_map(characters: &BTreeMap<u32, u16>) -> Vec<u8> {
    let mut runs: Vec<[u32; 3]> = Vec::new();
    for (&code, &glyph) in characters {
        match runs.last_mut() {
            Some([first, last, start])
                if *last + 1 == code && *start + code - *first == u32::from(glyph) =>
            {
                *last = code;
            }
            _ => runs.push([code, code, glyph.into()]),
        }
    }
    let count = runs.len() as u32;
    let directory = [1, 3 << 16 | 10, 12]; // one subtable: Windows, full Unicode, at byte 12
    let header = [12 << 16, 16 + 12 * count, 0, count]; // format, length, language, runs
    directory
        .iter()
        .chain(&header)
        .chain(runs.as_flattened())
        .flat_map(|n| n.to_be_bytes())
        .collect()
}

fn font_file(tables: &BTreeMap<&[u8; 4], Vec<u8>>) -> Vec<u8> {
    let count = tables.len() as u16;
    let search_range = 16 << count.ilog2();
    let header = [1, 0, count, search_range, count.ilog2() as u16, 16 * count - search_range];
    let mut directory: Vec<u8> = header.iter().flat_map(|n| n.to_be_bytes()).collect();
    let mut body = Vec::new();
    for (tag, bytes) in tables {
        let start = body.len();
        body.extend(bytes);
        body.resize(body.len().next_multiple_of(4), 0);
        let words = body[start..].as_chunks().0.iter().map(|word| u32::from_be_bytes(*word));
        let offset = 12 + 16 * tables.len() + start;
        let record = [words.fold(0, u32::wrapping_add), offset as u32, bytes.len() as u32];
        directory.extend(*tag);
        directory.extend(record.iter().flat_map(|n| n.to_be_bytes()));
    }
    [directory, body].concat()
}
