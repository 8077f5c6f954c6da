use std::error::Error;
use std::path::{Path, PathBuf};

use modoki_assets::{FileErrorKind, read_file, write_atomically};
use modoki_ecs::{Record, Warnings};

use super::PrefsStorage;
use super::format::{self, Unreadable};

pub(crate) struct PrefsFile {
    /// `None` on a system with no data folder.
    path: Option<PathBuf>,
}

impl PrefsFile {
    pub(crate) fn of_game(id: &str) -> Self {
        Self::under(dirs::data_dir().as_deref(), id)
    }

    pub(crate) fn under(data_folder: Option<&Path>, id: &str) -> Self {
        let path = data_folder.map(|it| it.join("modoki").join(folder_name(id)).join("prefs.json"));
        Self { path }
    }

    fn path(&self) -> Result<&Path, &'static str> {
        self.path.as_deref().ok_or("the user has no data folder")
    }
}

/// Distinct ids get distinct names, none of which leads out of the folder.
fn folder_name(id: &str) -> String {
    let spell = |(at, letter): (usize, char)| match letter {
        '.' if at > 0 && at + 1 < id.len() => letter.to_string(),
        _ if letter.is_alphanumeric() || matches!(letter, '-' | '_') => letter.to_string(),
        _ => format!("%{:X}%", u32::from(letter)),
    };
    if id.is_empty() { "%".to_owned() } else { id.char_indices().map(spell).collect() }
}

impl PrefsStorage for PrefsFile {
    fn load(&mut self, warnings: &Warnings) -> Result<Record, Box<dyn Error>> {
        let path = self.path()?;
        let fault = match read_file(path).map(|bytes| format::read(path, &bytes)) {
            Ok(Ok(values)) => return Ok(values),
            Ok(Err(Unreadable::Newer(refusal))) => return Err(refusal.into()),
            Err(error) if error.is_not_found() => return Ok(Record::new()),
            Err(error) if matches!(error.kind(), FileErrorKind::Read(_)) => {
                return Err(error.into());
            }
            Ok(Err(Unreadable::Corrupt(fault))) | Err(fault) => fault,
        };
        let mut names =
            (1_u64..).map(|number| path.with_extension(format!("corrupt-{number}.json")));
        let aside = names.find(|it| !it.exists()).ok_or("no name is free")?;
        std::fs::rename(path, &aside)
            .map_err(|it| format!("{fault}, and it cannot be moved: {it}"))?;
        warnings.warn(format!("{fault}; it is set aside as {}", aside.display()));
        Ok(Record::new())
    }

    fn save(&mut self, values: &Record) -> Result<(), Box<dyn Error>> {
        Ok(write_atomically(self.path()?, format::write(values)?.as_bytes())?)
    }
}
