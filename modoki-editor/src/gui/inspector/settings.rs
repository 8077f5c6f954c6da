//! The Inspector of the project's config.

use egui::{Button, Ui};
use lucide_icons::Icon;
use modoki::__private::Orientation;
use modoki::ecs::{AssetKind, AssetRef, FieldInfo, FieldType, FieldValue, Record, Value};
use modoki::input::Bindings;
use modoki::model::{Settings3D, ToneMapping};
use modoki::{CursorGrab, WindowSettings};

use super::form::{Form, note, padded};
use super::section::{Section, Writing};
use super::{Tools, layers};
use crate::command::Command;
use crate::gui::{Desk, theme};

/// The config as it was when it was last read.
pub(super) struct Settings {
    plain: Vec<(Icon, Section)>,
    buttons: Section,
    axes: Section,
    layers: Section,
}

#[derive(FieldValue, Default)]
struct App {
    /// The window's title.
    app_name: String,
    /// What the player's prefs are kept under, in a project with no code. A phone app needs one,
    /// such as com.example.mygame.
    app_id: String,
}

#[derive(FieldValue, Default)]
struct Window {
    /// In logical pixels.
    #[field(range = 1..)]
    width: u32,
    /// In logical pixels.
    #[field(range = 1..)]
    height: u32,
    /// Whether it covers its monitor, without a border.
    fullscreen: bool,
    /// Whether frames wait for the display.
    vsync: bool,
    /// Confined keeps the cursor in the window. Locked also holds and hides it.
    cursor_grab: CursorGrab,
}

#[derive(FieldValue, Default)]
struct Content {
    /// The game starts with the first that is included, or else with the scene named `main`.
    /// A build has those that are included and all that they lead to; with none, every scene.
    scenes: Vec<ListedScene>,
    /// What a build has beyond that, for the game's code to look up: paths, folders or GUIDs.
    assets: Vec<String>,
    /// The GUIDs of assets that the game's code makes, so that a build needs no file for them.
    made_in_code: Vec<String>,
}

#[derive(FieldValue, Default)]
struct Phones {
    /// Which way up a phone shows the game.
    orientation: Orientation,
}

#[derive(FieldValue)]
struct ListedScene {
    /// The scene.
    guid: AssetRef<SceneFile>,
    /// Whether a build has it. If not, it stays out whatever names it.
    include: bool,
}

impl Default for ListedScene {
    fn default() -> Self {
        Self { guid: AssetRef::NONE, include: true }
    }
}

struct SceneFile;

impl AssetKind for SceneFile {
    const NAME: &str = "scene";
}

#[derive(FieldValue, Default)]
struct Rendering {
    /// The most frames a second. 0 is no limit.
    #[field(range = 0..)]
    target_fps: u32,
}

#[derive(FieldValue, Default)]
struct Rendering3D {
    /// The curve from the scene's light to the screen.
    tone_mapping: ToneMapping,
    /// Multiplies the light before the curve.
    #[field(range = 0.0..)]
    exposure: f64,
    /// Whether any light may cast shadows.
    shadows: bool,
    /// Whether edges are smoothed.
    antialias: bool,
}

#[derive(FieldValue, Default)]
struct Input {
    /// How far a stick must move before it counts.
    #[field(range = 0.0..=0.95)]
    dead_zone: f64,
}

impl Settings {
    pub(super) fn of(config: &Record) -> Self {
        let WindowSettings { width, height, fullscreen, vsync, cursor_grab, .. } =
            WindowSettings::default();
        let Settings3D { tone_mapping, exposure, shadows, antialias, .. } = Settings3D::default();
        let window = Window { width, height, fullscreen, vsync, cursor_grab };
        let three = Rendering3D { tone_mapping, exposure, shadows, antialias };
        let mut bindings = Bindings::default();
        let input = Input { dead_zone: bindings.dead_zone() };
        config.get("input").into_iter().for_each(|it| _ = bindings.apply_config(it));
        let bound = |title, path: &'static [&'static str], spell: fn(&Value) -> String| {
            let mut section = Section::new(title, path, FieldType::Any, config);
            let all = bindings.to_value();
            let all =
                all.get(path[1]).and_then(Value::as_record).into_iter().flat_map(Record::iter);
            section.values = all.map(|(name, it)| (name.to_owned(), spell(it))).collect();
            section
        };
        Self {
            plain: vec![
                (Icon::Gamepad2, Section::of("Game", &["app"], &App::default(), config)),
                (Icon::Film, Section::of("Content", &["content"], &Content::default(), config)),
                (
                    Icon::Smartphone,
                    Section::of("Phones", &["capacitor"], &Phones::default(), config),
                ),
                (Icon::Frame, Section::of("Window", &["window"], &window, config)),
                (
                    Icon::Image,
                    Section::of("Rendering", &["rendering"], &Rendering { target_fps: 60 }, config),
                ),
                (Icon::Box, Section::of("3D", &["rendering", "three"], &three, config)),
                (Icon::Gamepad2, Section::of("Input", &["input"], &input, config)),
            ],
            buttons: bound("Buttons", &["input", "buttons"], spell_controls),
            axes: bound("Axes", &["input", "axes"], spell_sources),
            layers: Section::of("Physics layers", &["physics"], &layers::Layers::default(), config),
        }
    }
}

