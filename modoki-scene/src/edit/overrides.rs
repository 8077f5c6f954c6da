//! Picks out differences between an instance and its prefab, to drop them or to apply them.

use modoki_ecs::{Record, Registry, Value};

use super::EditErrorKind::Refused;
use super::fields::Place;
use super::find::{Finder, describe};
use super::structure::remove_nodes;
use super::{EditError, Overrides, Plan, Target};
use crate::attributes::ATTRIBUTES;
use crate::collections::HashSet;
use crate::document::record::overlay;
use crate::document::{Address, Entry, MemberEdit};
use crate::expand::Expansion;
use crate::save::respell_entry;

pub(super) struct Picked {
    /// The node of the instance's root.
    pub(super) root: usize,
    /// The instance's entry, less what was picked.
    pub(super) rest: Entry,
    /// What was picked, by the node of each member.
    pub(super) edits: Vec<(usize, MemberEdit)>,
    /// The entities that the scene has put directly under the members.
    pub(super) additions: Vec<usize>,
}

pub(super) fn revert(
    expansion: &Expansion<'_>,
    target: &Target,
    which: &Overrides,
    registry: &Registry,
) -> Result<Plan, EditError> {
    let node = Finder::new(expansion).find_even_if_removed(target)?;
    let Picked { root, mut rest, additions, .. } = pick(expansion, node, which, registry)?;
    if let Some(instance) =
        rest.instance.as_mut().filter(|_| node == root && *which == Overrides::All)
    {
        // Overrides of members that are gone cannot be named, and this is how they are dropped.
        let is_known = !expansion.frames_of(root).any(|frame| frame.is_stand_in);
        instance.edits.retain(|address, _| !is_known || expansion.member(root, address).is_some());
    }
    let mut plan = remove_nodes(expansion, &additions);
    plan.put.push(rest);
    Ok(plan)
}

pub(super) fn pick(
    expansion: &Expansion<'_>,
    node: usize,
    which: &Overrides,
    registry: &Registry,
) -> Result<Picked, EditError> {
    let member = match which {
        Overrides::Addition => expansion.parents[node].filter(|_| expansion.is_entry(node)),
        _ => Some(node),
    };
    let Some(member) = member.filter(|&member| expansion.entry_of(member).instance.is_some())
    else {
        let what = if *which == Overrides::Addition { "an addition to" } else { "a member of" };
        let entity = describe(expansion, node);
        return Err(Refused.because(format_args!("{entity} is not {what} a prefab instance")));
    };
    let root = expansion.nodes[member].entry;
    let mut rest = expansion.entry_of(root).clone();
    respell_entry(&mut rest, registry);
    let mut picked = Picked { root, rest, edits: Vec::new(), additions: Vec::new() };
    if *which == Overrides::Addition {
        picked.additions.push(node);
        return Ok(picked);
    }

    let mut scope = HashSet::from_iter([node]);
    if *which == Overrides::All {
        let is_member = |node: usize| expansion.nodes[node].entry == root;
        let members = match node == root {
            true => (0..expansion.nodes.len()).filter(|&node| is_member(node)).collect(),
            false => expansion.families.depth_first(&[node], is_member),
        };
        let children = members.iter().flat_map(|&it| expansion.families.children(Some(it)));
        picked.additions.extend(children.filter(|&&it| !is_member(it) && expansion.is_entry(it)));
        scope.extend(members);
    }
    // The entry's own components are overrides of its root, under all the others.
    let mut own =
        MemberEdit { traits: std::mem::take(&mut picked.rest.traits), ..MemberEdit::default() };
    if scope.contains(&root) {
        picked.edits.push((root, split_off(&mut own, which, true, registry)));
    }
    picked.rest.traits = own.traits;
    if let Some(instance) = &mut picked.rest.instance {
        let addresses: Vec<Address> = instance.edits.keys().cloned().collect();
        for address in addresses {
            if let Some(member) = expansion.member(root, &address).filter(|it| scope.contains(it)) {
                instance.edit(&address, |edit| {
                    picked.edits.push((member, split_off(edit, which, member == root, registry)));
                    let inherited = Place::of(expansion, member, registry);
                    edit.traits.retain(|name, it| !(is_bare(it) && inherited.has(name)));
                });
            }
        }
    }
    Ok(picked)
}

/// An override with no fields only says that the component is there.
fn is_bare(component: &Value) -> bool {
    component.as_record().is_some_and(Record::is_empty)
}

fn split_off(
    edit: &mut MemberEdit,
    which: &Overrides,
    is_root: bool,
    registry: &Registry,
) -> MemberEdit {
    let mut taken = MemberEdit::default();
    let present = |name: &str| registry.get(name).map_or(name, |info| info.name()).to_owned();
    match which {
        Overrides::All => {
            taken = std::mem::take(edit);
            for name in [ATTRIBUTES, "Transform"].into_iter().filter(|_| is_root) {
                taken
                    .traits
                    .remove(name)
                    .into_iter()
                    .for_each(|it| _ = edit.traits.insert(name, it));
            }
            taken.is_removed &= !is_root;
        }
        Overrides::Component(name) => {
            let name = present(name);
            taken.removed_traits.extend(edit.removed_traits.take(&name));
            edit.traits
                .remove(&name)
                .into_iter()
                .for_each(|it| _ = taken.traits.insert(name.clone(), it));
        }
        Overrides::Field(name, field) => {
            let name = present(name);
            let field =
                registry.get(&name).and_then(|it| it.field(field)).map_or(&**field, |it| it.name);
            if let Some(Value::Record(fields)) = edit.traits.get_mut(&name)
                && let Some(value) = fields.remove(field)
            {
                overlay(
                    &mut taken.traits,
                    &name,
                    &Record::from_iter([(field.to_owned(), value)]).into(),
                );
            }
        }
        Overrides::Addition => {}
    }
    taken
}
