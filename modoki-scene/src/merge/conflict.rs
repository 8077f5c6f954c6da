use std::fmt;

use modoki_ecs::Value;

use crate::EntityLabel;

/// The result of a three-way merge. It always loads, whatever the conflicts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged<T> {
    /// Both sides' changes. See [`ConflictKind`] for what it has where they conflict.
    pub result: T,
    /// Empty if the merge is clean.
    pub conflicts: Vec<Conflict>,
    /// The different entries that both sides added with one id. They are no conflicts, but other
    /// files do not follow theirs to its new id.
    pub separated: Vec<Conflict>,
}

impl<T> Merged<T> {
    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Merged<U> {
        Merged {
            result: convert(self.result),
            conflicts: self.conflicts,
            separated: self.separated,
        }
    }
}

/// Two changes that cannot both hold. `Display` gives all of it on one line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// What happened, and which side the result follows.
    pub kind: ConflictKind,
    /// The entity, unless it is about a key of the file.
    pub entity: Option<EntityLabel>,
    /// The component, field or key, as in `Transform.x`. Empty for a whole entity.
    pub field: String,
    /// Our value, unless we removed it.
    pub ours: Option<Value>,
    /// Their value, unless they removed it.
    pub theirs: Option<Value>,
}

/// The kind of a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConflictKind {
    /// Each side gave a field another value. The result has ours.
    BothChanged,
    /// One side removed what the other changed, or added a child to. The result keeps it.
    Removed,
    /// The two sides' new parents form a cycle. The result has our parent.
    Cycle,
    /// Each side added a different entry with one id. The result has both, theirs with a new id.
    SameId,
    /// Both changed an entry that has no id of its own, and which entry it has become is a guess.
    /// The result has both changes on one entry.
    Unsure,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entity.iter().try_for_each(|entity| write!(f, "{entity}: "))?;
        if !self.field.is_empty() {
            write!(f, "`{}`: ", self.field)?;
        }
        let [ours, theirs] = [&self.ours, &self.theirs].map(|side| match side {
            Some(value) => format!("has {value}"),
            None => "removed it".to_owned(),
        });
        let outcome = match self.kind {
            ConflictKind::BothChanged => "ours is kept",
            ConflictKind::Removed => "it is kept",
            ConflictKind::Cycle => "theirs would make a cycle, so ours is kept",
            ConflictKind::SameId => "both were added with one id, so theirs is kept under another",
            ConflictKind::Unsure => "it has no id of its own, so see that both meant one entity",
        };
        write!(f, "ours {ours}, theirs {theirs}; {outcome}")
    }
}
