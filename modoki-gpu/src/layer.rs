use std::ops::AddAssign;

use modoki_ecs::World;

use crate::{Gpu, GpuError, PixelSize};

/// Something that draws a world onto the frame, over the layers before it.
///
/// A layer keeps its own GPU resources between frames, and so stays with one [`Gpu`].
pub trait Layer {
    /// A short name, for error messages and GPU debuggers.
    fn name(&self) -> &str;

    /// Records this layer's drawing.
    ///
    /// # Errors
    /// After an error, nothing that was recorded is run.
    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError>;
}

/// What a [`Layer`] draws with. To draw, import `LayerFrameExt` from the module `unstable`.
#[derive(Debug)]
#[non_exhaustive]
pub struct LayerFrame<'a> {
    /// The device.
    pub gpu: &'a Gpu,
    /// The size of the picture. Never empty.
    pub size: PixelSize,
    /// Physical pixels to a logical pixel. Finite and above zero.
    pub scale_factor: f64,
    /// How far to draw moved things, from 0 (where they were before the last tick) to 1.
    pub tick_fraction: f64,
    /// The frame's counters, which the layer adds to.
    pub stats: &'a mut FrameStats,
    pub(crate) encoder: &'a mut wgpu::CommandEncoder,
    pub(crate) target: &'a wgpu::TextureView,
}

/// The work that layers gave the GPU in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls, over all passes.
    pub draw_calls: u32,
    /// Bytes written to buffers and textures.
    pub bytes_uploaded: u64,
    /// The part of those bytes that is the data of 3D instances: poses, colours and joints.
    pub instance_bytes_uploaded: u64,
    /// The draw calls of the 3D pass that made most. Each shadow map is a pass.
    pub most_draw_calls_in_a_pass: u32,
    /// The 3D instances that were drawn after culling, over all passes.
    pub instances_drawn: u64,
    /// The pipelines that the 3D layer compiled. Each is a stutter.
    pub pipelines_compiled: u32,
}

impl AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draw_calls += other.draw_calls;
        self.bytes_uploaded += other.bytes_uploaded;
        self.instance_bytes_uploaded += other.instance_bytes_uploaded;
        self.most_draw_calls_in_a_pass =
            self.most_draw_calls_in_a_pass.max(other.most_draw_calls_in_a_pass);
        self.instances_drawn += other.instances_drawn;
        self.pipelines_compiled += other.pipelines_compiled;
    }
}
