//! How the scene is looked at. It is remembered for each project, and is no part of a scene.

use modoki::ecs::Color;
use modoki::glam::{DQuat, DVec2, DVec3, EulerRot};
use modoki::model::{Projection, View3D};
use modoki::paint::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::refusal::{Reason, Result};

/// The state of the scene view.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SceneView {
    /// Which layers it shows.
    pub mode: ViewMode,
    /// The camera in 3D.
    pub orbit: Orbit,
    /// The camera in 2D.
    pub plane: Plane,
    /// What dragging a handle does.
    pub gizmo: GizmoMode,
    /// Whose axes the handles follow.
    pub space: GizmoSpace,
    /// Whether the handles are amid the selection, and not on the last entity of it.
    pub pivots_at_center: bool,
    /// Whether drags go in steps.
    pub snaps: bool,
    /// How large those are.
    pub steps: Steps,
    /// Whether the grid is drawn.
    pub shows_grid: bool,
    /// Whether all colliders and zones are outlined, and not only the selected ones.
    pub shows_colliders: bool,
}

/// What drags snap to.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Steps {
    /// For moves in 3D.
    pub units: f64,
    /// For moves in 2D, and for the UI.
    pub pixels: f64,
    /// For turns.
    pub degrees: f64,
    /// For the factor that is scaled by.
    pub scale: f64,
}

/// Which layers the scene view shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum ViewMode {
    /// The 3D layer.
    #[serde(rename = "3d")]
    Space,
    /// The 2D layer and the UI.
    #[serde(rename = "2d", alias = "ui")]
    Plane,
}

/// What dragging a handle does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum GizmoMode {
    #[serde(alias = "move")]
    Translate,
    Rotate,
    Scale,
}

/// Whose axes the handles follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum GizmoSpace {
    Local,
    World,
}

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orbit {
    /// The point that it looks at.
    pub target: [f64; 3],
    /// Radians about +Y. At 0 it looks along -Z.
    pub yaw: f64,
    /// Radians. It looks down at a negative one.
    pub pitch: f64,
    /// From the target.
    pub distance: f64,
    /// Whether far things look as large as near ones.
    pub orthographic: bool,
}

/// A change to a camera that circles a point. What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OrbitChange {
    /// The point that it looks at.
    pub target: Option<[f64; 3]>,
    /// Radians about +Y. At 0 it looks along -Z.
    pub yaw: Option<f64>,
    /// Radians. It looks down at a negative one.
    pub pitch: Option<f64>,
    /// From the target.
    pub distance: Option<f64>,
    /// Whether far things look as large as near ones.
    pub orthographic: Option<bool>,
}

impl OrbitChange {
    pub(crate) fn made_to(self, old: Orbit) -> Result<Orbit> {
        if self.distance.is_some_and(|distance| distance <= 0.0) {
            return Err(Reason::Invalid.because("`distance` must be more than 0"));
        }
        Ok(Orbit {
            target: self.target.unwrap_or(old.target),
            yaw: self.yaw.unwrap_or(old.yaw),
            pitch: self.pitch.unwrap_or(old.pitch),
            distance: self.distance.unwrap_or(old.distance),
            orthographic: self.orthographic.unwrap_or(old.orthographic),
        })
    }
}

/// A camera on the game's viewport, which it may show less or more than.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Plane {
    /// Where it looks, in logical pixels from the viewport's centre.
    pub offset: [f64; 2],
    /// How much of the viewport it shows: at 1 that just fits, and at 2 twice as much does.
    pub span: f64,
}

impl Default for SceneView {
    fn default() -> Self {
        Self {
            mode: ViewMode::Space,
            orbit: Orbit::default(),
            plane: Plane::default(),
            gizmo: GizmoMode::Translate,
            space: GizmoSpace::World,
            pivots_at_center: false,
            snaps: false,
            steps: Steps::default(),
            shows_grid: true,
            shows_colliders: false,
        }
    }
}

impl Default for Steps {
    fn default() -> Self {
        Self { units: 0.5, pixels: 8.0, degrees: 15.0, scale: 0.1 }
    }
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: [0.0; 3], yaw: 0.6, pitch: -0.5, distance: 12.0, orthographic: false }
    }
}

impl Default for Plane {
    fn default() -> Self {
        Self { offset: [0.0; 2], span: 1.1 }
    }
}

impl Plane {
    /// The least and the greatest span that zooming reaches.
    pub const SPANS: [f64; 2] = [0.004, 2000.0];

    /// The part of the viewport's plane that a view of this `size` shows.
    pub fn shown(&self, viewport: DVec2, size: DVec2) -> Rect {
        let half = size * (viewport / size).max_element() * self.span.clamp(1e-6, 1e6) / 2.0;
        let middle = viewport / 2.0 + DVec2::from(self.offset);
        Rect::from_corners(middle - half, middle + half)
    }
}

impl Orbit {
    /// The vertical field of view, in degrees.
    pub const FOV: f64 = 50.0;

    /// What it sees.
    pub fn view(&self) -> View3D {
        let distance = self.distance.clamp(1e-3, 1e7);
        let mut view = View3D::default();
        view.rotation = DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0);
        view.position = DVec3::from(self.target) + view.rotation * DVec3::Z * distance;
        view.camera.fov = Self::FOV;
        (view.camera.near, view.camera.far) = (distance / 200.0, (distance * 200.0).max(2000.0));
        view.camera.clear_color = Color::rgb(0x363a45);
        if self.orthographic {
            view.camera.projection = Projection::Orthographic;
            view.camera.ortho_size = distance * (Self::FOV / 2.0).to_radians().tan();
            // Zooming in must not cut away what is nearer than the target.
            view.camera.near = -view.camera.far / 4.0;
        }
        view
    }

    /// Moves so that a ball fills most of the view.
    pub fn frame(&mut self, center: DVec3, radius: f64) {
        self.target = center.into();
        self.distance = 1.4 * radius.max(0.25) / (Self::FOV / 2.0).to_radians().sin();
    }
}
