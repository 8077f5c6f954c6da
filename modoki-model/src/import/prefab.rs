//! An imported model's prefab.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use modoki_assets::{AssetSource, FileError, parse_json};
use modoki_ecs::{ComponentKind, Entity, EntityMap, Guid, Record, Registry, Value, World};
use modoki_scene::{Context, Prefab, Prefabs, has_comments};

use super::draft::ImportDraft;
use super::merge::merge;
use super::plan::{Item, Plan};
use super::postprocessor::NONE;
use crate::gltf::UniqueNames;
use crate::record_file::pretty;

/// The key of the import's record that has the `localId` of each origin.
const MEMBERS: &str = "members";

/// The prefab that is in the project, if any is.
pub(super) struct Existing {
    path: String,
    place: PathBuf,
    prefabs: Prefabs,
    /// [Unfolded](Self::unfold).
    file: Option<Value>,
    has_comments: bool,
}

impl Existing {
    pub(super) fn read(plan: &mut Plan, registry: &Registry) -> Result<Self, FileError> {
        let path = plan.place(&Item::Prefab, "", ".prefab.json")?;
        let (place, prefabs) = (plan.source.locate(&path), Prefabs::new());
        let mut existing = Self { path, place, prefabs, file: None, has_comments: false };
        if plan.manifest.get(plan.guids.of(&Item::Prefab)).is_some() {
            let bytes = plan.source.read(&existing.path)?;
            existing.prefabs = Prefabs::read_all(&plan.source, &plan.manifest).0;
            existing.file = Some(existing.unfold(&bytes, registry)?);
            existing.has_comments = has_comments(&bytes);
        }
        Ok(existing)
    }

    /// The one that its `ModelSource` names, or else the model's sidecar.
    pub(super) fn postprocessor(&self, plan: &Plan) -> String {
        let named = match self.file.as_ref().or(plan.last(&Item::Prefab)) {
            Some(file) => model_source(file).and_then(|source| source.get("postprocessor")),
            None => plan.sidecar.get("postprocessor"),
        };
        named.and_then(Value::as_str).unwrap_or(NONE).to_owned()
    }

    /// Merges the draft into it, and returns its GUID.
    pub(super) fn update(
        mut self,
        plan: &mut Plan,
        draft: &ImportDraft,
        postprocessor: &str,
    ) -> Result<Guid, FileError> {
        let (guid, world) = (plan.guids.of(&Item::Prefab), draft.world());
        if !world.contains(draft.root()) {
            return Err(plan.refuse("the postprocessor despawned the prefab's root"));
        }
        let mut last = plan.last(&Item::Prefab).cloned();
        let known = last.as_mut().and_then(|last| record_mut(last)?.remove(MEMBERS));
        let (ids, members) = self.local_ids(draft, known.as_ref());
        let rows = world.subtree(draft.root()).map(|entity| row(world, entity, &ids));
        let file: [(_, Value); 4] = [
            ("formatVersion", 1.into()),
            ("id", guid.to_string().into()),
            ("rootLocalId", ids.get(draft.root()).copied().into()),
            ("entities", Value::List(rows.collect())),
        ];
        let mut new = self.unfold(&pretty(Record::from_iter(file)), world.registry())?;

        let old = self.file.take();
        let mut merged = new.clone();
        if let Some(old) = &old {
            let last = last.unwrap_or_else(|| common_rows(&new, old));
            merged = merge(Some(&last), Some(&new), Some(old)).unwrap_or(merged);
            settle(&mut merged, old, postprocessor);
        }
        let bytes = self.canonical(&pretty(fold(merged)), world.registry())?;
        let is_same = old == Some(self.unfold(&bytes, world.registry())?);
        record_mut(&mut new).map(|new| new.insert(MEMBERS, members));
        plan.record(&Item::Prefab, self.path, new, (!is_same).then_some(bytes), self.has_comments);
        Ok(guid)
    }

