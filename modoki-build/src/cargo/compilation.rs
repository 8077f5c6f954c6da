use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::CARGO;
use crate::error::Error;
use crate::process::Line;
use crate::report::{Report, Reporter};

/// What cargo says when the machine lacks something, what that is, and how to get it.
const LACKS: [(&str, &str, &str); 4] = [
    (
        "custom build command for `alsa-sys",
        "the development package of libasound, which sound needs",
        "`sudo apt install pkg-config libasound2-dev` (Fedora: `sudo dnf install alsa-lib-devel`)",
    ),
    (
        "custom build command for `libudev-sys",
        "the development package of libudev, which gamepads need",
        "`sudo apt install pkg-config libudev-dev` (Fedora: `sudo dnf install systemd-devel`)",
    ),
    (
        "linker `cc` not found",
        "a C linker",
        "`sudo apt install build-essential` (macOS: `xcode-select --install`)",
    ),
    (
        "linker `link.exe` not found",
        "the linker of Visual Studio",
        "`winget install Microsoft.VisualStudio.2022.BuildTools --override \
         \"--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended\"`",
    ),
];

/// For a small download, unless the project has a profile `web` of its own.
const WEB_PROFILE: [&str; 6] = [
    "inherits=\"release\"",
    "opt-level=\"z\"",
    "lto=true",
    "codegen-units=1",
    "panic=\"abort\"",
    "strip=\"debuginfo\"",
];

/// One of cargo's profiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// Quick to build.
    #[default]
    Dev,
    /// Quick to run.
    Release,
    /// Small.
    Web,
}

/// Which features of a game's crate to build with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// As with `--features`.
    pub named: Vec<String>,
    /// As with `--no-default-features`.
    pub no_default: bool,
}

/// How to build one program. It starts as a dev build for this machine.
#[derive(Clone, Debug)]
pub struct Compilation {
    root: PathBuf,
    binary: String,
    profile: Profile,
    target: Option<&'static str>,
    features: Features,
}

/// A line of `--message-format=json`.
#[derive(Deserialize)]
struct Message {
    message: Option<Diagnostic>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl Compilation {
    pub(crate) fn new(root: &Path, binary: &str) -> Self {
        let (profile, target, features) = Default::default();
        Self { root: root.to_owned(), binary: binary.to_owned(), profile, target, features }
    }

    /// With another profile.
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// For the platform with this triple.
    pub fn with_target(self, triple: &'static str) -> Self {
        Self { target: Some(triple), ..self }
    }

    /// With these features too.
    pub fn with_features(mut self, features: &Features) -> Self {
        self.features.named.extend_from_slice(&features.named);
        self.features.no_default |= features.no_default;
        self
    }

    /// Builds the program, and says where it is.
    pub fn run(&self, reporter: &mut Reporter<'_>) -> Result<PathBuf, Error> {
        let (mut program, mut errors, mut complaint) = (None, String::new(), String::new());
        let status = CARGO.run(&mut self.command(), reporter, |line, reporter| match line {
            Line::Out(json) => match serde_json::from_str(&json) {
                Ok(Message { message: Some(Diagnostic { level, rendered }), .. }) => {
                    let text = rendered.trim_end().to_owned();
                    if level == "warning" {
                        reporter.report(Report::Warning(text));
                    } else if level.starts_with("error") {
                        errors += &rendered;
                        reporter.report(Report::Error(text));
                    }
                }
                Ok(Message { executable: found @ Some(_), .. }) => program = found,
                _ => {}
            },
            Line::Err(text) => match progress_in(&text) {
                Some(progress) => reporter.report(progress),
                None if text.starts_with("error") || !complaint.is_empty() => {
                    complaint += &format!("{text}\n");
                }
                None => reporter.report(Report::Output(text)),
            },
        })?;
        let lack =
            LACKS.iter().find(|(sign, ..)| complaint.contains(sign) || errors.contains(sign));
        match (program.filter(|_| status.success()), lack) {
            (Some(program), _) => Ok(program),
            (None, Some(&(_, tool, remedy))) => Err(Error::MissingTool { tool, remedy }),
            (None, None) if !errors.is_empty() => Err(Error::DoesNotCompile),
            (None, None) => {
                Err(Error::Failed(match complaint.trim_start_matches("error: ").trim() {
                    "" => format!("cargo ended with {status}, and made no `{}`", self.binary),
                    complaint => format!("cargo failed: {complaint}"),
                }))
            }
        }
    }

    fn command(&self) -> Command {
        let mut command = CARGO.command();
        command.current_dir(&self.root);
        command.args(["build", "--message-format=json", "--color=never", "--bin", &self.binary]);
        // Only its progress bar tells how much there is to do.
        command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "160");
        match self.profile {
            Profile::Dev => {}
            Profile::Release => _ = command.arg("--release"),
            Profile::Web => {
                command.args(["--profile", "web"]);
                if !has_web_profile(&self.root) {
                    let settings = WEB_PROFILE.map(|it| format!("profile.web.{it}"));
                    command.args(settings.iter().flat_map(|it| ["--config", it]));
                }
            }
        }
        command.args(self.target.into_iter().flat_map(|triple| ["--target", triple]));
        command.args(self.features.no_default.then_some("--no-default-features"));
        if !self.features.named.is_empty() {
            command.args(["--features", &self.features.named.join(",")]);
        }
        command
    }
}

