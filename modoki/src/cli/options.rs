use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use modoki_gpu::PixelSize;

use crate::window_settings::LARGEST_SIDE;

/// The flags of `modoki run`.
#[derive(Clone, Debug)]
pub(crate) struct RunOptions {
    pub(crate) path: Option<PathBuf>,
    pub(crate) scene: Option<String>,
    pub(crate) headless: bool,
    pub(crate) frames: Option<u64>,
    pub(crate) seed: Option<u64>,
    pub(crate) size: Option<PixelSize>,
    pub(crate) screenshot: Option<PathBuf>,
    pub(crate) dump: Option<PathBuf>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) replay: Option<PathBuf>,
    pub(crate) stats: bool,
    pub(crate) outlines: bool,
}

impl RunOptions {
    pub(super) fn command(needs_path: bool) -> Command {
        let switch = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
        let valued = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
        let file =
            |name, value, help| valued(name, value, help).value_parser(value_parser!(PathBuf));
        Command::new("run").about("Plays a project or a scene").args([
            Arg::new("path")
                .value_name("PATH")
                .help("A project folder, or one scene file")
                .value_parser(value_parser!(PathBuf))
                .required(needs_path),
            valued("scene", "NAME", "The scene to start with, by name, path or GUID"),
            switch("headless", "Open no window, and run one tick a frame"),
            valued("frames", "N", "Stop after N frames [default: 1 if headless]")
                .value_parser(value_parser!(u64)),
            valued("seed", "N", "The seed of the random numbers [default: 1 if headless]")
                .value_parser(value_parser!(u64)),
            valued("size", "WxH", "The size of the window or the picture [default: 1280x720]")
                .value_parser(parse_size),
            file("screenshot", "PNG", "Write the last frame to a file"),
            file("dump", "FILE|-", "Write the last state as JSON; - is standard output"),
            file("record", "FILE", "Write all that enters the run, and its hashes, to a file"),
            file("replay", "FILE", "Play a recording, and fail if the run comes out differently")
                .conflicts_with_all(["record", "seed", "size"]),
            switch("stats", "Report what frames cost"),
            switch("outlines", "Draw the outlines of colliders and zones"),
        ])
    }
}

impl From<&ArgMatches> for RunOptions {
    fn from(matches: &ArgMatches) -> Self {
        Self {
            path: matches.get_one("path").cloned(),
            scene: matches.get_one("scene").cloned(),
            headless: matches.get_flag("headless"),
            frames: matches.get_one("frames").copied(),
            seed: matches.get_one("seed").copied(),
            size: matches.get_one("size").copied(),
            screenshot: matches.get_one("screenshot").cloned(),
            dump: matches.get_one("dump").cloned(),
            record: matches.get_one("record").cloned(),
            replay: matches.get_one("replay").cloned(),
            stats: matches.get_flag("stats"),
            outlines: matches.get_flag("outlines"),
        }
    }
}

fn parse_size(text: &str) -> Result<PixelSize, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|it| (1..=LARGEST_SIDE).contains(it));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(PixelSize::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("expected a size such as 1280x720, from 1 to {LARGEST_SIDE} a side"))
}
