use modoki_ecs::{Record, Value};

/// `edited`, with the changes from `last` to `new` wherever it is still as `last` was. `None` is a
/// key that is absent.
pub(super) fn merge(
    last: Option<&Value>,
    new: Option<&Value>,
    edited: Option<&Value>,
) -> Option<Value> {
    if last == edited {
        return new.cloned();
    }
    let (Some(Value::Record(new)), Some(Value::Record(edited))) = (new, edited) else {
        return edited.cloned();
    };
    let added = new.iter().filter(|(key, _)| edited.get(key).is_none());
    let merged = edited.iter().chain(added).filter_map(|(key, _)| {
        let last = last.and_then(|last| last.get(key));
        Some((key.to_owned(), merge(last, new.get(key), edited.get(key))?))
    });
    Some(merged.collect::<Record>().into())
}
