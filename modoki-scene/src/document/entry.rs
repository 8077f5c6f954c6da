use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use modoki_ecs::{Guid, Record, Value};

use super::record::{any_text, for_each_text, overlay, record_at};
use crate::attributes::{ATTRIBUTES, Attributes};

/// What identifies an entry in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Id {
    /// In a scene.
    Guid(Guid),
    /// In a prefab.
    Local(u32),
}

/// A member of an instance: the `localId` of each nested row on the way to it, and then its own.
pub(crate) type Address = Vec<u32>;

/// An entity of a scene or a row of a prefab. A node in an instance's `added` is one too, so
/// nothing but reading and writing needs to know that files nest those.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) id: Id,
    pub(crate) parent: Option<Parent>,
    /// Components by name, known or not. `EntityAttributes` is one, less a valid id and parent.
    pub(crate) traits: Record,
    pub(crate) instance: Option<Box<Instance>>,
    /// Every other key, and whatever part of a known one is malformed.
    pub(crate) keys: Record,
    /// Where it was read from in `entities`, for messages.
    pub(crate) position: Option<u32>,
    /// Breaks ties in `sortOrder` in place of the id: in the original's files, and for an entry
    /// that was written without an id.
    pub(crate) place: Option<u32>,
    /// The file gave it no id of its own, so it has a derived one.
    pub(crate) is_unidentified: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Parent {
    pub(crate) id: Id,
    /// The member of that instance. Empty for the entry itself.
    pub(crate) member: Address,
}

/// Which prefab an entry stands for, and how it differs from that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Instance {
    /// `None` if what the file gives is no GUID.
    pub(crate) prefab: Option<Guid>,
    pub(crate) edits: BTreeMap<Address, MemberEdit>,
    /// What its members' GUIDs grow from, in place of its own GUID. Only a nested instance of a
    /// prefab that is open as a scene has one, and it is never saved.
    pub(crate) stem: Option<Guid>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MemberEdit {
    /// Fields to set, by component. A component that the member lacks is added.
    pub(crate) traits: Record,
    pub(crate) removed_traits: BTreeSet<String>,
    pub(crate) is_removed: bool,
}

impl Entry {
    pub(crate) fn new(id: Id) -> Self {
        Self {
            id,
            parent: None,
            traits: Record::new(),
            instance: None,
            keys: Record::new(),
            position: None,
            place: None,
            is_unidentified: false,
        }
    }

