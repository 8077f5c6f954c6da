//! What the derives generate calls to.

use std::ops::{Bound, RangeBounds};

use super::value::key;
use super::{Assigned, ComponentKind, FieldInfo, FieldType, FieldValue, Record, Value, ValueError};
use crate::Component;

/// A component whose fields can be reached by name. `#[derive(Component)]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no reflection, so it cannot be registered",
    note = "give it `#[derive(Component, Clone, Default)]`, in place of any `impl Component`"
)]
pub trait Reflect: Component + Sized {
    #[doc(hidden)]
    fn schema() -> Schema<Self>;
}

/// A component's description.
#[expect(missing_docs, reason = "`ComponentInfo` documents the same fields")]
pub struct Schema<C> {
    pub name: &'static str,
    pub former_names: &'static [&'static str],
    pub tooltip: &'static str,
    pub category: Option<&'static str>,
    pub kind: ComponentKind,
    pub fields: Vec<Field<C>>,
}

/// A field of `Owner`, and the way to it.
pub struct Field<Owner> {
    /// Its default is filled in later, since `Owner` need not have one until it is registered.
    pub info: FieldInfo,
    reach: fn(&Owner) -> &dyn AnyField,
    reach_mut: fn(&mut Owner) -> &mut dyn AnyField,
}

/// A [`FieldValue`] of any type. Its code is made once for each type, not for each field.
pub trait AnyField {
    fn read(&self) -> Value;
    fn write(&mut self, value: &Value) -> Result<(), ValueError>;
    fn assign_within(&mut self, path: &str, value: &Value) -> Assigned;
}

impl<T: FieldValue> AnyField for T {
    fn read(&self) -> Value {
        self.to_value()
    }

    fn write(&mut self, value: &Value) -> Result<(), ValueError> {
        T::from_value(value).map(|value| *self = value)
    }

    fn assign_within(&mut self, path: &str, value: &Value) -> Assigned {
        self.assign(path, value)
    }
}

impl<Owner: 'static> Field<Owner> {
    /// The field that all three functions lead to. The first only tells its type.
    pub fn new<T: FieldValue>(
        name: &'static str,
        _typed: fn(&Owner) -> &T,
        reach: fn(&Owner) -> &dyn AnyField,
        reach_mut: fn(&mut Owner) -> &mut dyn AnyField,
    ) -> Self {
        Self { info: FieldInfo::new(name, T::field_type(), Value::Null), reach, reach_mut }
    }

    /// Takes the bounds of any range of numbers.
    pub fn set_range<N: FieldValue>(&mut self, range: impl RangeBounds<N>) {
        let number = |bound: Bound<&N>| match bound {
            Bound::Included(bound) | Bound::Excluded(bound) => bound.to_value().as_f64(),
            Bound::Unbounded => None,
        };
        (self.info.min, self.info.max) = (number(range.start_bound()), number(range.end_bound()));
    }

    /// The value before any wrapping in JSON text.
    pub(super) fn read_bare(&self, owner: &Owner) -> Value {
        (self.reach)(owner).read()
    }

    pub(super) fn read(&self, owner: &Owner) -> Value {
        read_spelled((self.reach)(owner), &self.info)
    }

    pub(super) fn write(&self, owner: &mut Owner, value: &Value) -> Result<(), ValueError> {
        write_spelled((self.reach_mut)(owner), &self.info, value)
    }

    pub(super) fn assign(&self, owner: &mut Owner, path: &str, value: &Value) -> Assigned {
        (self.reach_mut)(owner).assign_within(path, value)
    }

    pub(super) fn described(&self, defaults: &Owner) -> FieldInfo {
        FieldInfo { default: self.read(defaults), ..self.info.clone() }
    }
}

fn read_spelled(field: &dyn AnyField, info: &FieldInfo) -> Value {
    if info.is_json_text { field.read().to_string().into() } else { field.read() }
}

fn write_spelled(
    field: &mut dyn AnyField,
    info: &FieldInfo,
    value: &Value,
) -> Result<(), ValueError> {
    match value {
        Value::Text(text) if info.is_json_text && text.trim().is_empty() => {
            field.write(&Value::List(Vec::new()))
        }
        Value::Text(text) if info.is_json_text => match serde_json::from_str(text) {
            Ok(inner) => field.write(&inner),
            Err(error) => Err(ValueError::new(format_args!("a string of JSON ({error})"), value)),
        },
        _ => field.write(value),
    }
}

/// The type of a struct with these fields.
pub fn record_type<T: Default + 'static>(fields: &[Field<T>]) -> FieldType {
    let defaults = T::default();
    FieldType::Record(fields.iter().map(|field| field.described(&defaults)).collect())
}

/// Every field of `owner`.
pub fn record_to_value<T: 'static>(owner: &T, fields: &[Field<T>]) -> Value {
    Record(fields.iter().map(|field| (key(field.info.name), field.read(owner))).collect()).into()
}

/// The default, with the fields that `value` has.
pub fn record_from_value<T: Default + 'static>(
    value: &Value,
    fields: &[Field<T>],
) -> Result<T, ValueError> {
    let record = value.as_record().ok_or_else(|| ValueError::new("an object", value))?;
    let mut owner = T::default();
    for field @ Field { info, .. } in fields {
        if let Some(value) =
            [info.name].iter().chain(info.former_names).find_map(|name| record.get(name))
        {
            field.write(&mut owner, value).map_err(|error| error.within(info.name))?;
        }
    }
    Ok(owner)
}

/// The index of the choice that `value` names, now or formerly.
pub fn choice_from_value(
    value: &Value,
    names: &[&str],
    former: &[&[&str]],
) -> Result<usize, ValueError> {
    let find = |text| {
        let formerly = || former.iter().position(|names| names.contains(&text));
        names.iter().position(|name| *name == text).or_else(formerly)
    };
    value.as_str().and_then(find).ok_or_else(|| ValueError::not_a_choice(names, value))
}
