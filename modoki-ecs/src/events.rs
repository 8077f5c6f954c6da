//! Messages from one tick to the next.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::slice;

use crate::collections::TypeMap;
use crate::feed::{Cursor, Feed};

/// Sends events, which readers get after the next [`World::publish_events`](crate::World::publish_events):
/// in an app, in the next tick.
pub struct EventWriter<'w, E>(&'w RefCell<Vec<E>>);

impl<E> EventWriter<'_, E> {
    /// Sends one event.
    pub fn send(&mut self, event: E) {
        self.0.borrow_mut().push(event);
    }
}

impl<E> Extend<E> for EventWriter<'_, E> {
    fn extend<I: IntoIterator<Item = E>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.send(event));
    }
}

/// The events that were published since the system last ran, in the order they were sent.
///
/// Each reader gets each event once. Events wait for a system that is not being run, as during a
/// pause, for as long as it exists.
pub struct EventReader<'w, E>(&'w [E]);

impl<'w, E> EventReader<'w, E> {
    /// The events.
    pub fn iter(&self) -> slice::Iter<'w, E> {
        self.0.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'w, E> IntoIterator for &EventReader<'w, E> {
    type Item = &'w E;
    type IntoIter = slice::Iter<'w, E>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The two buffers of one event type.
struct Buffers<E> {
    sent: RefCell<Vec<E>>,
    published: Feed<E>,
    last_batch: usize,
}

trait AnyBuffers: Any + Send {
    fn publish(&mut self);
}

impl<E: Send + 'static> AnyBuffers for Buffers<E> {
    fn publish(&mut self) {
        self.published.trim();
        self.last_batch = self.sent.get_mut().len();
        self.published.append(self.sent.get_mut());
    }
}

/// Where a world keeps the events of type `E`.
pub struct Channel<E>(usize, PhantomData<fn() -> E>);

#[derive(Default)]
pub(crate) struct Events {
    buffers: Vec<Box<dyn AnyBuffers>>,
    index_by_type: TypeMap<usize>,
}

const TYPED: &str = "a channel leads to buffers of its type";

impl Events {
    pub(crate) fn channel<E: Send + 'static>(&mut self) -> Channel<E> {
        let index = self.index_by_type.entry(TypeId::of::<E>()).or_insert_with(|| {
            let (sent, published) = Default::default();
            self.buffers.push(Box::new(Buffers::<E> { sent, published, last_batch: 0 }));
            self.buffers.len() - 1
        });
        Channel(*index, PhantomData)
    }

    /// A new reader starts with the batch that was published last.
    pub(crate) fn subscribe<E: Send + 'static>(&mut self) -> (Channel<E>, Cursor) {
        let channel = self.channel::<E>();
        let buffers: &mut dyn Any = &mut *self.buffers[channel.0];
        let buffers = buffers.downcast_mut::<Buffers<E>>().expect(TYPED);
        let cursor = buffers.published.subscribe(buffers.last_batch);
        (channel, cursor)
    }

    pub(crate) fn writer<E: 'static>(&self, channel: &Channel<E>) -> EventWriter<'_, E> {
        EventWriter(&self.buffers_at(channel.0).sent)
    }

    pub(crate) fn reader<E: 'static>(
        &self,
        channel: &Channel<E>,
        at: &Cursor,
    ) -> EventReader<'_, E> {
        EventReader(self.buffers_at(channel.0).published.read(at))
    }

    pub(crate) fn last_batch<E: 'static>(&self) -> &[E] {
        let buffers =
            self.index_by_type.get(&TypeId::of::<E>()).map(|&at| self.buffers_at::<E>(at));
        buffers.map_or(&[], |buffers| buffers.published.newest(buffers.last_batch))
    }

    pub(crate) fn publish(&mut self) {
        self.buffers.iter_mut().for_each(|buffers| buffers.publish());
    }

    fn buffers_at<E: 'static>(&self, index: usize) -> &Buffers<E> {
        let buffers: &dyn Any = &*self.buffers[index];
        buffers.downcast_ref().expect(TYPED)
    }
}
