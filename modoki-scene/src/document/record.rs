//! Helpers for the loose JSON that documents keep. They recurse only as deep as it nests.

use modoki_ecs::{Record, Value};

/// Moves a value that does not `fit` to `KEY (invalid)`, so that its key can be used again and the
/// value is not lost.
pub(crate) fn displace(record: &mut Record, key: &str, fits: impl FnOnce(&Value) -> bool) {
    if record.get(key).is_some_and(|value| !fits(value)) {
        let mut aside = format!("{key} (invalid)");
        while record.get(&aside).is_some() {
            aside.push('*');
        }
        let value = record.remove(key);
        record.insert(aside, value);
    }
}

/// The object under `key`, which is made if there is none. `true` counts as an empty one.
pub(crate) fn record_at<'a>(record: &'a mut Record, key: &str) -> &'a mut Record {
    displace(record, key, |value| matches!(value, Value::Record(_) | Value::Bool(true)));
    if record.get(key).and_then(Value::as_record).is_none() {
        record.insert(key.to_owned(), Record::new());
    }
    match record.get_mut(key) {
        Some(Value::Record(inner)) => inner,
        _ => unreachable!("it has just been made an object"),
    }
}

/// Lays the fields of `over` on the component `name`, and adds that if `traits` lacks it.
pub(crate) fn overlay(traits: &mut Record, name: &str, over: &Value) {
    match (traits.get_mut(name), over) {
        (Some(Value::Record(fields)), Value::Record(over)) => {
            let both = fields.iter().chain(over.iter());
            *fields = both.map(|(key, value)| (key.to_owned(), value.clone())).collect();
        }
        (Some(Value::Record(_)), _) => {}
        _ => _ = traits.insert(name.to_owned(), over.clone()),
    }
}

/// Offers `replace` every string in `value`, and those quoted inside a string of JSON.
pub(crate) fn for_each_text(value: &mut Value, replace: &dyn Fn(&str) -> Option<String>) {
    match value {
        Value::Text(text) if text.contains('"') => {
            let piece = |piece: &str| replace(piece).unwrap_or_else(|| piece.to_owned());
            *text = text.split('"').map(piece).collect::<Vec<_>>().join("\"");
        }
        Value::Text(text) => {
            if let Some(new) = replace(text) {
                *text = new;
            }
        }
        Value::List(items) => items.iter_mut().for_each(|item| for_each_text(item, replace)),
        Value::Record(fields) => fields.iter_mut().for_each(|(_, it)| for_each_text(it, replace)),
        _ => {}
    }
}

/// Whether `test` holds for any string that [`for_each_text`] would offer.
pub(crate) fn any_text(value: &Value, test: &mut dyn FnMut(&str) -> bool) -> bool {
    match value {
        Value::Text(text) => text.split('"').any(test),
        Value::List(items) => items.iter().any(|item| any_text(item, test)),
        Value::Record(fields) => fields.iter().any(|(_, field)| any_text(field, test)),
        _ => false,
    }
}

/// Puts the keys of every object in order.
pub(crate) fn sort_keys(value: &mut Value) {
    match value {
        Value::List(items) => items.iter_mut().for_each(sort_keys),
        Value::Record(record) => {
            record.iter_mut().for_each(|(_, inner)| sort_keys(inner));
            if !record.iter().map(|(key, _)| key).is_sorted() {
                let mut pairs = take_pairs(record);
                pairs.sort_unstable_by(|a, b| a.0.cmp(&b.0));
                *record = pairs.into_iter().collect();
            }
        }
        _ => {}
    }
}

/// Empties a record.
pub(crate) fn take_pairs(record: &mut Record) -> Vec<(String, Value)> {
    let mut taken = std::mem::take(record);
    taken.iter_mut().map(|(key, value)| (key.to_owned(), std::mem::take(value))).collect()
}
