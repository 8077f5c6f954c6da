use std::borrow::Borrow;
use std::hash::Hash;

use crate::collections::HashMap;

/// A key for each entity that has one, and for each key its holders in the order they got it.
///
/// The holders of a key form a ring, so every operation takes constant time however many share it.
pub(crate) struct KeyIndex<K> {
    links: Vec<Option<Link<K>>>,
    first_holder: HashMap<K, u32>,
}

struct Link<K> {
    key: K,
    previous: u32,
    next: u32,
}

impl<K> Default for KeyIndex<K> {
    fn default() -> Self {
        Self { links: Vec::new(), first_holder: HashMap::default() }
    }
}

impl<K: Clone + Eq + Hash> KeyIndex<K> {
    #[inline]
    pub(crate) fn key_of(&self, id: u32) -> Option<&K> {
        Some(&self.links.get(id as usize)?.as_ref()?.key)
    }

    pub(crate) fn reserve(&mut self, keys: usize) {
        self.links.reserve(keys);
        self.first_holder.reserve(keys);
    }

    pub(crate) fn holders<Q>(&self, key: &Q) -> impl Iterator<Item = u32> + use<'_, K, Q>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        let first = self.first_holder.get(key).copied();
        std::iter::successors(first, move |&id| {
            let link = self.links[id as usize].as_ref()?;
            (Some(link.next) != first).then_some(link.next)
        })
    }

    /// Makes `id`, which has no key, the last holder of `key`. Returns the first, if it is another.
    ///
    /// `to_owned` is called only for a key that nobody holds, so equal names share one allocation.
    pub(crate) fn insert<Q>(&mut self, id: u32, key: &Q, to_owned: fn(&Q) -> K) -> Option<u32>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ?Sized,
    {
        if id as usize >= self.links.len() {
            self.links.resize_with(id as usize + 1, || None);
        }
        let Some((key, &first)) = self.first_holder.get_key_value(key) else {
            let key = to_owned(key);
            self.first_holder.insert(key.clone(), id);
            self.links[id as usize] = Some(Link { key, previous: id, next: id });
            return None;
        };
        let key = key.clone();
        let last = std::mem::replace(&mut self.link(first).previous, id);
        self.link(last).next = id;
        self.links[id as usize] = Some(Link { key, previous: last, next: first });
        Some(first)
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: u32) {
        if let Some(link) = self.links.get_mut(id as usize).and_then(Option::take) {
            self.unlink(id, link);
        }
    }

    fn unlink(&mut self, id: u32, Link { key, previous, next }: Link<K>) {
        if next == id {
            self.first_holder.remove(&key);
            return;
        }
        self.link(previous).next = next;
        self.link(next).previous = previous;
        if let Some(first) = self.first_holder.get_mut(&key).filter(|first| **first == id) {
            *first = next;
        }
    }

    fn link(&mut self, id: u32) -> &mut Link<K> {
        self.links[id as usize].as_mut().expect("a ring holds only entities that have its key")
    }
}
