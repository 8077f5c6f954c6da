//! Brings an entry of the original engine's files up to the shape of ours.

use modoki_ecs::{Record, Value};

use super::Kind;
use crate::SceneFormat;

const ONCE_HAD_IS_ACTIVE: [&str; 5] =
    ["Renderable3D", "Renderable3DPrimitive", "Renderable2D", "SkinnedModel", "ParticleEmitter"];

/// Migrates every set of components in an entry, those in a prefab instance's edits too.
pub(super) fn entry(keys: &mut Record, format: SceneFormat, kind: Kind) {
    match (format, kind) {
        (SceneFormat::Native(_), _) => {}
        (_, Kind::Scene) => node(keys, format),
        // Prefabs have version numbers of their own, and 1 and 2 go with any scene up to 12.
        (_, Kind::Prefab) => {
            node(keys, SceneFormat::Original(if format.predates(3) { 8 } else { 13 }))
        }
    }
}

/// It recurses only as deep as the JSON nests, which the parser limits.
fn node(keys: &mut Record, format: SceneFormat) {
    let is_instance = keys.get("prefab").and_then(Value::as_str).is_some_and(|it| !it.is_empty());
    for (key, value) in keys.iter_mut() {
        match (key, value) {
            ("traits", Value::Record(traits)) => components(traits, format, is_instance),
            ("overrides", value) => overrides_at(1, value, format),
            ("nestedOverrides", value) => overrides_at(2, value, format),
            ("added" | "children", Value::List(nodes)) => {
                for inner in nodes {
                    if let Value::Record(inner) = inner {
                        node(inner, format);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Migrates the sets of components that are `depth` levels of keys below `value`.
fn overrides_at(depth: u8, value: &mut Value, format: SceneFormat) {
    let Value::Record(record) = value else { return };
    match depth.checked_sub(1) {
        Some(rest) => record.iter_mut().for_each(|(_, inner)| overrides_at(rest, inner, format)),
        None => components(record, format, true),
    }
}

fn components(traits: &mut Record, format: SceneFormat, are_overrides: bool) {
    if format.predates(9) {
        for name in ONCE_HAD_IS_ACTIVE {
            if let Some(fields) = fields_mut(traits, name)
                && let Some(shown) = fields.remove("isActive")
                && fields.get("isVisible").is_none()
            {
                fields.insert("isVisible", shown);
            }
        }
    }
    if format.predates(13)
        && let Some(z) = fields_mut(traits, "UIAnchor").and_then(|anchor| anchor.remove("zIndex"))
        && z.as_f64().is_some_and(|z| z != 0.0)
    {
        // An override leaves out the `UIElement` that its member has from the prefab.
        if are_overrides && traits.get("UIElement").is_none() {
            traits.insert("UIElement", Record::new());
        }
        // With nowhere to go it stays, and warns as an unknown field.
        let home = if fields_mut(traits, "UIElement").is_some() { "UIElement" } else { "UIAnchor" };
        if let Some(fields) = fields_mut(traits, home) {
            fields.insert("zIndex", z);
        }
    }
    if let Some(frame) = fields_mut(traits, "CameraFrame") {
        frame.remove("showGizmo");
    }
}

/// A component's fields. One that is written `true`, for all defaults, becomes an empty object.
fn fields_mut<'a>(traits: &'a mut Record, name: &str) -> Option<&'a mut Record> {
    let component = traits.get_mut(name)?;
    if *component == Value::Bool(true) {
        *component = Record::new().into();
    }
    match component {
        Value::Record(fields) => Some(fields),
        _ => None,
    }
}
