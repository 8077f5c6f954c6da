//! What layout needs of a [`UiElement`]. It stands in for taffy's own `Style`, which cannot move
//! between threads, as a world must.

use glam::DVec2;
use modoki_paint::__private::TextStyle;
use taffy::{
    CoreStyle, Dimension, FlexboxContainerStyle, FlexboxItemStyle, LengthPercentage,
    LengthPercentageAuto, Point, Rect, Size,
};

use crate::length::{not_negative, tame};
use crate::{
    AlignItems, AlignSelf, FlexDirection, FlexWrap, JustifyContent, Length, Overflow, UiAnchor,
    UiElement, Unit,
};

/// A [`Length`] that no longer depends on the viewport.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Pixels(f32),
    /// 1 is the whole of the parent.
    Share(f32),
}

impl Extent {
    const ZERO: Self = Self::Pixels(0.0);

    fn to_taffy(self) -> LengthPercentage {
        match self {
            Self::Pixels(pixels) => LengthPercentage::length(pixels),
            Self::Share(share) => LengthPercentage::percent(share),
        }
    }

    fn pixels(self, whole: f64) -> f64 {
        match self {
            Self::Pixels(pixels) => pixels.into(),
            Self::Share(share) => tame(f64::from(share) * whole),
        }
    }

    fn or_auto(extent: Option<Self>) -> LengthPercentageAuto {
        extent.map_or(LengthPercentageAuto::auto(), |extent| extent.to_taffy().into())
    }
}

const NO_PADDING: Rect<Option<f32>> = Rect { left: None, right: None, top: None, bottom: None };

#[derive(Clone, PartialEq)]
pub(crate) struct BoxStyle {
    size: Size<Option<Extent>>,
    min_size: Size<Option<Extent>>,
    max_size: Size<Option<Extent>>,
    padding: Rect<Extent>,
    /// In place of `padding`, on the sides where the safe area needs more.
    safe_padding: Rect<Option<f32>>,
    /// The size of a control's content.
    pub content: Size<f32>,
    margin: Rect<Extent>,
    gap: Extent,
    border: f32,
    grow: f32,
    shrink: f32,
    clips: bool,
    direction: FlexDirection,
    wrap: FlexWrap,
    justify_content: JustifyContent,
    align_items: AlignItems,
    pub align_self: AlignSelf,
}

impl Default for BoxStyle {
    fn default() -> Self {
        Self::of(&UiElement::default(), None, DVec2::ZERO)
    }
}

impl BoxStyle {
    pub(crate) fn of(element: &UiElement, anchor: Option<&UiAnchor>, viewport: DVec2) -> Self {
        let signed = |length: Length| match length.unit {
            Unit::Percent => Extent::Share((tame(length.value) / 100.0) as f32),
            _ => Extent::Pixels(length.resolve(0.0, viewport) as f32),
        };
        let set = |length: Length| (length.value > 0.0).then(|| signed(length));
        let spacing = |length| set(length).unwrap_or(Extent::ZERO);
        let margin = |length| if anchor.is_some() { Extent::ZERO } else { signed(length) };
        let stretched = anchor.map_or([false; 2], |anchor| anchor.anchor.stretched_axes());
        let size = |length, axis: usize| set(length).filter(|_| !stretched[axis]);
        Self {
            size: Size { width: size(element.width, 0), height: size(element.height, 1) },
            min_size: Size { width: set(element.min_width), height: set(element.min_height) },
            max_size: Size { width: set(element.max_width), height: set(element.max_height) },
            padding: Rect {
                left: spacing(element.padding_left),
                right: spacing(element.padding_right),
                top: spacing(element.padding_top),
                bottom: spacing(element.padding_bottom),
            },
            margin: Rect {
                left: margin(element.margin_left),
                right: margin(element.margin_right),
                top: margin(element.margin_top),
                bottom: margin(element.margin_bottom),
            },
            safe_padding: NO_PADDING,
            content: Size::ZERO,
            gap: spacing(element.gap),
            border: not_negative(element.border_width) as f32,
            grow: not_negative(element.flex_grow) as f32,
            shrink: not_negative(element.flex_shrink) as f32,
            clips: element.overflow != Overflow::Visible,
            direction: element.flex_direction,
            wrap: element.flex_wrap,
            justify_content: element.justify_content,
            align_items: element.align_items,
            align_self: element.align_self,
        }
    }

    /// Adds the parts that do not come from the components.
    pub(crate) fn holding(self, content: DVec2, safe_padding: Option<&Self>) -> Self {
        let content = Size { width: content.x as f32, height: content.y as f32 };
        Self {
            content,
            safe_padding: safe_padding.map_or(NO_PADDING, |it| it.safe_padding),
            ..self
        }
    }

