//! Takes the place of the module `particles` in a build without that feature.

use modoki_gpu::LayerFrame;

use crate::geometry::Tally;
use crate::scene_pass::Shot;
use crate::stage::Stage;
use crate::targets::SceneFormats;
use crate::textures::Textures;

pub(crate) struct Particles3D;

impl Particles3D {
    pub(crate) fn are_on(_: &Stage<'_>) -> bool {
        false
    }

    pub(crate) fn need_depth(_: &Stage<'_>) -> bool {
        false
    }

    pub(crate) fn new(_: &wgpu::Device, _: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self
    }

    pub(crate) fn update(
        &mut self,
        _: &mut LayerFrame<'_>,
        _: (&Stage<'_>, &Shot<'_>),
        _: SceneFormats,
        _: &mut Textures,
        _: bool,
    ) -> bool {
        false
    }

    pub(crate) fn draw(
        &mut self,
        _: &wgpu::Device,
        _: &mut Tally<'_, '_>,
        _: Option<&wgpu::TextureView>,
    ) {
    }
}
