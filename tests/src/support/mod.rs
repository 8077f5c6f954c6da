pub(crate) mod camera;
pub(crate) mod display;
pub(crate) mod prebuilt;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value as Json;
use tempfile::TempDir;

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A temporary folder to run programs in.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A program that sees no display, and none of the developer's settings.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "RUST_LOG", "CARGO_MANIFEST_DIR"] {
            command.env_remove(variable);
        }
        command.env("XDG_RUNTIME_DIR", self.0.path()).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub(crate) fn modoki(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_stock-program"), arguments)
    }

    /// A project for the forager, which is a game with code.
    pub(crate) fn for_forager() -> Self {
        let wood = MEADOW.replace("16711680", "255");
        Self::with(&[
            ("assets/scenes/main.scene.json", MEADOW),
            ("assets/scenes/wood.scene.json", &wood),
        ])
    }

    pub(crate) fn forager(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_forager"), arguments)
    }

    /// The dump of a headless run.
    pub(crate) fn dump(&self, arguments: &str) -> Json {
        let command = &mut self.modoki(&format!("run {arguments} --headless --dump -"));
        serde_json::from_str(&finish(command, 0).stdout).unwrap()
    }
}

/// A dump, less the warning that a window gives on a machine with no device for sound.
pub(crate) fn window_dump(printed: &str) -> Json {
    let mut dump: Json = serde_json::from_str(printed).unwrap();
    let warnings = dump["warnings"].as_array_mut().unwrap();
    warnings.retain(|it| !it.to_string().contains("no output device for sound"));
    dump
}

pub(crate) struct Printed {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs a program, which must exit with `code`.
#[track_caller]
pub(crate) fn finish(command: &mut Command, code: i32) -> Printed {
    printed(command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")), code)
}

#[track_caller]
pub(crate) fn printed(output: Output, code: i32) -> Printed {
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(code), "{stdout}\n{stderr}");
    Printed { stdout, stderr }
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub(crate) fn named<'a>(dump: &'a Json, name: &str) -> &'a Json {
    let found = dump["entities"].as_array().unwrap().iter().find(|entity| entity["name"] == name);
    found.unwrap_or_else(|| panic!("no entity is named {name}"))
}

/// A blue background from the 3D layer, a red disc at (60, 60), and a green panel at the right.
pub(crate) const THREE_LAYERS: &str = r#"{ "entities": [
    { "name": "Eye", "traits": { "Transform": { "z": 5 }, "Camera": { "clearColor": 255 } } },
    { "name": "Disc", "traits": { "Transform": { "x": 60, "y": 60 }, "Rotate3D": { "axis": "z" },
        "Renderable2D": { "sprite": "circle", "color": 16711680 } } },
    { "name": "Panel", "traits": { "RenderableUI": true,
        "UIAnchor": { "anchor": "right-stretch", "pivotX": 1 },
        "UIElement": { "width": 25, "backgroundColor": 65280, "backgroundOpacity": 1 } } }
] }"#;

/// A red disc that the forager's player moves, and a bar along the top.
pub(crate) const MEADOW: &str = r#"{ "entities": [
    { "name": "Player", "traits": { "Transform": { "x": 60, "y": 60 }, "Walker": { "speed": 120 },
        "Renderable2D": { "sprite": "circle", "color": 16711680 } } },
    { "name": "Bar", "traits": { "RenderableUI": true, "UIAnchor": { "anchor": "top-stretch" },
        "UIElement": { "height": 5, "backgroundColor": 65280, "backgroundOpacity": 1 } } }
] }"#;
