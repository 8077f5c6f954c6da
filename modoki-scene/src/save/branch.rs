//! JSON that is built up by path. An instance may have thousands of edits, and a [`Record`] would
//! search for each.

use std::collections::BTreeMap;

use modoki_ecs::{Record, Value};

use crate::document::record::take_pairs;

#[derive(Default)]
pub(super) struct Branch {
    branches: BTreeMap<String, Branch>,
    lists: BTreeMap<String, Vec<Value>>,
    values: BTreeMap<String, Value>,
}

impl Branch {
    pub(super) fn branch(&mut self, key: impl Into<String>) -> &mut Self {
        self.branches.entry(key.into()).or_default()
    }

    pub(super) fn push(&mut self, key: impl Into<String>, item: impl Into<Value>) {
        self.lists.entry(key.into()).or_default().push(item.into());
    }

    pub(super) fn set(&mut self, key: impl Into<String>, value: impl Into<Value>) {
        self.values.insert(key.into(), value.into());
    }

    /// Joins it with what reading left over, in order of key. What is in the way moves to
    /// `KEY (invalid)`.
    pub(super) fn onto(self, mut leftover: Record) -> Record {
        let mut joined: BTreeMap<_, _> = take_pairs(&mut leftover).into_iter().collect();
        let mut displaced = Vec::new();
        let mut put = |key: String, make: &mut dyn FnMut(&mut Option<Value>) -> Value| {
            let mut old = joined.remove(&key);
            let new = make(&mut old);
            displaced.extend(old.map(|old| (format!("{key} (invalid)"), old)));
            joined.insert(key, new);
        };
        for (key, mut branch) in self.branches {
            put(key, &mut |old| match old.take_if(|old| old.as_record().is_some()) {
                Some(Value::Record(old)) => std::mem::take(&mut branch).onto(old).into(),
                _ => std::mem::take(&mut branch).onto(Record::new()).into(),
            });
        }
        for (key, mut items) in self.lists {
            put(key, &mut |old| match old.take_if(|old| old.as_list().is_some()) {
                Some(Value::List(old)) => {
                    Value::List(old.into_iter().chain(items.drain(..)).collect())
                }
                _ => std::mem::take(&mut items).into(),
            });
        }
        for (key, mut value) in self.values {
            put(key, &mut |_| std::mem::take(&mut value));
        }
        for (mut key, value) in displaced {
            while joined.contains_key(&key) {
                key.push('*');
            }
            joined.insert(key, value);
        }
        joined.into_iter().collect()
    }
}
