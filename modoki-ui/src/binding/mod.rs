//! Keeps what each [`UiBinding`] comes to. Components are never written, so a template stays one.

mod bound;
mod component;
mod template;
mod text;
mod watch;

use modoki_ecs::{Changed, Entity, EntityMap, Or, Tick, With, World};
use modoki_frame::__private::StoreChanges;

pub(crate) use self::bound::Bound;
pub use self::component::{Comparison, UiBinding};
pub(crate) use self::text::{parse_number, with_text};
use self::watch::Reader;
use crate::UiElement;
use crate::list::Row;

/// A resource.
#[derive(Default)]
pub(crate) struct Bindings {
    bound: EntityMap<Bound>,
    /// Those that the last refresh changed.
    pub changed: Vec<Entity>,
    /// Those that read something other than stores, which gives no sign when it changes.
    polled: Vec<Entity>,
    stores: StoreChanges,
    seen: Option<Seen>,
}

#[derive(Clone, Copy)]
struct Seen {
    tick: Tick,
    structure: u64,
}

impl Bindings {
    pub(crate) fn get(&self, entity: Entity) -> Option<&Bound> {
        self.bound.get(entity)
    }

    /// Whether the node itself is to be shown, whatever its ancestors are.
    pub(crate) fn shows(&self, entity: Entity, element: &UiElement) -> bool {
        element.visible && self.get(entity).is_none_or(|bound| bound.is_visible)
    }

    pub(crate) fn refresh(&mut self, world: &World) {
        let (structure, written) = (world.structure_version(), self.stores.take(world));
        let seen = self.seen.replace(Seen { tick: world.checkpoint(), structure });
        let since = seen.map_or(Tick::START, |seen| seen.tick);
        let reader = |entity| Reader { world, entity, written, since };
        self.changed.clear();

        if seen.is_some_and(|seen| seen.structure != structure) {
            self.bound.retain(|entity, bound| {
                let stays =
                    world.has::<UiBinding>(entity) && bound.is_in(Row::around(world, entity));
                self.changed.extend((!stays).then_some(entity));
                stays
            });
            // Those that have moved to another row start afresh.
            (0..self.changed.len()).for_each(|at| self.follow(reader(self.changed[at])));
        }
        if world.changed_since::<UiBinding>(since) || world.changed_since::<UiElement>(since) {
            type Edited = (With<UiBinding>, Or<(Changed<UiBinding>, Changed<UiElement>)>);
            for entity in world.query_filtered::<Entity, Edited>().since(since) {
                self.follow(reader(entity));
            }
        }

        if written != 0 || !self.changed.is_empty() {
            self.polled.clear();
            for (entity, bound) in self.bound.iter_mut() {
                self.changed.extend(bound.refresh(reader(entity)).then_some(entity));
                self.polled.extend(bound.needs_polling().then_some(entity));
            }
        } else {
            let has_changed = |&&entity: &&Entity| {
                self.bound.get_mut(entity).is_some_and(|bound| bound.refresh(reader(entity)))
            };
            self.changed.extend(self.polled.iter().filter(has_changed));
        }
    }

    /// Starts afresh if the components say something new.
    fn follow(&mut self, reader: Reader<'_>) {
        let parts = reader.world.get(reader.entity).zip(reader.world.get(reader.entity));
        let Some((binding, element)) = parts else { return };
        let row = Row::around(reader.world, reader.entity);
        if !self.get(reader.entity).is_some_and(|bound| bound.is_of(binding, element, row)) {
            self.bound.insert(reader.entity, Bound::new(binding, element, reader));
            self.changed.push(reader.entity);
        }
    }
}
