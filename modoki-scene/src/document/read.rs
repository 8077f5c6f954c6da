//! From a file's JSON to a document. What is understood is taken out, and the rest stays as it is.

use std::path::Path;

use modoki_assets::{FileError, parse_json};
use modoki_ecs::{Guid, Record, Value, ValueError};

use super::identity::{Identities, stand_in};
use super::read_instance::{self, address, local_id};
use super::record::displace;
use super::{Address, Document, Entry, Id, Kind, Parent, migrate};
use crate::attributes::ATTRIBUTES;
use crate::{Finding, MAX_ENTITIES, SceneFormat};

impl Document {
    /// With no `expected` kind, the content tells.
    pub(crate) fn parse(
        path: &Path,
        bytes: &[u8],
        expected: Option<Kind>,
    ) -> Result<Self, FileError> {
        read(path, parse_json(path, bytes)?, expected)
            .map_err(|message| FileError::content(path, message))
    }
}

fn read(path: &Path, json: Value, expected: Option<Kind>) -> Result<Document, String> {
    let Value::Record(mut keys) = json else {
        let kind = expected.map_or("scene or prefab", Kind::name);
        let expected = format_args!("a {kind}, which is a JSON object");
        return Err(ValueError::new(expected, &json).to_string());
    };
    let first = keys.get("entities").and_then(|entries| entries.get("0"));
    let has_rows = keys.get("rootLocalId").or(first.and_then(|it| it.get("localId"))).is_some();
    let kind = expected.unwrap_or(if has_rows { Kind::Prefab } else { Kind::Scene });
    if has_rows && kind == Kind::Scene {
        return Err("this is a prefab, not a scene".to_owned());
    }
    let (entries, format) = match (take_entries(&mut keys, kind), SceneFormat::of(&keys, kind)) {
        // A newer format may have another shape.
        (_, Err(refusal)) if keys.get("formatVersion").is_some() => return Err(refusal),
        (entries, format) => (entries?, format?),
    };
    keys.remove(if format.is_native() { "formatVersion" } else { "version" });

    let mut document = Document::new(kind, path.to_owned());
    document.has_old_aim = kind == Kind::Scene && format.predates(10);
    (document.format, document.keys) = (format, keys);
    document.entries.reserve(entries.len());
    document.index.reserve(entries.len());
    let mut reader = Reader { document, identities: Identities::default() };
    for (position, entry) in (0..).zip(entries) {
        let Value::Record(mut keys) = entry else {
            return Err(format!("entities[{position}]: {}", ValueError::new("an object", &entry)));
        };
        migrate::entry(&mut keys, format, kind);
        reader.identities.last_outermost = reader.document.entries.len();
        reader.entry(keys, position, None)?;
    }
    let Reader { mut document, identities } = reader;
    identities.settle(&mut document);
    if kind == Kind::Prefab {
        choose_root(&mut document)?;
    }
    Ok(document)
}

fn take_entries(keys: &mut Record, kind: Kind) -> Result<Vec<Value>, String> {
    match keys.remove("entities") {
        Some(Value::List(entries)) if entries.len() <= MAX_ENTITIES => Ok(entries),
        Some(Value::List(entries)) => {
            Err(format!("it has {} entities, and the limit is {MAX_ENTITIES}", entries.len()))
        }
        Some(other) => Err(format!("`entities`: {}", ValueError::new("a list", &other))),
        None => Err(format!("it has no `entities` list, so it is not a {}", kind.name())),
    }
}

fn choose_root(document: &mut Document) -> Result<(), String> {
    if document.entries.is_empty() {
        return Err("its `entities` list is empty, and a prefab needs a root".to_owned());
    }
    let written = document.keys.get("rootLocalId").cloned();
    let wanted = written.as_ref().map_or(Some(1), local_id);
    let found = wanted.and_then(|id| document.index_of(Id::Local(id)));
    let parentless = || document.entries.iter().position(|entry| entry.parent.is_none());
    document.move_to_front(found.or_else(parentless).unwrap_or(0));
    if let (None, Some(written)) = (found, written) {
        let problem = format!("`rootLocalId`: no row is {written}, so this one is the root");
        let finding = Finding::warning(&document.path, problem, "give the root's `localId`");
        document.repairs.push(finding.about(&document.entries[0]).in_field("rootLocalId"));
    }
    displace(&mut document.keys, "rootLocalId", |_| found.is_some());
    document.keys.remove("rootLocalId");
    Ok(())
}

struct Reader {
    document: Document,
    identities: Identities,
}

