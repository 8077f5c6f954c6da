use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{FileError, FileErrorKind};

/// The most bytes that a file may have: 512 MB.
pub const MAX_FILE_SIZE: u64 = 512 << 20;
const DRAFT_ENDING: &str = ".tmp";

/// Reads a whole file. One that is over [`MAX_FILE_SIZE`] is refused without being read.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, FileError> {
    let path = path.as_ref();
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_SIZE {
            return Ok(None);
        }
        // A pipe or a device has no size, and may have no end.
        let mut bytes = Vec::with_capacity(size as usize);
        let length = file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
        Ok((length as u64 <= MAX_FILE_SIZE).then_some(bytes))
    };
    match read() {
        Ok(bytes) => bytes.ok_or_else(|| FileError::new(path, FileErrorKind::TooLarge)),
        Err(error) => Err(FileError::new(path, FileErrorKind::Read(error))),
    }
}

/// Replaces a file's contents, so that a crash or a full disk leaves either the old or the new.
///
/// It makes missing folders, keeps the file's permissions, and follows a symbolic link. A pipe or
/// a device is written to directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically_with(path.as_ref(), |file| file.write_all(bytes))
}

pub(crate) fn write_atomically_with(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, write).map_err(|error| FileError::new(path, FileErrorKind::Write(error)))
}

fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        Some(old) if old.is_file() => fs::canonicalize(path)?,
        Some(_) => return write(&mut File::create(path)?),
        None => path.to_owned(),
    };
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    let (mut file, temporary) = create_beside(&target)?;
    let written = write(&mut file)
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&temporary, &target)).inspect_err(|_| {
        // The error that matters is the first.
        let _ = fs::remove_file(&temporary);
    })
}

/// A rename is atomic only within one file system, so the new file is made in the same folder.
fn create_beside(target: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0_u32;
    loop {
        let name = format!("{}{attempt}{DRAFT_ENDING}", draft_start(std::process::id()));
        let path = target.with_file_name(name);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((created?, path)),
        }
    }
}

fn draft_start(process: u32) -> String {
    format!(".modoki-{process}-")
}

/// Removes the temporary files that a killed process left in a project.
pub fn remove_drafts_of(process: u32, project: &Path) {
    let start = draft_start(process);
    let is_draft = |entry: &DirEntry| {
        let rest = entry.file_name().to_str().and_then(|name| name.strip_prefix(&start));
        rest.and_then(|it| it.strip_suffix(DRAFT_ENDING))
            .is_some_and(|it| it.parse::<u32>().is_ok())
    };
    let is_ours = |entry: &DirEntry| {
        entry.depth() > 1 || !matches!(entry.file_name().to_str(), Some("target" | ".git"))
    };
    let walk = WalkDir::new(project).min_depth(1).into_iter().filter_entry(is_ours);
    for draft in walk.flatten().filter(is_draft) {
        // One that stays is hidden, and does no harm.
        let _ = fs::remove_file(draft.path());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_makes_folders_replaces_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves/slot one.json");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(read_file(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_keeps_a_link_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn errors_name_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("huge.json");
        assert!(read_file(&path).unwrap_err().is_not_found());

        File::create(&path).unwrap().set_len(MAX_FILE_SIZE + 1).unwrap();
        let message = read_file(&path).unwrap_err().to_string();
        assert!(message.ends_with("huge.json is over the limit of 512 MB a file"), "{message}");

        let message = write_atomically(path.join("inside"), b"").unwrap_err().to_string();
        assert!(message.starts_with("cannot write") && message.contains("inside"), "{message}");
    }

    #[test]
    fn a_disk_that_fills_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.json");
        write_atomically(&path, b"old").unwrap();
        let fill =
            |file: &mut File| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        let message = write_atomically_with(&path, fill).unwrap_err().to_string();
        assert!(
            message.contains("level.json") && message.contains("no storage space"),
            "{message}"
        );
        assert_eq!(read_file(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_the_drafts_of_the_named_process_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let others = [".modoki-0-notes.tmp", "a/b/level.json"].map(|it| folder.path().join(it));
        others.iter().for_each(|path| write_atomically(path, b"").unwrap());
        let drafts = [0, 1, 1].map(|at| create_beside(&others[at]).unwrap().1);
        remove_drafts_of(0, folder.path());
        assert!(drafts.iter().all(|it| it.exists()));
        remove_drafts_of(std::process::id(), folder.path());
        assert!(!drafts.iter().any(|it| it.exists()) && others.iter().all(|it| it.exists()));
    }
}
