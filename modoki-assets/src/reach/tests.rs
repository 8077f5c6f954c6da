use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::MemorySource;
use crate::manifest::take_lookups;

fn guid(name: &str) -> Guid {
    Guid::derive(name)
}

/// The stand-in of a file that stores no GUID.
fn of(path: &str) -> Guid {
    guid(&format!("path:{path}"))
}

fn start(files: &[(&str, &[u8])], content: &Content) -> Reach {
    let source = MemorySource::from_iter(files.iter().map(|(path, it)| (*path, it.to_vec())));
    let manifest = Manifest::scan(&source);
    Reach::new(Arc::new(source), Arc::new(manifest), content)
}

fn left_out(reach: &mut Reach) -> Vec<String> {
    let manifest = Arc::clone(&reach.manifest);
    let files = manifest.entries().iter().filter(|it| it.kind() != EntryKind::Sprite);
    files.filter(|it| !reach.includes(it)).map(|it| it.path().to_owned()).collect()
}

fn scenes(included: &[&str], excluded: &[&str]) -> Content {
    let [included, excluded] =
        [included, excluded].map(|it| it.iter().map(|&it| it.into()).collect());
    Content { included, excluded, ..Content::default() }
}

#[test]
fn guids_are_followed_wherever_they_stand() {
    let scene = serde_json::json!({ "entities": [{ "traits": { "Own": {
        "data": of("waves.json").to_string().to_uppercase(),
        "text": format!("[{{\"clip\":\"{}\"}}]", of("hum.wav")),
        "whole": guid(&format!("sprite:{}", of("whole.png"))).to_string(),
        "byKey": { guid("slice").to_string(): 1 },
    } } }] });
    let sheet = format!(
        r#"{{ "normals": "{}", "imported": {{ "a": {{ "id": "{}" }} }},
            "sprites": [{{ "guid": "{}", "rect": {{ "w": 1, "h": 1 }} }}] }}"#,
        of("normals.png"),
        of("product.mat.json"),
        guid("slice")
    );
    let (scene, map) = (scene.to_string(), format!("x,y,{}\n", of("tile.png")));
    let files: [(_, &[u8]); _] = [
        ("scenes/main.json", scene.as_bytes()),
        ("waves.json", br#"[ "maps/one.csv", /* a comment */ ]"#),
        ("maps/one.csv", map.as_bytes()),
        ("sheet.png.meta.json", sheet.as_bytes()),
        ("product.mat.json", b"{}"),
    ];
    let plain = ["hum.wav", "whole.png", "sheet.png", "normals.png", "tile.png", "a.ttf", "no.png"];
    let files = [&files[..], &plain.map(|path| (path, &b""[..]))].concat();
    let mut reach = start(&files, &Content::default());
    assert_eq!(left_out(&mut reach), ["no.png", "product.mat.json"]);
    assert_eq!(reach.faults(), []);
}

#[test]
fn a_scene_comes_by_its_name_unless_that_is_a_label_or_it_is_excluded() {
    let title = br#"{ "entities": [{ "name": "Secret", "traits": { "UIAction": {
        "bindings": "[{\"params\":{\"payload\":\"Cave\"}}]", "other": "scenes/debug.json" } } }] }"#;
    let mut files = vec![("scenes/title.json", &title[..])];
    files.extend(
        ["scenes/cave.json", "scenes/secret.json", "scenes/debug.json"].map(|it| (it, &b"{}"[..])),
    );
    let mut reach = start(&files, &scenes(&["title"], &["debug"]));
    assert_eq!(left_out(&mut reach), ["scenes/debug.json", "scenes/secret.json"]);
    assert!(matches!(reach.faults(), [Fault::NamesExcluded(_, it)] if it == "scenes/debug.json"));
    assert_eq!(left_out(&mut start(&files, &scenes(&[], &["debug"]))), ["scenes/debug.json"]);
}

