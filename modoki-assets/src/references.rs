//! Finds the asset references in a field, by its reflected type.

use modoki_ecs::{FieldType, Guid, Value};

use crate::manifest::looks_like_path;

/// Calls `found` with the kind and the text of each reference in `value` that is not empty.
pub(crate) fn each_reference(
    field_type: &FieldType,
    value: &Value,
    found: &mut dyn FnMut(&'static str, &str),
) {
    match (field_type, value) {
        (FieldType::Asset(kind), Value::Text(text)) if !text.is_empty() => found(kind, text),
        (FieldType::Optional(inner), _) => each_reference(inner, value, found),
        (FieldType::List(inner), Value::List(items)) => {
            items.iter().for_each(|item| each_reference(inner, item, found));
        }
        (FieldType::Map(inner), Value::Record(record)) => {
            record.iter().for_each(|(_, item)| each_reference(inner, item, found));
        }
        (FieldType::Record(fields), Value::Record(record)) => {
            for (key, item) in record.iter() {
                if let Some(field) = fields.iter().find(|field| field.answers_to(key)) {
                    each_reference(&field.field_type, item, found);
                }
            }
        }
        // Some fields are stored as JSON text.
        (FieldType::List(_) | FieldType::Map(_) | FieldType::Record(_), Value::Text(text)) => {
            if let Ok(inner @ (Value::List(_) | Value::Record(_))) = serde_json::from_str(text) {
                each_reference(field_type, &inner, found);
            }
        }
        (FieldType::OneOf(types), _) if !value.as_str().is_some_and(|it| is_word(types, it)) => {
            types.iter().for_each(|one| each_reference(one, value, found));
        }
        _ => {}
    }
}

/// Whether `text` is a keyword or a name that the field takes in place of a reference.
fn is_word(types: &[FieldType], text: &str) -> bool {
    types.iter().any(|one| match one {
        FieldType::Choice(choices) => choices.contains(&text),
        FieldType::Text => text.parse::<Guid>().is_err() && !is_url(text) && !looks_like_path(text),
        _ => false,
    })
}

pub(crate) fn is_url(text: &str) -> bool {
    modoki_ecs::AssetRef::<()>::from_url(text).is_some()
}
