//! Merges one entry that both sides have. Objects merge key by key, and all else as a whole.

use std::collections::{BTreeMap, BTreeSet};

use modoki_ecs::{Record, Registry, Value};

use super::{Conflict, ConflictKind, Sides};
use crate::EntityLabel;
use crate::attributes::ATTRIBUTES;
use crate::document::{Address, Entry, Instance, MemberEdit, Parent, dotted};

static EMPTY: Record = Record::new();

pub(super) struct FieldMerger<'a> {
    pub(super) registry: &'a Registry,
    pub(super) conflicts: Vec<Conflict>,
}

/// Where a value is.
#[derive(Clone, Copy)]
struct Site<'a> {
    entry: Option<&'a Entry>,
    member: &'a [u32],
    /// With a dot after each step.
    path: &'a str,
}

impl FieldMerger<'_> {
    pub(super) fn file_keys(&mut self, keys: Sides<&Record>) -> Record {
        let mut keys = keys.map(Record::clone);
        // These are hints that the original rewrites at each save. They are nobody's work.
        let hints = ["resources", "createdAt", "nextLocalId"].map(|key| {
            let values =
                [&mut keys.base, &mut keys.ours, &mut keys.theirs].map(|it| it.remove(key));
            (key, merge_hint(values))
        });
        let keys = Sides { base: &keys.base, ours: &keys.ours, theirs: &keys.theirs };
        let mut merged = self.record(keys, Site { entry: None, member: &[], path: "" });
        hints
            .into_iter()
            .for_each(|(key, value)| value.into_iter().for_each(|it| _ = merged.insert(key, it)));
        merged
    }

    pub(super) fn entry(&mut self, base: Option<&Entry>, ours: &Entry, theirs: &Entry) -> Entry {
        let blank = Entry::new(ours.id);
        let sides = Sides { base: base.unwrap_or(&blank), ours, theirs };
        let site = Site { entry: Some(ours), member: &[], path: "" };
        let place = ours.place.filter(|_| theirs.place.is_some());
        if let Some(Same(whole)) = sides.map(Same).pick() {
            return Entry { place, position: ours.position, ..whole.clone() };
        }
        let prefabs = sides.map(|entry| entry.instance.as_ref().map(|instance| instance.prefab));
        if prefabs.ours.is_some() != prefabs.theirs.is_some() {
            // One side has detached it, or made a prefab of it, so the fields do not line up.
            let spell = |entry: &Entry| Some(summary(sides.base, entry));
            self.conflict(ConflictKind::BothChanged, site, "prefab", spell(ours), spell(theirs));
            return Entry { place, ..ours.clone() };
        }

        // A `parentId` that is invalid stays among the fields, and must go with its side's parent.
        let parents = sides.map(|entry| (entry.parent.as_ref(), entry.attribute("parentId")));
        let (parent, invalid_parent) = parents.pick().unwrap_or_else(|| {
            let spell = |(parent, invalid): (_, Option<&Value>)| {
                Some(invalid.cloned().unwrap_or_else(|| spell_parent(parent)))
            };
            let [our, their] = [parents.ours, parents.theirs].map(spell);
            self.conflict(
                ConflictKind::BothChanged,
                site,
                &format!("{ATTRIBUTES}.parentId"),
                our,
                their,
            );
            parents.ours
        });
        let instance =
            ours.instance.as_deref().zip(theirs.instance.as_deref()).map(|(ours, theirs)| {
                let none = Instance::default();
                Box::new(self.instance(
                    Sides { base: sides.base.instance.as_deref().unwrap_or(&none), ours, theirs },
                    site,
                ))
            });
        let traits = self.traits(sides.map(|entry| &entry.traits), site, instance.is_some());
        let keys = self.record(sides.map(|entry| &entry.keys), site);
        let mut merged = Entry { parent: parent.cloned(), traits, instance, keys, place, ..*ours };
        if invalid_parent.is_none() && merged.attribute("parentId").is_some() {
            merged.forget_attribute("parentId");
        }
        merged
    }

    fn instance(&mut self, sides: Sides<&Instance>, site: Site<'_>) -> Instance {
        let prefab = sides.map(|instance| instance.prefab).pick().unwrap_or_else(|| {
            let spell = |it: &Instance| Some(it.prefab.map(|guid| guid.to_string()).into());
            self.conflict(
                ConflictKind::BothChanged,
                site,
                "prefab",
                spell(sides.ours),
                spell(sides.theirs),
            );
            sides.ours.prefab
        });
        let mut merged = Instance { prefab, stem: sides.ours.stem, ..Instance::default() };
        let unedited = MemberEdit::default();
        let all = [sides.base, sides.ours, sides.theirs];
        for member in all.iter().flat_map(|it| it.edits.keys()).collect::<BTreeSet<&Address>>() {
            let edits = sides.map(|instance| instance.edits.get(member).unwrap_or(&unedited));
            let edit = self.member(edits, Site { member, ..site });
            merged.edit(member, |stored| *stored = edit);
        }
        merged
    }

    fn member(&mut self, sides: Sides<&MemberEdit>, site: Site<'_>) -> MemberEdit {
        let traits = self.traits(sides.map(|edit| &edit.traits), site, true);
        let mut removed_traits = BTreeSet::new();
        for name in sides.ours.removed_traits.union(&sides.theirs.removed_traits) {
            let is_removed = sides.map(|edit| edit.removed_traits.contains(name));
            let keeper = if is_removed.ours { sides.theirs } else { sides.ours };
            let changed =
                keeper.traits.get(name).filter(|it| sides.base.traits.get(name) != Some(it));
            match changed.filter(|_| !is_removed.base && is_removed.ours != is_removed.theirs) {
                Some(fields) => self.removed(site, name, is_removed.ours, fields.clone()),
                None => {
                    removed_traits.extend((is_removed.pick() == Some(true)).then(|| name.clone()))
                }
            }
        }
        let is_removed = sides.map(|edit| edit.is_removed).pick() == Some(true);
        MemberEdit { traits, removed_traits, is_removed }
    }

    /// In overrides, a component that is left out is one with no overridden fields.
    fn traits(&mut self, sides: Sides<&Record>, site: Site<'_>, are_overrides: bool) -> Record {
        let mut merged = Vec::new();
        for (name, values) in by_key(sides) {
            let by_field = are_overrides || name == ATTRIBUTES;
            let records = values.map(|value| match value {
                Some(Value::Bool(true)) => Some(&EMPTY),
                Some(value) => value.as_record(),
                None => by_field.then_some(&EMPTY),
            });
            let value = match (values.pick(), records.ours.zip(records.theirs)) {
                (Some(picked), _) => picked.cloned(),
                (None, Some((ours, theirs))) => {
                    let (before, path) = (self.conflicts.len(), format!("{name}."));
                    let base = records.base.unwrap_or(&EMPTY);
                    let fields =
                        self.record(Sides { base, ours, theirs }, Site { path: &path, ..site });
                    if !are_overrides {
                        self.show_defaults(before, name);
                    }
                    let is_present = values.map(|value| value.is_some()).pick() == Some(true);
                    (is_present || !fields.is_empty()).then(|| fields.into())
                }
                (None, None) => self.whole(values, site, name),
            };
            merged.extend(value.map(|value| (name.to_owned(), value)));
        }
        merged.into_iter().collect()
    }

    fn record(&mut self, sides: Sides<&Record>, site: Site<'_>) -> Record {
        let mut merged = Vec::new();
        for (key, values) in by_key(sides) {
            let records = values.map(|value| value.and_then(Value::as_record));
            let value = match (values.pick(), records.ours.zip(records.theirs)) {
                (Some(picked), _) => picked.cloned(),
                (None, Some((ours, theirs))) => {
                    let (base, path) =
                        (records.base.unwrap_or(&EMPTY), format!("{}{key}.", site.path));
                    Some(
                        self.record(Sides { base, ours, theirs }, Site { path: &path, ..site })
                            .into(),
                    )
                }
                // A field that is left out has its default, which is a value like any other.
                (None, None) => {
                    self.conflict(
                        ConflictKind::BothChanged,
                        site,
                        key,
                        values.ours.cloned(),
                        values.theirs.cloned(),
                    );
                    values.ours.cloned()
                }
            };
            merged.extend(value.map(|value| (key.to_owned(), value)));
        }
        merged.into_iter().collect()
    }

    /// A component that both sides have changed, and whose fields do not line up.
    fn whole(
        &mut self,
        values: Sides<Option<&Value>>,
        site: Site<'_>,
        name: &str,
    ) -> Option<Value> {
        let is_removed = values.ours.is_none() || values.theirs.is_none();
        let kind = if is_removed { ConflictKind::Removed } else { ConflictKind::BothChanged };
        self.conflict(kind, site, name, values.ours.cloned(), values.theirs.cloned());
        values.ours.or(values.theirs).cloned()
    }

    /// In the conflicts from `start` on, spells out the defaults that a side has left out.
    fn show_defaults(&mut self, start: usize, component: &str) {
        for conflict in &mut self.conflicts[start..] {
            let field = conflict.field.split_once('.').map_or("", |(_, field)| field);
            if let Some(field) = self.registry.get(component).and_then(|info| info.field(field)) {
                for side in [&mut conflict.ours, &mut conflict.theirs] {
                    side.get_or_insert_with(|| field.default.clone());
                }
            }
        }
    }

    fn removed(&mut self, site: Site<'_>, key: &str, is_by_us: bool, kept: Value) {
        let (ours, theirs) = if is_by_us { (None, Some(kept)) } else { (Some(kept), None) };
        self.conflict(ConflictKind::Removed, site, key, ours, theirs);
    }

    fn conflict(
        &mut self,
        kind: ConflictKind,
        site: Site<'_>,
        key: &str,
        ours: Option<Value>,
        theirs: Option<Value>,
    ) {
        let entity = site.entry.map(|entry| EntityLabel::of_member(entry, site.member));
        let field = format!("{}{key}", site.path);
        self.conflicts.push(Conflict { kind, entity, field, ours, theirs });
    }
}

