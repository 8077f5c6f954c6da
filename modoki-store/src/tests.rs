use std::sync::mpsc;
use std::thread;

use crate::{Selector, Store};

#[test]
fn a_listener_hears_only_of_its_own_part_until_it_unsubscribes() {
    let mut store = Store::new((0, 0));
    let (sender, heard) = mpsc::channel();
    let subscription = store.subscribe(|pair| pair.0, move |&left| sender.send(left).unwrap());
    for pair in [(0, 1), (5, 1), (5, 2), (6, 2)] {
        *store = pair;
        store.notify();
        store.notify();
    }
    assert!(store.unsubscribe(subscription) && !store.unsubscribe(subscription));
    store.0 = 7;
    store.notify();
    assert_eq!(heard.iter().collect::<Vec<_>>(), [5, 6]);
}

#[test]
fn a_selector_does_not_look_at_a_store_that_was_not_written() {
    let (mut store, mut selector) = (Store::new(1), Selector::new());
    assert_eq!(selector.changed(&store, |&it| it), Some(&1));
    store.set(|it| it, 1);
    assert_eq!(selector.changed(&store, |_| panic!("it looked")), None);
    store.set(|it| it, 2);
    assert_eq!(selector.changed(&store, |&it| it), Some(&2));
}

#[test]
fn writes_from_many_threads_wait_and_keep_each_threads_order() {
    let mut store = Store::new(Vec::new());
    thread::scope(|scope| {
        for thread in 0..4 {
            let writer = store.writer();
            scope.spawn(move || (0..100).all(|n| writer.update(move |all| all.push((thread, n)))));
        }
    });
    assert!(store.is_empty() && store.has_writes());
    store.drain();
    assert_eq!(store.version(), 1);
    for thread in 0..4 {
        assert!(store.iter().filter(|(from, _)| *from == thread).map(|(_, n)| *n).eq(0..100));
    }
}

#[test]
fn a_write_that_is_sent_during_a_drain_waits_for_the_next() {
    let mut store = Store::new(0);
    let (writer, inner) = (store.writer(), store.writer());
    writer.update(move |_| _ = inner.update(|it| *it = 1));
    store.drain();
    assert_eq!(*store, 0);
    store.discard_writes();
    store.drain();
    assert_eq!(*store, 0);
    drop(store);
    assert!(!writer.update(|_| {}));
}
