use modoki_ecs::Guid;

use crate::collections::HashMap;
use crate::document::Document;
use crate::tree::{Families, cut_cycles};

/// How a prefab's rows hang together, worked out once for all its instances.
#[derive(Debug)]
pub(crate) struct Rows {
    /// `None` for the root, and for a row that goes beside it.
    pub(crate) parents: Vec<Option<usize>>,
    /// Parents before their children.
    pub(crate) order: Vec<usize>,
    /// The rows that were their own ancestors, sorted.
    pub(crate) cut: Vec<usize>,
    /// The rows that were written with a GUID.
    pub(crate) aliases: HashMap<Guid, usize>,
}

impl Rows {
    pub(crate) fn of(document: &Document) -> Self {
        let entries = document.entries();
        let mut parents = document.parents();
        let mut cut = cut_cycles(&mut parents, |row| entries[row].id);
        cut.sort_unstable();
        let families = Families::new(&parents, |row| (row != 0, entries[row].id));
        let order = families.depth_first(families.children(None), |_| true);
        let aliases = order.iter().rev().filter_map(|&row| Some((entries[row].alias()?, row)));
        Self { aliases: aliases.collect(), parents, order, cut }
    }

    /// The steps that a row's GUID derives from. The root has none.
    pub(crate) fn path(&self, document: &Document, row: usize) -> String {
        let mut steps = Vec::new();
        for row in std::iter::successors(Some(row), |&row| self.parents[row]) {
            let entry = &document.entries()[row];
            match entry.pinned_path() {
                _ if row == 0 => break,
                Some(pinned) => {
                    steps.push(pinned.to_owned());
                    break;
                }
                None => steps.push(entry.id.to_string()),
            }
        }
        steps.reverse();
        steps.join(".")
    }
}
