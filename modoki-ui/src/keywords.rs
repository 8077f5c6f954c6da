//! The choices that the fields of a [`UiElement`](crate::UiElement) offer.

use modoki_ecs::FieldValue;

/// The axis along which a node lines up its children.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlexDirection {
    /// Left to right.
    Row,
    /// Top to bottom.
    #[default]
    Column,
}

/// Whether children that do not fit start a new line.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlexWrap {
    /// One line, in which children shrink or overflow.
    #[default]
    #[field(name = "nowrap")]
    NoWrap,
    /// As many lines as it takes.
    Wrap,
}

/// Where spare room goes along the [`FlexDirection`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum JustifyContent {
    /// After the children.
    #[default]
    FlexStart,
    /// Half before the children, half after.
    Center,
    /// Before the children.
    FlexEnd,
    /// Between the children.
    SpaceBetween,
    /// On both sides of each child.
    SpaceAround,
}

/// Where children sit across the [`FlexDirection`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlignItems {
    /// At the left or top.
    FlexStart,
    /// In the middle.
    Center,
    /// At the right or bottom.
    FlexEnd,
    /// From side to side, unless they have a size.
    #[default]
    Stretch,
}

/// One child's exception to its parent's [`AlignItems`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlignSelf {
    /// As the parent says.
    #[default]
    Auto,
    /// At the left or top.
    FlexStart,
    /// In the middle.
    Center,
    /// At the right or bottom.
    FlexEnd,
    /// From side to side, unless it has a size.
    Stretch,
}

impl AlignSelf {
    /// How much of the spare room goes before the node, unless it may stretch.
    pub(crate) fn share(self) -> Option<f64> {
        match self {
            Self::FlexStart => Some(0.0),
            Self::Center => Some(0.5),
            Self::FlexEnd => Some(1.0),
            Self::Auto | Self::Stretch => None,
        }
    }
}

/// What happens to content that reaches outside a node.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// It shows.
    #[default]
    Visible,
    /// It is clipped at the inside of the border.
    Hidden,
    /// It is clipped, and the player can scroll to it.
    Scroll,
}

/// How text ends when it is cut short.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextOverflow {
    /// With no mark.
    #[default]
    Clip,
    /// With `…`. Without a line limit, this keeps the text to one line.
    Ellipsis,
}

/// Which control a node is.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ElementType {
    /// A plain box.
    #[default]
    Div,
    /// A text field.
    Input,
    /// A slider.
    Range,
}
