//! Finds the slots of an entity's instances.

use modoki_ecs::{Entity, EntityMap};
use modoki_paint::__private::{DrawKind, PaintOrder};

use super::batches::Seat;

#[derive(Default)]
pub(super) struct Seating {
    /// One for each of the paint order's.
    pub items: Vec<Item>,
    /// Where in `items` each entity's last is.
    last_items: EntityMap<u32>,
}

pub(super) struct Item {
    pub entity: Entity,
    pub kind: DrawKind,
    /// Among the paint order's.
    pub span: u32,
    pub seat: Seat,
    /// The same entity's item before this one.
    previous: Option<u32>,
}

impl Seating {
    /// Takes in a new order, in which nothing has a seat yet.
    pub(super) fn follow(&mut self, order: &PaintOrder) {
        self.items.clear();
        self.last_items.clear();
        for (span, painted) in (0..).zip(order.spans()) {
            for painted in &order.items()[painted.range.clone()] {
                let (entity, kind) = (painted.entity, painted.kind);
                let previous = self.last_items.insert(entity, self.items.len() as u32);
                self.items.push(Item { entity, kind, span, seat: Seat::default(), previous });
            }
        }
    }

    /// Passes the entity's items for as long as `holds` does, and says whether it did for all.
    #[inline]
    pub(super) fn all_of(
        &mut self,
        entity: Entity,
        mut holds: impl FnMut(&mut Item) -> bool,
    ) -> bool {
        let mut next = self.last_items.get(entity).copied();
        while let Some(item) = next.map(|at| &mut self.items[at as usize]) {
            if !holds(item) {
                return false;
            }
            next = item.previous;
        }
        true
    }
}
