//! The order that systems run in.

use std::borrow::Cow;

use crate::{Priority, SetupError};

pub(crate) struct Place {
    pub(crate) name: Cow<'static, str>,
    pub(crate) priority: Priority,
    pub(crate) before: Vec<Cow<'static, str>>,
    pub(crate) after: Vec<Cow<'static, str>>,
}

impl Place {
    fn must_precede(&self, other: &Self) -> bool {
        self.before.contains(&other.name) || other.after.contains(&self.name)
    }
}

/// Orders by priority, then by `before` and `after`, then as given.
pub(crate) fn run_order(places: &[&Place]) -> Result<Vec<usize>, SetupError> {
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
