//! What enters a game between two ticks. It is all that a replay needs, besides the input.

use std::ops::ControlFlow;

use modoki_ecs::{Record, Value, World};

use crate::failure::catch;
use crate::runner::Runner;
use crate::stores::Stores;
use crate::{Action, ActionError, Actions, Jobs, Role, Viewport};

/// Something from outside the simulation.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Arrival {
    /// The viewport changed.
    Viewport(Viewport),
    /// An action that no system raised.
    Action(Action),
    /// Writers changed a store. For a struct, `state` has only the fields that differ.
    Store { name: String, state: Value },
    /// The job with this number reported.
    Progress { job: u64, fraction: f64 },
    /// The job with this number ended, with its result or its panic.
    Outcome { job: u64, outcome: Result<Value, String> },
}

/// Records ticks, or plays them back.
pub trait Tape {
    /// Whether it plays back. Then nothing else gets into the game.
    fn is_replay(&self) -> bool;

    /// A tick is due. A replay adds what `arrived` before it. A break ends the run.
    fn begin_tick(&mut self, arrived: &mut Vec<Arrival>) -> ControlFlow<()>;

    /// All has arrived and any new scene is in, and the first system is next.
    fn before_systems(&mut self, world: &mut World);

    /// Sees the world after a tick, what `arrived` before it, and whether the game `has_quit`.
    /// A break ends the run.
    fn after_tick(&mut self, world: &World, arrived: &[Arrival], has_quit: bool)
    -> ControlFlow<()>;
}

#[derive(Default)]
pub(crate) struct Boundary {
    tape: Option<Box<dyn Tape>>,
    /// Since the last tick. It is kept only for a tape.
    arrived: Vec<Arrival>,
    has_begun: bool,
    /// As the tape last had it.
    viewport: Option<Viewport>,
}

impl Boundary {
    pub(crate) fn attach(&mut self, tape: Box<dyn Tape>) {
        *self = Self { tape: Some(tape), ..Self::default() };
    }

    fn is_replay(&self) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.is_replay())
    }

    fn note(&mut self, arrival: impl FnOnce() -> Arrival) {
        if self.tape.is_some() {
            self.arrived.push(arrival());
        }
    }

    /// A tick that waits for a scene calls it again in each frame.
    pub(crate) fn admit_all(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        if let Some(tape) = &mut self.tape
            && !std::mem::replace(&mut self.has_begun, true)
        {
            tape.begin_tick(&mut self.arrived)?;
        }
        self.admit_viewport(&mut runner.world);
        self.admit_strays(runner);
        self.admit_store_writes(runner);
        if self.is_replay() {
            self.arrived.drain(..).for_each(|arrival| apply(runner, arrival));
            self.viewport = runner.world.resource().copied();
        } else {
            self.admit_jobs(runner);
        }
        ControlFlow::Continue(())
    }

    /// Notes a new viewport ahead of whatever may read it. A replay puts its own back.
    fn admit_viewport(&mut self, world: &mut World) {
        let present = world.resource::<Viewport>().copied();
        match (self.is_replay(), self.viewport, present) {
            (_, known, _) if known == present => {}
            (true, Some(recorded), _) => _ = world.insert_resource(recorded),
            (false, _, Some(viewport)) => {
                self.viewport = present;
                self.note(|| Arrival::Viewport(viewport));
            }
            _ => {}
        }
    }

    pub(crate) fn warn_of_pause(&self, world: &World) {
        if self.tape.is_some() {
            world.warn(
                "frames outside `PlayState::Playing` are not recorded; pause with `Time::scale`",
            );
        }
    }

    pub(crate) fn before_systems(&mut self, world: &mut World) {
        self.has_begun = false;
        self.tape.iter_mut().for_each(|tape| tape.before_systems(world));
    }

    pub(crate) fn after_tick(&mut self, world: &World, has_quit: bool) -> ControlFlow<()> {
        let Some(tape) = &mut self.tape else { return ControlFlow::Continue(()) };
        let flow = tape.after_tick(world, &self.arrived, has_quit);
        self.arrived.clear();
        flow
    }

    /// Takes in the actions that were raised between ticks, as by a frame callback.
    pub(crate) fn admit_strays(&mut self, runner: &mut Runner) {
        if runner.has_raised() {
            for action in std::mem::take(&mut runner.world.resource_or_default::<Actions>().0) {
                _ = self.admit_action(runner, action);
            }
        }
    }

    pub(crate) fn admit_action(
        &mut self,
        runner: &mut Runner,
        action: Action,
    ) -> Result<(), ActionError> {
        if self.is_replay() || !runner.accepts_actions() {
            return Err(ActionError::NotPlaying);
        }
        self.admit_viewport(&mut runner.world);
        self.note(|| Arrival::Action(action.clone()));
        dispatch(runner, action)
    }

    pub(crate) fn admit_store_writes(&mut self, runner: &mut Runner) {
        for index in 0.. {
            let Some(store) = Stores::at(&runner.world, index) else { break };
            if !store.has_writes(&runner.world) {
                continue;
            }
            if self.is_replay() {
                store.discard_writes(&mut runner.world);
                continue;
            }
            let entry = &Stores::of(&runner.world)[index];
            let (name, is_struct) = (entry.name.clone(), !entry.fields.is_empty());
            let before = self.tape.as_ref().map(|_| store.read(&runner.world));
            // Not a `Failure`: the reset hook would run in this run, and not in its replay.
            if let Err(cause) = catch(|| store.drain(&mut runner.world)) {
                runner.world.warn(format!("a write to store `{name}` failed: {cause}"));
            }
            if let Some(before) = before {
                let after = store.read(&runner.world);
                let state = if is_struct { difference(&before, after) } else { after };
                self.arrived.push(Arrival::Store { name: name.into(), state });
            }
        }
    }

    /// Jobs that start meanwhile wait for the next boundary.
    fn admit_jobs(&mut self, runner: &mut Runner) {
        let Some(jobs) = runner.world.resource::<Jobs>().filter(|it| !it.running.is_empty()) else {
            return;
        };
        jobs.work();
        let (mut next, last) = (0, jobs.made);
        while let Some((job, news)) = next_news(&runner.world, next, last) {
            next = job + 1;
            match news {
                Some(arrival) => {
                    self.note(|| arrival.clone());
                    apply(runner, arrival);
                }
                None => _ = runner.world.resource_or_default::<Jobs>().running.remove(&job),
            }
        }
    }
}

