use std::fmt;

use modoki::assets::FileError;

/// Why a project could not be made, built or shipped. The message names the cause.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The project could not be opened, or a file could not be read or written.
    Project(modoki::__private::Error),
    /// Something must be installed first.
    MissingTool {
        /// What it is.
        tool: &'static str,
        /// The command that installs it.
        remedy: &'static str,
    },
    /// The compiler has reported errors, each as a [`Report`](crate::report::Report).
    DoesNotCompile,
    /// It was [cancelled](crate::report::Cancel).
    Cancelled,
    /// Anything else, with the remedy if there is one.
    Failed(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Project(error) => error.fmt(f),
            Self::MissingTool { tool, remedy } => {
                write!(f, "cannot find {tool}; install it with {remedy}")
            }
            Self::DoesNotCompile => f.write_str("the game's code does not compile"),
            Self::Cancelled => f.write_str("the build was cancelled"),
            Self::Failed(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl From<modoki::__private::Error> for Error {
    fn from(error: modoki::__private::Error) -> Self {
        Self::Project(error)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::Project(error.into())
    }
}
