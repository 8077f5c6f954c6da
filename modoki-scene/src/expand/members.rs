//! The ways to name a member: by node, by address, by path and by token.

use modoki_ecs::{Guid, Value};

use super::{Expansion, Frame, Node};
use crate::document::record::{any_text, for_each_text};
use crate::document::{Address, Id, Kind, Parent};
use crate::prefab::{Anchor, Token};

/// The node at `address` in the instance whose root is `node`, which is a row of `within`.
pub(super) fn member_in(
    nodes: &[Node<'_>],
    frames: &[Frame<'_>],
    mut within: Option<usize>,
    mut node: usize,
    address: &[u32],
) -> Option<usize> {
    for &id in address {
        let inner = std::iter::successors(nodes[node].frame, |&frame| frames[frame].outer)
            .take_while(|&frame| frames[frame].root == node)
            .find(|&frame| frames[frame].outer == within)?;
        node = frames[inner].node(frames[inner].prefab.document().index_of(Id::Local(id))?);
        within = Some(inner);
    }
    Some(node)
}

impl<'a> Expansion<'a> {
    /// The node at `address` in the instance that the document's `entry` is.
    pub(crate) fn member(&self, entry: usize, address: &[u32]) -> Option<usize> {
        let within = (self.document.kind == Kind::Prefab).then_some(0);
        member_in(&self.nodes, &self.frames, within, entry, address)
    }

    /// The instances that a node is in, innermost first.
    pub(crate) fn frames_of(&self, node: usize) -> impl Iterator<Item = &Frame<'a>> {
        let outer = |&frame: &usize| self.frames[frame].outer;
        std::iter::successors(self.nodes[node].frame, outer).map(|frame| &self.frames[frame])
    }

    pub(crate) fn anchor(&self, frame: &Frame<'_>) -> Anchor {
        Anchor { root: self.nodes[frame.root].guid, stem: frame.stem }
    }

    /// How an entry names the node as its parent.
    pub(crate) fn as_parent(&self, node: usize) -> Parent {
        let mut member = self.address(node);
        member.truncate(self.nodes[node].depth.into());
        Parent { id: self.entry_of(node).id, member }
    }

    /// Each instance that a node is in, with the row that leads to the node, outermost first.
    fn rows_to(&self, node: usize) -> Vec<(&Frame<'a>, Id)> {
        let mut row = self.nodes[node].source.id;
        let mut rows = Vec::new();
        for frame in self.frames_of(node) {
            rows.push((frame, row));
            row = frame.made_by.map_or(row, |entry| entry.id);
        }
        rows.reverse();
        rows
    }

    /// The node's address in the document's entry, down to its innermost row. The root of a nested
    /// instance has shorter addresses too, of which the shortest has [`Node::depth`] steps.
    pub(crate) fn address(&self, node: usize) -> Address {
        let rows = self.rows_to(node).into_iter().filter(|(frame, _)| frame.made_by.is_some());
        rows.filter_map(|(_, row)| row.local()).collect()
    }

    /// Whether the document's own entry removes this member.
    pub(crate) fn is_removed_here(&self, node: usize) -> bool {
        let (address, depth) = (self.address(node), usize::from(self.nodes[node].depth));
        let Some(instance) = self.entry_of(node).instance.as_ref().filter(|_| depth > 0) else {
            return false;
        };
        (depth..=address.len())
            .filter_map(|end| instance.edits.get(&address[..end]))
            .any(|it| it.is_removed)
    }

    /// The steps that the node's GUID derives from, in the outermost instance that it is in.
    pub(crate) fn path(&self, node: usize) -> String {
        let rows = self.rows_to(node);
        let mut steps = Vec::new();
        for (frame, id) in rows.iter().take_while(|(frame, _)| frame.root != node) {
            let document = frame.prefab.document();
            steps.push(match document.index_of(*id) {
                Some(0) | None => id.to_string(),
                Some(row) => frame.prefab.rows().path(document, row),
            });
        }
        steps.join(".")
    }

    /// The GUID that `text` means in a component of `node`, if it is a token or the GUID of a row.
    pub(crate) fn resolve(&self, node: usize, text: &str) -> Option<Guid> {
        if let Some(token) = Token::parse(text) {
            let frame = self.frames_of(node).nth(token.outward)?;
            return Some(self.anchor(frame).member(token.path));
        }
        let mut frames = self.frames_of(node).filter(|it| !it.prefab.rows().aliases.is_empty());
        frames.find_map(|frame| {
            let row = frame.prefab.rows().aliases.get(&text.parse().ok()?)?;
            Some(self.nodes[frame.node(*row)].guid)
        })
    }

    /// A copy of `value` that names this instance's members by GUID, if it names any.
    pub(crate) fn with_references_resolved(&self, node: usize, value: &Value) -> Option<Value> {
        self.nodes[node].frame?;
        any_text(value, &mut |text| self.resolve(node, text).is_some()).then(|| {
            let mut copy = value.clone();
            for_each_text(&mut copy, &|text| Some(self.resolve(node, text)?.to_string()));
            copy
        })
    }
}
