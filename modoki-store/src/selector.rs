use crate::Store;

/// Remembers one part of one store, to tell when that part changes.
#[derive(Clone, Debug)]
pub struct Selector<Part> {
    /// The part, as of this version of the store.
    seen: Option<(u64, Part)>,
}

impl<Part> Default for Selector<Part> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Part> Selector<Part> {
    /// A selector that has seen nothing, so its first look counts as a change.
    pub const fn new() -> Self {
        Self { seen: None }
    }
}

impl<Part: PartialEq> Selector<Part> {
    /// The part that `select` gives, if it differs from the last time. `select` is not called
    /// unless the store has been written.
    pub fn changed<T>(
        &mut self,
        store: &Store<T>,
        select: impl FnOnce(&T) -> Part,
    ) -> Option<&Part> {
        self.look(store.version(), &**store, select)
    }

    pub(crate) fn look<T>(
        &mut self,
        version: u64,
        state: &T,
        select: impl FnOnce(&T) -> Part,
    ) -> Option<&Part> {
        if self.seen.as_ref().is_some_and(|(seen, _)| *seen == version) {
            return None;
        }
        let part = select(state);
        let is_same = self.seen.as_ref().is_some_and(|(_, old)| *old == part);
        let (_, part) = self.seen.insert((version, part));
        (!is_same).then_some(part)
    }
}
