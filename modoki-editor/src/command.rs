//! All that can be asked of the editor. The doc comments are the API's descriptions too.
#![expect(missing_docs, reason = "a variant's line covers the fields that have none")]

use modoki::ecs::{Guid, Record, Value};
use modoki::input::InputEvent;
use modoki_build::__private::Target;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::scene_view::{GizmoMode, GizmoSpace, OrbitChange, ViewMode};
use crate::which::Which;

type Object = serde_json::Map<String, serde_json::Value>;

/// One change. A `path` is relative to the project.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Command {
    /// Makes all of the ops, or none. The open scene changes in memory and any other in its file.
    SceneMutate {
        /// The scene's file. The default is the open scene.
        path: Option<String>,
        ops: Vec<Op>,
        /// Adds the scene, as it would be saved, to the reply.
        #[serde(default)]
        return_scene: bool,
    },
    /// Sets fields or removes components in the running game. Stopping forgets it.
    Tweak { ops: Vec<Op> },
    /// Adds an entity of a kind that `trait-schema` lists, and selects it.
    CreateEntity {
        spec: Spec,
        #[serde(alias = "parentId")]
        parent_guid: Option<Which>,
    },
    /// Copies entities with their subtrees, and selects the copies. The default is the selection.
    DuplicateEntity {
        #[serde(alias = "id")]
        guid: Option<Which>,
        #[serde(alias = "ids")]
        guids: Option<Vec<Which>>,
    },
    /// Removes entities with their subtrees. The default is the selection.
    DeleteEntities {
        #[serde(alias = "ids")]
        guids: Option<Vec<Which>>,
    },
    /// Moves entities in the hierarchy, and keeps their world poses. No parent makes them roots.
    ReparentEntity {
        #[serde(alias = "id")]
        guid: Option<Which>,
        #[serde(alias = "ids")]
        guids: Option<Vec<Which>>,
        #[serde(alias = "parentId")]
        parent_guid: Option<Which>,
        /// The sibling to go before. The default is to go last.
        before: Option<Which>,
        sort_order: Option<f64>,
        /// The editor folder that new roots go in. Empty is none.
        folder: Option<String>,
    },
    /// Gives entities as text for `paste-entities`, in any scene. The default is the selection.
    CopyEntities { guids: Option<Vec<Which>> },
    /// Adds what was copied, and selects it.
    PasteEntities { text: String, parent_guid: Option<Which> },

    /// Adds an instance of a prefab, and selects it.
    InstantiatePrefab {
        /// The prefab's path or GUID.
        path: String,
        parent_guid: Option<Which>,
        /// Overrides of its root, as in `{"Transform": {"x": 2}}`.
        #[serde(default)]
        #[schemars(with = "Object")]
        traits: Record,
    },
    /// Writes an entity and its subtree as a new prefab, and leaves an instance in its place.
    CreatePrefab { guid: Which, path: String },
    /// Turns an instance into plain entities.
    DetachPrefab { guid: Which },
    /// Drops the overrides of a member: of one field, of one component, or all.
    RevertOverrides {
        guid: Which,
        #[serde(rename = "trait")]
        component: Option<String>,
        field: Option<String>,
    },
    /// Writes the overrides of a member into its prefab: of one field, of one component, or all.
    ApplyOverrides {
        guid: Which,
        #[serde(rename = "trait")]
        component: Option<String>,
        field: Option<String>,
    },
    /// Opens a prefab alone, to edit it. The scene waits, with its unsaved work.
    OpenPrefab { path: String },
    /// Goes back from a prefab. It refuses unsaved work unless forced.
    ClosePrefab {
        #[serde(default)]
        force: bool,
    },

    /// Takes back the last change.
    Undo,
    /// Makes the last change that was undone again.
    Redo,
    /// Opens a scene. It refuses unsaved work unless forced.
    LoadScene {
        path: String,
        #[serde(default)]
        force: bool,
    },
    /// Starts a scene that has no file yet. It refuses unsaved work unless forced.
    NewScene {
        /// Whether it gets a 3D camera and lights, which is the default, or a 2D camera.
        mode: Option<ViewMode>,
        #[serde(default)]
        force: bool,
    },
    /// Saves all that is open. With a new path, the scene is saved there as a scene of its own.
    SaveAll { path: Option<String> },
    /// Settles the `conflicts` between unsaved work and a change to the file.
    ResolveConflict { keep: Keep },
    /// Brings back the unsaved work of an editor that was killed, or throws it away.
    Recover {
        #[serde(default)]
        discard: bool,
    },
    /// Ends the editor. It refuses unsaved work unless forced.
    Exit {
        #[serde(default)]
        force: bool,
    },

    /// Runs the game from the open scene, saved or not, or resumes it.
    Play {
        /// The seed of the random numbers, if this starts the game. The default is 1.
        seed: Option<u64>,
    },
    /// Holds the running game.
    Pause,
    /// Lets a paused game go on.
    Resume,
    /// Runs ticks at once and then pauses. It starts the game if need be.
    Step {
        /// From 1, which is the default, to 3600.
        ticks: Option<u32>,
        /// The seed of the random numbers, if this starts the game. The default is 1.
        seed: Option<u64>,
    },
    /// Ends the game, and shows the scene as it was.
    Stop,
    /// Sets how fast game time passes.
    SetTimescale { scale: f64 },
    /// Raises one of the actions that `game-introspect` lists.
    DispatchAction {
        name: String,
        #[serde(default)]
        #[schemars(with = "serde_json::Value")]
        payload: Value,
        #[serde(default)]
        #[schemars(with = "Object")]
        params: Record,
        target_guid: Option<Which>,
    },
    /// Empties the game's journal.
    ClearJournal,
    /// Empties the console.
    ClearConsole,

    /// Gives the game events as recordings spell them, such as `["key", "KeyW", true]`.
    Input {
        #[schemars(with = "Vec<Vec<serde_json::Value>>")]
        events: Vec<InputEvent>,
    },
    /// Presses a key, such as `Space` or `KeyW`, and lets go after some ticks.
    #[serde(rename = "input/key")]
    PressKey { key: String, ticks: Option<u32> },
    /// Presses one of the game's named buttons, and lets go after some ticks.
    #[serde(rename = "input/button")]
    PressButton { name: String, ticks: Option<u32> },
    /// Clicks an entity, or a place in the game's viewport.
    #[serde(rename = "input/tap")]
    Tap { entity: Option<Which>, x: Option<f64>, y: Option<f64> },
    /// Moves the mouse over an entity, or to a place in the game's viewport.
    #[serde(rename = "input/hover")]
    Hover { entity: Option<Which>, x: Option<f64>, y: Option<f64> },
    /// Drags with the left button, over some ticks.
    #[serde(rename = "input/drag")]
    Drag { from: Place, to: Place, ticks: Option<u32> },
    /// Turns the wheel by notches, right and up.
    #[serde(rename = "input/scroll")]
    Scroll {
        #[serde(default)]
        x: f64,
        #[serde(default)]
        y: f64,
    },
    /// Types text.
    #[serde(rename = "input/type")]
    TypeText { text: String },

    /// Selects entities, or one asset by its path.
    SetSelection {
        #[serde(default, alias = "ids")]
        guids: Vec<Which>,
        asset: Option<String>,
    },
    /// Turns the scene view to an entity. The default is the selection.
    FocusEntity {
        #[serde(alias = "id")]
        guid: Option<Which>,
    },
    /// Chooses the gizmo.
    SetGizmo { mode: Option<GizmoMode>, space: Option<GizmoSpace> },
    /// Shows the scene in 3D or in 2D.
    SetSceneViewMode { mode: ViewMode },
    /// Moves the scene view's 3D camera.
    SetCamera { orbit: OrbitChange },

    /// Writes a file, and makes its folders.
    WriteFile { path: String, content: String, encoding: Option<Encoding> },
    /// Makes a folder.
    CreateFolder { path: String },
    /// Moves or renames a file, with its sidecar, or a folder. It never overwrites.
    MoveFile { from: String, to: String },
    /// Moves a file, with its sidecar, or a folder to the project's trash.
    DeleteAsset { path: String },
    /// Copies an asset, and gives the copy a GUID of its own.
    DuplicateAsset {
        #[serde(alias = "path")]
        from: String,
        to: Option<String>,
    },
    /// Makes an asset of a type that `asset-schema` lists, with its defaults.
    CreateAsset {
        #[serde(rename = "type")]
        kind: String,
        path: String,
    },
    /// Sets top-level keys of a JSON asset, if the result is valid. Null removes a key.
    AssetWrite {
        path: String,
        #[schemars(with = "Object")]
        data: Record,
    },
    /// Sets keys of an asset's sidecar. Objects are merged, and null removes a key.
    WriteMeta {
        path: String,
        #[schemars(with = "Object")]
        meta: Record,
    },
    /// Adds a file to the assets. A glTF model gets its meshes, materials and prefab too.
    ImportFile {
        /// A file in the project or, with `content`, just a name.
        src_path: String,
        /// The file's bytes, in base64.
        content: Option<String>,
        /// The default is the assets folder.
        dest_folder: Option<String>,
    },
    /// Imports a model again. All GUIDs stay.
    Reimport { path: String },
    /// Lists the assets afresh, and writes down the GUIDs that they lack or share.
    RescanAssets,
    /// Cuts a texture into a grid of sprites. A cell that had a sprite keeps its GUID.
    SliceSheet {
        path: String,
        columns: u32,
        rows: u32,
        /// The width and height of a cell in pixels. By default the cells fill the image.
        cell_size: Option<[u32; 2]>,
    },
    /// Adds a looping clip to a flipbook, which is made if it is not there.
    MakeFlipbook {
        /// A `.spriteanim.json` file.
        path: String,
        clip: String,
        /// The GUIDs of sprites.
        #[schemars(with = "Vec<String>")]
        frames: Vec<Guid>,
        fps: Option<f64>,
    },
    /// Sets keys of the project's config. Objects are merged, and null removes a key.
    ProjectSettings {
        #[schemars(with = "Object")]
        settings: Record,
    },

    /// Starts to build the game for players, from the files as they are saved.
    Build(BuildOrder),
    /// Starts to scaffold the native project for `android` or `ios`, unless it is there.
    AddNativeTarget { platform: Platform },
    /// Ends the build that is running. The last output stays as it was.
    CancelBuild,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BuildOrder {
    pub platform: Platform,
    /// With cargo's dev profile, which builds sooner and runs slower.
    #[serde(default)]
    pub dev: bool,
    /// Features of the game's crate to turn on, with commas between them.
    #[serde(default)]
    pub features: String,
    #[serde(default)]
    pub no_default_features: bool,
    /// Builds even if there is unsaved work, which is then not in the build.
    #[serde(default)]
    pub force: bool,
}