    /// An entity keeps the id that its origin had. In a prefab that no import of ours wrote, it
    /// takes that of the row with its mesh. A new id follows from the origin.
    fn local_ids(&self, draft: &ImportDraft, known: Option<&Value>) -> (EntityMap<u32>, Record) {
        let (world, old_rows) = (draft.world(), self.file.as_ref().and_then(rows));
        let old_rows = old_rows.into_iter().flat_map(Record::iter);
        let old_rows: Vec<_> =
            old_rows.filter_map(|(id, row)| Some((id.parse::<u32>().ok()?, row))).collect();
        let remembered = known.and_then(Value::as_record).into_iter().flat_map(Record::iter);
        let mut members: Record =
            remembered.map(|(key, id)| (key.to_owned(), id.clone())).collect();
        let mut taken: BTreeSet<_> = old_rows.iter().map(|row| row.0).collect();
        taken.extend(members.iter().filter_map(|(_, id)| local_id(id)));
        let mut by_mesh: BTreeMap<_, _> = old_rows
            .iter()
            .filter(|_| known.is_none())
            .filter_map(|(id, row)| {
                Some((row.get("traits")?.get("Renderable3D")?.get("mesh")?.as_str()?, *id))
            })
            .collect();

        let root = self.file.as_ref().and_then(root_id).unwrap_or(1);
        let (mut ids, mut added) = (EntityMap::default(), UniqueNames::default());
        ids.insert(draft.root(), root);
        taken.insert(root);
        for entity in world.subtree(draft.root()).skip(1) {
            let own = || format!("added:{}", world.name(entity).unwrap_or_default());
            let origin = added.claim(&draft.origins.get(entity).cloned().unwrap_or_else(own));
            let mut adopted = || {
                let mesh = world.read_field(entity, "Renderable3D", "mesh").ok()?;
                by_mesh.remove(mesh.as_str()?).filter(|&id| id != root)
            };
            let id = members.get(&origin).and_then(local_id).or_else(&mut adopted).unwrap_or_else(
                || {
                    let mut id = hashed_id(&origin);
                    while !taken.insert(id) {
                        id = hashed_id(&format!("{origin}|{id}"));
                    }
                    id
                },
            );
            ids.insert(entity, id);
            members.insert(origin, id);
        }
        (ids, members)
    }

    fn canonical(&self, bytes: &[u8], registry: &Registry) -> Result<Vec<u8>, FileError> {
        Prefab::parse(&self.place, bytes)?.to_bytes(Context::new(registry, &self.prefabs))
    }

    /// A prefab's canonical JSON, with its rows as a record by `localId`, so that they merge.
    fn unfold(&self, bytes: &[u8], registry: &Registry) -> Result<Value, FileError> {
        let mut file: Value = parse_json(&self.place, &self.canonical(bytes, registry)?)?;
        if let Some(entities) = file.get_mut("entities") {
            let rows = entities.as_list().unwrap_or_default().iter();
            let rows = rows.filter_map(|row| Some((row.get("localId")?.to_string(), row.clone())));
            *entities = rows.collect::<Record>().into();
        }
        Ok(file)
    }
}

fn fold(mut file: Value) -> Value {
    let list = rows(&file).map(|rows| rows.iter().map(|(_, row)| row.clone()).collect());
    if let Some((entities, list)) = file.get_mut("entities").zip(list) {
        *entities = Value::List(list);
    }
    file
}

fn row(world: &World, entity: Entity, ids: &EntityMap<u32>) -> Value {
    let parent = world.parent(entity).and_then(|parent| ids.get(parent)).copied();
    let attributes: [(_, Value); 4] = [
        ("name", world.name(entity).unwrap_or_default().into()),
        ("parentId", parent.unwrap_or(0).into()),
        ("isActive", world.hierarchy().is_active_self(entity).into()),
        ("sortOrder", world.hierarchy().sort_order(entity).into()),
    ];
    let mut traits = Record::from_iter([("EntityAttributes", Record::from_iter(attributes))]);
    for info in world.components_of(entity) {
        let mut fields = info.read_all(world, entity).unwrap_or_default();
        fields.retain(|name, _| info.field(name).is_some_and(|field| !field.is_runtime_only));
        let value =
            if info.kind() == ComponentKind::Tag { true.into() } else { Value::from(fields) };
        traits.insert(info.name(), value);
    }
    Record::from_iter([
        ("localId", Value::from(ids.get(entity).copied())),
        ("traits", traits.into()),
    ])
    .into()
}

