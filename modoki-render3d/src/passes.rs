use modoki_gpu::{Gpu, LayerFrame};
use modoki_model::Settings3D;

use crate::batch::Batch;
use crate::geometry::Geometry;
use crate::scene_pass::{ScenePass, Shot};
use crate::shadow_pass::ShadowPass;
use crate::shadows::Shadows;
use crate::tone_pass::TonePass;

/// All that the renderer holds on the GPU. Each pass keeps its result, and redraws it only when
/// its inputs change.
pub(crate) struct Passes {
    geometry: Geometry,
    shadow: ShadowPass,
    scene: ScenePass,
    tone: TonePass,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            geometry: Geometry::default(),
            shadow: ShadowPass::new(gpu.device()),
            scene: ScenePass::new(gpu),
            tone: TonePass::new(gpu.device()),
        }
    }

    /// `changed` holds the batches, if any of them has changed.
    pub(crate) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        changed: Option<&mut [Batch]>,
        shadows: &Shadows,
        shot: &Shot<'_>,
        settings: &Settings3D,
    ) {
        let geometry_changed = changed.is_some();
        if let Some(batches) = changed {
            self.geometry.upload(frame, batches);
        }
        self.shadow.run(frame, shadows, &self.geometry, geometry_changed);
        let atlas = self.shadow.atlas();
        let picture = self.scene.run(frame, shot, atlas, &self.geometry, geometry_changed);
        self.tone.run(frame, picture, settings);
    }
}