    /// Raises the padding at the top left and the bottom right, and says whether that changed it.
    pub(crate) fn pad_at_least(&mut self, [near, far]: [DVec2; 2], parent_width: f64) -> bool {
        let side =
            |own: Extent, least: f64| (least > own.pixels(parent_width)).then_some(least as f32);
        let Rect { left, right, top, bottom } = self.padding;
        let (left, right) = (side(left, near.x), side(right, far.x));
        let (top, bottom) = (side(top, near.y), side(bottom, far.y));
        crate::node::replace_if_different(&mut self.safe_padding, Rect { left, right, top, bottom })
    }

    /// At the top left, and at the bottom right.
    pub(crate) fn padding_in(&self, parent_width: f64) -> [DVec2; 2] {
        let Rect { left, right, top, bottom } =
            self.full_padding().map(|it| it.pixels(parent_width));
        [DVec2::new(left, top), DVec2::new(right, bottom)]
    }

    fn full_padding(&self) -> Rect<Extent> {
        let (own, safe) = (self.padding, self.safe_padding);
        let side = |own, safe: Option<f32>| safe.map_or(own, Extent::Pixels);
        Rect {
            left: side(own.left, safe.left),
            right: side(own.right, safe.right),
            top: side(own.top, safe.top),
            bottom: side(own.bottom, safe.bottom),
        }
    }

    pub(crate) fn is_wrapping_column(&self) -> bool {
        self.direction == FlexDirection::Column && self.wrap == FlexWrap::Wrap
    }

    /// The box of a node's text, which is the first item of the node's flow.
    pub(crate) fn of_text(text: &TextStyle) -> Self {
        // Text that can be cut short may shrink below its longest word.
        Self { clips: text.max_lines.is_some(), ..Self::default() }
    }
}

impl CoreStyle for BoxStyle {
    type CustomIdent = String;

    fn overflow(&self) -> Point<taffy::Overflow> {
        let both = if self.clips { taffy::Overflow::Hidden } else { taffy::Overflow::Visible };
        Point { x: both, y: both }
    }

    fn size(&self) -> Size<Dimension> {
        self.size.map(|extent| Extent::or_auto(extent).into())
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        self.min_size.map(Extent::or_auto)
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        self.max_size.map(Extent::or_auto)
    }

    fn margin(&self) -> Rect<LengthPercentageAuto> {
        self.margin.map(|extent| extent.to_taffy().into())
    }

    fn padding(&self) -> Rect<LengthPercentage> {
        self.full_padding().map(Extent::to_taffy)
    }

    fn border(&self) -> Rect<LengthPercentage> {
        let side = LengthPercentage::length(self.border);
        Rect { left: side, right: side, top: side, bottom: side }
    }
}

impl FlexboxContainerStyle for BoxStyle {
    fn flex_direction(&self) -> taffy::FlexDirection {
        match self.direction {
            FlexDirection::Row => taffy::FlexDirection::Row,
            FlexDirection::Column => taffy::FlexDirection::Column,
        }
    }

    fn flex_wrap(&self) -> taffy::FlexWrap {
        match self.wrap {
            FlexWrap::NoWrap => taffy::FlexWrap::NoWrap,
            FlexWrap::Wrap => taffy::FlexWrap::Wrap,
        }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        Size { width: self.gap.to_taffy(), height: self.gap.to_taffy() }
    }

    fn align_items(&self) -> taffy::AlignItems {
        match self.align_items {
            AlignItems::FlexStart => taffy::AlignItems::FLEX_START,
            AlignItems::Center => taffy::AlignItems::CENTER,
            AlignItems::FlexEnd => taffy::AlignItems::FLEX_END,
            AlignItems::Stretch => taffy::AlignItems::STRETCH,
        }
    }

    fn justify_content(&self) -> taffy::JustifyContent {
        match self.justify_content {
            JustifyContent::FlexStart => taffy::JustifyContent::FLEX_START,
            JustifyContent::Center => taffy::JustifyContent::CENTER,
            JustifyContent::FlexEnd => taffy::JustifyContent::FLEX_END,
            JustifyContent::SpaceBetween => taffy::JustifyContent::SPACE_BETWEEN,
            JustifyContent::SpaceAround => taffy::JustifyContent::SPACE_AROUND,
        }
    }
}

impl FlexboxItemStyle for BoxStyle {
    fn flex_grow(&self) -> f32 {
        self.grow
    }

    fn flex_shrink(&self) -> f32 {
        self.shrink
    }

    fn align_self(&self) -> Option<taffy::AlignSelf> {
        match self.align_self {
            AlignSelf::Auto => None,
            AlignSelf::FlexStart => Some(taffy::AlignSelf::FLEX_START),
            AlignSelf::Center => Some(taffy::AlignSelf::CENTER),
            AlignSelf::FlexEnd => Some(taffy::AlignSelf::FLEX_END),
            AlignSelf::Stretch => Some(taffy::AlignSelf::STRETCH),
        }
    }
}