impl Tools {
    pub(super) fn settings(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, all: &mut Settings) {
        let write = |section: &Section, fields| {
            Ok(Command::ProjectSettings { settings: section.patch(fields) })
        };
        let writing = Writing::AtTheEnd;
        for (icon, section) in &mut all.plain {
            self.section(
                ui,
                desk,
                (*icon, section, writing),
                |form, ui, of, it| form.fields(ui, of, it),
                write,
            );
        }
        let hint = "Controls, as in KeyW, MouseLeft, PadSouth. Removing a built-in name resets it.";
        self.section(
            ui,
            desk,
            (Icon::MousePointerClick, &mut all.buttons, writing),
            |form, ui, _, it| bindings(form, ui, it, "Add a button", hint),
            |section, fields| write(section, read_each(fields, |_, text| Ok(read_controls(text)))?),
        );
        let hint = "Controls with their weights, as in KeyA -1, KeyD 1, PadLeftX 1.";
        self.section(
            ui,
            desk,
            (Icon::Move3d, &mut all.axes, writing),
            |form, ui, _, it| bindings(form, ui, it, "Add an axis", hint),
            |section, fields| {
                write(
                    section,
                    read_each(fields, |name, text| read_sources(text, section.written.get(name)))?,
                )
            },
        );
        self.section(
            ui,
            desk,
            (Icon::Atom, &mut all.layers, writing),
            |form, ui, _, it| layers::rows(form, ui, it),
            write,
        );
    }
}

/// Each name, with its controls as one line of text.
fn bindings(form: &mut Form<'_>, ui: &mut Ui, values: &Record, adding: &str, hint: &str) {
    form.entries(ui, &FieldType::Text, values, &FieldInfo::new("", FieldType::Text, Value::Null));
    if padded(ui, |ui| ui.add(Button::new(adding))).clicked() {
        form.add_entry(values, "".into());
    }
    note(ui, hint, theme::FAINT);
}

fn read_each(
    mut fields: Record,
    read: impl Fn(&str, &str) -> Result<Value, String>,
) -> Result<Record, String> {
    for (name, value) in fields.iter_mut() {
        if let Value::Text(text) = value {
            *value = read(name, text)?;
        }
    }
    Ok(fields)
}

fn spell_controls(controls: &Value) -> String {
    let names = controls.as_list().unwrap_or_default().iter().filter_map(Value::as_str);
    names.collect::<Vec<_>>().join(", ")
}

fn read_controls(text: &str) -> Value {
    Value::List(text.split([',', ' ']).filter(|it| !it.is_empty()).map(Value::from).collect())
}

fn spell_sources(sources: &Value) -> String {
    let all = sources.as_record().into_iter().flat_map(Record::iter);
    let spell =
        |(name, weight): (&str, &Value)| format!("{name} {}", weight.as_f64().unwrap_or(1.0));
    all.map(spell).collect::<Vec<_>>().join(", ")
}

/// Objects are merged, so the sources that were `written` and are gone get null.
fn read_sources(text: &str, written: Option<&Value>) -> Result<Value, String> {
    let old = written.and_then(Value::as_record).into_iter().flat_map(Record::iter);
    let mut sources: Record = old.map(|(name, _)| (name.to_owned(), Value::Null)).collect();
    for source in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        let (name, weight) = source.split_once(' ').unwrap_or((source, "1"));
        let weight = weight.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let weight = weight.ok_or_else(|| format!("`{source}` is not a control and a number"))?;
        sources.insert(name.to_owned(), weight);
    }
    Ok(sources.into())
}
