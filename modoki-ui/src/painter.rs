//! Turns laid-out nodes into the display list.

use glam::DVec2;
use modoki_paint::__private::{Clip, Content, DisplayItem, DisplayList, Panel, RoundedRect};

use crate::node::Node;
use crate::outline::{Place, VIEWPORT};
use crate::tree::Tree;

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    clip: Clip,
    opacity: f32,
    /// The node among whose members they are ordered by `z_index`.
    stack: usize,
}

/// A node as a member of a stack. The fields are in sorting order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    stack: usize,
    z_index: i32,
    node: usize,
}

/// Buffers that one painting leaves for the next.
#[derive(Default)]
pub(crate) struct Painter {
    inherited: Vec<Inherited>,
    members: Vec<Member>,
    pending: Vec<usize>,
}

impl Painter {
    pub(crate) fn paint(&mut self, tree: &mut Tree, list: &mut DisplayList) {
        self.inherit(tree);
        list.restart();
        self.queue_members_of(VIEWPORT);
        while let Some(index) = self.pending.pop() {
            let place = &tree.places[index - 1];
            let (outside, inside) = (self.inherited[place.parent], self.inherited[index]);
            if inside.opacity > 0.0 {
                paint_node(&mut tree.nodes[index], place, outside.clip, inside, list);
            }
            if inside.stack == index {
                self.queue_members_of(index);
            }
        }
    }

    fn inherit(&mut self, tree: &Tree) {
        let clip = Clip::new(tree.nodes[VIEWPORT].rect);
        self.inherited.clear();
        self.inherited.push(Inherited { clip, opacity: 1.0, stack: VIEWPORT });
        self.members.clear();
        for (index, place) in (1..).zip(&tree.places) {
            let (node, outside) = (&tree.nodes[index], self.inherited[place.parent]);
            let look = &node.look;
            let inside = RoundedRect::new(node.rect, look.radius).inset(look.border_width);
            // As in CSS, only these keep their subtree together.
            let starts_stack = look.z_index != 0 || look.opacity < 1.0;
            self.inherited.push(Inherited {
                clip: if look.clips { outside.clip.within(inside) } else { outside.clip },
                opacity: outside.opacity * look.opacity,
                stack: if starts_stack { index } else { outside.stack },
            });
            self.members.push(Member { stack: outside.stack, z_index: look.z_index, node: index });
        }
        self.members.sort_unstable();
    }

    fn queue_members_of(&mut self, stack: usize) {
        let start = self.members.partition_point(|member| member.stack < stack);
        let end = self.members.partition_point(|member| member.stack <= stack);
        self.pending.extend(self.members[start..end].iter().rev().map(|member| member.node));
    }
}

fn paint_node(
    node: &mut Node,
    place: &Place,
    outer_clip: Clip,
    inside: Inherited,
    list: &mut DisplayList,
) {
    let (look, opacity) = (node.look, inside.opacity);
    let inked = look.fill.opacity > 0.0 || look.border_width > 0.0 && look.border.opacity > 0.0;
    if inked && !node.rect.intersection(outer_clip.bounds).is_empty() {
        let content = Content::Panel(Panel {
            shape: RoundedRect::new(node.rect, look.radius),
            fill: look.fill,
            border: look.border,
            border_width: look.border_width,
        });
        list.push(DisplayItem { content, clip: outer_clip, opacity });
    }
    if inside.clip.bounds.is_empty() {
        return;
    }
    if place.has_canvas {
        let rect = node.inner_rect();
        let clip = inside.clip.within(RoundedRect::new(rect, 0.0));
        list.push(DisplayItem {
            content: Content::Canvas { entity: place.entity, rect },
            clip,
            opacity,
        });
    }
    if let Some(label) = node.label.as_mut().filter(|_| look.text.opacity > 0.0) {
        let offset = label.flex.location.map(f64::from);
        let (origin, size) =
            (node.rect.min() + DVec2::new(offset.x, offset.y), label.shaped.style().size);
        let content = list.text(label.glyphs(), origin, size, look.text);
        list.push(DisplayItem { content, clip: inside.clip, opacity });
    }
}
