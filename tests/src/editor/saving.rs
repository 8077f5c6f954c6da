//! Saves that are cut short, by a kill or by a full disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use modoki::prelude::Rng;

use super::*;

const CART: &str = "assets/prefabs/cart.prefab.json";
/// Each file has it once, as the X of its `Mark`. Each save counts it up.
const FIRST_MARK: u32 = 7_000_000;

/// A scene and a prefab in canonical form, large enough for a save to take a while.
fn project() -> Folder {
    let mark = json!({ "name": "Mark", "traits": { "Transform": { "x": FIRST_MARK },
        "EntityAttributes": { "editorFolder": "ballast ".repeat(4000) } } });
    let scene = json!({ "entities": [mark] });
    let mut prefab = scene.clone();
    prefab["entities"][0]["localId"] = 1.into();
    let project = Folder::with(&[(MAIN, &scene.to_string()), (CART, &prefab.to_string())]);
    finish(&mut project.modoki("fmt ."), 0);
    project
}

fn read(project: &Folder, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

fn set_mark(api: &Api, mark: u32) {
    let op = json!({ "op": "setTrait", "entity": "Mark", "trait": "Transform", "fields": { "x": mark } });
    api.post("scene-mutate", json!({ "ops": [op] }));
}

/// Every file below a folder, with its length.
fn files_in(folder: &Path) -> Vec<(PathBuf, u64)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        match entry.metadata() {
            Ok(found) if found.is_dir() => files.extend(files_in(&entry.path())),
            found => files.push((entry.path(), found.map_or(0, |it| it.len()))),
        }
    }
    files.sort();
    files
}

fn temporary_files(project: &Folder) -> usize {
    let files = files_in(&project.path(""));
    files.iter().filter(|(path, _)| path.extension().is_some_and(|it| it == "tmp")).count()
}

/// Where the kills landed.
#[derive(Debug, Default)]
struct Kills {
    before_the_first_write: u32,
    while_writing_a_file: u32,
    after_a_write_and_before_the_reply: u32,
    after_the_reply: u32,
}

/// It goes on beyond 200 until a tenth as many kills have landed in a write.
#[test]
#[expect(clippy::disallowed_methods, reason = "it aims at moments of real time")]
fn kills_during_200_saves_damage_no_file_and_leave_nothing_behind() {
    const SAVES: u32 = 200;
    let (project, mut rng, mut kills) = (project(), Rng::new(11), Kills::default());
    let (assets, mut marks) = (project.path("assets"), [FIRST_MARK; 2]);
    let mut length_of_a_save = Duration::ZERO;
    for round in 0.. {
        let (editor, api) = headless(&project);
        assert_eq!(api.get("editor-state")["scenePath"], MAIN);
        let complaints = api.get("console-logs").to_string();
        assert!(!complaints.contains(r#""error""#), "{complaints}");
        if round > SAVES && kills.while_writing_a_file >= SAVES / 10 {
            api.post("exit", json!({}));
            editor.finish(0);
            break;
        }
        assert!(round < SAVES * 10, "too few kills land in a write: {kills:?}");
        assert_eq!(files_in(&assets).len(), 2, "the last kill's temporary file is still there");

        let (mark, old) = (FIRST_MARK + 1 + round, [MAIN, CART].map(|file| read(&project, file)));
        set_mark(&api, mark);
        api.post("open-prefab", json!({ "path": CART }));
        set_mark(&api, mark);
        let (before, start) = (files_in(&assets), Instant::now());
        let mut reply = api.connect("POST save-all", &json!({})).unwrap();
        let mut answer = Vec::new();
        if round == 0 {
            reply.read_to_end(&mut answer).unwrap();
            length_of_a_save = start.elapsed();
        } else if rng.chance(0.5) {
            std::thread::sleep(length_of_a_save.mul_f64(rng.unit()));
        } else {
            // The writes are a small part of a save, so half of the kills wait for one to begin.
            while files_in(&assets) == before && start.elapsed() < length_of_a_save * 10 {}
            let end = Instant::now() + Duration::from_micros(rng.int(0..300) as u64);
            while Instant::now() < end {}
        }
        editor.kill();
        _ = reply.read_to_end(&mut answer);

        for ((file, old), last) in [MAIN, CART].into_iter().zip(old).zip(&mut marks) {
            let now = read(&project, file);
            if now != old {
                assert!(
                    now == old.replace(&last.to_string(), &mark.to_string()),
                    "{file} is damaged"
                );
                *last = mark;
            }
        }
        assert!(answer.is_empty() || marks == [mark; 2], "a save was answered and not made");
        if round > 0 {
            *match (files_in(&assets).len() > 2, marks.contains(&mark), answer.is_empty()) {
                (true, ..) => &mut kills.while_writing_a_file,
                (_, false, _) => &mut kills.before_the_first_write,
                (_, true, true) => &mut kills.after_a_write_and_before_the_reply,
                (_, true, false) => &mut kills.after_the_reply,
            } += 1;
        }
        if files_in(&assets).len() > 2 && kills.while_writing_a_file == 1 {
            finish(&mut project.modoki("check . --deny-warnings"), 0);
        }
    }
    println!("{kills:?}");
    assert_eq!(temporary_files(&project), 0);
    finish(&mut project.modoki("check . --deny-warnings"), 0);
    finish(&mut project.modoki("fmt . --check"), 0);
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_keeps_the_old_file_and_the_work() {
    let project = project();
    let old = read(&project, MAIN);
    // The system then fails a write at 8 KB or 16, as it does on a full disk.
    let mut limited = project.command("sh", "-c");
    limited.arg("trap '' XFSZ; ulimit -f 16; exec \"$0\" edit . --headless");
    let _editor = Running::start(limited.arg(env!("CARGO_BIN_EXE_stock-program")));
    let api = Api::of(&project);
    set_mark(&api, 1);
    let reply = api.send("POST save-all", &json!({})).unwrap();
    assert_contains(reply["error"].as_str().unwrap(), "main.scene.json");
    assert_eq!(api.get("editor-state")["unsaved"], true);
    assert!(read(&project, MAIN) == old && files_in(&project.path("assets")).len() == 2);
}
