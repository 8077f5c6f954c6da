//! A cargo that builds nothing, since a game's own build would compile the engine again.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::Folder;

impl Folder {
    /// The stock program, with a cargo that answers `build` with `program`. The real one does all
    /// else, so it does read the manifest.
    pub(crate) fn modoki_building(&self, program: &str, arguments: &str) -> Command {
        let (script, real) = (self.path("prebuilt-cargo"), env!("CARGO"));
        if !script.exists() {
            let answer = r#"printf '{"executable":"%s"}\n' "$PREBUILT""#;
            let text = format!("#!/bin/sh\n[ $1 = build ] || exec '{real}' \"$@\"\n{answer}\n");
            // A file that this process has written may still be open in another test's child, and
            // could then not be run.
            self.write("prebuilt-cargo.txt", text);
            super::finish(&mut self.command("cp", "prebuilt-cargo.txt prebuilt-cargo"), 0);
            fs::set_permissions(&script, Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = self.modoki(arguments);
        command.env("CARGO", script).env("PREBUILT", program);
        command
    }
}
