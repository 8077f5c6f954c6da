//! Adding, removing and moving entities.

use std::collections::BTreeMap;

use modoki_ecs::{Guid, Record, Value};
use modoki_transform::glam::DAffine3;

use super::EditErrorKind::{Invalid, NotFound, Refused};
use super::fields::Place;
use super::find::{Finder, below, describe};
use super::{EditError, Editor, Plan, Target, validate};
use crate::Finding;
use crate::attributes::ATTRIBUTES;
use crate::collections::{HashMap, HashSet};
use crate::document::record::any_text;
use crate::document::{Entry, Id, Instance, Parent};
use crate::expand::{Expansion, changed_fields, read_transform};

impl Editor<'_> {
    pub(super) fn add(
        &mut self,
        prefab: Option<Guid>,
        parent: Option<&Target>,
        components: &Record,
        new_guid: &mut dyn FnMut() -> Guid,
    ) -> Result<Plan, EditError> {
        if let Some(prefab) = prefab.filter(|&guid| self.context.prefabs.get(guid).is_none()) {
            return Err(NotFound.because(format_args!("no prefab has the GUID {prefab}")));
        }
        let mut components = components.clone();
        let guid = match components.get_mut(ATTRIBUTES) {
            Some(Value::Record(attributes)) => attributes.remove("guid"),
            _ => None,
        };
        let guid = match guid.filter(|guid| guid.as_str() != Some("")) {
            Some(given) => self.free_guid(&given)?,
            None => new_guid(),
        };
        let (parent, sort_order) = self.end_of_family(parent)?;

        let mut entry =
            Entry { parent, instance: prefab.map(Instance::of), ..Entry::new(Id::Guid(guid)) };
        entry.attributes_mut().insert("sortOrder", sort_order);
        let (place, registry) = (Place::of_entry(&entry, self.context)?, self.context.registry);
        place.write(&mut entry, ATTRIBUTES, &Record::new(), registry);
        for (name, written) in components.iter() {
            let fields = validate::fields_of(name, written)?;
            place.check(&entry, name, &fields, registry)?;
            place.write(&mut entry, name, &fields, registry);
        }
        let family = entry.parent.as_ref().filter(|it| it.member.is_empty()).map(|it| it.id);
        if entry.parent.is_none() || family.is_some() {
            let own = entry.attributes().sort_order;
            self.next_orders.insert(family, sort_order.max(own.floor() + 1.0));
        }
        if prefab.is_none() {
            self.next_orders.insert(Some(entry.id), 0.0);
        }
        Ok(Plan { created: vec![guid], ..Plan::put(entry) })
    }

    fn free_guid(&self, given: &Value) -> Result<Guid, EditError> {
        let guid = given.as_str().and_then(|text| text.parse().ok());
        let guid = guid.ok_or_else(|| Invalid.because(format_args!("{given} is not a GUID")))?;
        match self.document.get(Id::Guid(guid)) {
            Some(_) => Err(Refused.because(format_args!("an entity has the GUID {guid} already"))),
            None => Ok(guid),
        }
    }

    /// The parent as an entry names it, and the sort order that puts a child last.
    fn end_of_family(&self, parent: Option<&Target>) -> Result<(Option<Parent>, f64), EditError> {
        let id = match parent {
            Some(Target::Guid(guid)) => Some(Some(Id::Guid(*guid))),
            Some(Target::Name(_)) => None,
            None => Some(None),
        };
        if let Some((id, order)) = id.and_then(|id| Some((id, *self.next_orders.get(&id)?))) {
            return Ok((id.map(Parent::entry), order));
        }
        let expansion = self.expand()?;
        let node = parent.map(|parent| Finder::new(&expansion).find(parent)).transpose()?;
        Ok((node.map(|node| expansion.as_parent(node)), next_order(&expansion, node)))
    }
}

/// The sort order that comes after all the children of `parent`.
pub(super) fn next_order(expansion: &Expansion<'_>, parent: Option<usize>) -> f64 {
    let last = expansion.families.children(parent).last();
    last.map_or(0.0, |&last| expansion.attributes(last).sort_order.floor() + 1.0)
}

pub(super) fn remove(expansion: &Expansion<'_>, targets: &[Target]) -> Result<Plan, EditError> {
    let tops = Finder::new(expansion).tops(targets)?;
    Ok(remove_nodes(expansion, &tops))
}

