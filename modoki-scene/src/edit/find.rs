//! From targets to nodes.

use std::collections::BTreeMap;

use modoki_ecs::__private::{did_you_mean, nearest};

use super::EditErrorKind::{Ambiguous, NotFound};
use super::{EditError, Target};
use crate::collections::HashMap;
use crate::expand::Expansion;

/// Finds any number of targets with one pass over the names.
pub(super) struct Finder<'a> {
    expansion: &'a Expansion<'a>,
    /// The first node that has each name, and how many do.
    names: Option<HashMap<&'a str, (usize, usize)>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(expansion: &'a Expansion<'a>) -> Self {
        Self { expansion, names: None }
    }

    /// The node, which is spawned.
    pub(super) fn find(&mut self, target: &Target) -> Result<usize, EditError> {
        let expansion = self.expansion;
        let name = match target {
            Target::Name(name) => name,
            Target::Guid(guid) => {
                let missing = || NotFound.because(format_args!("no entity has the GUID {guid}"));
                return expansion.find_present(*guid).ok_or_else(missing);
            }
        };
        let names = self.names.get_or_insert_with(|| names(expansion));
        match names.get(&**name) {
            Some(&(node, 1)) => Ok(node),
            Some((_, count)) => Err(Ambiguous.because(format_args!(
                "{count} entities are named {name:?}; name one by its GUID"
            ))),
            None => {
                let all = expansion.order.iter().map(|&node| expansion.attributes(node).name);
                let hint = did_you_mean(nearest(name, all));
                Err(NotFound.because(format_args!("no entity is named {name:?}{hint}")))
            }
        }
    }

    /// Like [`find`](Self::find), but a GUID finds a member that has been removed too.
    pub(super) fn find_even_if_removed(&mut self, target: &Target) -> Result<usize, EditError> {
        match target {
            Target::Guid(guid) => self.expansion.find(*guid).map_or_else(|| self.find(target), Ok),
            Target::Name(_) => self.find(target),
        }
    }

    /// The nodes in tree order, less those that are below another of them.
    pub(super) fn tops(&mut self, targets: &[Target]) -> Result<Vec<usize>, EditError> {
        let expansion = self.expansion;
        let mut is_chosen = vec![false; expansion.nodes.len()];
        for target in targets {
            is_chosen[self.find(target)?] = true;
        }
        let mut tops = Vec::new();
        for &node in &expansion.order {
            if expansion.parents[node].is_some_and(|parent| is_chosen[parent]) {
                is_chosen[node] = true;
            } else if is_chosen[node] {
                tops.push(node);
            }
        }
        Ok(tops)
    }
}

fn names<'a>(expansion: &Expansion<'a>) -> HashMap<&'a str, (usize, usize)> {
    let (mut names, mut labels) = (HashMap::default(), BTreeMap::new());
    for &node in &expansion.order {
        names.entry(expansion.attributes(node).name).or_insert((node, 0)).1 += 1;
        if let Some(label) = expansion.entry_of(node).label().filter(|_| expansion.is_entry(node)) {
            labels.entry(label).or_insert((node, 0)).1 += 1;
        }
    }
    labels.into_iter().for_each(|(label, found)| _ = names.entry(label).or_insert(found));
    names.remove("");
    names
}

/// The nodes at and below `tops`, removed or not, parents first. An instance's root brings the
/// members that are beside it.
pub(super) fn below(expansion: &Expansion<'_>, tops: &[usize]) -> Vec<usize> {
    let mut is_in = vec![false; expansion.nodes.len()];
    let (mut found, mut tops) = (Vec::new(), tops.to_vec());
    while !tops.is_empty() {
        let more = expansion.families.depth_first(&tops, |node| !is_in[node]);
        more.iter().for_each(|&node| is_in[node] = true);
        found.extend(more);
        let is_beside = |&node: &usize| {
            let root = expansion.nodes[node].entry;
            !is_in[node] && is_in[root] && expansion.parents[node] == expansion.parents[root]
        };
        tops = (expansion.document.entries().len()..is_in.len()).filter(is_beside).collect();
    }
    found
}

/// How a message names a node.
pub(super) fn describe(expansion: &Expansion<'_>, node: usize) -> String {
    match expansion.attributes(node).name {
        "" => Target::Guid(expansion.nodes[node].guid).to_string(),
        name => Target::Name(name.to_owned()).to_string(),
    }
}
