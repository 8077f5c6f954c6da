use modoki_tasks::Pool;

use super::rig::*;
use super::*;

fn packed(source: &dyn AssetSource) -> Vec<u8> {
    let root = TempDir::new().unwrap();
    let path = root.path().join("game.pack");
    PackSource::write(&path, source, Manifest::scan(source).entries()).unwrap();
    read_file(path).unwrap()
}

#[test]
fn a_pack_serves_what_its_folder_did_and_has_stable_bytes() {
    let large = format!(r#"{{ "id": <13>, "textures": [{}<1>] }}"#, "<1>,".repeat(99));
    let files = [PROJECT, &[("é é/空.txt", ""), ("large.mat.json", &large)]].concat();
    let (root, source) = folder(&files);
    let (manifest, bytes) = (Manifest::scan(&source), packed(&source));
    assert_eq!(bytes, packed(&memory(&files)));
    let path = root.path().join("game.pack");
    std::fs::write(&path, &bytes).unwrap();
    for pack in [PackSource::open(path), PackSource::from_bytes("game.pack", bytes)] {
        let mut rig = Rig::new(pack.unwrap(), Pool::new());
        assert_eq!(rig.assets.manifest().entries(), manifest.entries());
        let _owner = rig.load(material(13), &[]);
        assert_eq!(rig.text(1), Some("A"));
    }
}

#[test]
fn a_pack_holds_only_what_was_asked_for_and_a_failed_write_keeps_the_old_one() {
    let (source, root) = (memory(PROJECT), TempDir::new().unwrap());
    let (manifest, path) = (Manifest::scan(&source), root.path().join("game.pack"));
    PackSource::write(&path, &source, manifest.get(guid(2))).unwrap();
    source.remove("c.png");
    assert_contains(PackSource::write(&path, &source, manifest.entries()).unwrap_err(), "c.png");
    let listed: Vec<_> = PackSource::open(&path).unwrap().list().into_iter().flatten().collect();
    assert_eq!(listed, ["b.png", "b.png.meta.json"]);
}

#[test]
fn a_pack_of_version_1_opens() {
    let mut stored = b"MODOKIPK\x01\0\0\0hi".to_vec();
    let index = b"\x02\0\0\0\xAC\x2A\x93\xD8\x05\0a.txt";
    stored
        .extend([index, &14_u64.to_le_bytes()[..], &crc32fast::hash(index).to_le_bytes()].concat());
    assert_eq!(PackSource::from_bytes("", stored).unwrap().read("a.txt").unwrap(), b"hi");
}

#[test]
fn every_cut_and_every_wrong_byte_is_noticed() {
    let good = packed(&memory(PROJECT));
    let read_all = |bytes: Vec<u8>| {
        let pack = PackSource::from_bytes("game.pack", bytes)?;
        pack.list().into_iter().try_for_each(|path| pack.read(&path?).map(drop))
    };
    read_all(good.clone()).unwrap();
    for at in 0..good.len() {
        let mut wrong = good.clone();
        wrong[at] ^= 0x10;
        let cause = match at {
            0..8 => "game.pack: this is no pack",
            8..12 => "this release reads 1; update Modoki",
            _ => "the pack is damaged",
        };
        assert_contains(read_all(wrong).unwrap_err(), cause);
        assert!(read_all(good[..at].to_vec()).is_err(), "cut at {at}");
    }
}
