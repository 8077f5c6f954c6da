//! Names that come and go with whatever registered them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use modoki_ecs::__private::{did_you_mean, nearest};

pub(crate) type Name = Cow<'static, str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    App,
    Game,
    /// A system, or one life of a manager.
    Part(u64),
}

/// Values by name. The newest of a name is the one in force, and when its owner goes, the one
/// that it covered is back.
pub(crate) struct Owned<T>(BTreeMap<Name, Vec<(Owner, T)>>);

impl<T> Default for Owned<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Owned<T> {
    pub(crate) fn add(&mut self, owner: Owner, name: Name, value: T) {
        let stack = self.0.entry(name).or_default();
        stack.retain(|(earlier, _)| *earlier != owner);
        stack.push((owner, value));
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.last().map(|(_, value)| value)
    }

    pub(crate) fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.0.get_mut(name)?.last_mut().map(|(_, value)| value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().filter_map(|(name, stack)| Some((&**name, &stack.last()?.1)))
    }

    /// Takes out the entries that `is_wanted` picks by name and owner.
    pub(crate) fn take(&mut self, is_wanted: impl Fn(&str, Owner) -> bool) -> Self {
        let mut taken = Self::default();
        self.0.retain(|name, stack| {
            for (owner, value) in stack.extract_if(.., |(owner, _)| is_wanted(name, *owner)) {
                taken.add(owner, name.clone(), value);
            }
            !stack.is_empty()
        });
        taken
    }

    /// Undoes a [`take`](Self::take).
    pub(crate) fn put_back(&mut self, taken: Self) {
        for (name, stack) in taken.0 {
            self.0.entry(name).or_default().extend(stack);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn hint(&self, unknown: &str) -> String {
        did_you_mean(nearest(unknown, self.iter().map(|(name, _)| name)))
    }
}
