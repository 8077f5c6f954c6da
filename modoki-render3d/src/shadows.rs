//! Decides what each shadow map sees.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat3, DQuat, DVec3};
use modoki_gpu::PixelSize;
use modoki_model::{Bounds, Camera, LightType, Projection, View3D};

use crate::atlas::{self, Tile};
use crate::bounds::Reach;
use crate::instances::Instances;
use crate::lights::{Lights, PlacedLight};
use crate::stage::Stage;

pub(crate) const MAX_SHADOWS: usize = 8;
/// The most texels along a side of the atlas, whatever the device allows.
const MAX_ATLAS: u32 = 8192;
/// The depths that a shadow map covers, and of which `shadow_bias` is a share.
const NEAR: f64 = 0.1;
const FAR: f64 = 200.0;
/// The share of a following box, at each edge, over which its shadows fade out.
const FADE: f64 = 0.03;

/// Matches `Shadow` in shadow.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadowData {
    pub(crate) clip_from_world: [f32; 16],
    /// Left, top, width and height, in texels.
    pub(crate) tile: [f32; 4],
    depth_bias: f32,
    normal_bias: f32,
    radius: f32,
    fade: f32,
}

#[derive(Default)]
pub(crate) struct Shadows {
    tiles: Vec<Tile>,
    pub(crate) data: Vec<ShadowData>,
    /// What each map is drawn from.
    pub(crate) views: Vec<View3D>,
    /// The part of the atlas that the tiles take.
    pub(crate) size: PixelSize,
}

/// What the shadow maps are fitted to.
pub(crate) struct Setting<'a> {
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) view: &'a View3D,
    pub(crate) origin: DVec3,
    pub(crate) instances: &'a Instances,
}

impl Shadows {
    pub(crate) fn plan(&mut self, lights: &Lights, setting: &Setting<'_>, max_texture_size: u32) {
        let sides = lights.casters().map(|placed| placed.light.shadow_map_size);
        self.size = atlas::pack(sides, max_texture_size.min(MAX_ATLAS), &mut self.tiles);
        self.data.clear();
        self.views.clear();
        for (placed, tile) in lights.casters().zip(&self.tiles) {
            if tile.side < placed.light.shadow_map_size {
                let advice = "the lights' shadow maps do not all fit on this GPU, so the largest \
                              are made smaller; lower Light.shadowMapSize";
                setting.stage.warn(advice);
            }
            let lens = Lens::new(placed, tile.side, setting);
            let mut view = View3D::default();
            (view.camera, view.position, view.rotation) =
                (lens.camera, lens.position, lens.rotation);
            let clip_from_world = view.clip_from_world(1.0, setting.origin);
            self.views.push(view);
            self.data.push(ShadowData {
                clip_from_world: clip_from_world.as_mat4().to_cols_array(),
                tile: [tile.x, tile.y, tile.side, tile.side].map(|texels| texels as f32),
                depth_bias: lens.depth_bias as f32,
                normal_bias: placed.light.shadow_normal_bias as f32,
                radius: placed.light.shadow_radius as f32,
                fade: lens.fade as f32,
            });
        }
    }
}

/// The camera that draws one shadow map.
struct Lens {
    camera: Camera,
    position: DVec3,
    rotation: DQuat,
    depth_bias: f64,
    fade: f64,
}

impl Lens {
    fn new(placed: &PlacedLight, texels: u32, setting: &Setting<'_>) -> Self {
        let light = &placed.light;
        let at_light = Self {
            camera: Camera::default().with_near(NEAR).with_far(FAR),
            position: placed.position,
            rotation: looking_along(placed.direction),
            depth_bias: light.shadow_bias,
            fade: 0.0,
        };
        if light.light_type == LightType::Spot {
            let fov = (2.0 * light.angle).to_degrees().clamp(0.01, 170.0);
            let far = if light.distance > NEAR { light.distance } else { FAR };
            return Self { camera: at_light.camera.with_fov(fov).with_far(far), ..at_light };
        }

        let half = light.shadow_camera_size;
        let camera =
            at_light.camera.with_projection(Projection::Orthographic).with_ortho_size(half);
        let depth = (FAR / 2.0).max(4.0 * half);
        let to_light = at_light.rotation.inverse();
        // A margin keeps the fade, and the steps below, away from what has to be inside.
        let reach = DVec3::new(half, half, depth) * (1.0 - 3.0 * FADE);

        let target = light.shadow_follow_target.resolve(setting.stage.world.hierarchy());
        let center = match target.and_then(|target| setting.stage.poses.get(target)) {
            Some(pose) => to_light * pose.translation,
            None if light.shadow_follow_camera => follow_view(setting, to_light, reach),
            None => return Self { camera, ..at_light },
        };
        // The box moves in whole texels, so a still caster covers the same texels in every frame.
        let texel = 2.0 * half / f64::from(texels);
        let step = DVec3::new(texel, texel, depth / 16.0);
        Self {
            camera: camera.with_near(-depth).with_far(depth),
            position: at_light.rotation * ((center / step).round() * step),
            rotation: at_light.rotation,
            depth_bias: light.shadow_bias * FAR / (2.0 * depth),
            fade: FADE,
        }
    }
}

fn looking_along(direction: DVec3) -> DQuat {
    let right = direction.cross(DVec3::Y).try_normalize().unwrap_or(DVec3::X);
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(direction), -direction)).normalize()
}

/// The centre, in the light's space, of a box that reaches `reach` each way.
fn follow_view(setting: &Setting<'_>, to_light: DQuat, reach: DVec3) -> DVec3 {
    let bounds = |casters_only: bool| {
        let bounds = setting.instances.bounds(|key| key.casts_shadows || !casters_only);
        bounds.map(|bounds| bounds.transformed(&DAffine3::from_translation(setting.origin)))
    };
    let (Some(scene), Some(casters)) = (bounds(false), bounds(true)) else {
        return to_light * setting.origin;
    };
    let wanted = to_light * focus(setting.view, scene, reach.x);

    // There are no shadows beside the casters, so the box never overhangs them. If they all fit,
    // it stays put, and moving the camera does not redraw the map.
    let casters = casters.transformed(&DAffine3::from_quat(to_light));
    let (min, max) = (casters.min + reach, casters.max - reach);
    DVec3::select(min.cmple(max), Bounds { min, max }.nearest(wanted), casters.center())
}

/// A point in view, most of `reach` beyond the nearest part of the scene that can be seen.
fn focus(view: &View3D, scene: Bounds, reach: f64) -> DVec3 {
    let (forward, down) = (view.rotation * DVec3::NEG_Z, view.rotation * DVec3::NEG_Y);
    // The ground is nearest at the bottom of the picture.
    let lowest = match view.camera.projection {
        Projection::Orthographic => {
            let start = view.position + down * view.camera.ortho_size + forward * view.camera.near;
            scene.entry(start, forward)
        }
        _ => {
            scene.entry(view.position, forward + down * (view.camera.fov.to_radians() / 2.0).tan())
        }
    };
    let nearest = lowest.unwrap_or_else(|| scene.nearest(view.position));
    let depth = (nearest - view.position).dot(forward).max(view.camera.near);
    scene.nearest(view.position + forward * (depth + 0.7 * reach))
}