/// What a game is built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    #[default]
    Desktop,
    Web,
    Android,
    Ios,
}

impl From<Platform> for Target {
    fn from(platform: Platform) -> Self {
        match platform {
            Platform::Desktop => Self::Desktop,
            Platform::Web => Self::Web,
            Platform::Android => Self::Android,
            Platform::Ios => Self::Ios,
        }
    }
}

/// One edit of a scene.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[serde(deny_unknown_fields)]
pub enum Op {
    /// Sets fields of a component, and adds the component if it is missing.
    SetTrait {
        entity: Which,
        #[serde(rename = "trait")]
        component: String,
        #[serde(default)]
        #[schemars(with = "Object")]
        fields: Record,
    },
    /// Takes a component off.
    RemoveTrait {
        entity: Which,
        #[serde(rename = "trait")]
        component: String,
    },
    /// Adds an entity, or an instance of a prefab. Later ops can name it.
    AddEntity {
        name: Option<String>,
        #[serde(alias = "parentGuid")]
        parent_id: Option<Which>,
        /// Components by name, as files spell them.
        #[serde(default)]
        #[schemars(with = "Object")]
        traits: Record,
        /// A prefab's GUID.
        #[schemars(with = "Option<String>")]
        prefab: Option<Guid>,
    },
    /// Removes an entity with its subtree.
    RemoveEntity { entity: Which },
}

