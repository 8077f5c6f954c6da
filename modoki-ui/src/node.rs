//! What the UI remembers about one entity between ticks.

use glam::DVec2;
use modoki_paint::__private::{Fonts, PlacedGlyph, ShapedText};
use modoki_paint::Rect;

use crate::box_style::BoxStyle;
use crate::flex::FlexBox;
use crate::style::{self, Look};
use crate::{UiAnchor, UiElement};

/// The earliest step that an edit makes stale. Each implies those above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    #[default]
    Nothing,
    Paint,
    /// Anchored nodes must be pinned again, though no flow has changed.
    Anchors,
    Flow,
}

pub(crate) struct Node {
    pub flex: FlexBox,
    pub label: Option<Box<Label>>,
    /// The children that are not anchored.
    pub flow: Vec<usize>,
    pub anchor: Option<UiAnchor>,
    pub look: Look,
    /// The border box, in the viewport.
    pub rect: Rect,
}

/// A node's text.
pub(crate) struct Label {
    pub flex: FlexBox,
    pub shaped: ShapedText,
    text: String,
    glyphs: Vec<PlacedGlyph>,
    /// The width for which `glyphs` were placed.
    placed_width: Option<f32>,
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
}

impl Default for Node {
    fn default() -> Self {
        Self {
            flex: FlexBox::new(BoxStyle::default()),
            label: None,
            flow: Vec::new(),
            anchor: None,
            look: Look::of(&UiElement::default()),
            rect: Rect::default(),
        }
    }
}

impl Node {
    /// Takes in the components. Values that were written but are the same cost nothing further.
    pub(crate) fn update(
        &mut self,
        element: &UiElement,
        anchor: Option<&UiAnchor>,
        viewport: DVec2,
        fonts: &mut Fonts,
    ) -> Stale {
        let box_style = BoxStyle::of(element, anchor, viewport);
        [
            (replace_if_different(&mut self.look, Look::of(element)), Stale::Paint),
            (replace_if_different(&mut self.anchor, anchor.cloned()), Stale::Anchors),
            (replace_if_different(&mut self.flex.style, box_style), Stale::Flow),
            (self.update_label(element, viewport, fonts), Stale::Flow),
        ]
        .into_iter()
        .filter_map(|(changed, stale)| changed.then_some(stale))
        .max()
        .unwrap_or_default()
    }

    fn update_label(&mut self, element: &UiElement, viewport: DVec2, fonts: &mut Fonts) -> bool {
        if element.text.is_empty() {
            return self.label.take().is_some();
        }
        let style = style::text_style(element, viewport);
        let same = |label: &Label| label.text == element.text && label.shaped.style() == style;
        if self.label.as_deref().is_some_and(same) {
            return false;
        }
        self.label = Some(Box::new(Label {
            flex: FlexBox::new(BoxStyle::of_text(&style)),
            shaped: fonts.shape(&element.text, style),
            text: element.text.clone(),
            glyphs: Vec::new(),
            placed_width: None,
        }));
        true
    }

    /// The box inside the border, which holds anchored children and a canvas.
    pub(crate) fn inner_rect(&self) -> Rect {
        self.rect.inset(self.look.border_width)
    }
}

fn replace_if_different<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let different = *slot != value;
    *slot = value;
    different
}
