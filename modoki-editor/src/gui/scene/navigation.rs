//! Moves the scene view's cameras.

use std::f64::consts::FRAC_PI_2;

use modoki::ecs::{Guid, World};
use modoki::glam::{DAffine2, DVec2, DVec3};
use modoki::paint::__private::{canvas_of, canvas_to_viewport};

use super::layers::flat_camera;
use super::lens::{Eye, Lens};
use crate::scene_view::{Orbit, Plane, SceneView};
use crate::which::guid_of;

const RADIANS_A_POINT: f64 = 0.006;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Pan,
    Orbit,
    /// Turns on the spot, while keys fly.
    Look,
}

/// The view after the pointer has gone `by` points.
pub(super) fn dragged(eye: Eye, motion: Motion, by: DVec2) -> SceneView {
    let mut view = eye.view;
    let (before, orbit) = (view.orbit.view(), &mut view.orbit);
    if eye.is_flat() {
        view.plane.offset =
            (DVec2::from(view.plane.offset) - by * eye.shown().width / eye.area.width).into();
    } else if motion == Motion::Pan {
        let across = before.rotation * DVec3::new(-by.x, by.y, 0.0);
        shift(orbit, across * Lens::Space(before, eye.area).unit_at(orbit.target.into()));
    } else {
        let turn = by * RADIANS_A_POINT * if motion == Motion::Look { 0.6 } else { 1.0 };
        orbit.yaw -= turn.x;
        orbit.pitch = (orbit.pitch - turn.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        if motion == Motion::Look && !orbit.orthographic {
            shift(orbit, before.position - orbit.view().position);
        }
    }
    view
}

/// The view from `factor` times as far. What is under the pointer stays there.
pub(super) fn zoomed(eye: Eye, at: DVec2, factor: f64) -> SceneView {
    let mut view = eye.view;
    if eye.is_flat() {
        view.plane.span = (view.plane.span * factor).clamp(Plane::SPANS[0], Plane::SPANS[1]);
        let slip = eye.to_viewport(at) - Eye { view, ..eye }.to_viewport(at);
        view.plane.offset = (DVec2::from(view.plane.offset) + slip).into();
    } else {
        let (lens, target) = (Lens::Space(view.orbit.view(), eye.area), view.orbit.target.into());
        let under = lens.ray(at).hit_plane(target, lens.forward()).unwrap_or(target);
        let before = view.orbit.distance.clamp(0.05, 1e6);
        view.orbit.distance = (before * factor).clamp(0.05, 1e6);
        let share = 1.0 - view.orbit.distance / before;
        shift(&mut view.orbit, (under - target) * share);
    }
    view
}

/// `way` is right, up and back. The farther out the view is, the faster it flies.
pub(super) fn fly(orbit: &mut Orbit, way: DVec3, seconds: f64) {
    let heading = orbit.view().rotation * way.with_y(0.0) + DVec3::Y * way.y;
    shift(orbit, heading.normalize_or_zero() * orbit.distance.max(2.0) * seconds);
}

/// Looks at the target from the side that `direction`, one of the six along the axes, points to.
pub(super) fn look_from(orbit: &mut Orbit, direction: DVec3) {
    let yaw = if direction.y == 0.0 { direction.x.atan2(direction.z) } else { 0.0 };
    (orbit.yaw, orbit.pitch) = (yaw, -direction.y * FRAC_PI_2);
}

fn shift(orbit: &mut Orbit, by: DVec3) {
    orbit.target = (DVec3::from(orbit.target) + by).into();
}

/// The 2D view is measured from the game's frame. When the game's camera moves, this moves the
/// view the other way, so that the level stays put and the frame travels over it.
#[derive(Default)]
pub(super) struct Mooring(Option<Moored>);

#[derive(Clone, Copy)]
struct Moored {
    camera: Guid,
    to_viewport: DAffine2,
    frame: DVec2,
    plane: Plane,
}

impl Mooring {
    pub(super) fn hold(&mut self, world: &World, plane: &mut Plane, frame: DVec2) {
        let now = flat_camera(world).and_then(|camera| {
            let to_viewport = canvas_to_viewport(world, canvas_of(world, camera))?;
            Some(Moored { camera: guid_of(world, camera), to_viewport, frame, plane: *plane })
        });
        // A view that something else has set since is meant for the camera as it is now.
        if let Some((now, last)) = now.zip(self.0)
            && (now.camera, now.frame, now.plane) == (last.camera, last.frame, last.plane)
            && now.to_viewport != last.to_viewport
        {
            let since = now.to_viewport * last.to_viewport.inverse();
            let middle = since.transform_point2(frame / 2.0 + DVec2::from(plane.offset));
            let span = plane.span * since.matrix2.determinant().abs().sqrt();
            if middle.is_finite() && span.is_normal() {
                *plane = Plane { offset: (middle - frame / 2.0).into(), span };
            }
        }
        self.0 = now.map(|now| Moored { plane: *plane, ..now });
    }
}
