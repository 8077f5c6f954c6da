use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// What has been made from shared values. Each entry lasts as long as its source does.
pub(crate) struct ByIdentity<K, V>(HashMap<usize, (Weak<K>, V)>);

impl<K, V> Default for ByIdentity<K, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

/// No other value has this address while the `Arc`, or a `Weak` of it, is kept.
pub(crate) fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared).addr()
}

impl<K, V> ByIdentity<K, V> {
    pub(crate) fn get_or_make(&mut self, source: &Arc<K>, make: impl FnOnce() -> V) -> &mut V {
        &mut self.0.entry(address(source)).or_insert_with(|| (Arc::downgrade(source), make())).1
    }

    /// Drops the entries whose source has gone, and those that `keep` refuses.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&K, &V) -> bool) {
        self.0.retain(|_, (source, made)| source.upgrade().is_some_and(|it| keep(&it, made)));
    }

    /// Drops the entries whose source has gone.
    pub(crate) fn sweep(&mut self) {
        self.retain(|_, _| true);
    }
}
