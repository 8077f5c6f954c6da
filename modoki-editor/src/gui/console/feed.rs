//! The lines of the log and of the journal that pass the filter, in the order they came.

use std::collections::VecDeque;

use crate::console::{Console, Level, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Log,
    Journal,
}

impl Source {
    pub(super) const BOTH: [Self; 2] = [Self::Log, Self::Journal];

    fn lines(self, console: &Console) -> &VecDeque<Line> {
        match self {
            Self::Log => console.lines(),
            Self::Journal => console.journal(),
        }
    }
}

/// Stands for a line for as long as the console has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) sequence: u64,
    pub(super) source: Source,
    level: Level,
}

impl Row {
    pub(super) fn line(self, console: &Console) -> Option<&Line> {
        let lines = self.source.lines(console);
        lines.get(lines.binary_search_by_key(&self.sequence, |line| line.sequence).ok()?)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    pub(super) words: String,
    /// By [`Level`] and by [`Source`].
    pub(super) hides_level: [bool; 3],
    pub(super) hides_source: [bool; 2],
}

#[derive(Default)]
pub(super) struct Feed {
    pub(super) rows: Vec<Row>,
    /// How many lines each level would show, and each source.
    pub(super) of_level: [usize; 3],
    pub(super) of_source: [usize; 2],
    /// The lines of each source that have the words. So each line is searched once.
    found: [VecDeque<Row>; 2],
    searched_to: u64,
    made_for: Option<(u64, Filter)>,
}

impl Feed {
    pub(super) fn follow(&mut self, console: &Console, filter: &Filter) {
        match &self.made_for {
            Some((revision, own)) if *revision == console.revision() && own == filter => return,
            Some((_, own)) if own.words == filter.words => {}
            _ => (self.found, self.searched_to) = Default::default(),
        }
        self.made_for = Some((console.revision(), filter.clone()));
        self.search(console, &filter.words);

        (self.of_level, self.of_source) = Default::default();
        self.rows.clear();
        for row in self.found.iter().flatten() {
            let (level, source) = (row.level as usize, row.source as usize);
            let (shows_level, shows_source) =
                (!filter.hides_level[level], !filter.hides_source[source]);
            self.of_level[level] += usize::from(shows_source);
            self.of_source[source] += usize::from(shows_level);
            self.rows.extend((shows_level && shows_source).then_some(*row));
        }
        self.rows.sort_by_key(|row| row.sequence);
    }

    fn search(&mut self, console: &Console, words: &str) {
        let lower = words.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let has_words = |line: &&Line| {
            words.is_empty() || {
                let text = format!("{} {}", line.text, line.in_words()).to_lowercase();
                words.iter().all(|word| text.contains(word))
            }
        };
        for (source, found) in Source::BOTH.into_iter().zip(&mut self.found) {
            // Old lines leave at the front, and one that is repeated leaves at the back.
            let is_gone = |row: &mut Row| row.line(console).is_none();
            while found.pop_front_if(is_gone).or_else(|| found.pop_back_if(is_gone)).is_some() {}
            let lines = source.lines(console);
            let new =
                lines.range(lines.partition_point(|line| line.sequence <= self.searched_to)..);
            let row = |line: &Line| Row { sequence: line.sequence, source, level: line.level };
            found.extend(new.filter(has_words).map(row));
        }
        self.searched_to = console.revision();
    }

    /// Where the line is, or the one after it.
    pub(super) fn place_of(&self, sequence: u64) -> usize {
        self.rows.partition_point(|row| row.sequence < sequence)
    }
}
