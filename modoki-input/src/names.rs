//! How controls are spelled in files.

use std::fmt;

use modoki_ecs::__private::{did_you_mean, nearest};

/// A name that no key, button or axis of a device has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownControl {
    kind: &'static str,
    name: String,
    nearest: Option<&'static str>,
    example: &'static str,
}

impl UnknownControl {
    pub(crate) fn new(
        kind: &'static str,
        name: &str,
        mut known: impl Iterator<Item = &'static str> + Clone,
    ) -> Self {
        let nearest = nearest(name, known.clone());
        Self { kind, name: name.to_owned(), nearest, example: known.next().unwrap_or_default() }
    }
}

impl fmt::Display for UnknownControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`{}", self.kind, self.name, did_you_mean(self.nearest))?;
        match self.nearest {
            Some(_) => Ok(()),
            None => write!(f, "; use a name such as `{}`", self.example),
        }
    }
}

impl std::error::Error for UnknownControl {}

/// Declares an enum whose variants each have a name for files and a label for players. The label
/// and the variant's own name parse too, in any case.
macro_rules! controls {
    (
        $(#[$meta:meta])*
        $Type:ident, $kind:literal { $($Variant:ident $name:literal $label:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $Type {
            $(#[doc = concat!("`", $name, "` in files.")] $Variant,)*
        }

        impl $Type {
            /// Every one, in the order of the variants.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// Its name in files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$Variant => $name,)*
                }
            }

            /// What to show a player.
            pub const fn label(self) -> &'static str {
                match self {
                    $(Self::$Variant => $label,)*
                }
            }

            pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
                Self::ALL.iter().map(|it| it.name())
            }

            /// By the name in files alone.
            pub(crate) fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
            }

            pub(crate) fn find(name: &str) -> Option<Self> {
                const ALIASES: &[($Type, [&str; 2])] =
                    &[$(($Type::$Variant, [stringify!($Variant), $label])),*];
                let fits = |alias: &&str| alias.eq_ignore_ascii_case(name);
                Self::named(name)
                    .or_else(|| Some(ALIASES.iter().find(|(_, aliases)| aliases.iter().any(fits))?.0))
            }
        }

        impl std::fmt::Display for $Type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $Type {
            type Err = crate::UnknownControl;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let known = Self::names().chain([$(stringify!($Variant)),*]);
                Self::find(name).ok_or_else(|| crate::UnknownControl::new($kind, name, known))
            }
        }
    };
}

pub(crate) use controls;
