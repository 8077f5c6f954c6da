use modoki_ecs::{Color, FieldType, FieldValue, Value, ValueError};

/// A colour that may be off. Files write that as -1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OptionalColor(pub Option<Color>);

impl OptionalColor {
    /// Off.
    pub const NONE: Self = Self(None);
}

impl From<Color> for OptionalColor {
    fn from(color: Color) -> Self {
        Self(Some(color))
    }
}

impl FieldValue for OptionalColor {
    fn field_type() -> FieldType {
        FieldType::OneOf(vec![Color::field_type(), i32::field_type()])
    }

    fn to_value(&self) -> Value {
        self.0.map_or(Value::from(-1), |color| color.to_value())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value.as_f64() {
            Some(number) if number < 0.0 => Ok(Self::NONE),
            _ => Color::from_value(value).map(Self::from),
        }
    }
}
