//! What the UI remembers about one entity between ticks.

use std::ops::Range;

use glam::DVec2;
use modoki_ecs::AssetRef;
use modoki_paint::__private::{Fonts, PlacedGlyph, RoundedRect, ShapedText, TextFit, TextStyle};
use modoki_paint::{Rect, SpriteImage};

use crate::binding::Bound;
use crate::box_style::BoxStyle;
use crate::field::{self, Field};
use crate::flex::FlexBox;
use crate::scroll::Scroll;
use crate::slider::Slider;
use crate::style::{self, Look};
use crate::{ElementType, UiAnchor, UiElement};

/// The earliest step that an edit makes stale. Each implies those above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    #[default]
    Nothing,
    Paint,
    Scroll,
    /// Anchored nodes must be pinned again, though no flow has changed.
    Anchors,
    Flow,
}

pub(crate) struct Node {
    pub flex: FlexBox,
    pub label: Option<Box<Label>>,
    pub control: Control,
    /// The children that are not anchored.
    pub flow: Vec<usize>,
    pub anchor: Option<UiAnchor>,
    pub look: Look,
    pub image: AssetRef<SpriteImage>,
    /// The border box, in the viewport.
    pub rect: Rect,
    /// Where `rect` would be if nothing were scrolled.
    pub home: Rect,
    /// At the top left, and at the bottom right.
    pub padding: [DVec2; 2],
    pub scroll: Scroll,
    /// How far a stick's knob is from the middle.
    pub knob: DVec2,
    /// Its box and its content, among the items of the display list.
    pub items: Range<usize>,
}

pub(crate) enum Control {
    None,
    Field(Box<Field>),
    Slider(Slider),
}

/// All that decides what a node is.
#[derive(Clone, Copy)]
pub(crate) struct Description<'a> {
    pub element: &'a UiElement,
    pub anchor: Option<&'a UiAnchor>,
    pub bound: Option<&'a Bound>,
    /// The text of a field that is being edited.
    pub draft: Option<&'a str>,
    pub viewport: DVec2,
}

/// A node's text.
pub(crate) struct Label {
    pub flex: FlexBox,
    pub shaped: ShapedText,
    pub text: String,
    glyphs: Vec<PlacedGlyph>,
    /// The width for which `glyphs` were placed.
    placed_width: Option<f32>,
    /// A width, and the size of the lines at that width.
    measured: Option<(f32, DVec2)>,
}

impl Label {
    /// The glyphs, broken into lines for the width that layout gave.
    pub(crate) fn glyphs(&mut self) -> &[PlacedGlyph] {
        let width = self.flex.size.width;
        if self.placed_width.replace(width) != Some(width) {
            self.shaped.place(width, &mut self.glyphs);
        }
        &self.glyphs
    }

    /// From the top left of its node, and as big as the lines, which may not fit their flex box.
    pub(crate) fn rect(&mut self) -> Rect {
        let (at, width) = (self.flex.location.map(f64::from), self.flex.size.width);
        self.measured.take_if(|(measured_at, _)| *measured_at != width);
        let measure = || (width, self.shaped.measure(TextFit::Within(width)).as_dvec2());
        let size = self.measured.get_or_insert_with(measure).1;
        Rect::new(at.x, at.y, size.x, size.y)
    }
}

impl Default for Node {
    fn default() -> Self {
        Self {
            flex: FlexBox::new(BoxStyle::default()),
            label: None,
            control: Control::None,
            flow: Vec::new(),
            anchor: None,
            look: Look::of(&UiElement::default(), None),
            image: AssetRef::NONE,
            rect: Rect::default(),
            home: Rect::default(),
            padding: [DVec2::ZERO; 2],
            scroll: Scroll::default(),
            knob: DVec2::ZERO,
            items: 0..0,
        }
    }
}

