//! `project.config.json`.

use std::path::Path;

use modoki_assets::__private::Content;
use modoki_assets::FileError;
use modoki_ecs::__private::nearest;
use modoki_ecs::{FieldValue, Guid, Value, ValueError};
use modoki_input::Bindings;

use crate::WindowSettings;
use crate::window_settings::LARGEST_SIDE;

/// The newest `formatVersion` that this release reads.
const FORMAT_VERSION: u32 = 1;

/// The settings that affect a running game. A wrong one warns, and keeps its default.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub(crate) id: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) window: WindowSettings,
    pub(crate) orientation: Orientation,
    pub(crate) content: Content,
    pub(crate) is_content_misread: bool,
    pub(crate) target_fps: u32,
    /// The most physical pixels to a logical one, in a browser.
    pub(crate) pixel_ratio_cap: f64,
    pub(crate) bindings: Bindings,
    #[cfg(feature = "3d")]
    pub(crate) settings_3d: modoki_model::Settings3D,
    #[cfg(any(feature = "physics2d", feature = "physics3d"))]
    pub(crate) physics_layers: modoki_physics::PhysicsLayers,
    pub(crate) warnings: Vec<String>,
}

/// Which way up a phone shows the game.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", expect(unreachable_pub, reason = "only builds read it"))]
pub enum Orientation {
    /// As the phone is held.
    #[default]
    Auto,
    /// Upright.
    Portrait,
    /// On either side.
    Landscape,
}

#[derive(FieldValue, Clone)]
struct ListedScene {
    guid: String,
    include: bool,
}

impl Default for ListedScene {
    fn default() -> Self {
        Self { guid: String::new(), include: true }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            id: None,
            name: None,
            window: WindowSettings::default(),
            orientation: Orientation::Auto,
            content: Content::default(),
            is_content_misread: false,
            target_fps: 60,
            pixel_ratio_cap: 2.0,
            bindings: Bindings::default(),
            #[cfg(feature = "3d")]
            settings_3d: Default::default(),
            #[cfg(any(feature = "physics2d", feature = "physics3d"))]
            physics_layers: Default::default(),
            warnings: Vec::new(),
        }
    }
}

impl Config {
    /// The GUID or name of the first included entry of `content.scenes`.
    pub(crate) fn start_scene(&self) -> Option<&str> {
        self.content.included.first().map(String::as_str)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::of(path, modoki_assets::read_json(path)?)
    }

    pub(crate) fn of(path: &Path, json: Value) -> Result<Self, FileError> {
        if json.as_record().is_none() {
            return Err(FileError::content(path, ValueError::new("an object", &json).to_string()));
        }
        let mut reader = Reader { path, json: &json, warnings: Vec::new() };
        if let Some(newer) = reader.get::<u32>("formatVersion").filter(|&it| it > FORMAT_VERSION) {
            let refusal = format!(
                "it has formatVersion {newer}, and this release reads up to {FORMAT_VERSION}; \
                 update Modoki"
            );
            return Err(FileError::content(path, refusal));
        }

        let mut config = Self::default();
        reader.set("app.appId", &mut config.id);
        reader.set("app.appName", &mut config.name);
        reader.read_window(&mut config.window);
        reader.set("capacitor.orientation", &mut config.orientation);
        let earlier_warnings = reader.warnings.len();
        reader.read_content(&mut config.content);
        config.is_content_misread = reader.warnings.len() > earlier_warnings;
        reader.set("rendering.targetFps", &mut config.target_fps);
        match reader.get("rendering.three.pixelRatioCap") {
            Some(cap @ 0.25..) => config.pixel_ratio_cap = cap,
            Some(cap) => {
                reader.warn(format!("`rendering.three.pixelRatioCap`: {cap} is below 0.25"))
            }
            None => {}
        }
        if let Some(input) = reader.find("input") {
            config.bindings.apply_config(input).into_iter().for_each(|it| reader.warn(it));
        }
        #[cfg(feature = "3d")]
        {
            let settings = &mut config.settings_3d;
            reader.set("rendering.three.toneMapping", &mut settings.tone_mapping);
            reader.set("rendering.three.exposure", &mut settings.exposure);
            reader.set("rendering.three.shadows", &mut settings.shadows);
            reader.set("rendering.three.antialias", &mut settings.antialias);
        }
        #[cfg(any(feature = "physics2d", feature = "physics3d"))]
        reader.read_layers(&mut config.physics_layers);
        config.warnings = reader.warnings;
        Ok(config)
    }
}

struct Reader<'a> {
    path: &'a Path,
    json: &'a Value,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    fn read_content(&mut self, content: &mut Content) {
        let listed: Vec<ListedScene> = self.get("content.scenes").unwrap_or_default();
        for ListedScene { guid, include } in listed {
            if include { &mut content.included } else { &mut content.excluded }.push(guid);
        }
        self.set("content.assets", &mut content.assets);
        for text in self.get::<Vec<String>>("content.madeInCode").unwrap_or_default() {
            match text.parse::<Guid>() {
                Ok(guid) => content.made_in_code.push(guid),
                Err(error) => self.warn(format!("`content.madeInCode`: `{text}`: {error}")),
            }
        }
    }

    fn read_window(&mut self, window: &mut WindowSettings) {
        for (key, side) in
            [("window.width", &mut window.width), ("window.height", &mut window.height)]
        {
            match self.get(key) {
                Some(pixels @ 1..=LARGEST_SIDE) => *side = pixels,
                Some(pixels) => {
                    self.warn(format!("`{key}`: {pixels} is not from 1 to {LARGEST_SIDE}"))
                }
                None => {}
            }
        }
        self.set("window.fullscreen", &mut window.fullscreen);
        self.set("window.vsync", &mut window.vsync);
        self.set("window.cursorGrab", &mut window.cursor_grab);
    }

    #[cfg(any(feature = "physics2d", feature = "physics3d"))]
    fn read_layers(&mut self, layers: &mut modoki_physics::PhysicsLayers) {
        match self.get::<Vec<String>>("physics.layers").map(modoki_physics::PhysicsLayers::new) {
            Some(Ok(named)) => *layers = named,
            Some(Err(error)) => self.warn(format!("`physics.layers`: {error}")),
            None => {}
        }
        let rows: Vec<u16> = self.get("physics.collisionMatrix").unwrap_or_default();
        *layers = std::mem::take(layers).with_matrix(&rows);
    }

    fn set<T: FieldValue>(&mut self, key: &str, setting: &mut T) {
        if let Some(value) = self.get(key) {
            *setting = value;
        }
    }

    fn get<T: FieldValue>(&mut self, key: &str) -> Option<T> {
        let value = self.find(key)?;
        T::from_value(value).map_err(|error| self.warn(format!("`{key}`: {error}"))).ok()
    }

    fn find(&mut self, key: &str) -> Option<&'a Value> {
        let mut value = self.json;
        for step in key.split('.') {
            let Some(section) = value.as_record() else {
                self.warn(format!("above `{key}`: {}", ValueError::new("an object", value)));
                return None;
            };
            // Configs hold keys for other tools, so only one that looks misspelled is reported.
            let Some(inner) = section.get(step) else {
                let typed = nearest(step, section.iter().map(|(key, _)| key))?;
                self.warn(format!("unknown key `{typed}`; did you mean `{step}`?"));
                return None;
            };
            value = inner;
        }
        Some(value)
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(format!("{}: {message}", self.path.display()));
    }
}
