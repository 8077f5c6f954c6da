//! Which assets have changed lately, for panels that keep what they derive from files.

use std::collections::VecDeque;

const MOST_KEPT: usize = 256;

/// Files and folders, relative to the assets folder.
#[derive(Default)]
pub struct ChangeLog {
    recent: VecDeque<String>,
    count: u64,
}

impl ChangeLog {
    /// How many changes there have been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Those after the first `count`. If they are too many, an empty path stands for all.
    pub fn since(&self, count: u64) -> Vec<&str> {
        match (self.recent.len() as u64).checked_sub(self.count.saturating_sub(count)) {
            Some(first) => self.recent.range(first as usize..).map(String::as_str).collect(),
            None => vec![""],
        }
    }

    pub(super) fn note(&mut self, paths: &[&str]) {
        self.count += paths.len() as u64;
        self.recent.extend(paths.iter().map(|path| (*path).to_owned()));
        self.recent.drain(..self.recent.len().saturating_sub(MOST_KEPT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_who_is_too_far_behind_hears_that_all_has_changed() {
        let mut log = ChangeLog::default();
        log.note(&["a", "b"]);
        assert_eq!((log.since(0), log.since(1), log.since(2)), (vec!["a", "b"], vec!["b"], vec![]));
        log.note(&["c"; MOST_KEPT]);
        assert_eq!((log.since(1), log.since(2).len()), (vec![""], MOST_KEPT));
    }
}
