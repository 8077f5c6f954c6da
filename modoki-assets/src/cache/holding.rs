//! Who owns what. An owner holds all that its roots lead to, and each asset knows its owners, so
//! assets that depend on each other in a circle are freed like any others.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::key::Key;
use super::owner::{Ledger, OwnerId};
use super::{Assets, LoadProgress};
use crate::lock::lock;

pub(super) struct Holding {
    ledger: Arc<Mutex<Ledger>>,
    held: BTreeSet<Key>,
    /// How many of those have not settled.
    loading: usize,
}

impl Holding {
    /// Other threads read the ledger, so it is written only when the counts are whole.
    fn publish(&self, newly_seen: usize) {
        let mut ledger = lock(&self.ledger);
        ledger.unseen -= newly_seen;
        ledger.progress =
            LoadProgress { done: self.held.len() - self.loading, total: self.held.len() };
    }
}

impl Assets {
    pub(super) fn hear_from_owners(&mut self) {
        let (acquired, dropped) = {
            let inbox = &mut *lock(&self.inbox);
            (std::mem::take(&mut inbox.acquired), std::mem::take(&mut inbox.dropped))
        };
        // Acquiring comes first, so that what passes from one owner to another stays loaded.
        for (owner, ledger, key) in acquired {
            let new = || Holding { ledger, held: BTreeSet::new(), loading: 0 };
            let mut holding = self.holdings.remove(&owner).unwrap_or_else(new);
            self.hold(owner, &mut holding, vec![key]);
            holding.publish(1);
            self.holdings.insert(owner, holding);
        }
        for owner in dropped {
            let held = self.holdings.remove(&owner).map(|holding| holding.held);
            held.iter().flatten().for_each(|key| self.let_go(owner, key));
        }
    }

    /// Brings the owners of `key` up to date after a load. `before` are its former dependencies.
    pub(super) fn tell_owners(&mut self, key: &Key, was_settled: bool, before: &[Key]) {
        let slot = self.shelves.slot(key);
        let (owners, dependencies) = (slot.owners.clone(), slot.dependencies.clone());
        let has_lost_any = before.iter().any(|key| dependencies.binary_search(key).is_err());
        for owner in owners {
            let Some(mut holding) = self.holdings.remove(&owner) else { continue };
            holding.loading -= usize::from(!was_settled);
            self.hold(owner, &mut holding, dependencies.clone());
            if has_lost_any {
                self.let_go_of_unreachable(owner, &mut holding);
            }
            holding.publish(0);
            self.holdings.insert(owner, holding);
        }
    }

    fn hold(&mut self, owner: OwnerId, holding: &mut Holding, mut wanted: Vec<Key>) {
        while let Some(key) = wanted.pop() {
            let slot = self.shelves.slot(&key);
            if !slot.owners.insert(owner) {
                continue;
            }
            wanted.extend_from_slice(&slot.dependencies);
            if !slot.is_settled() {
                holding.loading += 1;
                if slot.owners.len() == 1 {
                    self.waiting.insert(key.clone());
                }
            }
            holding.held.insert(key);
        }
    }

    fn let_go_of_unreachable(&mut self, owner: OwnerId, holding: &mut Holding) {
        let mut unreached = holding.held.clone();
        let mut open: Vec<Key> = lock(&holding.ledger).roots.iter().cloned().collect();
        while let Some(key) = open.pop() {
            if unreached.remove(&key) {
                open.extend_from_slice(&self.shelves.slot(&key).dependencies);
            }
        }
        for key in &unreached {
            holding.held.remove(key);
            holding.loading -= usize::from(!self.shelves.slot(key).is_settled());
            self.let_go(owner, key);
        }
    }

    fn let_go(&mut self, owner: OwnerId, key: &Key) {
        let slot = self.shelves.slot(key);
        slot.owners.remove(&owner);
        if slot.owners.is_empty() {
            self.revision += u64::from(slot.is_settled());
            self.shelves.remove(key);
            self.cancel(key);
        }
    }
}
