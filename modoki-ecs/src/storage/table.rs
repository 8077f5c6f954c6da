use std::any::TypeId;

use super::column::Column;
use crate::{Component, Entity};

/// The entities that have one exact set of components: a row each, and a column for each type.
pub struct Table {
    pub(crate) entities: Vec<Entity>,
    pub(crate) columns: Box<[Column]>,
    /// The columns' types again, packed for searching.
    types: Box<[TypeId]>,
    /// Rows that every column has room for.
    capacity: usize,
    pub(crate) needs_drop: bool,
}

impl Table {
    pub(crate) fn new(columns: Box<[Column]>) -> Self {
        Self {
            entities: Vec::new(),
            types: columns.iter().map(|column| column.of.id).collect(),
            needs_drop: columns.iter().any(Column::needs_drop),
            columns,
            capacity: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entities.len()
    }

    #[inline]
    pub(crate) fn position(&self, id: TypeId) -> Option<u32> {
        self.types.iter().position(|candidate| *candidate == id).map(|at| at as u32)
    }

    #[inline]
    pub(crate) fn position_of<C: Component>(&self) -> Option<u32> {
        self.position(TypeId::of::<C>())
    }

    /// How many more rows fit without growing.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.capacity - self.len()
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, additional: usize) {
        if self.room() < additional {
            self.grow(additional);
        }
    }

    #[cold]
    fn grow(&mut self, additional: usize) {
        let capacity = self.len().saturating_add(additional).max(self.capacity * 2).max(4);
        self.entities.reserve_exact(capacity - self.len());
        self.columns.iter_mut().for_each(|column| column.grow_to(capacity));
        self.capacity = capacity;
    }
}
