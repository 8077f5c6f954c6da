use std::fmt;

use modoki::assets::{FileError, FileErrorKind};
use modoki::scene::{EditError, EditErrorKind};

/// Why a command or a request was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The kind of cause.
    pub reason: Reason,
    /// The cause, and what to do.
    pub message: String,
}

/// The kind of a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The request makes no sense.
    Invalid,
    /// A path leaves the project, or is hidden.
    Forbidden,
    /// There is no such entity, file or route.
    NotFound,
    /// It cannot be done as things are: while playing, say.
    Conflict,
    /// It would lose unsaved work.
    Unsaved,
    /// One op of `scene-mutate` cannot be done, so none is.
    Op,
    /// The system, a file or the game failed.
    Failed,
}

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Reason {
    pub(crate) fn because(self, message: impl fmt::Display) -> Refusal {
        Refusal { reason: self, message: message.to_string() }
    }

    pub(crate) fn http_status(self) -> u16 {
        match self {
            Self::Invalid | Self::Op => 400,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Conflict | Self::Unsaved => 409,
            Self::Failed => 500,
        }
    }
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Self {
        match error.kind() {
            _ if error.is_not_found() => Reason::NotFound,
            FileErrorKind::TooLarge => Reason::Invalid,
            _ => Reason::Failed,
        }
        .because(error)
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        match error.kind {
            EditErrorKind::NotFound => Reason::NotFound,
            EditErrorKind::Refused => Reason::Conflict,
            _ => Reason::Invalid,
        }
        .because(error.message)
    }
}

impl From<modoki::__private::Error> for Refusal {
    fn from(error: modoki::__private::Error) -> Self {
        Reason::Failed.because(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