#[test]
fn listed_assets_bring_what_their_loaders_read_beside_them() {
    let json = b"{\"images\":[{\"uri\":\"skin%201.png\"},{\"uri\":\"data:,\"}]}\0";
    let glb =
        [b"glTF\x02\0\0\0\0\0\0\0", &(json.len() as u32).to_le_bytes()[..], b"JSON", json, b"rest"];
    let glb = glb.concat();
    let mut files: Vec<(_, &[u8])> = vec![
        ("models/a.glb", &glb),
        ("b/b.gltf", br#"{ "buffers": [{ "uri": "./data/b.bin" }] }"#),
        ("fx/glow.shader.json", b"{}"),
        ("fx/wave.shader.json", br#"{ "source": "lib/w.wgsl" }"#),
        ("fx2/other.json", b"{}"),
    ];
    let plain = ["models/skin 1.png", "b/data/b.bin", "fx/glow.wgsl", "fx/lib/w.wgsl", "ui/x.png"];
    files.extend(plain.map(|path| (path, &b""[..])));
    let by_guid = of("b/b.gltf").to_string();
    let assets =
        ["models/a.glb", &by_guid, "fx/glow.shader.json", "fx/wave.shader.json", "/assets/UI"];
    let mut reach =
        start(&files, &Content { assets: assets.map(Into::into).into(), ..Content::default() });
    assert_eq!(left_out(&mut reach), ["fx2/other.json"]);
    assert_eq!(reach.faults(), []);
}

#[test]
fn what_is_named_and_missing_is_a_fault() {
    let material =
        format!(r#"{{ "texture": "{}", "normalTexture": "{}" }}"#, guid("lost"), guid("made"));
    let files: [(_, &[u8]); _] = [
        ("a.gltf", br#"{ "buffers": [{ "uri": "A.bin" }, { "uri": "../b.bin" }] }"#),
        ("a.bin", b""),
        ("m.mat.json", material.as_bytes()),
        ("s.shader.json", b"{}"),
    ];
    let assets = vec!["assets".into(), "a.glft".into()];
    let content = Content { assets, made_in_code: vec![guid("made")], ..scenes(&["gone"], &[]) };
    let mut reach = start(&files, &content);
    reach.finish();
    let expected = [
        "`content.scenes`: no scene in the project is named `gone`",
        "`a.glft` is no asset, and no folder with assets; did you mean `a.gltf`?",
        "a.gltf: `A.bin` differs in case from a.bin",
        "a.gltf: `../b.bin` is not inside",
        &format!("m.mat.json: no asset has the GUID {}", guid("lost")),
        "s.shader.json: `s.wgsl` is not among the assets",
    ];
    assert_eq!(reach.faults().len(), expected.len(), "{:#?}", reach.faults());
    for (fault, part) in reach.faults().iter().zip(expected) {
        assert!(format!("{fault:?}").contains(part), "{fault:?}");
    }
}

#[test]
fn a_question_reads_only_the_files_that_the_game_has_used() {
    struct Counted(MemorySource, AtomicUsize);
    impl AssetSource for Counted {
        fn list(&self) -> Vec<Result<String, FileError>> {
            self.0.list()
        }

        fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
            self.1.fetch_add(1, Ordering::Relaxed);
            self.0.read(path)
        }
    }
    let files = [("scenes/a.json", "{}"), ("scenes/z.json", r#"{ "x": "x.png" }"#), ("x.png", "")];
    let source = Arc::new(Counted(MemorySource::from_iter(files), AtomicUsize::new(0)));
    let manifest = Arc::new(Manifest::scan(&source.0));
    let mut reach = Reach::new(source.clone(), Arc::clone(&manifest), &Content::default());
    assert!(reach.includes(manifest.find(EntryKind::Scene, "z").unwrap()));
    assert_eq!(source.1.load(Ordering::Relaxed), 0);
    assert!(reach.includes(manifest.at("x.png").unwrap()));
    assert_eq!(source.1.load(Ordering::Relaxed), 1);

    reach.finish();
    manifest.at("x.png").unwrap();
    assert_eq!(take_lookups(&manifest), [of("scenes/z.json"), of("x.png")]);
    assert_eq!(take_lookups(&manifest), []);
}
