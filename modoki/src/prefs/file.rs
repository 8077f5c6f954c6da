use std::error::Error;
use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind, read_json, write_atomically};
use modoki_ecs::__private::Exact;
use modoki_ecs::{Record, Value, Warnings};

use super::PrefsStorage;

const FORMAT_VERSION: u32 = 1;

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
        let fault = match read_json::<Value>(path) {
            Err(error) if error.is_not_found() => return Ok(Record::new()),
            Err(error) if matches!(error.kind(), FileErrorKind::Read(_)) => {
                return Err(error.into());
            }
            Err(error) => error,
            Ok(json) => {
                match (json.get("formatVersion").and_then(Value::as_f64), json.get("values")) {
                    (Some(newer), _) if newer > FORMAT_VERSION.into() => {
                        let refusal =
                            format!("it has formatVersion {newer}, which is of a newer release");
                        return Err(FileError::content(path, refusal).into());
                    }
                    (_, Some(values @ Value::Record(_))) => {
                        return Ok(Exact::from_spelling(values).into_record());
                    }
                    _ => FileError::content(path, "it has no object named `values`"),
                }
            }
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
        let file =
            [("formatVersion", Value::from(FORMAT_VERSION)), ("values", values.clone().into())];
        let mut text = serde_json::to_vec_pretty(&Exact(Record::from_iter(file).into()))?;
        text.push(b'\n');
        Ok(write_atomically(self.path()?, &text)?)
    }
}
