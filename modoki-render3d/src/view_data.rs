use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DMat4, DVec3};
use modoki_model::{Fog, FogMode, Projection, View3D};

/// Matches `View` in view.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ViewData {
    clip_from_world: [f32; 16],
    view_from_world: [[f32; 4]; 3],
    eye: [f32; 3],
    perspective: f32,
    origin: [f32; 3],
    pub(crate) light_count: u32,
    fog_color: [f32; 3],
    fog_mode: u32,
    fog_shape: [f32; 2],
    pub(crate) emissive_passthrough: f32,
    pub(crate) fogs_ink: u32,
}

impl ViewData {
    /// With no lights and no fog.
    pub(crate) fn new(view: &View3D, clip_from_world: DMat4, origin: DVec3) -> Self {
        let turn = DMat3::from_quat(view.rotation.inverse()).as_mat3();
        Self {
            clip_from_world: clip_from_world.as_mat4().to_cols_array(),
            view_from_world: [0, 1, 2].map(|column| turn.col(column).extend(0.0).to_array()),
            eye: (view.position - origin).as_vec3().to_array(),
            perspective: f32::from(view.camera.projection != Projection::Orthographic),
            origin: origin.as_vec3().to_array(),
            ..Self::zeroed()
        }
    }

    pub(crate) fn set_fog(&mut self, fog: &Fog, origin: DVec3) {
        let thickness = [fog.density, fog.height - origin.y];
        let (mode, shape) = match fog.mode {
            FogMode::Exponential => (2, thickness),
            FogMode::Height => (3, thickness),
            _ => (1, [fog.near, (fog.far - fog.near).max(1e-6)]),
        };
        (self.fog_mode, self.fog_shape) = (mode, shape.map(|number| number as f32));
        self.fog_color = fog.color.to_linear();
    }
}
