use std::borrow::Cow;
use std::error::Error;

use modoki_ecs::{IntoSystem, SystemResult, Value, World};

use crate::ActionSpec;
use crate::action_spec::ActionConfig;
use crate::owned::Name;
use crate::source::Source;

/// Logic that answers to events and has no tick. While it is active, it is a resource, and its
/// actions and read sources exist. Each activation makes a new one, so no state leaks between them.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_frame::{App, CurrentScene, Manager, ManagerSpec, NamedValues};
///
/// struct Match {
///     turn: u32,
/// }
///
/// impl Manager for Match {
///     fn spec() -> ManagerSpec {
///         ManagerSpec::new("chess.match")
///             .in_scenes(["board"])
///             .action("chess.pass", |mut game: ResMut<Self>| game.turn += 1)
///             .source("turn", |world| world.resource::<Self>().map(|game| game.turn))
///     }
///
///     fn init(_: &mut World) -> Result<Self, Box<dyn std::error::Error>> {
///         Ok(Self { turn: 1 })
///     }
/// }
///
/// let mut app = App::new();
/// app.add_manager::<Match>().enter_scene(CurrentScene::new("scenes/board.scene.json"));
/// app.dispatch("chess.pass")?;
/// assert_eq!(app.world().value("turn"), Some(2.into()));
/// # Ok::<(), modoki_frame::ActionError>(())
/// ```
pub trait Manager: Send + Sized + 'static {
    /// Its name, its scope and what it owns.
    fn spec() -> ManagerSpec;

    /// Makes the manager when its scope begins. After an error or a panic it is reported, and
    /// stays inactive until its scope begins again.
    fn init(world: &mut World) -> Result<Self, Box<dyn Error>>;

    /// Tidies up when its scope ends, while the old scene still stands. Then it is dropped, and
    /// with it any [`Job`](crate::Job) that it holds.
    fn dispose(&mut self, world: &mut World) -> SystemResult {
        let _ = world;
        Ok(())
    }
}

/// How long a [`Manager`] lives. Scopes begin in this order, and end in the reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Scope {
    /// From when it is added until it is removed, even if the game that added it ends.
    App,
    /// From a game's first scene until the game ends.
    Game,
    /// For one scene. A reload makes a new one. This is the default.
    #[default]
    Scene,
}

/// What a [`Manager`] is called, how long it lives and what it owns.
#[must_use]
pub struct ManagerSpec {
    pub(crate) name: Name,
    pub(crate) scope: Scope,
    pub(crate) scenes: Vec<String>,
    pub(crate) actions: Vec<ActionConfig>,
    pub(crate) sources: Vec<(Name, Source)>,
}

impl ManagerSpec {
    /// A manager for every scene, that owns nothing. It replaces any other of this name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        let (scenes, actions, sources) = Default::default();
        Self { name: name.into(), scope: Scope::Scene, scenes, actions, sources }
    }

    /// Sets how long it lives.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Gives it scene scope, for the scenes that have one of these in their path, or as their GUID.
    pub fn in_scenes(self, scenes: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { scope: Scope::Scene, scenes: scenes.into_iter().map(Into::into).collect(), ..self }
    }

    /// Adds an action, as [`App::add_action`](crate::App::add_action) would.
    pub fn action<M>(mut self, spec: impl Into<ActionSpec>, handler: impl IntoSystem<M>) -> Self {
        self.actions.push(ActionConfig::new(spec.into(), handler));
        self
    }

    /// Adds a read source, as [`App::add_source`](crate::App::add_source) would.
    pub fn source<V: Into<Value>>(
        mut self,
        name: impl Into<Cow<'static, str>>,
        read: impl Fn(&World) -> V + Send + 'static,
    ) -> Self {
        self.sources.push((name.into(), Source::new(read)));
        self
    }
}

impl std::fmt::Debug for ManagerSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ManagerSpec").field("name", &self.name).finish_non_exhaustive()
    }
}