/// Compares entries by what they say, and not by where they were in their files.
#[derive(Clone, Copy)]
pub(super) struct Same<'a>(pub(super) &'a Entry);

impl Same<'_> {
    /// Its components and overrides, as a key to group by.
    pub(super) fn content(self) -> String {
        let sets = self.0.trait_sets().flat_map(|(member, traits)| {
            traits.iter().map(move |(name, fields)| format!("{member:?}{name}{fields}"))
        });
        let prefab = self.0.instance.as_ref().and_then(|it| it.prefab).map(|it| it.to_string());
        sets.chain(prefab).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl PartialEq for Same<'_> {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self.0, other.0].map(|it| (&it.parent, &it.traits, &it.instance, &it.keys));
        a == b
    }
}

/// What `changed` has that `base` has not, by field, to show beside a conflict.
pub(super) fn summary(base: &Entry, changed: &Entry) -> Value {
    let fields = |entry: &Entry| {
        let mut fields = BTreeMap::new();
        fields.insert(format!("{ATTRIBUTES}.parentId"), spell_parent(entry.parent.as_ref()));
        for (member, traits) in entry.trait_sets() {
            let member =
                if member.is_empty() { String::new() } else { format!("{}: ", dotted(member)) };
            for (name, component) in traits.iter() {
                let inner = component.as_record().into_iter().flat_map(Record::iter);
                fields.extend(
                    inner.map(|(key, value)| (format!("{member}{name}.{key}"), value.clone())),
                );
                fields.insert(format!("{member}{name}"), true.into());
            }
        }
        fields.extend(entry.keys.iter().map(|(key, value)| (key.to_owned(), value.clone())));
        fields
    };
    let (mut before, after) = (fields(base), fields(changed));
    let mut changes: Vec<_> =
        after.into_iter().filter(|(key, it)| before.remove(key).as_ref() != Some(it)).collect();
    changes.extend(before.into_keys().map(|key| (key, Value::Null)));
    changes.into_iter().collect::<Record>().into()
}

