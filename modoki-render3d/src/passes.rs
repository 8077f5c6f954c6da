use modoki_gpu::LayerFrame;
use modoki_model::Settings3D;

use crate::geometry::Geometry;
use crate::instances::{Changes, Instances};
use crate::materials::{Layouts, Materials, PassPlan};
use crate::scene_pass::{ScenePass, Shot, Subject};
use crate::shadow_pass::{Casters, ShadowPass};
use crate::shadows::Shadows;
use crate::stage::Stage;
use crate::targets::SceneFormats;
use crate::tone_pass::TonePass;

/// All that the renderer holds on the GPU. Each pass keeps its result, and redraws it only when
/// its inputs change.
pub(crate) struct Passes {
    pub(crate) geometry: Geometry,
    pub(crate) shadow: ShadowPass,
    scene: ScenePass,
    tone: TonePass,
    best_formats: SceneFormats,
}

/// One frame's work.
pub(crate) struct Work<'a> {
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) settings: &'a Settings3D,
    pub(crate) instances: &'a mut Instances,
    pub(crate) changes: Changes,
    pub(crate) shadows: &'a Shadows,
    /// Whether any light casts shadows, in view or not.
    pub(crate) has_shadows: bool,
    /// Whether to ready what is hidden or inactive too.
    pub(crate) is_rehearsal: bool,
}

impl Passes {
    pub(crate) fn new(frame: &mut LayerFrame<'_>) -> Self {
        let device = frame.gpu.device();
        let (scene, shadow) = (ScenePass::new(frame), ShadowPass::new(device));
        let layouts = Layouts::new(device, [Some(scene.layout()), None], shadow.layout());
        Self {
            geometry: Geometry::new(Materials::new(frame, layouts)),
            shadow,
            scene,
            tone: TonePass::new(device),
            best_formats: SceneFormats::best(frame.gpu.adapter()),
        }
    }

    pub(crate) fn run(&mut self, frame: &mut LayerFrame<'_>, shot: &Shot<'_>, work: Work<'_>) {
        let Work { stage, settings, instances, mut changes, .. } = work;
        let outlines = shot.request.outlines;
        let samples = if settings.antialias && !outlines { self.best_formats.samples } else { 1 };
        let formats = SceneFormats { samples, ..self.best_formats };
        let plan = PassPlan { formats, outlines, shadows: work.has_shadows };

        let geometry = &mut self.geometry;
        geometry.update(frame, stage, instances, &mut changes, plan);
        if work.is_rehearsal {
            for key in instances.unseen_keys(stage) {
                geometry.prepare(frame, stage, &key, plan);
            }
        }
        let heap = &instances.heap_mut().upload(frame).clone();

        let (origin, have_changed) = (shot.origin, changes.casters);
        let casters = Casters { instances, geometry, heap, origin, have_changed };
        self.shadow.run(frame, work.shadows, casters);
        let (shadow_atlas, has_changed) = (self.shadow.atlas(), changes.instances);
        let subject = Subject { instances, geometry, heap, shadow_atlas, formats, has_changed };
        let picture = self.scene.run(frame, shot, subject);
        self.tone.run(frame, picture.color, settings);
    }
}
