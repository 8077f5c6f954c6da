//! All that can be asked about the editor. The doc comments are the API's descriptions too.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::Level;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase", deny_unknown_fields)]
pub(super) enum Query {
    /// Says which editor this is, and which project it has open.
    Identity,
    /// Lists every route, with the JSON Schema of its parameters.
    Routes,
    /// Gives the open scene, the play state, the selection, the view and what undo would do.
    EditorState,
    /// Lists the entities that are shown, with their components' values if any filter is given.
    SceneState(SceneQuery),
    /// Gives entities' rectangles in the game's viewport, in logical pixels.
    LayoutBounds(LayoutQuery),
    /// Gives the last events of the running game.
    Journal {
        /// Only events of this type.
        #[serde(rename = "type")]
        kind: Option<String>,
        /// Only the first events after this sequence number.
        since: Option<u64>,
        /// The default is 100.
        limit: Option<usize>,
    },
    /// Gives the last messages of the editor, the game and the compiler.
    ConsoleLogs {
        /// Only those that are this bad or worse.
        level: Option<Level>,
        /// Only the first messages after this sequence number.
        since: Option<u64>,
        /// The default is 100.
        limit: Option<usize>,
    },
    /// Gives the time that each system takes in a frame.
    Profile,
    /// Describes the components and their fields, and lists what `create-entity` can make.
    TraitSchema {
        /// Only this component.
        #[serde(alias = "trait")]
        name: Option<String>,
    },
    /// Lists the game's actions, named values, input names, systems and managers.
    GameIntrospect,
    /// Describes the types of JSON asset that can be made and written.
    AssetSchema {
        #[serde(rename = "type")]
        kind: Option<String>,
    },
    /// Draws the scene, as a PNG.
    RenderScene(PictureQuery),
    /// Says how far the running build has come, or how the last one ended.
    BuildStatus,
    /// Lists the project's scenes.
    Scenes,
    /// Checks a scene's or a prefab's file. The default is the open one as it is now.
    ValidateScene { path: Option<String> },
    /// Lists the project's assets, with their GUIDs.
    ScanAssets {
        /// Only those of this type, such as `prefab`.
        #[serde(rename = "type")]
        kind: Option<String>,
        /// Only those whose path contains this, in any case.
        name: Option<String>,
    },
    /// Lists the types of asset that `reimport` converts.
    ReimportTypes,
    /// Lists the assets that no file names. Code may still look them up by path.
    UnusedAssets,
    /// Lists the files that name an asset.
    AssetUsers { path: String },
    /// Gives an asset's sidecar.
    ReadMeta { path: String },
    /// Gives a file's content, in base64 unless it is UTF-8.
    ReadFile { path: String },
    /// Says whether a file or a folder is there.
    Exists { path: String },
    /// Gives the project's config.
    ProjectSettings,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SceneQuery {
    pub(super) id: Option<u32>,
    pub(super) guid: Option<String>,
    /// A part of the name, in any case.
    pub(super) name: Option<String>,
    /// Such as `Transform.y > 2`. The operators are = != > >= < <= and ~ for "contains".
    #[serde(rename = "where")]
    pub(super) condition: Option<String>,
    /// Shows the values of this component only.
    #[serde(rename = "trait")]
    pub(super) component: Option<String>,
    /// Shows the fields that have their defaults too.
    pub(super) full: bool,
    /// Adds the world pose.
    pub(super) world: bool,
    /// Adds the rectangle in the game's viewport.
    pub(super) bounds: bool,
    /// Has no effect: resources are always listed.
    pub(super) resources: bool,
    /// Has no effect but a warning: contacts are not listed.
    pub(super) contacts: bool,
    /// Significant digits. The default is 9, and 0 is exact.
    pub(super) precision: Option<u8>,
    /// The default is 200.
    pub(super) limit: Option<usize>,
    /// How many matches to leave out at the start.
    pub(super) offset: usize,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LayoutQuery {
    pub(super) guid: Option<String>,
    /// A part of the name, in any case.
    pub(super) name: Option<String>,
    /// The default is 200.
    pub(super) limit: Option<usize>,
    /// How many matches to leave out at the start.
    pub(super) offset: usize,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PictureQuery {
    /// In pixels, up to 4096. The default is that of the game's viewport.
    pub(super) width: Option<u32>,
    pub(super) height: Option<u32>,
    pub(super) camera: Eye,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Eye {
    /// All layers, as a player sees them.
    #[default]
    Game,
    /// The 3D layer from the scene view's camera, which `set-camera` and `focus-entity` move.
    Editor,
}
