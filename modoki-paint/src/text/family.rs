use modoki_ecs::{AssetKind, FieldType, FieldValue, Value, ValueError};

use super::asset::FontFile;

/// Which of the project's fonts to use: a family's name, a font's GUID, or as in CSS a list with
/// commas, of which the first that is there counts. Empty is the built-in font.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FontFamily(String);

impl FontFamily {
    /// As files spell it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn choices(&self) -> impl Iterator<Item = &str> {
        let names = self.0.split(',').map(|name| name.trim().trim_matches(['"', '\'']));
        names.filter(|name| !name.is_empty())
    }
}

impl From<&str> for FontFamily {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl From<String> for FontFamily {
    fn from(name: String) -> Self {
        Self(name)
    }
}

impl FieldValue for FontFamily {
    fn field_type() -> FieldType {
        FieldType::OneOf(vec![FieldType::Text, FieldType::Asset(FontFile::NAME)])
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        String::from_value(value).map(Self)
    }
}
