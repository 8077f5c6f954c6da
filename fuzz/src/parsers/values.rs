//! Lenient JSON, recordings, and the small languages inside fields.

use std::cell::RefCell;
use std::io::Cursor;

use modoki_assets::{EntryKind, Manifest, MemorySource, parse_json};
use modoki_ecs::{Guid, Registry, Value};
use modoki_frame::App;
use modoki_input::{AxisSource, Control, Replay};
use modoki_paint::PathData;
use modoki_ui::{RenderableUi, UiBinding, UiElement};
use serde_json::json;

use crate::seeds::{self, Seeds, files, of_json};
use crate::stage;

pub fn json_seeds() -> Seeds {
    let config = String::from_utf8(files("project.config.json").remove(0)).unwrap();
    let lenient = format!("\u{feff}// é\r\n[{config}, /* \"🦊 */ \"\\\"\",]");
    let wide = lenient.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![config.into(), lenient.into(), wide]
}

/// What a strict parser reads, ours reads alike.
pub fn json(bytes: &[u8]) {
    let lenient = parse_json::<Value>("a.json", bytes).map_err(|error| error.to_string());
    if let Ok(strict) = serde_json::from_slice::<Value>(bytes) {
        assert_eq!(lenient, Ok(strict));
        assert!(!modoki_scene::has_comments(bytes));
    }
    modoki_scene::repeated_key(bytes);
    // This looks for an `id` in the start of a file, with a scanner of its own.
    Manifest::scan(&MemorySource::from_iter([("a.mat.json", bytes)]));
}

/// They claim another engine, so that a replay goes on in spite of their hashes.
pub fn recording_seeds() -> Seeds {
    let mut seeds = Seeds::new();
    for file in files(".jsonl") {
        let text = String::from_utf8(file).unwrap();
        let mut lines =
            text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let mut head = lines.next().unwrap();
        head["engine"] = "another".into();
        for mut tick in lines.filter(|it| it.get("input").or(it.get("arrived")).is_some()) {
            tick["tick"] = 1.into();
            seeds.push(format!("{head}\n{tick}\n{{\"tick\":2}}\n{{\"end\":2}}\n").into());
        }
    }
    seeds
}

pub fn recording(bytes: &[u8]) {
    let Ok(replay) = Replay::open(Cursor::new(bytes.to_vec())) else { return };
    let mut app = stage::app_of(&[stage::UI], MemorySource::new());
    let field = UiElement::default().with_element_type(modoki_ui::ElementType::Input);
    let field = field.with_size(2000.0, 2000.0);
    app.world_mut().spawn((RenderableUi, field, UiBinding::input("name")));
    replay.prepare(&mut app);
    replay.attach(&mut app);
    (0..4).for_each(|_| app.step());
    _ = replay.finish().map_err(|error| error.to_string());
}

thread_local! {
    static REGISTRY: Registry = stage::registry();
    static APP: RefCell<App> = stage::app(MemorySource::new()).into();
}

/// An input is a list of a component, a path in it, and a value.
pub fn field_seeds() -> Seeds {
    let mut seeds = vec![json!(["UIElement", "backgroundColor", "#ff8000"])];
    for component in stage::registry().iter() {
        let fields = component.create().read_all();
        seeds.extend(fields.iter().map(|(field, value)| json!([component.name(), field, value])));
    }
    let files = [seeds::json_files(".scene.json"), seeds::json_files(".prefab.json")].concat();
    let all = files
        .iter()
        .flat_map(crate::mutation::nodes)
        .filter_map(|it| it.get("traits")?.as_object());
    for (component, fields) in all.flatten() {
        let lists = fields
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, it)| it.is_array() || it.is_object());
        seeds.extend(lists.map(|(field, value)| json!([component, field, value])));
    }
    of_json(seeds)
}

/// Colours, lengths, references, lists as text, and every other type of field.
pub fn fields(bytes: &[u8]) {
    let Ok((name, path, value)) = serde_json::from_slice::<(String, String, Value)>(bytes) else {
        return;
    };
    let Some(mut component) = REGISTRY.with(|it| it.find(&name).ok().map(|it| it.create())) else {
        return;
    };
    let before = component.read_all();
    if let Err(error) = component.write(&path, &value) {
        assert_eq!(component.read_all(), before, "refused, and yet changed: {error}");
    } else if let Ok(written) = component.read(&path) {
        component.write(&path, &written).expect("a field takes what it gives");
        assert_eq!(component.read(&path).unwrap().to_string(), written.to_string());
    }
}

pub fn template(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    APP.with_borrow_mut(|app| {
        let label = UiElement::default().with_text(text).with_width(90.0);
        let label = app.world_mut().spawn((RenderableUi, label, UiBinding::text()));
        stage::run(app, 1);
        app.world_mut().despawn(label);
    });
}

pub fn path_seeds() -> Seeds {
    let every_command =
        "M1 2L3,4H5V6C1 2 3 4 5 6S1 2 3 4Q1 2 3 4T5e1-.6A9 8 30 0 1 7 7Zm1 1a1 2 0 10 3 3z";
    [seeds::texts(&["data"]), vec![every_command.into()]].concat()
}

pub fn path(bytes: &[u8]) {
    if let Ok(Ok(path)) = str::from_utf8(bytes).map(str::parse::<PathData>) {
        assert!(path.to_string().parse::<PathData>() == Ok(path));
    }
}

pub fn name_seeds() -> Seeds {
    let mut seeds = seeds::texts(&["sprite", "prefab"]);
    seeds.truncate(4);
    seeds.extend(
        ["art/../%2Ea.png#left", "data:image/png;base64,aGk%3D", "KeyW", "PadLeftX"]
            .map(Into::into),
    );
    seeds
}

/// GUIDs, the paths and URLs of assets, and the names of controls.
pub fn names(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(guid) = text.parse::<Guid>() {
        assert!(guid.to_string().eq_ignore_ascii_case(text));
    }
    if let Ok(control) = text.parse::<Control>() {
        assert_eq!(control.to_string().parse(), Ok(control));
    }
    _ = text.parse::<AxisSource>().map_err(|error| error.to_string());
    let manifest = Manifest::scan(&MemorySource::from_iter([("art/a.png", ""), (text, "")]));
    _ = manifest.check("sprite", text).map_err(|error| error.to_string());
    _ = manifest.find(EntryKind::Texture, text).map_err(|error| error.to_string());
    _ = modoki_assets::__private::read_beside(
        concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/none/a").as_ref(),
        text,
    );
}
