//! `modoki build`. Scripts stand in for the compiler and for npm, which take minutes or the network.

mod left_out;
mod phones;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use modoki::assets::{AssetSource, PackSource};
use modoki::ecs::Guid;
use serde_json::{Value as Json, json};

use crate::support::{Folder, MEADOW, assert_contains, finish, named};

/// It logs its arguments, and says that it has built `$PROGRAM`, unless `tools/build` has other ideas.
const CARGO: &str = r#"
[ "$1" = build ] || exec "$REAL_CARGO" "$@"
echo "$@" > "$TOOLS/cargo.log"
[ ! -f "$TOOLS/build" ] || . "$TOOLS/build"
printf '    Building [=>  ] 1/2: game\r' >&2
echo "{\"executable\":\"$PROGRAM\"}"
"#;

/// A module with nothing but a memory.
const WASM: &[u8] = b"\0asm\x01\0\0\0\x05\x03\x01\0\x01\x07\x0a\x01\x06memory\x02\0";

const MANIFEST: &str = "[package]\nname = \"forager\"\nedition = \"2024\"\n\
    description = \"Stands in for a game on modoki\"\n\
    [features]\nloud = []\neditor = []\ntools = [\"editor\"]\n[workspace]\n";

/// The stand-in of a file that stores no GUID.
fn guid_of(path: &str) -> String {
    Guid::derive(&format!("path:{path}")).to_string()
}

/// A project in `game`, beside the stand-ins in `tools`.
pub(crate) struct Rig(pub(crate) Folder);

impl Rig {
    pub(crate) fn new() -> Self {
        let rig = Self(Folder::with(&[("game/assets/scenes/main.scene.json", MEADOW)]));
        rig.0.write("tools/game.wasm", WASM);
        rig.script("cargo", CARGO);
        rig.script("rustc", "echo \"$TOOLS\"");
        phones::add_stand_ins(&rig);
        rig
    }

    fn with_code(self) -> Self {
        self.0.write("game/Cargo.toml", MANIFEST);
        self.0.write("game/src/main.rs", "fn main() { println!(\"played\") }");
        self
    }