impl Op {
    /// Sets fields of a component.
    pub fn set(entity: impl Into<Which>, component: &str, fields: Record) -> Self {
        Self::SetTrait { entity: entity.into(), component: component.to_owned(), fields }
    }
}

/// What to create.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// Such as `empty`, `cube`, `camera`, `light`, `2d` or `ui`.
    pub kind: String,
    pub name: Option<String>,
    /// Fields to lay over those of the kind.
    #[serde(default)]
    #[schemars(with = "Object")]
    pub traits: Record,
}

/// A place in the game's viewport, in logical pixels from its top left corner.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

/// Which side wins where both have changed the same thing. All other changes of both are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Keep {
    Mine,
    Theirs,
}

/// How a file's bytes are spelled as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    #[serde(alias = "utf-8")]
    Utf8,
    Base64,
}

/// What a command did.
#[derive(Clone, Debug, Default)]
pub struct Done {
    /// The entities that it added, in order.
    pub created: Vec<Guid>,
    /// How many entries of the scene, or files, it changed.
    pub changed: usize,
    pub warnings: Vec<String>,
    /// The file that it made or moved.
    pub path: Option<String>,
    /// Copied entities, or the scene that was asked for.
    pub text: Option<String>,
    /// It goes on in the background. See [`Editor::work`](crate::editor::Editor::work).
    pub work: Option<u64>,
}
