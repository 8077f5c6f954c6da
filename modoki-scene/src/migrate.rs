//! Brings an entry of the original engine's scenes up to the shape of ours.

use modoki_ecs::{Record, Value};

use crate::SceneFormat;

const ONCE_HAD_IS_ACTIVE: [&str; 5] =
    ["Renderable3D", "Renderable3DPrimitive", "Renderable2D", "SkinnedModel", "ParticleEmitter"];

/// Migrates every set of components in an entry, those in a prefab instance's edits too.
///
/// It recurses only as deep as the JSON nests, which the parser limits.
pub(crate) fn entry(keys: &mut Record, format: SceneFormat) {
    if let SceneFormat::Native(_) = format {
        return;
    }
    for (key, value) in keys.iter_mut() {
        match (key, value) {
            ("traits", value) => components_at(0, value, format),
            ("overrides", value) => components_at(1, value, format),
            ("nestedOverrides", value) => components_at(2, value, format),
            ("added" | "children", Value::List(nodes)) => {
                for node in nodes {
                    if let Value::Record(node) = node {
                        entry(node, format);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Migrates the sets of components that are `depth` levels of keys below `value`.
fn components_at(depth: u8, value: &mut Value, format: SceneFormat) {
    let Value::Record(record) = value else { return };
    match depth.checked_sub(1) {
        Some(rest) => record.iter_mut().for_each(|(_, inner)| components_at(rest, inner, format)),
        None => components(record, format),
    }
}

fn components(traits: &mut Record, format: SceneFormat) {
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
        && let Some(element) = fields_mut(traits, "UIElement")
    {
        element.insert("zIndex", z);
    }
    if let Some(frame) = fields_mut(traits, "CameraFrame") {
        frame.remove("showGizmo");
    }
}

/// A component's fields. One that is written `true`, for all defaults, becomes an empty object.
pub(crate) fn fields_mut<'a>(traits: &'a mut Record, name: &str) -> Option<&'a mut Record> {
    let component = traits.get_mut(name)?;
    if *component == Value::Bool(true) {
        *component = Record::new().into();
    }
    match component {
        Value::Record(fields) => Some(fields),
        _ => None,
    }
}
