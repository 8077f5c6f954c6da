use super::*;

#[test]
fn guids_come_from_ids_sidecars_and_slices_and_map_both_ways() {
    let manifest = Manifest::scan(&memory(&[
        ("art/frog.png", ""),
        ("art/frog.png.meta.json", SHEET),
        ("oak.mat.json", r#"{ "maps": { "id": <9> }, "note": "\"id\": 1", /* "id" */ "id": <3> }"#),
    ]));
    assert_warnings(manifest.warnings(), &[]);
    for (number, path, kind) in [
        (1, "art/frog.png", EntryKind::Texture),
        (2, "art/frog.png#sit", EntryKind::Sprite),
        (3, "oak.mat.json", EntryKind::Material),
    ] {
        let entry = manifest.get(guid(number)).unwrap();
        assert_eq!((&*entry.to_string(), entry.kind()), (path, kind));
        assert_eq!((manifest.at(path), entry.guid_status()), (Some(entry), GuidStatus::Stored));
    }
    let sit = manifest.get(guid(2)).unwrap().slice().unwrap();
    assert_eq!((sit.texture, sit.rect), (guid(1), Some([32.0, 0.0, 32.0, 16.0])));
    let border = crate::SliceBorder { left: 1.0, right: 2.0, top: 3.0, bottom: 4.0 };
    assert_eq!((sit.border, sit.border_scale), (Some(border), 2.0));
    assert_eq!(sit.sheet_size, Some([64.0, 32.0]));
}

#[test]
fn a_whole_image_has_the_sprite_guid_that_existing_files_use() {
    let sidecar = r#"{ "id": "11111111-1111-4111-8111-111111111111", "border": { "t": 5 } }"#;
    let manifest = Manifest::scan(&memory(&[("a.png", ""), ("a.png.meta.json", sidecar)]));
    let sprite = manifest.get("78af3dfe-cca7-a061-cbcc-ffbc7e6faf27".parse().unwrap()).unwrap();
    let slice = sprite.slice().unwrap();
    assert_eq!(
        (sprite.path(), slice.rect, slice.border),
        ("a.png", None, Some(crate::SliceBorder { top: 5.0, ..Default::default() }))
    );
}

#[test]
fn kinds_go_by_ending_and_then_by_folder() {
    use EntryKind::*;
    for (path, kind) in [
        ("a.Scene.JSON", Scene),
        ("Scenes/cave/v1.2.json", Scene),
        ("scenes/a.prefab.json", Prefab),
        ("scenes/a.level.json", Data),
        ("scenes.json", Data),
        ("materials/oak.json", Material),
        ("a.spriteanim.json", SpriteAnim),
        ("a.WOFF2", Font),
        ("png", Other),
        ("日本語", Other),
    ] {
        assert_eq!(EntryKind::of_path(path), kind, "{path}");
    }
}

#[test]
fn files_as_people_name_and_save_them_are_found() {
    let upper = format!(r#"{{ "id": "{}", }}"#, guid(1).to_string().to_uppercase());
    let (root, source) = folder(&[
        ("Mes Images/Héros 主人公 #1.PNG", ""),
        ("Mes Images/héros 主人公 #1.png.META.json", &upper),
        (".git/x.png", ""),
    ]);
    let late = spelled(&format!("\u{feff}{{ \"name\": \"{}\", \"id\": <2> }}", "🦊".repeat(900)));
    let utf16: Vec<u8> = late.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(root.path().join("late.prefab.json"), utf16).unwrap();
    let manifest = Manifest::scan(&source);
    assert_warnings(manifest.warnings(), &[]);
    assert_eq!(manifest.entries().len(), 3);
    assert_eq!(manifest.at("/assets/mes images\\HÉROS 主人公 #1.png").unwrap().guid(), guid(1));
    assert_eq!(manifest.get(guid(2)).unwrap().path(), "late.prefab.json");
}

#[test]
fn a_copy_never_takes_the_guid_and_is_reported() {
    let source =
        memory(&[("oak (1).mat.json", r#"{"id":<1>}"#), ("oak.mat.json", r#"{"id":<1>}"#)]);
    let manifest = Manifest::scan(&source);
    assert_warnings(
        manifest.warnings(),
        &["oak (1).mat.json: its GUID <1> is already that of oak.mat.json, which keeps it"],
    );
    let copy = manifest.at("oak (1).mat.json").unwrap();
    assert_eq!(
        (copy.guid_status(), manifest.get(copy.guid())),
        (GuidStatus::Duplicate, Some(copy))
    );

    source.insert("a.mat.json", spelled(r#"{"id":<1>}"#));
    let later = manifest.rescan(&source, &Default::default());
    assert_eq!(later.get(guid(1)).unwrap().path(), "oak.mat.json");
}

#[test]
fn what_is_wrong_is_named_and_the_rest_is_kept() {
    let sprites = r#"{ "id": <1>, "sprites": [{ "guid": "x" }, { "guid": <2> },
        { "guid": <3>, "rect": { "w": 20000, "h": 1 } }, { "guid": <4>, "rect": { "w": 1, "h": 1 } }] }"#;
    let manifest = Manifest::scan(&memory(&[
        ("a.png", ""),
        ("a.png.meta.json", sprites),
        ("b.wav", ""),
        ("b.wav.meta.json", "{\n oops"),
        ("c.mat.json", r#"{ "id": "oak" }"#),
        ("d.mat.json", r#"{ "id": <5>, "color": oops"#),
        ("e.json", r#"{ "id": 3 }"#),
        ("gone.png.meta.json", "{}"),
    ]));
    assert_warnings(
        manifest.warnings(),
        &[
            "gone.png.meta.json: this is the sidecar of no file",
            "a.png.meta.json: sprites.0.guid: expected a GUID",
            "sprites.1.rect: a sprite needs one",
            "sprites.2.rect.w: expected pixels from 0 to the limit of 16384",
            "b.wav.meta.json: line 2, column 2",
            "c.mat.json: id: expected a GUID",
        ],
    );
    assert!([1, 4, 5].iter().all(|&number| manifest.get(guid(number)).is_some()));
}

#[test]
fn scenes_are_found_by_guid_or_by_the_end_of_their_path() {
    let paths = ["main.json", "main.scene.json", "a/one.json", "b/one.json", "a/main.json"];
    let source: MemorySource = paths.iter().map(|it| (format!("scenes/{it}"), "{}")).collect();
    source.insert("Boss.scene.json", spelled(r#"{"id":<1>}"#));
    let manifest = Manifest::scan(&source);
    let find = |name: &str| manifest.find(EntryKind::Scene, name).map(Entry::path);
    assert_eq!(find("MAIN"), Ok("scenes/main.scene.json"));
    assert_eq!(find("runtime/assets/scenes/main.json"), Ok("scenes/main.json"));
    assert_eq!(find("b/one"), Ok("scenes/b/one.json"));
    assert_eq!(find(&guid(1).to_string()), find("boss"));
    assert_contains(find("one").unwrap_err(), "could be `scenes/a/one` or `scenes/b/one`");
    assert_contains(find("mian").unwrap_err(), "is named `mian`; did you mean `main`?");
    assert_contains(find("elsewhere").unwrap_err(), "it has boss, a/main, a/one");
}

#[test]
fn a_folder_reads_nothing_outside_itself_and_may_be_absent() {
    let (root, _) = folder(&[("private.txt", "x"), ("assets/a.txt", "a")]);
    let source = FolderSource::new(root.path().join("assets"));
    assert_eq!(source.read("a.txt").unwrap(), b"a");
    for path in ["../private.txt", root.path().join("private.txt").to_str().unwrap()] {
        assert_contains(source.read(path).unwrap_err(), "this is no path inside");
    }
    assert!(FolderSource::new(root.path().join("none")).list().is_empty());
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_reported() {
    let (root, source) = folder(&[("art/a.png", "")]);
    std::os::unix::fs::symlink(root.path(), root.path().join("art/back")).unwrap();
    let manifest = Manifest::scan(&source);
    assert_warnings(manifest.warnings(), &["back: it links to a folder above"]);
    assert!(manifest.at("art/a.png").is_some());
}
