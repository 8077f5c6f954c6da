//! A document with its prefab instances unfolded into a tree of nodes.
//!
//! No component is copied: a node lists the layers that its components come from, from its row in
//! the innermost prefab out to the document's own overrides. Spawning, checking, saving and editing
//! all read this one structure, so they cannot disagree on what a file means.

mod budget;
mod light_aim;
mod link;
mod members;
mod unfold;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use modoki_assets::FileError;
use modoki_ecs::{Guid, Record, Registry, Value};

pub(crate) use self::budget::Budget;
pub(crate) use self::light_aim::{TRANSFORM_FIELDS, changed_fields, read_transform};
pub(crate) use self::link::Fault;
use crate::attributes::{ATTRIBUTES, Attributes};
use crate::collections::HashMap;
use crate::document::record::overlay;
use crate::document::{Document, Entry, Id, Kind};
use crate::prefab::Anchor;
use crate::save::respelled;
use crate::tree::Families;
use crate::{Prefab, Prefabs};

pub(crate) struct Expansion<'a> {
    pub(crate) document: &'a Document,
    /// The document's own entries first, at their own indices.
    pub(crate) nodes: Vec<Node<'a>>,
    pub(crate) parents: Vec<Option<usize>>,
    pub(crate) families: Families,
    /// The nodes that are not removed: depth first, with siblings in order.
    pub(crate) order: Vec<usize>,
    pub(crate) frames: Vec<Frame<'a>>,
    layers: Vec<Layer<'a>>,
    /// The nodes whose GUIDs are not in the document's own index.
    members: HashMap<Guid, usize>,
    /// Why entries of the document are not where the file puts them.
    pub(crate) faults: Vec<(usize, Fault)>,
    /// Fields that migration lays over a node's components.
    pub(crate) migrated: BTreeMap<usize, Record>,
    pub(crate) budget: Budget,
}

pub(crate) struct Node<'a> {
    pub(crate) guid: Guid,
    /// The index of the document's entry that it is, or is a member of.
    pub(crate) entry: usize,
    /// The outermost entry or row that it stands for, which places it among its siblings.
    pub(crate) placed: &'a Entry,
    /// The innermost, which gives it its components.
    pub(crate) source: &'a Entry,
    /// The instance that `source` is a row of.
    pub(crate) frame: Option<usize>,
    layers: Range<u32>,
    /// How many instances `placed` is inside, not counting a prefab that is the document.
    pub(crate) depth: u8,
    /// An edit removes it, or an ancestor.
    pub(crate) is_removed: bool,
}

/// One instance of a prefab, nested or not.
pub(crate) struct Frame<'a> {
    pub(crate) prefab: &'a Prefab,
    /// The prefab's GUID, if the entry gives a valid one.
    pub(crate) source: Option<Guid>,
    /// The prefab is missing or contains itself, so `prefab` is a bare root.
    pub(crate) is_stand_in: bool,
    /// The entry or row that makes it, unless it is the document.
    pub(crate) made_by: Option<&'a Entry>,
    pub(crate) outer: Option<usize>,
    /// The node of its root.
    pub(crate) root: usize,
    /// Where the nodes of its other rows start.
    first_member: usize,
    pub(crate) stem: Guid,
}

/// What one entry or override does to a node's components.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub(crate) traits: &'a Record,
    pub(crate) removed: &'a BTreeSet<String>,
    /// It comes from the entry of the document, rather than from a prefab that that uses.
    pub(crate) is_own: bool,
}

static NO_NAMES: BTreeSet<String> = BTreeSet::new();

impl<'a> Layer<'a> {
    fn of(traits: &'a Record, is_own: bool) -> Self {
        Self { traits, removed: &NO_NAMES, is_own }
    }

    /// Whether it removes the component with this present name.
    pub(crate) fn removes(self, name: &str, registry: &Registry) -> bool {
        let former = || registry.get(name).map_or(&[][..], |info| info.former_names());
        !self.removed.is_empty()
            && (self.removed.contains(name) || former().iter().any(|it| self.removed.contains(*it)))
    }

    /// All that it sets but `EntityAttributes`.
    pub(crate) fn components(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.traits.iter().filter(|(name, _)| *name != ATTRIBUTES)
    }
}

impl Frame<'_> {
    /// The node of a row of its prefab.
    pub(crate) fn node(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(self.root, |after_root| self.first_member + after_root)
    }
}

