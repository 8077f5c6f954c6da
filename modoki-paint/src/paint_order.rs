//! What shows, on which canvas, and in what order.

use std::cmp::Reverse;
use std::ops::Range;

use modoki_ecs::{Active, Changed, Entity, EntityMap, SiblingOrder, Tick, Without, World};
use modoki_transform::{Transform, WorldPoses};

use crate::drawable::{DrawKind, Drawable};
use crate::tree_order::depth;
use crate::{Canvas2D, Path2D, Renderable2D, SortByY, Text2D};

/// The part of a [`PaintOrder`] that is under one canvas, or under none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanvasSpan {
    /// `None` stands for the window.
    pub canvas: Option<Entity>,
    /// Positions in [`PaintOrder::items`].
    pub range: Range<usize>,
}

/// One component that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted {
    /// Has the component.
    pub entity: Entity,
    /// Which component.
    pub kind: DrawKind,
    surface: Surface,
    layer: i32,
}

/// A canvas and its rank in the hierarchy, or the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Surface {
    canvas: Option<Entity>,
    rank: u32,
}

/// The visible sprites, paths and texts of active entities, grouped by canvas and back to front
/// within each: by `order_in_layer`, and then by a depth-first walk that obeys [`SortByY`].
#[derive(Default)]
pub struct PaintOrder {
    items: Vec<Painted>,
    spans: Vec<CanvasSpan>,
    /// What `items` was sorted from.
    unsorted: Vec<Painted>,
    walk: Walk,
    seen: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    tick: Tick,
    structure: u64,
    poses: u64,
}

impl PaintOrder {
    /// Gives a [`DrawKind::Guest`] at each of these active entities, with its `order_in_layer`, a
    /// place in the next [`refresh`](Self::refresh).
    pub fn set_guests(&mut self, guests: &[(Entity, i32)]) {
        if self.walk.guests != guests {
            guests.clone_into(&mut self.walk.guests);
            self.seen = None;
        }
    }

    /// Catches up with `world`, and says whether the order is now different.
    pub fn refresh(&mut self, world: &World) -> bool {
        let now = Seen {
            tick: world.checkpoint(),
            structure: world.structure_version(),
            poses: world.resource().map_or(0, WorldPoses::version),
        };
        let is_current = self.seen.replace(now).is_some_and(|seen| {
            seen.structure == now.structure
                && self.walk.has_layers_of::<Renderable2D>(world, seen.tick)
                && self.walk.has_layers_of::<Path2D>(world, seen.tick)
                && self.walk.has_layers_of::<Text2D>(world, seen.tick)
                && (seen.poses == now.poses || self.walk.is_sorted_by_y(world))
        });
        if is_current {
            return false;
        }
        self.walk.run(world);
        if self.walk.found == self.unsorted {
            return false;
        }
        std::mem::swap(&mut self.unsorted, &mut self.walk.found);
        self.items.clone_from(&self.unsorted);
        let key = |item: &Painted| (item.surface.rank, item.layer);
        if !self.items.is_sorted_by_key(key) {
            self.items.sort_by_key(key);
        }

        self.spans.clear();
        for items in self.items.chunk_by(|a, b| a.surface == b.surface) {
            let start = self.spans.last().map_or(0, |span| span.range.end);
            let range = start..start + items.len();
            self.spans.push(CanvasSpan { canvas: items[0].surface.canvas, range });
        }
        true
    }

    /// Everything that shows.
    pub fn items(&self) -> &[Painted] {
        &self.items
    }

    /// One span for each canvas that has something on it.
    pub fn spans(&self) -> &[CanvasSpan] {
        &self.spans
    }
}

/// A depth-first walk that enters only the branches that lead to something drawn, so the size of
/// the rest of the world does not matter.
#[derive(Default)]
struct Walk {
    guests: Vec<(Entity, i32)>,
    found: Vec<Painted>,
    marks: EntityMap<Mark>,
    number: u64,
    pending: Vec<(Entity, Surface)>,
    /// The children of each `SortByY` as they were ordered, one family after another.
    by_y: Vec<Sibling>,
    families: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// Of the last walk that the entity was on the way of.
    number: u64,
    /// By [`DrawKind`].
    layers: [Option<i32>; DrawKind::ALL.len()],
    has_marked_child: bool,
}

struct Sibling {
    entity: Entity,
    y: f64,
    order: Option<SiblingOrder>,
}