/// The first job from `first` to `last` that has news, or that was cancelled and so has none.
fn next_news(world: &World, first: u64, last: u64) -> Option<(u64, Option<Arrival>)> {
    let jobs = world.resource::<Jobs>()?.running.range(first..);
    jobs.take_while(|(job, _)| **job <= last).find_map(|(&job, running)| {
        let status = &mut *running.shared.status();
        let Some(task) = &mut status.task else { return Some((job, None)) };
        let arrival = match (task.take(), task.progress()) {
            (Some(outcome), _) => {
                Arrival::Outcome { job, outcome: outcome.map_err(|it| it.to_string()) }
            }
            (None, fraction) if fraction != status.progress => Arrival::Progress { job, fraction },
            (None, _) => return None,
        };
        Some((job, Some(arrival)))
    })
}

fn dispatch(runner: &mut Runner, action: Action) -> Result<(), ActionError> {
    runner.world.resource_or_default::<Actions>().raise(action);
    let outcome = runner.run_raised();
    runner.settle();
    outcome
}

fn apply(runner: &mut Runner, arrival: Arrival) {
    match arrival {
        Arrival::Viewport(viewport) if runner.world.resource() == Some(&viewport) => {}
        Arrival::Viewport(viewport) => _ = runner.world.insert_resource(viewport),
        Arrival::Action(action) => _ = dispatch(runner, action),
        Arrival::Store { name, state } => {
            if let Err(cause) = patch_store(&mut runner.world, &name, state) {
                runner.world.warn(format!("the recording writes to store `{name}`: {cause}"));
            }
        }
        Arrival::Progress { job, fraction } => {
            if let Some(running) =
                runner.world.resource().and_then(|it: &Jobs| it.running.get(&job))
            {
                running.shared.status().progress = fraction;
            }
        }
        Arrival::Outcome { job, outcome } => {
            let running = runner.world.resource_or_default::<Jobs>().running.remove(&job);
            let Some(running) = running.filter(|it| !it.shared.status().is_over) else { return };
            if outcome.is_ok() {
                running.shared.status().progress = 1.0;
            }
            running.shared.end();
            runner.run(Role::Job, &running.name, |world| (running.deliver)(world, outcome?));
        }
    }
}

fn difference(before: &Value, after: Value) -> Value {
    // `==` cannot tell -0 from 0, and later arithmetic can.
    let is_same = |old: &Value, new: &Value| old == new && old.to_string() == new.to_string();
    let Value::Record(fields) = &after else { return after };
    let changed =
        fields.iter().filter(|(key, new)| !before.get(key).is_some_and(|old| is_same(old, new)));
    let changed: Record = changed.map(|(key, new)| (key.to_owned(), new.clone())).collect();
    changed.into()
}

fn patch_store(world: &mut World, name: &str, patch: Value) -> Result<(), String> {
    let store = Stores::of(world).iter().find(|store| store.name == name).ok_or("there is none")?;
    let typed = store.typed;
    let state = match (typed.read(world), patch) {
        (Value::Record(mut state), Value::Record(patch)) if !store.fields.is_empty() => {
            patch.iter().for_each(|(key, value)| _ = state.insert(key.to_owned(), value.clone()));
            state.into()
        }
        (_, whole) => whole,
    };
    typed.write(world, &state).map_err(|error| error.to_string())
}

/// Tells the stores' listeners what a tick has changed.
pub(crate) fn notify_listeners(runner: &mut Runner) {
    for index in 0.. {
        let Some(store) = Stores::at(&runner.world, index) else { break };
        if let Err(cause) = catch(|| store.notify(&mut runner.world)) {
            let name = &Stores::of(&runner.world)[index].name;
            runner.world.warn(format!("a listener of store `{name}` failed: {cause}"));
        }
    }
}
