//! A read-only view of a scene, for tools.

use std::fmt;

use modoki_ecs::{Guid, Record, Registry};

use crate::attributes::ATTRIBUTES;
use crate::document::record::overlay;
use crate::expand::Expansion;
use crate::save::respelled;

/// The entities of a [`Scene`](crate::Scene), with its prefab instances expanded.
pub struct Outline<'a> {
    expansion: Expansion<'a>,
    registry: &'a Registry,
}

/// One entity of an [`Outline`].
#[derive(Clone, Copy)]
pub struct SceneEntity<'a> {
    outline: &'a Outline<'a>,
    node: usize,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(expansion: Expansion<'a>, registry: &'a Registry) -> Self {
        Self { expansion, registry }
    }

    /// Every entity that is spawned: depth first, with siblings in order.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = SceneEntity<'_>> {
        self.expansion.order.iter().map(|&node| SceneEntity { outline: self, node })
    }

    /// The entity with this GUID, if it is spawned.
    pub fn get(&self, guid: Guid) -> Option<SceneEntity<'_>> {
        self.expansion.find_present(guid).map(|node| SceneEntity { outline: self, node })
    }
}

impl<'a> SceneEntity<'a> {
    /// Its GUID. That of a member is derived, as is one that the file leaves out or repeats.
    pub fn guid(self) -> Guid {
        self.expansion().nodes[self.node].guid
    }

    /// Its name, which may be empty.
    pub fn name(self) -> &'a str {
        self.expansion().attributes(self.node).name
    }

    /// The entity that it is spawned under.
    pub fn parent(self) -> Option<Self> {
        self.expansion().parents[self.node].map(|node| Self { node, ..self })
    }

    /// Its components as files spell them, known or not, with every override applied. A field that
    /// has its default may be left out. `EntityAttributes` is one, less the GUID and the parent.
    pub fn components(self) -> Record {
        self.expansion().flatten(self.node, self.outline.registry)
    }

    /// The root of the instance in the scene that it is a member of. A root is a member too.
    pub fn instance(self) -> Option<Self> {
        let node = &self.expansion().nodes[self.node];
        node.frame.map(|_| Self { node: node.entry, ..self })
    }

    /// The prefab that it is the root of an instance of, nested or not, loaded or not.
    pub fn prefab(self) -> Option<Guid> {
        self.expansion().nodes[self.node].placed.instance.as_ref()?.prefab
    }

    /// The fields of this member that the scene overrides, by component.
    pub fn overrides(self) -> Record {
        let mut traits = Record::new();
        let layers = self.expansion().layers(self.node).filter(|_| self.instance().is_some());
        for layer in layers.filter(|layer| layer.is_own) {
            let present = respelled(layer.traits, self.outline.registry);
            present.iter().for_each(|(name, fields)| overlay(&mut traits, name, fields));
        }
        traits
    }

    /// The components that the scene removes from this member.
    pub fn removed_components(self) -> impl Iterator<Item = &'a str> {
        let own = self.expansion().layers(self.node).filter(|layer| layer.is_own);
        own.flat_map(|layer| layer.removed).map(String::as_str).filter(|name| *name != ATTRIBUTES)
    }

    /// The children of this member that the scene removes. They can be reverted or applied.
    pub fn removed_children(self) -> impl Iterator<Item = Self> {
        let expansion = self.expansion();
        let children = expansion.families.children(Some(self.node)).iter().copied();
        children
            .filter(|&node| expansion.is_removed_here(node))
            .map(move |node| Self { node, ..self })
    }

    fn expansion(self) -> &'a Expansion<'a> {
        &self.outline.expansion
    }
}

impl fmt::Debug for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entities()).finish()
    }
}

impl fmt::Debug for SceneEntity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SceneEntity").field(&self.name()).field(&self.guid()).finish()
    }
}
