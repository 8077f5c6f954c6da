//! Values of which a world has one.
#![expect(unsafe_code, reason = "parameters share a world once their borrows are proved disjoint")]

use std::any::{Any, TypeId};
use std::cell::{Cell, UnsafeCell};
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::Tick;
use crate::collections::TypeMap;

/// A system's read of a resource. The system fails if the world has none.
pub struct Res<'w, R> {
    value: &'w R,
    is_changed: bool,
}

/// A mutable borrow of a resource. Writing through it counts as a change; reading does not.
pub struct ResMut<'w, R> {
    value: &'w mut R,
    changed_at: &'w Cell<Tick>,
    since: Tick,
    now: Tick,
}

impl<'w, R> Res<'w, R> {
    /// Whether the resource was inserted or written since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// A plain reference for the whole borrow.
    pub fn into_inner(self) -> &'w R {
        self.value
    }
}

impl<'w, R> ResMut<'w, R> {
    /// Whether the resource was inserted or written since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.changed_at.get() > self.since
    }

    /// The value, for a write that should not count as a change.
    pub fn untracked(&mut self) -> &mut R {
        self.value
    }

    /// A plain reference for the whole borrow. Counts as a change.
    pub fn into_inner(self) -> &'w mut R {
        self.changed_at.set(self.now);
        self.value
    }
}

impl<R> Deref for Res<'_, R> {
    type Target = R;

    fn deref(&self) -> &R {
        self.value
    }
}

impl<R> Deref for ResMut<'_, R> {
    type Target = R;

    fn deref(&self) -> &R {
        self.value
    }
}

impl<R> DerefMut for ResMut<'_, R> {
    fn deref_mut(&mut self) -> &mut R {
        self.changed_at.set(self.now);
        self.value
    }
}

impl<R: fmt::Debug> fmt::Debug for Res<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<R: fmt::Debug> fmt::Debug for ResMut<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

pub(crate) struct Entry<R> {
    pub(crate) value: UnsafeCell<R>,
    pub(crate) changed_at: Cell<Tick>,
}

#[derive(Default)]
pub(crate) struct Resources {
    /// In order of first insertion, which is also the order they are dropped in. A place is kept
    /// while its resource is away, so that lending one out allocates nothing.
    entries: Vec<Option<Box<dyn Any + Send>>>,
    place_by_type: TypeMap<usize>,
}

impl Resources {
    #[inline]
    fn entry<R: 'static>(&self) -> Option<&Entry<R>> {
        self.entries[*self.place_by_type.get(&TypeId::of::<R>())?].as_ref()?.downcast_ref()
    }

    pub(crate) fn take<R: 'static>(&mut self) -> Option<Box<Entry<R>>> {
        self.entries[*self.place_by_type.get(&TypeId::of::<R>())?].take()?.downcast().ok()
    }

    pub(crate) fn put<R: Send + 'static>(&mut self, entry: Box<Entry<R>>) {
        let place = *self.place_by_type.entry(TypeId::of::<R>()).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push(None);
        }
        self.entries[place] = Some(entry);
    }

    pub(crate) fn changed_at<R: 'static>(&self) -> Option<Tick> {
        Some(self.entry::<R>()?.changed_at.get())
    }

    #[inline]
    pub(crate) fn get<R: 'static>(&self) -> Option<&R> {
        // SAFETY: all that writes holds `&mut self`. A system's parameters hold `&self` while they
        // write, but none of them leads here.
        Some(unsafe { &*self.entry::<R>()?.value.get() })
    }

    #[inline]
    pub(crate) fn get_mut<R: 'static>(&mut self, now: Tick) -> Option<ResMut<'_, R>> {
        // SAFETY: the resources are borrowed alone.
        unsafe { self.borrow_mut(Tick::START, now) }
    }

    /// # Safety
    /// Nothing writes the resource while the result lives.
    #[inline]
    pub(crate) unsafe fn borrow<R: 'static>(&self, since: Tick, _now: Tick) -> Option<Res<'_, R>> {
        let entry = self.entry::<R>()?;
        // SAFETY: this function's contract.
        let value = unsafe { &*entry.value.get() };
        Some(Res { value, is_changed: entry.changed_at.get() > since })
    }

    /// # Safety
    /// Nothing else borrows the resource while the result lives.
    #[inline]
    pub(crate) unsafe fn borrow_mut<R: 'static>(
        &self,
        since: Tick,
        now: Tick,
    ) -> Option<ResMut<'_, R>> {
        let entry = self.entry::<R>()?;
        // SAFETY: this function's contract.
        let value = unsafe { &mut *entry.value.get() };
        Some(ResMut { value, changed_at: &entry.changed_at, since, now })
    }
}