/// Reads `Building [==>   ] 12/200: glam, log`.
fn progress_in(line: &str) -> Option<Report> {
    let (label, rest) = line.split_once('[')?;
    if !["Building", "Downloading", "Fetch"].contains(&label.trim()) {
        return None;
    }
    let (_, rest) = rest.split_once("] ")?;
    let (counts, current) = rest.split_once(": ").unwrap_or((rest, ""));
    let (done, total) = counts.trim().split_once('/').unwrap_or_default();
    let [done, total] = [done, total].map(|it| it.parse().unwrap_or(0));
    Some(Report::Progress { done, total, current: current.to_owned() })
}

/// In the manifest of the package or of a workspace above it, or in cargo's config there.
fn has_web_profile(root: &Path) -> bool {
    let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let starts = |text: &str, start: &str| {
        text.lines().any(|line| line.replace([' ', '\t', '"', '\''], "").starts_with(start))
    };
    let read = |folder: &Path, name| std::fs::read_to_string(folder.join(name)).unwrap_or_default();
    let manifests = root.ancestors().map(|folder| read(folder, "Cargo.toml"));
    let workspace = manifests.into_iter().find(|text| starts(text, "[workspace"));
    let configs = root.ancestors().map(|folder| read(folder, ".cargo/config.toml"));
    let mut places = configs.chain([workspace.unwrap_or_else(|| read(&root, "Cargo.toml"))]);
    places.any(|text| starts(&text, "[profile.web]") || starts(&text, "profile.web.inherits"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_read_from_cargos_bar_and_from_no_other_line() {
        assert_eq!(
            progress_in("    Building [==>   ] 12/200: glam, log(build)"),
            Some(Report::Progress { done: 12, total: 200, current: "glam, log(build)".into() })
        );
        assert_eq!(progress_in("    Finished `dev` profile [unoptimized] target(s) in 1/2s"), None);
    }

    #[test]
    fn the_web_profile_is_supplied_unless_the_workspace_has_one() {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path().join("game");
        std::fs::create_dir(&game).unwrap();
        std::fs::write(game.join("Cargo.toml"), "[package]").unwrap();
        let is_supplied = || {
            let command = Compilation::new(&game, "game").with_profile(Profile::Web).command();
            command.get_args().any(|it| it == "profile.web.lto=true")
        };
        std::fs::write(folder.path().join("Cargo.toml"), "[workspace]\n# [profile.web]").unwrap();
        assert!(is_supplied());
        std::fs::write(folder.path().join("Cargo.toml"), "[workspace]\n[ profile.web ]").unwrap();
        assert!(!is_supplied());
    }
}
