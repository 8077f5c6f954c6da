use super::*;

fn text(source: &FolderSource, path: &str) -> String {
    String::from_utf8(source.read(path).unwrap()).unwrap()
}

fn guids(manifest: &Manifest) -> Vec<Guid> {
    manifest.entries().iter().map(Entry::guid).collect()
}

#[test]
fn stand_ins_are_stored_and_no_other_byte_changes() {
    let (_root, source) = folder(&[
        ("a.mat.json", "// oak\r\n{\r\n\t\"color\": 1.0, // red\r\n}"),
        ("b.prefab.json", "{ /* empty */ }"),
        ("c.mesh.json", r#"{"mesh":"id","id":""}"#),
        ("d.png", ""),
        ("e.png", ""),
        ("e.png.meta.json", r#"{ "sprites": [{ "name": "a", "rect": { "w": 1, "h": 1 } }] }"#),
        ("notes.txt", ""),
        ("scores.json", "[]"),
    ]);
    let before = Manifest::scan(&source);
    assert_eq!(before.lacking_guids().count(), 6);
    before.lacking_guids().for_each(|entry| entry.store_guid(&source).unwrap());

    let after = Manifest::scan(&source);
    assert_warnings(after.warnings(), &[]);
    assert_eq!((guids(&after), after.lacking_guids().count()), (guids(&before), 0));
    for (asset, file, expected) in [
        ("a.mat.json", "", "// oak\r\n{\r\n\t\"id\": \"?\",\r\n\t\"color\": 1.0, // red\r\n}"),
        ("b.prefab.json", "", r#"{ "id": "?" /* empty */ }"#),
        ("c.mesh.json", "", r#"{"mesh":"id","id":"?"}"#),
        ("d.png", ".meta.json", "{\n  \"id\": \"?\",\n  \"version\": 2\n}\n"),
    ] {
        let expected = expected.replace('?', &after.at(asset).unwrap().guid().to_string());
        assert_eq!(text(&source, &format!("{asset}{file}")), expected);
    }
    assert_eq!(source.list().len(), 9);
}

#[test]
fn a_copy_and_its_slices_can_be_given_new_guids() {
    let (_root, source) = folder(&[
        ("a.png", ""),
        ("a.png.meta.json", SHEET),
        ("a copy.png", ""),
        ("a copy.png.meta.json", SHEET),
    ]);
    let before = Manifest::scan(&source);
    assert_eq!((before.warnings().len(), before.lacking_guids().count()), (2, 0));
    before.entries().iter().for_each(|entry| entry.store_guid(&source).unwrap());
    let after = Manifest::scan(&source);
    assert_warnings(after.warnings(), &[]);
    assert_eq!((guids(&after), text(&source, "a.png.meta.json")), (guids(&before), spelled(SHEET)));
}

#[test]
fn a_new_file_in_a_moved_ones_place_gets_another_guid() {
    let (root, source) = folder(&[("a.mat.json", "{}")]);
    let first = Manifest::scan(&source).entries()[0].clone();
    first.store_guid(&source).unwrap();
    std::fs::rename(root.path().join("a.mat.json"), root.path().join("z.mat.json")).unwrap();
    std::fs::write(root.path().join("a.mat.json"), "{}").unwrap();
    let manifest = Manifest::scan(&source);
    assert_eq!(manifest.get(first.guid()).unwrap().path(), "z.mat.json");
    assert_ne!(manifest.at("a.mat.json").unwrap().guid(), first.guid());
}

#[test]
fn a_file_that_would_lose_something_is_left_alone() {
    for (content, cause) in [
        (r#"{ "id": "oak" }"#, "its `id` is no GUID"),
        (r#"{ "color": "#, "line 1"),
        ("[]", "it is no JSON object"),
        (r#"{ "name": "\ud800" }"#, "line 1"),
    ] {
        let (_root, source) = folder(&[("a.mat.json", content)]);
        let refusal = Manifest::scan(&source).entries()[0].store_guid(&source).unwrap_err();
        assert_contains(refusal, cause);
        assert_eq!(text(&source, "a.mat.json"), content);
    }
}