impl Walk {
    fn mark(&self, entity: Entity) -> Option<&Mark> {
        self.marks.get(entity).filter(|mark| mark.number == self.number)
    }

    /// Whether no write since `tick` touched a field that the order depends on.
    fn has_layers_of<C: Drawable>(&self, world: &World, tick: Tick) -> bool {
        let written = world.query_filtered::<(Entity, &C), (Active, Changed<C>)>().since(tick);
        written.into_iter().all(|(entity, drawable)| {
            self.mark(entity).and_then(|mark| mark.layers[C::KIND as usize]) == drawable.layer()
        })
    }

    fn is_sorted_by_y(&self, world: &World) -> bool {
        let poses = world.resource();
        self.families.iter().all(|family| {
            self.by_y[family.clone()].is_sorted_by_key(|it| (depth(poses, it.entity), it.order))
        })
    }

    fn run(&mut self, world: &World) {
        self.number += 1;
        self.mark_branches::<Renderable2D>(world);
        self.mark_branches::<Path2D>(world);
        self.mark_branches::<Text2D>(world);
        for at in 0..self.guests.len() {
            let (entity, layer) = self.guests[at];
            self.mark_branch(world, entity, DrawKind::Guest, layer);
        }
        self.pending.sort_unstable_by_key(|&(root, _)| Reverse(world.sibling_order(root)));
        self.found.clear();
        self.by_y.clear();
        self.families.clear();
        let mut canvas_count = 0;
        while let Some((entity, mut surface)) = self.pending.pop() {
            if world.has::<Canvas2D>(entity) {
                canvas_count += 1;
                surface = Surface { canvas: Some(entity), rank: canvas_count };
            }
            let mark = self.mark(entity).copied().unwrap_or_default();
            for (kind, layer) in DrawKind::ALL.into_iter().zip(mark.layers) {
                self.found.extend(layer.map(|layer| Painted { entity, kind, surface, layer }));
            }
            if mark.has_marked_child {
                self.queue_children(world, entity, surface);
            }
        }
    }

    fn queue_children(&mut self, world: &World, parent: Entity, surface: Surface) {
        let is_marked =
            |&child: &Entity| self.marks.get(child).is_some_and(|it| it.number == self.number);
        let (children, first) = (world.children(parent).filter(is_marked), self.pending.len());
        if world.has::<SortByY>(parent) {
            let (poses, start) = (world.resource(), self.by_y.len());
            self.by_y.extend(children.map(|entity| Sibling {
                entity,
                y: depth(poses, entity),
                order: world.sibling_order(entity),
            }));
            self.families.push(start..self.by_y.len());
            let family = &mut self.by_y[start..];
            family.sort_unstable_by(|a, b| a.y.total_cmp(&b.y).then(a.order.cmp(&b.order)));
            self.pending.extend(family.iter().map(|child| (child.entity, surface)));
        } else {
            self.pending.extend(children.map(|child| (child, surface)));
        }
        self.pending[first..].reverse();
    }

    fn mark_branches<C: Drawable>(&mut self, world: &World) {
        for (entity, drawable) in world.query_filtered::<(Entity, &C), Active>() {
            if let Some(layer) = drawable.layer() {
                self.mark_branch(world, entity, C::KIND, layer);
            }
        }
        let unplaced = world.query_filtered::<(Entity, &C), (Active, Without<Transform>)>();
        if let Some((entity, _)) = unplaced.into_iter().next() {
            let (entity, name) = (world.describe(entity), C::NAME);
            world.warn(format!("{entity} is not drawn: its {name} needs a Transform beside it"));
        }
    }

    /// Marks an entity and its ancestors, and queues their root.
    fn mark_branch(&mut self, world: &World, entity: Entity, kind: DrawKind, layer: i32) {
        let mut is_new = self.amend(entity, |mark| mark.layers[kind as usize] = Some(layer));
        let mut reached = entity;
        while is_new {
            let Some(parent) = world.parent(reached) else {
                self.pending.push((reached, Surface::default()));
                break;
            };
            is_new = self.amend(parent, |mark| mark.has_marked_child = true);
            reached = parent;
        }
    }

    /// Says whether this walk had not marked the entity yet.
    fn amend(&mut self, entity: Entity, change: impl FnOnce(&mut Mark)) -> bool {
        let known = self.mark(entity).copied();
        let mut mark = known.unwrap_or(Mark { number: self.number, ..Mark::default() });
        change(&mut mark);
        self.marks.insert(entity, mark);
        known.is_none()
    }
}

