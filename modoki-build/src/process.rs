//! Runs a tool, hands on what it prints as it comes, and ends it if the build is cancelled.

use std::ffi::OsString;
use std::io::{self, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::error::Error;
use crate::report::Reporter;

/// How soon a cancellation is noticed.
const LOOK_PERIOD: Duration = Duration::from_millis(50);

/// A program that a build needs.
pub(crate) struct Tool {
    pub(crate) name: &'static str,
    /// The variable that names another program to use in its place.
    pub(crate) variable: &'static str,
    /// The command that installs it.
    pub(crate) remedy: &'static str,
}

/// Without its end, which may be a carriage return.
pub(crate) enum Line {
    Out(String),
    Err(String),
}

impl Tool {
    pub(crate) fn command(&self) -> Command {
        let named = std::env::var_os(self.variable).filter(|it| !it.is_empty());
        let mut command = Command::new(named.unwrap_or_else(|| OsString::from(self.name)));
        command.stdin(Stdio::null());
        command
    }

    /// Why it could not be started.
    pub(crate) fn fault(&self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::NotFound => Error::MissingTool { tool: self.name, remedy: self.remedy },
            _ => Error::Failed(format!("cannot run {}: {error}", self.name)),
        }
    }

    /// Runs one of its commands to the end.
    pub(crate) fn run<'a>(
        &self,
        command: &mut Command,
        reporter: &mut Reporter<'a>,
        mut hear: impl FnMut(Line, &mut Reporter<'a>),
    ) -> Result<ExitStatus, Error> {
        reporter.go_on()?;
        #[cfg(unix)]
        if reporter.cancel.is_some() {
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        let spawned = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| self.fault(error))?;
        let (sender, lines) = channel();
        forward(child.stdout.take(), Line::Out, sender.clone());
        forward(child.stderr.take(), Line::Err, sender);
        loop {
            match lines.recv_timeout(LOOK_PERIOD) {
                Ok(line) => hear(line, reporter),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if let Err(cancelled) = reporter.go_on() {
                end(&mut child);
                return Err(cancelled);
            }
        }
        child.wait().map_err(|error| self.fault(error))
    }
}

fn forward(pipe: Option<impl Read + Send + 'static>, kind: fn(String) -> Line, to: Sender<Line>) {
    let Some(pipe) = pipe else { return };
    thread::spawn(move || {
        let mut line = Vec::new();
        // The line feed stands for the end of a last line that has none.
        for byte in BufReader::new(pipe).chain(&b"\n"[..]).bytes().map_while(Result::ok) {
            if !matches!(byte, b'\n' | b'\r') {
                line.push(byte);
                continue;
            }
            let text = String::from_utf8_lossy(&line).replace("\x1b[K", "");
            line.clear();
            if !text.trim().is_empty() && to.send(kind(text.trim_end().to_owned())).is_err() {
                break;
            }
        }
    });
}

/// Ends a tool with all that it has started: a compiler would go on for minutes.
fn end(child: &mut Child) {
    let id = child.id().to_string();
    let mut command = Command::new(if cfg!(windows) { "taskkill" } else { "sh" });
    match cfg!(windows) {
        true => command.args(["/F", "/T", "/PID", &id]),
        false => command.args(["-c", &format!("kill -s TERM -- -{id}")]),
    };
    _ = command.output();
    _ = child.kill();
    _ = child.wait();
}
