//! An edit is held to more than a file is: it may add nothing that would warn.

use modoki_ecs::{Record, Registry, Value, ValueError};

use super::EditError;
use super::EditErrorKind::{Invalid, Refused};
use crate::PrefabInstance;
use crate::attributes::{self, ATTRIBUTES};
use crate::check::{unknown_component, unknown_field};

/// `present` is the component as the entity has it now. What is unknown in that may be set again.
pub(super) fn component(
    name: &str,
    fields: &Record,
    present: Option<&Value>,
    registry: &Registry,
) -> Result<(), EditError> {
    if let Some((key, _)) = fields.iter().find(|(_, value)| !is_finite(value)) {
        return Err(
            Invalid.because(format_args!("`{name}.{key}`: a file cannot hold NaN or infinity"))
        );
    }
    if name == PrefabInstance::NAME {
        return Err(
            Refused.because(format_args!("`{name}` follows from the prefab, and cannot be set"))
        );
    }
    let is_new = |key: &str| present.and_then(|present| present.get(key)).is_none();
    if name == ATTRIBUTES {
        return fields.iter().try_for_each(|(key, value)| attribute(key, value, is_new(key)));
    }
    let Some(info) = registry.get(name) else {
        return present.map(drop).ok_or_else(|| unknown(unknown_component(name, registry)));
    };
    let mut scratch = info.create();
    for (key, value) in fields.iter() {
        let path = format!("{name}.{key}");
        match info.field(key) {
            Some(_) => scratch.write(key, value).map_err(|error| Invalid.because(error))?,
            None if is_new(key) => {
                return Err(unknown(unknown_field(&path, info.fields().iter().map(|it| it.name))));
            }
            None => {}
        }
    }
    Ok(())
}

/// The fields of a component as `traits` spells it.
pub(super) fn fields_of(name: &str, written: &Value) -> Result<Record, EditError> {
    match written {
        Value::Record(fields) => Ok(fields.clone()),
        Value::Bool(true) => Ok(Record::new()),
        other => {
            let error = ValueError::new("an object of fields, or true", other);
            Err(Invalid.because(format_args!("`{name}`: {error}")))
        }
    }
}

fn attribute(key: &str, value: &Value, is_new: bool) -> Result<(), EditError> {
    let path = format!("{ATTRIBUTES}.{key}");
    match key {
        "guid" => Err(Refused.because("an entity's GUID never changes")),
        "parentId" => {
            Err(Refused.because(format_args!("`{path}` cannot be set; reparent the entity")))
        }
        _ if attributes::FIELDS.contains(&key) => attributes::check_type(key, value)
            .map_err(|error| Invalid.because(format_args!("`{path}`: {error}"))),
        _ if is_new => Err(unknown(unknown_field(&path, attributes::FIELDS))),
        _ => Ok(()),
    }
}

/// The other remedies speak of what a file keeps.
fn unknown((problem, remedy): (String, String)) -> EditError {
    Invalid.because(if remedy.contains('?') { format!("{problem}; {remedy}") } else { problem })
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_finite(),
        Value::List(items) => items.iter().all(is_finite),
        Value::Record(fields) => fields.iter().all(|(_, field)| is_finite(field)),
        _ => true,
    }
}
