//! The part of a canvas's world that instances are made for.

use glam::{DAffine2, DMat2, DVec2};
use modoki_paint::__private::{Surface, bounds_of};
use modoki_paint::Rect;

use crate::pixels::Screen;

/// How far a region reaches past the view, as a share of the view's longer side. A camera pans
/// that far before the instances are made again.
const MARGIN: f64 = 0.125;

#[derive(Clone, Copy)]
pub(crate) struct Region {
    bounds: Rect,
    /// Taken from positions before they are narrowed to `f32`.
    pub origin: DVec2,
    /// Physical pixels to a unit.
    scale: f64,
    /// Takes an offset from an entity to a difference in position. Only `ScaleMode::Fill` needs it.
    squeeze: DMat2,
}

impl Region {
    /// Keeps `region` if it still serves `surface`, and says whether it did not.
    pub(super) fn follow(
        region: &mut Option<Self>,
        surface: Option<&Surface>,
        screen: Screen,
    ) -> bool {
        let shown = surface.map(|it| (it, it.clip.bounds.intersection(screen.logical_rect())));
        let Some((surface, shown)) = shown.filter(|(_, shown)| !shown.is_empty()) else {
            return region.take().is_some();
        };
        let seen = bounds_of(shown.inset(-1.0), &surface.positions.inverse());
        let scale = surface.shapes.x_axis.length() * screen.scale;
        let squeeze = surface.positions.matrix2.inverse() * surface.shapes;
        let serves = region.is_some_and(|region| {
            let is_same_scale = (region.scale / scale - 1.0).abs() < 1e-6
                && region.squeeze.abs_diff_eq(squeeze, 1e-6);
            is_same_scale
                && region.bounds.contains(seen.min())
                && region.bounds.contains(seen.max())
        });
        if !serves {
            let longest = seen.size().max_element();
            // On a coarse grid, so that it seldom moves.
            let grid = (longest * 8.0).log2().ceil().exp2();
            let origin = (seen.min() / grid).round() * grid;
            *region = Some(Self { bounds: seen.inset(-MARGIN * longest), origin, scale, squeeze });
        }
        !serves
    }

    /// Whether anything within `reach` of the entity, along each of its own axes, may be inside.
    #[inline]
    pub(super) fn may_show(&self, pose: &DAffine2, reach: DVec2) -> bool {
        let radius = (pose.matrix2.abs() * reach).element_sum();
        let past = (self.bounds.min() - pose.translation).max(pose.translation - self.bounds.max());
        past.x <= radius && past.y <= radius
    }

    /// Like [`may_show`](Self::may_show), around a point of the entity's own space.
    pub(super) fn may_show_part(&self, pose: &DAffine2, point: DVec2, reach: DVec2) -> bool {
        let translation = pose.translation + self.squeeze * (pose.matrix2 * point);
        self.may_show(&DAffine2 { translation, ..*pose }, reach)
    }

    /// The most physical pixels that a unit of an entity's own space takes.
    pub(super) fn pixels_per_unit(&self, axes: DMat2) -> f64 {
        self.scale * axes.x_axis.length().max(axes.y_axis.length())
    }
}

/// The least power of the root of two that is at least `scale`. What is made for a scale is made
/// for these only, so that zooming seldom makes it again.
pub(super) fn scale_step(scale: f64) -> f64 {
    ((scale.log2() * 2.0 - 1e-6).ceil() / 2.0).exp2()
}
