//! `modoki edit`, `modoki mcp`, and the command line of a game's own editor.

mod handover;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use self::handover::{Handover, hand_over, switch};
use crate::api::mcp;
use crate::code::{BuildEvent, Code};
use crate::command::Command;
use crate::console::{Level, capture_log};
use crate::editor::Editor;
use crate::host::{Event, Host};
use crate::project::{Address, Claim, random_bits, root_of};
use crate::refusal::{Reason, Result};
use crate::setup::GameEditor;

#[derive(Clone, Debug)]
struct Options {
    path: Option<PathBuf>,
    headless: bool,
    port: u16,
    until_input_ends: bool,
    /// What comes before the options, for this program to be started again.
    subcommand: Option<&'static str>,
    /// The stock program, if this is it or was started by it.
    stock: Option<PathBuf>,
}

/// Opens the editor of a game as its command line says: `[PATH] [--headless] [--port N]`.
///
/// It returns 0 on success and 1 on failure, and exits with 2 if the command line is wrong.
pub fn run(editor: impl Into<GameEditor>) -> ExitCode {
    let options = Options::from(&edit_command().get_matches());
    finish(match Handover::received().is_any_project {
        true => edit_any(options),
        false => edit(&editor.into(), &options, Vec::new(), Handover::received().built_at),
    })
}

/// The subcommands of the stock program.
pub fn stock_commands() -> [clap::Command; 2] {
    let mcp = clap::Command::new("mcp").about("Serves a project's editor to an MCP client");
    [edit_command(), mcp.arg(path_argument().required(true))]
}

/// Carries out one of the [`stock_commands`], unless the command line has another.
pub fn dispatch(matches: &ArgMatches) -> Option<ExitCode> {
    Some(finish(match matches.subcommand()? {
        ("edit", inner) => edit_any(Options {
            subcommand: Some("edit"),
            stock: std::env::current_exe().ok(),
            ..Options::from(inner)
        }),
        ("mcp", inner) => root_of(inner.get_one::<PathBuf>("path").map(|it| &**it))
            .and_then(|root| mcp::serve(root).map_err(|error| Reason::Failed.because(error))),
        _ => return None,
    }))
}

/// Unlike `eprintln`, it does not panic when nobody is listening.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

