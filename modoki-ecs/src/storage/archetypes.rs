//! Finds the table that a change of components leads to, and remembers the way.

use std::any::TypeId;

use super::column::{Column, ComponentType};
use super::removals::Removals;
use super::table::Table;
use crate::collections::HashMap;
use crate::text::short_type_name;

/// The table with no columns, which every spawn starts from.
pub(crate) const EMPTY_TABLE: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Insert,
    Remove,
}

/// How a row gets from one table to another when a bundle is inserted or removed.
pub(crate) struct Route {
    pub(crate) to: u32,
    /// For each column of the old table, its column in the new one.
    pub(crate) carried: Box<[Option<u32>]>,
    /// For each component of the bundle, in order.
    pub(crate) parts: Box<[Part]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// Its column in the table that has it: the new one for an insert, else the old one.
    pub(crate) column: u32,
    /// Whether the old table has it. If not, a removal has no use for `column`.
    pub(crate) existed: bool,
}

/// Every table, in order of creation. None is ever dropped, so an index stays valid.
pub(crate) struct Archetypes {
    pub(crate) tables: Vec<Table>,
    pub(crate) routes: Vec<Route>,
    table_by_types: HashMap<Box<[TypeId]>, u32>,
    route_by_bundle: HashMap<RouteKey, u32>,
    /// Loops repeat one change, so the last answer saves most lookups.
    last_route: Option<(RouteKey, u32)>,
    /// Spares [`Self::find_table`] an allocation.
    sought: Vec<TypeId>,
}

type RouteKey = (TypeId, u32, Change);

impl Archetypes {
    pub(crate) fn new() -> Self {
        Self {
            tables: vec![Table::new(Box::default())],
            routes: Vec::new(),
            table_by_types: [(Box::default(), EMPTY_TABLE)].into_iter().collect(),
            route_by_bundle: HashMap::default(),
            last_route: None,
            sought: Vec::new(),
        }
    }

    /// The index in `routes` of the way from table `from`, for the bundle `B`.
    #[inline(always)]
    pub(crate) fn route<B: crate::Bundle>(
        &mut self,
        from: u32,
        change: Change,
        removals: &Removals,
    ) -> usize {
        let key = (TypeId::of::<B>(), from, change);
        match self.last_route {
            Some((last, route)) if last == key => route as usize,
            _ => self.look_up_route(key, B::list_types, removals),
        }
    }

    fn look_up_route(
        &mut self,
        key: RouteKey,
        list_types: fn(&mut Vec<ComponentType>),
        removals: &Removals,
    ) -> usize {
        let route = self.route_by_bundle.get(&key).copied().unwrap_or_else(|| {
            let mut bundle = Vec::new();
            list_types(&mut bundle);
            let route = self.plan_route(key.1, key.2, &bundle, removals);
            self.routes.push(route);
            self.route_by_bundle.insert(key, self.routes.len() as u32 - 1);
            self.routes.len() as u32 - 1
        });
        self.last_route = Some((key, route));
        route as usize
    }

    #[cold]
    fn plan_route(
        &mut self,
        from: u32,
        change: Change,
        bundle: &[ComponentType],
        removals: &Removals,
    ) -> Route {
        assert_distinct(bundle);
        let old = &self.tables[from as usize];
        let mut types: Vec<_> = old.columns.iter().map(|column| column.of).collect();
        match change {
            Change::Insert => types.extend(bundle.iter().filter(|c| old.position(c.id).is_none())),
            Change::Remove => types.retain(|kept| bundle.iter().all(|c| c.id != kept.id)),
        }
        let to = self.table_with(&types, removals);
        let (old, new) = (&self.tables[from as usize], &self.tables[to as usize]);
        let part = |component: &ComponentType| Part {
            column: new.position(component.id).or(old.position(component.id)).unwrap_or(0),
            existed: old.position(component.id).is_some(),
        };
        Route {
            to,
            carried: old.columns.iter().map(|column| new.position(column.of.id)).collect(),
            parts: bundle.iter().map(part).collect(),
        }
    }

    /// The table with exactly these types. None has one twice.
    pub(crate) fn find_table(&mut self, types: impl Iterator<Item = ComponentType>) -> Option<u32> {
        self.sought.clear();
        self.sought.extend(types.map(|component| component.id));
        self.sought.sort_unstable();
        self.table_by_types.get(&*self.sought).copied()
    }

    /// The table with exactly these distinct types, made if there is none.
    pub(crate) fn table_with(&mut self, types: &[ComponentType], removals: &Removals) -> u32 {
        let mut key: Box<[TypeId]> = types.iter().map(|component| component.id).collect();
        key.sort_unstable();
        *self.table_by_types.entry(key).or_insert_with(|| {
            let columns = types.iter().map(|&of| Column::new(of, removals.feed_of(of.id)));
            self.tables.push(Table::new(columns.collect()));
            self.tables.len() as u32 - 1
        })
    }
}

pub(crate) fn assert_distinct(types: &[ComponentType]) {
    for (at, component) in types.iter().enumerate() {
        assert!(
            types[..at].iter().all(|earlier| earlier.id != component.id),
            "`{}` is in one bundle twice; an entity has at most one of each component",
            short_type_name(component.name)
        );
    }
}
