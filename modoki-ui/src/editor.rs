//! The text of the field that is being edited, with its caret. It moves by grapheme.

use std::borrow::Cow;
use std::ops::Range;

use modoki_ecs::Entity;
use unicode_segmentation::UnicodeSegmentation;

use crate::UiElement;
use crate::binding::{Bound, parse_number};
use crate::field::{self, one_line};

/// A field with no limit of its own stops here, so that a careless paste cannot stall the game.
const LONGEST: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stride {
    Grapheme,
    Word,
    Line,
}

pub(crate) struct Editor {
    pub entity: Entity,
    pub text: String,
    /// The end of the selection that stays, and the end that has the caret.
    anchor: usize,
    head: usize,
    /// An input method's unfinished text, and its own caret.
    composition: (String, usize),
    /// The number that a bound value last was.
    number: Option<f64>,
    /// Ticks since the caret last moved.
    pub idle_ticks: u32,
    /// Whether the node has yet to take in `shown`.
    pub is_edited: bool,
}

impl Editor {
    /// With all of the text selected.
    pub(crate) fn new(entity: Entity, text: &str) -> Self {
        Self {
            entity,
            text: text.to_owned(),
            anchor: 0,
            head: text.len(),
            composition: Default::default(),
            number: None,
            idle_ticks: 0,
            is_edited: true,
        }
    }

    /// Takes over the field's value, which the game may have changed or refused.
    pub(crate) fn follow(&mut self, element: &UiElement, bound: Option<&Bound>) {
        let number = bound.and_then(Bound::input).and_then(|(_, value)| value.as_f64());
        let was = std::mem::replace(&mut self.number, number);
        // A number may be half typed, or spelled in another way.
        if number.is_some() && (number == was || number == parse_number(&self.text)) {
            return;
        }
        let value = field::value(element, bound);
        if value != self.text {
            let was_at_end = self.head == self.text.len();
            (self.text, self.is_edited) = (value.into_owned(), true);
            self.place(if was_at_end { self.text.len() } else { self.head }, false);
        }
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.head)..self.anchor.max(self.head)
    }

    pub(crate) fn is_composing(&self) -> bool {
        !self.composition.0.is_empty()
    }

    /// The text, with any composition in place of the selection.
    pub(crate) fn shown(&self) -> Cow<'_, str> {
        let Range { start, end } = self.selection();
        match self.is_composing() {
            true => [&self.text[..start], &self.composition.0, &self.text[end..]].concat().into(),
            false => self.text.as_str().into(),
        }
    }

    /// In `shown`: the caret, and the bytes that are selected or being composed.
    pub(crate) fn marks(&self) -> (usize, Range<usize>) {
        let (start, (composed, caret)) = (self.selection().start, &self.composition);
        match self.is_composing() {
            true => (start + caret, start..start + composed.len()),
            false => (self.head, self.selection()),
        }
    }

    pub(crate) fn compose(&mut self, text: &str, caret: Option<usize>) {
        let text = one_line(text).into_owned();
        let caret = caret.unwrap_or(usize::MAX).min(text.len());
        (self.composition, self.is_edited, self.idle_ticks) = ((text, caret), true, 0);
    }

    /// Puts the caret at the start of the grapheme that has this byte.
    pub(crate) fn place(&mut self, offset: usize, selects: bool) {
        let edges = self.text.grapheme_indices(true).map(|(at, _)| at).chain([self.text.len()]);
        self.head = edges.take_while(|&edge| edge <= offset).last().unwrap_or(0);
        self.idle_ticks = 0;
        if !selects {
            self.anchor = self.head;
        }
    }

    pub(crate) fn select_all(&mut self) {
        (self.anchor, self.head) = (0, self.text.len());
    }

    pub(crate) fn select_word(&mut self) {
        let words = self.text.split_word_bound_indices();
        if let Some((start, word)) = words.take_while(|&(start, _)| start <= self.head).last() {
            (self.anchor, self.head) = (start, start + word.len());
        }
    }

    pub(crate) fn step(&mut self, stride: Stride, forward: bool, selects: bool) {
        let Range { start, end } = self.selection();
        let collapses = stride == Stride::Grapheme && start < end && !selects;
        let edge = if forward { end } else { start };
        self.place(if collapses { edge } else { self.next(stride, forward) }, selects);
    }

    fn next(&self, stride: Stride, forward: bool) -> usize {
        let (before, after) = self.text.split_at(self.head);
        let is_word = |(_, part): &(usize, &str)| part.chars().any(char::is_alphanumeric);
        match (stride, forward) {
            (Stride::Grapheme, true) => {
                self.head + after.graphemes(true).next().map_or(0, str::len)
            }
            (Stride::Grapheme, false) => {
                self.head - before.graphemes(true).next_back().map_or(0, str::len)
            }
            (Stride::Word, true) => (after.split_word_bound_indices().find(is_word))
                .map_or(self.text.len(), |(at, word)| self.head + at + word.len()),
            (Stride::Word, false) => {
                before.split_word_bound_indices().rfind(is_word).map_or(0, |(at, _)| at)
            }
            (Stride::Line, true) => self.text.len(),
            (Stride::Line, false) => 0,
        }
    }

    /// Deletes the selection, or else one stride. Says whether the text changed.
    pub(crate) fn delete(&mut self, stride: Stride, forward: bool) -> bool {
        if self.selection().is_empty() {
            self.head = self.next(stride, forward);
        }
        self.insert("", 0)
    }

    /// Replaces the selection with as much of `typed` as fits. Says whether the text changed.
    pub(crate) fn insert(&mut self, typed: &str, max_length: u32) -> bool {
        let (selection, typed) = (self.selection(), one_line(typed));
        let limit = if max_length == 0 { LONGEST } else { max_length as usize };
        let (before, after) = (&self.text[..selection.start], &self.text[selection.end..]);
        // Counted together, since an accent joins the letter before it.
        let mut text = [before, &typed].concat();
        let room = limit.saturating_sub(after.graphemes(true).count());
        let cut = text.grapheme_indices(true).nth(room).map_or(text.len(), |(at, _)| at);
        text.truncate(cut.max(before.len()));
        let caret = text.len();
        text.push_str(after);
        self.compose("", None);
        (self.anchor, self.head) = (caret, caret);
        crate::node::replace_if_different(&mut self.text, text)
    }
}
