//! From a file's JSON to a document. What is understood is taken out, and the rest stays as it is.

use std::path::{Path, PathBuf};

use modoki_assets::{FileError, parse_json};
use modoki_ecs::{Guid, Record, Value, ValueError};

use super::identity::{Identities, stand_in};
use super::read_instance::{self, address, local_id};
use super::record::displace;
use super::stream::Streamed;
use super::{Address, Document, Entry, Id, Kind, Parent, migrate};
use crate::attributes::ATTRIBUTES;
use crate::{Finding, MAX_ENTITIES, SceneFormat};

impl Document {
    /// With no `expected` kind, the content tells. A scene with no `id` runs under `stand_in`.
    pub(crate) fn parse(
        path: &Path,
        bytes: &[u8],
        expected: Option<Kind>,
        stand_in: Option<Guid>,
    ) -> Result<Self, FileError> {
        let streamed = parse_json::<Streamed>(path, bytes).ok();
        let read = match streamed.and_then(|streamed| streamed.confirmed(expected)) {
            Some(read) => Ok(read),
            None => read_whole(parse_json(path, bytes)?, expected),
        };
        read.and_then(|(keys, reader)| reader.finish(path, keys, stand_in))
            .map_err(|message| FileError::content(path, message))
    }
}

/// The way for a file whose version follows its entities, and for saying why one is refused.
fn read_whole(json: Value, expected: Option<Kind>) -> Result<(Record, Reader), String> {
    let Value::Record(mut keys) = json else {
        let kind = expected.map_or("scene or prefab", Kind::name);
        let expected = format_args!("a {kind}, which is a JSON object");
        return Err(ValueError::new(expected, &json).to_string());
    };
    let told = kind_told_by(&keys, keys.get("entities").and_then(|entries| entries.get("0")));
    let kind = expected.unwrap_or(told);
    if (kind, told) == (Kind::Scene, Kind::Prefab) {
        return Err("this is a prefab, not a scene".to_owned());
    }
    let (entries, format) = match (take_entries(&mut keys, kind), SceneFormat::of(&keys, kind)) {
        // A newer format may have another shape.
        (_, Err(refusal)) if keys.get("formatVersion").is_some() => return Err(refusal),
        (entries, format) => (entries?, format?),
    };
    let mut reader = Reader::new(kind, format);
    entries.into_iter().for_each(|entry| reader.push(entry));
    Ok((keys, reader))
}

/// `first` is the first of the file's entries. A saved scene's has a GUID, whatever else it has.
pub(super) fn kind_told_by(keys: &Record, first: Option<&Value>) -> Kind {
    let is_row = |entry: &Value| {
        let attributes = entry.get("traits").and_then(|traits| traits.get(ATTRIBUTES));
        let mut guids = [Some(entry), attributes].into_iter().filter_map(|it| it?.get("guid"));
        entry.get("localId").is_some() && guids.all(is_blank)
    };
    if keys.get("rootLocalId").is_some() || first.is_some_and(is_row) {
        Kind::Prefab
    } else {
        Kind::Scene
    }
}

fn take_entries(keys: &mut Record, kind: Kind) -> Result<Vec<Value>, String> {
    match keys.remove("entities") {
        Some(Value::List(entries)) => Ok(entries),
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

/// Takes a file's entries one by one.
pub(super) struct Reader {
    pub(super) document: Document,
    identities: Identities,
    position: u32,
    /// Why the file cannot load. No more entries are taken after it.
    pub(super) refusal: Option<String>,
}

impl Reader {
    pub(super) fn new(kind: Kind, format: SceneFormat) -> Self {
        let mut document = Document::new(kind, PathBuf::new());
        document.format = format;
        document.has_old_aim = kind == Kind::Scene && format.predates(10);
        Self { document, identities: Identities::default(), position: 0, refusal: None }
    }

    pub(super) fn push(&mut self, entry: Value) {
        let position = self.position;
        self.position += 1;
        match entry {
            _ if self.refusal.is_some() => {}
            Value::Record(mut keys) => {
                migrate::entry(&mut keys, self.document.format, self.document.kind);
                self.refusal = self.entry(keys, position, None).err();
            }
            other => {
                let error = ValueError::new("an object", &other);
                self.refusal = Some(format!("entities[{position}]: {error}"));
            }
        }
    }

    /// `keys` are those of the file's top level.
    fn finish(
        self,
        path: &Path,
        mut keys: Record,
        stand_in: Option<Guid>,
    ) -> Result<Document, String> {
        let Self { mut document, identities, refusal, .. } = self;
        refusal.map_or(Ok(()), Err)?;
        keys.remove(if document.format.is_native() { "formatVersion" } else { "version" });
        (document.path, document.keys) = (path.to_owned(), keys);
        identities.settle(&mut document, stand_in);
        if document.kind == Kind::Prefab {
            choose_root(&mut document)?;
        }
        Ok(document)
    }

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
        if at == MAX_ENTITIES {
            return Err(format!("it has more entities than the limit of {MAX_ENTITIES}"));
        }
        let mut entry = Entry::new(Id::Local(0));
        entry.traits = take_traits(&mut keys);
        let number = keys.get("id").and_then(Value::as_integer).filter(|_| kind == Kind::Scene);
        let added = read_instance::take(&mut keys, &mut entry, number, (kind, format));
        if let Some(number) = number {
            // In our files it is the author's own, unless a `parentId` turns out to use it.
            if !format.is_native() {
                keys.remove("id");
            }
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
        (entry.id, entry.is_unidentified) = (id.unwrap_or(entry.id), id.is_none());
        self.document.sort_orders.push(entry.attributes().sort_order);
        self.document.entries.push(entry);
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
