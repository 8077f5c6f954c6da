use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::{Build, Target};
use crate::cargo::Features;
use crate::engine::Engine;
use crate::error::Error;
use crate::terminal::Terminal;

pub(crate) fn command() -> Command {
    let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let valued = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let targets = PossibleValuesParser::new(Target::ALL.map(Target::name));
    Command::new("build")
        .about("Builds a game for players, with only the assets that it uses")
        .args([
            Arg::new("path")
                .value_name("PATH")
                .help("A project folder")
                .value_parser(value_parser!(PathBuf))
                .required(true),
            valued("target", "TARGET", "What to build for")
                .value_parser(targets.try_map(|name| name.parse::<Target>()))
                .required(true),
            valued(
                "out",
                "DIR",
                "Where it goes [default: PATH/dist/TARGET; for a phone PATH/native]",
            )
            .value_parser(value_parser!(PathBuf)),
            switch("dev", "Use cargo's dev profile, which builds sooner and runs slower"),
            valued("features", "LIST", "Features of the game's crate to turn on")
                .action(ArgAction::Append),
            switch("no-default-features", "Leave the default features of the game's crate off"),
            Engine::argument(),
        ])
}

pub(crate) fn run(matches: &ArgMatches) -> Result<ExitCode, Error> {
    let lists = matches.get_many::<String>("features").into_iter().flatten();
    let named = lists.flat_map(|list| list.split([',', ' '])).filter(|it| !it.is_empty());
    let build = Build {
        project: matches.get_one("path").cloned().unwrap_or_default(),
        target: matches.get_one("target").copied().unwrap_or(Target::Desktop),
        out: matches.get_one("out").cloned(),
        is_dev: matches.get_flag("dev"),
        features: Features {
            named: named.map(str::to_owned).collect(),
            no_default: matches.get_flag("no-default-features"),
        },
        engine: Engine::named_in(matches),
    };
    let shipped = build.run(&mut Terminal::reporter())?;
    _ = writeln!(io::stdout(), "{shipped}");
    Ok(ExitCode::SUCCESS)
}