impl Reader {
    /// `host` is the entry and the member that an added node is written in. Nodes nest only as
    /// deep as the parser lets JSON.
    fn entry(
        &mut self,
        mut keys: Record,
        position: u32,
        host: Option<(usize, Address)>,
    ) -> Result<(), String> {
        let (kind, format) = (self.document.kind, self.document.format);
        let at = self.document.entries.len();
        let mut entry = Entry::new(Id::Local(0));
        entry.traits = take_traits(&mut keys);
        let number = keys.get("id").and_then(Value::as_integer).filter(|_| kind == Kind::Scene);
        let added = read_instance::take(&mut keys, &mut entry, number, (kind, format));
        if let Some(number) = number {
            keys.remove("id");
            self.identities.numbers.push((number, at));
        }
        (entry.keys, entry.position) = (keys, Some(position));
        entry.place = (!format.is_native()).then_some(at as u32);

        let id = match kind {
            Kind::Scene => take_guid(&mut entry),
            Kind::Prefab => take_local_id(&mut entry),
        };
        take_parent(&mut entry, kind);
        take_label(&mut entry, format);
        let children =
            host.as_ref().map(|_| read_instance::take_nodes(&mut entry.keys, "children"));
        if entry.keys.is_empty() {
            entry.keys = Record::new();
        }
        self.identities.admit(&mut self.document, entry, id)?;
        self.identities.nested.extend(host.map(|(host, member)| (at, host, member)));

        let children = children.into_iter().flatten().map(|node| (Address::new(), node));
        for (member, node) in added.into_iter().chain(children) {
            self.entry(node, position, Some((at, member)))?;
        }
        Ok(())
    }
}

fn take_traits(keys: &mut Record) -> Record {
    displace(keys, "traits", |traits| traits.as_record().is_some());
    let Some(Value::Record(mut traits)) = keys.remove("traits") else { return Record::new() };
    displace(&mut traits, ATTRIBUTES, |it| matches!(it, Value::Record(_) | Value::Bool(true)));
    traits
}

fn attributes_of(traits: &mut Record) -> Option<&mut Record> {
    match traits.get_mut(ATTRIBUTES)? {
        Value::Record(attributes) => Some(attributes),
        _ => None,
    }
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Null) || value.as_str() == Some("")
}

/// Instances and added nodes have their GUID on the entry, and others in their attributes. One
/// that is invalid ends up on the entry.
fn take_guid(entry: &mut Entry) -> Option<Id> {
    let identity = |value: &Value| value.as_str()?.parse::<Guid>().ok();
    let inner = attributes_of(&mut entry.traits).and_then(|fields| fields.remove("guid"));
    let [inner, outer] = [inner, entry.keys.remove("guid")].map(|it| it.filter(|it| !is_blank(it)));
    let (first, second) = if entry.instance.is_some() { (outer, inner) } else { (inner, outer) };
    let mut written = first.into_iter().chain(second);
    let value = written.next()?;
    let guid = identity(&value);
    if let Some(other) = written.find(|it| *it != value && (guid.is_none() || identity(it) != guid))
    {
        entry.keys.insert("guid", other);
        displace(&mut entry.keys, "guid", |_| false);
    }
    Some(Id::Guid(guid.unwrap_or_else(|| {
        let guid = stand_in(&value);
        entry.keys.insert("guid", value);
        guid
    })))
}

fn take_local_id(entry: &mut Entry) -> Option<Id> {
    for keys in attributes_of(&mut entry.traits).into_iter().chain([&mut entry.keys]) {
        keys.retain(|key, value| key != "guid" || !is_blank(value));
    }
    displace(&mut entry.keys, "localId", |id| local_id(id).is_some());
    local_id(&entry.keys.remove("localId")?).map(Id::Local)
}

/// A `parentId` that is not an id stays in the attributes. That includes an older scene's number,
/// until the entry with that number is found.
fn take_parent(entry: &mut Entry, kind: Kind) {
    let Some(attributes) = attributes_of(&mut entry.traits) else { return };
    let Some(value) = attributes.get("parentId") else { return };
    let id = match kind {
        Kind::Scene => value.as_str().and_then(|text| text.parse().ok()).map(Id::Guid),
        Kind::Prefab => local_id(value).map(Id::Local),
    };
    if id.is_some() || is_blank(value) || value.as_integer() == Some(0) {
        attributes.remove("parentId");
        entry.parent = id.map(Parent::entry);
    } else if kind == Kind::Scene && value.as_str().is_some() {
        entry.parent = Some(Parent::entry(Id::Guid(stand_in(value))));
    }
    if let Some(parent) = &mut entry.parent
        && let Some(member) = entry.keys.get("parentMember").and_then(|it| address(it.as_str()?))
    {
        parent.member = member;
        entry.keys.remove("parentMember");
    }
}

/// The entry's own name is a label. In our files it stands in for a missing name, as their authors
/// expect, except on an instance, which has the name of its prefab's root.
fn take_label(entry: &mut Entry, format: SceneFormat) {
    let Some(label) = entry.label() else { return };
    match entry.attribute("name") {
        Some(name) if name.as_str() == Some(label) => _ = entry.keys.remove("name"),
        None if entry.instance.is_none() && (format.is_native() || label.is_empty()) => {
            let name = entry.keys.remove("name");
            entry.attributes_mut().insert("name", name);
        }
        _ => {}
    }
}
