use std::fmt;
use std::path::PathBuf;

use modoki_assets::FileError;
use modoki_frame::SetupError;
use modoki_gpu::{GpuError, ImageError};
use modoki_input::ReplayError;
use modoki_scene::SceneError;

/// Why a game could not start or finish. The message names the cause.
#[derive(Debug)]
#[non_exhaustive]
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, unreachable_pub, reason = "a page has no editor, files or window")
)]
pub enum Error {
    /// The folder has neither a config nor assets.
    NotAProject(PathBuf),
    /// A file could not be read or written.
    File(FileError),
    /// The scene to start with could not be loaded.
    Scene(SceneError),
    /// The game's systems or components could not be added.
    Setup(Vec<SetupError>),
    /// No window could be opened.
    Window(String),
    /// The GPU could not be opened, or could not draw.
    Gpu(GpuError),
    /// A screenshot could not be written.
    Image(ImageError),
    /// A signal ended a headless run early.
    Interrupted,
    /// The recording in this file did not play to its end.
    Replay(PathBuf, ReplayError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAProject(folder) => write!(
                f,
                "{} is not a project: it has no project.config.json and no assets folder",
                folder.display()
            ),
            Self::File(error) => error.fmt(f),
            Self::Scene(error) => error.fmt(f),
            Self::Setup(errors) => {
                f.write_str("the game could not be set up:")?;
                errors.iter().try_for_each(|error| write!(f, "\n  {error}"))
            }
            Self::Window(cause) => {
                write!(f, "cannot open a window: {cause}. With --headless, none is needed")
            }
            Self::Gpu(error) => error.fmt(f),
            Self::Image(error) => error.fmt(f),
            Self::Interrupted => f.write_str("the run was interrupted"),
            Self::Replay(path, error) => write!(f, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for Error {}

macro_rules! wraps {
    ($($Variant:ident($Cause:ty)),*) => {$(
        impl From<$Cause> for Error {
            fn from(cause: $Cause) -> Self {
                Self::$Variant(cause)
            }
        }
    )*};
}

wraps!(File(FileError), Scene(SceneError), Gpu(GpuError), Image(ImageError));
