//! Orders a forest that is given as each node's parent. Hierarchies have no depth limit, so nothing
//! here recurses.

/// Makes the node with the highest `rank` in each cycle a root, and returns those nodes.
pub(crate) fn cut_cycles<R: Ord>(
    parents: &mut [Option<usize>],
    rank: impl Fn(usize) -> R,
) -> Vec<usize> {
    let mut cut = Vec::new();
    let mut reached_from = vec![u32::MAX; parents.len()];
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(node) = next.filter(|&node| reached_from[node] == u32::MAX) {
            reached_from[node] = start as u32;
            next = parents[node];
        }
        if let Some(entry) = next.filter(|&node| reached_from[node] == start as u32) {
            let up = |&node: &usize| parents[node].filter(|&parent| parent != entry);
            let last = std::iter::successors(Some(entry), up).max_by_key(|&node| rank(node));
            cut.extend(last.inspect(|&last| parents[last] = None));
        }
    }
    cut
}

/// Each node's children, in order.
pub(crate) struct Families {
    /// Grouped by parent, with the roots first.
    siblings: Vec<usize>,
    /// Where each group starts in `siblings`.
    starts: Vec<u32>,
}

impl Families {
    pub(crate) fn new<K: Ord>(parents: &[Option<usize>], key: impl Fn(usize) -> K) -> Self {
        let mut starts = vec![0_u32; parents.len() + 2];
        parents.iter().for_each(|&parent| starts[group(parent)] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut siblings = vec![0; parents.len()];
        for (node, &parent) in parents.iter().enumerate().rev() {
            starts[group(parent)] -= 1;
            siblings[starts[group(parent)] as usize] = node;
        }
        for bounds in starts.windows(2) {
            let family = &mut siblings[bounds[0] as usize..bounds[1] as usize];
            // A saved file has them in order already.
            if family.len() > 1 && !family.is_sorted_by_key(|&node| key(node)) {
                family.sort_by_cached_key(|&node| key(node));
            }
        }
        Self { siblings, starts }
    }

    /// With `None`, the roots.
    pub(crate) fn children(&self, parent: Option<usize>) -> &[usize] {
        let at = group(parent);
        &self.siblings[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// The nodes at and below `tops`, parents first, less the subtrees of those not `wanted`.
    pub(crate) fn depth_first(&self, tops: &[usize], wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut order = Vec::new();
        let mut waiting: Vec<usize> = tops.iter().rev().copied().collect();
        while let Some(node) = waiting.pop() {
            if wanted(node) {
                order.push(node);
                waiting.extend(self.children(Some(node)).iter().rev());
            }
        }
        order
    }
}

fn group(parent: Option<usize>) -> usize {
    parent.map_or(0, |node| node + 1)
}

/// A number that sorts as `sort_order` does, with -0 equal to 0.
pub(crate) fn ordinal(sort_order: f64) -> i64 {
    let bits = (sort_order + 0.0).to_bits().cast_signed();
    bits ^ (bits >> 63 & i64::MAX)
}
