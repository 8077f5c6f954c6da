use std::error::Error;
use std::fmt;

use crate::Entity;

/// Why an operation on an entity was refused. The world is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntityError {
    /// The entity has been despawned, or the command that spawns it has not been applied yet.
    NotFound(Entity),
    /// The entity lacks a component that was asked for, or a filter leaves it out.
    NotMatched(Entity),
    /// The entity was named twice where each must be borrowed alone.
    Repeated(Entity),
    /// The new parent is the entity itself, or one of its descendants.
    Cycle {
        /// The entity that was to move.
        child: Entity,
        /// The parent that it was to get.
        parent: Entity,
    },
}

impl fmt::Display for EntityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(entity) => write!(
                f,
                "entity {entity} does not exist: it was despawned, or its spawn is still queued"
            ),
            Self::NotMatched(entity) => {
                write!(
                    f,
                    "entity {entity} lacks a component that was asked for, or is filtered out"
                )
            }
            Self::Repeated(entity) => write!(f, "entity {entity} cannot be borrowed twice at once"),
            Self::Cycle { child, parent } => write!(
                f,
                "entity {child} cannot go under {parent}: it would become its own ancestor"
            ),
        }
    }
}

impl Error for EntityError {}

/// A query that should match exactly one entity matched none, or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotSingle {
    pub(crate) query: &'static str,
    pub(crate) matches: usize,
}

impl NotSingle {
    /// How many entities the query matched.
    pub fn matches(&self) -> usize {
        self.matches
    }
}

impl fmt::Display for NotSingle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let query = crate::text::short_type_name(self.query);
        write!(f, "`{query}` should match one entity, and matches {}", self.matches)
    }
}

impl Error for NotSingle {}