pub(super) fn spell_parent(parent: Option<&Parent>) -> Value {
    match parent {
        None => "".into(),
        Some(Parent { id, member }) if member.is_empty() => id.to_value(),
        Some(Parent { id, member }) => format!("{id}, member {}", dotted(member)).into(),
    }
}

fn by_key(sides: Sides<&Record>) -> BTreeMap<&str, Sides<Option<&Value>>> {
    let maps = sides.map(|record| record.iter().collect::<BTreeMap<_, _>>());
    let keys = maps.ours.keys().chain(maps.theirs.keys());
    let maps = Sides { base: &maps.base, ours: &maps.ours, theirs: &maps.theirs };
    keys.map(|&key| (key, maps.map(|map| map.get(key).copied()))).collect()
}

/// Lists are joined and the higher number wins, where both sides have changed one.
fn merge_hint([base, ours, theirs]: [Option<Value>; 3]) -> Option<Value> {
    if let Some(picked) = (Sides { base: &base, ours: &ours, theirs: &theirs }).pick() {
        return picked.clone();
    }
    match (ours, theirs) {
        (Some(Value::List(ours)), Some(Value::List(theirs))) => {
            let both: BTreeMap<_, _> =
                ours.into_iter().chain(theirs).map(|it| (it.to_string(), it)).collect();
            Some(Value::List(both.into_values().collect()))
        }
        (Some(ours), Some(theirs)) if theirs.as_f64() > ours.as_f64() => Some(theirs),
        (ours, theirs) => ours.or(theirs),
    }
}
