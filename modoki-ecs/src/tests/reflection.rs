use std::collections::BTreeMap;

use super::*;
use crate::{AssetKind, ComponentKind, FieldType, Record, ReflectError, Setters, Value};

struct Texture;

impl AssetKind for Texture {
    const NAME: &str = "texture";
}

#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq)]
enum Unit {
    #[default]
    #[field(former = "pixels")]
    Px,
    #[field(name = "%")]
    Percent,
    ViewWidth,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Length {
    value: f64,
    unit: Unit,
}

#[derive(FieldValue, Clone, Debug, Default, PartialEq)]
struct Stop {
    at: f32,
    #[field(former = "colour")]
    color: Color,
}

/// Shows a
/// picture.
///
/// This paragraph is no part of the tooltip.
#[derive(Component, Setters, Clone, Debug, Default, PartialEq)]
#[component(name = "UIImage", former = "Picture", category = "UI")]
struct Image {
    /// How solid it is.
    #[field(range = 0.0..=1.0, step = 0.05, group = "Look")]
    pub opacity: f64,
    #[field(name = "isVisible", former = "isActive")]
    pub visible: bool,
    #[field(unit, range = 0.0..)]
    pub width: Length,
    #[field(parts(value = "turn"), angle)]
    pub rotation: Length,
    pub source: AssetRef<Texture>,
    pub label_for: EntityRef,
    pub stops: Vec<Stop>,
    #[field(json_text)]
    pub points: Vec<[i8; 2]>,
    pub r#type: BTreeMap<String, Option<u64>>,
    #[field(runtime_only, read_only)]
    pub frames_shown: u32,
    pub owner: Option<Entity>,
    #[field(skip)]
    pub cache: std::time::Duration,
}

fn world_with_image() -> (World, Entity) {
    let mut world = World::new();
    world.register::<Image>().unwrap();
    let entity = world.spawn(Image::default().with_stops(vec![Stop::default(); 2]));
    (world, entity)
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_registry_describes_a_component_from_its_declaration() {
    let (world, _) = world_with_image();
    let info = world.registry().find("Picture").unwrap();
    assert_eq!(
        (info.name(), info.tooltip(), info.category()),
        ("UIImage", "Shows a picture.", Some("UI"))
    );
    let names: Vec<_> = info.fields().iter().map(|field| field.name).collect();
    let expected = "opacity isVisible width widthUnit turn source labelFor stops points type framesShown owner";
    assert_eq!(names.join(" "), expected);

    let field = |name| info.field(name).unwrap();
    let opacity = field("opacity");
    assert_eq!((opacity.tooltip, opacity.group), ("How solid it is.", Some("Look")));
    assert_eq!((opacity.min, opacity.max, opacity.step), (Some(0.0), Some(1.0), Some(0.05)));
    assert_eq!(
        (field("width").min, field("width").max, field("widthUnit").min),
        (Some(0.0), None, None)
    );
    assert_eq!(field("widthUnit").field_type, FieldType::Choice(&["px", "%", "view-width"]));
    assert_eq!(field("source").field_type, FieldType::Asset("texture"));
    assert_eq!(field("labelFor").field_type, FieldType::EntityRef);
    assert_eq!(
        (&field("widthUnit").default, &field("points").default),
        (&"px".into(), &"[]".into())
    );
    assert_eq!(
        ["opacity", "widthUnit", "turn"].map(|name| field(name).part_of),
        [None, Some(("width", "unit")), Some(("rotation", "value"))]
    );
    assert!(field("turn").is_angle && field("framesShown").is_read_only);
    let unsaved: Vec<_> =
        info.fields().iter().filter(|f| f.is_runtime_only).map(|f| f.name).collect();
    assert_eq!(unsaved, ["framesShown", "owner"]);
}

#[test]
fn paths_reach_typed_fields_and_read_back_as_files_spell_them() {
    let (mut world, entity) = world_with_image();
    let guid = Guid::from_u128(0xab);
    for (path, written, read) in [
        ("isActive", "true", "true"),
        ("width", "40", "40"),
        ("widthUnit", r#""%""#, r#""%""#),
        ("turn", "-0.0", "-0.0"),
        (
            "source",
            r#""00000000-0000-0000-0000-0000000000AB""#,
            r#""00000000-0000-0000-0000-0000000000ab""#,
        ),
        ("stops.0", r#"{"colour": 255.0}"#, r#"{"at":0,"color":255}"#),
        ("stops.1.color", r##""#f80""##, "16746496"),
        ("stops.1.at", "0.1", "0.1"),
        ("points", r#""[[1, 2], [3, 4]]""#, r#""[[1,2],[3,4]]""#),
        ("points.1.0", "-5", "-5"),
        (
            "type",
            r#"{"b": null, "a": 18446744073709551615}"#,
            r#"{"a":18446744073709551615,"b":null}"#,
        ),
    ] {
        world.write_field(entity, "UIImage", path, json(written)).unwrap();
        assert_eq!(world.read_field(entity, "UIImage", path).unwrap().to_string(), read);
    }
    let image = world.get::<Image>(entity).unwrap();
    assert_eq!((image.visible, &image.width), (true, &Length { value: 40.0, unit: Unit::Percent }));
    assert_eq!((image.source.guid(), &image.points), (Some(guid), &vec![[1, 2], [-5, 4]]));
    assert_eq!(image.stops[1], Stop { at: 0.1, color: Color::rgb(0xff8800) });
}

#[test]
fn a_refused_write_names_the_cause_and_changes_nothing() {
    let (mut world, entity) = world_with_image();
    let (before, since) = (world.get::<Image>(entity).cloned(), world.checkpoint());
    for (path, value, message) in [
        ("opactiy", "1", "unknown field `UIImage.opactiy`; did you mean `opacity`?"),
        (
            "stops.0.colr",
            "1",
            "unknown field `UIImage.stops.0.colr`; did you mean `stops.0.color`?",
        ),
        ("stops.2.at", "1", "unknown field `UIImage.stops.2.at`"),
        ("opacity", r#""1""#, r#"`UIImage.opacity`: expected a number, found "1""#),
        (
            "widthUnit",
            r#""PX""#,
            r#"expected one of px, %, view-width, found "PX"; did you mean `px`?"#,
        ),
        ("framesShown", "1.5", "expected a whole number from 0 to 4294967295, found 1.5"),
        ("stops", r#"[{}, {"at": 1e39}]"#, "found 1e+39 at `1.at`"),
        ("stops.0.color", "16777216", "found 16777216 at `0.color`"),
        (
            "source",
            r#""/assets/a.png""#,
            r#"the GUID of a texture asset (never its path), found "/assets/a.png""#,
        ),
        ("points", r#""[[1,""#, r#"(EOF while parsing a value at line 1 column 4), found "[[1,""#),
        ("points", "[[1]]", "expected a list of 2, found [1] at `0`"),
    ] {
        let error =
            world.write_field(entity, "UIImage", path, json(value)).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
    let error = world.read_field(entity, "UiImag", "x").unwrap_err().to_string();
    assert!(error.starts_with("unknown component `UiImag`; did you mean `UIImage`?"), "{error}");
    world.write_field(entity, "UIImage", "widthUnit", "pixels").unwrap();
    assert!(world.get::<Image>(entity) == before.as_ref() && !world.changed_since::<Image>(since));
    world.write_field(entity, "UIImage", "opacity", 0.5).unwrap();
    assert!(world.changed_since::<Image>(since));
}

#[test]
fn a_component_is_made_copied_and_removed_by_name() {
    #[derive(Component, Clone, Debug, Default, PartialEq)]
    #[component(resource)]
    enum Phase {
        #[default]
        WarmUp,
        Playing,
    }
    let mut world = World::new();
    world.register::<Tag>().and(world.register::<A>()).and(world.register::<Phase>()).unwrap();
    let registry = world.registry().clone();
    let kinds: Vec<_> = registry.iter().map(|info| info.kind()).collect();
    assert_eq!(kinds, [ComponentKind::Tag, ComponentKind::Data, ComponentKind::Resource]);

    let [tag, a, phase] = ["Tag", "A", "Phase"].map(|name| registry.get(name).unwrap());
    let mut playing = phase.create();
    playing.write("value", &"playing".into()).unwrap();
    let first = world.spawn_dynamic([playing.clone(), tag.create()]);
    let second = world.spawn((Tag, A(3)));
    world.insert_dynamic(second, phase.copy_from(&world, first).unwrap()).unwrap();
    assert_eq!(a.remove_from(&mut world, second).unwrap().downcast_ref(), Some(&A(3)));
    assert!(world.query_filtered::<&Phase, With<Tag>>().iter().eq([&Phase::Playing; 2]));
    assert!(world.components_of(second).map(|info| info.name()).eq(["Tag", "Phase"]));
    assert_eq!(phase.read_all(&world, first), Some(playing.read_all()));
    assert!(matches!(a.read(&world, first, "value"), Err(ReflectError::Entity(_))));
}

#[test]
fn two_types_cannot_share_a_name_but_one_can_be_registered_twice() {
    #[derive(Component, Clone, Default)]
    struct Picture;
    let (mut world, _) = world_with_image();
    assert_eq!(world.register::<Image>(), Ok(()));
    assert!(matches!(
        world.register::<Picture>(),
        Err(ReflectError::NameTaken { name: "Picture", .. })
    ));
}

#[test]
fn keys_that_a_record_would_skip_can_be_listed() {
    let value = json(r#"[{"at": 1, "colour": 2}, {"tint": 3}]"#);
    assert_eq!(Vec::<Stop>::field_type().unknown_keys(&value), ["1.tint"]);
}

#[test]
fn a_record_keeps_the_first_place_and_last_value_of_a_repeated_key() {
    for count in [3, 200] {
        let record: Record =
            (0..count).chain([1, count - 1]).map(|n| n.to_string()).zip(0..).collect();
        assert_eq!(record.len(), count as usize);
        assert_eq!(record.iter().nth(1), Some(("1", &Value::from(count))));
        assert_eq!(record.iter().last().map(|(_, value)| value), Some(&Value::from(count + 1)));
    }
}

#[cfg(feature = "glam")]
#[test]
fn a_vector_is_a_record_and_is_read_from_a_list_too() {
    assert_eq!(glam::Vec2::new(0.1, 2.0).to_value().to_string(), r#"{"x":0.1,"y":2}"#);
    assert_eq!(glam::DVec3::from_value(&json(r#"{"y": 2}"#)), Ok(glam::DVec3::new(0.0, 2.0, 0.0)));
    assert_eq!(glam::DVec3::from_value(&json("[1, 2, 3]")), Ok(glam::DVec3::new(1.0, 2.0, 3.0)));
}
