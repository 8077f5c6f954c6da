//! Runs the same workloads on Modoki and its peers, and prints the ratios.
//!
//! To add a subject, write a module with a `workloads` function and list it in [`main`].

mod ecs;
#[cfg(feature = "frames")]
mod frames;
mod harness;
#[cfg(feature = "editor")]
mod panels;
mod physics;
mod propagation;
mod scene;

use std::num::NonZeroUsize;
use std::process::{Command, ExitCode};
use std::time::Duration;

use harness::Workload;

const USAGE: &str = "\
usage: cargo run --release -- [FILTER...] [--seconds N] [--threads N] [--variants]

  FILTER       run only the workloads whose name contains one of these
  --seconds N  time to spend on each workload (default 3)
  --threads N  threads for each engine (default: 1, and then 2 for what can use them)
  --variants   also list every way in which each engine was tried";

type Subject = fn(Duration) -> Result<(), String>;

/// These print tables of their own.
const SUBJECTS: &[(&str, Subject)] = &[
    (scene::NAME, scene::run),
    (physics::NAME, physics::run),
    #[cfg(feature = "frames")]
    (frames::NAME, frames::run),
    #[cfg(feature = "editor")]
    (panels::NAME, panels::run),
];

struct Options {
    filters: Vec<String>,
    budget: Duration,
    threads: Option<NonZeroUsize>,
    list_variants: bool,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut options = Self {
            filters: Vec::new(),
            budget: Duration::from_secs(3),
            threads: None,
            list_variants: false,
        };
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--variants" => options.list_variants = true,
                "--seconds" => {
                    options.budget = arguments
                        .next()
                        .and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok())
                        .ok_or("`--seconds` takes a number that is not negative")?;
                }
                "--threads" => {
                    let count = arguments.next().and_then(|text| text.parse().ok());
                    options.threads = Some(count.ok_or("`--threads` takes a number from 1 up")?);
                }
                flag if flag.starts_with('-') => return Err(format!("unknown option `{flag}`")),
                _ => options.filters.push(argument),
            }
        }
        Ok(options)
    }

    fn selects(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }
}

fn misuse(message: &str) -> ExitCode {
    eprintln!("{message}\n\n{USAGE}");
    ExitCode::from(2)
}

fn main() -> ExitCode {
    let options = match Options::parse(std::env::args().skip(1)) {
        Ok(options) => options,
        Err(message) => return misuse(&message),
    };
    harness::keep_freed_memory();
    let threads = options.threads.map_or(1, NonZeroUsize::get);
    harness::use_threads(threads);
    let all = [ecs::workloads(), propagation::workloads()].into_iter().flatten();
    let (selected, others): (Vec<_>, Vec<_>) = all.partition(|it| options.selects(&it.name));
    if selected.is_empty() && !SUBJECTS.iter().any(|(name, _)| options.selects(name)) {
        let names: Vec<_> = others
            .iter()
            .map(|it| it.name.as_str())
            .chain(SUBJECTS.iter().map(|it| it.0))
            .collect();
        return misuse(&format!("no workload matches; there are:\n  {}", names.join("\n  ")));
    }
    if cfg!(debug_assertions) {
        eprintln!("this is a debug build, so its times mean nothing; add `--release`");
    }

    let (parallel, serial): (Vec<_>, Vec<_>) = selected.into_iter().partition(|it| it.is_parallel);
    if threads > 1 && parallel.is_empty() {
        return misuse("none of these workloads uses threads; leave `--threads` out");
    }
    let serial = if threads == 1 { serial } else { Vec::new() };
    let mut is_sound = print_table(serial.iter().chain(&parallel), threads, &options);
    if options.threads.is_none() && !parallel.is_empty() {
        is_sound &= run_again_with_two_threads();
    }
    for (name, run) in SUBJECTS.iter().filter(|(name, _)| threads == 1 && options.selects(name)) {
        if let Err(mismatch) = run(options.budget) {
            eprintln!("{name}: {mismatch}");
            is_sound = false;
        }
    }
    if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Says whether all checksums matched.
fn print_table<'a>(
    workloads: impl Iterator<Item = &'a Workload>,
    threads: usize,
    options: &Options,
) -> bool {
    let mut is_sound = true;
    for (row, workload) in workloads.enumerate() {
        if row == 0 {
            println!("\nThreads: {threads}\n\n{}", harness::HEADER);
        }
        match harness::measure(workload, options.budget) {
            Ok(results) => {
                println!("{}", harness::row(workload, &results));
                if options.list_variants {
                    println!("{}", harness::variant_rows(&results));
                }
            }
            Err(mismatch) => {
                eprintln!("{}: {mismatch}", workload.name);
                is_sound = false;
            }
        }
    }
    is_sound
}

/// It takes another process, since Bevy's pool cannot be resized.
fn run_again_with_two_threads() -> bool {
    let status = std::env::current_exe().and_then(|program| {
        Command::new(program).args(std::env::args_os().skip(1)).args(["--threads", "2"]).status()
    });
    status.inspect_err(|error| eprintln!("cannot run again: {error}")).is_ok_and(|it| it.success())
}
