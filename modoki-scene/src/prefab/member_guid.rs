//! The GUIDs of an instance's members, and the tokens by which a prefab refers to them.
//!
//! A member's GUID is `Guid::derive("ROOT|PATH")`, where the path is the `localId`s from below the
//! root down to the member. A derived GUID is the whole state of its hashes, so a child's continues
//! from its parent's, and no path is ever spelled out: a chain of any depth takes linear time.

use std::fmt::{self, Write};

use modoki_ecs::Guid;

const TOKEN: &str = "@member:";

/// `Guid::derive(seed + more)`, given `Guid::derive(seed)`.
pub(crate) fn extend(derived: Guid, more: impl fmt::Display) -> Guid {
    struct Hashes([u32; 4]);

    impl Write for Hashes {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for unit in text.encode_utf16() {
                self.0 = self.0.map(|hash| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193));
            }
            Ok(())
        }
    }

    let mut hashes = Hashes([96, 64, 32, 0].map(|shift| (derived.to_u128() >> shift) as u32));
    // Hashing cannot fail.
    let _ = write!(hashes, "{more}");
    Guid::from_u128(hashes.0.into_iter().fold(0, |bits, hash| bits << 32 | u128::from(hash)))
}

/// What the GUIDs of one instance grow from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub(crate) root: Guid,
    /// The hash of all that comes before a member's path.
    pub(crate) stem: Guid,
}

impl Anchor {
    /// For an instance whose root has a GUID of its own.
    pub(crate) fn at(root: Guid) -> Self {
        Self { root, stem: extend(Guid::derive(""), format_args!("{root}|")) }
    }

    pub(crate) fn member(self, path: &str) -> Guid {
        if path.is_empty() { self.root } else { extend(self.stem, path) }
    }
}

/// A reference to a member: `@member:2.3`. No path is the root, and each leading `^` goes out to
/// the enclosing instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub(crate) outward: usize,
    pub(crate) path: &'a str,
}

impl<'a> Token<'a> {
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let mut token = Self { outward: 0, path: text.strip_prefix(TOKEN)? };
        while let Some(rest) = token.path.strip_prefix('^') {
            token =
                Self { outward: token.outward + 1, path: rest.strip_prefix('.').unwrap_or(rest) };
        }
        Some(token)
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = Some(self.path).filter(|path| !path.is_empty());
        let steps: Vec<_> = std::iter::repeat_n("^", self.outward).chain(path).collect();
        write!(f, "{TOKEN}{}", steps.join("."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extending_a_guid_equals_deriving_from_the_longer_seed() {
        let root = Guid::from_u128(0x1111_1111_1111_4111_8111_1111_1111_1111);
        let member = extend(Anchor::at(root).member("2"), ".3");
        assert_eq!(member, Guid::derive(&format!("{root}|2.3")));
        assert_eq!(member.to_string(), "d40a790c-a250-cde9-f2ef-dce6adfe271b");
    }

    #[test]
    fn a_token_comes_back_as_it_was_written() {
        for (text, outward, path) in
            [("@member:", 0, ""), ("@member:^", 1, ""), ("@member:^.^.2.3", 2, "2.3")]
        {
            assert_eq!(Token::parse(text), Some(Token { outward, path }));
            assert_eq!(Token { outward, path }.to_string(), text);
        }
    }
}