fn finish(outcome: Result<()>) -> ExitCode {
    outcome.map_or_else(
        |refusal| {
            tell(format_args!("error: {refusal}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn path_argument() -> Arg {
    let help = "A project folder, or one scene file in it";
    Arg::new("path").value_name("PATH").help(help).value_parser(value_parser!(PathBuf))
}

fn edit_command() -> clap::Command {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let port = Arg::new("port").long("port").value_name("N").value_parser(value_parser!(u16));
    clap::Command::new("edit").about("Opens a project in the editor").args([
        path_argument(),
        switch("headless").help("Open no window, and only serve the API"),
        port.help("The port of the API [default: any that is free]"),
        switch("until-input-ends").hide(true),
    ])
}

impl From<&ArgMatches> for Options {
    fn from(matches: &ArgMatches) -> Self {
        Self {
            path: matches.get_one("path").cloned(),
            headless: matches.get_flag("headless"),
            port: matches.get_one("port").copied().unwrap_or(0),
            until_input_ends: matches.get_flag("until-input-ends"),
            subcommand: None,
            stock: Handover::received().stock,
        }
    }
}

/// Starts the project's own editor if it has code that builds, and else the stock one.
fn edit_any(options: Options) -> Result<()> {
    #[cfg(feature = "gui")]
    if options.path.is_none() && !options.headless && root_of(None).is_err() {
        let last = crate::preferences::Preferences::read().recent.into_iter().next();
        let last = last.filter(|it| root_of(Some(it)).is_ok() && !Claim::is_held(it));
        return match last {
            Some(last) => edit_any(Options { path: Some(last), ..options }),
            None => switch(crate::gui::show(None, &GameEditor::default())?, &options),
        };
    }
    let (root, mut said) = (root_of(options.path.as_deref())?, Vec::new());
    Claim::refuse_if_held(&root)?;
    if Handover::received().is_any_project {
        // It was chosen in a window, perhaps with no terminal in sight, and a first build takes
        // minutes. So the stock editor opens at once, and shows the build.
        if root.join("Cargo.toml").is_file() {
            let why = "the game's own components and values are unknown until its code is built";
            said.push((Level::Info, why.to_owned()));
        }
        return edit(&GameEditor::default(), &options, said, Some(SystemTime::UNIX_EPOCH));
    }
    let built_at = Some(SystemTime::now());
    let code = Code::of(&root).unwrap_or_else(|cause| {
        tell(format_args!("warning: {cause}"));
        said.push((Level::Error, cause));
        None
    });
    let program = code.and_then(|code| {
        code.build(&mut |event| {
            if let BuildEvent::Said(level, text) = event {
                said.push((level, text));
            }
        })
    });
    if let Some(program) = program {
        let warnings = said.into_iter().map(|(_, text)| text).collect();
        let options = Options { subcommand: None, ..options };
        return hand_over(
            &program,
            &root,
            &options,
            Handover { warnings, built_at, ..Handover::default() },
        );
    }
    if !said.is_empty() {
        let result = "the game's own components are unknown until its code builds; they are kept";
        said.push((Level::Error, result.to_owned()));
    }
    edit(&GameEditor::default(), &options, said, built_at)
}

fn edit(
    setup: &GameEditor,
    options: &Options,
    said: Vec<(Level, String)>,
    built_at: Option<SystemTime>,
) -> Result<()> {
    let log = capture_log();
    let Handover { address, has_unsaved_work, warnings, .. } = Handover::received();
    let mut editor = Editor::open(setup, options.path.as_deref())?;
    for (level, text) in said.into_iter().chain(warnings.into_iter().map(|it| (Level::Warn, it))) {
        editor.console.say(level, text);
    }
    if address.is_some() {
        editor.console.say(Level::Info, "the game's new code is running");
    }
    if has_unsaved_work && let Err(refusal) = editor.run(Command::Recover { discard: false }) {
        editor.console.say(Level::Error, refusal);
    }
    let fresh = Address { port: options.port, token: format!("{:032x}", random_bits()?) };
    let mut host = Host::start(editor, address.unwrap_or(fresh))?;
    let root = host.editor.root().to_owned();
    host.own_process(log);
    if root.join("Cargo.toml").is_file() {
        host.watch_code(Code::stamp_as_of(&root, built_at));
    }
    if options.until_input_ends {
        let inbox = host.inbox().clone();
        std::thread::spawn(move || {
            _ = io::copy(&mut io::stdin(), &mut io::sink());
            inbox.send(Event::Dismissal);
        });
    }
    tell(format_args!("Editing {}. The API is on port {}.", root.display(), host.address().port));

    if options.headless {
        while !host.is_over() && host.successor().is_none() {
            host.wait(host.editor.time_to_update());
            host.update();
        }
    } else if let Some(next) = show_window(&mut host, setup)?.filter(|_| host.editor.has_exited()) {
        drop(host);
        return switch(Some(next), options);
    }

    let Some(program) = host.successor().cloned() else { return Ok(()) };
    let handover = Handover {
        address: Some(host.address().clone()),
        has_unsaved_work: host.editor.is_unsaved(),
        built_at: host.built_at,
        warnings: std::mem::take(&mut host.build_warnings),
        ..Handover::default()
    };
    drop(host);
    hand_over(
        &program,
        &root,
        &Options { path: None, subcommand: None, ..options.clone() },
        handover,
    )
}

#[cfg(feature = "gui")]
fn show_window(host: &mut Host, setup: &GameEditor) -> Result<Option<PathBuf>> {
    host.editor.play_as_person();
    crate::gui::show(Some(host), setup)
}

#[cfg(not(feature = "gui"))]
fn show_window(_: &mut Host, _: &GameEditor) -> Result<Option<PathBuf>> {
    Err(Reason::Failed.because("this editor was built without the feature `gui`; use --headless"))
}
