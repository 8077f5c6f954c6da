//! Adds, moves and removes rows.
//!
//! Between calls, every column of a table has a value for each of the table's entities, and each
//! entity's slot says where its row is. Foreign code (a `Drop`, an iterator) runs only while that
//! holds, or under a guard that restores it.
#![expect(unsafe_code, reason = "values move between untyped columns")]

use std::any::{Any, TypeId};
use std::slice;

use super::archetypes::{Change, EMPTY_TABLE, Part, Route, assert_distinct};
use super::{Column, ComponentType, Storage, Table};
use crate::bundle::{Sink, Source};
use crate::hierarchy::{Location, Slots};
use crate::tick::Stamp;
use crate::{Bundle, Component, Entity};

impl Storage {
    /// Gives the reserved `entity` a row.
    #[inline]
    pub(crate) fn spawn<B: Bundle>(&mut self, entity: Entity, bundle: B) {
        let now = self.now();
        let route = self.archetypes.route::<B>(EMPTY_TABLE, Change::Insert, &self.removals);
        let route = &self.archetypes.routes[route];
        let table = &mut self.archetypes.tables[route.to as usize];
        table.reserve(1);
        let row = table.push_entity(entity, now);
        self.hierarchy.slots.occupy(entity, Location::new(route.to, row));
        bundle.scatter(&mut RowWriter { table, parts: route.parts.iter(), row, now });
    }

    /// Spawns an entity whose components are known only at run time.
    pub(crate) fn spawn_boxed(&mut self, components: Vec<Box<dyn BoxedComponent>>) -> Entity {
        let now = self.now();
        let types = components.iter().map(|boxed| boxed.component_type());
        let index = self.archetypes.find_table(types.clone()).unwrap_or_else(|| {
            let types: Vec<_> = types.collect();
            assert_distinct(&types);
            self.archetypes.table_with(&types, &self.removals)
        });
        let table = &mut self.archetypes.tables[index as usize];
        table.reserve(1);
        let entity = self.hierarchy.slots.reserve_mut();
        let row = table.push_entity(entity, now);
        self.hierarchy.slots.occupy(entity, Location::new(index, row));
        components.into_iter().for_each(|boxed| boxed.push_into(NewRow { table, now }));
        entity
    }

    /// The index and length of the table that `B` spawns into, after making room there.
    pub(crate) fn reserve_for<B: Bundle>(&mut self, additional: usize) -> (usize, usize) {
        let route = self.archetypes.route::<B>(EMPTY_TABLE, Change::Insert, &self.removals);
        let index = self.archetypes.routes[route].to as usize;
        self.archetypes.tables[index].reserve(additional);
        self.hierarchy.slots.make_room(additional);
        (index, self.archetypes.tables[index].len())
    }

    /// Spawns an entity for each bundle. Values are written first, and the rest in bulk after.
    #[inline]
    pub(crate) fn spawn_batch<B: Bundle>(&mut self, mut bundles: impl Iterator<Item = B>) {
        let now = self.now();
        let route = self.archetypes.route::<B>(EMPTY_TABLE, Change::Insert, &self.removals);
        let route = &self.archetypes.routes[route];
        let table = &mut self.archetypes.tables[route.to as usize];
        while let Some(first) = bundles.next() {
            table.reserve(bundles.size_hint().0.saturating_add(1));
            let (start, room) = (table.len(), table.room());
            let slots = &mut self.hierarchy.slots;
            let mut batch = Batch { table, index: route.to, slots, written: 0, now };
            for bundle in std::iter::once(first).chain(bundles.by_ref().take(room - 1)) {
                let (columns, row) = (&*batch.table.columns, start + batch.written);
                bundle.scatter(&mut ValueWriter { columns, parts: route.parts.iter(), row });
                batch.written += 1;
            }
            if batch.written < room {
                break;
            }
        }
    }

    /// Adds or replaces the components of the entity at `at`. Returns the replaced values.
    #[inline]
    pub(crate) fn insert<B: Bundle>(&mut self, at: Location, bundle: B) -> B::Removed {
        let now = self.now();
        let route = self.archetypes.route::<B>(at.table, Change::Insert, &self.removals);
        let route = &self.archetypes.routes[route];
        let tables = &mut self.archetypes.tables;
        let row = move_row(tables, &mut self.hierarchy.slots, at, route, now);
        let table = &mut tables[route.to as usize];
        bundle.scatter(&mut RowWriter { table, parts: route.parts.iter(), row, now })
    }

