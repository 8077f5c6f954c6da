//! Which entities a query leaves out.

use std::marker::PhantomData;

use crate::Component;
use crate::storage::{BLOCK, Column, Stamps, Storage, Table};
use crate::system::QueryAccess;
use crate::tick::Stamp;

/// Narrows a [`Query`](crate::Query) without borrowing anything: [`With`], [`Without`],
/// [`Changed`], [`Added`], [`Active`], [`Or`], or a tuple of filters that must all pass.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    note = "to yield several components, put them in one tuple: `Query<(&A, &B)>`",
    note = "filters are `With<T>`, `Without<T>`, `Changed<T>`, `Added<T>`, `Active` and `Or<(..)>`"
)]
pub trait QueryFilter: Sealed + 'static {
    /// Whether it can tell rows of one table apart. If not, only `locate` matters.
    #[doc(hidden)]
    const PER_ROW: bool = false;

    #[doc(hidden)]
    type Columns: Copy + Send + Sync + 'static;

    #[doc(hidden)]
    fn declare(_access: &mut QueryAccess) {}

    #[doc(hidden)]
    fn locate(table: &Table) -> Option<Self::Columns>;

    #[doc(hidden)]
    #[inline(always)]
    fn table(_scan: Scan<'_>, _columns: Self::Columns) -> Passing {
        Passing::All
    }

    /// A bit for each of 64 blocks that may hold a passing row. Bits past the end mean nothing.
    #[doc(hidden)]
    #[inline(always)]
    fn blocks(_scan: Scan<'_>, _columns: Self::Columns, _group: usize) -> u64 {
        u64::MAX
    }

    /// A bit for each of 64 rows that passes. Bits past the end mean nothing.
    #[doc(hidden)]
    #[inline(always)]
    fn rows(_scan: Scan<'_>, _columns: Self::Columns, _block: usize) -> u64 {
        u64::MAX
    }

    #[doc(hidden)]
    #[inline(always)]
    fn row(_scan: Scan<'_>, _columns: Self::Columns, _row: usize) -> bool {
        true
    }
}

pub trait Sealed {}

/// What a filter looks at.
#[derive(Clone, Copy)]
pub struct Scan<'w> {
    pub(crate) table: &'w Table,
    pub(crate) storage: &'w Storage,
    pub(crate) since: Stamp,
}

impl<'w> Scan<'w> {
    #[inline(always)]
    fn column(self, column: u32) -> &'w Column {
        &self.table.columns[column as usize]
    }

    /// A parallel loop's own thread could get here by way of a thread-local.
    #[inline(always)]
    fn stamps(self, column: u32) -> &'w Stamps {
        assert!(!self.storage.is_lent.get(), "`Changed` cannot be read inside a parallel loop");
        &self.column(column).stamps
    }

    #[inline(always)]
    fn passing(self, may_have_news: bool) -> Passing {
        match self.since {
            0 => Passing::All,
            _ if may_have_news => Passing::Unknown,
            _ => Passing::None,
        }
    }
}

/// How many of a table's rows pass, as far as one comparison can tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passing {
    None,
    Unknown,
    All,
}

/// Keeps the entities that have a `T`.
pub struct With<T>(PhantomData<T>);

impl<T: Component> Sealed for With<T> {}
impl<T: Component> QueryFilter for With<T> {
    type Columns = ();

    fn declare(access: &mut QueryAccess) {
        access.require::<T>();
    }

    fn locate(table: &Table) -> Option<()> {
        table.position_of::<T>().map(drop)
    }
}

/// Keeps the entities that have no `T`.
pub struct Without<T>(PhantomData<T>);

impl<T: Component> Sealed for Without<T> {}
impl<T: Component> QueryFilter for Without<T> {
    type Columns = ();

    fn declare(access: &mut QueryAccess) {
        access.exclude::<T>();
    }

    fn locate(table: &Table) -> Option<()> {
        table.position_of::<T>().is_none().then_some(())
    }
}

/// Keeps the entities whose `T` was added or written since the system last ran.
///
/// A system does not see its own writes. On its first run, and after a swap, it sees everything.
pub struct Changed<T>(PhantomData<T>);

impl<T: Component> Sealed for Changed<T> {}
impl<T: Component> QueryFilter for Changed<T> {
    const PER_ROW: bool = true;
    type Columns = u32;

    fn declare(access: &mut QueryAccess) {
        access.require::<T>();
    }

    fn locate(table: &Table) -> Option<u32> {
        table.position_of::<T>()
    }

    #[inline(always)]
    fn table(scan: Scan<'_>, column: u32) -> Passing {
        scan.passing(scan.table.may_have_changed(scan.column(column), scan.since))
    }

    #[inline(always)]
    fn blocks(scan: Scan<'_>, column: u32, group: usize) -> u64 {
        scan.table.changed_blocks(scan.column(column), group, scan.since)
    }

    #[inline(always)]
    fn rows(scan: Scan<'_>, column: u32, block: usize) -> u64 {
        scan.stamps(column).changed_rows(block, scan.since)
    }

    #[inline(always)]
    fn row(scan: Scan<'_>, column: u32, row: usize) -> bool {
        scan.stamps(column).is_changed(row, scan.since)
    }
}

