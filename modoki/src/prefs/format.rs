//! Prefs as they are stored, in a file or by a browser.

use std::path::Path;

use modoki_assets::{FileError, parse_json};
use modoki_ecs::__private::Exact;
use modoki_ecs::{Record, Value};

const FORMAT_VERSION: u32 = 1;

pub(super) enum Unreadable {
    /// They must be left alone.
    Newer(FileError),
    /// They may be set aside.
    Corrupt(FileError),
}

/// `name` is for messages.
pub(super) fn read(name: &Path, bytes: &[u8]) -> Result<Record, Unreadable> {
    let json: Value = parse_json(name, bytes).map_err(Unreadable::Corrupt)?;
    match (json.get("formatVersion").and_then(Value::as_f64), json.get("values")) {
        (Some(newer), _) if newer > FORMAT_VERSION.into() => {
            let refusal = format!("it has formatVersion {newer}, which is of a newer release");
            Err(Unreadable::Newer(FileError::content(name, refusal)))
        }
        (_, Some(values @ Value::Record(_))) => Ok(Exact::from_spelling(values).into_record()),
        _ => Err(Unreadable::Corrupt(FileError::content(name, "it has no object named `values`"))),
    }
}

pub(super) fn write(values: &Record) -> serde_json::Result<String> {
    let file = [("formatVersion", Value::from(FORMAT_VERSION)), ("values", values.clone().into())];
    Ok(serde_json::to_string_pretty(&Exact(Record::from_iter(file).into()))? + "\n")
}
