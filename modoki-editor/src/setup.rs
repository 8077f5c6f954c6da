//! What a game adds to its editor.

use std::fmt;

use modoki::Game;
use modoki::ecs::{FieldType, FieldValue, Record, Value, ValueError};

/// A game, and what it adds to its editor. [`run`](crate::run) opens it.
#[derive(Clone, Default)]
#[must_use = "pass it to `modoki_editor::run`"]
pub struct GameEditor {
    /// `None` for the stock program.
    pub(crate) game: Option<Game>,
    pub(crate) templates: Vec<Template>,
    pub(crate) asset_types: Vec<AssetType>,
    #[cfg(feature = "gui")]
    pub(crate) panels: Vec<std::rc::Rc<dyn Fn() -> Box<dyn crate::gui::Panel>>>,
}

/// An entry of the Create menu.
#[derive(Clone, Debug)]
pub struct Template {
    /// What `create-entity` knows it by.
    pub kind: String,
    /// The submenu that it is in, if any.
    pub menu: String,
    /// What the menu shows, and the entity is called.
    pub name: String,
    /// As `traits` is in a file.
    pub components: Record,
}

/// A kind of JSON asset that the editor can make, check and show in the Inspector.
#[derive(Clone, Debug)]
pub struct AssetType {
    /// Such as `material`.
    pub name: &'static str,
    /// Such as `.mat.json`.
    pub ending: &'static str,
    /// Its shape, which is a record.
    pub field_type: FieldType,
    /// What a new file holds, beside its GUID.
    pub fresh: Record,
    check: fn(&Value) -> Result<(), ValueError>,
}

impl GameEditor {
    /// The editor of `game`, with nothing added.
    pub fn new(game: Game) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    /// Adds an entry to the Create menu. `path` is its name, after that of a submenu if it has one,
    /// as in `Enemies/Bat`. `components` is spelled as `traits` is in a file.
    pub fn template(mut self, path: &str, components: Record) -> Self {
        let (menu, name) = path.rsplit_once('/').unwrap_or(("", path));
        self.templates.push(Template::new(name, menu, name, components));
        self
    }

    /// Adds a kind of asset: files whose names end with `ending`, such as `.level.json`, and that
    /// hold a `T`, which is a struct. The Assets panel can make them, and the Inspector edit them.
    pub fn asset_type<T: FieldValue + Default>(
        mut self,
        name: &'static str,
        ending: &'static str,
    ) -> Self {
        self.asset_types.push(AssetType::of::<T>(name, ending));
        self
    }

    /// Adds a panel. `make` is called again if the GPU is lost. Outside the stability promise.
    #[cfg(feature = "unstable-egui")]
    pub fn panel<P: crate::gui::Panel + 'static>(mut self, make: impl Fn() -> P + 'static) -> Self {
        self.panels.push(std::rc::Rc::new(move || Box::new(make())));
        self
    }
}

impl From<Game> for GameEditor {
    fn from(game: Game) -> Self {
        Self::new(game)
    }
}

impl Template {
    pub(crate) fn new(kind: &str, menu: &str, name: &str, components: Record) -> Self {
        Self { kind: kind.to_owned(), menu: menu.to_owned(), name: name.to_owned(), components }
    }
}

impl AssetType {
    pub(crate) fn of<T: FieldValue + Default>(name: &'static str, ending: &'static str) -> Self {
        let fresh = T::default().to_value().as_record().cloned().unwrap_or_default();
        let check = |value: &Value| T::from_value(value).map(drop);
        Self { name, ending, field_type: T::field_type(), fresh, check }
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), ValueError> {
        (self.check)(value)
    }
}

impl fmt::Debug for GameEditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameEditor").field("game", &self.game).finish_non_exhaustive()
    }
}
