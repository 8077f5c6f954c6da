//! The systems of an app, and the order they run in.

use std::borrow::Cow;
use std::convert::Infallible;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{System, World};

use crate::failure::{Streak, attempt};
use crate::{Priority, SetupError, SystemConfig};

#[derive(Default)]
pub(crate) struct Pipeline {
    /// In the order they were added.
    entries: Vec<Entry>,
    /// Indices into `entries`, in the order they run.
    order: Vec<usize>,
    /// Whether a system has been added since the last run, which may yet be followed by those
    /// that it names.
    has_unchecked_names: bool,
}

struct Entry {
    place: Place,
    system: System,
    failures: Streak,
}

struct Place {
    name: Cow<'static, str>,
    priority: Priority,
    before: Vec<Cow<'static, str>>,
    after: Vec<Cow<'static, str>>,
}

impl Place {
    fn must_precede(&self, other: &Self) -> bool {
        self.before.contains(&other.name) || other.after.contains(&self.name)
    }
}

impl Pipeline {
    /// On an error the pipeline is left as it was.
    pub(crate) fn add(
        &mut self,
        world: &mut World,
        priority: Priority,
        config: SystemConfig,
    ) -> Result<(), SetupError> {
        let SystemConfig { name, is_anonymous, before, after, build } = config;
        let name = if is_anonymous { self.unused_name(name) } else { name };
        let system = build(world)
            .map_err(|conflict| SetupError::Conflict { system: name.to_string(), conflict })?;
        let place = Place { name, priority, before, after };

        let kept =
            self.entries.iter().map(|entry| &entry.place).filter(|kept| kept.name != place.name);
        self.order = run_order(&kept.chain([&place]).collect::<Vec<_>>())?;
        self.entries.retain(|entry| entry.place.name != place.name);
        self.entries.push(Entry { place, system, failures: Streak::default() });
        self.has_unchecked_names = true;
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &str) -> bool {
        self.remove_where(|entry| entry.place.name == name)
    }

    fn remove_where(&mut self, condition: impl Fn(&Entry) -> bool) -> bool {
        let removed = self.entries.extract_if(.., |entry| condition(entry)).count() > 0;
        if removed {
            let places: Vec<_> = self.entries.iter().map(|entry| &entry.place).collect();
            self.order = run_order(&places).expect("removing a system makes no contradiction");
        }
        removed
    }

    pub(crate) fn systems(&self) -> impl Iterator<Item = (&str, Priority)> {
        self.order
            .iter()
            .map(|&index| &self.entries[index].place)
            .map(|place| (&*place.name, place.priority))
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
    pub(crate) fn run(&mut self, world: &mut World, from: Priority) {
        if std::mem::take(&mut self.has_unchecked_names) {
            self.warn_of_unknown_names(world);
        }
        let mut current = None;
        for &index in &self.order {
            let Entry { place, system, failures } = &mut self.entries[index];
            if place.priority < from {
                continue;
            }
            if current.replace(place.priority) != Some(place.priority) {
                apply_commands(world);
            }
            if let Some(report) =
                failures.count(attempt(|| system.run(world)), "system", &place.name)
            {
                world.warn(report);
            }
        }
        apply_commands(world);
        self.remove_where(|entry| entry.failures.is_over());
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

fn apply_commands(world: &mut World) {
    let apply = |world: &mut World| {
        world.apply_commands();
        Ok::<_, Infallible>(())
    };
    // A command that panics has left the queue, so trying again goes on with the next.
    while let Err(cause) = attempt(|| apply(world)) {
        world.warn(format!("a command failed: {cause}"));
    }
}

/// Orders by priority, then by `before` and `after`, then as given.
fn run_order(places: &[&Place]) -> Result<Vec<usize>, SetupError> {
    let mut waiting: Vec<usize> = (0..places.len()).collect();
    waiting.sort_by_key(|&index| places[index].priority);
    let constrained = |place: &Place| !place.before.is_empty() || !place.after.is_empty();
    let mut edges = Vec::new();
    for (a, first) in places.iter().enumerate().filter(|(_, place)| constrained(place)) {
        for (b, second) in places.iter().enumerate() {
            edges.extend(first.must_precede(second).then_some((a, b)));
            edges.extend(second.must_precede(first).then_some((b, a)));
        }
    }
    let contradiction = |involved: &[usize]| SetupError::Order {
        systems: involved.iter().map(|&index| places[index].name.to_string()).collect(),
    };
    if let Some(&(a, b)) = edges.iter().find(|&&(a, b)| places[a].priority > places[b].priority) {
        return Err(contradiction(&[a, b]));
    }

    let mut order = Vec::with_capacity(places.len());
    while !waiting.is_empty() {
        let is_free = |index: &usize| edges.iter().all(|(_, later)| later != index);
        let Some(at) = waiting.iter().position(is_free) else {
            return Err(contradiction(&cycle_in(&edges)));
        };
        let index = waiting.remove(at);
        edges.retain(|&(earlier, _)| earlier != index);
        order.push(index);
    }
    Ok(order)
}

/// A cycle, in a graph where every node that has an edge also has one that leads to it.
fn cycle_in(edges: &[(usize, usize)]) -> Vec<usize> {
    let mut path = vec![edges[0].1];
    while let Some(&(earlier, _)) = edges.iter().find(|(_, later)| *later == path[0]) {
        if let Some(at) = path.iter().position(|&seen| seen == earlier) {
            path.truncate(at + 1);
            break;
        }
        path.insert(0, earlier);
    }
    path
}
