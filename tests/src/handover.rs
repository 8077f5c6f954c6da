//! The stock program on a project with code.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{Folder, MEADOW, assert_contains, finish, printed};

/// It stands in for a game, and builds in a moment.
const ECHO: &str = r#"
fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let is_beside_game = std::path::Path::new("game").exists();
    println!("{} {is_beside_game}", arguments.join(" "));
    _ = std::io::stdin().read_line(&mut String::new());
    std::process::exit(if arguments[0] == "help" { 0 } else { 7 })
}"#;

fn project(main: &str) -> Folder {
    Folder::with(&[
        ("game/Cargo.toml", "[package]\nname = \"echo\"\nedition = \"2024\"\n[workspace]"),
        ("game/src/main.rs", main),
        ("game/project.config.json", "{}"),
        ("game/assets/scenes/main.scene.json", MEADOW),
    ])
}

fn modoki(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.modoki(arguments);
    command.env("CARGO_TARGET_DIR", folder.path("target"));
    command
}

fn terminate(folder: &Folder, process: u32) {
    finish(&mut folder.command("kill", &process.to_string()), 0);
}

#[test]
fn the_games_program_gets_the_arguments_the_folder_and_the_signals_and_gives_the_status() {
    let folder = project(ECHO);
    assert_contains(&finish(&mut modoki(&folder, "run game"), 7).stderr, "Compiling echo");
    for arguments in [
        "run game/assets/scenes/main.scene.json --dump - --headless",
        "test game/src",
        "check --json game/assets",
        "fmt game/project.config.json",
        "import a.glb --project game",
    ] {
        let said = finish(&mut modoki(&folder, arguments), 7);
        assert_eq!(said.stdout, format!("{arguments} true\n"));
        assert!(!said.stderr.contains("Compiling"), "{}", said.stderr);
    }

    let mut command = modoki(&folder, "run game");
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _held_open = game.stdin.take();
    BufReader::new(game.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    terminate(&folder, game.id());
    assert_eq!(game.wait().unwrap().signal(), Some(15));
}

#[test]
fn code_that_does_not_compile_fails_with_the_compilers_messages_and_stops_no_merge() {
    let folder = project("fn main() { mistake }");
    let said = finish(&mut modoki(&folder, "check game --json"), 1);
    assert_contains(&said.stderr, "cannot find value `mistake`");
    assert_eq!(said.stdout, "");

    let without_cargo = |arguments: &str, code| {
        finish(folder.modoki(arguments).env("CARGO", folder.path("nowhere")), code)
    };
    let advice = without_cargo("check game", 1).stderr;
    assert!(advice.contains("rustup") && advice.contains("--no-code"), "{advice}");
    assert_contains(&without_cargo("check game --no-code", 0).stdout, "Walker");
    let scene = "game/assets/scenes/main.scene.json";
    without_cargo(&format!("merge {scene} {scene} {scene} {scene}"), 0);
}

#[test]
fn the_games_components_are_known_and_one_that_cannot_import_leaves_that_to_the_stock_program() {
    let folder = project("");
    let check = "check game --deny-warnings";
    finish(&mut folder.modoki_building(env!("CARGO_BIN_EXE_forager"), check), 0);

    let import = "import a.glb --project game";
    assert_contains(&finish(&mut folder.modoki_building("/bin/false", import), 1).stderr, "a.glb");
}

#[test]
fn a_stranger_that_happens_to_have_an_assets_folder_is_not_built() {
    let folder = project(ECHO);
    fs::remove_file(folder.path("game/project.config.json")).unwrap();
    assert_contains(&finish(&mut modoki(&folder, "check game"), 0).stdout, "Walker");
    assert!(!folder.path("target").exists());
}

#[test]
fn a_signal_ends_a_build_with_all_that_it_started() {
    let folder = project(ECHO);
    let script = r#"fn main() {
        let lock = std::fs::File::create("lock").unwrap();
        lock.lock().unwrap();
        std::fs::write("started", "").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(300));
        std::fs::write("outlived", "").unwrap();
    }"#;
    folder.write("game/build.rs", script);
    let mut command = modoki(&folder, "run game");
    let mut build = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path("game/started").exists() && build.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    terminate(&folder, build.id());
    assert_contains(&printed(build.wait_with_output().unwrap(), 1).stderr, "cancelled");
    fs::File::open(folder.path("game/lock")).unwrap().lock().unwrap();
    assert!(!folder.path("game/outlived").exists());
}