impl Node {
    /// Takes in the components. Values that were written but are the same cost nothing further.
    pub(crate) fn update(&mut self, new: Description<'_>, fonts: &mut Fonts) -> Stale {
        let Description { element, anchor, bound, viewport, .. } = new;
        let text_style = style::text_style(element, viewport, fonts);
        let control_changed = self.update_control(new, text_style, fonts);
        let (text, content) = match &self.control {
            Control::None => (bound.and_then(Bound::text).unwrap_or(&element.text), DVec2::ZERO),
            Control::Field(field) => ("", field.natural_size()),
            Control::Slider(_) => ("", Slider::NATURAL_SIZE),
        };
        let look = Look::of(element, bound);
        let box_style = BoxStyle::of(element, anchor, viewport)
            .holding(content, anchor.map(|_| &self.flex.style));
        [
            (control_changed, Stale::Paint),
            (replace_if_different(&mut self.image, element.image.clone()), Stale::Paint),
            ((self.look.scrolls, self.look.clips) != (look.scrolls, look.clips), Stale::Anchors),
            (replace_if_different(&mut self.look, look), Stale::Paint),
            (replace_if_different(&mut self.anchor, anchor.cloned()), Stale::Anchors),
            (replace_if_different(&mut self.flex.style, box_style), Stale::Flow),
            (self.update_label(text, text_style, fonts), Stale::Flow),
        ]
        .into_iter()
        .filter_map(|(changed, stale)| changed.then_some(stale))
        .max()
        .unwrap_or_default()
    }

    fn update_control(
        &mut self,
        new: Description<'_>,
        style: TextStyle,
        fonts: &mut Fonts,
    ) -> bool {
        let Description { element, bound, draft, .. } = new;
        match (element.element_type, &mut self.control) {
            (ElementType::Div, Control::None) => return false,
            (ElementType::Div, control) => *control = Control::None,
            (ElementType::Range, Control::Slider(slider)) => {
                return replace_if_different(slider, Slider::of(element, bound));
            }
            (ElementType::Range, control) => *control = Control::Slider(Slider::of(element, bound)),
            (ElementType::Input, control) => {
                let value = draft.map_or_else(|| field::value(element, bound), Into::into);
                let hint = field::one_line(&element.placeholder);
                match control {
                    Control::Field(field) => return field.update(&value, &hint, style, fonts),
                    _ => *control = Control::Field(Field::new(&value, &hint, style, fonts).into()),
                }
            }
        }
        true
    }

    fn update_label(&mut self, text: &str, style: TextStyle, fonts: &mut Fonts) -> bool {
        if text.is_empty() {
            return self.label.take().is_some();
        }
        let same = |label: &Label| label.text == text && label.shaped.style() == style;
        if self.label.as_deref().is_some_and(same) {
            return false;
        }
        self.label = Some(Box::new(Label {
            flex: FlexBox::new(BoxStyle::of_text(&style)),
            shaped: fonts.shape(text, style),
            text: text.to_owned(),
            glyphs: Vec::new(),
            placed_width: None,
            measured: None,
        }));
        true
    }

    pub(crate) fn shape(&self) -> RoundedRect {
        RoundedRect::new(self.rect, self.look.radius)
    }

    /// The box inside the border, which holds anchored children and a canvas.
    pub(crate) fn inner_rect(&self) -> Rect {
        self.rect.inset(self.look.border_width)
    }

    /// The box inside the padding.
    pub(crate) fn content_rect(&self) -> Rect {
        let inner = self.inner_rect();
        Rect::from_corners(inner.min() + self.padding[0], inner.max() - self.padding[1])
    }

    pub(crate) fn field(&self) -> Option<&Field> {
        match &self.control {
            Control::Field(field) => Some(field),
            _ => None,
        }
    }

    pub(crate) fn slider(&self) -> Option<Slider> {
        match self.control {
            Control::Slider(slider) => Some(slider),
            _ => None,
        }
    }

    /// How far a stick's knob can go from the middle.
    pub(crate) fn knob_travel(&self) -> f64 {
        self.rect.size().min_element() * 0.3
    }
}

pub(crate) fn replace_if_different<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let different = *slot != value;
    *slot = value;
    different
}

pub(crate) fn middle(rect: Rect) -> DVec2 {
    rect.min() + rect.size() / 2.0
}

pub(crate) fn moved(rect: Rect, by: DVec2) -> Rect {
    Rect { x: rect.x + by.x, y: rect.y + by.y, ..rect }
}
