//! What the editor remembers of its user, across projects.

use std::path::{Path, PathBuf};

use modoki::assets::{read_json, write_atomically};
use serde::{Deserialize, Serialize};

use crate::json::pretty;

const FORMAT_VERSION: u32 = 1;
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Preferences {
    pub(crate) format_version: u32,
    /// The last comes first.
    pub(crate) recent: Vec<PathBuf>,
    /// In logical pixels.
    pub(crate) window_size: Option<[f64; 2]>,
    pub(crate) zoom: Option<f32>,
    /// The dock's own format, which may change with it. One that does not load is the default.
    pub(crate) layout: Option<serde_json::Value>,
}

impl Preferences {
    pub(crate) fn read() -> Self {
        let read = file().and_then(|file| read_json(file).ok());
        read.unwrap_or(Self { format_version: FORMAT_VERSION, ..Self::default() })
    }

    /// Those of a newer release are left alone.
    pub(crate) fn write(&self) {
        let file = file().filter(|_| self.format_version <= FORMAT_VERSION);
        if let Some(Err(error)) = file.map(|file| write_atomically(file, &pretty(self))) {
            log::warn!("the layout is not remembered: {error}");
        }
    }

    pub(crate) fn note_project(&mut self, root: &Path) {
        // JSON cannot spell any other.
        if root.to_str().is_some() {
            self.recent.retain(|other| other != root);
            self.recent.insert(0, root.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }

    /// Those that are still there.
    pub(crate) fn recent_projects(&self) -> impl Iterator<Item = &PathBuf> {
        self.recent.iter().filter(|project| project.is_dir())
    }
}

fn file() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("modoki").join("editor.json"))
}
