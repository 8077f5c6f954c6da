use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file could not be read or written. The message names the file and the cause.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    kind: FileErrorKind,
}

/// The cause of a [`FileError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system would not read it.
    Read(io::Error),
    /// The system would not write it. What the file held before is still there.
    Write(io::Error),
    /// It is over [`MAX_FILE_SIZE`](crate::MAX_FILE_SIZE).
    TooLarge,
    /// It is not well-formed text of its format.
    #[non_exhaustive]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// In characters, counted from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// It is well formed, but is not what it should be.
    Content(String),
}

impl FileError {
    /// An error about the file at `path`.
    pub fn new(path: impl Into<PathBuf>, kind: FileErrorKind) -> Self {
        Self { path: path.into(), kind }
    }

    /// An error of the kind [`FileErrorKind::Content`].
    pub fn content(path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self::new(path, FileErrorKind::Content(message.into()))
    }

    /// The file that could not be read or written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The cause.
    pub fn kind(&self) -> &FileErrorKind {
        &self.kind
    }

    /// Whether it was to be read, and does not exist.
    pub fn is_not_found(&self) -> bool {
        matches!(&self.kind, FileErrorKind::Read(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.kind {
            FileErrorKind::Read(error) => write!(f, "cannot read {path}: {error}"),
            FileErrorKind::Write(error) => write!(f, "cannot write {path}: {error}"),
            FileErrorKind::TooLarge => {
                write!(f, "{path} is over the limit of {} MB a file", crate::MAX_FILE_SIZE >> 20)
            }
            FileErrorKind::Syntax { line, column, message } => {
                write!(f, "{path}: line {line}, column {column}: {message}")
            }
            FileErrorKind::Content(message) => write!(f, "{path}: {message}"),
        }
    }
}

impl std::error::Error for FileError {}
