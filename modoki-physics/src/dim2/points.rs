use std::ops::Deref;
use std::sync::Arc;

use glam::DVec2;
use modoki_ecs::{FieldType, FieldValue, Value, ValueError};

/// The points of a 2D shape. Files hold them as `[[x, y], …]`, and may hold them as `[x, y, …]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points(Arc<[DVec2]>);

impl Deref for Points {
    type Target = [DVec2];

    fn deref(&self) -> &[DVec2] {
        &self.0
    }
}

impl<P: Into<DVec2>> FromIterator<P> for Points {
    fn from_iter<I: IntoIterator<Item = P>>(points: I) -> Self {
        Self(points.into_iter().map(Into::into).collect())
    }
}

impl FieldValue for Points {
    fn field_type() -> FieldType {
        Vec::<[f64; 2]>::field_type()
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(|point| point.to_array().to_value()).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        if value.get("0").and_then(Value::as_f64).is_none() {
            return Ok(Vec::<DVec2>::from_value(value)?.into_iter().collect());
        }
        match Vec::<f64>::from_value(value)?.as_chunks::<2>() {
            (pairs, []) => Ok(pairs.iter().copied().collect()),
            _ => Err(ValueError::new("an x and a y for each point", value)),
        }
    }
}
