//! The line that a text field shows, and where its characters are.

use std::borrow::Cow;
use std::ops::Range;

use glam::DVec2;
use modoki_paint::__private::{Fonts, TextLine, TextStyle};
use modoki_paint::{Rect, TextAlign};

use crate::UiElement;
use crate::binding::{Bound, with_text};
use crate::node::middle;

pub(crate) const CARET_WIDTH: f64 = 1.5;
/// About 20 letters, as in browsers.
const NATURAL_WIDTH_IN_EMS: f64 = 11.0;

/// What a field holds while nobody is editing it.
pub(crate) fn value<'a>(element: &'a UiElement, bound: Option<&'a Bound>) -> Cow<'a, str> {
    match bound.and_then(Bound::input) {
        Some((_, value)) => match value.as_str() {
            Some(text) => one_line(text),
            None => with_text(value, str::to_owned).into(),
        },
        None => one_line(&element.text),
    }
}

/// Turns line breaks and tabs into spaces, and drops other control characters.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    let is_odd = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    if !text.contains(is_odd) {
        return text.into();
    }
    let plain = |it: char| if is_odd(it) { it.is_whitespace().then_some(' ') } else { Some(it) };
    text.replace("\r\n", " ").chars().filter_map(plain).collect()
}

pub(crate) struct Field {
    pub line: TextLine,
    pub style: TextStyle,
    /// Whether `line` is the placeholder.
    pub is_empty: bool,
    text: String,
    /// How much of a long line is hidden at the left. Only a caret moves it from its start.
    hidden: Option<f64>,
}

impl Field {
    pub(crate) fn new(value: &str, hint: &str, style: TextStyle, fonts: &mut Fonts) -> Self {
        let text = if value.is_empty() { hint } else { value };
        let line = fonts.shape_line(text, style);
        Self { line, style, is_empty: value.is_empty(), text: text.to_owned(), hidden: None }
    }

    /// Says whether anything changed.
    pub(crate) fn update(
        &mut self,
        value: &str,
        hint: &str,
        style: TextStyle,
        fonts: &mut Fonts,
    ) -> bool {
        let is_same = self.value() == value && self.style == style;
        if is_same && (!self.is_empty || self.text == hint) {
            return false;
        }
        *self = Self { hidden: self.hidden, ..Self::new(value, hint, style, fonts) };
        true
    }

    pub(crate) fn value(&self) -> &str {
        if self.is_empty { "" } else { &self.text }
    }

    pub(crate) fn natural_size(&self) -> DVec2 {
        DVec2::new(f64::from(self.style.size) * NATURAL_WIDTH_IN_EMS, self.line.size().y.into())
    }

    /// Scrolls just enough to show the caret, or without one, the start of the line.
    pub(crate) fn reveal(&mut self, caret: Option<usize>, room: Rect) {
        self.hidden = caret.map(|caret| {
            let x = f64::from(self.line.caret_x(caret));
            let least = x + CARET_WIDTH - room.width;
            self.hidden.unwrap_or(0.0).max(least).min(x).min(self.excess(room)).max(0.0)
        });
    }

    fn excess(&self, room: Rect) -> f64 {
        f64::from(self.line.size().x) + CARET_WIDTH - room.width
    }

    /// The top left of the line, in a field whose content box is `room`.
    pub(crate) fn origin(&self, room: Rect) -> DVec2 {
        let excess = self.excess(room);
        let hidden = match self.style.align {
            _ if excess > 0.0 => {
                self.hidden.unwrap_or(if self.line.is_right_to_left() { excess } else { 0.0 })
            }
            TextAlign::Center => excess / 2.0,
            TextAlign::Right => excess,
            _ => 0.0,
        };
        DVec2::new(room.x - hidden, middle(room).y - f64::from(self.line.size().y) / 2.0)
    }

    pub(crate) fn caret(&self, offset: usize, room: Rect) -> Rect {
        let (origin, size) = (self.origin(room), self.line.size().as_dvec2());
        let x = match self.style.align {
            _ if !self.is_empty => self.line.caret_x(offset).into(),
            TextAlign::Center => size.x / 2.0,
            TextAlign::Right => size.x,
            _ => 0.0,
        };
        Rect::new(origin.x + x, origin.y, CARET_WIDTH, size.y)
    }

    /// The boxes that these bytes cover. Text of mixed directions has several.
    pub(crate) fn boxes(&self, bytes: Range<usize>, room: Rect) -> impl Iterator<Item = Rect> {
        let (origin, height) = (self.origin(room), self.line.size().y.into());
        self.line.spans(bytes).map(move |Range { start, end }| {
            Rect::new(origin.x + f64::from(start), origin.y, f64::from(end - start), height)
        })
    }

    pub(crate) fn offset_at(&self, x: f64, room: Rect) -> usize {
        self.line.offset_at((x - self.origin(room).x) as f32).min(self.value().len())
    }
}
