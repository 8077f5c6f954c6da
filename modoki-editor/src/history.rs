//! The undo stack of a document.

use std::collections::VecDeque;

use modoki::ecs::Guid;
use modoki::scene::Undo;

use crate::document::Content;
use crate::project::Reversal;

const DEEPEST: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct History {
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
    /// Each state that the document has had has a number of its own.
    state: u64,
    saved_state: u64,
    states_made: u64,
}

/// The way back from one command, or forward again.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) label: String,
    pub(crate) step: Step,
    pub(crate) files: Reversal,
    /// As it was on the other side.
    pub(crate) selection: Vec<Guid>,
    state: u64,
    gesture: Option<u64>,
}

#[derive(Debug)]
pub(crate) enum Step {
    Edit(Undo),
    /// The file was read again.
    Whole(Box<Content>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Back,
    Forward,
}

impl Entry {
    pub(crate) fn new(label: &str, step: Step, files: Reversal, selection: Vec<Guid>) -> Self {
        Self { label: label.to_owned(), step, files, selection, state: 0, gesture: None }
    }

    fn changes_document(&self) -> bool {
        !matches!(&self.step, Step::Edit(undo) if undo.is_empty())
    }
}

impl History {
    /// An entry of the same `gesture` as the last becomes part of that.
    pub(crate) fn push(&mut self, entry: Entry, gesture: Option<u64>) {
        let before = self.state;
        if entry.changes_document() {
            self.state = self.new_state();
        } else if entry.files.is_empty() {
            return;
        }
        self.undone.clear();
        match (
            self.done.back_mut().filter(|last| gesture.is_some() && last.gesture == gesture),
            entry,
        ) {
            (
                Some(Entry { step: Step::Edit(undo), files, .. }),
                Entry { step: Step::Edit(next), files: next_files, .. },
            ) => {
                undo.absorb(next);
                files.absorb(next_files);
            }
            (_, entry) => self.done.push_back(Entry { state: before, gesture, ..entry }),
        }
        if self.done.len() > DEEPEST {
            self.done.pop_front();
        }
    }

    pub(crate) fn next(&self, way: Way) -> Option<&Entry> {
        match way {
            Way::Back => self.done.back(),
            Way::Forward => self.undone.last(),
        }
    }

    /// `turn` carries the next entry out, and leaves in it the way to where it started.
    pub(crate) fn go(&mut self, way: Way, turn: impl FnOnce(&mut Entry)) {
        let next = if way == Way::Back { self.done.pop_back() } else { self.undone.pop() };
        let Some(mut entry) = next else { return };
        turn(&mut entry);
        std::mem::swap(&mut entry.state, &mut self.state);
        entry.gesture = None;
        match way {
            Way::Back => self.undone.push(entry),
            Way::Forward => self.done.push_back(entry),
        }
    }

    /// Drops changes to files that can no longer be made, so that the entries behind them can be.
    pub(crate) fn give_up(&mut self, way: Way) {
        let changes_document = self.next(way).is_some_and(Entry::changes_document);
        match way {
            Way::Back if changes_document => {
                if let Some(entry) = self.done.back_mut() {
                    entry.files = Reversal::default();
                }
            }
            // Without its files, it would take out of the document what it moved into them.
            Way::Forward if changes_document => {}
            Way::Back => _ = self.done.pop_back(),
            Way::Forward => _ = self.undone.pop(),
        }
    }

    pub(crate) fn ends_with(&self, gesture: u64) -> bool {
        self.done.back().is_some_and(|last| last.gesture == Some(gesture))
    }

    pub(crate) fn forget_redo(&mut self) {
        self.undone.clear();
    }

    pub(crate) fn state(&self) -> u64 {
        self.state
    }

    pub(crate) fn is_at_saved(&self) -> bool {
        self.state == self.saved_state
    }

    pub(crate) fn mark_saved(&mut self) {
        self.saved_state = self.state;
    }

    /// The file has a state that the document has never had.
    pub(crate) fn mark_unsaved(&mut self) {
        self.saved_state = self.new_state();
    }

    fn new_state(&mut self) -> u64 {
        self.states_made += 1;
        self.states_made
    }
}
