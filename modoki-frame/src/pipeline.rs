//! The systems of an app.

use std::borrow::Cow;
use std::time::Duration;

use modoki_ecs::__private::resources_of;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{System, World};

use crate::action_spec::ActionConfig;
use crate::failure::{Report, Streak};
use crate::missing::attempt_system;
use crate::order::{Place, run_order};
use crate::owned::Owner;
use crate::runner::{Belongings, Runner};
use crate::stores::Stores;
use crate::{Clock, Priority, Role, SetupError, SystemConfig};

#[derive(Default)]
pub(crate) struct Pipeline {
    /// In the order they were added.
    entries: Vec<Entry>,
    /// Indices into `entries`, in the order they run.
    order: Vec<usize>,
    /// Whether a system has been added since the last run, which may yet be followed by those
    /// that it names.
    has_unchecked_names: bool,
    /// While a game runs: the app's systems that it has replaced, removed or made to fail.
    displaced: Option<Vec<(Entry, Belongings)>>,
    /// While systems are timed.
    pub(crate) stopwatch: Option<Box<dyn Clock>>,
}

struct Entry {
    place: Place,
    system: System,
    failures: Streak,
    added_by: Owner,
    /// The owner of its actions. Later systems have higher ones.
    id: Owner,
    when: When,
    /// Since it was last taken.
    time_spent: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum When {
    EveryTick,
    /// A projection, with the swap count and the stores' versions that it last ran for.
    StoreChanges(Option<(u64, u64)>),
}

impl Entry {
    /// The stores' versions only rise, so their sum stands for them all.
    fn watched(system: &System, world: &World) -> Option<(u64, u64)> {
        let read =
            Stores::of(world).iter().filter(|it| resources_of(system).contains(&it.resource_type));
        let versions = read.filter_map(|store| store.version(world)).reduce(u64::wrapping_add);
        Some((world.swap_count(), versions?))
    }

    #[inline]
    fn run(&mut self, runner: &mut Runner) {
        let world = &mut runner.world;
        if matches!(self.when, When::StoreChanges(seen) if seen == Self::watched(&self.system, world))
        {
            return;
        }
        let outcome = attempt_system(&mut self.system, world);
        if let (When::StoreChanges(seen), Ok(())) = (&mut self.when, &outcome) {
            *seen = Self::watched(&self.system, world);
        }
        match self.failures.count(outcome, Role::System, &self.place.name) {
            Some(Report::First(failure)) => runner.fail(&failure),
            Some(Report::Removal(message)) => runner.world.warn(message),
            None => {}
        }
        if runner.has_raised() {
            _ = runner.run_raised();
        }
    }
}

impl Pipeline {
    /// On an error the pipeline is left as it was.
    pub(crate) fn add(
        &mut self,
        runner: &mut Runner,
        added_by: Owner,
        (priority, when): (Priority, When),
        config: SystemConfig,
    ) -> Result<(), SetupError> {
        let SystemConfig { name, is_anonymous, before, after, actions, build } = config;
        let name = if is_anonymous { self.unused_name(name) } else { name };
        let system = build(&mut runner.world)
            .map_err(|conflict| SetupError::Conflict { system: name.to_string(), conflict })?;
        if when != When::EveryTick && Entry::watched(&system, &runner.world).is_none() {
            return Err(SetupError::NoStore(name.into()));
        }
        let handlers = ActionConfig::build_all(actions, &mut runner.world)?;
        let place = Place { name, priority, before, after };

        let kept =
            self.entries.iter().map(|entry| &entry.place).filter(|kept| kept.name != place.name);
        let order = run_order(&kept.chain([&place]).collect::<Vec<_>>())?;
        self.remove(runner, added_by, &place.name);
        let id = runner.new_owner();
        runner.add_handlers(id, handlers);
        let (failures, time_spent) = Default::default();
        self.entries.push(Entry { place, system, failures, added_by, id, when, time_spent });
        (self.order, self.has_unchecked_names) = (order, true);
        Ok(())
    }

