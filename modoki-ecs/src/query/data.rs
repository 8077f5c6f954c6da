//! What a query yields for each entity.
#![expect(unsafe_code, reason = "queries hand out borrows of rows that were proved distinct")]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use crate::storage::{Stamps, Table};
use crate::system::QueryAccess;
use crate::tick::Stamp;
use crate::{Component, Entity, Mut, Ref};

/// What a [`Query`](crate::Query) yields for each entity.
///
/// | data | item | as slices |
/// |---|---|---|
/// | `&T` | `&T` | `&[T]` |
/// | `&mut T` | [`Mut<T>`] | `&mut [T]` |
/// | [`Ref<T>`] | `Ref<T>` | `&[T]` |
/// | [`Entity`] | `Entity` | `&[Entity]` |
/// | [`Has<T>`] | `bool` | `bool` |
/// | `Option<D>` | `Some` where `D` matches | likewise |
/// | a tuple of up to 16 | a tuple | a tuple |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can yield",
    note = "ask for `&T` or `&mut T`, where `T` has `#[derive(Component)]`",
    note = "filters such as `With<T>` go second: `Query<&Transform, With<T>>`"
)]
pub trait QueryData: Sealed {
    /// What one entity gives.
    type Item<'w>;
    /// What a run of neighbouring entities gives.
    type Slices<'w>;
    /// The same data with every `&mut T` turned into `&T`.
    type ReadOnly: ReadOnlyData<Columns = Self::Columns>;

    /// Where the data is within one table.
    #[doc(hidden)]
    type Columns: Copy + Send + Sync + 'static;
    #[doc(hidden)]
    type Fetch<'w>: Copy;

    #[doc(hidden)]
    fn declare(_access: &mut QueryAccess) {}

    #[doc(hidden)]
    fn locate(table: &Table) -> Option<Self::Columns>;

    /// Prepares to lend `rows`, and no others.
    ///
    /// # Safety
    /// `columns` is what `locate` gave for `table`.
    #[doc(hidden)]
    unsafe fn fetch(
        table: &Table,
        columns: Self::Columns,
        rows: Range<usize>,
        window: Window,
    ) -> Self::Fetch<'_>;

    /// # Safety
    /// The row exists, and for `'w` nothing else borrows it in a way that conflicts.
    #[doc(hidden)]
    unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w>;

    /// # Safety
    /// As for `item`, for each of the rows.
    #[doc(hidden)]
    unsafe fn slices<'w>(fetch: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w>;
}