pub(super) fn remove_nodes(expansion: &Expansion<'_>, tops: &[usize]) -> Plan {
    let gone = below(expansion, tops);
    let guids: HashSet<Guid> = gone.iter().map(|&node| expansion.nodes[node].guid).collect();
    let is_gone = |node: usize| guids.contains(&expansion.nodes[node].guid);
    let mut instances: BTreeMap<usize, Entry> = BTreeMap::new();
    for &member in tops.iter().filter(|&&node| !is_gone(expansion.nodes[node].entry)) {
        let entry = instances.entry(expansion.nodes[member].entry);
        if let Some(instance) =
            &mut entry.or_insert_with(|| expansion.entry_of(member).clone()).instance
        {
            instance.edit(&expansion.as_parent(member).member, |edit| edit.is_removed = true);
        }
    }

    let mut warnings = Vec::new();
    for (at, entry) in
        expansion.document.entries().iter().enumerate().filter(|(at, _)| !is_gone(*at))
    {
        for (member, traits) in entry.trait_sets() {
            let is_lost = |text: &str| text.parse().is_ok_and(|guid| guids.contains(&guid));
            let components = traits.iter().filter_map(|(name, it)| Some((name, it.as_record()?)));
            let fields =
                components.flat_map(|(name, it)| it.iter().map(move |field| (name, field)));
            for (name, (key, _)) in
                fields.filter(|(_, (_, it))| any_text(it, &mut |it| is_lost(it)))
            {
                if expansion.member(at, member).is_some_and(|holder| !is_gone(holder)) {
                    let problem =
                        format!("`{name}.{key}` refers to an entity that has been removed");
                    let remedy = "choose another entity, or clear the field";
                    let finding = Finding::warning(&expansion.document.path, problem, remedy);
                    warnings.push(
                        finding.about_member(entry, member).in_field(format!("{name}.{key}")),
                    );
                }
            }
        }
    }
    let entries = gone.into_iter().filter(|&node| expansion.is_entry(node));
    let take = entries.map(|node| expansion.entry_of(node).id).collect();
    Plan { take, put: instances.into_values().collect(), warnings, ..Plan::default() }
}

pub(super) fn reparent(
    expansion: &Expansion<'_>,
    targets: &[Target],
    parent: Option<&Target>,
    keeps_pose: bool,
) -> Result<Plan, EditError> {
    let mut finder = Finder::new(expansion);
    let (tops, parent) = (finder.tops(targets)?, parent.map(|it| finder.find(it)).transpose()?);
    let ancestors = std::iter::successors(parent, |&node| expansion.parents[node]);
    // A member goes wherever its instance does, even one that is beside the root.
    let above: HashSet<usize> = ancestors.map(|node| expansion.nodes[node].entry).collect();
    let (mut plan, mut sort_order) = (Plan::default(), next_order(expansion, parent));
    let mut matrices = Matrices { expansion, known: HashMap::default() };
    for node in tops {
        let refused = |why| Refused.because(format_args!("{} {why}", describe(expansion, node)));
        let mut entry = expansion.entry_of(node).clone();
        if expansion.parents[node] == parent && entry.parent.is_some() == parent.is_some() {
            continue;
        } else if !expansion.is_entry(node) {
            return Err(refused("is a member of a prefab; move it there, or detach the instance"));
        } else if above.contains(&node) {
            return Err(refused("would be its own ancestor"));
        }
        let root = expansion.address(node);
        entry.set_parent(parent.map(|parent| expansion.as_parent(parent)));
        entry.set_attribute("sortOrder", sort_order.into(), &root);
        sort_order += 1.0;
        if let Some(written) = expansion.component(node, "Transform").filter(|_| keeps_pose) {
            let (old, world) = (read_transform(&written), matrices.world(Some(node)));
            let mut new = old;
            new.set_from_world(&matrices.world(parent), &world)
                .map_err(|_| refused("cannot keep its pose under a parent whose scale is zero"))?;
            let changed = changed_fields(&old, &new);
            if !changed.is_empty() {
                entry.set_fields(&root, "Transform", &changed.into());
            }
        }
        plan.put.push(entry);
    }
    Ok(plan)
}

struct Matrices<'a> {
    expansion: &'a Expansion<'a>,
    known: HashMap<usize, DAffine3>,
}

impl Matrices<'_> {
    /// An entity without a `Transform` ends the chain.
    fn world(&mut self, mut next: Option<usize>) -> DAffine3 {
        let (mut chain, mut world) = (Vec::new(), DAffine3::IDENTITY);
        while let Some(node) = next {
            if let Some(known) = self.known.get(&node) {
                world = *known;
                break;
            }
            let Some(local) = self.expansion.component(node, "Transform") else { break };
            chain.push((node, read_transform(&local).matrix()));
            next = self.expansion.parents[node];
        }
        for (node, local) in chain.into_iter().rev() {
            world *= local;
            self.known.insert(node, world);
        }
        world
    }
}
