//! Fills an empty folder, wholly or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;

/// In place and not by renaming, because a shell may be standing in the folder.
pub(super) fn fill_folder(root: &Path, files: &[(&str, String)]) -> Result<(), Error> {
    match fs::read_dir(root).map(|mut entries| entries.next()) {
        Ok(Some(_)) => {
            let root = root.display();
            return Err(Error::Failed(format!(
                "{root} is not empty; choose a new folder, or an empty one"
            )));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(failure(root, &error));
        }
        _ => {}
    }
    let mut made = Vec::new();
    for (name, text) in files {
        let path = root.join(name);
        if let Err(error) = write_new(&path, text, &mut made) {
            for path in made.iter().rev() {
                _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
            return Err(failure(&path, &error));
        }
    }
    Ok(())
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::Failed(format!("cannot make {}: {error}", path.display()))
}

fn write_new(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).filter(|it| *it != Path::new("")).collect();
    for folder in folders.into_iter().rev() {
        if !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_takes_back_all_that_was_made_and_nothing_else() {
        let parent = tempfile::tempdir().unwrap();
        let files = ["a/b", "c", "c/under-a-file"].map(|name| (name, String::new()));
        for root in [parent.path(), &parent.path().join("new/deep")] {
            let message = fill_folder(root, &files).unwrap_err().to_string();
            assert!(message.contains("under-a-file"), "{message}");
            assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
        }
    }
}
