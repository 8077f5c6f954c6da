use std::cell::{Cell, UnsafeCell};

use crate::resources::Entry;
use crate::{ResMut, Tick, World};

/// Resources: values of which the world has one for each type. They outlive a swap.
impl World {
    /// Adds a resource, and returns the one of that type that it replaces.
    pub fn insert_resource<R: Send + 'static>(&mut self, resource: R) -> Option<R> {
        if let Some(mut present) = self.resource_mut::<R>() {
            return Some(std::mem::replace(&mut *present, resource));
        }
        let changed_at = Cell::new(self.storage.clock.now());
        self.resources.put(Box::new(Entry { value: UnsafeCell::new(resource), changed_at }));
        None
    }

    /// Takes a resource out.
    pub fn remove_resource<R: Send + 'static>(&mut self) -> Option<R> {
        Some(self.resources.take::<R>()?.value.into_inner())
    }

    /// The resource of type `R`.
    #[inline]
    pub fn resource<R: Send + 'static>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// The resource of type `R`, for writing.
    #[inline]
    pub fn resource_mut<R: Send + 'static>(&mut self) -> Option<ResMut<'_, R>> {
        self.resources.get_mut(self.storage.clock.now())
    }

    /// The resource of type `R`, for writing, after adding its default if there was none.
    pub fn resource_or_default<R: Default + Send + 'static>(&mut self) -> ResMut<'_, R> {
        if self.resource::<R>().is_none() {
            self.insert_resource(R::default());
        }
        self.resource_mut().expect("it has just been added")
    }

    /// Whether there is a resource `R` that has been inserted or written since `tick`.
    pub fn resource_changed_since<R: Send + 'static>(&self, tick: Tick) -> bool {
        self.resources.changed_at::<R>().is_some_and(|changed_at| changed_at > tick)
    }

    /// Lends out a resource along with the rest of the world, which lacks it meanwhile. It counts
    /// as a change, and the resource goes back even if `scope` panics. `None` if there is none.
    pub fn resource_scope<R: Send + 'static, T>(
        &mut self,
        scope: impl FnOnce(&mut Self, &mut R) -> T,
    ) -> Option<T> {
        struct Loan<'w, R: Send + 'static>(&'w mut World, Option<Box<Entry<R>>>);

        impl<R: Send + 'static> Drop for Loan<'_, R> {
            fn drop(&mut self) {
                if let Some(entry) = self.1.take() {
                    entry.changed_at.set(self.0.storage.clock.now());
                    self.0.resources.put(entry);
                }
            }
        }

        let entry = self.resources.take::<R>();
        let Loan(world, entry) = &mut Loan(self, entry);
        Some(scope(world, entry.as_mut()?.value.get_mut()))
    }
}
