//! What a game remembers between runs.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod file;
mod format;
mod saver;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};

use modoki_ecs::{FieldValue, Record, Value, ValueError, Warnings};

#[cfg(test)]
pub(crate) use self::file::PrefsFile;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::file::PrefsFile as PlayersPrefs;
pub(crate) use self::saver::load_and_keep_saved;
#[cfg(target_family = "wasm")]
pub(crate) use self::{browser::LocalStorage as PlayersPrefs, saver::save_now};

/// The player's settings and progress, as a resource: one value for each key. The host loads them
/// before the game's setup, and saves them soon after they change.
///
/// ```
/// # use modoki::prelude::*;
/// let mut prefs = Prefs::default();
/// prefs.set("volume", 0.5);
/// assert_eq!(prefs.get::<f64>("volume"), Some(0.5));
/// assert_eq!(prefs.get::<u32>("bestScore").unwrap_or(0), 0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Prefs {
    values: BTreeMap<String, Value>,
    wants_flush: bool,
    /// The keys that `get` could not read, and why, until that is reported.
    misread: RefCell<BTreeMap<String, ValueError>>,
}

impl Prefs {
    /// The value for `key`, if there is one. One that is not a `T` warns, and counts as none.
    pub fn get<T: FieldValue>(&self, key: &str) -> Option<T> {
        let note = |error| self.misread.borrow_mut().insert(key.to_owned(), error);
        self.try_get(key).map_err(note).ok()?
    }

    /// Like [`get`](Self::get), but returns the error, so that a save of an older shape can be
    /// converted and not overwritten.
    pub fn try_get<T: FieldValue>(&self, key: &str) -> Result<Option<T>, ValueError> {
        self.values.get(key).map(T::from_value).transpose()
    }

    /// Sets the value for `key`. Setting the one that is there causes no write.
    pub fn set(&mut self, key: &str, value: impl FieldValue) {
        match self.values.get_mut(key) {
            Some(present) => *present = value.to_value(),
            None => _ = self.values.insert(key.to_owned(), value.to_value()),
        }
    }

    /// Whether `key` has a value.
    pub fn contains(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// Forgets `key`, and says whether it had a value.
    pub fn remove(&mut self, key: &str) -> bool {
        self.values.remove(key).is_some()
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// Forgets every key and its value.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// Has the changes saved at the end of this frame.
    pub fn flush(&mut self) {
        self.wants_flush = true;
    }

    pub(crate) fn to_record(&self) -> Record {
        self.values.clone().into_iter().collect()
    }
}

/// Where [`Prefs`] are kept: the service `Service<dyn PrefsStorage>`.
pub trait PrefsStorage: Send {
    /// All the values, or none if there are none yet. After an error the game starts without
    /// prefs, and nothing is saved over what could not be read.
    fn load(&mut self, warnings: &Warnings) -> Result<Record, Box<dyn Error>>;

    /// Replaces all the values. After an error it is tried again.
    fn save(&mut self, values: &Record) -> Result<(), Box<dyn Error>>;
}

/// Keeps prefs in memory. Clones share them, so a test can start a second run with the first's.
#[derive(Clone, Debug, Default)]
pub struct MemoryPrefs(Arc<Mutex<Record>>);

impl MemoryPrefs {
    /// A storage that holds these values.
    pub fn new(values: Record) -> Self {
        Self(Arc::new(Mutex::new(values)))
    }

    /// What was saved last.
    pub fn saved(&self) -> Record {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl PrefsStorage for MemoryPrefs {
    fn load(&mut self, _: &Warnings) -> Result<Record, Box<dyn Error>> {
        Ok(self.saved())
    }

    fn save(&mut self, values: &Record) -> Result<(), Box<dyn Error>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone_from(values);
        Ok(())
    }
}