    /// Its own attributes. An instance has those of its prefab's root too.
    pub(crate) fn attributes(&self) -> Attributes<'_> {
        Attributes::of([&self.traits])
    }

    pub(crate) fn attribute(&self, field: &str) -> Option<&Value> {
        self.traits.get(ATTRIBUTES)?.as_record()?.get(field)
    }

    pub(crate) fn attributes_mut(&mut self) -> &mut Record {
        record_at(&mut self.traits, ATTRIBUTES)
    }

    /// The entry's own `name` key, which is kept only where it differs from the real name.
    pub(crate) fn label(&self) -> Option<&str> {
        self.keys.get("name")?.as_str()
    }

    /// The GUID that a prefab's row was written with, by which other rows may refer to it.
    pub(crate) fn alias(&self) -> Option<Guid> {
        self.attribute("guid").or(self.keys.get("guid"))?.as_str()?.parse().ok()
    }

    /// The path that a prefab's row had before it was moved, which its GUIDs still derive from.
    pub(crate) fn pinned_path(&self) -> Option<&str> {
        self.keys.get("pinnedPath")?.as_str().filter(|path| !path.is_empty())
    }

    pub(crate) fn set_parent(&mut self, parent: Option<Parent>) {
        self.parent = parent;
        self.forget_attribute("parentId");
    }

    /// Gives a copy an identity of its own.
    pub(crate) fn set_id(&mut self, id: Id) {
        (self.id, self.position, self.is_unidentified) = (id, None, false);
        self.forget_attribute("guid");
        self.keys.retain(|key, _| !matches!(key, "guid" | "nodeGuid" | "pinnedPath"));
        if let Some(instance) = &mut self.instance {
            instance.stem = None;
        }
    }

    /// An instance's root takes its attributes from the entry, so no override may hide them.
    pub(crate) fn set_attribute(&mut self, field: &str, value: Value, root: &[u32]) {
        if field == "name" {
            self.keys.remove("name");
        }
        self.attributes_mut().insert(field.to_owned(), value);
        if let Some(instance) = &mut self.instance {
            for length in 1..=root.len() {
                instance.edit(&root[..length], |edit| _ = edit.forget_field(ATTRIBUTES, field));
            }
        }
    }

    /// Sets fields of a component: its own, or with an `address` those of a member.
    pub(crate) fn set_fields(&mut self, address: &[u32], component: &str, fields: &Value) {
        match &mut self.instance {
            Some(instance) => {
                instance.edit(address, |edit| overlay(&mut edit.traits, component, fields))
            }
            None => overlay(&mut self.traits, component, fields),
        }
    }

    pub(crate) fn forget_attribute(&mut self, field: &str) {
        if let Some(Value::Record(attributes)) = self.traits.get_mut(ATTRIBUTES) {
            attributes.remove(field);
        }
    }

    /// Its sets of components: its own, and those of its overrides with their addresses.
    pub(crate) fn trait_sets(&self) -> impl Iterator<Item = (&[u32], &Record)> {
        let edits = self.instance.iter().flat_map(|instance| &instance.edits);
        let overrides = edits.map(|(address, edit)| (&**address, &edit.traits));
        std::iter::once((&[][..], &self.traits)).chain(overrides)
    }

    pub(crate) fn trait_sets_mut(&mut self) -> impl Iterator<Item = (&[u32], &mut Record)> {
        let edits = self.instance.iter_mut().flat_map(|instance| &mut instance.edits);
        let overrides = edits.map(|(address, edit)| (&**address, &mut edit.traits));
        std::iter::once((&[][..], &mut self.traits)).chain(overrides)
    }

    /// Whether `test` holds for any string in its components.
    pub(crate) fn refers_to(&self, mut test: impl FnMut(&str) -> bool) -> bool {
        let mut components = self.trait_sets().flat_map(|(_, traits)| traits.iter());
        components.any(|(_, component)| any_text(component, &mut test))
    }

    /// Offers `replace` every string in its components that could refer to an entity, with the
    /// address of the override that it is in.
    pub(crate) fn replace_references(&mut self, replace: impl Fn(&[u32], &str) -> Option<String>) {
        for (address, traits) in self.trait_sets_mut() {
            for (_, component) in traits.iter_mut().filter(|(name, _)| *name != ATTRIBUTES) {
                for_each_text(component, &|text| replace(address, text));
            }
        }
    }
}

impl Instance {
    pub(crate) fn of(prefab: Guid) -> Box<Self> {
        Box::new(Self { prefab: Some(prefab), ..Self::default() })
    }

    /// Changes what is stored for a member. An edit that says nothing is not kept.
    pub(crate) fn edit(&mut self, address: &[u32], change: impl FnOnce(&mut MemberEdit)) {
        let mut edit = self.edits.remove(address).unwrap_or_default();
        change(&mut edit);
        if edit != MemberEdit::default() {
            self.edits.insert(address.to_vec(), edit);
        }
    }
}

impl MemberEdit {
    /// Forgets the component too, if that was its last field.
    pub(crate) fn forget_field(&mut self, component: &str, field: &str) -> Option<Value> {
        let Value::Record(fields) = self.traits.get_mut(component)? else { return None };
        let value = fields.remove(field)?;
        if fields.is_empty() {
            self.traits.remove(component);
        }
        Some(value)
    }
}

impl Parent {
    pub(crate) fn entry(id: Id) -> Self {
        Self { id, member: Address::new() }
    }
}

impl Id {
    pub(crate) fn guid(self) -> Option<Guid> {
        match self {
            Self::Guid(guid) => Some(guid),
            Self::Local(_) => None,
        }
    }

    pub(crate) fn local(self) -> Option<u32> {
        match self {
            Self::Local(id) => Some(id),
            Self::Guid(_) => None,
        }
    }

    pub(crate) fn to_u128(self) -> u128 {
        match self {
            Self::Guid(guid) => guid.to_u128(),
            Self::Local(id) => id.into(),
        }
    }

    pub(crate) fn to_value(self) -> Value {
        match self {
            Self::Guid(guid) => guid.to_string().into(),
            Self::Local(id) => id.into(),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guid(guid) => guid.fmt(f),
            Self::Local(id) => id.fmt(f),
        }
    }
}

/// An address as files spell it: `2.7`.
pub(crate) fn dotted(address: &[u32]) -> String {
    address.iter().map(u32::to_string).collect::<Vec<_>>().join(".")
}
