use modoki_ecs::{Color, Value};

use super::template::Template;
use super::watch::{FieldWatch, Reader, Watch};
use crate::list::Row;
use crate::{Comparison, UiBinding, UiElement};

/// One entity's [`UiBinding`], and what it comes to at present.
pub(crate) struct Bound {
    binding: UiBinding,
    row: Option<Row>,
    template: Option<Template>,
    input: Option<Watch>,
    enabled: Option<Watch>,
    visible: Option<Watch>,
    highlight: Option<Watch>,
    field: Option<FieldWatch>,
    /// The bits of the stores that it reads, if it reads nothing else.
    stores: Option<u64>,
    pub is_visible: bool,
    pub is_enabled: bool,
    is_highlighted: bool,
}

impl Bound {
    pub(super) fn new(binding: &UiBinding, element: &UiElement, reader: Reader<'_>) -> Self {
        let row = Row::around(reader.world, reader.entity);
        let watch = |name| Watch::new(name, row);
        let highlight = watch(&binding.highlight_binding);
        let watches_field = highlight.is_none() && !binding.highlight_component.is_empty();
        let mut bound = Self {
            binding: binding.clone(),
            row: row.cloned(),
            template: (!binding.text_binding.is_empty())
                .then(|| Template::parse(&element.text, row, reader)),
            input: watch(&binding.input_binding),
            enabled: watch(&binding.enabled_binding),
            visible: watch(&binding.visible_binding),
            highlight,
            field: watches_field.then(FieldWatch::default),
            stores: None,
            is_visible: true,
            is_enabled: true,
            is_highlighted: false,
        };
        bound.read(reader);
        bound.conclude();
        bound
    }

    pub(super) fn is_of(
        &self,
        binding: &UiBinding,
        element: &UiElement,
        row: Option<&Row>,
    ) -> bool {
        self.binding == *binding
            && self.is_in(row)
            && self.template.as_ref().is_none_or(|template| template.source == element.text)
    }

    /// Says whether any value has changed.
    pub(super) fn refresh(&mut self, reader: Reader<'_>) -> bool {
        let may_differ = self.stores.is_none_or(|bits| bits & reader.written != 0);
        let has_changed = may_differ && self.read(reader);
        if has_changed {
            self.conclude();
        }
        has_changed
    }

    pub(super) fn needs_polling(&self) -> bool {
        self.stores.is_none()
    }

    pub(super) fn is_in(&self, row: Option<&Row>) -> bool {
        self.row.as_ref() == row
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.template.as_ref().map(|template| &*template.filled)
    }

    /// The name and the value that a control shows, if there is such a value.
    pub(crate) fn input(&self) -> Option<(&str, &Value)> {
        self.input.as_ref().and_then(|watch| Some((watch.name(), watch.value()?)))
    }

    /// The colours of the background and the text, where they are replaced.
    pub(crate) fn highlight(&self) -> [Option<Color>; 2] {
        let colors = [self.binding.highlight_color, self.binding.highlight_text_color];
        colors.map(|color| color.0.filter(|_| self.is_highlighted))
    }

    fn watches(&mut self) -> impl Iterator<Item = &mut Watch> {
        let own = [&mut self.input, &mut self.enabled, &mut self.visible, &mut self.highlight];
        own.into_iter().flatten().chain(self.template.iter_mut().flat_map(Template::watches))
    }

    fn read(&mut self, reader: Reader<'_>) -> bool {
        let field = self.field.as_mut().is_some_and(|field| field.refresh(&self.binding, reader));
        let has_changed = self.watches().fold(field, |any, watch| watch.refresh(reader) | any);
        let stores = self.watches().try_fold(0, |bits, watch| Some(bits | watch.store()?));
        self.stores = stores.filter(|_| self.field.is_none());
        has_changed
    }

    fn conclude(&mut self) {
        let holds = |test: Comparison, value: Option<&Value>, other: &str| match &self.row {
            Some(row) if other == "$index" => test.holds(value, &row.index().to_string()),
            _ => test.holds(value, other),
        };
        let passes = |watch: &Option<Watch>, test, other: &str| {
            watch.as_ref().is_none_or(|watch| holds(test, watch.value(), other))
        };
        let UiBinding { visible_op, visible_value, highlight_value, .. } = &self.binding;
        self.is_visible = passes(&self.visible, *visible_op, visible_value);
        self.is_enabled = passes(&self.enabled, Comparison::IsTrue, "");
        let named = self.highlight.as_ref().and_then(Watch::value);
        let value = named.or(self.field.as_ref().and_then(|field| field.value.as_ref()));
        self.is_highlighted = value.is_some() && holds(Comparison::Equal, value, highlight_value);
        self.template.iter_mut().for_each(Template::fill);
    }
}
