use std::any::type_name;
use std::time::Duration;

use modoki_ecs::__private::{did_you_mean, nearest, short_type_name};
use modoki_ecs::{Component, Entity, Value, World};
use modoki_frame::__private::{explain_missing, work_on_jobs};
use modoki_frame::{
    Action, App, Clock, Jobs, Journal, JournalEntry, NamedValues, StateHash, SystemClock, Time,
};
use modoki_input::{Bindings, Control, InputEvent};

use super::{HarnessBuilder, TestError, TestResult};
use crate::Game;
use crate::host::RecordingFile;
use crate::launch::Launched;

/// Real time after which waiting for jobs is given up.
const PATIENCE: Duration = Duration::from_secs(60);

/// A game in a test: its real project and scene, one tick at a time, with no window and no GPU.
///
/// A call fails if a system, an action, a command, a manager or a job fails during it.
///
/// ```
/// use modoki::prelude::*;
///
/// fn hop(input: Res<Input>, mut frogs: Query<&mut Transform>) {
///     if input.pressed("jump") {
///         frogs.iter_mut().for_each(|mut frog| frog.position.y += 1.0);
///     }
/// }
///
/// # fn main() -> TestResult {
/// let game = Game::new("frog").setup(|app| {
///     app.add_system(Priority::GAME, hop);
///     app.world_mut().spawn((Named::new("Frog"), Transform::default()));
/// });
/// let mut test = Harness::new(&game)?;
/// test.press("jump")?.step(10)?.press("Space")?;
/// assert_eq!(test.get::<Transform>("Frog")?.position.y, 2.0);
/// # Ok(())
/// # }
/// ```
pub struct Harness {
    launched: Launched,
    allows_failures: bool,
    recorder: Option<RecordingFile>,
}

/// Starting and playing.
impl Harness {
    pub(super) fn of(
        launched: Launched,
        allows_failures: bool,
        recorder: Option<RecordingFile>,
    ) -> TestResult<Self> {
        let mut harness = Self { launched, allows_failures, recorder };
        harness.check()?;
        Ok(harness)
    }

    /// Starts the game in its start scene, with seed 1 and no prefs.
    pub fn new(game: &Game) -> TestResult<Self> {
        Self::builder(game).start()
    }

    /// Starts it in some other way.
    pub fn builder(game: &Game) -> HarnessBuilder<'_> {
        HarnessBuilder::new(Some(game))
    }

    /// Runs this many ticks. It is an error to go on after the game has quit.
    pub fn step(&mut self, ticks: u64) -> TestResult<&mut Self> {
        for _ in 0..ticks {
            if self.app().has_quit() {
                return Err(TestError(format!("the game has quit, in tick {}", self.tick_count())));
            }
            self.app_mut().step();
            self.check()?;
        }
        Ok(self)
    }

    /// Runs ticks until `is_done` holds, and fails if it does not after `limit` of them.
    pub fn step_until(
        &mut self,
        limit: u64,
        mut is_done: impl FnMut(&Self) -> TestResult<bool>,
    ) -> TestResult<&mut Self> {
        for left in (0..=limit).rev() {
            if is_done(self)? {
                return Ok(self);
            }
            self.step(left.min(1))?;
        }
        Err(TestError(format!("the condition does not hold after {limit} ticks")))
    }

    /// Holds a button for one tick, and runs another with it let go. See [`hold`](Self::hold).
    pub fn press(&mut self, button: &str) -> TestResult<&mut Self> {
        self.hold(button)?.step(1)?.release(button)?;
        self.step(u64::from(!self.app().has_quit()))
    }

    /// Holds a named button, or else a key or another control, as in `"Space"` or `"MouseLeft"`.
    /// The next tick sees it.
    pub fn hold(&mut self, button: &str) -> TestResult<&mut Self> {
        Ok(self.input(self.button_event(button, true)?))
    }

    /// Lets go of it.
    pub fn release(&mut self, button: &str) -> TestResult<&mut Self> {
        Ok(self.input(self.button_event(button, false)?))
    }

    /// Pushes a named axis, until it is set again.
    pub fn set_axis(&mut self, axis: &str, value: f64) -> TestResult<&mut Self> {
        let bindings = self.world().resource::<Bindings>();
        let names = || bindings.into_iter().flat_map(Bindings::axis_names);
        if names().all(|name| name != axis) {
            return Err(TestError(format!(
                "unknown axis `{axis}`{}",
                did_you_mean(nearest(axis, names()))
            )));
        }
        Ok(self.input(InputEvent::axis(axis, value)))
    }

    /// Sends any event, such as text or a move of the mouse, as a window would.
    pub fn input(&mut self, event: InputEvent) -> &mut Self {
        self.launched.feed(event);
        self
    }

    /// Carries out an action now.
    pub fn dispatch(&mut self, action: impl Into<Action>) -> TestResult<&mut Self> {
        match self.app_mut().dispatch(action) {
            Err(modoki_frame::ActionError::Failed(_)) | Ok(()) => self.check(),
            Err(refusal) => Err(refusal.into()),
        }
    }

    /// Lets the jobs finish while the game stands still, and runs one tick to deliver them; again,
    /// if that starts others. It fails after a minute.
    pub fn wait_for_jobs(&mut self) -> TestResult<&mut Self> {
        let clock = SystemClock::default();
        loop {
            let jobs = self.resource::<Jobs>()?;
            let Some(name) = jobs.running().next() else { return Ok(self) };
            if clock.now() > PATIENCE {
                return Err(TestError(format!("job `{name}` has not finished after a minute")));
            }
            if !work_on_jobs(jobs) {
                self.step(1)?;
            }
        }
    }

    /// Ends the game, as dropping the harness does, and fails if a `dispose` or a teardown does.
    pub fn finish(mut self) -> TestResult {
        self.recorder.take().map_or(Ok(()), RecordingFile::finish)?;
        self.app_mut().shut_down();
        self.check().map(drop)
    }

    fn check(&mut self) -> TestResult<&mut Self> {
        match self.app_mut().take_failure().filter(|_| !self.allows_failures) {
            Some(failure) => Err(TestError(format!("in tick {}, {failure}", self.tick_count()))),
            None => Ok(self),
        }
    }

    fn button_event(&self, name: &str, down: bool) -> TestResult<InputEvent> {
        let bindings = self.world().resource::<Bindings>();
        let buttons = || bindings.into_iter().flat_map(Bindings::button_names);
        if buttons().any(|button| button == name) {
            return Ok(InputEvent::button(name, down));
        }
        match (name.parse(), nearest(name, buttons())) {
            (Ok(Control::Key(key)), _) => Ok(InputEvent::key(key, down)),
            (Ok(Control::Mouse(button)), _) => Ok(InputEvent::mouse_button(button, down)),
            (Ok(Control::Pad(button)), _) => Ok(InputEvent::PadButton { pad: 0, button, down }),
            (Ok(_), _) => Err(TestError(format!("`{name}` cannot be held; send its event"))),
            (Err(_), close @ Some(_)) => {
                Err(TestError(format!("unknown button `{name}`{}", did_you_mean(close))))
            }
            (Err(unknown), None) => {
                Err(TestError(format!("no button has that name, and it is an {unknown}")))
            }
        }
    }
}

