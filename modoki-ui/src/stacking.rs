//! The order in which nodes cover each other, for painting and for the pointer.

use std::ops::Range;

use glam::DVec2;
use modoki_paint::__private::Clip;

use crate::node::Node;
use crate::outline::{Place, VIEWPORT};

/// What a node hands down to its children.
#[derive(Clone, Copy)]
pub(crate) struct Inherited {
    pub clip: Clip,
    /// False once an opacity is zero.
    pub is_seen: bool,
    /// The node among whose members they are ordered by `z_index`.
    pub stack: usize,
    last_descendant: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Node(usize),
    /// A scroll box's bars, which lie over its content.
    Thumbs(usize),
    /// All of this node's stack has come.
    EndOf(usize),
}

/// A layer as a member of a stack. The fields are in sorting order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    stack: usize,
    z_index: i32,
    position: usize,
    layer: Layer,
}

#[derive(Default)]
pub(crate) struct Stacking {
    pub inherited: Vec<Inherited>,
    /// Back to front.
    pub layers: Vec<Layer>,
    members: Vec<Member>,
    pending: Vec<Layer>,
}

impl Stacking {
    pub(crate) fn arrange(&mut self, nodes: &[Node], places: &[Place]) {
        self.inherit(nodes, places);
        self.layers.clear();
        self.queue_members_of(VIEWPORT);
        while let Some(layer) = self.pending.pop() {
            self.layers.push(layer);
            if let Layer::Node(index) = layer
                && self.inherited[index].stack == index
            {
                self.queue_members_of(index);
            }
        }
    }

    /// The nodes that show at `point`, front to back.
    pub(crate) fn nodes_at(
        &self,
        point: DVec2,
        nodes: &[Node],
        places: &[Place],
    ) -> impl Iterator<Item = usize> {
        self.layers.iter().rev().filter_map(move |layer| {
            let &Layer::Node(index) = layer else { return None };
            let clip = &self.inherited[places[index - 1].parent].clip;
            (nodes[index].shape().contains(point) && clip.contains(point)).then_some(index)
        })
    }

    /// A node and its descendants, as of the last arrangement.
    pub(crate) fn subtree(&self, index: usize) -> Range<usize> {
        index..self.inherited[index].last_descendant + 1
    }

    /// Follows the boxes of a subtree whose order is as it was.
    pub(crate) fn clip_again(&mut self, subtree: Range<usize>, nodes: &[Node], places: &[Place]) {
        for index in subtree {
            let outside = &self.inherited[places[index - 1].parent].clip;
            self.inherited[index].clip = clip_inside(&nodes[index], outside);
        }
    }

    fn inherit(&mut self, nodes: &[Node], places: &[Place]) {
        let clip = Clip::new(nodes[VIEWPORT].rect);
        self.inherited.clear();
        self.inherited.push(Inherited { clip, is_seen: true, stack: VIEWPORT, last_descendant: 0 });
        self.members.clear();
        for (index, place) in (1..).zip(places) {
            let (node, outside) = (&nodes[index], self.inherited[place.parent]);
            let look = &node.look;
            // As in CSS, only these keep their subtree together.
            let starts_stack = look.z_index != 0 || look.opacity < 1.0;
            self.inherited.push(Inherited {
                clip: clip_inside(node, &outside.clip),
                is_seen: outside.is_seen && look.opacity > 0.0,
                stack: if starts_stack { index } else { outside.stack },
                last_descendant: index,
            });
            let (stack, z_index) = (outside.stack, look.z_index);
            self.members.push(Member {
                stack,
                z_index,
                position: index,
                layer: Layer::Node(index),
            });
        }
        for (index, place) in (1..nodes.len()).zip(places).rev() {
            let Inherited { stack, last_descendant: position, .. } = self.inherited[index];
            let parents = &mut self.inherited[place.parent].last_descendant;
            *parents = position.max(*parents);
            if nodes[index].scroll.limit != DVec2::ZERO {
                self.members.push(Member {
                    stack,
                    z_index: 0,
                    position,
                    layer: Layer::Thumbs(index),
                });
            }
        }
        self.members.sort_unstable();
    }

    fn queue_members_of(&mut self, stack: usize) {
        let start = self.members.partition_point(|member| member.stack < stack);
        let end = self.members.partition_point(|member| member.stack <= stack);
        self.pending.push(Layer::EndOf(stack));
        self.pending.extend(self.members[start..end].iter().rev().map(|member| member.layer));
    }
}

fn clip_inside(node: &Node, outside: &Clip) -> Clip {
    match node.look.clips {
        true => outside.within(node.shape().inset(node.look.border_width)),
        false => *outside,
    }
}
