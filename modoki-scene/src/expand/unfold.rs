//! Makes a node of every entry and of every row of every instance. It recurses once for each
//! nested prefab, which the budget has bounded.

use modoki_ecs::Guid;

use super::members::member_in;
use super::{Budget, Fault, Frame, Layer, Node};
use crate::document::{Address, Document, Entry, Instance};
use crate::prefab::{Anchor, extend};
use crate::{Prefab, Prefabs};

/// An expansion whose nodes lack the parents that a scene names by GUID, and their order.
pub(super) struct Unfolded<'a> {
    pub(super) document: &'a Document,
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) parents: Vec<Option<usize>>,
    /// Rows that have no parent in their prefab, with the root that each goes beside.
    pub(super) beside: Vec<(usize, usize)>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) faults: Vec<(usize, Fault)>,
    pub(super) budget: Budget,
    prefabs: &'a Prefabs,
    /// The instances that are being unfolded, outermost first.
    open: Vec<(&'a Entry, &'a Instance)>,
    /// The row that is being unfolded in each of them.
    address: Address,
}

pub(super) fn scene<'a>(
    document: &'a Document,
    prefabs: &'a Prefabs,
    budget: Budget,
) -> Unfolded<'a> {
    let mut unfolded = Unfolded::new(document, prefabs, budget);
    for (at, entry) in document.entries().iter().enumerate() {
        unfolded.push(entry.id.guid().unwrap_or(Guid::from_u128(0)), entry, at, None);
    }
    for (at, entry) in document.entries().iter().enumerate() {
        if let Some(instance) = &entry.instance {
            let stem = instance.stem.unwrap_or_else(|| Anchor::at(unfolded.nodes[at].guid).stem);
            unfolded.instantiate(at, (entry, instance), None, stem);
        }
    }
    unfolded
}

pub(super) fn prefab<'a>(
    prefab: &'a Prefab,
    anchor: Anchor,
    prefabs: &'a Prefabs,
    budget: Budget,
) -> Unfolded<'a> {
    let mut unfolded = Unfolded::new(prefab.document(), prefabs, budget);
    unfolded.push(anchor.root, &prefab.document().entries()[0], 0, None);
    unfolded.fill(Frame {
        prefab,
        source: prefab.guid(),
        is_stand_in: false,
        made_by: None,
        outer: None,
        root: 0,
        first_member: 1,
        stem: anchor.stem,
    });
    unfolded
}

impl<'a> Unfolded<'a> {
    fn new(document: &'a Document, prefabs: &'a Prefabs, budget: Budget) -> Self {
        Self {
            document,
            nodes: Vec::with_capacity(budget.entities),
            parents: Vec::with_capacity(budget.entities),
            beside: Vec::new(),
            frames: Vec::new(),
            layers: Vec::new(),
            faults: Vec::new(),
            budget,
            prefabs,
            open: Vec::new(),
            address: Address::new(),
        }
    }

    fn push(&mut self, guid: Guid, source: &'a Entry, entry: usize, frame: Option<usize>) {
        let depth = self.open.len() as u8;
        let (placed, layers, is_removed) = (source, 0..0, false);
        self.nodes.push(Node { guid, entry, placed, source, frame, layers, depth, is_removed });
        self.parents.push(None);
    }

    /// Unfolds an instance whose root is the node `root`.
    fn instantiate(
        &mut self,
        root: usize,
        (entry, instance): (&'a Entry, &'a Instance),
        outer: Option<usize>,
        stem: Guid,
    ) {
        let edge = outer.and_then(|outer| self.frames[outer].source).zip(instance.prefab);
        let is_cycle = edge.is_some_and(|edge| self.budget.cycles.contains(&edge));
        let prefab = instance.prefab.filter(|_| !is_cycle).and_then(|guid| self.prefabs.get(guid));
        self.open.push((entry, instance));
        self.fill(Frame {
            prefab: prefab.unwrap_or_else(|| Prefab::stand_in()),
            source: instance.prefab,
            is_stand_in: prefab.is_none(),
            made_by: Some(entry),
            outer,
            root,
            first_member: self.nodes.len(),
            stem,
        });
        self.open.pop();
    }

    fn fill(&mut self, frame: Frame<'a>) {
        let (at, prefab, root, stem) = (self.frames.len(), frame.prefab, frame.root, frame.stem);
        let (entries, rows) = (prefab.document().entries(), prefab.rows());
        let is_document = frame.made_by.is_none();
        self.frames.push(frame);
        for (row, source) in entries.iter().enumerate().skip(1) {
            self.push(
                stem,
                source,
                if is_document { row } else { self.nodes[root].entry },
                Some(at),
            );
        }
        for &row in &rows.order {
            let (entry, node) = (&entries[row], self.frames[at].node(row));
            let parent = rows.parents[row].map(|parent| self.frames[at].node(parent));
            let guid = match (entry.pinned_path().filter(|_| row != 0), parent) {
                (Some(pinned), _) => extend(stem, pinned),
                (_, Some(parent)) if parent != root => {
                    extend(self.nodes[parent].guid, format_args!(".{}", entry.id))
                }
                _ => extend(stem, entry.id),
            };
            if row != 0 {
                self.nodes[node].guid = guid;
                self.hang(node, entry, parent, at);
            }
            self.address.extend(entry.id.local().filter(|_| !is_document));
            match &entry.instance {
                Some(instance) => {
                    self.instantiate(node, (entry, instance), Some(at), extend(guid, '.'))
                }
                None => self.gather_layers(node, entry, at),
            }
            self.address.truncate(self.open.len().saturating_sub(1));
        }
    }

    fn hang(&mut self, node: usize, row: &Entry, parent: Option<usize>, frame: usize) {
        let Some(parent) = parent else { return self.beside.push((node, self.frames[frame].root)) };
        let address = row.parent.as_ref().map_or(&[][..], |parent| &parent.member);
        let member = member_in(&self.nodes, &self.frames, Some(frame), parent, address);
        if member.is_none() && self.open.is_empty() {
            self.faults.push((node, Fault::NoSuchMember));
        }
        self.parents[node] = member.or(Some(parent));
    }

    /// Finds what each enclosing instance does to a node, now that its innermost row is known.
    fn gather_layers(&mut self, at: usize, source: &'a Entry, frame: usize) {
        let node = &mut self.nodes[at];
        let (start, depth) = (self.layers.len(), usize::from(node.depth));
        for (level, &(entry, instance)) in self.open.iter().enumerate().rev() {
            let (is_own, is_root) = (level == 0, level >= depth);
            if is_root {
                self.layers.push(Layer::of(&entry.traits, is_own));
            }
            // The root of a nested instance answers to the address of its row too.
            for end in depth.max(level + 1)..=self.address.len() {
                if let Some(edit) = instance.edits.get(&self.address[level..end]) {
                    let removed = &edit.removed_traits;
                    self.layers.push(Layer { removed, ..Layer::of(&edit.traits, is_own) });
                    node.is_removed |= edit.is_removed && !is_root;
                }
            }
        }
        (node.source, node.frame) = (source, Some(frame));
        node.layers = start as u32..self.layers.len() as u32;
    }
}
