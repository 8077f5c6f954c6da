use modoki_ecs::{FieldInfo, FieldType, Value};

use super::*;

fn manifest() -> Manifest {
    Manifest::scan(&memory(&[
        ("art/frog.png", ""),
        ("art/frog.png.meta.json", SHEET),
        ("oak.mat.json", r#"{ "id": <3> }"#),
        ("new.ttf", ""),
    ]))
}

#[test]
fn guids_urls_keywords_and_family_names_pass() {
    for (kind, reference) in [
        ("material", ""),
        ("material", &guid(3).to_string().to_uppercase()),
        ("sprite", &guid(1).to_string()),
        ("sprite", &guid(2).to_string()),
        ("sprite", "triangle"),
        ("font", "Noto Sans, sans-serif"),
        ("texture", "https://example.com/a.png"),
        ("texture", "data:image/png;base64,AA"),
        ("environment", "beef0000-0000-4000-8000-000000000001"),
        ("a game's own", &guid(3).to_string()),
    ] {
        assert_eq!(manifest().check(kind, reference), Ok(()));
    }
}

#[test]
fn anything_else_fails_with_the_remedy() {
    let sprite = Guid::derive(&format!("sprite:{}", guid(1)));
    for (kind, reference, message) in [
        ("material", "/assets/oak.mat.json", "is a path, and references are GUIDs; use <3>"),
        ("sprite", "art/frog.png", &format!("use {sprite}")),
        ("font", "new.ttf", "run `modoki fmt`, and use "),
        ("texture", "frog.png", "no asset is there; did you mean `art/frog.png`?"),
        ("sprite", "circel", "did you mean `circle`?"),
        ("material", "circle", "`circle` is not the GUID of a material asset"),
        ("audio", &guid(9).to_string(), "no audio in the project has the GUID <9>"),
        ("audio", &guid(3).to_string(), "is a material asset, where an audio asset is needed"),
        ("texture", &guid(2).to_string(), "art/frog.png#sit (<2>) is a sprite asset"),
    ] {
        assert_contains(manifest().check(kind, reference).unwrap_err(), message);
    }
}

#[test]
fn a_field_is_checked_by_its_type_at_any_depth() {
    let shader = FieldType::OneOf(vec![FieldType::Text, FieldType::Asset("shader")]);
    let mesh = FieldType::OneOf(vec![FieldType::Choice(&["cube"]), FieldType::Asset("mesh")]);
    let fields = [("shader", shader), ("mesh", mesh), ("label", FieldType::Text)];
    let fields = fields.map(|(name, it)| FieldInfo::new(name, it, Value::Null));
    let list = FieldType::List(Box::new(FieldType::Record(fields.to_vec())));
    let json = spelled(
        r#"[{ "shader": "water", "mesh": "cube", "label": "a.png" }, { "shader": <8>, "mesh": "cub" }]"#,
    );
    for value in [serde_json::from_str(&json).unwrap(), Value::Text(json)] {
        let errors: Vec<_> =
            manifest().check_field(&list, &value).iter().map(ToString::to_string).collect();
        assert_warnings(&errors, &["no shader in the project has the GUID <8>", "`cub` is not"]);
    }
}

#[test]
fn game_code_gets_a_typed_reference_by_path() {
    enum Sprite {}
    impl AssetKind for Sprite {
        const NAME: &str = "sprite";
    }
    let by_path = |path| manifest().reference::<Sprite>(path);
    assert_eq!(by_path("art/frog.png#sit"), Ok(guid(2).into()));
    assert_contains(by_path("art/frog.png#sat").unwrap_err(), "did you mean `art/frog.png#sit`?");
    assert_contains(by_path("oak.mat.json").unwrap_err(), "where a sprite asset is needed");
}
