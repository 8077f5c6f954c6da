//! `EntityAttributes`: how files spell what a world keeps in its hierarchy.

use modoki_ecs::{Entity, FieldValue, Guid, Record, Value, ValueError, World};

pub(crate) const ATTRIBUTES: &str = "EntityAttributes";

/// In the order they are saved in.
pub(crate) const FIELDS: [&str; 8] =
    ["name", "guid", "parentId", "sortOrder", "isActive", "editorFolder", "layer", "sourceScene"];

/// The components that put an entity in a layer, by the start of their names.
const LAYERS: [(&str, &str); 5] = [
    ("RenderableUI", "ui"),
    ("Renderable2D", "2d"),
    ("Text2D", "2d"),
    ("Renderable3D", "3d"),
    ("SkinnedModel", "3d"),
];

/// The attributes that are plain values. Identity and parent are an entry's own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attributes<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_off: bool,
    pub(crate) sort_order: f64,
    pub(crate) editor_folder: &'a str,
    /// Some field is unknown, or of the wrong type.
    pub(crate) is_flawed: bool,
}

impl<'a> Attributes<'a> {
    /// Reads them from sets of components, of which the last is the strongest.
    pub(crate) fn of(sets: impl IntoIterator<Item = &'a Record>) -> Self {
        let mut attributes = Self::default();
        let records = sets.into_iter().filter_map(|traits| traits.get(ATTRIBUTES)?.as_record());
        for (field, value) in records.flat_map(Record::iter) {
            match (field, value) {
                ("name", Value::Text(name)) => attributes.name = name,
                ("isActive", Value::Bool(is_on)) => attributes.is_off = !is_on,
                ("editorFolder", Value::Text(folder)) => attributes.editor_folder = folder,
                ("sortOrder", Value::Integer(_) | Value::Number(_)) => {
                    attributes.sort_order = value.as_f64().unwrap_or_default();
                }
                ("layer" | "sourceScene", Value::Text(_)) | ("guid" | "parentId", _) => {}
                _ => attributes.is_flawed = true,
            }
        }
        attributes
    }
}

/// Whether `value` has the type of `field`, which is neither the GUID nor the parent.
pub(crate) fn check_type(field: &str, value: &Value) -> Result<(), ValueError> {
    match field {
        "isActive" => bool::from_value(value).map(drop),
        "sortOrder" => f64::from_value(value).map(drop),
        _ => value.as_str().map(drop).ok_or_else(|| ValueError::new("a string", value)),
    }
}

pub(crate) fn is_default(field: &str, value: &Value) -> bool {
    match field {
        "isActive" => *value == Value::Bool(true),
        "sortOrder" => value.as_f64() == Some(0.0),
        _ => FIELDS.contains(&field) && value.as_str() == Some(""),
    }
}

/// An entity's `EntityAttributes`, as files spell them. `guid_of` gives the GUID to write for it
/// and for its parent, so the caller decides what an entity without one is called.
pub fn entity_attributes(
    world: &World,
    entity: Entity,
    guid_of: impl Fn(Entity) -> Option<Guid>,
) -> Record {
    let tree = world.hierarchy();
    let guid = |entity: Option<Entity>| {
        entity.and_then(&guid_of).map(|guid| guid.to_string()).unwrap_or_default()
    };
    let layer = LAYERS
        .into_iter()
        .find(|(stem, _)| world.components_of(entity).any(|info| info.name().starts_with(stem)));
    Record::from_iter([
        ("name", Value::from(tree.name(entity).unwrap_or_default())),
        ("isActive", tree.is_active_self(entity).into()),
        ("sortOrder", tree.sort_order(entity).into()),
        ("parentId", guid(tree.parent(entity)).into()),
        ("layer", layer.map_or("", |(_, layer)| layer).into()),
        ("guid", guid(Some(entity)).into()),
        ("editorFolder", tree.editor_folder(entity).unwrap_or_default().into()),
    ])
}
