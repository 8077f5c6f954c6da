use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::phone::Phone;

/// What a game is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The system that builds it.
    Desktop,
    /// Browsers.
    Web,
    /// The web build in an Android Studio project.
    Android,
    /// The web build in an Xcode project.
    Ios,
}

impl Target {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Desktop, Self::Web, Self::Android, Self::Ios];

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Desktop => "desktop",
            Self::Web => "web",
            Self::Android => "android",
            Self::Ios => "ios",
        }
    }

    pub(super) fn phone(self) -> Option<Phone> {
        match self {
            Self::Desktop | Self::Web => None,
            Self::Android => Some(Phone::Android),
            Self::Ios => Some(Phone::Ios),
        }
    }

    /// A phone's project is edited and committed, so it is not among what may be thrown away.
    pub(super) fn usual_folder(self, root: &Path) -> PathBuf {
        self.phone().map_or_else(|| root.join("dist").join(self.name()), |_| root.join("native"))
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.name() == name);
        found.ok_or_else(|| format!("`{name}` is not desktop, web, android or ios"))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
