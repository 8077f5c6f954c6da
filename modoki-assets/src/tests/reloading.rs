use super::rig::*;
use super::*;

#[test]
fn a_change_of_a_file_or_its_sidecar_reloads_that_asset_alone() {
    let (mut rig, files) = Rig::with(&[]);
    let _owner = rig.load(material(11), &[]);
    let revisions = |rig: &Rig| [1, 2].map(|it| rig.assets.revision_of(&texture(it)));
    let before = revisions(&rig);
    files.insert("a.png", "new");
    files.insert("b.png", "B");
    files.insert("c.png", "unowned");
    rig.settle(&[]);
    assert_eq!((rig.text(1), rig.loads()), (Some("new"), 3));
    assert!(revisions(&rig)[0] > before[0] && revisions(&rig)[1] == before[1]);

    files.insert("b.png.meta.json", spelled(r#"{ "id": <2>, "tint": " red" }"#));
    rig.settle(&[]);
    assert_eq!(rig.text(2), Some("B red"));
}

#[test]
fn a_failed_reload_keeps_the_last_good_version_and_is_tried_once_for_each_content() {
    let (mut rig, files) = Rig::with(&[]);
    let _owner = rig.load(texture(1), &[]);
    for (content, loads, text, warnings) in [
        ("broken", 2, "A", &["a.png: this is no picture"][..]),
        ("broken", 2, "A", &[]),
        ("broken too", 3, "A", &[]),
        ("mended", 4, "mended", &[]),
        ("broken", 5, "mended", &["a.png: this is no picture"]),
        ("panic", 6, "mended", &["it panicked"]),
        ("A", 7, "A", &[]),
    ] {
        files.insert("a.png", content);
        rig.settle(warnings);
        assert_eq!((rig.loads(), rig.text(1)), (loads, Some(text)), "{content}");
    }
}

#[test]
fn a_slip_in_a_file_costs_neither_its_guid_nor_its_dependencies() {
    let (mut rig, files) = Rig::with(&[]);
    let _owner = rig.load(material(11), &[]);
    files.insert("ab.mat.json", "{ oops");
    files.insert("a.png.meta.json", "");
    rig.settle(&["a.png.meta.json: the file is empty", "ab.mat.json: line 1, column 3"]);
    assert!(rig.assets.get(&material(11)).is_some() && rig.text(1) == Some("A"));
    assert_eq!(rig.assets.manifest().get(guid(11)).unwrap().path(), "ab.mat.json");
}

#[test]
fn a_reload_takes_new_dependencies_and_frees_old_ones() {
    let (mut rig, files) = Rig::with(&[]);
    let _owner = rig.load(material(11), &[]);
    files
        .insert("ab.mat.json", spelled(r#"{ "id": <11>, "textures": [<2>, <3>], "beside": "x" }"#));
    files.insert("x", "1");
    rig.settle(&[]);
    assert_eq!(([1, 2, 3].map(|it| rig.text(it)), rig.loads()), ([None, Some("B"), Some("C")], 3));
    files.insert("x", "2");
    rig.settle(&[]);
    assert_eq!(rig.assets.get(&material(11)).unwrap().0, b"2");
}

#[test]
fn an_asset_can_turn_up_move_and_vanish() {
    let (mut rig, files) = Rig::with(&[]);
    let _owner = rig.load(texture(9), &["no texture"]);
    let put = |path: &str, text| {
        files.insert(path, text);
        files.insert(format!("{path}.meta.json"), spelled(r#"{ "id": <9> }"#));
    };
    let remove = |path| ["", ".meta.json"].map(|end| files.remove(&format!("{path}{end}")));
    put("here.png", "here");
    rig.settle(&[]);
    assert_eq!(rig.text(9), Some("here"));
    remove("here.png");
    put("far/there.png", "there");
    rig.settle(&[]);
    remove("far/there.png");
    rig.settle(&["no texture in the project has the GUID <9>"]);
    assert_eq!(rig.text(9), Some("there"));
}

#[test]
fn a_change_during_a_load_is_not_missed() {
    let (mut rig, files) = Rig::with(&[("a.png", "slow")]);
    let _owner = rig.acquire(texture(1));
    assert_warnings(&rig.assets.poll(), &[]);
    files.insert("a.png", "newer");
    rig.settle(&[]);
    assert_eq!(rig.text(1), Some("newer"));
}

#[cfg(feature = "watch")]
#[test]
fn a_watched_folder_reloads_on_a_write_a_rename_and_a_moved_folder() {
    use std::fs;

    let (root, mut source) =
        folder(&[("art/a.png", "A"), ("art/a.png.meta.json", r#"{"id":<1>}"#)]);
    source.watch().unwrap();
    let mut rig = Rig::new(source, modoki_tasks::Pool::new());
    let _owner = rig.load(texture(1), &[]);
    let mut expect = |text: &str| {
        let has_come = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            // A slow machine may catch a step half done, and warn of that.
            let _ = rig.assets.poll();
            rig.text(1) == Some(text)
        });
        assert!(has_come, "{text}");
    };
    let at = |path: &str| root.path().join(path);
    fs::write(at("art/a.png"), "written").unwrap();
    expect("written");
    for text in ["replaced", "replaced again"] {
        write_atomically(at("art/a.png"), text.as_bytes()).unwrap();
        expect(text);
    }
    fs::rename(at("art"), at("美術 2")).unwrap();
    for text in ["moved", "still watched"] {
        fs::write(at("美術 2/a.png"), text).unwrap();
        expect(text);
    }
    assert_contains(FolderSource::new(at("none")).watch().unwrap_err(), "none: cannot watch it");
}

#[cfg(feature = "watch")]
#[test]
fn a_watched_folder_may_be_deleted_and_made_again_or_replaced() {
    use std::fs;
    use std::path::Path;

    let root = tempfile::TempDir::new().unwrap();
    let at = |path: &str| root.path().join(path);
    let fill = |folder: &Path, text: &str| {
        fs::create_dir_all(folder.join("art")).unwrap();
        fs::write(folder.join("art/a.png.meta.json"), format!(r#"{{"id":"{}"}}"#, guid(1)))
            .unwrap();
        fs::write(folder.join("art/a.png"), text).unwrap();
    };
    let assets = at("runtime/assets");
    fill(&assets, "first");
    let mut source = FolderSource::new(&assets);
    source.watch().unwrap();
    let mut rig = Rig::new(source, modoki_tasks::Pool::new());
    let _owner = rig.load(texture(1), &[]);
    let mut until = |what: &str, holds: &dyn Fn(&Rig) -> bool| {
        let has_come = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            let _ = rig.assets.poll();
            holds(&rig)
        });
        assert!(has_come, "{what}");
    };
    for way in ["made again at once", "made again later", "renamed over", "parent replaced"] {
        match way {
            "renamed over" => {
                fill(&at("next"), way);
                fs::rename(&assets, at("former")).unwrap();
                fs::rename(at("next"), &assets).unwrap();
            }
            "parent replaced" => {
                fill(&at("next/assets"), way);
                fs::rename(at("runtime"), at("former runtime")).unwrap();
                fs::rename(at("next"), at("runtime")).unwrap();
            }
            _ => {
                fs::remove_dir_all(&assets).unwrap();
                if way == "made again later" {
                    until("gone", &|rig| rig.assets.manifest().entries().is_empty());
                }
                fill(&assets, way);
            }
        }
        until(way, &|rig| rig.text(1) == Some(way));
        // The first edit might still be caught by the scan that follows the swap.
        for text in ["edited", "edited again"] {
            fs::write(assets.join("art/a.png"), text).unwrap();
            until(way, &|rig| rig.text(1) == Some(text));
        }
    }
}
