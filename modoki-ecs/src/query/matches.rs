use super::{QueryData, QueryFilter};
use crate::storage::Table;

/// A table that a query matches, and where the query's columns are in it.
#[derive(Clone, Copy)]
pub(crate) struct Match<D, F> {
    pub(crate) table: u32,
    pub(crate) data: D,
    pub(crate) filter: F,
}

/// The tables of one storage that a query matches. Only tables made since are ever looked at.
pub struct Matches<D, F> {
    pub(crate) list: Vec<Match<D, F>>,
    /// An entry for each table seen so far.
    pub(crate) by_table: Vec<Option<(D, F)>>,
}

pub(crate) type MatchesOf<D, F> = Matches<<D as QueryData>::Columns, <F as QueryFilter>::Columns>;

impl<D, F> Default for Matches<D, F> {
    fn default() -> Self {
        Self { list: Vec::new(), by_table: Vec::new() }
    }
}

impl<DC: Copy, FC: Copy> Matches<DC, FC> {
    #[inline]
    pub(crate) fn is_behind(&self, tables: &[Table]) -> bool {
        self.by_table.len() < tables.len()
    }

    #[inline]
    pub(crate) fn catch_up<D, F>(&mut self, tables: &[Table])
    where
        D: QueryData<Columns = DC>,
        F: QueryFilter<Columns = FC>,
    {
        for (index, table) in tables.iter().enumerate().skip(self.by_table.len()) {
            let found = D::locate(table).zip(F::locate(table));
            self.by_table.push(found);
            self.list.extend(found.map(|(data, filter)| Match {
                table: index as u32,
                data,
                filter,
            }));
        }
    }
}
