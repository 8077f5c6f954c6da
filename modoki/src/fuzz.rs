//! A seeded mutation fuzz of the formats that this crate reads.

use modoki_ecs::Warnings;
use modoki_frame::Rng;

use crate::PrefsStorage;
use crate::config::Config;
use crate::prefs::PrefsFile;
use crate::testing::Scenario;

const SPLICES: [&str; 16] = [
    "",
    "null",
    "-1",
    "1e999",
    "0.5",
    "18446744073709551616",
    "[]",
    "{}",
    "\"\"",
    "\"\\u0000\"",
    "[[[[",
    "}",
    ",",
    "/*",
    "true",
    "é",
];

/// Replaces words and punctuation at random, and counts the mutants that `read` accepts.
fn fuzz(name: &str, sample: &str, read: impl Fn(&std::path::Path) -> bool) {
    const MUTANTS: usize = 1500;
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(5));
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let words: Vec<_> = sample.split(' ').collect();
    let is_accepted = |round: &usize| {
        let mut mutant = words.clone();
        for _ in 0..round % 3 {
            let source = if rng.chance(0.5) { &SPLICES[..] } else { &words };
            mutant[rng.int(0..words.len() as i64) as usize] = rng.pick(source).unwrap();
        }
        std::fs::write(&path, mutant.join(" ")).unwrap();
        read(&path)
    };
    // A third are not mutated. Some of the others must get past the syntax, and some must not.
    let accepted = (0..MUTANTS).filter(is_accepted).count();
    assert!(MUTANTS / 3 + 20 < accepted && accepted < MUTANTS, "{name}: {accepted}");
}

#[test]
fn no_config_causes_a_panic() {
    let sample = r#"{ "formatVersion": 1 , "app": { "appId": "a" , "appName": "b" } ,
        "window": { "width": 9 , "height": 9 , "vsync": true , "cursorGrab": "locked" } ,
        "content": { "scenes": [ { "guid": "c" , "include": true } ] } ,
        "rendering": { "targetFps": 30 , "three": { "exposure": 2 , "toneMapping": "None" } } ,
        "input": { "deadZone": 0.1 , "buttons": { "fire": [ "F" ] } , "axes": { "x": { "A": -1 } } } }"#;
    fuzz("project.config.json", sample, |path| Config::read(path).is_ok());
}

#[test]
fn no_scenario_causes_a_panic() {
    let sample = r#"{ "seed": 1 , "size": [ 9 , 9 ] , "prefs": { "a": 1 } , "steps": [
        { "step": 1 } , { "axis": "x" , "value": 1 } , { "mouse": [ 1 , 2 ] } ,
        { "input": [ "compose" , "é" , 0 , 2 ] } , { "dispatch": "a" , "params": { "b": 1 } } ,
        { "until": { "entity": "a" , "field": "b" , "equals": 1 , "within": 2 } , "limit": 3 } ] }"#;
    fuzz("a.scenario.json", sample, |path| Scenario::read(path).is_ok());
}

#[test]
fn no_prefs_file_causes_a_panic() {
    let sample =
        r#"{ "formatVersion": 1 , "values": { "a": [ 1 , { "$": "NaN" } ] , "$$b": true } }"#;
    fuzz("modoki/game/prefs.json", sample, |path| {
        let mut file = PrefsFile::under(path.ancestors().nth(3), "game");
        let is_read = file.load(&Warnings::default()).is_ok() && path.exists();
        _ = std::fs::remove_file(path.with_extension("corrupt-1.json"));
        is_read
    });
}
