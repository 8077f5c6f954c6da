//! Runs a game's code on the world, and sees to the commands, actions and failures that follow.

use std::fmt::Display;

use modoki_ecs::{Record, World};

use crate::action_spec::Handler;
use crate::failure::{attempt, catch};
use crate::missing::attempt_system;
use crate::owned::{Name, Owned, Owner};
use crate::source::Source;
use crate::values::Sources;
use crate::{Action, ActionError, Actions, Failure, Journal, Level, PlayState, Role};

/// How deep actions may raise actions.
const LONGEST_CHAIN: usize = 64;

pub(crate) type ResetHook = Box<dyn FnMut(&mut World, &Failure)>;

#[derive(Default)]
pub(crate) struct Runner {
    pub(crate) world: World,
    pub(crate) handlers: Owned<Handler>,
    pub(crate) reset: Option<ResetHook>,
    /// The first since it was last taken.
    pub(crate) failure: Option<Failure>,
    /// A tick is under way, which a single step makes happen in any play state.
    pub(crate) is_ticking: bool,
    /// Actions that wait, with their depths. The next is last.
    waiting: Vec<(usize, Action)>,
    /// The names of the actions that led to the one being handled.
    chain: Vec<Name>,
    parts_made: u64,
}

/// The actions and read sources of one owner, while it is set aside.
pub(crate) struct Belongings(Owned<Handler>, Owned<Source>);

impl Runner {
    pub(crate) fn is_playing(&self) -> bool {
        self.world.resource().is_none_or(|state: &PlayState| *state == PlayState::Playing)
    }

    pub(crate) fn accepts_actions(&self) -> bool {
        self.is_ticking || self.is_playing()
    }

    pub(crate) fn new_owner(&mut self) -> Owner {
        self.parts_made += 1;
        Owner::Part(self.parts_made)
    }

    pub(crate) fn add_handlers(&mut self, owner: Owner, all: impl IntoIterator<Item = Handler>) {
        for handler in all {
            self.handlers.add(owner, handler.spec.name.clone(), handler);
        }
    }

    pub(crate) fn sources(&mut self) -> &mut Owned<Source> {
        &mut self.world.resource_or_default::<Sources>().into_inner().0
    }

    pub(crate) fn release(&mut self, owner: Owner) -> Belongings {
        let is_its = |_: &str, candidate| candidate == owner;
        Belongings(self.handlers.take(is_its), self.sources().take(is_its))
    }

    pub(crate) fn put_back(&mut self, Belongings(handlers, sources): Belongings) {
        self.handlers.put_back(handlers);
        self.sources().put_back(sources);
    }

    /// Runs code outside the pipeline, and all that it asks for. Says whether it succeeded.
    pub(crate) fn run<E: Display>(
        &mut self,
        role: Role,
        name: &str,
        work: impl FnOnce(&mut World) -> Result<(), E>,
    ) -> bool {
        let outcome = attempt(|| work(&mut self.world));
        let succeeded = outcome.is_ok();
        if let Err(cause) = outcome {
            self.discard_raised();
            self.fail(&Failure::new(role, name, cause));
        }
        self.settle();
        succeeded
    }

    pub(crate) fn fail(&mut self, failure: &Failure) {
        self.failure.get_or_insert_with(|| failure.clone());
        let message = failure.to_string();
        self.world.warn(&message);
        let payload = Record::from_iter([("message", message)]);
        self.world.resource_or_default::<Journal>().record_at(Level::Error, "@failure", payload);
        if let Some(reset) = &mut self.reset
            && let Err(cause) = catch(|| reset(&mut self.world, failure))
        {
            self.world.warn(format!("the reset hook failed: {cause}"));
        }
    }

    /// Applies commands and runs actions, until neither leads to more of the other.
    #[inline]
    pub(crate) fn settle(&mut self) {
        let mut widest = None;
        for _ in 0..LONGEST_CHAIN {
            self.apply_commands();
            let count = self.world.resource().map_or(0, |actions: &Actions| actions.0.len());
            if count == 0 {
                return;
            }
            // A loop that branches would take for ever to get deep.
            if count > *widest.get_or_insert((count * LONGEST_CHAIN).max(10_000)) {
                break;
            }
            _ = self.run_raised();
        }
        self.apply_commands();
        if let Some(action) = self.world.resource::<Actions>().and_then(|it| it.0.first()) {
            self.world.warn(format!(
                "action `{}` and commands raise each other without end, and were stopped",
                action.name
            ));
        }
        self.discard_raised();
    }

    fn apply_commands(&mut self) {
        // A command that panics has left the queue, so trying again goes on with the next.
        let mut first = None;
        while let Err(cause) = catch(|| self.world.apply_commands()) {
            let failure = Failure::new(Role::Command, "", cause);
            self.world.warn(failure.to_string());
            first.get_or_insert(failure);
        }
        // Only once, since the reset hook may queue another that fails.
        first.iter().for_each(|failure| self.fail(failure));
    }

    #[inline]
    pub(crate) fn has_raised(&self) -> bool {
        self.world.resource::<Actions>().is_some_and(|actions| !actions.0.is_empty())
    }

    pub(crate) fn discard_raised(&mut self) {
        self.world.resource_or_default::<Actions>().0.clear();
    }

    /// Handles the raised actions, depth first. Every error is reported, and the first returned.
    pub(crate) fn run_raised(&mut self) -> Result<(), ActionError> {
        if !self.accepts_actions() {
            self.discard_raised();
            return Err(ActionError::NotPlaying);
        }
        let mut first_error = None;
        self.take_raised(0);
        while let Some((depth, action)) = self.waiting.pop() {
            self.chain.truncate(depth);
            self.chain.push(action.name.clone());
            let outcome =
                if depth < LONGEST_CHAIN { self.handle(action) } else { self.stop_chain() };
            if let Err(error) = outcome {
                self.world.warn(error.to_string());
                first_error.get_or_insert(error);
            }
            self.take_raised(depth + 1);
        }
        self.world.insert_resource(Action::default());
        first_error.map_or(Ok(()), Err)
    }

    fn take_raised(&mut self, depth: usize) {
        let mut raised = self.world.resource_or_default::<Actions>();
        self.waiting.extend(raised.0.drain(..).rev().map(|action| (depth, action)));
    }

    fn handle(&mut self, mut action: Action) -> Result<(), ActionError> {
        let origin = action.take_origin();
        let Some(Handler { spec, system }) = self.handlers.get_mut(&action.name) else {
            let hint = self.handlers.hint(&action.name);
            return Err(ActionError::Unknown(format!(
                "{origin}unknown action `{}`{hint}",
                action.name
            )));
        };
        spec.check(&action, &origin, self.world.warnings())?;
        self.world.insert_resource(action);
        let Err(cause) = attempt_system(system, &mut self.world) else { return Ok(()) };
        let failure = Failure::new(Role::Action, spec.name(), cause);
        self.fail(&failure);
        Err(ActionError::Failed(failure.to_string()))
    }

    /// Drops all that stems from the first action of the chain, or it could branch for ever.
    fn stop_chain(&mut self) -> Result<(), ActionError> {
        self.waiting.retain(|(depth, _)| *depth == 0);
        let last = self.chain.len() - 1;
        let repeat = self.chain[..last].iter().rposition(|name| *name == self.chain[last]);
        Err(ActionError::Endless(format!(
            "actions raise each other without end, and were stopped {LONGEST_CHAIN} deep: `{}`",
            self.chain[repeat.unwrap_or(last - 2)..].join("`, then `")
        )))
    }
}
