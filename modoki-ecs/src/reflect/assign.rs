//! Writes into a value in place. Animation does so in every tick, so nothing here allocates for
//! numbers, colours and choices, however deep they lie in lists and records.

use super::{Field, FieldValue, Value, ValueError};

/// Whether the value changed, or `None` if there is nothing at the path.
pub type Assigned = Option<Result<bool, ValueError>>;

/// The first key or index of a path, and the rest.
pub(super) fn first_step(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// Works for any type, by way of its spelling.
pub(super) fn assign_spelled<T: FieldValue>(target: &mut T, path: &str, value: &Value) -> Assigned {
    let before = target.to_value();
    let new = if path.is_empty() {
        T::from_value(value)
    } else {
        let mut whole = before.clone();
        *path.split('.').try_fold(&mut whole, Value::get_mut)? = value.clone();
        T::from_value(&whole)
    };
    Some(new.map(|new| {
        *target = new;
        target.to_value() != before
    }))
}

/// For an enum whose variants hold no data.
pub fn assign_choice<T: FieldValue>(target: &mut T, path: &str, value: &Value) -> Assigned {
    use std::mem::{discriminant, replace};
    let write = |new| discriminant(&replace(target, new)) != discriminant(target);
    path.is_empty().then(|| T::from_value(value).map(write))
}

/// For a struct with these fields.
pub fn assign_record<T: FieldValue>(
    target: &mut T,
    path: &str,
    value: &Value,
    fields: &[Field<T>],
) -> Assigned {
    if path.is_empty() {
        return assign_spelled(target, path, value);
    }
    let (name, rest) = first_step(path);
    let field = fields.iter().find(|field| field.info.answers_to(name))?;
    Some(field.assign(target, rest, value)?.map_err(|error| error.within(name)))
}
