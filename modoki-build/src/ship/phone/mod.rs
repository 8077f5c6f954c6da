//! The Capacitor project that wraps a web build for phones. It is scaffolded once, and from then on
//! is the developer's: a build changes only what the project's config has changed.

mod android;
mod identity;
mod ios;
mod text;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use modoki::__private::EmbeddedProject;
use modoki::assets::{read_json, write_atomically};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::identity::Identity;
use crate::error::Error;
use crate::process::{Line, Tool};
use crate::report::{Report, Reporter};

const NODE: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "`winget install OpenJS.NodeJS.LTS`",
    (_, true) => "`brew install node`",
    _ => "`sudo apt install nodejs npm`, if that is Node.js 20 or newer, or else from nodejs.org",
};
const NPM: Tool =
    Tool { name: if cfg!(windows) { "npm.cmd" } else { "npm" }, variable: "NPM", remedy: NODE };
const NPX: Tool =
    Tool { name: if cfg!(windows) { "npx.cmd" } else { "npx" }, variable: "NPX", remedy: NODE };

const PACKAGES: [&str; 4] =
    ["@capacitor/android", "@capacitor/cli", "@capacitor/core", "@capacitor/ios"];
const VERSION: &str = "^7.4.0";
const WEB_FOLDER: &str = "www";
const CONFIGS: [&str; 3] = ["capacitor.config.json", "capacitor.config.ts", "capacitor.config.js"];
/// What each platform was last given from the project's config.
const APPLIED: &str = "modoki.json";
const FORMAT_VERSION: u32 = 1;
/// A failed tool's message has so many of its last lines.
const MOST_LINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phone {
    Android,
    Ios,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Applied {
    format_version: u32,
    platforms: BTreeMap<Phone, Identity>,
}

/// One platform of a Capacitor project, which need not exist yet.
pub(super) struct Native {
    folder: PathBuf,
    phone: Phone,
    identity: Identity,
}

impl Native {
    pub(super) fn new(
        project: &EmbeddedProject,
        phone: Phone,
        folder: &Path,
    ) -> Result<Self, Error> {
        let native = Self { folder: folder.to_owned(), phone, identity: Identity::of(project)? };
        let is_visible = |it: fs::DirEntry| !it.file_name().as_encoded_bytes().starts_with(b".");
        let has_files = fs::read_dir(folder).into_iter().flatten().flatten().any(is_visible);
        if has_files && !native.has_config() {
            return Err(Error::Failed(format!(
                "{} has files, and is no Capacitor project; move them, or choose another `--out`",
                folder.display()
            )));
        }
        Ok(native)
    }

    /// Where the web build goes.
    pub(super) fn web_folder(&self) -> PathBuf {
        self.folder.join(WEB_FOLDER)
    }

    pub(super) fn platform_folder(&self) -> PathBuf {
        self.folder.join(self.platform())
    }

    /// Adds whatever is missing of the Capacitor project, its packages and the platform.
    pub(super) fn scaffold(&self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        let mut applied = self.applied()?;
        // Before any file is written.
        NPX.command().arg("--version").output().map_err(|error| NPX.fault(error))?;
        self.write_missing_files()?;
        if PACKAGES.iter().any(|it| !self.folder.join("node_modules").join(it).exists()) {
            reporter.step("Installing Capacitor")?;
            self.run(&NPM, &["install", "--no-audit", "--no-fund"], reporter)?;
        }
        let folder = self.platform_folder();
        if folder.exists() {
            match applied.platforms.get(&self.phone) {
                Some(before) => self.apply(Some(before), reporter),
                None => reporter.report(Report::Warning(format!(
                    "no build finished adding {}, so it may be incomplete, or lack the app's name \
                     and orientation; to start afresh, delete it and build again",
                    folder.display()
                ))),
            }
        } else {
            // A build that is killed from here on leaves a folder that is not listed.
            if applied.platforms.remove(&self.phone).is_some() {
                write_json(&self.folder.join(APPLIED), &applied)?;
            }
            reporter.step(format!("Adding the {} project", self.platform()))?;
            // Half a project would be taken for the developer's own next time.
            self.add_platform(reporter).inspect_err(|_| _ = fs::remove_dir_all(&folder))?;
        }
        if applied.platforms.insert(self.phone, self.identity.clone()).as_ref()
            != Some(&self.identity)
        {
            write_json(&self.folder.join(APPLIED), &applied)?;
        }
        Ok(())
    }

    /// Copies the web build into the platform's project, and links the plugins that are installed.
    pub(super) fn sync(&self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        reporter.step(format!("Updating the {} project", self.platform()))?;
        self.capacitor("sync", reporter)
    }

    fn platform(&self) -> &'static str {
        match self.phone {
            Phone::Android => "android",
            Phone::Ios => "ios",
        }
    }

    fn has_config(&self) -> bool {
        CONFIGS.iter().any(|name| self.folder.join(name).exists())
    }

    fn applied(&self) -> Result<Applied, Error> {
        let path = self.folder.join(APPLIED);
        match read_json(&path) {
            Ok(applied @ Applied { format_version: ..=FORMAT_VERSION, .. }) => Ok(applied),
            Ok(_) => Err(Error::Failed(format!(
                "{} is of a newer release; update Modoki",
                path.display()
            ))),
            Err(error) if error.is_not_found() => {
                Ok(Applied { format_version: FORMAT_VERSION, platforms: BTreeMap::new() })
            }
            Err(error) => Err(error.into()),
        }
    }

    fn write_missing_files(&self) -> Result<(), Error> {
        let Identity { app_id, app_name, .. } = &self.identity;
        if !self.has_config() {
            let config = json!({
                "appId": app_id,
                "appName": app_name,
                "webDir": WEB_FOLDER,
                "backgroundColor": "#000000",
                "android": { "adjustMarginsForEdgeToEdge": "disable" },
                "ios": { "contentInset": "never", "scrollEnabled": false },
            });
            write_json(&self.folder.join(CONFIGS[0]), &config)?;
        }
        let [package, ignored] = ["package.json", ".gitignore"].map(|name| self.folder.join(name));
        if !package.exists() {
            let dependencies = Json::from_iter(PACKAGES.map(|name| (name, VERSION)));
            let name = app_id.to_lowercase();
            write_json(
                &package,
                &json!({ "name": name, "private": true, "dependencies": dependencies }),
            )?;
        }
        if !ignored.exists() {
            write_atomically(ignored, format!("/node_modules\n/{WEB_FOLDER}\n").as_bytes())?;
        }
        Ok(())
    }

    fn add_platform(&self, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        // Capacitor fills its template from its own config, which may be older than the project's.
        // A `$` in the name garbles the template, so the whole name is only written afterwards.
        let path = self.folder.join(CONFIGS[0]);
        if let Ok(before @ Json::Object(_)) = read_json(&path) {
            let mut config = before.clone();
            config["appId"] = self.identity.app_id.clone().into();
            config["appName"] = self.identity.app_name.replace('$', "S").into();
            if config != before {
                write_json(&path, &config)?;
            }
        }
        self.capacitor("add", reporter)?;
        let folder = self.platform_folder();
        match self.phone {
            Phone::Android => android::fill_screen(&folder, &self.identity.app_id)?,
            Phone::Ios => ios::fill_screen(&folder)?,
        }
        self.apply(None, reporter);
        Ok(())
    }

    /// Writes the settings that differ from what they were `before`.
    fn apply(&self, before: Option<&Identity>, reporter: &mut Reporter<'_>) {
        let (folder, now) = (self.platform_folder(), &self.identity);
        let mut outcomes = Vec::new();
        if before.is_none_or(|it| it.app_name != now.app_name) {
            outcomes.push(match self.phone {
                Phone::Android => android::set_name(&folder, &now.app_name),
                Phone::Ios => ios::set_name(&folder, &now.app_name),
            });
        }
        if before.is_none_or(|it| it.orientation != now.orientation) {
            outcomes.push(match self.phone {
                Phone::Android => android::set_orientation(&folder, now.orientation),
                Phone::Ios => ios::set_orientation(&folder, now.orientation),
            });
        }
        if let Some(before) = before.filter(|it| it.app_id != now.app_id) {
            outcomes.push(match self.phone {
                Phone::Android => android::set_id(&folder, &now.app_id),
                Phone::Ios => ios::set_id(&folder, &before.app_id, &now.app_id),
            });
        }
        // The developer may have reshaped the files, which must not stop every later build.
        let faults = outcomes.into_iter().filter_map(Result::err);
        faults.for_each(|error| reporter.report(Report::Warning(error.to_string())));
    }

    fn capacitor(&self, verb: &str, reporter: &mut Reporter<'_>) -> Result<(), Error> {
        // Without `--no`, npx would fetch any package that is named `cap`.
        self.run(&NPX, &["--no", "cap", verb, self.platform()], reporter)
    }

    fn run(
        &self,
        tool: &Tool,
        arguments: &[&str],
        reporter: &mut Reporter<'_>,
    ) -> Result<(), Error> {
        let (mut command, mut said) = (tool.command(), Vec::new());
        command.args(arguments).current_dir(&self.folder).env("NO_COLOR", "1");
        let status = tool.run(&mut command, reporter, |line, reporter| {
            let (Line::Out(text) | Line::Err(text)) = line;
            said.push(text.clone());
            reporter.report(match text.strip_prefix("[warn] ") {
                Some(warning) if warning.contains("CocoaPods is not installed") => Report::Warning(
                    "Xcode needs CocoaPods for this project; on the Mac, install it with \
                     `brew install cocoapods`, and build again"
                        .to_owned(),
                ),
                // The first build brings them.
                Some(warning) if warning.contains("missing www") => return,
                _ => Report::Output(text),
            });
        })?;
        if status.success() {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "`{} {}` failed in {}:\n{}",
            tool.name,
            arguments.join(" "),
            self.folder.display(),
            said[said.len().saturating_sub(MOST_LINES)..].join("\n")
        )))
    }
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let text = serde_json::to_string_pretty(value).unwrap_or_default() + "\n";
    Ok(write_atomically(path, text.as_bytes())?)
}
