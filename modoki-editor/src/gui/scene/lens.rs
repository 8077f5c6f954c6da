//! The way between the window's points and a world, in 3D and in 2D alike.

use modoki::ecs::{Entity, World};
use modoki::frame::Viewport;
use modoki::glam::{DAffine2, DVec2, DVec3};
use modoki::model::{Projection, Ray, View3D};
use modoki::paint::__private::{canvas_of, canvas_to_viewport, viewport_rect};
use modoki::paint::Rect;

use super::layers::layer_of;
use crate::scene_view::{SceneView, ViewMode};

/// The scene view's cameras, and where it is in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Eye {
    pub(super) view: SceneView,
    pub(super) area: Rect,
    /// The size of the game's viewport.
    pub(super) frame: DVec2,
}

/// Looks at one world: that of 3D, or that of a canvas.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::gui) enum Lens {
    Space(View3D, Rect),
    Plane(DAffine2),
}

impl Eye {
    pub(in crate::gui) fn new(world: &World, view: SceneView, area: Rect) -> Self {
        Self { view, area, frame: viewport_rect(world).size().max(DVec2::ONE) }
    }

    pub(super) fn is_flat(&self) -> bool {
        self.view.mode == ViewMode::Plane
    }

    /// The part of the viewport's plane that 2D shows.
    pub(super) fn shown(&self) -> Rect {
        self.view.plane.shown(self.frame, self.area.size())
    }

    /// From the game's viewport to the window, in 2D.
    pub(in crate::gui) fn placement(&self) -> DAffine2 {
        let zoom = self.area.width / self.shown().width;
        let corner = self.area.min() - self.shown().min() * zoom;
        DAffine2::from_scale_angle_translation(DVec2::splat(zoom), 0.0, corner)
    }

    pub(super) fn to_viewport(self, at: DVec2) -> DVec2 {
        self.placement().inverse().transform_point2(at)
    }

    /// In 2D it is the lens of `canvas`, unless that is hidden.
    pub(in crate::gui) fn lens(&self, world: &World, canvas: Option<Entity>) -> Option<Lens> {
        Some(match self.view.mode {
            ViewMode::Space => Lens::Space(self.view.orbit.view(), self.area),
            ViewMode::Plane => Lens::Plane(self.placement() * canvas_to_viewport(world, canvas)?),
        })
    }

    /// `None` for an entity of the other layer.
    pub(super) fn lens_of(&self, world: &World, entity: Entity) -> Option<Lens> {
        let is_here = layer_of(world, entity).is_none_or(|layer| layer == self.view.mode);
        let canvas = self.is_flat().then(|| canvas_of(world, entity)).flatten();
        self.lens(world, canvas).filter(|_| is_here)
    }
}

impl Lens {
    pub(super) fn is_flat(&self) -> bool {
        matches!(self, Self::Plane(_))
    }

    /// `None` behind the camera.
    pub(in crate::gui) fn project(&self, point: DVec3) -> Option<DVec2> {
        match self {
            Self::Space(view, area) => {
                Some(view.world_to_screen(point, &sized(*area))? + area.min())
            }
            Self::Plane(to_window) => {
                Some(to_window.transform_point2(point.truncate())).filter(|it| it.is_finite())
            }
        }
    }

    /// The part of a line that is in front of the camera.
    pub(super) fn project_line(&self, mut ends: [DVec3; 2]) -> Option<[DVec2; 2]> {
        if let Self::Space(view, _) = self {
            let near = view.camera.near + view.camera.near.abs() * 1e-3;
            let past =
                ends.map(|end| (end - view.position).dot(view.rotation * DVec3::NEG_Z) - near);
            if (past[0] < 0.0) != (past[1] < 0.0) {
                ends[usize::from(past[1] < 0.0)] =
                    ends[0].lerp(ends[1], past[0] / (past[0] - past[1]));
            }
        }
        Some([self.project(ends[0])?, self.project(ends[1])?])
    }

    pub(super) fn ray(&self, at: DVec2) -> Ray {
        match self {
            Self::Space(view, area) => view.screen_to_ray(at - area.min(), &sized(*area)),
            Self::Plane(to_window) => {
                Ray::new(to_window.inverse().transform_point2(at).extend(-1.0), DVec3::Z)
            }
        }
    }

    /// The way that the middle of the view looks.
    pub(super) fn forward(&self) -> DVec3 {
        match self {
            Self::Space(view, _) => view.rotation * DVec3::NEG_Z,
            Self::Plane(_) => DVec3::Z,
        }
    }

    /// The way that `point` is looked at.
    pub(super) fn sight_of(&self, point: DVec3) -> DVec3 {
        match self {
            Self::Space(view, _) if view.camera.projection == Projection::Perspective => {
                (point - view.position).normalize_or(self.forward())
            }
            _ => self.forward(),
        }
    }

    /// The length that is one of the window's points long, where `point` is.
    pub(super) fn unit_at(&self, point: DVec3) -> f64 {
        match self {
            Self::Space(view, area) => {
                let depth = match view.camera.projection {
                    Projection::Perspective => (point - view.position).dot(self.forward()),
                    _ => 1.0,
                };
                2.0 * depth / view.camera.clip_from_view(1.0).y_axis.y / area.height
            }
            Self::Plane(to_window) => to_window.matrix2.determinant().abs().sqrt().recip(),
        }
    }

    /// 2D has no depth.
    pub(super) fn flattened(&self, point: DVec3) -> DVec3 {
        if self.is_flat() { point.with_z(0.0) } else { point }
    }
}

fn sized(area: Rect) -> Viewport {
    Viewport::new(area.width, area.height)
}
