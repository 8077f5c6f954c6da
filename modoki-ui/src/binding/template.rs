use std::ops::Range;

use super::text::Format;
use super::watch::{Reader, Watch};
use crate::list::Row;

/// A text with `{name}`s in it. What a value brings in is never read as a name.
pub(super) struct Template {
    pub source: String,
    pub filled: String,
    slots: Vec<Slot>,
}

struct Slot {
    /// In the source, braces included.
    span: Range<usize>,
    watch: Watch,
    format: Format,
}

impl Template {
    pub(super) fn parse(source: &str, row: Option<&Row>, reader: Reader<'_>) -> Self {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_.".contains(it))
        };
        let slot = |(open, _)| {
            let after = &source[open + 1..];
            let length = after.find(['{', '}']).filter(|&at| after[at..].starts_with('}'))?;
            let (name, format) = after[..length].split_once(':').unwrap_or((&after[..length], ""));
            let watch = Watch::new(name, row).filter(|_| is_name(name))?;
            let format = Format::parse(format).or_else(|| {
                reader.warn(format_args!("`{format}` is no format; try `.1`, `02`, `,` or `%`"));
                None
            })?;
            Some(Slot { span: open..open + length + 2, watch, format })
        };
        let slots = source.match_indices('{').filter_map(slot).collect();
        Self { source: source.to_owned(), filled: source.to_owned(), slots }
    }

    pub(super) fn watches(&mut self) -> impl Iterator<Item = &mut Watch> {
        self.slots.iter_mut().map(|slot| &mut slot.watch)
    }

    pub(super) fn fill(&mut self) {
        self.filled.clear();
        let mut done = 0;
        for Slot { span, watch, format } in self.slots.iter().filter(|it| it.watch.is_known()) {
            self.filled.push_str(&self.source[done..span.start]);
            if let Some(value) = watch.value() {
                format.write(value, &mut self.filled);
            }
            done = span.end;
        }
        self.filled.push_str(&self.source[done..]);
    }
}
