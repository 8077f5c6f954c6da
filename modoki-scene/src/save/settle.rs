//! The part of migration that needs the prefabs. It changes how a document says things, and not
//! what it says.

use crate::SceneFormat;
use crate::document::Document;
use crate::expand::Expansion;

/// The document, with the new rotations of its lights written in.
pub(crate) fn with_lights_migrated(expansion: &Expansion<'_>) -> Document {
    let mut document = expansion.document.clone();
    for (&node, traits) in &expansion.migrated {
        let entry = &mut document.entries_mut()[expansion.nodes[node].entry];
        let address = expansion.address(node);
        traits.iter().for_each(|(name, fields)| entry.set_fields(&address, name, fields));
    }
    document.has_old_aim = false;
    document
}

/// The document as ours: also, no sibling's order depends on its place in the file.
pub(crate) fn settled(expansion: &Expansion<'_>) -> Document {
    let mut document = with_lights_migrated(expansion);
    let sort_order = |node: usize| expansion.attributes(node).sort_order;
    for parent in (0..expansion.nodes.len()).map(Some).chain([None]) {
        let family = expansion.families.children(parent);
        let mut ties = family.chunk_by(|&a, &b| sort_order(a) == sort_order(b)).peekable();
        while let Some(tie) = ties.next() {
            let own: Vec<usize> =
                tie.iter().copied().filter(|&it| expansion.is_entry(it)).collect();
            // Those that their ids already put in order keep their numbers.
            let id = |node: usize| expansion.entry_of(node).id;
            let Some(last) = own.windows(2).position(|it| id(it[0]) > id(it[1])) else { continue };
            let own = &own[last..];
            let first = sort_order(tie[0]);
            let room = ties.peek().map_or(f64::INFINITY, |next| sort_order(next[0]) - first);
            // Halving keeps the numbers short.
            let step = if room >= own.len() as f64 {
                1.0
            } else {
                room / own.len().next_power_of_two() as f64
            };
            for (steps, &node) in own.iter().enumerate().skip(1) {
                let (order, root) = (first + step * steps as f64, expansion.address(node));
                document.entries_mut()[node].set_attribute("sortOrder", order.into(), &root);
            }
        }
    }
    document.entries_mut().iter_mut().for_each(|entry| entry.place = None);
    document.format = SceneFormat::CURRENT;
    document
}
