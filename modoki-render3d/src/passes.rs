use modoki_gpu::__private::GpuExt;
use modoki_gpu::LayerFrame;
use modoki_model::Settings3D;

use crate::environment::Environment3D;
use crate::geometry::{Geometry, Tally};
use crate::instances::{Changes, Instances};
use crate::materials::{Layouts, Materials, PassPlan};
use crate::particles::Particles3D;
use crate::post::{Post, PostPlan};
use crate::scene_pass::{ScenePass, Shot, Subject};
use crate::shadow_pass::{Casters, ShadowPass};
use crate::shadows::Shadows;
use crate::stage::Stage;
use crate::targets::SceneFormats;

/// All that the renderer holds on the GPU. Each pass keeps its result, and redraws it only when
/// its inputs change.
pub(crate) struct Passes {
    pub(crate) geometry: Geometry,
    pub(crate) shadow: ShadowPass,
    scene: ScenePass,
    environment: Environment3D,
    particles: Particles3D,
    post: Post,
    best_formats: SceneFormats,
}

/// One frame's work.
pub(crate) struct Work<'a> {
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) settings: &'a Settings3D,
    pub(crate) post: &'a PostPlan,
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
        let environment = Environment3D::new(frame.gpu);
        let lighting = [scene.layout(), environment.layout()];
        let layouts = Layouts::new(device, lighting.map(Some), shadow.layout());
        Self {
            geometry: Geometry::new(Materials::new(frame, layouts)),
            particles: Particles3D::new(device, lighting),
            shadow,
            scene,
            environment,
            post: Post::new(device),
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

        let Self { environment, particles, .. } = self;
        let textures = &mut geometry.materials.textures;
        let have_particles_changed =
            particles.update(frame, (stage, shot), formats, textures, work.is_rehearsal);
        // With outlines, particles come after the ink, and the scene under them can be kept.
        let has_changed = changes.instances
            | environment.update(frame, stage, shot.view, formats)
            | (have_particles_changed && !outlines);
        let subject = Subject {
            instances,
            geometry,
            environment,
            particles: (!outlines).then_some(&mut *particles),
            heap,
            shadow_atlas: self.shadow.atlas(),
            formats,
            has_changed,
        };
        let picture = self.scene.run(frame, shot, subject);
        self.post.run(
            frame,
            &picture,
            (work.post, settings),
            have_particles_changed,
            |frame, styled| {
                let mut pass = picture.begin_over(frame, styled);
                pass.set_bind_group(0, &picture.bind_group, &[]);
                pass.set_bind_group(1, environment.bind_group(), &[]);
                let surfaces = picture.outlines.map(|[surfaces, _]| surfaces);
                particles.draw(
                    frame.gpu.device(),
                    &mut Tally::new(&mut pass, frame.stats),
                    surfaces,
                );
            },
        );
    }
}
