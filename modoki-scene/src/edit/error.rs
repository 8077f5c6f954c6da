use std::fmt;

use modoki_assets::FileError;

/// Why a batch of edits was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditError {
    /// The index of the edit in its batch.
    pub index: usize,
    /// The kind of cause.
    pub kind: EditErrorKind,
    /// The cause, and what to do.
    pub message: String,
}

/// The kind of an [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// There is no such entity or prefab.
    NotFound,
    /// More than one entity has the name.
    Ambiguous,
    /// A component or a field is unknown, or a value does not fit.
    Invalid,
    /// It cannot be done: it would make a cycle or pass a limit, say, or the scene is read-only.
    Refused,
}

impl EditErrorKind {
    pub(super) fn because(self, message: impl fmt::Display) -> EditError {
        EditError { index: 0, kind: self, message: message.to_string() }
    }
}

impl From<FileError> for EditError {
    fn from(error: FileError) -> Self {
        EditErrorKind::Refused.because(error)
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "edit {}: {}", self.index, self.message)
    }
}

impl std::error::Error for EditError {}