#[cfg(test)]
mod tests {
    use modoki_ecs::ChildOf;

    use super::*;

    fn shape(order_in_layer: i32) -> Renderable2D {
        Renderable2D::default().with_order_in_layer(order_in_layer)
    }

    fn entities(order: &PaintOrder) -> Vec<Entity> {
        order.items().iter().map(|item| item.entity).collect()
    }

    #[test]
    fn sorting_by_y_keeps_subtrees_together_and_runs_only_when_two_cross() {
        let mut world = World::new();
        let field = world.spawn(SortByY);
        let mut place =
            |parent, y| world.spawn((shape(0), Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)));
        let (knight, tree) = (place(field, 30.0), place(field, 20.0));
        let helmet = place(knight, -25.0);
        let mut order = PaintOrder::default();
        for (y, walks, expected) in [
            (30.0, 1, [tree, knight, helmet]),
            (21.0, 1, [tree, knight, helmet]),
            (19.0, 2, [knight, helmet, tree]),
        ] {
            world.get_mut::<Transform>(knight).unwrap().position.y = y;
            modoki_transform::propagate(&mut world);
            order.refresh(&world);
            assert_eq!((order.walk.number, entities(&order)), (walks, expected.to_vec()));
        }
    }

    #[test]
    fn order_in_layer_wins_and_the_hierarchy_breaks_ties() {
        let mut world = World::new();
        let (front, late, early) =
            (world.spawn(shape(1)), world.spawn(shape(0)), world.spawn(shape(0)));
        world.set_sort_order(early, -1.0).unwrap();
        let child = world.spawn((shape(0), ChildOf(early)));
        let back = world.spawn((shape(-1), ChildOf(front)));

        let mut order = PaintOrder::default();
        assert!(order.refresh(&world));
        assert_eq!(entities(&order), [back, early, child, late, front]);
        world.get_mut::<Renderable2D>(child).unwrap().order_in_layer = 2;
        assert!(order.refresh(&world));
        assert_eq!(entities(&order), [back, early, late, front, child]);
    }

    #[test]
    fn each_renderable_goes_to_its_nearest_canvas() {
        let mut world = World::new();
        let outer = world.spawn(Canvas2D::default());
        let inner = world.spawn((Canvas2D::default(), ChildOf(outer)));
        let on_inner = world.spawn((shape(0), ChildOf(inner)));
        let on_outer = world.spawn((shape(9), ChildOf(outer)));
        let on_window = world.spawn(shape(99));

        let mut order = PaintOrder::default();
        order.refresh(&world);
        assert_eq!(entities(&order), [on_window, on_outer, on_inner]);
        let spans: Vec<_> =
            order.spans().iter().map(|span| (span.canvas, span.range.clone())).collect();
        assert_eq!(spans, [(None, 0..1), (Some(outer), 1..2), (Some(inner), 2..3)]);
    }

    #[test]
    fn hiding_spares_the_children_and_deactivating_does_not() {
        let mut world = World::new();
        let parent = world.spawn(shape(0));
        let child = world.spawn((shape(0), ChildOf(parent)));
        let mut order = PaintOrder::default();
        order.refresh(&world);
        world.get_mut::<Renderable2D>(parent).unwrap().visible = false;
        order.refresh(&world);
        assert_eq!(entities(&order), [child]);
        world.set_active(parent, false).unwrap();
        order.refresh(&world);
        assert_eq!(entities(&order), []);
    }

    #[test]
    fn other_changes_leave_the_order_alone() {
        let mut world = World::new();
        let sprite = world.spawn(shape(0));
        let mut order = PaintOrder::default();
        order.refresh(&world);
        world.get_mut::<Renderable2D>(sprite).unwrap().opacity = 0.5;
        assert!(!order.refresh(&world));
        assert_eq!(order.walk.number, 1);
        world.spawn(ChildOf(sprite));
        assert!(!order.refresh(&world));
    }

    #[test]
    fn a_very_deep_hierarchy_is_walked_without_recursion() {
        let mut world = World::new();
        let mut last = world.spawn(Canvas2D::default());
        for _ in 0..50_000 {
            last = world.spawn((shape(0), ChildOf(last)));
        }
        let mut order = PaintOrder::default();
        order.refresh(&world);
        assert_eq!(order.items()[49_999].entity, last);
    }
}
