use std::fs;

use tempfile::TempDir;

use super::origin::Origin;
use super::*;

fn folder_with(files: &[(&str, &str)]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    (folder, root)
}

#[test]
fn a_url_becomes_the_keys_that_cargo_takes() {
    for (text, keys) in [
        ("https://a.test/m", r#"git = "https://a.test/m""#),
        ("file:///m.git#12ab", r#"git = "file:///m.git", rev = "12ab""#),
        ("https://a.test/m?tag=v1", r#"git = "https://a.test/m", tag = "v1""#),
        ("git+https://a.test/m?branch=b#12ab", r#"git = "https://a.test/m", rev = "12ab""#),
        ("git@a.test:us/m?branch=b", r#"git = "ssh://git@a.test/us/m", branch = "b""#),
    ] {
        let engine: Engine = text.parse().unwrap();
        assert_eq!(engine.source_of("modoki"), keys);
        assert_eq!(engine.to_string().parse(), Ok(engine));
    }
    for wrong in ["https://", "https://a.test/m#", "https://a.test/m?twig=b"] {
        assert!(wrong.parse::<Engine>().unwrap_err().0.contains("?branch=NAME"), "{wrong}");
    }
}

#[test]
fn a_checkout_gives_its_crates_by_absolute_path_and_its_lock() {
    let (_kept, root) = folder_with(&[("a \"b/modoki/Cargo.toml", ""), ("a \"b/Cargo.lock", "#")]);
    let engine: Engine = format!("{}/a \"b/../a \"b/modoki", root.display()).parse().unwrap();
    let path = format!(r#"path = "{}/a \"b/modoki""#, root.display());
    assert_eq!(
        engine.dependency("modoki", &["2d", "ui"]),
        format!(r#"modoki = {{ {path}, default-features = false, features = ["2d", "ui"] }}"#)
    );
    assert_eq!(engine.lock_file().unwrap(), "#");
    assert!(root.to_str().unwrap().parse::<Engine>().unwrap_err().0.contains("no checkout"));
}

#[test]
fn a_build_that_cannot_find_its_source_asks_for_the_flag() {
    for (source, cause) in [("", "built from packages"), ("/gone", "no longer at /gone")] {
        let message = Engine::built_from(source).unwrap_err().0;
        assert!(message.contains(cause) && message.contains("`--engine`"), "{message}");
    }
}

#[test]
fn cargos_cache_is_traced_to_the_url_and_never_taken_for_a_working_copy() {
    let origin = |fetch_head: &str| {
        let (_kept, home) = folder_with(&[
            ("git/checkouts/m-77/12a/.cargo-ok", ""),
            ("git/checkouts/m-77/12a/.git/HEAD", "ref: refs/heads/master\n"),
            ("git/checkouts/m-77/12a/.git/refs/heads/master", "12ab\n"),
            ("git/db/m-77/FETCH_HEAD", fetch_head),
        ]);
        match Origin::of(&home.join("git/checkouts/m-77/12a/modoki-build")) {
            Origin::Fetched { url, commit, .. } => format!("{url}#{commit}"),
            other => format!("{other:?}"),
        }
    };
    assert_eq!(origin("99cd\t\thttps://a.test/m\n"), "https://a.test/m#12ab");
    assert_eq!(origin("99cd\t\tbranch 'b' of ssh://a.test/m\n"), "ssh://git@a.test/m#12ab");
    assert_eq!(origin(""), "Unknown");

    let (_kept, root) = folder_with(&[("packaged/Cargo.toml.orig", "")]);
    assert_eq!(Origin::of(&root.join("packaged")), Origin::Unknown);
    assert_eq!(Origin::of(&root.join("modoki-build")), Origin::WorkingCopy(root));
}
