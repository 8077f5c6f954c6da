use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A list that keeps each item until every reader has had it.
pub(crate) struct Feed<T> {
    items: Vec<T>,
    /// How many items came before `items[0]`.
    dropped: u64,
    readers: Vec<Arc<AtomicU64>>,
}

/// One reader's place in a [`Feed`]. Dropping it stops the feed from waiting for that reader.
pub struct Cursor(Arc<AtomicU64>);

impl<T> Default for Feed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), dropped: 0, readers: Vec::new() }
    }
}

impl<T> Feed<T> {
    /// Adds a reader that starts with the newest `backlog` items.
    pub(crate) fn subscribe(&mut self, backlog: usize) -> Cursor {
        self.forget_departed_readers();
        let place = Arc::new(AtomicU64::new(self.end() - backlog as u64));
        self.readers.push(place.clone());
        Cursor(place)
    }

    /// Adds an item, unless nobody would read it.
    #[inline]
    pub(crate) fn record(&mut self, item: T) {
        if !self.readers.is_empty() {
            self.items.push(item);
        }
    }

    pub(crate) fn append(&mut self, items: &mut Vec<T>) {
        self.items.append(items);
    }

    /// The items that `cursor` has not had yet.
    #[inline]
    pub(crate) fn read(&self, cursor: &Cursor) -> &[T] {
        let from = cursor.0.load(Relaxed) - self.dropped;
        cursor.0.store(self.end(), Relaxed);
        &self.items[from as usize..]
    }

    pub(crate) fn newest(&self, count: usize) -> &[T] {
        &self.items[self.items.len() - count..]
    }

    /// Drops what every reader has had.
    #[inline]
    pub(crate) fn trim(&mut self) {
        if self.items.is_empty() {
            return;
        }
        self.forget_departed_readers();
        let slowest = self.readers.iter().map(|place| place.load(Relaxed)).min();
        let count = slowest.unwrap_or(self.end()) - self.dropped;
        self.dropped += count;
        self.items.drain(..count as usize);
    }

    fn forget_departed_readers(&mut self) {
        self.readers.retain(|place| Arc::strong_count(place) > 1);
    }

    fn end(&self) -> u64 {
        self.dropped + self.items.len() as u64
    }
}