/// `new` with only the rows that `old` has too. As the last import, it makes `old` keep all that
/// it has, and gain the other rows.
fn common_rows(new: &Value, old: &Value) -> Value {
    let mut common = new.clone();
    if let Some(own) = common.get_mut("entities").and_then(record_mut) {
        own.retain(|id, _| rows(old).is_some_and(|rows| rows.get(id).is_some()));
    }
    common
}

/// Mends what a merge by fields cannot see: rows that lost their parent, and members that moved
/// and must keep their GUIDs.
fn settle(merged: &mut Value, old: &Value, postprocessor: &str) {
    let root = root_id(merged).unwrap_or(1);
    let source = merged.get_mut("entities").and_then(|rows| rows.get_mut(&root.to_string()));
    let source = source.and_then(|row| record_mut(row.get_mut("traits")?.get_mut("ModelSource")?));
    source.map(|source| source.insert("postprocessor", postprocessor));

    let Some(rows) = merged.get_mut("entities").and_then(record_mut) else { return };
    let ids: BTreeSet<_> = rows.iter().filter_map(|(id, _)| id.parse::<u32>().ok()).collect();
    for (id, row) in rows.iter_mut() {
        let parent = row
            .get_mut("traits")
            .and_then(|it| it.get_mut("EntityAttributes")?.get_mut("parentId"));
        if let Some(parent) = parent.filter(|it| local_id(it).is_some_and(|id| !ids.contains(&id)))
        {
            *parent = root.into();
        }
        let before = self::rows(old).and_then(|rows| rows.get(id));
        if before.is_some_and(|before| parent_of(before) != parent_of(row)) {
            record_mut(row).map(|row| row.insert("pinnedPath", member_path(old, id)));
        }
    }
}

/// What a member's GUID is derived from.
fn member_path(file: &Value, id: &str) -> String {
    let (mut steps, mut id, root) =
        (Vec::new(), id.to_owned(), root_id(file).unwrap_or(1).to_string());
    let count = rows(file).map_or(0, Record::len);
    while let Some(row) =
        rows(file).and_then(|rows| rows.get(&id)).filter(|_| id != root && steps.len() < count)
    {
        if let Some(pinned) = row.get("pinnedPath").and_then(Value::as_str) {
            steps.push(pinned.to_owned());
            break;
        }
        steps.push(std::mem::replace(&mut id, parent_of(row).unwrap_or(0).to_string()));
    }
    steps.reverse();
    steps.join(".")
}

/// 31 bits, like the ids that an editor gives out, and never 0.
fn hashed_id(origin: &str) -> u32 {
    let digits = Guid::derive(origin).to_string();
    (u32::from_str_radix(&digits[..8], 16).unwrap_or_default() >> 1).max(1)
}

fn rows(file: &Value) -> Option<&Record> {
    file.get("entities")?.as_record()
}

fn root_id(file: &Value) -> Option<u32> {
    local_id(file.get("rootLocalId")?)
}

fn model_source(file: &Value) -> Option<&Value> {
    rows(file)?.get(&root_id(file).unwrap_or(1).to_string())?.get("traits")?.get("ModelSource")
}

fn parent_of(row: &Value) -> Option<u32> {
    local_id(row.get("traits")?.get("EntityAttributes")?.get("parentId")?)
}

fn local_id(value: &Value) -> Option<u32> {
    value.as_integer()?.try_into().ok().filter(|&id| id > 0)
}

fn record_mut(value: &mut Value) -> Option<&mut Record> {
    match value {
        Value::Record(record) => Some(record),
        _ => None,
    }
}
