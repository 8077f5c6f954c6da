use modoki_ecs::{AssetRef, FieldType};
use modoki_tasks::Pool;

use super::rig::*;
use super::*;

#[test]
fn dependencies_follow_on_threads_and_inline() {
    for pool in [Pool::new(), Pool::inline()] {
        let mut rig = Rig::new(memory(PROJECT), pool);
        let owner = rig.load(material(11), &[]);
        assert_eq!([1, 2, 3].map(|it| rig.text(it)), [Some("A"), Some("B"), None]);
        assert_eq!(owner.progress(), LoadProgress { done: 3, total: 3 });
        let listed: Vec<_> = rig.assets.iter().map(|(reference, _)| reference).collect();
        assert_eq!(listed, [texture(1), texture(2)]);
    }
}

#[test]
fn a_result_enters_only_at_a_poll_and_progress_counts_dependencies() {
    let pool = Pool::inline();
    let mut rig = Rig::new(memory(&[PROJECT, &[("b.png", "slow")]].concat()), pool.clone());
    let owner = rig.acquire(material(11));
    let progress = || (owner.progress().done, owner.progress().total);
    assert_eq!((progress(), rig.assets.state(&material(11))), ((0, 1), LoadState::Absent));
    for expected in [(1, 3), (2, 3)] {
        assert_warnings(&rig.assets.poll(), &[]);
        assert_eq!(progress(), expected);
    }
    (0..20).for_each(|_| pool.run_slices());
    assert_eq!((rig.assets.state(&texture(2)), rig.text(2)), (LoadState::Loading, None));
    assert!(!owner.is_loaded());
    assert_warnings(&rig.assets.poll(), &[]);
    assert_eq!((owner.is_loaded(), rig.text(2)), (true, Some("slow")));
}

#[test]
fn an_inline_pool_spreads_many_loads_over_frames() {
    let source: MemorySource = (0..100).map(|it| (format!("{it}.png"), "")).collect();
    let mut rig = Rig::new(source, Pool::inline());
    let owner = rig.assets.new_owner();
    for number in 0..100 {
        owner.acquire::<Picture>(
            &rig.assets.manifest().reference(&format!("{number}.png")).unwrap(),
        );
    }
    assert_warnings(&rig.assets.poll(), &[]);
    assert_eq!(owner.progress().fraction(), 0.08);
    assert_warnings(&rig.assets.wait(&owner), &[]);
    assert_eq!(rig.loads(), 100);
}

#[test]
fn what_is_missing_or_broken_warns_once_and_gives_the_placeholder() {
    let (mut rig, _) = Rig::with(&[("a.png", "broken"), ("b.png", "panic")]);
    for (number, warning) in [
        (1, "a.png: this is no picture"),
        (2, "b.png: it panicked: as asked"),
        (9, "no texture in the project has the GUID <9>"),
        (11, "ab.mat.json (<11>) is a material asset, where a texture asset is needed"),
    ] {
        for warnings in [&[warning][..], &[]] {
            let owner = rig.load(texture(number), warnings);
            assert_eq!(rig.text(number), Some("checkers"));
            assert!(matches!(rig.assets.state(&texture(number)), LoadState::Failed(_)));
            drop(owner);
            rig.settle(&[]);
        }
    }
}

