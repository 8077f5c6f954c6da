//! Good files with a few bytes changed must give an answer or an error, never a panic.

use modoki_ecs::Value;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::url::{decode_data, path_within};

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

const SPLINTERS: &[&str] = &[
    "", "\"", "\\", "{", "}", "[", "]", ",", ":", "/*", "*/", "//", "\n", "\0", "é", "🦊", "İ",
    "-", "1e999", "null", "\"id\":", "\\ud800", "%", "#", "../", ";base64",
];

/// `good` with up to three stretches replaced, and sometimes its end cut off.
fn mutated(good: impl Into<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let good = good.into();
    let splinter = prop_oneof![
        3 => select(SPLINTERS).prop_map(|it| it.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, splinter), 1..4);
    (edits, prop::option::weighted(0.1, any::<Index>())).prop_map(move |(edits, cut)| {
        let mut bytes = good.clone();
        for (at, length, splinter) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), splinter);
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        bytes
    })
}

const LENIENT: &str = "\u{feff}// é\r\n{ \"a\": [1.0, \"\\\"/*🦊\", {},], /* , */ \"id\": \"\", }";

fn lenient_json() -> impl Strategy<Value = Vec<u8>> {
    let utf16: Vec<u8> = LENIENT.encode_utf16().flat_map(u16::to_be_bytes).collect();
    prop_oneof![3 => mutated(LENIENT), 1 => mutated(utf16)]
}

fn assert_consistent(manifest: &Manifest) {
    for entry in manifest.entries() {
        assert_eq!(manifest.get(entry.guid()), Some(entry));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn json_reads_as_a_strict_parser_does_or_says_where(bytes in lenient_json()) {
        let strict = serde_json::from_slice::<Value>(&bytes).ok();
        match parse_json::<Value>("a.json", &bytes) {
            Ok(value) => assert!(strict.is_none_or(|strict| strict == value)),
            Err(error) => assert!(strict.is_none() && error.to_string().starts_with("a.json: ")),
        }
        assert_consistent(&Manifest::scan(&MemorySource::from_iter([("a.mat.json", bytes)])));
    }

    #[test]
    fn a_sidecar_never_costs_its_file_an_entry(bytes in mutated(spelled(SHEET))) {
        let source = memory(&[("a.png", ""), ("b.png", ""), ("b.png.meta.json", SHEET)]);
        source.insert("a.png.meta.json", bytes);
        let manifest = Manifest::scan(&source);
        assert_consistent(&manifest);
        assert!(manifest.at("a.png").is_some());
    }

    #[test]
    fn urls_and_paths_give_short_messages_and_stay_inside(
        bytes in prop_oneof![
            mutated("data:image/png;base64,aGk%3D#x"),
            mutated("/assets/a/../%2Eb.png#sit"),
        ],
    ) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(decode_data(&text).is_err() || text.contains(','));
        assert!(path_within(&text).is_none_or(|path| path.split('/').all(|step| step != "..")));
        let manifest = Manifest::scan(&memory(&[("b.png", "")]));
        let errors = [manifest.check("sprite", &text).err(), manifest.find(EntryKind::Texture, &text).err()];
        assert!(errors.iter().flatten().all(|error| error.to_string().len() < 300));
    }

    /// The checksum is made right again, or no change would get past it.
    #[test]
    fn a_packs_index_never_points_outside_it(
        index in mutated(*b"\x02\0\0\0\xAC\x2A\x93\xD8\x05\0a.png\0\0\0\0\0\0\0\0\x06\0b.json"),
        start in prop_oneof![4 => Just(14), 1 => 0..80_u64, 1 => any::<u64>()],
    ) {
        let checksum = crc32fast::hash(&index).to_le_bytes();
        let bytes = [&b"MODOKIPK\x01\0\0\0hi"[..], &index, &start.to_le_bytes(), &checksum].concat();
        if let Ok(pack) = PackSource::from_bytes("game.pack", bytes) {
            assert_consistent(&Manifest::scan(&pack));
            let read = pack.list().into_iter().flat_map(|path| pack.read(&path?));
            assert!(read.flatten().count() <= 2);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn storing_a_guid_changes_nothing_else_or_nothing_at_all(bytes in lenient_json()) {
        let (root, source) = folder(&[]);
        std::fs::write(root.path().join("a.mat.json"), &bytes).unwrap();
        let entry = Manifest::scan(&source).entries()[0].clone();
        let stored = entry.store_guid(&source);
        let after = source.read("a.mat.json").unwrap();
        match (stored, parse_json("", &bytes)) {
            (Ok(()), Ok(Value::Record(mut expected))) => {
                expected.insert("id", entry.guid().to_string());
                assert_eq!(parse_json::<Value>("", &after).unwrap(), expected.into());
            }
            _ => assert_eq!(after, bytes),
        }
    }
}