impl<'a> Expansion<'a> {
    pub(crate) fn of_scene(
        document: &'a Document,
        prefabs: &'a Prefabs,
    ) -> Result<Self, FileError> {
        debug_assert_eq!(document.kind, Kind::Scene);
        let budget = Budget::of(document, None, prefabs)?;
        let mut expansion = unfold::scene(document, prefabs, budget).link();
        if document.has_old_aim {
            light_aim::migrate(&mut expansion);
        }
        Ok(expansion)
    }

    /// One instance of `prefab`, whose GUIDs grow from `anchor`.
    pub(crate) fn of_prefab(
        prefab: &'a Prefab,
        anchor: Anchor,
        prefabs: &'a Prefabs,
    ) -> Result<Self, FileError> {
        let budget = Budget::of(prefab.document(), prefab.guid(), prefabs)?;
        Ok(unfold::prefab(prefab, anchor, prefabs, budget).link())
    }

    /// The node with this GUID, removed or not.
    pub(crate) fn find(&self, guid: Guid) -> Option<usize> {
        self.document.index_of(Id::Guid(guid)).or_else(|| self.members.get(&guid).copied())
    }

    /// The node with this GUID, if it is spawned.
    pub(crate) fn find_present(&self, guid: Guid) -> Option<usize> {
        self.find(guid).filter(|&node| !self.nodes[node].is_removed)
    }

    /// Whether the node is an entry of the document, rather than only a member of one.
    pub(crate) fn is_entry(&self, node: usize) -> bool {
        self.nodes[node].entry == node
    }

    /// The document's entry that the node is, or is a member of.
    pub(crate) fn entry_of(&self, node: usize) -> &'a Entry {
        &self.document.entries()[self.nodes[node].entry]
    }

    /// From the weakest to the strongest.
    pub(crate) fn layers(&self, node: usize) -> impl Iterator<Item = Layer<'_>> {
        let migrated = self.migrated.get(&node).map(|traits| Layer::of(traits, true));
        self.nodes[node].layers(&self.layers).chain(migrated)
    }

    pub(crate) fn attributes(&self, node: usize) -> Attributes<'a> {
        self.nodes[node].attributes(&self.layers, &self.frames)
    }

    /// One component of the node, with every override applied.
    pub(crate) fn component(&self, node: usize, name: &str) -> Option<Value> {
        let mut traits = Record::new();
        for layer in self.layers(node) {
            let over = layer.components().find(|(key, _)| *key == name);
            over.into_iter().for_each(|(_, over)| overlay(&mut traits, name, over));
            traits.retain(|name, _| !layer.removed.contains(name));
        }
        traits.remove(name)
    }

    /// The node's components with every override applied, and with GUIDs in place of tokens.
    pub(crate) fn flatten(&self, node: usize, registry: &Registry) -> Record {
        let mut traits = Record::new();
        for layer in self.layers(node) {
            let present = respelled(layer.traits, registry);
            if traits.is_empty() {
                traits = present;
            } else {
                present.iter().for_each(|(name, over)| overlay(&mut traits, name, over));
            }
            traits.retain(|name, _| name == ATTRIBUTES || !layer.removes(name, registry));
        }
        for (_, component) in traits.iter_mut().filter(|(name, _)| *name != ATTRIBUTES) {
            if let Some(resolved) = self.with_references_resolved(node, component) {
                *component = resolved;
            }
        }
        traits
    }
}

impl<'a> Node<'a> {
    fn layers<'s>(&'s self, all: &'s [Layer<'a>]) -> impl Iterator<Item = Layer<'a>> + use<'s, 'a> {
        let is_own = self.depth == 0 && std::ptr::eq(self.source, self.placed);
        let above = &all[self.layers.start as usize..self.layers.end as usize];
        std::iter::once(Layer::of(&self.source.traits, is_own)).chain(above.iter().copied())
    }

    fn attributes(&self, layers: &[Layer<'a>], frames: &[Frame<'a>]) -> Attributes<'a> {
        let mut attributes = Attributes::of(self.layers(layers).map(|layer| layer.traits));
        if attributes.name.is_empty() && self.frame.is_some_and(|at| frames[at].is_stand_in) {
            attributes.name = self.placed.label().unwrap_or_default();
        }
        attributes
    }
}
