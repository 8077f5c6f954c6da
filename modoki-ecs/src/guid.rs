use std::fmt;
use std::str::FromStr;

use uuid::Uuid;
use uuid::fmt::Hyphenated;

/// The lasting identity of an entity or an asset, written as hex in groups of 8-4-4-4-12.
///
/// It is read in either case and written in lower case. UUID version bits mean nothing here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(Uuid);

impl Guid {
    /// The GUID whose 32 hex digits are those of `bits`.
    pub const fn from_u128(bits: u128) -> Self {
        Self(Uuid::from_u128(bits))
    }

    /// The GUID's 32 hex digits as one number.
    pub const fn to_u128(self) -> u128 {
        self.0.as_u128()
    }

    /// The GUID that `seed` always gives. Files store such GUIDs, so the method is fixed: for `n`
    /// from 0 to 3, the 32-bit FNV-1a hash of the UTF-16 units of `"n:seed"`.
    pub fn derive(seed: &str) -> Self {
        let hash = |n: u8| {
            let units = [b'0' + n, b':'].map(u16::from).into_iter().chain(seed.encode_utf16());
            units.fold(0x811c_9dc5_u32, |hash, unit| {
                (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193)
            })
        };
        Self::from_u128((0..4).fold(0, |bits, n| bits << 32 | u128::from(hash(n))))
    }
}

impl FromStr for Guid {
    type Err = InvalidGuid;

    fn from_str(text: &str) -> Result<Self, InvalidGuid> {
        text.parse::<Hyphenated>().map(|parsed| Self(parsed.into_uuid())).map_err(|_| InvalidGuid)
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_hyphenated().fmt(f)
    }
}

impl fmt::Debug for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Guid({self})")
    }
}

/// Text that is not a [`Guid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidGuid;

impl fmt::Display for InvalidGuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a GUID is hex digits in groups of 8-4-4-4-12")
    }
}

impl std::error::Error for InvalidGuid {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derived_guids_match_those_in_existing_files() {
        assert_eq!(Guid::derive("a|2.3").to_string(), "2bb9b06b-f7f8-8e88-9752-30f93c147666");
        let sprite = Guid::derive("sprite:11111111-1111-4111-8111-111111111111");
        assert_eq!(sprite.to_string(), "78af3dfe-cca7-a061-cbcc-ffbc7e6faf27");
    }

    #[test]
    fn only_the_hyphenated_form_is_read_in_either_case() {
        assert_eq!("2BB9B06B-F7F8-8E88-9752-30F93C147666".parse(), Ok(Guid::derive("a|2.3")));
        assert!("2bb9b06bf7f88e88975230f93c147666".parse::<Guid>().is_err());
        assert!("é".repeat(18).parse::<Guid>().is_err());
    }
}
