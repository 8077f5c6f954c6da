//! Lets JSON hold any value. A number that is not finite is `{"$": "NaN"}`, and a key that starts
//! with `$` gets another.

use modoki_ecs::{Record, Value};

pub(super) fn encode(value: &Value) -> Value {
    match value {
        Value::Number(number) if !number.is_finite() => {
            Record::from_iter([("$", number.to_string())]).into()
        }
        Value::List(items) => Value::List(items.iter().map(encode).collect()),
        Value::Record(record) => encode_record(record).into(),
        plain => plain.clone(),
    }
}

pub(super) fn encode_record(record: &Record) -> Record {
    let escape = |key: &str| if key.starts_with('$') { format!("${key}") } else { key.to_owned() };
    record.iter().map(|(key, value)| (escape(key), encode(value))).collect()
}

pub(super) fn decode(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(decode).collect()),
        Value::Record(record) => {
            let number = record.get("$").and_then(Value::as_str).and_then(|it| it.parse().ok());
            number.map_or_else(|| decode_record(record).into(), Value::Number)
        }
        plain => plain.clone(),
    }
}

pub(super) fn decode_record(record: &Record) -> Record {
    let unescape = |key: &str| key.strip_prefix('$').unwrap_or(key).to_owned();
    record.iter().map(|(key, value)| (unescape(key), decode(value))).collect()
}