#[test]
fn a_missing_dependency_warns_once_with_the_file_that_wants_it() {
    let (mut rig, _) =
        Rig::with(&[("m.mat.json", r#"{ "id": <13>, "textures": [<9>, "a.png"], "colour": 1 }"#)]);
    let _owner = rig.load(
        material(13),
        &[
            "m.mat.json: `a.png` is a path, and references are GUIDs; use <1>",
            "m.mat.json: no texture in the project has the GUID <9>",
            "m.mat.json: unknown key `colour`",
        ],
    );
    assert_eq!(
        (rig.assets.state(&material(13)), rig.text(9)),
        (LoadState::Loaded, Some("checkers"))
    );
}

#[test]
fn fields_ask_for_assets_by_their_type_and_words_ask_for_none() {
    let (mut rig, _) = Rig::with(&[]);
    let owner = rig.assets.new_owner();
    let first = guid(1).to_string();
    for (kind, text) in
        [("texture", &*first), ("font", "Noto Sans"), ("sprite", "circle"), ("texture", "")]
    {
        owner.acquire_field(&FieldType::Asset(kind), &text.into());
    }
    assert_warnings(&rig.assets.wait(&owner), &[]);
    assert_eq!((rig.text(1), rig.assets.count()), (Some("A"), 1));
}

#[test]
fn a_kind_without_a_loader_warns_once_and_loads_when_it_gets_one() {
    let mut assets = Assets::new(memory(PROJECT), Pool::inline());
    let owner = assets.new_owner();
    [1, 2].into_iter().for_each(|number| owner.acquire(&texture(number)));
    assert_warnings(&assets.wait(&owner), &["nothing here can load texture assets"]);
    assert_warnings(&assets.add_loader(PictureLoader(Default::default())).poll(), &[]);
    assert_eq!(assets.get(&texture(2)).unwrap().0, "B");
}

#[test]
fn data_urls_load_and_network_urls_only_with_a_source_for_them() {
    let (mut rig, _) = Rig::with(&[]);
    let long = format!("data:;base64,!{}", "A".repeat(100_000));
    for (url, text, warnings) in [
        ("data:image/png;base64,aGk=", "hi", &[][..]),
        ("DATA:,h%C3%A9", "hé", &[]),
        ("data:oops", "checkers", &["data:oops: a `data:` URL needs a comma"]),
        (&long, "checkers", &["AAA...: its base64 is not valid"]),
    ] {
        let reference = AssetRef::<Picture>::from_url(url).unwrap();
        let _owner = rig.load(reference.clone(), warnings);
        assert_eq!(rig.assets.get(&reference).unwrap().0, text);
    }

    let remote = AssetRef::<Picture>::from_url("blob:a").unwrap();
    let _owner = rig.load(remote.clone(), &["only if the game asks for that"]);
    rig.assets.set_url_source(memory(&[("blob:a", "far")]));
    rig.settle(&[]);
    assert_eq!(rig.assets.get(&remote).unwrap().0, "far");
}

#[test]
fn a_uri_reads_beside_its_file_and_never_outside_that_folder() {
    let read = |uri: &str| {
        let json = format!(r#"{{ "id": <13>, "beside": "{uri}" }}"#);
        let (mut rig, _) = Rig::with(&[("ship/m.mat.json", &json), ("ship/bin/é 1.bin", "near")]);
        let owner = rig.acquire(material(13));
        let warnings = rig.assets.wait(&owner).iter().map(|it| it.as_str()).collect::<String>();
        rig.assets.get(&material(13)).map(|it| it.0.clone()).ok_or(warnings)
    };
    assert_eq!(read("./x/../bin/%C3%A9%201.bin").unwrap(), b"near");
    assert_eq!(read("data:,inline").unwrap(), b"inline");
    assert_contains(read("none.bin").unwrap_err(), "ship/m.mat.json: cannot read ship/none.bin");
    for outside in
        ["../a.png", "%2e%2e%2Fa.png", "bin/../../a.png", "..%5Ca.png", "/a.png", "C:a", "blob:a"]
    {
        assert_contains(read(outside).unwrap_err(), "is not inside this file's folder");
    }
}

#[test]
fn an_asset_made_in_code_serves_files_and_goes_with_its_owners() {
    let (mut rig, _) = Rig::with(&[("m.mat.json", r#"{ "id": <13>, "textures": [<9>] }"#)]);
    let maker = rig.assets.new_owner();
    let made = rig.assets.insert(&maker, guid(9), Picture("noise".into()));
    assert_eq!((made, rig.text(9)), (texture(9), Some("noise")));
    let user = rig.load(material(13), &[]);
    drop(maker);
    rig.assets.add_loader(PictureLoader(Default::default()));
    rig.settle(&[]);
    assert_eq!(rig.text(9), Some("noise"));
    drop(user);
    rig.settle(&[]);
    assert_eq!(rig.assets.count(), 0);
}