    pub(crate) fn remove(&mut self, runner: &mut Runner, by: Owner, name: &str) -> bool {
        self.remove_where(runner, by, |entry| entry.place.name == name)
    }

    fn remove_where(
        &mut self,
        runner: &mut Runner,
        by: Owner,
        condition: impl Fn(&Entry) -> bool,
    ) -> bool {
        let count = self.entries.len();
        for entry in self.entries.extract_if(.., |entry| condition(entry)) {
            let belongings = runner.release(entry.id);
            if let (Some(displaced), Owner::Game, Owner::App) =
                (&mut self.displaced, by, entry.added_by)
            {
                displaced.push((Entry { failures: Streak::default(), ..entry }, belongings));
            }
        }
        let removed = self.entries.len() < count;
        if removed {
            self.reorder().expect("removing a system makes no contradiction");
        }
        removed
    }

    fn reorder(&mut self) -> Result<(), SetupError> {
        let places: Vec<_> = self.entries.iter().map(|entry| &entry.place).collect();
        run_order(&places).map(|order| self.order = order)
    }

    pub(crate) fn begin_game(&mut self) {
        self.displaced = Some(Vec::new());
    }

    /// Removes the game's systems, and puts those that it displaced back where they were.
    pub(crate) fn end_game(&mut self, runner: &mut Runner) {
        self.remove_where(runner, Owner::App, |entry| entry.added_by == Owner::Game);
        for (entry, belongings) in self.displaced.take().into_iter().flatten() {
            if self.has(&entry.place.name) {
                continue;
            }
            let at = self.entries.partition_point(|earlier| earlier.id < entry.id);
            self.entries.insert(at, entry);
            match self.reorder() {
                Ok(()) => runner.put_back(belongings),
                Err(error) => {
                    self.entries.remove(at);
                    runner.world.warn(error.to_string());
                }
            }
        }
    }

    pub(crate) fn systems(&self) -> impl Iterator<Item = (&str, Priority)> {
        self.order
            .iter()
            .map(|&index| &self.entries[index].place)
            .map(|place| (&*place.name, place.priority))
    }

    pub(crate) fn take_times(&mut self) -> Vec<Duration> {
        self.order.iter().map(|&at| std::mem::take(&mut self.entries[at].time_spent)).collect()
    }

    fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.place.name == name)
    }

    fn unused_name(&self, stem: Cow<'static, str>) -> Cow<'static, str> {
        let numbered = (2..).map(|number| format!("{stem}#{number}").into());
        std::iter::once(stem.clone())
            .chain(numbered)
            .find(|name| !self.has(name))
            .unwrap_or(stem.clone())
    }

    /// Runs the systems from priority `from` up.
    pub(crate) fn run(&mut self, runner: &mut Runner, from: Priority) {
        if std::mem::take(&mut self.has_unchecked_names) {
            self.warn_of_unknown_names(&runner.world);
        }
        let mut current = None;
        for &index in &self.order {
            let entry = &mut self.entries[index];
            if entry.place.priority < from {
                continue;
            }
            if current.replace(entry.place.priority) != Some(entry.place.priority) {
                runner.settle();
            }
            let start = self.stopwatch.as_ref().map(|clock| clock.now());
            entry.run(runner);
            if let Some((clock, start)) = self.stopwatch.as_ref().zip(start) {
                entry.time_spent += clock.now().saturating_sub(start);
            }
        }
        runner.settle();
        self.remove_where(runner, Owner::Game, |entry| entry.failures.is_over());
    }

    fn warn_of_unknown_names(&self, world: &World) {
        for Entry { place, .. } in &self.entries {
            for other in place.before.iter().chain(&place.after).filter(|other| !self.has(other)) {
                let hint = did_you_mean(nearest(other, self.systems().map(|(name, _)| name)));
                world.warn(format!(
                    "system `{}` is ordered against `{other}`, which is no system{hint}",
                    place.name
                ));
            }
        }
    }
}