    /// Takes whichever of the components the entity at `at` has.
    #[inline]
    pub(crate) fn remove<B: Bundle>(&mut self, entity: Entity, at: Location) -> B::Removed {
        let now = self.now();
        let route = self.archetypes.route::<B>(at.table, Change::Remove, &self.removals);
        let route = &self.archetypes.routes[route];
        let tables = &mut self.archetypes.tables;
        tables[route.to as usize].reserve(1);
        let columns = &mut tables[at.table as usize].columns;
        for part in route.parts.iter().filter(|part| part.existed) {
            self.removals.record(&mut columns[part.column as usize], entity, now);
        }
        let row = at.row as usize;
        let removed = B::gather(&mut RowReader { columns, parts: route.parts.iter(), row });
        move_row(tables, &mut self.hierarchy.slots, at, route, now);
        removed
    }

    /// Moves all components of the entity at `at` to a new entity of `other`, and returns that.
    pub(crate) fn transplant(&mut self, at: Location, other: &mut Self) -> Entity {
        let (now, their_now) = (self.now(), other.now());
        self.archetypes.tables[EMPTY_TABLE as usize].reserve(1);
        let old = &mut self.archetypes.tables[at.table as usize];
        let types: Vec<_> = old.columns.iter().map(|column| column.of).collect();
        let index = other.archetypes.table_with(&types, &other.removals);
        let new = &mut other.archetypes.tables[index as usize];
        new.reserve(1);
        let heir = other.hierarchy.slots.reserve_mut();
        other.hierarchy.slots.occupy(heir, Location::new(index, new.push_entity(heir, their_now)));

        let entity = close_gap(old, &mut self.hierarchy.slots, at, now);
        for column in &mut old.columns {
            self.removals.record(column, entity, now);
            let target = new.position(column.of.id).expect("the table was chosen for it");
            // SAFETY: the columns hold one type, and room has been reserved.
            unsafe {
                column.give_row(at.row as usize, &mut new.columns[target as usize], their_now)
            };
        }
        let row = self.archetypes.tables[EMPTY_TABLE as usize].push_entity(entity, now);
        self.hierarchy.slots.relocate(entity, Location::new(EMPTY_TABLE, row));
        heir
    }

    /// Frees the row and the slot of an entity that has no children.
    #[inline]
    pub(crate) fn despawn_leaf(&mut self, entity: Entity, at: Location) {
        let now = self.now();
        let table = &mut self.archetypes.tables[at.table as usize];
        for column in &mut table.columns {
            self.removals.record(column, entity, now);
            column.park_row(at.row as usize);
        }
        close_gap(table, &mut self.hierarchy.slots, at, now);
        self.hierarchy.forget(entity);
        if table.needs_drop {
            // SAFETY: each column has just parked one row.
            table.columns.iter_mut().for_each(|column| unsafe { column.drop_parked() });
        }
    }
}

/// Moves a row along `route`, and returns its new index. Values that the new table has no column
/// for are forgotten; columns that the old one lacks are left one row short.
#[inline]
fn move_row(
    tables: &mut [Table],
    slots: &mut Slots,
    at: Location,
    route: &Route,
    now: Stamp,
) -> usize {
    let Ok([old, new]) = tables.get_disjoint_mut([at.table as usize, route.to as usize]) else {
        return at.row as usize;
    };
    new.reserve(1);
    let row = at.row as usize;
    // Asked for together, the columns' cache misses overlap.
    old.columns.iter().for_each(|column| column.prefetch(row));
    let entity = old.entities[row];
    let new_row = new.push_entity(entity, now);
    let (added, new_added) = (old.additions.row(row), new.additions.row_mut(new_row));
    for ((column, added), carried) in old.columns.iter_mut().zip(added).zip(&route.carried) {
        let Some(target) = carried.map(|target| target as usize) else {
            column.forget_row(row);
            continue;
        };
        new_added[target] = *added;
        // SAFETY: the route pairs columns of one type, and room has been reserved.
        unsafe { column.move_row(row, &mut new.columns[target]) };
    }
    close_gap(old, slots, at, now);
    slots.relocate(entity, Location::new(route.to, new_row));
    slots.restructure(entity.id);
    new_row
}

