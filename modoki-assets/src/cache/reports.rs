use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::AssetWarning;
use super::key::Key;

/// Beyond this many, warnings may repeat, so that references made from a counter cannot fill memory.
const MOST_REMEMBERED: usize = 1 << 16;

/// Gives each warning once, even for an asset that is freed and asked for again.
#[derive(Default)]
pub(super) struct Reports {
    fresh: Vec<AssetWarning>,
    given: BTreeSet<u64>,
}

impl Reports {
    pub(super) fn warn(&mut self, about: Option<&Key>, text: String) {
        if self.remember(&text) {
            self.fresh.push(AssetWarning { text, about: about.cloned() });
        }
    }

    /// Counts a warning as given, and says whether it is new.
    pub(super) fn remember(&mut self, warning: &str) -> bool {
        if self.given.len() >= MOST_REMEMBERED {
            self.given.clear();
        }
        self.given.insert(hash(warning))
    }

    /// The fault is mended, so it is news if it comes back.
    pub(super) fn forget(&mut self, warning: &str) {
        self.given.remove(&hash(warning));
    }

    /// Gives the warnings that are new in a list, and forgets those that have left it.
    pub(super) fn replace(&mut self, before: &[String], now: &[String]) {
        let [before, now] = [before, now].map(BTreeSet::from_iter);
        before.difference(&now).for_each(|mended| self.forget(mended));
        now.difference(&before).for_each(|new| self.warn(None, String::clone(new)));
    }

    pub(super) fn take(&mut self) -> Vec<AssetWarning> {
        std::mem::take(&mut self.fresh)
    }
}

fn hash(warning: &str) -> u64 {
    FixedState::default().hash_one(warning)
}
