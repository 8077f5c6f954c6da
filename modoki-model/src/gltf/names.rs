//! Names that are each given out once.

use std::collections::BTreeMap;

/// A node's name as `.mesh.json` files spell it.
pub(crate) fn cleaned(name: &str) -> impl Iterator<Item = char> {
    let kept = name.chars().filter(|letter| !"[].:/".contains(*letter));
    kept.map(|letter| if letter.is_whitespace() { '_' } else { letter })
}

/// For each name that is taken, the last number that was put after it.
#[derive(Default)]
pub(crate) struct UniqueNames(BTreeMap<String, usize>);

impl UniqueNames {
    /// `name`, or else the first of `name_1`, `name_2` and so on that is free.
    pub(crate) fn claim(&mut self, name: &str) -> String {
        let mut free = name.to_owned();
        while self.0.contains_key(&free) {
            let last = self.0.entry(name.to_owned()).or_default();
            *last += 1;
            free = format!("{name}_{last}");
        }
        self.0.insert(free.clone(), 0);
        free
    }

    /// Likewise for the name of item `at` of a list, which is `kind_at` if it has none.
    pub(super) fn claim_or_number(&mut self, name: Option<&str>, kind: &str, at: usize) -> String {
        match name.filter(|name| !name.is_empty()) {
            Some(name) => self.claim(name),
            None => self.claim(&format!("{kind}_{at}")),
        }
    }
}
