use std::cell::RefCell;
use std::sync::Arc;

use crate::collections::HashSet;

/// Distinct warnings kept and logged, so that a message with a counter in it cannot fill memory.
const LIMIT: usize = 10_000;

/// What went wrong in a world without stopping it. Each distinct text is logged once.
///
/// A system takes `&Warnings` as a parameter.
#[derive(Debug, Default)]
pub struct Warnings(RefCell<Seen>);

#[derive(Debug, Default)]
struct Seen {
    in_order: Vec<Arc<str>>,
    set: HashSet<Arc<str>>,
}

impl Warnings {
    /// Logs `message` and keeps it, unless it has been given before.
    pub fn warn(&self, message: impl AsRef<str>) {
        if let Some(kept) = self.keep(message.as_ref()) {
            log::warn!(target: "modoki", "{kept}");
        }
    }

    /// The warnings so far, oldest first.
    pub fn to_vec(&self) -> Vec<String> {
        self.after(0)
    }

    /// Those that follow the first `count`.
    pub fn after(&self, count: usize) -> Vec<String> {
        self.0.borrow().in_order.iter().skip(count).map(|message| message.to_string()).collect()
    }

    /// Takes over warnings that another world has logged already.
    pub(crate) fn absorb(&self, other: Self) {
        for message in other.0.into_inner().in_order {
            self.keep(&message);
        }
    }

    fn keep(&self, message: &str) -> Option<Arc<str>> {
        let mut seen = self.0.borrow_mut();
        if seen.set.contains(message) || seen.in_order.len() > LIMIT {
            return None;
        }
        let kept: Arc<str> = match seen.in_order.len() {
            LIMIT => format!("more than {LIMIT} warnings; the rest are left out").into(),
            _ => message.into(),
        };
        seen.set.insert(kept.clone());
        seen.in_order.push(kept.clone());
        Some(kept)
    }
}
