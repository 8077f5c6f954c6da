//! glam's vectors as records of `x`, `y`, `z` and `w`. A list of that many numbers is read too.

use std::sync::LazyLock;

use glam::{DQuat, DVec2, DVec3, DVec4, Quat, Vec2, Vec3, Vec4};

use super::{Assigned, Field, FieldType, FieldValue, Value, ValueError};
use super::{assign_record, record_from_value, record_to_value, record_type};

macro_rules! vector_fields {
    ($($Vector:ty: $($axis:ident)+;)*) => {$(
        const _: () = {
            static FIELDS: LazyLock<Vec<Field<$Vector>>> = LazyLock::new(|| {
                vec![$(Field::<$Vector>::new(
                    stringify!($axis), |v| &v.$axis, |v| &v.$axis, |v| &mut v.$axis,
                )),+]
            });

            impl FieldValue for $Vector {
                fn field_type() -> FieldType {
                    record_type(&FIELDS)
                }

                fn to_value(&self) -> Value {
                    record_to_value(self, &FIELDS)
                }

                fn from_value(value: &Value) -> Result<Self, ValueError> {
                    match value {
                        Value::List(_) => FieldValue::from_value(value).map(Self::from_array),
                        _ => record_from_value(value, &FIELDS),
                    }
                }

                fn assign(&mut self, path: &str, value: &Value) -> Assigned {
                    assign_record(self, path, value, &FIELDS)
                }
            }
        };
    )*};
}

vector_fields! {
    Vec2: x y;
    Vec3: x y z;
    Vec4: x y z w;
    Quat: x y z w;
    DVec2: x y;
    DVec3: x y z;
    DVec4: x y z w;
    DQuat: x y z w;
}
