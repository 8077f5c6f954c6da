//! Joins unfolded nodes into one tree.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use modoki_ecs::Guid;

use super::members::member_in;
use super::unfold::Unfolded;
use super::{Expansion, Node};
use crate::collections::HashMap;
use crate::document::{Id, Kind};
use crate::prefab::extend;
use crate::tree::{Families, cut_cycles, ordinal};

/// Why an entry is not where, or as, its file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    NoSuchParent,
    /// It was added to a member that the prefab does not have.
    NoSuchMember,
    OwnAncestor,
    /// It is under a member that the instance removes.
    ParentRemoved,
    LightTargetCleared,
}

impl Node<'_> {
    /// Orders siblings of equal `sortOrder`: members before what was added to them, and then by id,
    /// so that merging two versions of a file cannot reorder them.
    pub(crate) fn tie_break(&self) -> impl Ord + use<> {
        (Reverse(self.depth), self.placed.place, self.placed.id.to_u128(), self.guid.to_u128())
    }
}

impl<'a> Unfolded<'a> {
    pub(super) fn link(mut self) -> Expansion<'a> {
        let members = self.index_members();
        match self.document.kind {
            Kind::Scene => self.link_scene(&members),
            Kind::Prefab => self.note_loose_rows(),
        }
        let Self { document, mut nodes, mut parents, frames, layers, mut faults, .. } = self;
        // An entry of the document is cut in preference to a member, which cannot be moved.
        let rank = |at: usize| (nodes[at].entry == at, nodes[at].guid);
        for &(node, root) in &self.beside {
            parents[node] = Some(root);
        }
        faults
            .extend(cut_cycles(&mut parents, rank).into_iter().map(|at| (at, Fault::OwnAncestor)));
        self.beside.sort_unstable();
        for &(node, root) in &self.beside {
            parents[node] = parents[root];
            nodes[node].is_removed |= nodes[root].is_removed;
        }

        let sort_order = |(at, node): (usize, &Node<'_>)| match node.frame {
            None => ordinal(document.sort_order(at)),
            Some(_) => ordinal(node.attributes(&layers, &frames).sort_order),
        };
        let sort_orders: Vec<i64> = nodes.iter().enumerate().map(sort_order).collect();
        let families = Families::new(&parents, |at| (sort_orders[at], nodes[at].tie_break()));
        let order = families.depth_first(families.children(None), |at| !nodes[at].is_removed);
        if order.len() < nodes.len() {
            nodes.iter_mut().for_each(|node| node.is_removed = true);
            order.iter().for_each(|&at| nodes[at].is_removed = false);
            let is_under_member = |at: usize| parents[at].is_some_and(|it| nodes[it].entry != it);
            let left_out = (0..document.entries().len())
                .filter(|&at| nodes[at].is_removed && is_under_member(at));
            faults.extend(left_out.map(|at| (at, Fault::ParentRemoved)));
        }
        let (migrated, budget) = (BTreeMap::new(), self.budget);
        Expansion {
            document,
            nodes,
            parents,
            families,
            order,
            frames,
            layers,
            members,
            faults,
            migrated,
            budget,
        }
    }

    /// Two members have one path if a row hangs from a nested instance that has a row of the same
    /// id. The later takes another GUID.
    fn index_members(&mut self) -> HashMap<Guid, usize> {
        let first =
            if self.document.kind == Kind::Scene { self.document.entries().len() } else { 0 };
        let mut members = HashMap::default();
        members.reserve(self.nodes.len() - first);
        for (at, node) in self.nodes.iter_mut().enumerate().skip(first) {
            while self.document.index_of(Id::Guid(node.guid)).is_some()
                || *members.entry(node.guid).or_insert(at) != at
            {
                node.guid = extend(node.guid, format_args!("#{}", node.placed.id));
            }
        }
        members
    }

    fn link_scene(&mut self, members: &HashMap<Guid, usize>) {
        for (at, entry) in self.document.entries().iter().enumerate() {
            let Some(parent) = &entry.parent else {
                self.faults.extend(entry.attribute("parentId").map(|_| (at, Fault::NoSuchParent)));
                continue;
            };
            let as_member = || members.get(&parent.id.guid()?).copied();
            let Some(host) = self
                .recent(at, parent.id)
                .or_else(|| self.document.index_of(parent.id))
                .or_else(as_member)
            else {
                self.faults.push((at, Fault::NoSuchParent));
                continue;
            };
            let member = member_in(&self.nodes, &self.frames, None, host, &parent.member);
            if member.is_none() {
                self.faults.push((at, Fault::NoSuchMember));
            }
            self.parents[at] = member.or(Some(host));
        }
    }

    /// In a saved file, an entry's parent is the one before it or an ancestor of that. Those are in
    /// the cache, and the index of a large scene is not.
    fn recent(&self, at: usize, id: Id) -> Option<usize> {
        let ancestors = std::iter::successors(at.checked_sub(1), |&above| self.parents[above]);
        ancestors
            .take(8)
            .find(|&above| self.document.entries().get(above).is_some_and(|it| it.id == id))
    }

    fn note_loose_rows(&mut self) {
        let rows = self.frames[0].prefab.rows();
        for (row, _) in rows.parents.iter().enumerate().skip(1).filter(|(_, it)| it.is_none()) {
            let is_cut = rows.cut.binary_search(&row).is_ok();
            self.faults.push((row, if is_cut { Fault::OwnAncestor } else { Fault::NoSuchParent }));
        }
    }
}