/// Does to a table's entities what has been done to its columns. Returns the entity that left.
#[inline(always)]
fn close_gap(table: &mut Table, slots: &mut Slots, at: Location, now: Stamp) -> Entity {
    let left = table.entities.swap_remove(at.row as usize);
    table.additions.swap_remove(at.row as usize);
    if let Some(&moved) = table.entities.get(at.row as usize) {
        slots.relocate(moved, at);
        table.arrivals.mark_row(at.row as usize, now);
    }
    left
}

#[inline(always)]
fn next_part(parts: &mut slice::Iter<'_, Part>) -> Part {
    *parts.next().expect("a route has a part for each component of its bundle")
}

/// Completes `row` from the bundle that the parts were planned for.
struct RowWriter<'a> {
    table: &'a mut Table,
    parts: slice::Iter<'a, Part>,
    row: usize,
    now: Stamp,
}

impl Sink for RowWriter<'_> {
    #[inline(always)]
    fn put<C: Component>(&mut self, component: C) -> Option<C> {
        let part = next_part(&mut self.parts);
        let column = &mut self.table.columns[part.column as usize];
        if part.existed {
            column.stamps.mark_written(self.row..self.row + 1, self.now);
            // SAFETY: the part's column holds `C`, and the row came over with a value in it.
            return Some(unsafe { column.values::<C>().add(self.row).replace(component) });
        }
        // SAFETY: the part's column holds `C`, and is one row short of a table that has room.
        unsafe { column.push(component, self.now) };
        None
    }
}

/// Writes values past the end of the columns, for a [`Batch`] to adopt.
struct ValueWriter<'a> {
    columns: &'a [Column],
    parts: slice::Iter<'a, Part>,
    row: usize,
}

impl Sink for ValueWriter<'_> {
    #[inline(always)]
    fn put<C: Component>(&mut self, component: C) -> Option<C> {
        let column = &self.columns[next_part(&mut self.parts).column as usize];
        // SAFETY: the part's column holds `C`, and the batch stays within the reserved room.
        unsafe { column.values::<C>().add(self.row).write(component) };
        None
    }
}

/// Turns written values into entities when dropped, so also if the iterator panics.
struct Batch<'a> {
    table: &'a mut Table,
    index: u32,
    slots: &'a mut Slots,
    written: usize,
    now: Stamp,
}

impl Drop for Batch<'_> {
    #[inline]
    fn drop(&mut self) {
        let start = self.table.len();
        self.table.arrivals.mark(start..start + self.written, self.now);
        self.table.additions.push_rows(self.written, self.now);
        self.slots.occupy_many(self.written, self.index, &mut self.table.entities);
        for column in &mut self.table.columns {
            // SAFETY: a spawn's bundle covers every column, and `written` counts whole bundles.
            unsafe { column.adopt(self.written, self.now) };
        }
    }
}

/// Copies values out of a row that is about to forget them.
struct RowReader<'a> {
    columns: &'a [Column],
    parts: slice::Iter<'a, Part>,
    row: usize,
}

impl Source for RowReader<'_> {
    #[inline(always)]
    fn take<C: Component>(&mut self) -> Option<C> {
        let part = next_part(&mut self.parts);
        let column = part.existed.then(|| &self.columns[part.column as usize])?;
        // SAFETY: the part's column holds `C`, and `move_row` then forgets this value.
        Some(unsafe { column.values::<C>().add(self.row).read() })
    }
}

/// The row that [`Storage::spawn_boxed`] is filling.
pub(crate) struct NewRow<'a> {
    table: &'a mut Table,
    now: Stamp,
}

/// A component whose type is known only at run time.
pub(crate) trait BoxedComponent: Any + Send + Sync {
    fn component_type(&self) -> ComponentType;
    fn push_into(self: Box<Self>, row: NewRow<'_>);
}

impl<C: Component> BoxedComponent for C {
    fn component_type(&self) -> ComponentType {
        ComponentType::of::<C>()
    }

    fn push_into(self: Box<Self>, row: NewRow<'_>) {
        let column = row.table.position(TypeId::of::<C>()).expect("the table was chosen for it");
        // SAFETY: the column holds `C`, and the table has room for the row being filled.
        unsafe { row.table.columns[column as usize].push(*self, row.now) };
    }
}
