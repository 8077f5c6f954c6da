//! Reads a project's files as people save them, and writes them so that a crash loses nothing.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! let typed = b"\xEF\xBB\xBF{ \"lives\": 3, /* for now */ }";
//! let settings: BTreeMap<String, u32> = modoki_assets::parse_json("settings.json", typed)?;
//! assert_eq!(settings["lives"], 3);
//! # Ok::<(), modoki_assets::FileError>(())
//! ```
#![forbid(unsafe_code)]

mod changes;
mod error;
mod file;
mod json;
mod json_spans;
mod lock;
mod manifest;
mod path;
mod references;
mod source;
#[cfg(test)]
mod tests;
mod text;

pub use error::{FileError, FileErrorKind};
pub use file::{MAX_FILE_SIZE, read_file, write_atomically};
pub use json::{parse_json, read_json};
pub use manifest::{Entry, EntryKind, GuidStatus, Manifest, ReferenceError, Slice};
pub use source::{AssetSource, FolderSource, MemorySource};
