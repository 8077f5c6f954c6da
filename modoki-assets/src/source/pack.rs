//! Many files in one. Numbers are little-endian.
//!
//! | part | holds |
//! |---|---|
//! | header | `MODOKIPK`, and the format's version (u32) |
//! | contents | each file's bytes, in the order of the index |
//! | index | for each file, by path: its size (u32), CRC-32 (u32), path's length (u16) and path |
//! | trailer | where the index starts (u64), and its CRC-32 (u32) |

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::not_found;
use crate::file::write_atomically_with;
use crate::lock::lock;
use crate::{AssetSource, Entry, FileError, FileErrorKind, MAX_FILE_SIZE};

const MAGIC: [u8; 8] = *b"MODOKIPK";
const VERSION: u32 = 1;
const HEADER: u64 = 12;
const TRAILER: u64 = 12;

/// The files of a pack, which is how a game ships them. Each is read when it is asked for, and
/// checked against its checksum.
pub struct PackSource {
    name: PathBuf,
    storage: Storage,
    files: BTreeMap<String, Packed>,
}

enum Storage {
    File(Mutex<File>),
    Memory(Cow<'static, [u8]>),
}

struct Packed {
    start: u64,
    size: u32,
    checksum: u32,
}

impl PackSource {
    /// Opens a pack, and reads its index.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let unreadable = |error| FileError::new(path, FileErrorKind::Read(error));
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        Self::new(path.to_owned(), Storage::File(file.into()), length)
    }

    /// A pack that was downloaded, or included in the program. `name` is for messages.
    pub fn from_bytes(
        name: impl Into<PathBuf>,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> Result<Self, FileError> {
        let bytes = bytes.into();
        let length = bytes.len() as u64;
        Self::new(name.into(), Storage::Memory(bytes), length)
    }

    /// Writes these assets of `source` and their sidecars as a pack, atomically and one file at a
    /// time. The same files always give the same bytes.
    pub fn write<'a>(
        path: impl AsRef<Path>,
        source: &dyn AssetSource,
        assets: impl IntoIterator<Item = &'a Entry>,
    ) -> Result<(), FileError> {
        let with_sidecar = |it: &'a Entry| [it.path()].into_iter().chain(it.sidecar_path());
        let files: BTreeSet<&str> = assets.into_iter().flat_map(with_sidecar).collect();
        write_atomically_with(path.as_ref(), |out| {
            out.write_all(&MAGIC)?;
            out.write_all(&VERSION.to_le_bytes())?;
            let (mut index, mut end) = (Vec::new(), HEADER);
            for file in files {
                let bytes = source.read(file).map_err(io::Error::other)?;
                let (size @ ..=MAX_FILE_SIZE, Ok(name_length)) =
                    (bytes.len() as u64, u16::try_from(file.len()))
                else {
                    return Err(io::Error::other(FileError::new(file, FileErrorKind::TooLarge)));
                };
                out.write_all(&bytes)?;
                end += size;
                index.extend((size as u32).to_le_bytes());
                index.extend(crc32fast::hash(&bytes).to_le_bytes());
                index.extend(name_length.to_le_bytes());
                index.extend(file.as_bytes());
            }
            out.write_all(&index)?;
            out.write_all(&end.to_le_bytes())?;
            out.write_all(&crc32fast::hash(&index).to_le_bytes())
        })
    }

    fn new(name: PathBuf, storage: Storage, length: u64) -> Result<Self, FileError> {
        match read_index(&storage, length) {
            Ok(files) => Ok(Self { name, storage, files }),
            Err(kind) => Err(FileError::new(name, kind)),
        }
    }

    fn read_up_to(&self, path: &str, most: u64) -> Result<Vec<u8>, FileError> {
        let packed = self.files.get(path).ok_or_else(|| not_found(self.locate(path)))?;
        let read = || match u64::from(packed.size) {
            size if size > MAX_FILE_SIZE => Err(FileErrorKind::TooLarge),
            size if size > most => self.storage.read(packed.start, most),
            size => checked(self.storage.read(packed.start, size)?, packed.checksum),
        };
        read().map_err(|kind| FileError::new(self.locate(path), kind))
    }
}

impl AssetSource for PackSource {
    fn list(&self) -> Vec<Result<String, FileError>> {
        self.files.keys().cloned().map(Ok).collect()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        self.read_up_to(path, u64::MAX)
    }

    fn read_start(&self, path: &str, length: usize) -> Result<Vec<u8>, FileError> {
        self.read_up_to(path, length as u64)
    }

    fn locate(&self, path: &str) -> PathBuf {
        if path.is_empty() { self.name.clone() } else { self.name.join(path) }
    }
}

impl fmt::Debug for PackSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PackSource").field(&self.name).finish()
    }
}

impl Storage {
    /// The range must lie within the length that the index was read with.
    fn read(&self, start: u64, size: u64) -> Result<Vec<u8>, FileErrorKind> {
        match self {
            Self::Memory(bytes) => Ok(bytes[start as usize..][..size as usize].to_vec()),
            Self::File(file) => {
                let mut bytes = vec![0; size as usize];
                let mut file = lock(file);
                let read =
                    file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes));
                read.map(|()| bytes).map_err(FileErrorKind::Read)
            }
        }
    }
}

fn read_index(storage: &Storage, length: u64) -> Result<BTreeMap<String, Packed>, FileErrorKind> {
    let mut header = &*storage.read(0, HEADER.min(length))?;
    if take(&mut header).ok() != Some(MAGIC) {
        return Err(FileErrorKind::Content("this is no pack of assets".to_owned()));
    }
    let version = u32::from_le_bytes(take(&mut header)?);
    if version != VERSION {
        return Err(FileErrorKind::Content(format!(
            "the pack has version {version}, and this release reads {VERSION}; update Modoki"
        )));
    }
    let index_end = length.checked_sub(TRAILER).ok_or_else(damaged)?;
    let mut trailer = &*storage.read(index_end, TRAILER)?;
    let index_start = u64::from_le_bytes(take(&mut trailer)?);
    let size = index_end.checked_sub(index_start).filter(|&size| size <= MAX_FILE_SIZE);
    let index = storage.read(index_start, size.ok_or_else(damaged)?)?;
    let mut index = &*checked(index, u32::from_le_bytes(take(&mut trailer)?))?;

    let (mut files, mut start) = (BTreeMap::new(), HEADER);
    while !index.is_empty() {
        let size = u32::from_le_bytes(take(&mut index)?);
        let checksum = u32::from_le_bytes(take(&mut index)?);
        let name_length = u16::from_le_bytes(take(&mut index)?);
        let name = index.split_off(..name_length.into()).and_then(|it| str::from_utf8(it).ok());
        files.insert(name.ok_or_else(damaged)?.to_owned(), Packed { start, size, checksum });
        start += u64::from(size);
    }
    if start == index_start { Ok(files) } else { Err(damaged()) }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FileErrorKind> {
    let (taken, rest) = bytes.split_first_chunk().ok_or_else(damaged)?;
    *bytes = rest;
    Ok(*taken)
}

fn checked(bytes: Vec<u8>, checksum: u32) -> Result<Vec<u8>, FileErrorKind> {
    if crc32fast::hash(&bytes) == checksum { Ok(bytes) } else { Err(damaged()) }
}

fn damaged() -> FileErrorKind {
    FileErrorKind::Content("the pack is damaged or cut short; copy or build it again".to_owned())
}
