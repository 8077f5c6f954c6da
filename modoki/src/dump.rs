use modoki_ecs::{ComponentKind, Entity, Guid, Record, Value, World};
use modoki_frame::{Journal, JournalEntry, StateHash, Time};
use modoki_scene::__private::entity_attributes;
use modoki_transform::glam::DMat4;
use modoki_transform::{Poses, WorldPoses};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A world as `--dump` writes it. Serialize it with serde.
///
/// Entities come depth first, with every field of every registered component.
#[derive(Clone, Copy, Debug)]
pub struct Dump<'w> {
    world: &'w World,
}

impl<'w> Dump<'w> {
    /// The dump of `world` as it is now.
    pub fn of(world: &'w World) -> Self {
        Self { world }
    }

    /// Scripts key on GUIDs, so an entity without one gets a stand-in that is the same in each run.
    fn guid(self, entity: Entity) -> Guid {
        let stand_in = || Guid::derive(&format!("handle:{}", entity.to_bits()));
        self.world.guid(entity).unwrap_or_else(stand_in)
    }

    fn entity(self, entity: Entity) -> Record {
        let world = self.world;
        let mut record = Record::from_iter([
            ("guid", Value::from(self.guid(entity).to_string())),
            ("name", world.name(entity).unwrap_or_default().into()),
            ("parent", world.parent(entity).map(|parent| self.guid(parent).to_string()).into()),
            ("active", world.is_active(entity).into()),
            ("traits", self.traits(entity).into()),
        ]);
        if let Some(matrix) = self.world_matrix(entity) {
            record.insert("world", numbers(matrix.to_cols_array()));
        }
        #[cfg(feature = "ui")]
        if let Some(ui) = world.resource::<modoki_ui::UiLayout>()
            && let Some(rect) = ui.rect(entity)
        {
            record.insert("rect", numbers([rect.x, rect.y, rect.width, rect.height]));
            if let Some(text) = ui.text(entity).filter(|text| !text.is_empty()) {
                record.insert("text", text);
            }
        }
        record
    }

    fn traits(self, entity: Entity) -> Record {
        let attributes = entity_attributes(self.world, entity, |entity| Some(self.guid(entity)));
        let components = self.world.components_of(entity).map(|info| match info.kind() {
            ComponentKind::Tag => (info.name(), Value::Bool(true)),
            _ => (info.name(), info.read_all(self.world, entity).into()),
        });
        [("EntityAttributes", attributes.into())].into_iter().chain(components).collect()
    }

    /// As it was drawn. Asking the getter for every entity would be quadratic in a deep chain.
    fn world_matrix(self, entity: Entity) -> Option<DMat4> {
        let cached = self.world.resource::<WorldPoses>().and_then(|poses| poses.get(entity));
        cached.or_else(|| self.world.world_matrix(entity).ok()).map(DMat4::from)
    }
}

fn journal_entry(entry: &JournalEntry) -> Record {
    let JournalEntry { tick, kind, payload, .. } = entry.clone();
    Record::from_iter([("tick", tick.into()), ("type", (&*kind).into()), ("payload", payload)])
}

fn numbers<const N: usize>(numbers: [f64; N]) -> Value {
    Value::List(numbers.map(Value::from).into())
}

/// Makes each entity's record only as it is written.
struct Entities<'w>(Dump<'w>);

impl Serialize for Entities<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(dump) = self;
        serializer.collect_seq(dump.world.hierarchy().depth_first().map(|it| dump.entity(it)))
    }
}

impl Serialize for Dump<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tick", &self.world.resource::<Time>().map_or(0, |time| time.tick))?;
        map.serialize_entry("hash", &StateHash::of(self.world).to_string())?;
        map.serialize_entry("warnings", &self.world.warnings().to_vec())?;
        let journal = self.world.resource::<Journal>().into_iter().flat_map(Journal::iter);
        map.serialize_entry("journal", &journal.map(journal_entry).collect::<Vec<_>>())?;
        map.serialize_entry("entities", &Entities(*self))?;
        map.end()
    }
}