    fn script(&self, name: &str, text: &str) {
        let name = format!("tools/{name}");
        self.0.write(&name, format!("#!/bin/sh\n{text}"));
        fs::set_permissions(self.0.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub(crate) fn configure(&self, config: Json) {
        self.0.write("game/project.config.json", config.to_string());
    }

    pub(crate) fn modoki(&self, arguments: &str) -> Command {
        let mut command = self.0.modoki(arguments);
        for tool in ["cargo", "rustc", "npm", "npx"] {
            command.env(tool.to_uppercase(), self.0.path("tools").join(tool));
        }
        command.env("REAL_CARGO", env!("CARGO")).env("TOOLS", self.0.path("tools"));
        command.env("PROGRAM", self.0.path("tools/game.wasm"));
        command
    }

    fn build(&self, arguments: &str) -> Command {
        self.modoki(&format!("build game --target {arguments}"))
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path(name)).unwrap()).into_owned()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn a_desktop_build_plays_from_anywhere_with_only_the_assets_that_it_reaches() {
    let rig = Rig::new().with_code();
    let shared = Guid::derive("shared").to_string();
    let prefab = |name| json!({ "id": shared, "entities": [{ "localId": 1, "name": name }] });
    // The copy has the same id, and so goes by a stand-in.
    let instance = json!({ "prefab": guid_of("crate copy.prefab.json") });
    let door = json!({ "name": "Door", "traits": { "Walker": {}, "Portal": { "to": "wood" } } });
    for (name, json) in [
        ("crate.prefab.json", prefab("Original")),
        ("crate copy.prefab.json", prefab("Copy")),
        ("scenes/main.scene.json", json!({ "entities": [instance, door] })),
        ("scenes/wood.scene.json", json!({ "entities": [] })),
        ("scenes/draft.scene.json", json!({ "entities": [{ "prefab": guid_of("gone") }] })),
        ("words/en.json", json!([])),
    ] {
        rig.0.write(&format!("game/assets/{name}"), json.to_string());
    }
    rig.configure(json!({ "content": { "scenes": [{ "guid": "main" }], "assets": ["words"] } }));
    let expected = finish(&mut rig.0.forager("game --headless --dump -"), 0).stdout;

    let mut build = rig.build("desktop --features loud");
    let printed = finish(build.env("PROGRAM", env!("CARGO_BIN_EXE_forager")), 0);
    assert_contains(&rig.read("tools/cargo.log"), "--bin forager --release --features loud");
    assert_contains(&printed.stderr, "Compiling the game");
    for part in ["Packed 5 assets", "Left out 1 asset", " B  scenes/draft.scene.json"] {
        assert_contains(&printed.stdout, part);
    }
    let pack = PackSource::open(rig.0.path("game/dist/desktop/assets.pack")).unwrap();
    assert!(pack.read("scenes/wood.scene.json").is_ok() && pack.read("words/en.json").is_ok());

    // The variable of `cargo run` and the current folder both point at another project.
    fs::rename(rig.0.path("game/dist/desktop"), rig.0.path("moved")).unwrap();
    fs::remove_dir_all(rig.0.path("game")).unwrap();
    rig.0.write("assets/scenes/main.scene.json", MEADOW);
    let mut play = rig.0.command(rig.0.path("moved/forager"), "--headless --dump -");
    let shipped = finish(play.env("CARGO_MANIFEST_DIR", rig.0.path("")), 0).stdout;
    let [expected, shipped] =
        [expected, shipped].map(|it| serde_json::from_str::<Json>(&it).unwrap());
    assert_eq!(named(&shipped, "Copy"), named(&expected, "Copy"));
    assert_eq!(shipped["hash"], expected["hash"]);
}

#[test]
fn cargo_itself_builds_the_program_and_its_errors_leave_the_last_build_whole() {
    let rig = Rig::new().with_code();
    let build = |arguments: &str, code| {
        let mut command = rig.0.modoki(&format!("build game --target desktop --dev {arguments}"));
        finish(command.env("CARGO_TARGET_DIR", rig.0.path("target")), code).stderr
    };
    let play = || finish(&mut rig.0.command(rig.0.path("game/dist/desktop/forager"), ""), 0).stdout;
    assert!(!build("", 0).contains("Building ["));
    assert_eq!(play(), "played\n");
    let before = rig.read("game/dist/desktop/assets.pack");

    rig.0.write("game/assets/scenes/more.json", MEADOW);
    rig.0.write("game/src/main.rs", "fn main() { mistake }");
    let said = build("", 1);
    assert_contains(&said, "error[E0425]: cannot find value `mistake`");
    assert_contains(&said, "error: the game's code does not compile");
    assert_eq!((play(), rig.read("game/dist/desktop/assets.pack")), ("played\n".into(), before));
    assert_contains(&build("--features quiet", 1), "quiet");
    assert_contains(&build("--features tools", 1), "would ship with the editor in it");
}

#[test]
fn a_crate_that_only_happens_to_be_beside_the_assets_is_not_shipped() {
    let rig = Rig::new().with_code();
    rig.0.write("game/Cargo.toml", "[package]\nname = \"stranger\"\n[workspace]");
    finish(&mut rig.build("web"), 0);
    assert_contains(&rig.read("tools/cargo.log"), "--bin game ");
}

#[test]
fn a_web_build_of_a_project_with_no_code_has_only_the_features_that_it_needs() {
    let rig = Rig::new();
    rig.configure(json!({ "app": { "appName": "Tom & \"Jo\"" } }));
    finish(&mut rig.build("web --out site"), 0);
    let arguments = rig.read("tools/cargo.log");
    for part in
        ["--bin tom-jo --profile web", "profile.web.lto=true", "--target wasm32-unknown-unknown"]
    {
        assert_contains(&arguments, part);
    }
    assert_contains(
        &rig.read("game/.modoki/player/Cargo.toml"),
        r#"features = ["2d", "ui", "wayland"]"#,
    );
    assert_contains(
        &rig.read("game/.modoki/player/main.rs"),
        r#"::new("game").name("Tom & \"Jo\"")"#,
    );
    let names = rig.names_in("site");
    for name in ["assets.pack", "game.js", "game_bg.wasm", "index.html", "project.config.json"] {
        assert!(names.contains(&name.to_owned()), "{names:?}");
    }
    assert!(!names.iter().any(|name| name.ends_with(".ts")));
    assert_contains(&rig.read("site/index.html"), "<title>Tom &amp; \"Jo\"</title>");
    assert_eq!(rig.names_in("game/assets"), ["scenes"]);

    rig.0.write("tools/game.wasm", "no module");
    assert_contains(
        &finish(&mut rig.build("web --out site"), 1).stderr,
        "cannot make the bindings",
    );
    assert_eq!(rig.names_in("site"), names);
}

#[test]
fn a_build_replaces_and_deletes_only_what_builds_have_made() {
    let rig = Rig::new();
    rig.0.write("site/index.html", "mine");
    rig.0.write("site/CNAME", "mine");
    assert_contains(
        &finish(&mut rig.build("web --out site"), 1).stderr,
        "index.html is in the way",
    );
    assert_eq!((rig.read("site/index.html"), rig.names_in("site").len()), ("mine".into(), 2));

    fs::remove_file(rig.0.path("site/index.html")).unwrap();
    finish(&mut rig.build("web --out site"), 0);
    finish(&mut rig.build("desktop --out site"), 0);
    let left = [".modoki-build.json", "CNAME", "assets.pack", "game.wasm", "project.config.json"];
    assert_eq!(rig.names_in("site"), left);

    std::os::unix::fs::symlink(rig.0.path("game/assets"), rig.0.path("link")).unwrap();
    for (out, cause) in [
        ("link/new", "is in the assets folder"),
        ("game/nothing/../assets/new", "is in the assets folder"),
        ("game", "is the project's own folder"),
        ("site/CNAME", "is not a folder"),
    ] {
        assert_contains(&finish(&mut rig.build(&format!("web --out {out}")), 1).stderr, cause);
    }
    assert_eq!(rig.names_in("game/assets"), ["scenes"]);
}

#[test]
fn errors_and_broken_references_stop_a_build_before_the_compiler_starts() {
    let rig = Rig::new();
    let lost = guid_of("lost.png");
    let hero = json!({ "name": "Hero", "traits": { "Renderable2D": { "sprite": lost } } });
    rig.0.write("game/assets/scenes/main.scene.json", json!({ "entities": [hero] }).to_string());
    rig.0.write("game/assets/scenes/torn.scene.json", "{ \"entities\": [");
    rig.configure(json!({ "content": { "assets": ["levels"] } }));
    let said = finish(&mut rig.build("web"), 1).stderr;
    for part in
        ["`levels` is no asset", "\"Hero\"", &lost, "torn.scene.json: line 1", "has 3 errors"]
    {
        assert_contains(&said, part);
    }
    assert!(!rig.0.path("tools/cargo.log").exists() && !rig.0.path("game/dist").exists());
    assert_contains(&finish(&mut rig.modoki("check game"), 1).stdout, "`levels` is no asset");

    let scenes = [json!({ "guid": "torn", "include": false })];
    rig.configure(json!({ "content": { "scenes": scenes, "madeInCode": [lost], "assets": "a" } }));
    assert_contains(&finish(&mut rig.build("web"), 1).stderr, "unclear what to ship");
    rig.configure(json!({ "content": { "scenes": scenes, "madeInCode": [lost] } }));
    finish(&mut rig.build("web"), 0);
    fs::remove_file(rig.0.path("game/assets/scenes/main.scene.json")).unwrap();
    assert_contains(&finish(&mut rig.build("web"), 1).stderr, "there is no scene to start with");
    finish(&mut rig.build("console"), 2);
}

#[test]
fn a_project_with_code_warns_that_it_keeps_its_own_engine() {
    let rig = Rig::new().with_code();
    let said = finish(&mut rig.build("desktop --engine https://engine.test/modoki"), 0).stderr;
    assert_contains(&said, "`--engine` has no effect");
}

#[test]
fn a_misspelled_exclusion_is_warned_of() {
    let rig = Rig::new();
    rig.0.write("game/assets/scenes/secret.scene.json", r#"{ "entities": [] }"#);
    let said_without = |name: &str| {
        rig.configure(json!({ "content": { "scenes": [{ "guid": name, "include": false }] } }));
        finish(&mut rig.build("desktop"), 0).stderr
    };
    assert_contains(&said_without("secert"), "excludes nothing");
    assert!(!said_without("secret").contains("excludes nothing"));
}

#[test]
fn a_missing_tool_comes_with_the_command_that_installs_it() {
    let rig = Rig::new();
    rig.configure(json!({ "app": { "appId": "org.example.game" } }));
    let without =
        |variable, target| finish(rig.build(target).env(variable, rig.0.path("none")), 1).stderr;
    assert_contains(&without("CARGO", "desktop"), "cannot find cargo; install it with `curl");
    assert_contains(&without("NPX", "android"), "cannot find npx; install it with `");
    assert!(!rig.0.path("game/native").exists());

    for (library, package) in [("alsa", "libasound2-dev"), ("libudev", "libudev-dev")] {
        let complaint = format!("error: failed to run custom build command for `{library}-sys v1`");
        rig.0.write("tools/build", format!("echo '{complaint}' >&2; exit 101"));
        assert_contains(&finish(&mut rig.build("desktop"), 1).stderr, package);
    }
    for (linker, remedy) in [("cc", "build-essential"), ("link.exe", "winget install")] {
        rig.0.write(
            "tools/build",
            format!("echo 'error: linker `{linker}` not found' >&2; exit 101"),
        );
        assert_contains(&finish(&mut rig.build("desktop"), 1).stderr, remedy);
    }
    rig.script("rustc", "echo \"$TOOLS/none\"");
    assert_contains(
        &finish(&mut rig.build("web"), 1).stderr,
        "`rustup target add wasm32-unknown-unknown`",
    );
}

#[test]
fn a_copy_that_the_pack_would_take_for_its_original_stops_the_build() {
    let rig = Rig::new().with_code();
    let prefab =
        json!({ "id": Guid::derive("shared").to_string(), "entities": [{ "localId": 1 }] });
    rig.0.write("game/assets/foes/goblin.prefab.json", prefab.to_string());
    // The time at which a file was made cannot be set.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    rig.0.write("game/assets/foes/orc.prefab.json", prefab.to_string());
    rig.configure(json!({ "content": { "assets": ["foes"] } }));
    assert_contains(&finish(&mut rig.build("desktop"), 1).stderr, "change the copy's `id`");
}
