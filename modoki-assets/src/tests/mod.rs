mod fuzz;
#[cfg(feature = "http")]
mod http;
mod loading;
mod manifest;
mod ownership;
mod packs;
mod references;
mod reloading;
mod rig;
mod storing;

use modoki_ecs::{AssetKind, Guid};
use tempfile::TempDir;

use crate::*;

fn guid(number: u8) -> Guid {
    Guid::from_u128(0xabcdef00 << 96 | u128::from(number))
}

/// `<7>` in a file's text stands for the quoted `guid(7)`.
fn spelled(text: &str) -> String {
    (0..20).fold(text.into(), |it: String, n| {
        it.replace(&format!("<{n}>"), &format!("\"{}\"", guid(n)))
    })
}

fn memory(files: &[(&str, &str)]) -> MemorySource {
    files.iter().map(|&(path, text)| (path, spelled(text))).collect()
}

fn folder(files: &[(&str, &str)]) -> (TempDir, FolderSource) {
    let root = TempDir::new().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, spelled(text)).unwrap();
    }
    let source = FolderSource::new(root.path());
    (root, source)
}

#[track_caller]
fn assert_contains(text: impl ToString, part: &str) {
    let (text, part) = (text.to_string(), spelled(part).replace('"', ""));
    assert!(text.replace('"', "").contains(&part), "`{part}` is not in: {text}");
}

/// Each warning has its part, and there are no others.
#[track_caller]
fn assert_warnings(warnings: &[impl AsRef<str> + std::fmt::Debug], parts: &[&str]) {
    assert_eq!(warnings.len(), parts.len(), "{warnings:#?}");
    warnings.iter().zip(parts).for_each(|(warning, part)| assert_contains(warning.as_ref(), part));
}

const SHEET: &str = r#"{ "version": 2, "id": <1>, "spriteSheet": { "width": 64, "height": 32 },
    "border": { "l": 3 }, "sprites": [
    { "guid": <2>, "name": "sit", "rect": { "x": 32, "y": 0, "w": 32, "h": 16 },
      "border": { "l": 1, "r": 2, "t": 3, "b": 4, "scale": 2 } } ] }"#;
