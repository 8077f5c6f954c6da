use std::fmt;
use std::path::{Path, PathBuf};

use modoki_assets::{FileError, FileErrorKind};
use modoki_ecs::Guid;

use crate::document::{Entry, dotted};

/// Something that is wrong in a file. `Display` gives all of it on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the file still loads.
    pub severity: Severity,
    /// The file.
    pub file: PathBuf,
    /// The entity, unless it concerns the whole file.
    pub entity: Option<EntityLabel>,
    /// The component, field or key, as in `Transform.x`.
    pub field: Option<String>,
    /// What is wrong, and what comes of it.
    pub problem: String,
    /// What to do, or the nearest valid name. It is empty if the problem says so already.
    pub remedy: String,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The file loads, and keeps what is warned of.
    Warning,
    /// The file cannot load, or is a prefab that contains itself.
    Error,
}

/// Which entity of a file a message is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntityLabel {
    /// Its name, which may be empty.
    pub name: String,
    /// Its GUID, in a scene.
    pub guid: Option<Guid>,
    /// Its `localId`, in a prefab.
    pub local_id: Option<u32>,
    /// Its index in the file's `entities`, or that of the instance that it was added to.
    pub position: Option<usize>,
    /// If it is about a member of that instance: the `localId` of each nested row on the way to
    /// the member, and then the member's own.
    pub member: Vec<u32>,
}

impl Finding {
    /// A warning about a file as a whole.
    pub fn warning(
        file: impl AsRef<Path>,
        problem: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            severity: Severity::Warning,
            file: file.as_ref().to_owned(),
            entity: None,
            field: None,
            problem: problem.into(),
            remedy: remedy.into(),
        }
    }

    pub(crate) fn about(self, entry: &Entry) -> Self {
        self.about_member(entry, &[])
    }

    pub(crate) fn about_member(self, entry: &Entry, member: &[u32]) -> Self {
        Self { entity: Some(EntityLabel::of_member(entry, member)), ..self }
    }

    pub(crate) fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// All of it but the file.
    pub(crate) fn within_file(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.entity.iter().try_for_each(|entity| write!(f, "{entity}: "))?;
            f.write_str(&self.problem)?;
            match (&*self.remedy, self.problem.ends_with('?')) {
                ("", _) | (_, true) => Ok(()),
                (remedy, false) => write!(f, "; {remedy}"),
            }
        })
    }
}

impl From<&FileError> for Finding {
    fn from(error: &FileError) -> Self {
        let problem = match error.kind() {
            FileErrorKind::Read(cause) => format!("it cannot be read: {cause}"),
            _ => {
                let (whole, path) = (error.to_string(), error.path().display().to_string());
                let rest = whole.strip_prefix(&path).and_then(|rest| rest.strip_prefix(": "));
                rest.unwrap_or(&whole).to_owned()
            }
        };
        Self { severity: Severity::Error, ..Self::warning(error.path(), problem, "") }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file.display(), self.within_file())
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl EntityLabel {
    pub(crate) fn of(entry: &Entry) -> Self {
        Self::of_member(entry, &[])
    }

    pub(crate) fn of_member(entry: &Entry, member: &[u32]) -> Self {
        let name = Some(entry.attributes().name).filter(|name| !name.is_empty());
        Self {
            name: name.or(entry.label()).unwrap_or_default().to_owned(),
            guid: entry.id.guid(),
            local_id: entry.id.local(),
            position: entry.position.map(|position| position as usize),
            member: member.to_vec(),
        }
    }
}

/// `entity "Well" (entities[3])`, or by its id if it is in no file yet.
impl fmt::Display for EntityLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = fmt::from_fn(|f| match (self.position, self.guid, self.local_id) {
            (Some(position), ..) => write!(f, "entities[{position}]"),
            (_, Some(guid), _) => write!(f, "{guid}"),
            (.., id) => write!(f, "localId {}", id.unwrap_or_default()),
        });
        match (&*self.name, self.position) {
            ("", Some(_)) => write!(f, "{place}")?,
            ("", None) => write!(f, "entity {place}")?,
            (name, _) => write!(f, "entity {name:?} ({place})")?,
        }
        if self.member.is_empty() { Ok(()) } else { write!(f, ", member {}", dotted(&self.member)) }
    }
}
