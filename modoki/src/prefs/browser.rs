use std::error::Error;
use std::path::Path;

use modoki_ecs::{Record, Warnings};

use super::PrefsStorage;
use super::format::{self, Unreadable};
use crate::host::web::page::{read_stored, thrown, write_stored};

/// One entry of the browser's local storage.
pub(crate) struct LocalStorage {
    key: String,
}

impl LocalStorage {
    pub(crate) fn of_game(id: &str) -> Self {
        Self { key: format!("modoki/{id}/prefs") }
    }
}

impl PrefsStorage for LocalStorage {
    fn load(&mut self, warnings: &Warnings) -> Result<Record, Box<dyn Error>> {
        let Some(text) = read_stored(&self.key).map_err(thrown)? else { return Ok(Record::new()) };
        let fault = match format::read(Path::new(&self.key), text.as_bytes()) {
            Ok(values) => return Ok(values),
            Err(Unreadable::Newer(refusal)) => return Err(refusal.into()),
            Err(Unreadable::Corrupt(fault)) => fault,
        };
        let mut names = (1_u64..).map(|number| format!("{}.corrupt-{number}", self.key));
        let aside = names.find(|it| !matches!(read_stored(it), Ok(Some(_))));
        let aside = aside.ok_or("no name is free")?;
        write_stored(&aside, &text).map_err(thrown)?;
        self.save(&Record::new())?;
        warnings.warn(format!("{fault}; it is set aside as {aside}"));
        Ok(Record::new())
    }

    fn save(&mut self, values: &Record) -> Result<(), Box<dyn Error>> {
        write_stored(&self.key, &format::write(values)?).map_err(thrown)
    }
}
