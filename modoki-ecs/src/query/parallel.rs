#![expect(unsafe_code, reason = "threads borrow rows that were proved distinct")]

use std::cell::Cell;
use std::ops::Range;

use modoki_tasks::Pool;

use super::data::Window;
use super::runs::Runs;
use super::{QueryData, QueryFilter, QueryIter};

/// Batches for each thread, so that one that is held up leaves its share to the others.
const BATCHES_PER_THREAD: usize = 4;

/// A loop over a [`Query`](crate::Query) that several threads share. It leaves the components and
/// their change marks as a plain loop would.
#[must_use = "it does nothing until `for_each` is called"]
pub struct ParIter<'w, D: QueryData, F: QueryFilter> {
    runs: Runs<'w, D::Columns, F>,
    window: Window,
    pool: &'w Pool,
    min_batch: usize,
}

/// Rows that are ready to be lent.
struct Loan<'w, D: QueryData> {
    fetch: D::Fetch<'w>,
    rows: Range<usize>,
}

// SAFETY: components are `Send` and `Sync`. Making and using an item touches only its own row's
// values and stamps, and reads the stamps of columns that the query does not write. No item
// outlives its call of `visit`. Only `Changed` reads the stamps that another query writes, and it
// refuses to during a `Lending`.
unsafe impl<D: QueryData> Sync for Loan<'_, D> {}

/// Marks a storage as lent, and puts the mark back as it was.
struct Lending<'w>(&'w Cell<bool>, bool);

impl Drop for Lending<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

impl<'w, D: QueryData, F: QueryFilter> ParIter<'w, D, F> {
    /// # Safety
    /// As for [`QueryIter::new`].
    pub(super) unsafe fn new(
        runs: Runs<'w, D::Columns, F>,
        window: Window,
        pool: &'w Pool,
    ) -> Self {
        Self { runs, window, pool, min_batch: 8192 }
    }

    /// Sets the fewest entities that are worth handing to a thread. The default, 8,192, suits a few
    /// nanoseconds of work for each. With fewer than twice as many, the loop stays on this thread.
    pub fn with_min_batch(self, entities: usize) -> Self {
        Self { min_batch: entities.max(1), ..self }
    }

    /// Calls `visit` for each entity, in no particular order. For a run to repeat, the result must
    /// not depend on that order. A loop that is shared out allocates.
    ///
    /// What `visit` captures must be `Sync`, which `Commands`, a `Query`, `ResMut`, `&Hierarchy` and
    /// `&Warnings` are not. Give it `&*resource`, or another query's [`slices`](crate::Query::slices).
    /// To spawn or despawn, write the wish into a component, and act on it in a plain loop.
    ///
    /// # Panics
    /// If `visit` does.
    pub fn for_each(self, visit: impl for<'item> Fn(D::Item<'item>) + Sync) {
        let Self { runs, window, pool, min_batch } = self;
        if pool.parallelism() == 1 || !runs.has_rows(min_batch.saturating_mul(2)) {
            // SAFETY: the contract of `new`.
            return unsafe { QueryIter::<D, F>::new(runs, window) }.for_each(visit);
        }
        // Filters read stamps and fetches write summaries, so both are done before any thread starts.
        let (is_lent, mut loans, mut total) = (&runs.storage.is_lent, Vec::new(), 0);
        for run in runs.joined() {
            // SAFETY: the run's columns were located in its table.
            let fetch = unsafe { D::fetch(run.table, run.columns, run.rows.clone(), window) };
            let before = total;
            total += run.rows.len();
            loans.push((before, Loan::<D> { fetch, rows: run.rows }));
        }
        let batches = (total / min_batch).clamp(1, pool.parallelism() * BATCHES_PER_THREAD);
        let size = total.div_ceil(batches);
        let _lending = Lending(is_lent, is_lent.replace(true));
        pool.for_each(0..batches, |batch| {
            let (start, end) = (batch * size, (batch + 1) * size);
            let first = loans.partition_point(|(before, loan)| before + loan.rows.len() <= start);
            for (before, loan) in loans[first..].iter().take_while(|(before, _)| *before < end) {
                let row = |place: usize| loan.rows.start + place.saturating_sub(*before);
                let (fetch, rows) = (loan.fetch, row(start)..row(end).min(loan.rows.end));
                // SAFETY: the rows exist, and batches do not overlap.
                rows.for_each(|row| visit(unsafe { D::item(fetch, row) }));
            }
        });
    }
}
