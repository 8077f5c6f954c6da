//! A project's assets: where their bytes come from, which has which GUID, and a cache that loads
//! them on a worker pool and keeps them while a scene needs them.
//!
//! ```
//! use modoki_assets::{AssetLoader, Assets, LoadContext, LoadError, MemorySource};
//! use modoki_ecs::AssetKind;
//! use modoki_tasks::Pool;
//!
//! struct Words(Vec<String>);
//!
//! impl AssetKind for Words {
//!     const NAME: &str = "words";
//! }
//!
//! struct WordsLoader;
//!
//! impl AssetLoader for WordsLoader {
//!     type Asset = Words;
//!
//!     async fn load(&self, context: &mut LoadContext) -> Result<Words, LoadError> {
//!         Ok(Words(context.read_json().await?))
//!     }
//! }
//!
//! let files = MemorySource::from_iter([("animals.json", r#"["fox", "owl", /* more later */]"#)]);
//! let mut assets = Assets::new(files, Pool::new());
//! assets.add_loader(WordsLoader);
//!
//! let animals = assets.manifest().reference::<Words>("animals.json")?;
//! let scene = assets.new_owner();
//! scene.acquire(&animals);
//! let warnings = assets.wait(&scene);
//! assert!(warnings.is_empty() && assets.get(&animals).is_some_and(|words| words.0[1] == "owl"));
//! # Ok::<(), modoki_assets::ReferenceError>(())
//! ```
//!
//! It also reads files as people save them ([`read_json`]), and writes them so that a crash loses
//! nothing ([`write_atomically`]).
//!
//! | feature | adds |
//! |---|---|
//! | `image` | `Texture` and `TextureLoader`, for PNG |
//! | `jpeg`, `webp` | those formats too |
//! | `watch` | `FolderSource::watch`, so that changed files reload |
//! | `http` | `HttpSource`, for network URLs |
#![forbid(unsafe_code)]

mod cache;
mod changes;
mod error;
mod file;
mod format;
mod json;
mod json_spans;
mod lock;
mod manifest;
mod path;
mod reach;
mod references;
mod source;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "image")]
mod texture;
mod url;

pub use cache::{
    AssetLoader, AssetOwner, AssetWarning, Assets, LoadContext, LoadError, LoadProgress, LoadState,
};
pub use error::{FileError, FileErrorKind};
pub use file::{MAX_FILE_SIZE, read_file, write_atomically};
pub use json::{parse_json, read_json};
pub use manifest::{Entry, EntryKind, GuidStatus, Manifest, ReferenceError, Slice, SliceBorder};
#[cfg(feature = "http")]
pub use source::HttpSource;
pub use source::{AssetSource, FolderSource, MemorySource, PackSource};
#[cfg(feature = "image")]
pub use texture::{ColorSpace, Texture, TextureError, TextureFilter, TextureLoader, TextureWrap};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::cache::Attribution;
    pub use crate::file::remove_drafts_of;
    pub use crate::format::{ImageFormat, SoundFormat};
    pub use crate::manifest::{WHITE_ENVIRONMENT, take_lookups};
    pub use crate::reach::{Content, Fault, Reach, guids_in};
    pub use crate::url::read_beside;
}