/// Keeps the entities that got their `T` since the system last ran. Replacing one does not count.
pub struct Added<T>(PhantomData<T>);

impl<T: Component> Sealed for Added<T> {}
impl<T: Component> QueryFilter for Added<T> {
    const PER_ROW: bool = true;
    type Columns = u32;

    fn declare(access: &mut QueryAccess) {
        access.require::<T>();
    }

    fn locate(table: &Table) -> Option<u32> {
        table.position_of::<T>()
    }

    #[inline(always)]
    fn table(scan: Scan<'_>, _: u32) -> Passing {
        scan.passing(scan.table.arrivals.any_after(scan.since))
    }

    #[inline(always)]
    fn blocks(scan: Scan<'_>, _: u32, group: usize) -> u64 {
        scan.table.arrivals.blocks_after(group, scan.since)
    }

    #[inline(always)]
    fn rows(scan: Scan<'_>, column: u32, block: usize) -> u64 {
        scan.table.additions.rows_after(block, column, scan.since)
    }

    #[inline(always)]
    fn row(scan: Scan<'_>, column: u32, row: usize) -> bool {
        scan.table.additions.is_after(row, column, scan.since)
    }
}

/// Keeps the entities that are [active](crate::Hierarchy::is_active), along with all their ancestors.
pub struct Active;

impl Sealed for Active {}
impl QueryFilter for Active {
    const PER_ROW: bool = true;
    type Columns = ();

    fn locate(_: &Table) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    fn table(scan: Scan<'_>, (): ()) -> Passing {
        if scan.storage.hierarchy.tree.all_active() { Passing::All } else { Passing::Unknown }
    }

    #[inline]
    fn rows(scan: Scan<'_>, (): (), block: usize) -> u64 {
        let tree = &scan.storage.hierarchy.tree;
        if tree.all_active() {
            return u64::MAX;
        }
        let entities = scan.table.entities[block * BLOCK..].iter().take(BLOCK);
        entities.rev().fold(0, |mask, entity| mask << 1 | u64::from(tree.is_active(entity.id)))
    }

    #[inline(always)]
    fn row(scan: Scan<'_>, (): (), row: usize) -> bool {
        scan.storage.hierarchy.tree.is_active(scan.table.entities[row].id)
    }
}

/// Keeps the entities that pass any filter of a tuple: `Or<(Changed<A>, Changed<B>)>`.
pub struct Or<T>(PhantomData<T>);

macro_rules! tuple_filter {
    ($($F:ident $i:tt),*) => {
        impl<$($F: QueryFilter),*> Sealed for ($($F,)*) {}

        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($F: QueryFilter),*> QueryFilter for ($($F,)*) {
            const PER_ROW: bool = false $(|| $F::PER_ROW)*;
            type Columns = ($($F::Columns,)*);

            fn declare(access: &mut QueryAccess) {
                $($F::declare(access);)*
            }

            fn locate(table: &Table) -> Option<Self::Columns> {
                Some(($($F::locate(table)?,)*))
            }

            #[inline(always)]
            fn table(scan: Scan<'_>, at: Self::Columns) -> Passing {
                Passing::All $(.min($F::table(scan, at.$i)))*
            }

            #[inline(always)]
            fn blocks(scan: Scan<'_>, at: Self::Columns, group: usize) -> u64 {
                u64::MAX $(& $F::blocks(scan, at.$i, group))*
            }

            #[inline(always)]
            fn rows(scan: Scan<'_>, at: Self::Columns, block: usize) -> u64 {
                u64::MAX $(& $F::rows(scan, at.$i, block))*
            }

            #[inline(always)]
            fn row(scan: Scan<'_>, at: Self::Columns, row: usize) -> bool {
                true $(&& $F::row(scan, at.$i, row))*
            }
        }

        impl<$($F: QueryFilter),*> Sealed for Or<($($F,)*)> {}

        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($F: QueryFilter),*> QueryFilter for Or<($($F,)*)> {
            const PER_ROW: bool = false $(|| $F::PER_ROW)*;
            type Columns = ($(Option<$F::Columns>,)*);

            fn locate(table: &Table) -> Option<Self::Columns> {
                let at = ($($F::locate(table),)*);
                (false $(|| at.$i.is_some())*).then_some(at)
            }

            #[inline(always)]
            fn table(scan: Scan<'_>, at: Self::Columns) -> Passing {
                Passing::None $(.max(at.$i.map_or(Passing::None, |at| $F::table(scan, at))))*
            }

            #[inline(always)]
            fn blocks(scan: Scan<'_>, at: Self::Columns, group: usize) -> u64 {
                0 $(| at.$i.map_or(0, |at| $F::blocks(scan, at, group)))*
            }

            #[inline(always)]
            fn rows(scan: Scan<'_>, at: Self::Columns, block: usize) -> u64 {
                0 $(| at.$i.map_or(0, |at| $F::rows(scan, at, block)))*
            }

            #[inline(always)]
            fn row(scan: Scan<'_>, at: Self::Columns, row: usize) -> bool {
                false $(|| at.$i.is_some_and(|at| $F::row(scan, at, row)))*
            }
        }
    };
}

for_tuples!(tuple_filter);
