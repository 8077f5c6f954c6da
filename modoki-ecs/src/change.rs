//! Borrows that record a write, or tell of one.

use std::cell::Cell;
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::tick::Stamp;

/// A mutable borrow of a component. Writing through it counts as a change; reading does not.
pub struct Mut<'w, T> {
    pub(crate) value: &'w mut T,
    pub(crate) written_at: &'w Cell<Stamp>,
    pub(crate) now: Stamp,
}

impl<'w, T> Mut<'w, T> {
    /// Counts as a change without writing.
    #[inline(always)]
    pub fn mark_changed(&mut self) {
        self.written_at.set(self.now);
    }

    /// Writes `value` unless it equals the present one, and says whether it did.
    #[inline]
    pub fn set_if_different(&mut self, value: T) -> bool
    where
        T: PartialEq,
    {
        let different = *self.value != value;
        if different {
            **self = value;
        }
        different
    }

    /// The value, for a write that [`Changed`](crate::Changed) should not see.
    #[inline]
    pub fn untracked(&mut self) -> &mut T {
        self.value
    }

    /// A plain reference for the whole borrow. Counts as a change.
    #[inline]
    pub fn into_inner(mut self) -> &'w mut T {
        self.mark_changed();
        self.value
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.mark_changed();
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// Query data that reads like `&T`, and also tells what happened to the component.
#[derive(Debug)]
pub struct Ref<'w, T> {
    pub(crate) value: &'w T,
    pub(crate) added: bool,
    pub(crate) changed: bool,
}

impl<'w, T> Ref<'w, T> {
    /// Whether the entity got the component since the system last ran.
    pub fn is_added(&self) -> bool {
        self.added
    }

    /// Whether the component was added or written since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.changed
    }

    /// A plain reference for the whole borrow.
    pub fn into_inner(self) -> &'w T {
        self.value
    }
}

impl<T> Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value
    }
}
