use glam::DVec2;
use modoki_ecs::{Component, FieldValue, Setters};

use crate::length::tame;
use crate::{AlignSelf, Length};

/// Takes a UI node out of its parent's flow and pins it inside the parent's border.
///
/// The node's margins are ignored. On a stretched axis, so are its size and the pivot.
/// An [`AlignSelf`] that does not stretch keeps the node from stretching vertically.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(name = "UIAnchor", category = "UI")]
#[non_exhaustive]
pub struct UiAnchor {
    /// The point or edge of the parent to pin to.
    pub anchor: Anchor,
    /// Moves the node down. When stretched, it insets the top edge.
    #[field(unit)]
    pub top: Length,
    /// Moves the node right. When stretched, it insets the left edge.
    #[field(unit)]
    pub left: Length,
    /// Moves the node left. When stretched, it insets the right edge.
    #[field(unit)]
    pub right: Length,
    /// Moves the node up. When stretched, it insets the bottom edge.
    #[field(unit)]
    pub bottom: Length,
    /// The point of the node that is put on the anchor, from 0 (left, top) to 1 (right, bottom).
    #[field(parts(x = "pivotX", y = "pivotY"))]
    pub pivot: DVec2,
    /// Keeps the content clear of display cut-outs: a stretched node is padded, and any other moves.
    pub safe_area: bool,
}

impl Default for UiAnchor {
    fn default() -> Self {
        Self {
            anchor: Anchor::default(),
            top: Length::default(),
            left: Length::default(),
            right: Length::default(),
            bottom: Length::default(),
            pivot: DVec2::ZERO,
            safe_area: true,
        }
    }
}

impl UiAnchor {
    /// Pins to `anchor` with the matching pivot, which keeps the node inside its parent.
    pub fn at(anchor: Anchor) -> Self {
        let pivot = anchor.shares().map(|share| share.unwrap_or(0.0));
        Self { anchor, pivot: pivot.into(), ..Self::default() }
    }

    /// How each axis is pinned within a parent of this size.
    pub(crate) fn pins(&self, align: AlignSelf, parent: DVec2, viewport: DVec2) -> [Pin; 2] {
        // As in CSS, `align_self` stops a positioned box from stretching, and only vertically.
        let aligned = [None, align.share()];
        let offsets = [(self.left, self.right), (self.top, self.bottom)];
        [0, 1].map(|axis| {
            let (room, (start, end)) = (parent[axis], offsets[axis]);
            let (start, end) = (start.resolve(room, viewport), end.resolve(room, viewport));
            let length = (room - start - end).max(0.0);
            match (self.anchor.shares()[axis], aligned[axis]) {
                (Some(share), _) => {
                    Pin::Point { at: share * room + start - end, pivot: tame(self.pivot[axis]) }
                }
                (None, Some(share)) => Pin::Aligned { start, length, share, room },
                (None, None) => Pin::Stretch { start, length },
            }
        })
    }

    /// How far the node moves, and the padding that it needs at its top left and bottom right, when
    /// this much of each side of its parent is unsafe.
    pub(crate) fn clearance(
        &self,
        pins: [Pin; 2],
        parent: DVec2,
        [near, far]: [DVec2; 2],
    ) -> (DVec2, [DVec2; 2]) {
        let (mut shift, mut padding) = (DVec2::ZERO, [DVec2::ZERO; 2]);
        let is_point = self.anchor.stretched_axes() == [false; 2];
        for (axis, share) in self.anchor.shares().into_iter().enumerate().filter(|_| self.safe_area)
        {
            let near = if share.is_none_or(|share| share == 0.0) { near[axis] } else { 0.0 };
            let far = if share.is_none_or(|share| share == 1.0) { far[axis] } else { 0.0 };
            let (start, end) = match pins[axis] {
                _ if is_point => {
                    shift[axis] = near - far;
                    continue;
                }
                Pin::Point { at, .. } => (at, at),
                Pin::Stretch { start, length } | Pin::Aligned { start, length, .. } => {
                    (start, start + length)
                }
            };
            padding[0][axis] = (near - start).min(near);
            padding[1][axis] = (far - (parent[axis] - end)).min(far);
        }
        (shift, padding)
    }
}

/// A point, an edge or the whole of a parent.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Anchor {
    /// The middle.
    Center,
    /// The middle of the top edge.
    Top,
    /// The middle of the bottom edge.
    Bottom,
    /// The middle of the left edge.
    Left,
    /// The middle of the right edge.
    Right,
    /// The top left corner.
    TopLeft,
    /// The top right corner.
    TopRight,
    /// The bottom left corner.
    BottomLeft,
    /// The bottom right corner.
    BottomRight,
    /// The full width, at the top.
    TopStretch,
    /// The full width, halfway down.
    #[field(name = "h-stretch")]
    HorizontalStretch,
    /// The full width, at the bottom.
    BottomStretch,
    /// The full height, at the left.
    LeftStretch,
    /// The full height, halfway across.
    #[field(name = "v-stretch")]
    VerticalStretch,
    /// The full height, at the right.
    RightStretch,
    /// The full width and height.
    #[default]
    Stretch,
}

impl Anchor {
    pub(crate) fn stretched_axes(self) -> [bool; 2] {
        self.shares().map(|share| share.is_none())
    }

    /// How far across and down the parent it lies. A stretched axis has `None`.
    pub(crate) fn shares(self) -> [Option<f64>; 2] {
        let (start, middle, end) = (Some(0.0), Some(0.5), Some(1.0));
        match self {
            Self::Center => [middle, middle],
            Self::Top => [middle, start],
            Self::Bottom => [middle, end],
            Self::Left => [start, middle],
            Self::Right => [end, middle],
            Self::TopLeft => [start, start],
            Self::TopRight => [end, start],
            Self::BottomLeft => [start, end],
            Self::BottomRight => [end, end],
            Self::TopStretch => [None, start],
            Self::HorizontalStretch => [None, middle],
            Self::BottomStretch => [None, end],
            Self::LeftStretch => [start, None],
            Self::VerticalStretch => [middle, None],
            Self::RightStretch => [end, None],
            Self::Stretch => [None, None],
        }
    }
}

/// One axis of an anchor, in pixels from the parent's inner edge.
#[derive(Clone, Copy)]
pub(crate) enum Pin {
    Point {
        at: f64,
        pivot: f64,
    },
    Stretch {
        start: f64,
        length: f64,
    },
    /// Fits its content, and lies `share` of the way along the span that it would stretch over.
    Aligned {
        start: f64,
        length: f64,
        share: f64,
        room: f64,
    },
}

impl Pin {
    pub(crate) fn stretched_length(self) -> Option<f32> {
        match self {
            Self::Point { .. } | Self::Aligned { .. } => None,
            Self::Stretch { length, .. } => Some(length as f32),
        }
    }

    /// Where a node of this length starts.
    pub(crate) fn start(self, length: f64) -> f64 {
        match self {
            Self::Point { at, pivot } => at - pivot * length,
            Self::Stretch { start, .. } => start,
            Self::Aligned { start, length: span, share, room } => {
                // A node that is longer than its span still keeps to the parent, if it can.
                let (first, last) = (start.min(0.0), room.max(start + span) - length);
                (start + share * (span - length)).min(last).max(first)
            }
        }
    }
}
