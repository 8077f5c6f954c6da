#![expect(unsafe_code, reason = "queries hand out borrows of rows that were proved distinct")]

use std::iter::FusedIterator;
use std::ops::Range;

use super::data::Window;
use super::runs::Runs;
use super::{QueryData, QueryFilter};

/// Yields a [`Query`](crate::Query)'s items: table by table in order of creation, then by row.
#[must_use = "iterators are lazy"]
pub struct QueryIter<'w, D: QueryData, F: QueryFilter> {
    runs: Runs<'w, D::Columns, F>,
    window: Window,
    /// `Some` whenever `rows` is not empty.
    fetch: Option<D::Fetch<'w>>,
    rows: Range<usize>,
}

impl<'w, D: QueryData, F: QueryFilter> QueryIter<'w, D, F> {
    /// # Safety
    /// The runs were located for `D`, and for `'w` nothing else borrows them in conflict with it.
    #[inline(always)]
    pub(super) unsafe fn new(runs: Runs<'w, D::Columns, F>, window: Window) -> Self {
        Self { runs, window, fetch: None, rows: 0..0 }
    }

    /// # Safety
    /// No item has been taken.
    #[inline]
    pub(super) unsafe fn into_slices(self) -> impl Iterator<Item = D::Slices<'w>> {
        let window = self.window;
        // SAFETY: the contract of `new`; runs do not overlap.
        self.runs.joined().map(move |run| unsafe {
            D::slices(D::fetch(run.table, run.columns, run.rows.clone(), window), run.rows)
        })
    }
}

impl<'w, D: QueryData, F: QueryFilter> Iterator for QueryIter<'w, D, F> {
    type Item = D::Item<'w>;

    // All of it is inlined, so that the caller's loop can keep this struct in registers.
    #[inline(always)]
    fn next(&mut self) -> Option<D::Item<'w>> {
        if self.rows.start == self.rows.end {
            let run = self.runs.next()?;
            // SAFETY: the run's columns were located in its table.
            self.fetch =
                Some(unsafe { D::fetch(run.table, run.columns, run.rows.clone(), self.window) });
            self.rows = run.rows;
        }
        let row = self.rows.start;
        self.rows.start += 1;
        // SAFETY: `fetch` is set along with the rows.
        let fetch = unsafe { self.fetch.unwrap_unchecked() };
        // SAFETY: a run is never empty, so the row exists. It is yielded once.
        Some(unsafe { D::item(fetch, row) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (fewest, most) = self.runs.rows_left();
        (self.rows.len() + fewest, Some(self.rows.len() + most))
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, init: B, mut visit: G) -> B {
        let mut visit_run = |folded, fetch, rows: Range<usize>| {
            // SAFETY: the rows exist, and each is yielded once.
            rows.fold(folded, |folded, row| visit(folded, unsafe { D::item(fetch, row) }))
        };
        let mut folded = match self.fetch {
            Some(fetch) => visit_run(init, fetch, self.rows),
            None => init,
        };
        for run in self.runs {
            // SAFETY: the run's columns were located in its table.
            let fetch = unsafe { D::fetch(run.table, run.columns, run.rows.clone(), self.window) };
            folded = visit_run(folded, fetch, run.rows);
        }
        folded
    }

    fn count(self) -> usize {
        self.rows.len() + self.runs.map(|run| run.rows.len()).sum::<usize>()
    }
}

impl<D: QueryData, F: QueryFilter> FusedIterator for QueryIter<'_, D, F> {}
