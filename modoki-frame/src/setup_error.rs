use std::fmt;

use modoki_ecs::{AccessConflict, ReflectError};

/// Why a part of a game was not added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SetupError {
    /// A system's parameters cannot all be held at once.
    #[non_exhaustive]
    Conflict {
        /// The system's name.
        system: String,
        /// Which parameters, and what to do.
        conflict: AccessConflict,
    },
    /// `before` and `after` contradict each other, or the priorities.
    #[non_exhaustive]
    Order {
        /// The systems, each of which is to run before the next.
        systems: Vec<String>,
    },
    /// A component's name is taken.
    Registration(ReflectError),
    /// The projection with this name takes no store, so nothing would ever run it again.
    NoStore(String),
    /// Another type of store has this name.
    StoreNameTaken(String),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict { system, conflict } => {
                write!(f, "system `{system}` cannot run: {conflict}")
            }
            Self::Order { systems } => write!(
                f,
                "`{}` cannot run in that order: a priority, or another `before` or `after`, says otherwise",
                systems.join("`, then `")
            ),
            Self::Registration(error) => error.fmt(f),
            Self::NoStore(name) => write!(
                f,
                "projection `{name}` reads no store; give it a `Res<Store<T>>`, and call \
                 `add_store` before `add_projection`"
            ),
            Self::StoreNameTaken(name) => write!(f, "a store of another type is named `{name}`"),
        }
    }
}

impl std::error::Error for SetupError {}
