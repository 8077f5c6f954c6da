//! A drag that changes entities. It is one undo entry, which has only the fields that differ.

use modoki::ecs::{Entity, Guid, Record};
use modoki::glam::DVec2;

use super::boxes::{Edges, Node};
use super::gizmo::{Drag, Gizmo, Handle, Subject};
use super::lens::Eye;
use super::overlay::subjects;
use crate::command::Op;
use crate::gui::desk::Desk;
use crate::which::{entity_of, guid_of};

/// Fields of one component of one entity.
type Write = (Guid, &'static str, Record);

pub(super) struct Editing {
    pub(super) tool: Tool,
    gesture: u64,
    written: Vec<Write>,
    /// How far it has got, in words.
    pub(super) readout: String,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(super) enum Tool {
    Gizmo(Drag, Vec<(Guid, Subject)>),
    /// The first node leads. `start` is in the game's viewport.
    Boxes {
        edges: Edges,
        start: DVec2,
        nodes: Vec<(Guid, Node)>,
    },
}

impl Editing {
    pub(super) fn with_gizmo(
        desk: &mut Desk<'_>,
        eye: Eye,
        gizmo: Gizmo,
        handle: Handle,
        at: DVec2,
    ) -> Self {
        Self::new(Tool::Gizmo(Drag::new(gizmo, handle, at), subjects(desk.editor, eye)), desk)
    }

    /// All selected nodes are moved, but `leader` alone is sized.
    pub(super) fn with_boxes(
        desk: &mut Desk<'_>,
        eye: Eye,
        leader: Entity,
        edges: Edges,
        at: DVec2,
    ) -> Self {
        let (editor, world) = (&desk.editor, desk.editor.world());
        let leader = guid_of(world, leader);
        let mut held =
            if edges == Edges::ALL { editor.tops(editor.selection()) } else { vec![leader] };
        held.sort_by_key(|guid| *guid != leader);
        let nodes = held
            .into_iter()
            .filter_map(|guid| Some((guid, Node::of(world, entity_of(world, guid)?)?)));
        Self::new(Tool::Boxes { edges, start: eye.to_viewport(at), nodes: nodes.collect() }, desk)
    }

    fn new(tool: Tool, desk: &mut Desk<'_>) -> Self {
        Self { tool, gesture: desk.new_gesture(), written: Vec::new(), readout: String::new() }
    }

    /// Says whether the drag can go on.
    pub(super) fn go_to(&mut self, desk: &mut Desk<'_>, eye: Eye, at: DVec2, snaps: bool) -> bool {
        let Some(mut writes) = self.writes(eye, at, snaps) else { return true };
        writes.retain(|(.., fields)| !fields.is_empty());
        // A running game may have moved them since.
        if writes == self.written && desk.is_stopped() {
            return true;
        }
        // Written back, a field that is as it was again would stay in the entry, and be an override.
        if !names(&writes).eq(names(&self.written)) {
            self.cancel(desk);
        }
        let ops: Vec<_> = writes
            .iter()
            .map(|(guid, name, fields)| Op::set(*guid, name, fields.clone()))
            .collect();
        self.written = writes;
        ops.is_empty() || desk.edit(ops, Some(self.gesture)).is_some()
    }

    pub(super) fn cancel(&self, desk: &mut Desk<'_>) {
        let outcome = desk.editor.cancel(self.gesture);
        desk.report(outcome.map(|()| Default::default()));
    }

    fn writes(&mut self, eye: Eye, at: DVec2, snaps: bool) -> Option<Vec<Write>> {
        let steps = snaps.then_some(eye.view.steps);
        match &mut self.tool {
            Tool::Gizmo(drag, subjects) => {
                let change = drag.to(at, steps)?;
                self.readout = change.to_string();
                let fields = |it: &Subject| it.changed_fields(&it.after(change, &drag.gizmo));
                Some(
                    subjects
                        .iter()
                        .map(|(guid, subject)| (*guid, "Transform", fields(subject)))
                        .collect(),
                )
            }
            Tool::Boxes { edges, start, nodes } => {
                let leader = &nodes.first()?.1;
                let shifts = edges.shifts(
                    leader.rect,
                    eye.to_viewport(at) - *start,
                    steps.map_or(1.0, |it| it.pixels),
                );
                let (corner, size) =
                    (leader.rect.min() + shifts[0], leader.rect.size() + shifts[1] - shifts[0]);
                self.readout = match *edges {
                    Edges::ALL if leader.is_in_flow() => {
                        format!("{:.0}, {:.0}   Leaves its parent's flow", corner.x, corner.y)
                    }
                    Edges::ALL => format!("{:.0}, {:.0}", corner.x, corner.y),
                    _ => format!("{:.0} × {:.0}", size.x, size.y),
                };
                let of_node = |(guid, node): &(Guid, Node)| {
                    let [element, anchor] = node.fields(shifts);
                    [(*guid, "UIAnchor", anchor), (*guid, "UIElement", element)]
                };
                Some(nodes.iter().flat_map(of_node).collect())
            }
        }
    }
}

fn names(writes: &[Write]) -> impl Iterator<Item = (Guid, &str)> {
    writes.iter().flat_map(|(guid, _, fields)| fields.iter().map(|(name, _)| (*guid, name)))
}
