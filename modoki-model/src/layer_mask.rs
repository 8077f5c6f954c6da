use modoki_ecs::{FieldType, FieldValue, Value, ValueError};

/// A set of up to 32 rendering layers. The default is the first alone.
///
/// Files spell it as a signed number, so that all layers are `-1`. They may also spell it unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerMask(u32);

impl LayerMask {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The layers whose bits are set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each layer.
    pub const fn bits(self) -> u32 {
        self.0
    }
}

impl Default for LayerMask {
    fn default() -> Self {
        Self(1)
    }
}

impl FieldValue for LayerMask {
    fn field_type() -> FieldType {
        FieldType::Integer
    }

    fn to_value(&self) -> Value {
        self.0.cast_signed().to_value()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let bits =
            u32::from_value(value).or_else(|_| i32::from_value(value).map(i32::cast_unsigned));
        bits.map(Self).map_err(|_| ValueError::new("a mask of 32 bits, or -1 for all", value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_layers_are_read_signed_or_unsigned_and_written_as_minus_one() {
        assert_eq!(LayerMask::from_value(&Value::Integer(-1)), Ok(LayerMask::ALL));
        assert_eq!(LayerMask::from_value(&Value::Integer(0xffff_ffff)), Ok(LayerMask::ALL));
        assert_eq!(LayerMask::ALL.to_value(), Value::Integer(-1));
        assert!(LayerMask::from_value(&Value::Integer(1 << 32)).is_err());
    }
}