/// [`QueryData`] that writes nothing. No other type can be made to count as such:
///
/// ```compile_fail
/// #[derive(modoki_ecs::Component)]
/// struct Bag(u8);
/// impl modoki_ecs::ReadOnlyData for &mut Bag {}
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` can write, so it needs a mutable borrow",
    note = "use `query_mut` in place of `query`"
)]
pub trait ReadOnlyData: QueryData + WritesNothing {}

/// A shared borrow of the world is enough for such data, so no other crate may claim it.
pub trait WritesNothing {}
#[diagnostic::do_not_recommend]
impl<D: WritesNothing + QueryData> ReadOnlyData for D {}

pub trait Sealed {}

/// Query data that tells whether the entity has a `T`, without borrowing it.
pub struct Has<T>(PhantomData<T>);

/// Changes after `since` are news, and writes are stamped `now`.
#[derive(Clone, Copy)]
pub struct Window {
    pub(crate) since: Stamp,
    pub(crate) now: Stamp,
}

pub struct Values<'w, T>(*mut T, PhantomData<&'w T>);

impl<T> Clone for Values<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Values<'_, T> {}

impl<T> Values<'_, T> {
    /// # Safety
    /// The row exists.
    #[inline(always)]
    unsafe fn at(self, row: usize) -> *mut T {
        // SAFETY: the row lies within the column. Saying that it is not null spares each turn of
        // a `for` loop the test that tells `Some` from `None`.
        unsafe {
            let value = self.0.add(row);
            std::hint::assert_unchecked(!value.is_null());
            value
        }
    }
}

/// Where writes are recorded. The pointer is copied out so that a loop keeps it in a register.
#[derive(Clone, Copy)]
pub struct Tracker<'w> {
    stamps: &'w Stamps,
    written: *const Cell<Stamp>,
    now: Stamp,
}

/// Where a [`Ref`] learns what happened.
#[derive(Clone, Copy)]
pub struct Tracked<'w> {
    table: &'w Table,
    column: u32,
    since: Stamp,
}

impl<T: Component> Sealed for &T {}
impl<T: Component> WritesNothing for &T {}
impl<T: Component> QueryData for &T {
    type Item<'w> = &'w T;
    type Slices<'w> = &'w [T];
    type ReadOnly = Self;
    type Columns = u32;
    type Fetch<'w> = Values<'w, T>;

    fn declare(access: &mut QueryAccess) {
        access.borrow::<T>(false);
    }

    #[inline]
    fn locate(table: &Table) -> Option<u32> {
        table.position_of::<T>()
    }

    #[inline(always)]
    unsafe fn fetch(table: &Table, column: u32, _: Range<usize>, _: Window) -> Values<'_, T> {
        // SAFETY: `locate` found the column in this table.
        Values(unsafe { table.columns.get_unchecked(column as usize) }.values(), PhantomData)
    }

    #[inline(always)]
    unsafe fn item<'w>(values: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row exists, and nothing writes to it.
        unsafe { &*values.at(row) }
    }

    #[inline(always)]
    unsafe fn slices<'w>(values: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: the rows exist, and nothing writes to them.
        unsafe { slice::from_raw_parts(values.0.add(rows.start), rows.len()) }
    }
}

impl<T: Component> Sealed for &mut T {}
impl<'a, T: Component> QueryData for &'a mut T {
    type Item<'w> = Mut<'w, T>;
    type Slices<'w> = &'w mut [T];
    type ReadOnly = &'a T;
    type Columns = u32;
    type Fetch<'w> = (Values<'w, T>, Tracker<'w>);

    fn declare(access: &mut QueryAccess) {
        access.borrow::<T>(true);
    }

    #[inline]
    fn locate(table: &Table) -> Option<u32> {
        table.position_of::<T>()
    }

    #[inline(always)]
    unsafe fn fetch(
        table: &Table,
        column: u32,
        rows: Range<usize>,
        window: Window,
    ) -> Self::Fetch<'_> {
        // SAFETY: `locate` found the column in this table.
        let column = unsafe { table.columns.get_unchecked(column as usize) };
        let (stamps, now) = (&column.stamps, window.now);
        stamps.loans.mark(rows, now);
        let tracker = Tracker { stamps, written: stamps.written().as_ptr(), now };
        (Values(column.values(), PhantomData), tracker)
    }

    #[inline(always)]
    unsafe fn item<'w>((values, tracker): Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row exists, so it has a stamp, and nothing else borrows it.
        let (value, written_at) = unsafe { (&mut *values.at(row), &*tracker.written.add(row)) };
        Mut { value, written_at, now: tracker.now }
    }

    #[inline(always)]
    unsafe fn slices<'w>(fetch: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        let (values, tracker) = fetch;
        tracker.stamps.mark_written(rows.clone(), tracker.now);
        // SAFETY: the rows exist, and nothing else borrows them.
        unsafe { slice::from_raw_parts_mut(values.0.add(rows.start), rows.len()) }
    }
}

impl<T: Component> Sealed for Ref<'_, T> {}
impl<T: Component> WritesNothing for Ref<'_, T> {}
impl<T: Component> QueryData for Ref<'_, T> {
    type Item<'w> = Ref<'w, T>;
    type Slices<'w> = &'w [T];
    type ReadOnly = Self;
    type Columns = u32;
    type Fetch<'w> = (Values<'w, T>, Tracked<'w>);

    fn declare(access: &mut QueryAccess) {
        access.borrow::<T>(false);
    }

    fn locate(table: &Table) -> Option<u32> {
        table.position_of::<T>()
    }

    #[inline(always)]
    unsafe fn fetch(
        table: &Table,
        column: u32,
        _: Range<usize>,
        window: Window,
    ) -> Self::Fetch<'_> {
        let values = Values(table.columns[column as usize].values(), PhantomData);
        (values, Tracked { table, column, since: window.since })
    }

    #[inline(always)]
    unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        let (values, Tracked { table, column, since }) = fetch;
        let added = table.additions.is_after(row, column, since);
        let changed = table.columns[column as usize].stamps.is_changed(row, since);
        // SAFETY: the same contract.
        Ref { value: unsafe { <&T>::item(values, row) }, added, changed }
    }

    #[inline(always)]
    unsafe fn slices<'w>(fetch: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: the same contract.
        unsafe { <&T>::slices(fetch.0, rows) }
    }
}

impl Sealed for Entity {}
impl WritesNothing for Entity {}
impl QueryData for Entity {
    type Item<'w> = Entity;
    type Slices<'w> = &'w [Entity];
    type ReadOnly = Self;
    type Columns = ();
    type Fetch<'w> = &'w [Entity];

    fn locate(_: &Table) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    unsafe fn fetch(table: &Table, (): (), _: Range<usize>, _: Window) -> &[Entity] {
        &table.entities
    }

    #[inline(always)]
    unsafe fn item<'w>(entities: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row exists.
        unsafe { *entities.get_unchecked(row) }
    }

    #[inline(always)]
    unsafe fn slices<'w>(entities: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        &entities[rows]
    }
}

impl<T: Component> Sealed for Has<T> {}
impl<T: Component> WritesNothing for Has<T> {}
impl<T: Component> QueryData for Has<T> {
    type Item<'w> = bool;
    type Slices<'w> = bool;
    type ReadOnly = Self;
    type Columns = bool;
    type Fetch<'w> = bool;

    fn locate(table: &Table) -> Option<bool> {
        Some(table.position_of::<T>().is_some())
    }

    #[inline(always)]
    unsafe fn fetch(_: &Table, has: bool, _: Range<usize>, _: Window) -> bool {
        has
    }

    #[inline(always)]
    unsafe fn item<'w>(has: Self::Fetch<'w>, _: usize) -> Self::Item<'w> {
        has
    }

    #[inline(always)]
    unsafe fn slices<'w>(has: Self::Fetch<'w>, _: Range<usize>) -> Self::Slices<'w> {
        has
    }
}

impl<D: QueryData> Sealed for Option<D> {}
impl<D: ReadOnlyData> WritesNothing for Option<D> {}
impl<D: QueryData> QueryData for Option<D> {
    type Item<'w> = Option<D::Item<'w>>;
    type Slices<'w> = Option<D::Slices<'w>>;
    type ReadOnly = Option<D::ReadOnly>;
    type Columns = Option<D::Columns>;
    type Fetch<'w> = Option<D::Fetch<'w>>;

    fn declare(access: &mut QueryAccess) {
        access.optionally(D::declare);
    }

    fn locate(table: &Table) -> Option<Self::Columns> {
        Some(D::locate(table))
    }

    #[inline(always)]
    unsafe fn fetch(
        table: &Table,
        columns: Self::Columns,
        rows: Range<usize>,
        window: Window,
    ) -> Self::Fetch<'_> {
        // SAFETY: the same contract.
        columns.map(|columns| unsafe { D::fetch(table, columns, rows, window) })
    }

    #[inline(always)]
    unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the same contract.
        fetch.map(|fetch| unsafe { D::item(fetch, row) })
    }

    #[inline(always)]
    unsafe fn slices<'w>(fetch: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        // SAFETY: the same contract.
        fetch.map(|fetch| unsafe { D::slices(fetch, rows) })
    }
}

macro_rules! tuple_data {
    ($($D:ident $i:tt),*) => {
        impl<$($D: QueryData),*> Sealed for ($($D,)*) {}
        impl<$($D: ReadOnlyData),*> WritesNothing for ($($D,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($D: QueryData),*> QueryData for ($($D,)*) {
            type Item<'w> = ($($D::Item<'w>,)*);
            type Slices<'w> = ($($D::Slices<'w>,)*);
            type ReadOnly = ($($D::ReadOnly,)*);
            type Columns = ($($D::Columns,)*);
            type Fetch<'w> = ($($D::Fetch<'w>,)*);

            fn declare(access: &mut QueryAccess) {
                $($D::declare(access);)*
            }

            fn locate(table: &Table) -> Option<Self::Columns> {
                Some(($($D::locate(table)?,)*))
            }

            #[inline(always)]
            unsafe fn fetch(
                table: &Table,
                at: Self::Columns,
                rows: Range<usize>,
                window: Window,
            ) -> Self::Fetch<'_> {
                // SAFETY: the same contract.
                ($(unsafe { $D::fetch(table, at.$i, rows.clone(), window) },)*)
            }

            #[inline(always)]
            unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
                // SAFETY: the same contract; members that conflict were refused when declared.
                ($(unsafe { $D::item(fetch.$i, row) },)*)
            }

            #[inline(always)]
            unsafe fn slices<'w>(fetch: Self::Fetch<'w>, rows: Range<usize>) -> Self::Slices<'w> {
                // SAFETY: as for `item`.
                ($(unsafe { $D::slices(fetch.$i, rows.clone()) },)*)
            }
        }
    };
}

for_tuples!(tuple_data);