/// Looking. An entity is given by its GUID, or by a name that only it has.
impl Harness {
    /// The app that the game is set up in.
    pub fn app(&self) -> &App {
        &self.launched.app
    }

    /// The app, for anything that has no method here.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.launched.app
    }

    /// The world as the last tick left it.
    pub fn world(&self) -> &World {
        self.app().world()
    }

    /// How many ticks have run.
    pub fn tick_count(&self) -> u64 {
        self.world().resource().map_or(0, |time: &Time| time.tick)
    }

    /// The entity with this name or GUID. It fails if there is none, or several.
    pub fn entity(&self, entity: &str) -> TestResult<Entity> {
        match self.all_called(entity)[..] {
            [one] => Ok(one),
            [] => {
                let tree = self.world().hierarchy();
                let close = nearest(entity, tree.depth_first().filter_map(|it| tree.name(it)));
                Err(TestError(format!("no entity is named `{entity}`{}", did_you_mean(close))))
            }
            ref many => {
                Err(TestError(format!("{} entities are named `{entity}`; use a GUID", many.len())))
            }
        }
    }

    pub(super) fn all_called(&self, entity: &str) -> Vec<Entity> {
        let tree = self.world().hierarchy();
        match entity.parse() {
            Ok(guid) => tree.find_by_guid(guid).into_iter().collect(),
            Err(_) => tree.find_all_by_name(entity).collect(),
        }
    }

    /// An entity's component.
    pub fn get<C: Component>(&self, entity: &str) -> TestResult<&C> {
        let lacking =
            || TestError(format!("`{entity}` has no `{}`", short_type_name(type_name::<C>())));
        self.world().get(self.entity(entity)?).ok_or_else(lacking)
    }

    /// A resource, such as a manager or a `Store<T>`.
    pub fn resource<R: Send + 'static>(&self) -> TestResult<&R> {
        let lacking = || TestError(explain_missing(self.world(), type_name::<R>()));
        self.world().resource().ok_or_else(lacking)
    }

    /// A store's field or a read source. See [`NamedValues`].
    pub fn value(&self, name: &str) -> TestResult<Value> {
        Ok(self.world().try_value(name)?)
    }

    /// The journal's entries of one kind, oldest first.
    pub fn journal(&self, kind: &str) -> Vec<&JournalEntry> {
        let entries = self.world().resource::<Journal>().into_iter().flat_map(Journal::iter);
        entries.filter(|entry| entry.kind == kind).collect()
    }

    /// The warnings so far.
    pub fn warnings(&self) -> Vec<String> {
        self.world().warnings().to_vec()
    }

    /// The [hash](StateHash) of the state.
    pub fn hash(&self) -> u64 {
        StateHash::of(self.world()).value()
    }
}

impl std::fmt::Debug for Harness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Harness").field("tick", &self.tick_count()).finish_non_exhaustive()
    }
}
