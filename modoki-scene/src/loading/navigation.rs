use std::borrow::Cow;
use std::collections::VecDeque;
use std::error::Error;
use std::fmt;

use modoki_ecs::{Guid, Res, ResMut, SystemOutput, SystemResult, World};
use modoki_frame::__private::catch;
use modoki_frame::{Action, ActionSpec, Manager, ManagerSpec, Scope};

/// How many scenes [`Scenes::back`] can return through.
const HISTORY: usize = 50;

/// Goes from scene to scene: the manager `engine.navigation`, as a resource. A scene is given by
/// its name, its path or its GUID.
///
/// A load that is asked for in one tick is in place before the next, which waits for it while
/// frames go on. A later request replaces an earlier one. If the load fails, there is a warning,
/// and the running scene and the history stay as they were.
///
/// | action or read source | as |
/// |---|---|
/// | `engine.loadScene`, `engine.preloadScene`, with the scene as payload | [`load`](Self::load), [`preload`](Self::preload) |
/// | `engine.navigateBack`, `canGoBack` | [`back`](Self::back), [`can_go_back`](Self::can_go_back) |
/// | `engine.reload` | [`reload`](Self::reload) |
#[derive(Default)]
pub struct Scenes {
    pub(super) request: Option<Request>,
    /// `Some(None)` asks for the preloaded scene to be let go.
    pub(super) preload: Option<Option<String>>,
    history: VecDeque<Guid>,
    before_swap: Hooks,
    after_swap: Hooks,
}

pub(super) enum Request {
    Go(String, Way),
    Reload,
    Cancel,
}

/// What a load does to the history.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Onward,
    Back,
    InPlace,
}

