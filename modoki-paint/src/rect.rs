use glam::DVec2;

/// An upright rectangle, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// From the left edge to the right.
    pub width: f64,
    /// From the top edge to the bottom.
    pub height: f64,
}

impl Rect {
    /// The rectangle whose top left corner is at `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle from a top left to a bottom right corner; empty if they have crossed.
    pub fn from_corners(min: DVec2, max: DVec2) -> Self {
        let size = (max - min).max(DVec2::ZERO);
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The top left corner.
    pub fn min(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    /// The bottom right corner.
    pub fn max(self) -> DVec2 {
        self.min() + self.size()
    }

    /// Width and height.
    pub fn size(self) -> DVec2 {
        DVec2::new(self.width, self.height)
    }

    /// Whether it covers nothing.
    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    /// Whether `point` is in it. The right and bottom edges are outside.
    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// The part that both cover.
    pub fn intersection(self, other: Self) -> Self {
        Self::from_corners(self.min().max(other.min()), self.max().min(other.max()))
    }

    /// Moves every edge inward by `distance`.
    pub fn inset(self, distance: f64) -> Self {
        Self::from_corners(self.min() + distance, self.max() - distance)
    }
}
