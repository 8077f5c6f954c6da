//! `EntityAttributes`: how files spell what a world keeps in its hierarchy.

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Entity, FieldValue, Guid, Record, Value, ValueError, World};

use crate::SceneFormat;

pub(crate) const ATTRIBUTES: &str = "EntityAttributes";

const FIELDS: [&str; 8] =
    ["name", "isActive", "sortOrder", "parentId", "layer", "guid", "editorFolder", "sourceScene"];

/// The components that put an entity in a layer, by the start of their names.
const LAYERS: [(&str, &str); 5] = [
    ("RenderableUI", "ui"),
    ("Renderable2D", "2d"),
    ("Text2D", "2d"),
    ("Renderable3D", "3d"),
    ("SkinnedModel", "3d"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub(crate) name: String,
    pub(crate) is_off: bool,
    pub(crate) sort_order: f64,
    pub(crate) editor_folder: String,
    /// The GUID that the file gives, which may be another entity's too.
    pub(crate) guid: Option<Guid>,
    pub(crate) parent: Option<ParentId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ParentId {
    Guid(Guid),
    /// The `id` of another entry, as older files have it.
    Number(i128),
}

impl Attributes {
    /// Reads them from an entry, and says what was wrong. A wrong field keeps its default.
    pub(crate) fn read(entry: &Record, format: SceneFormat) -> (Self, Vec<String>) {
        let (mut attributes, mut problems) = (Self::default(), Vec::new());
        let written = entry.get("traits").and_then(|traits| traits.get(ATTRIBUTES));
        let fields = written.and_then(Value::as_record);
        if let Some(other) = written.filter(|it| fields.is_none() && **it != Value::Bool(true)) {
            problems.push(format!("`{ATTRIBUTES}`: {}", ValueError::new("an object", other)));
        }
        // The entry's own name is a label. In our files it stands in, as their authors expect.
        if let SceneFormat::Native(_) = format
            && let Some(label) = entry.get("name").and_then(Value::as_str)
        {
            label.clone_into(&mut attributes.name);
        }
        let instance_guid = entry.get("prefab").and(entry.get("guid")).map(|guid| ("guid", guid));
        for (field, value) in fields.into_iter().flat_map(Record::iter).chain(instance_guid) {
            if !FIELDS.contains(&field) {
                let hint = did_you_mean(nearest(field, FIELDS));
                problems.push(format!("unknown field `{ATTRIBUTES}.{field}`{hint}"));
            } else if let Err(error) = attributes.set(field, value) {
                problems.push(format!("`{ATTRIBUTES}.{field}`: {error}"));
            }
        }
        (attributes, problems)
    }

    fn set(&mut self, field: &str, value: &Value) -> Result<(), ValueError> {
        match field {
            "name" => self.name = FieldValue::from_value(value)?,
            "isActive" => self.is_off = !bool::from_value(value)?,
            "sortOrder" => self.sort_order = FieldValue::from_value(value)?,
            "editorFolder" => self.editor_folder = FieldValue::from_value(value)?,
            "parentId" => self.parent = parent_id(value)?,
            "guid" => {
                let text = value.as_str().unwrap_or_default();
                self.guid = guid_or_stand_in(text);
                let is_valid = value.as_str() == Some("") || text.parse::<Guid>().is_ok();
                if !is_valid {
                    return Err(ValueError::new("a GUID, in hex groups of 8-4-4-4-12", value));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn parent_id(value: &Value) -> Result<Option<ParentId>, ValueError> {
    match (value, value.as_integer()) {
        (Value::Text(text), _) => Ok(guid_or_stand_in(text).map(ParentId::Guid)),
        (Value::Null, _) | (_, Some(0)) => Ok(None),
        (_, Some(number)) => Ok(Some(ParentId::Number(number))),
        _ => Err(ValueError::new("the parent's GUID", value)),
    }
}

/// Text that is no GUID always gives the same one, so children that name it still find it.
fn guid_or_stand_in(text: &str) -> Option<Guid> {
    (!text.is_empty()).then(|| text.parse().unwrap_or_else(|_| Guid::derive(text)))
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
