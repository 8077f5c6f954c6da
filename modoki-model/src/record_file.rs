//! JSON assets that are one reflected record.

use modoki_assets::{LoadContext, LoadError};
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldInfo, FieldType, FieldValue, Guid, Record, Value};

const VERSION: i128 = 1;

fn fields<T: FieldValue>() -> Vec<FieldInfo> {
    match T::field_type() {
        FieldType::Record(fields) => fields,
        _ => Vec::new(),
    }
}

/// Reads the file as a `T` that depends on the assets in its fields. A key that is unknown or has
/// a bad value warns, and the rest are used.
pub(crate) async fn load<T: FieldValue>(context: &mut LoadContext) -> Result<T, LoadError> {
    let Value::Record(written) = context.read_json().await? else {
        return Err("it is no JSON object".into());
    };
    if let Some(version) = written.get("version").and_then(Value::as_integer)
        && version > VERSION
    {
        context.warn(format_args!("its version is {version}; it is read as version {VERSION}"));
    }
    let (fields, mut good) = (fields::<T>(), Record::default());
    for (key, value) in written.iter().filter(|(key, _)| !["id", "version", "name"].contains(key)) {
        let Some(field) = fields.iter().find(|field| field.answers_to(key)) else {
            let hint = did_you_mean(nearest(key, fields.iter().map(|field| field.name)));
            context.warn(format_args!("the key `{key}` has no effect{hint}"));
            continue;
        };
        match T::from_value(&Record::from_iter([(field.name, value.clone())]).into()) {
            Ok(_) => {
                for inner in field.field_type.unknown_keys(value) {
                    context.warn(format_args!("the key `{key}.{inner}` has no effect"));
                }
                context.depend_on_field(&field.field_type, value);
                good.insert(field.name, value.clone());
            }
            Err(_) if *value == Value::Null => {}
            Err(error) => context.warn(format_args!("{error}; the default is used")),
        }
    }
    Ok(T::from_value(&good.into())?)
}

/// The file of `record`, without the fields that have their defaults.
pub(crate) fn to_record<T: FieldValue>(record: &T, id: Guid) -> Record {
    let mut file = Record::from_iter([("id", Value::from(id.to_string()))]);
    file.insert("version", Value::Integer(VERSION));
    let values = record.to_value();
    for field in fields::<T>() {
        if let Some(value) = values.get(field.name).filter(|value| **value != field.default) {
            file.insert(field.name, value.clone());
        }
    }
    file
}

pub(crate) fn pretty(record: impl Into<Value>) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(&record.into()).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}