type Hook = Box<dyn FnMut(&mut World, &mut World) -> SystemResult + Send>;
type Hooks = Vec<(Cow<'static, str>, Hook)>;

impl Manager for Scenes {
    fn spec() -> ManagerSpec {
        let with_scene = |name| ActionSpec::new(name).with_payload::<String>();
        let load = |action: Res<Action>, mut scenes: ResMut<Self>| {
            action.payload_as().map(|scene: String| scenes.load(scene))
        };
        let preload = |action: Res<Action>, mut scenes: ResMut<Self>| {
            action.payload_as().map(|scene: String| scenes.preload(scene))
        };
        ManagerSpec::new("engine.navigation")
            .scope(Scope::App)
            .action(with_scene("engine.loadScene"), load)
            .action(with_scene("engine.preloadScene"), preload)
            .action("engine.navigateBack", |mut scenes: ResMut<Self>| scenes.back())
            .action("engine.reload", |mut scenes: ResMut<Self>| scenes.reload())
            .source("canGoBack", |world| world.resource().map(Self::can_go_back))
    }

    fn init(_: &mut World) -> Result<Self, Box<dyn Error>> {
        Ok(Self::default())
    }
}

/// Navigating.
impl Scenes {
    /// Goes to a scene, and remembers the present one. Going to the one that was remembered last
    /// counts as going back.
    pub fn load(&mut self, scene: impl fmt::Display) {
        self.request = Some(Request::Go(scene.to_string(), Way::Onward));
    }

    /// Goes to a scene, and leaves the history as it is.
    pub fn replace(&mut self, scene: impl fmt::Display) {
        self.request = Some(Request::Go(scene.to_string(), Way::InPlace));
    }

    /// Returns to the scene before this one, if there is one. It starts afresh.
    pub fn back(&mut self) {
        if let Some(previous) = self.history.back() {
            self.request = Some(Request::Go(previous.to_string(), Way::Back));
        }
    }

    /// Starts the present scene afresh.
    pub fn reload(&mut self) {
        self.request = Some(Request::Reload);
    }

    /// Whether [`back`](Self::back) has anywhere to go.
    pub fn can_go_back(&self) -> bool {
        !self.history.is_empty()
    }

    /// Reads a scene and its assets while ticks go on, as a loading screen needs. It follows
    /// [`preload_progress`](crate::SceneStatus::preload_progress), and calls
    /// [`load`](Self::load) at 1. They are held until that scene is in, or another is preloaded.
    pub fn preload(&mut self, scene: impl fmt::Display) {
        self.preload = Some(Some(scene.to_string()));
    }

    /// Gives up any load and preload, and frees what only they held.
    pub fn cancel(&mut self) {
        (self.request, self.preload) = (Some(Request::Cancel), Some(None));
    }

    /// Forgets the history.
    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    pub(super) fn note_move(&mut self, from: Option<Guid>, to: Option<Guid>, way: Way) {
        match (way, from) {
            (Way::InPlace, _) => {}
            (Way::Onward, _) if from == to => {}
            _ if self.history.back() == to.as_ref() => _ = self.history.pop_back(),
            (Way::Onward, Some(from)) => {
                self.history.drain(..(self.history.len() + 1).saturating_sub(HISTORY));
                self.history.push_back(from);
            }
            _ => {}
        }
    }
}

/// Hooks. They run in the order they were added, and one that fails only warns. The first scene
/// comes without a swap.
impl Scenes {
    /// Adds a hook, in place of any of this name, that gets the running world and the staged one
    /// just before each swap. The persistent entities are in the staged one by then.
    pub fn before_swap<Out: SystemOutput>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        mut hook: impl FnMut(&mut World, &mut World) -> Out + Send + 'static,
    ) {
        add(&mut self.before_swap, name.into(), Box::new(move |a, b| hook(a, b).into_result()));
    }

    /// Adds a listener, in place of any of this name, that gets the running world and the old
    /// entities just after each swap, before the new scene's managers start.
    pub fn on_swap<Out: SystemOutput>(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        mut hook: impl FnMut(&mut World, &mut World) -> Out + Send + 'static,
    ) {
        add(&mut self.after_swap, name.into(), Box::new(move |a, b| hook(a, b).into_result()));
    }

    /// Removes the hook and the listener of this name, and says whether there was either.
    pub fn remove_hook(&mut self, name: &str) -> bool {
        let lists = [&mut self.before_swap, &mut self.after_swap];
        lists.map(|hooks| hooks.extract_if(.., |(own, _)| own == name).count()) != [0, 0]
    }

    pub(super) fn run_before_swap(world: &mut World, staged: &mut World) {
        run(world, staged, |scenes| &mut scenes.before_swap);
    }

    pub(super) fn run_after_swap(world: &mut World, old: &mut World) {
        run(world, old, |scenes| &mut scenes.after_swap);
    }
}

fn add(hooks: &mut Hooks, name: Cow<'static, str>, hook: Hook) {
    match hooks.iter_mut().find(|(own, _)| *own == name) {
        Some((_, present)) => *present = hook,
        None => hooks.push((name, hook)),
    }
}

/// Each hook is lent out alone, so that it can use the resource.
fn run(world: &mut World, other: &mut World, list: fn(&mut Scenes) -> &mut Hooks) {
    let names: Vec<_> = match world.resource_mut::<Scenes>() {
        Some(mut scenes) => list(&mut scenes).iter().map(|(name, _)| name.clone()).collect(),
        None => return,
    };
    let exchange = |world: &mut World, name: &str, hook: Hook| {
        let mut scenes = world.resource_mut::<Scenes>()?;
        let (_, slot) = list(&mut scenes).iter_mut().find(|(own, _)| own == name)?;
        Some(std::mem::replace(slot, hook))
    };
    for name in names {
        let Some(mut hook) = exchange(world, &name, Box::new(|_, _| Ok(()))) else { continue };
        let outcome = catch(|| hook(world, other).map_err(|error| error.to_string()));
        if let Err(cause) = outcome.and_then(|it| it) {
            world.warn(format!("swap hook `{name}` failed: {cause}"));
        }
        exchange(world, &name, hook);
    }
}

impl fmt::Debug for Scenes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenes").field("history", &self.history).finish_non_exhaustive()
    }
}
