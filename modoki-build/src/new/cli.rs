//! `modoki new`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::{NewProject, Template};
use crate::engine::Engine;
use crate::error::Error;

pub(crate) fn command() -> Command {
    Command::new("new").about("Makes a project: a small game that runs at once").args([
        Arg::new("folder")
            .value_name("DIR")
            .help("A new or empty folder, which gives the game its name")
            .value_parser(value_parser!(PathBuf))
            .required(true),
        Arg::new("template")
            .long("template")
            .value_name("NAME")
            .help("What to start from; `data` has no code")
            .value_parser(PossibleValuesParser::new(Template::ALL.map(Template::name)))
            .default_value(Template::default().name()),
        Engine::argument(),
    ])
}

pub(crate) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let folder = matches.get_one::<PathBuf>("folder").map_or(Path::new("."), PathBuf::as_path);
    let named = matches.get_one::<String>("template").map(String::as_str);
    let template =
        Template::ALL.into_iter().find(|it| Some(it.name()) == named).unwrap_or_default();
    let engine = Engine::named_in(matches);
    if engine.is_some() && !template.has_code() {
        _ = writeln!(io::stderr(), "warning: `--engine` has no effect on a project without code");
    }
    NewProject { engine, ..NewProject::new(folder, template) }.write()?;

    let (name, folder) = (template.name(), for_a_shell(folder));
    let wait = if template.has_code() { "; the first build takes some minutes" } else { "" };
    _ = writeln!(
        io::stderr(),
        "Made a {name} project. Play it or edit it{wait}:\n  modoki run {folder}\n  modoki edit {folder}"
    );
    Ok(ExitCode::SUCCESS)
}

fn for_a_shell(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|it| it.is_alphanumeric() || "-_./".contains(it)) {
        text.into_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
