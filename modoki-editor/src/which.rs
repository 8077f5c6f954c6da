//! How commands name entities.

use std::borrow::Cow;

use modoki::ecs::{Entity, Guid, Value, ValueError, World};
use modoki::scene::Target;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error as _};

use crate::refusal::{Reason, Result};

/// The upper half of the GUIDs that stand for entities which have none.
const STAND_IN: u64 = 0x6d6f_646f_6b69_0000;

/// An entity, as a command names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Which {
    /// By its lasting identity.
    Guid(Guid),
    /// By a name that no other entity has.
    Name(String),
    /// By the number that `scene-state` gives it in the world that is shown now.
    Id(u32),
}

impl Which {
    /// The entity in the world that is shown.
    pub(crate) fn find(&self, world: &World) -> Result<Entity> {
        let (found, what) = match self {
            Self::Guid(guid) => (entity_of(world, *guid), format!("has the GUID {guid}")),
            Self::Id(id) => {
                (id.checked_sub(1).and_then(|it| world.find_by_id(it)), format!("has the id {id}"))
            }
            Self::Name(name) => match world.hierarchy().find_all_by_name(name).count() {
                count @ 2.. => {
                    let problem = format!("{count} entities are named {name:?}");
                    return Err(Reason::Invalid.because(format!("{problem}; give a GUID")));
                }
                _ => (world.find_by_name(name), format!("is named {name:?}")),
            },
        };
        found.ok_or_else(|| Reason::NotFound.because(format!("no entity {what}")))
    }

    /// For an edit of a document. An id needs the `world` that shows it.
    pub(crate) fn target(&self, world: Option<&World>) -> Result<Target> {
        match (self, world) {
            (Self::Guid(guid), _) => Ok(Target::Guid(*guid)),
            (Self::Name(name), _) => Ok(Target::Name(name.clone())),
            (Self::Id(_), Some(world)) => Ok(Target::Guid(guid_of(world, self.find(world)?))),
            (Self::Id(_), None) => Err(Reason::Invalid
                .because("an id names an entity of the open scene only; give a GUID or a name")),
        }
    }

    /// Nothing, 0 and empty text all stand for the top of the hierarchy.
    pub(crate) fn parent(given: Option<&Self>) -> Option<&Self> {
        given.filter(|it| **it != Self::Id(0) && **it != Self::Name(String::new()))
    }
}

/// An entity's GUID. One that a game has spawned without any gets a stand-in.
pub fn guid_of(world: &World, entity: Entity) -> Guid {
    let stand_in = || Guid::from_u128(u128::from(STAND_IN) << 64 | u128::from(entity.to_bits()));
    world.guid(entity).unwrap_or_else(stand_in)
}

/// The entity that [`guid_of`] gives this for.
pub fn entity_of(world: &World, guid: Guid) -> Option<Entity> {
    let bits = Some(guid.to_u128()).filter(|bits| (bits >> 64) as u64 == STAND_IN);
    let by_handle = || Entity::from_bits(bits? as u64).filter(|entity| world.contains(*entity));
    world.find_by_guid(guid).or_else(by_handle)
}

/// From 1, since 0 stands for no parent.
pub(crate) fn id_of(entity: Entity) -> u32 {
    entity.id() + 1
}

impl From<Guid> for Which {
    fn from(guid: Guid) -> Self {
        Self::Guid(guid)
    }
}

impl From<&str> for Which {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Guid)
    }
}

impl<'de> Deserialize<'de> for Which {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let id = |value: &Value| Some(Self::Id(value.as_integer()?.try_into().ok()?));
        let text = |key| value.get(key).and_then(Value::as_str);
        let which = match &value {
            Value::Text(text) => Some(Self::from(&**text)),
            Value::Record(fields) if fields.len() != 1 => {
                return Err(D::Error::custom("give just one of `guid`, `name` and `id`"));
            }
            Value::Record(fields) => match (fields.get("id"), text("guid"), text("name")) {
                (_, Some(guid), _) => guid.parse().ok().map(Self::Guid),
                (Some(number), ..) => id(number),
                (.., name) => name.map(|name| Self::Name(name.to_owned())),
            },
            number => id(number),
        };
        which.ok_or_else(|| D::Error::custom(ValueError::new("a GUID, a name or an id", &value)))
    }
}

impl JsonSchema for Which {
    fn schema_name() -> Cow<'static, str> {
        "Entity".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An entity: its GUID, a name that no other has, or its id",
            "anyOf": [{ "type": "string" }, { "type": "integer" }, {
                "type": "object",
                "minProperties": 1,
                "maxProperties": 1,
                "properties": {
                    "guid": { "type": "string" },
                    "name": { "type": "string" },
                    "id": { "type": "integer" },
                },
            }],
        })
    }
}
