use glam::DVec2;

use crate::Rect;

/// A rectangle whose four corners are quarter circles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundedRect {
    /// The bounds.
    pub rect: Rect,
    /// At most half of the shorter side.
    pub radius: f64,
}

impl RoundedRect {
    /// Rounds `rect` by as much of `radius` as fits.
    pub fn new(rect: Rect, radius: f64) -> Self {
        Self { rect, radius: radius.min(rect.size().min_element() / 2.0).max(0.0) }
    }

    /// The inner edge of a border of this width.
    pub fn inset(self, width: f64) -> Self {
        Self::new(self.rect.inset(width), self.radius - width)
    }

    /// Whether `point` is in it.
    pub fn contains(self, point: DVec2) -> bool {
        self.rect.contains(point) && self.depth_of(point) >= 0.0
    }

    /// How far `point` is inside the edge.
    fn depth_of(self, point: DVec2) -> f64 {
        let past = (self.rect.min() - point).max(point - self.rect.max()) + self.radius;
        self.radius - past.max(DVec2::ZERO).length() - past.max_element().min(0.0)
    }

    /// Both are convex, so it is enough that the circles in the corners of `other` are inside.
    fn encloses(self, other: Self) -> bool {
        let centers = other.rect.inset(other.radius);
        let (min, max) = (centers.min(), centers.max());
        [min, max, min.with_x(max.x), max.with_x(min.x)]
            .into_iter()
            .all(|center| self.depth_of(center) >= other.radius - 1e-6)
    }
}

/// Where an item may show: inside `bounds` and every [rounded](Self::rounded) shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clip {
    /// What all enclosing clips have in common.
    pub bounds: Rect,
    /// Those in use come first. The others have a radius of zero.
    rounded: [RoundedRect; Self::MOST_ROUNDED],
}

impl Clip {
    /// Of more rounded clips that all cut one item, the outermost keep only their straight edges.
    pub const MOST_ROUNDED: usize = 4;

    /// Clips to `bounds` alone.
    pub const fn new(bounds: Rect) -> Self {
        let unused = RoundedRect { rect: Rect::new(0.0, 0.0, 0.0, 0.0), radius: 0.0 };
        Self { bounds, rounded: [unused; Self::MOST_ROUNDED] }
    }

    /// This clip, narrowed to `shape`.
    pub fn within(self, shape: RoundedRect) -> Self {
        let mut narrowed = Self::new(self.bounds.intersection(shape.rect));
        let square = RoundedRect::new(narrowed.bounds, 0.0);
        let outer = self.rounded().iter().filter(|outer| !outer.encloses(shape));
        let cutting = [&shape].into_iter().chain(outer);
        let cutting = cutting.filter(|it| it.radius > 0.0 && !it.encloses(square));
        narrowed.rounded.iter_mut().zip(cutting).for_each(|(slot, shape)| *slot = *shape);
        narrowed
    }

    /// The enclosing clips whose corners cut into the bounds, innermost first.
    pub fn rounded(&self) -> &[RoundedRect] {
        &self.rounded[..self.rounded.iter().take_while(|shape| shape.radius > 0.0).count()]
    }

    /// Whether what is at `point` shows.
    pub fn contains(&self, point: DVec2) -> bool {
        self.bounds.contains(point) && self.rounded().iter().all(|shape| shape.contains(point))
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn rounded(x: f64, y: f64, side: f64, radius: f64) -> RoundedRect {
        RoundedRect::new(Rect::new(x, y, side, side), radius)
    }

    #[test]
    fn only_corners_that_still_cut_are_kept() {
        let outer = rounded(0.0, 0.0, 100.0, 40.0);
        let clip = Clip::new(Rect::new(0.0, 0.0, 500.0, 500.0)).within(outer);
        assert_eq!(clip.within(rounded(30.0, 30.0, 40.0, 0.0)).rounded(), []);
        assert_eq!(clip.within(outer.inset(5.0)).rounded(), [outer.inset(5.0)]);

        let in_corner = rounded(0.0, 0.0, 50.0, 10.0);
        let both = clip.within(in_corner);
        assert_eq!(both.rounded(), [in_corner, outer]);
        let shown =
            [(8.0, 8.0), (49.0, 49.0), (25.0, 25.0)].map(|(x, y)| both.contains(dvec2(x, y)));
        assert_eq!(shown, [false, false, true]);
    }
}
