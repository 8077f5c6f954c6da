//! Reads files leniently: a part that is wrong is left out with a warning, and the rest is used.

use std::fmt::Display;

use modoki_assets::{LoadContext, LoadError};
use modoki_ecs::__private::nearest;
use modoki_ecs::{FieldType, FieldValue, Value, ValueError};

/// The file, which must hold an object.
pub(crate) async fn read_object(context: &mut LoadContext) -> Result<Value, LoadError> {
    match context.read_json().await? {
        object @ Value::Record(_) => Ok(object),
        other => Err(ValueError::new("an object", &other).into()),
    }
}

/// The file's `duration`, or else `default`.
pub(crate) fn duration(context: &mut LoadContext, file: &Value, default: f64) -> f64 {
    let Some(written) = file.get("duration") else { return default };
    written.as_f64().filter(|seconds| *seconds > 0.0).unwrap_or_else(|| {
        let error = ValueError::new("a number above 0", written);
        context.warn(format_args!("duration: {error}; {default} is used"));
        default
    })
}

/// Gives `take` each item of the list under `key`, as a `T` and as written, with its place in the
/// file. `within` is the place of `owner`, with a dot behind it.
pub(crate) fn each_item<T: FieldValue>(
    context: &mut LoadContext,
    (owner, within): (&Value, &str),
    key: &str,
    mut take: impl FnMut(&mut LoadContext, T, (&Value, &str)) -> Result<(), LoadError>,
) {
    let items = match owner.get(key) {
        None | Some(Value::Null) => return,
        Some(Value::List(items)) => items,
        Some(other) => {
            return leave_out(
                context,
                format_args!("{within}{key}"),
                ValueError::new("a list", other),
            );
        }
    };
    let spelling = T::field_type();
    for (at, item) in items.iter().enumerate() {
        let place = format!("{within}{key}.{at}.");
        warn_of_misspellings(context, &spelling, item, &place);
        let read = T::from_value(item).map_err(LoadError::from);
        if let Err(error) = read.and_then(|read| take(context, read, (item, &place))) {
            leave_out(context, place.trim_end_matches('.'), error);
        }
    }
}

/// Other keys that are not read belong to editors, and pass in silence.
fn warn_of_misspellings(
    context: &mut LoadContext,
    spelling: &FieldType,
    item: &Value,
    place: &str,
) {
    let FieldType::Record(fields) = spelling else { return };
    for key in spelling.unknown_keys(item) {
        if let Some(meant) = nearest(&key, fields.iter().map(|field| field.name)) {
            context.warn(format_args!("`{place}{key}` has no effect; did you mean `{meant}`?"));
        }
    }
}

pub(crate) fn leave_out(context: &mut LoadContext, place: impl Display, cause: impl Display) {
    context.warn(format_args!("`{place}` is left out: {cause}"));
}

pub(crate) fn required<T>(value: Option<T>, key: &str) -> Result<T, LoadError> {
    value.ok_or_else(|| format!("it has no `{key}`").into())
}
