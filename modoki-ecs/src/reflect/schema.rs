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
    lens: Box<dyn Lens<Owner>>,
}

trait Lens<Owner>: Send + Sync {
    fn read(&self, owner: &Owner) -> Value;
    fn write(&self, owner: &mut Owner, value: &Value) -> Result<(), ValueError>;
    fn assign(&self, owner: &mut Owner, path: &str, value: &Value) -> Assigned;
}

type Accessors<Owner, T> = (fn(&Owner) -> &T, fn(&mut Owner) -> &mut T);

impl<Owner, T: FieldValue> Lens<Owner> for Accessors<Owner, T> {
    fn read(&self, owner: &Owner) -> Value {
        self.0(owner).to_value()
    }

    fn write(&self, owner: &mut Owner, value: &Value) -> Result<(), ValueError> {
        T::from_value(value).map(|value| *self.1(owner) = value)
    }

    fn assign(&self, owner: &mut Owner, path: &str, value: &Value) -> Assigned {
        self.1(owner).assign(path, value)
    }
}

impl<Owner: 'static> Field<Owner> {
    /// The field that the two functions lead to.
    pub fn new<T: FieldValue>(
        name: &'static str,
        read: fn(&Owner) -> &T,
        write: fn(&mut Owner) -> &mut T,
    ) -> Self {
        Self {
            info: FieldInfo::new(name, T::field_type(), Value::Null),
            lens: Box::new((read, write)),
        }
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
        self.lens.read(owner)
    }

    pub(super) fn read(&self, owner: &Owner) -> Value {
        let value = self.read_bare(owner);
        if self.info.is_json_text { value.to_string().into() } else { value }
    }

    pub(super) fn write(&self, owner: &mut Owner, value: &Value) -> Result<(), ValueError> {
        match value {
            Value::Text(text) if self.info.is_json_text && text.trim().is_empty() => {
                self.lens.write(owner, &Value::List(Vec::new()))
            }
            Value::Text(text) if self.info.is_json_text => match serde_json::from_str(text) {
                Ok(inner) => self.lens.write(owner, &inner),
                Err(error) => {
                    Err(ValueError::new(format_args!("a string of JSON ({error})"), value))
                }
            },
            _ => self.lens.write(owner, value),
        }
    }

    pub(super) fn assign(&self, owner: &mut Owner, path: &str, value: &Value) -> Assigned {
        self.lens.assign(owner, path, value)
    }

    pub(super) fn described(&self, defaults: &Owner) -> FieldInfo {
        FieldInfo { default: self.read(defaults), ..self.info.clone() }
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
