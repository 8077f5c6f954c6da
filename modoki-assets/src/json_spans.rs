//! Finds values in JSON text by position, to read one from a file's start or to replace one and
//! leave every other byte alone. It checks nothing, and gives up where the text makes no sense.

use std::ops::Range;

use crate::json::{blank_extensions, string_length};

/// JSON text without its comments, with everything else in its place.
pub(crate) struct Spans(Vec<u8>);

impl Spans {
    pub(crate) fn new(text: &str) -> Self {
        Self(blank_extensions(text))
    }

    /// Where the outermost value starts.
    pub(crate) fn root(&self) -> usize {
        self.skip_space(0)
    }

    /// Whether the object that starts at `object` has no members.
    pub(crate) fn is_empty(&self, object: usize) -> bool {
        self.parts(object, b'{').next().is_none()
    }

    /// The value for `key` in the object that starts at `object`.
    pub(crate) fn member(&self, object: usize, key: &str) -> Option<Range<usize>> {
        let mut parts = self.parts(object, b'{');
        loop {
            let (name, value) = (&self.0[parts.next()?], parts.next()?);
            if name.get(1..name.len() - 1) == Some(key.as_bytes()) {
                return Some(value);
            }
        }
    }

    /// An item of the list that starts at `list`.
    pub(crate) fn item(&self, list: usize, index: usize) -> Option<Range<usize>> {
        self.parts(list, b'[').nth(index)
    }

    /// A list's items, or an object's keys and values by turns. None is empty.
    fn parts(&self, start: usize, opening: u8) -> impl Iterator<Item = Range<usize>> {
        let mut before = (self.0.get(start) == Some(&opening)).then_some(start);
        std::iter::from_fn(move || {
            let start = self.skip_space(before.take()? + 1);
            let end = self.end_of_value(start).filter(|&end| end > start)?;
            let next = self.skip_space(end);
            before = matches!(self.0.get(next), Some(b',' | b':')).then_some(next);
            Some(start..end)
        })
    }

    fn end_of_value(&self, mut at: usize) -> Option<usize> {
        let mut depth = 0_usize;
        loop {
            match *self.0.get(at)? {
                b'"' => at += string_length(&self.0[at..]) - 1,
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth > 0 => depth -= 1,
                b'}' | b']' | b',' | b':' | b' ' | b'\t' | b'\r' | b'\n' if depth == 0 => {
                    return Some(at);
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn skip_space(&self, at: usize) -> usize {
        at + self.0.iter().skip(at).take_while(|byte| byte.is_ascii_whitespace()).count()
    }
}
