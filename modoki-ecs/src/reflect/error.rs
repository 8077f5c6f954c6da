use std::error::Error;
use std::fmt;

use super::Value;
use crate::EntityError;
use crate::text::{did_you_mean, nearest, register_or_respell};

/// A value that does not fit a field's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    /// The steps from the field down to the part that is wrong, each after a dot.
    inner_path: String,
    message: String,
}

impl ValueError {
    /// `expected` completes the sentence "expected ...", as "a whole number" does.
    pub fn new(expected: impl fmt::Display, found: &Value) -> Self {
        const SHOWN: usize = 60;
        let mut found = found.to_string();
        if found.len() > SHOWN {
            found.replace_range(found.floor_char_boundary(SHOWN).., "...");
        }
        Self { inner_path: String::new(), message: format!("expected {expected}, found {found}") }
    }

    pub(crate) fn not_a_choice(choices: &[&str], found: &Value) -> Self {
        let mut error = Self::new(format_args!("one of {}", choices.join(", ")), found);
        let nearest = found.as_str().and_then(|found| nearest(found, choices.iter().copied()));
        error.message += &did_you_mean(nearest);
        error
    }

    /// Notes that the value was found under a key, or at an index.
    pub(crate) fn within(mut self, step: impl fmt::Display) -> Self {
        self.inner_path.insert_str(0, &format!(".{step}"));
        self
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.inner_path.strip_prefix('.') {
            Some(path) => write!(f, "{} at `{path}`", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl Error for ValueError {}

/// Why a component or a field could not be registered, found, read or written. Nothing changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReflectError {
    /// No registered component has the name.
    #[non_exhaustive]
    UnknownComponent {
        /// The name that was asked for.
        name: String,
        /// A registered name that is close to it.
        nearest: Option<&'static str>,
    },
    /// The component has no field at the path.
    #[non_exhaustive]
    UnknownField {
        /// The component's name.
        component: &'static str,
        /// The path that was asked for.
        path: String,
        /// A path that is close to it.
        nearest: Option<String>,
    },
    /// The value does not fit the field.
    #[non_exhaustive]
    InvalidValue {
        /// The component's name.
        component: &'static str,
        /// The field's name.
        field: &'static str,
        /// What is wrong with the value.
        error: ValueError,
    },
    /// The entity does not exist, or lacks the component.
    Entity(EntityError),
    /// Two different types want one name.
    #[non_exhaustive]
    NameTaken {
        /// The name, present or former.
        name: &'static str,
        /// The Rust type that has it.
        by: &'static str,
        /// The Rust type that was refused.
        refused: &'static str,
    },
}

impl fmt::Display for ReflectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownComponent { name, nearest } => {
                write!(f, "unknown component `{name}`; {}", register_or_respell(name, *nearest))
            }
            Self::UnknownField { component, path, nearest } => {
                write!(f, "unknown field `{component}.{path}`{}", did_you_mean(nearest.as_deref()))
            }
            Self::InvalidValue { component, field, error } => {
                write!(f, "`{component}.{field}`: {error}")
            }
            Self::Entity(error) => error.fmt(f),
            Self::NameTaken { name, by, refused } => write!(
                f,
                "`{refused}` cannot be registered as `{name}`, which is `{by}`; \
                 give it another name with `#[component(name = \"...\")]`"
            ),
        }
    }
}

impl Error for ReflectError {}

impl From<EntityError> for ReflectError {
    fn from(error: EntityError) -> Self {
        Self::Entity(error)
    }
}
