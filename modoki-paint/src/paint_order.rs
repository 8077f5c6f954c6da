//! Which renderables show, on which canvas, and in what order.

use std::cmp::Reverse;
use std::ops::Range;

use modoki_ecs::{Active, Changed, Entity, EntityMap, Tick, World};

use crate::{Canvas2D, Renderable2D};

/// The part of a [`PaintOrder`] that is under one canvas, or under none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanvasSpan {
    /// `None` stands for the window.
    pub canvas: Option<Entity>,
    /// Positions in [`PaintOrder::entities`].
    pub range: Range<usize>,
}

/// The visible, active renderables, grouped by canvas and back to front within each.
///
/// Canvases come in hierarchy order, after the window. The order is by `order_in_layer`, and then
/// by a depth-first walk of the hierarchy.
#[derive(Default)]
pub struct PaintOrder {
    entities: Vec<Entity>,
    spans: Vec<CanvasSpan>,
    positions: EntityMap<usize>,
    /// What the last walk found, in hierarchy order, and the same after sorting.
    found: Vec<Entry>,
    sorted: Vec<Entry>,
    walk: Walk,
    seen: Option<(Tick, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    entity: Entity,
    surface: Surface,
    order_in_layer: i32,
}

/// A canvas and its rank in the hierarchy, or the window.
#[derive(Clone, Copy, Default, PartialEq)]
struct Surface {
    canvas: Option<Entity>,
    rank: u32,
}

impl PaintOrder {
    /// Catches up with `world`, and says whether the order is now different.
    pub fn refresh(&mut self, world: &World) -> bool {
        let structure = world.structure_version();
        let current = self.seen.replace((world.checkpoint(), structure)).is_some_and(
            |(tick, seen_structure)| seen_structure == structure && !self.is_reordered(world, tick),
        );
        if current {
            return false;
        }
        self.walk.run(world);
        if self.walk.found == self.found {
            return false;
        }
        self.found.clone_from(&self.walk.found);
        self.sorted.clone_from(&self.found);
        self.sorted.sort_by_key(|entry| (entry.surface.rank, entry.order_in_layer));

        self.entities.clear();
        self.spans.clear();
        self.positions.clear();
        for entries in self.sorted.chunk_by(|a, b| a.surface == b.surface) {
            let start = self.entities.len();
            for entry in entries {
                self.positions.insert(entry.entity, self.entities.len());
                self.entities.push(entry.entity);
            }
            let range = start..self.entities.len();
            self.spans.push(CanvasSpan { canvas: entries[0].surface.canvas, range });
        }
        true
    }

    /// Every renderable that shows.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// One span for each canvas that has something on it.
    pub fn spans(&self) -> &[CanvasSpan] {
        &self.spans
    }

    /// Where `entity` is in [`entities`](Self::entities).
    pub fn position(&self, entity: Entity) -> Option<usize> {
        self.positions.get(entity).copied()
    }

    /// Whether a write since `tick` touched a field that the order depends on.
    fn is_reordered(&self, world: &World, tick: Tick) -> bool {
        let written =
            world.query_filtered::<(Entity, &Renderable2D), (Active, Changed<Renderable2D>)>();
        written.since(tick).into_iter().any(|(entity, renderable)| {
            let was = self.position(entity).map(|at| self.sorted[at].order_in_layer);
            was != renderable.visible.then_some(renderable.order_in_layer)
        })
    }
}

/// A depth-first walk that enters only the branches that lead to a renderable, so the size of the
/// rest of the world does not matter.
#[derive(Default)]
struct Walk {
    found: Vec<Entry>,
    /// The number of the last walk that each entity was on the way of.
    marks: EntityMap<u64>,
    number: u64,
    pending: Vec<(Entity, Surface)>,
}

impl Walk {
    fn run(&mut self, world: &World) {
        self.mark_branches(world);
        self.found.clear();
        let mut canvas_count = 0;
        while let Some((entity, mut surface)) = self.pending.pop() {
            if world.has::<Canvas2D>(entity) {
                canvas_count += 1;
                surface = Surface { canvas: Some(entity), rank: canvas_count };
            }
            if let Some(renderable) = world.get::<Renderable2D>(entity).filter(|it| it.visible) {
                self.found.push(Entry {
                    entity,
                    surface,
                    order_in_layer: renderable.order_in_layer,
                });
            }
            let first_child = self.pending.len();
            let marked = |child: &Entity| self.marks.get(*child) == Some(&self.number);
            self.pending
                .extend(world.children(entity).filter(marked).map(|child| (child, surface)));
            self.pending[first_child..].reverse();
        }
    }

    /// Marks each renderable and its ancestors, and queues the roots among them.
    fn mark_branches(&mut self, world: &World) {
        self.number += 1;
        for (mut entity, _) in world.query_filtered::<(Entity, &Renderable2D), Active>() {
            while self.marks.insert(entity, self.number) != Some(self.number) {
                match world.parent(entity) {
                    Some(parent) => entity = parent,
                    None => self.pending.push((entity, Surface::default())),
                }
            }
        }
        self.pending.sort_unstable_by_key(|&(root, _)| Reverse(world.sibling_order(root)));
    }
}

#[cfg(test)]
mod tests {
    use modoki_ecs::ChildOf;

    use super::*;

    fn shape(order_in_layer: i32) -> Renderable2D {
        Renderable2D::default().with_order_in_layer(order_in_layer)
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
        assert_eq!(order.entities(), [back, early, child, late, front]);
        world.get_mut::<Renderable2D>(child).unwrap().order_in_layer = 2;
        assert!(order.refresh(&world));
        assert_eq!(order.entities(), [back, early, late, front, child]);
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
        assert_eq!(order.entities(), [on_window, on_outer, on_inner]);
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
        assert_eq!(order.entities(), [child]);
        world.set_active(parent, false).unwrap();
        order.refresh(&world);
        assert_eq!(order.entities(), []);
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
        assert_eq!(order.position(last), Some(49_999));
    }
}
