//! Setting and removing components.

use modoki_ecs::{Record, Registry};

use super::EditErrorKind::Refused;
use super::find::Finder;
use super::request::Request;
use super::{Edit, EditError, Editor, Target, validate};
use crate::Context;
use crate::attributes::ATTRIBUTES;
use crate::document::record::overlay;
use crate::document::{Address, Document, Entry, Id, MemberEdit};
use crate::expand::Expansion;
use crate::save::{respell_entry, respelled};

/// Where an entity's components are stored. It outlasts edits that only change components.
#[derive(Clone)]
pub(super) struct Place {
    id: Id,
    /// Down to its innermost row. Empty for a plain entity.
    address: Address,
    /// The length of its shortest address, which is 0 for an instance's root.
    depth: usize,
    /// The components that it has from its prefab.
    inherited: Record,
}

impl Request {
    /// The target of an edit after which every target means what it did before.
    pub(super) fn steady_target(&self) -> Option<&Target> {
        match self {
            Self::Set { component, fields, .. }
                if component == ATTRIBUTES && fields.get("name").is_some() =>
            {
                None
            }
            Self::Set { entity, .. } | Self::RemoveComponent { entity, .. } => Some(entity),
            _ => None,
        }
    }
}

impl Editor<'_> {
    /// `ahead` are the edits from this one on. If the scene must be expanded, their targets are
    /// found too.
    pub(super) fn place(&mut self, target: &Target, ahead: &[Edit]) -> Result<Place, EditError> {
        let (registry, prefabs) = (self.context.registry, self.context.prefabs);
        if let Target::Guid(guid) = target
            && let Some(entry) = self.document.get(Id::Guid(*guid))
        {
            return Place::of_entry(entry, self.context);
        }
        if let Some(place) = self.places.get(target) {
            return Ok(place.clone());
        }
        let expansion = Expansion::of_scene(self.document, prefabs)?;
        let mut finder = Finder::new(&expansion);
        let place = Place::of(&expansion, finder.find(target)?, registry);
        for next in ahead.iter().map_while(|edit| edit.0.steady_target()) {
            // Its own turn will report what is not found.
            let Ok(node) = finder.find(next) else { break };
            self.places.insert(next.clone(), Place::of(&expansion, node, registry));
        }
        Ok(place)
    }
}

impl Place {
    pub(super) fn of(expansion: &Expansion<'_>, node: usize, registry: &Registry) -> Self {
        let mut inherited = Record::new();
        for layer in expansion.layers(node).filter(|layer| !layer.is_own) {
            let present = respelled(layer.traits, registry);
            present.iter().for_each(|(name, fields)| overlay(&mut inherited, name, fields));
            inherited.retain(|name, _| !layer.removes(name, registry));
        }
        let (id, depth) = (expansion.entry_of(node).id, expansion.nodes[node].depth.into());
        Self { id, address: expansion.address(node), depth, inherited }
    }

    /// It expands no more than the entry.
    pub(super) fn of_entry(entry: &Entry, context: Context<'_>) -> Result<Self, EditError> {
        if entry.instance.is_none() {
            return Ok(Self {
                id: entry.id,
                address: Address::new(),
                depth: 0,
                inherited: Record::new(),
            });
        }
        let alone = Document::of_entry(entry.clone());
        Ok(Self::of(&Expansion::of_scene(&alone, context.prefabs)?, 0, context.registry))
    }

    /// The entry, with the fields set.
    pub(super) fn set(
        &self,
        document: &Document,
        name: &str,
        fields: &Record,
        registry: &Registry,
    ) -> Result<Entry, EditError> {
        let mut entry = self.entry(document, registry);
        self.check(&entry, name, fields, registry)?;
        self.write(&mut entry, name, fields, registry);
        Ok(entry)
    }

    pub(super) fn check(
        &self,
        entry: &Entry,
        name: &str,
        fields: &Record,
        registry: &Registry,
    ) -> Result<(), EditError> {
        let mut present = Record::new();
        let own = entry.trait_sets().filter(|(address, _)| self.answers_to(address));
        for written in own.map(|(_, it)| it).chain([&self.inherited]).filter_map(|it| it.get(name))
        {
            overlay(&mut present, name, written);
        }
        validate::component(name, fields, present.get(name), registry)
    }

    pub(super) fn write(
        &self,
        entry: &mut Entry,
        name: &str,
        fields: &Record,
        registry: &Registry,
    ) {
        if name == ATTRIBUTES && self.depth == 0 {
            fields.iter().for_each(|(key, it)| entry.set_attribute(key, it.clone(), &self.address));
        } else {
            let traits =
                respelled(&Record::from_iter([(name.to_owned(), fields.clone())]), registry);
            for (name, fields) in traits.iter() {
                let is_there = self.has(name);
                self.each_edit(entry, |edit| _ = edit.removed_traits.remove(name));
                // An override with no fields would only say that the component is there.
                if !is_there || fields.as_record().is_some_and(|fields| !fields.is_empty()) {
                    entry.set_fields(&self.address, name, fields);
                }
            }
        }
        respell_entry(entry, registry);
    }

    /// The entry, without the component.
    pub(super) fn remove(
        &self,
        document: &Document,
        name: &str,
        registry: &Registry,
    ) -> Result<Entry, EditError> {
        if matches!(name, ATTRIBUTES | "Transform") {
            return Err(Refused.because(format_args!("`{name}` cannot be removed")));
        }
        let mut entry = self.entry(document, registry);
        let unknown = registry.find(name).err().map(|error| (error, entry.clone()));
        self.erase(&mut entry, name, registry);
        match unknown {
            Some((error, before)) if before == entry => Err(Refused.because(error)),
            _ => Ok(entry),
        }
    }

    pub(super) fn erase(&self, entry: &mut Entry, name: &str, registry: &Registry) {
        let name = registry.get(name).map_or(name, |info| info.name());
        if self.depth == 0 {
            entry.traits.remove(name);
        }
        self.each_edit(entry, |edit| _ = edit.traits.remove(name));
        if let Some(instance) = entry.instance.as_mut().filter(|_| self.has(name)) {
            instance.edit(&self.address, |edit| _ = edit.removed_traits.insert(name.to_owned()));
        }
    }

    /// A copy of the entry in which everything has its present name.
    pub(super) fn entry(&self, document: &Document, registry: &Registry) -> Entry {
        let mut entry = document.get(self.id).expect("a place is of an entry").clone();
        respell_entry(&mut entry, registry);
        entry
    }

    /// Whether its prefab gives it the component.
    pub(super) fn has(&self, name: &str) -> bool {
        name == ATTRIBUTES || self.inherited.get(name).is_some()
    }

    fn answers_to(&self, address: &[u32]) -> bool {
        address.len() >= self.depth && self.address.starts_with(address)
    }

    fn each_edit(&self, entry: &mut Entry, change: impl Fn(&mut MemberEdit)) {
        if let Some(instance) = &mut entry.instance {
            (self.depth.max(1)..=self.address.len())
                .for_each(|end| instance.edit(&self.address[..end], &change));
        }
    }
}
