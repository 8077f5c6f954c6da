//! The page that a web build is played in.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use modoki::assets::{FileError, read_file, write_atomically};
use serde_json::json;

const PAGE: &str = include_str!("index.html");
const SCRIPTS: [(&str, &str); 3] = [
    ("page.js", include_str!("page.js")),
    ("input.js", include_str!("input.js")),
    ("sound.js", include_str!("sound.js")),
];
pub(crate) const PROGRAM: &str = "game_bg.wasm";
const BINDINGS: &str = "game.js";
/// What the loading bar counts.
const DOWNLOADS: [&str; 3] = [PROGRAM, "assets.pack", "project.config.json"];

/// Adds the page and its scripts to a folder that has the rest of a web build.
pub(crate) fn write(folder: &Path, title: &str) -> Result<(), FileError> {
    let mut imports = BTreeMap::new();
    for (name, text) in SCRIPTS {
        write_atomically(folder.join(name), text.as_bytes())?;
        imports.insert(format!("./{name}"), address(name, text.as_bytes()));
    }
    imports.insert(format!("./{BINDINGS}"), address(BINDINGS, &read_file(folder.join(BINDINGS))?));
    let mut files = BTreeMap::new();
    for name in DOWNLOADS {
        let bytes = read_file(folder.join(name))?;
        files.insert(name, json!({ "url": address(name, &bytes), "size": bytes.len() }));
    }
    // The title goes in last, so that nothing in it is taken for a place to fill.
    let page = PAGE
        .replace("{{imports}}", &json!({ "imports": imports }).to_string())
        .replace("{{files}}", &json!(files).to_string())
        .replace("{{title}}", &title.replace('&', "&amp;").replace('<', "&lt;"));
    write_atomically(folder.join("index.html"), page.as_bytes())
}

/// It changes with the content, so that a browser's cache never mixes two builds.
fn address(name: &str, content: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    format!("./{name}?v={:08x}", hasher.finish() as u32)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn page(title: &str, pack: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for name in DOWNLOADS.into_iter().chain([BINDINGS]) {
            fs::write(folder.path().join(name), if name == "assets.pack" { pack } else { "" })
                .unwrap();
        }
        write(folder.path(), title).unwrap();
        fs::read_to_string(folder.path().join("index.html")).unwrap()
    }

    #[test]
    fn a_title_stays_text() {
        let page = page("<b>Cat & {{files}}", "");
        assert!(page.contains("<title>&lt;b>Cat &amp; {{files}}</title>"), "{page}");
    }

    #[test]
    fn a_file_gets_a_new_address_when_its_content_changes() {
        assert_eq!(page("", "one"), page("", "one"));
        assert_ne!(page("", "one"), page("", "two"));
    }
}
