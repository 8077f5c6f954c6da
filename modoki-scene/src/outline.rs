//! Puts a scene's entities in tree order. Hierarchies have no depth limit, so nothing recurses.

use crate::document::Report;
use crate::{SceneEntity, SceneFormat};

/// Cuts any cycles, and returns the entities' indices depth first.
pub(crate) fn arrange(
    entities: &mut [SceneEntity],
    format: SceneFormat,
    report: &mut Report<'_>,
) -> Vec<usize> {
    cut_cycles(entities, report);

    // Ties go by GUID in our files, so that merging two versions of one cannot reorder siblings.
    // An entity that was written without a GUID keeps its place in the file, after the others.
    let tie_break = |entity: &SceneEntity| match (format, entity.attributes.guid) {
        (SceneFormat::Native(_), Some(guid)) => (guid.to_u128(), entity.position),
        _ => (u128::MAX, entity.position),
    };
    let mut siblings: Vec<usize> = (0..entities.len()).collect();
    siblings.sort_unstable_by(|&a, &b| {
        let [a, b] = [a, b].map(|index| &entities[index]);
        // Adding zero makes -0 and 0 equal.
        let [a_order, b_order] = [a, b].map(|entity| entity.attributes.sort_order + 0.0);
        (a.parent.cmp(&b.parent))
            .then(a_order.total_cmp(&b_order))
            .then_with(|| tie_break(a).cmp(&tie_break(b)))
    });

    let slot = |parent: Option<usize>| parent.map_or(0, |index| index + 1);
    let mut children: Vec<&[usize]> = vec![&[]; entities.len() + 1];
    for family in siblings.chunk_by(|&a, &b| entities[a].parent == entities[b].parent) {
        children[slot(entities[family[0]].parent)] = family;
    }
    let mut order = Vec::with_capacity(entities.len());
    let mut waiting: Vec<usize> = children[0].iter().rev().copied().collect();
    while let Some(index) = waiting.pop() {
        order.push(index);
        waiting.extend(children[slot(Some(index))].iter().rev());
    }
    order
}

/// Of each cycle, the entity that closes it, which is the last in the file, becomes a root.
fn cut_cycles(entities: &mut [SceneEntity], report: &mut Report<'_>) {
    let mut reached_from = vec![None; entities.len()];
    for start in 0..entities.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(start);
            next = entities[index].parent;
        }
        if let Some(entry) = next.filter(|&index| reached_from[index] == Some(start)) {
            let up = |&index: &usize| entities[index].parent.filter(|&parent| parent != entry);
            let last = std::iter::successors(Some(entry), up).max().unwrap_or(entry);
            entities[last].parent = None;
            let problem = "`EntityAttributes.parentId` makes it its own ancestor, so it is a root";
            report.entity(&entities[last], problem);
        }
    }
}
