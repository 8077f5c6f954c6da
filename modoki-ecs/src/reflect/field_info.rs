use super::Value;
use crate::Setters;

/// What kind of value a field holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldType {
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// A string.
    Text,
    /// A [`Color`](crate::Color), spelled as the integer `0xRRGGBB`.
    Color,
    /// One of these strings.
    Choice(&'static [&'static str]),
    /// An [`AssetRef`](crate::AssetRef) to an asset of the [kind](crate::AssetKind) with this name.
    Asset(&'static str),
    /// An [`EntityRef`](crate::EntityRef).
    EntityRef,
    /// An [`Entity`](crate::Entity) handle. It means nothing in another run, so it is never saved.
    EntityHandle,
    /// Null, or a value of the type.
    Optional(Box<FieldType>),
    /// Any number of values of the type.
    List(Box<FieldType>),
    /// Values of the type, under any keys.
    Map(Box<FieldType>),
    /// These named fields.
    Record(Vec<FieldInfo>),
    /// Any of these types.
    OneOf(Vec<FieldType>),
    /// Any value at all.
    Any,
}

impl FieldType {
    pub(super) fn holds_handles(&self) -> bool {
        match self {
            Self::EntityHandle => true,
            Self::Optional(inner) | Self::List(inner) | Self::Map(inner) => inner.holds_handles(),
            Self::Record(fields) => fields.iter().any(|field| field.field_type.holds_handles()),
            Self::OneOf(types) => types.iter().any(Self::holds_handles),
            _ => false,
        }
    }

    /// The paths within `value` of keys that its records do not have, and that reading skips.
    pub fn unknown_keys(&self, value: &Value) -> Vec<String> {
        let within = |step: &dyn std::fmt::Display, inner: &Self, value| -> Vec<String> {
            inner.unknown_keys(value).iter().map(|path| format!("{step}.{path}")).collect()
        };
        match (self, value) {
            (Self::Optional(inner), _) => inner.unknown_keys(value),
            (Self::List(inner), Value::List(items)) => {
                items.iter().enumerate().flat_map(|(at, item)| within(&at, inner, item)).collect()
            }
            (Self::Map(inner), Value::Record(record)) => {
                record.iter().flat_map(|(key, item)| within(&key, inner, item)).collect()
            }
            (Self::Record(fields), Value::Record(record)) => record
                .iter()
                .flat_map(|(key, item)| match fields.iter().find(|field| field.answers_to(key)) {
                    Some(field) => within(&key, &field.field_type, item),
                    None => vec![key.to_owned()],
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// What is known about one field of a component or a record.
#[derive(Clone, Debug, PartialEq, Setters)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name in files.
    pub name: &'static str,
    /// Names that older files use for it.
    pub former_names: &'static [&'static str],
    /// What it holds.
    pub field_type: FieldType,
    /// Its value when a file leaves it out.
    pub default: Value,
    /// Its doc comment.
    pub tooltip: &'static str,
    /// The section that an editor shows it in.
    pub group: Option<&'static str>,
    /// If files split a field of the struct into several, as they do a vector or a length: the
    /// name of the whole, and that of this member in it, as in `("rotation", "y")`.
    pub part_of: Option<(&'static str, &'static str)>,
    /// The lowest value that an editor offers.
    pub min: Option<f64>,
    /// The highest value that an editor offers.
    pub max: Option<f64>,
    /// How far one notch of an editor's control moves it.
    pub step: Option<f64>,
    /// It is in radians, which an editor shows as degrees.
    pub is_angle: bool,
    /// It is never saved, though a file that sets it is obeyed.
    pub is_runtime_only: bool,
    /// An editor does not offer to change it.
    pub is_read_only: bool,
    /// Files hold it as a string that contains JSON of `field_type`.
    pub is_json_text: bool,
}

impl FieldInfo {
    /// A field with nothing more known about it, for a hand-written
    /// [`FieldValue`](crate::FieldValue) that is a record.
    pub fn new(name: &'static str, field_type: FieldType, default: Value) -> Self {
        Self {
            name,
            former_names: &[],
            is_runtime_only: field_type.holds_handles(),
            field_type,
            default,
            tooltip: "",
            group: None,
            part_of: None,
            min: None,
            max: None,
            step: None,
            is_angle: false,
            is_read_only: false,
            is_json_text: false,
        }
    }

    /// Whether `name` is its name, present or former.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.former_names.contains(&name)
    }
}
