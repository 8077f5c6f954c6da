//! Gives every entry that is read an id of its own, and finds its parent.

use modoki_ecs::{Guid, Value};

use super::{Address, Document, Entry, Id, Kind, Parent};
use crate::Finding;
use crate::attributes::ATTRIBUTES;
use crate::collections::HashMap;

/// What cannot be settled until every entry has been read.
#[derive(Default)]
pub(super) struct Identities {
    /// Added nodes, with the index and the member of what they are written in.
    pub(super) nested: Vec<(usize, usize, Address)>,
    /// The numeric `id` of older scenes, with the entry that has it.
    pub(super) numbers: Vec<(i128, usize)>,
}

impl Identities {
    pub(super) fn settle(self, document: &mut Document, stand_in: Option<Guid>) {
        let seed = seed(document, stand_in);
        // Last, so that a derived id never takes one that the file gives.
        for (at, rank) in index_given_ids(document) {
            let position = document.entries[at].position.unwrap_or_default();
            let mut guid = Guid::derive(&match rank {
                0 => format!("{seed}|entity:{position}"),
                _ => format!("{seed}|entity:{position}+{rank}"),
            });
            let is_taken = |id| document.index.contains_key(&id);
            let id = match document.kind {
                Kind::Scene => {
                    while is_taken(Id::Guid(guid)) {
                        guid = Guid::derive(&guid.to_string());
                    }
                    Id::Guid(guid)
                }
                Kind::Prefab if rank == 0 && !is_taken(Id::Local(position + 1)) => {
                    Id::Local(position + 1)
                }
                Kind::Prefab => {
                    free_local_id(document.entries[at].alias().unwrap_or(guid), is_taken)
                }
            };
            document.entries[at].id = id;
            document.index.insert(id, at);
        }
        for (at, host, member) in self.nested {
            let id = document.entries[host].id;
            document.entries[at].set_parent(Some(Parent { id, member }));
        }
        // Of entries with one number, the first is found.
        let numbered: HashMap<_, _> = self.numbers.into_iter().rev().collect();
        for at in if numbered.is_empty() { 0..0 } else { 0..document.entries.len() } {
            let number = document.entries[at].attribute("parentId").and_then(Value::as_integer);
            if let Some(&parent) = number.and_then(|number| numbered.get(&number)) {
                let id = document.entries[parent].id;
                document.entries[parent].keys.remove("id");
                document.entries[at].set_parent(Some(Parent::entry(id)));
            }
        }
    }
}

/// Returns the entries that have no id, or one that is taken. Each has its rank among the nodes
/// that were added to one instance, which is 0 for the instance itself.
fn index_given_ids(document: &mut Document) -> Vec<(usize, usize)> {
    document.index.reserve(document.entries.len());
    let (mut unidentified, mut outermost) = (Vec::new(), 0);
    for at in 0..document.entries.len() {
        let entry = &document.entries[at];
        if entry.position != document.entries[outermost].position {
            outermost = at;
        }
        if !entry.is_unidentified {
            match *document.index.entry(entry.id).or_insert(at) {
                first if first == at => continue,
                first => {
                    document.repairs.push(duplicate(document, entry, &document.entries[first]))
                }
            }
            document.repeated_ids.insert(entry.id);
            document.entries[at].keys.remove("guid");
        }
        let entry = &mut document.entries[at];
        (entry.place, entry.is_unidentified) = (Some(at as u32), true);
        unidentified.push((at, at - outermost));
    }
    unidentified
}

fn duplicate(document: &Document, entry: &Entry, first: &Entry) -> Finding {
    let field = match document.kind {
        Kind::Scene => format!("{ATTRIBUTES}.guid"),
        Kind::Prefab => "localId".to_owned(),
    };
    let first = crate::EntityLabel::of(first);
    let problem = format!("`{field}`: {} is a duplicate: it is already that of {first}", entry.id);
    let remedy = "that one keeps it, and `modoki fmt` gives this one another";
    Finding::warning(&document.path, problem, remedy).about(entry).in_field(field)
}

/// What missing ids derive from. It must not depend on where the project is.
fn seed(document: &Document, stand_in: Option<Guid>) -> String {
    match (document.keys.get("id").and_then(Value::as_str), stand_in) {
        (Some(id), _) if !id.is_empty() => id.to_lowercase(),
        (_, Some(guid)) if document.kind == Kind::Scene => guid.to_string(),
        _ => document.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

/// A value that is no GUID always gives the same one, so children that name it still find it.
pub(crate) fn stand_in(value: &Value) -> Guid {
    value.as_str().map_or_else(|| Guid::derive(&value.to_string()), Guid::derive)
}

/// A `localId` of 31 bits that is not taken. It is as random as `guid` is.
pub(crate) fn free_local_id(mut guid: Guid, is_taken: impl Fn(Id) -> bool) -> Id {
    loop {
        let bits = guid.to_u128();
        let folded = (bits ^ bits >> 32 ^ bits >> 64 ^ bits >> 96) as u32 & i32::MAX as u32;
        if folded != 0 && !is_taken(Id::Local(folded)) {
            return Id::Local(folded);
        }
        guid = Guid::derive(&guid.to_string());
    }
}
