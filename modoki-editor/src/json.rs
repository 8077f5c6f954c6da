//! The editor's own JSON files, and the assets that it changes key by key.

use modoki::ecs::{Record, Value};
use serde::Serialize;

pub(crate) fn pretty(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(value).expect("its keys are strings");
    bytes.push(b'\n');
    bytes
}

/// Lays `patch` over `target`: objects are merged, and null removes a key.
pub(crate) fn merge(target: &mut Record, patch: &Record) {
    for (key, value) in patch.iter() {
        match (target.get_mut(key), value) {
            (_, Value::Null) => _ = target.remove(key),
            (Some(Value::Record(inner)), Value::Record(patch)) => merge(inner, patch),
            (_, Value::Record(patch)) => {
                let mut inner = Record::new();
                merge(&mut inner, patch);
                target.insert(key.to_owned(), inner);
            }
            _ => _ = target.insert(key.to_owned(), value.clone()),
        }
    }
}

/// A record from the text of a JSON object in the source.
pub(crate) fn literal(text: &str) -> Record {
    serde_json::from_str(text).expect("a test reads each of these")
}
