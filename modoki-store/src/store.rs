use std::fmt;
use std::ops::{Deref, DerefMut};

use crossbeam_channel::{Receiver, Sender};

use crate::Selector;

type Write<T> = Box<dyn FnOnce(&mut T) + Send>;
type Listener<T> = Box<dyn FnMut(u64, &T) + Send>;

/// A value with a version. Read and write it like a `T`; every write raises the version.
///
/// To start over, write a new `T` into it. A new `Store` would lack the writers and listeners.
pub struct Store<T> {
    state: T,
    version: u64,
    writes: (Sender<Write<T>>, Receiver<Write<T>>),
    listeners: Vec<(Subscription, Listener<T>)>,
    subscriptions_made: u64,
}

/// Names a listener, for [`Store::unsubscribe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription(u64);

/// Writes to a [`Store`] from any thread. The writes wait, in order, for [`Store::drain`].
pub struct Writer<T>(Sender<Write<T>>);

impl<T> Store<T> {
    /// A store at version 0.
    pub fn new(state: T) -> Self {
        let writes = crossbeam_channel::unbounded();
        Self { state, version: 0, writes, listeners: Vec::new(), subscriptions_made: 0 }
    }

    /// A number that rises with each write, whether or not the value differs.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Writes one part, unless it has that value already. Says whether it did.
    ///
    /// ```
    /// let mut place = modoki_store::Store::new((3, 4));
    /// assert!(!place.set(|place| &mut place.0, 3));
    /// assert_eq!(place.version(), 0);
    /// ```
    pub fn set<Part: PartialEq>(
        &mut self,
        part: impl FnOnce(&mut T) -> &mut Part,
        to: Part,
    ) -> bool {
        let part = part(&mut self.state);
        let differs = *part != to;
        if differs {
            *part = to;
            self.version += 1;
        }
        differs
    }

    /// A handle for other threads.
    pub fn writer(&self) -> Writer<T> {
        Writer(self.writes.0.clone())
    }

    /// Whether a writer has sent something that [`drain`](Self::drain) would apply.
    pub fn has_writes(&self) -> bool {
        !self.writes.1.is_empty()
    }

    /// Applies what writers had sent when it was called, so a busy writer cannot keep it going.
    /// Together they count as one write.
    pub fn drain(&mut self) {
        let waiting = &self.writes.1;
        let count = waiting.len();
        self.version += u64::from(count > 0);
        waiting.try_iter().take(count).for_each(|write| write(&mut self.state));
    }

    /// Throws away what writers have sent.
    pub fn discard_writes(&mut self) {
        let waiting = &self.writes.1;
        waiting.try_iter().take(waiting.len()).for_each(drop);
    }

    /// Has [`notify`](Self::notify) call `listener` whenever the part that `select` gives has changed.
    pub fn subscribe<Part: PartialEq + Send + 'static>(
        &mut self,
        select: impl Fn(&T) -> Part + Send + 'static,
        mut listener: impl FnMut(&Part) + Send + 'static,
    ) -> Subscription {
        let mut selector = Selector::new();
        selector.changed(self, &select);
        self.subscriptions_made += 1;
        let subscription = Subscription(self.subscriptions_made);
        let listen = move |version, state: &T| {
            if let Some(part) = selector.look(version, state, &select) {
                listener(part);
            }
        };
        self.listeners.push((subscription, Box::new(listen)));
        subscription
    }

    /// Removes a listener, and says whether it was there.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> bool {
        self.listeners.extract_if(.., |(own, _)| *own == subscription).count() > 0
    }

    /// Calls the listeners whose parts have changed, in the order they subscribed.
    pub fn notify(&mut self) {
        self.listeners.iter_mut().for_each(|(_, listen)| listen(self.version, &self.state));
    }
}

impl<T: Default> Default for Store<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for Store<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.state
    }
}

impl<T> DerefMut for Store<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.version += 1;
        &mut self.state
    }
}

impl<T: fmt::Debug> fmt::Debug for Store<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("version", &self.version).field("state", &self.state).finish()
    }
}

impl<T> Writer<T> {
    /// Sends a write. It never blocks, and returns false if the store is gone.
    pub fn update(&self, write: impl FnOnce(&mut T) + Send + 'static) -> bool {
        self.0.send(Box::new(write)).is_ok()
    }

    /// Whether it came from this store.
    pub fn writes_to(&self, store: &Store<T>) -> bool {
        self.0.same_channel(&store.writes.0)
    }
}

impl<T> Clone for Writer<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Writer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Writer")
    }
}
