use modoki_ecs::{FieldValue, Hierarchy, ResMut};
use modoki_store::Store;

/// The state of the built-in store, which is named `game`. Take `ResMut<Store<GameState>>`.
#[derive(FieldValue, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameState {
    /// Which screen the game says it shows. It starts as `home`.
    pub screen: String,
    /// Which phase the game says it is in. It starts as `home`.
    pub game_phase: String,
    /// How many entities there are.
    #[field(read_only)]
    pub entity_count: usize,
    /// Frames in the last second. It stays 0 without a clock.
    #[field(read_only, runtime_only)]
    pub fps: u32,
    /// The graphics adapter and its back end. It stays empty while nothing is drawn.
    #[field(read_only, runtime_only, former = "threeBackend", former = "pixiBackend")]
    pub renderer: String,
    /// Whether text can be drawn.
    #[field(read_only, runtime_only)]
    pub font_status: FontStatus,
}

/// Whether text can be drawn.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontStatus {
    /// The app has no fonts, as in a build without the `2d` feature.
    #[default]
    Absent,
    /// The built-in font and all of the project's are loaded.
    Ready,
    /// One of the project's fonts is broken. Text is drawn with the others.
    Failed,
}

impl Default for GameState {
    fn default() -> Self {
        Self {
            screen: "home".into(),
            game_phase: "home".into(),
            entity_count: 0,
            fps: 0,
            renderer: String::new(),
            font_status: FontStatus::default(),
        }
    }
}

pub(crate) fn count_entities(mut store: ResMut<Store<GameState>>, hierarchy: &Hierarchy) {
    if store.entity_count != hierarchy.entity_count() {
        store.entity_count = hierarchy.entity_count();
    }
}
