use std::fmt;

use glam::DVec3;
use modoki_ecs::World;
use modoki_gpu::{GpuError, Layer, LayerFrame};
use modoki_model::{DebugLines3D, Fog, Settings3D, View3D};
use modoki_transform::propagate;

use crate::environment::Environment3D;
use crate::instances::{Changes, Instances};
use crate::lights::Lights;
use crate::particles::Particles3D;
use crate::passes::{Passes, Work};
use crate::post::{self, PostPlan};
use crate::scene_pass::{Shot, aspect};
use crate::shadows::{Setting, Shadows};
use crate::stage::Stage;

/// How far the camera may go from the floating origin before the origin moves to it.
const ORIGIN_LEASH: f64 = 1000.0;
/// GPU memory is given back after this many frames with no mesh. A mesh that blinks keeps it.
pub(crate) const IDLE_FRAMES: u32 = 300;

/// The 3D layer. It covers the whole frame, so it is drawn first.
///
/// A renderer follows one world, through any number of scene swaps, on one GPU. Several may
/// follow the same world. It takes no GPU memory and compiles no shader until there is something
/// to draw.
#[derive(Default)]
pub struct Renderer3D {
    view: Option<View3D>,
    lines: DebugLines3D,
    pub(crate) kept: Kept,
}

/// What is worked out from the world, and can be again.
#[derive(Default)]
pub(crate) struct Kept {
    /// Subtracted from every position before it is narrowed to `f32`.
    origin: DVec3,
    pub(crate) instances: Instances,
    lights: Lights,
    shadows: Shadows,
    passes: Option<Passes>,
    idle_frames: u32,
}

impl Renderer3D {
    /// A renderer that has drawn nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws through `view` in place of the scene's camera, as an editor does, or with `None`
    /// through the camera again.
    pub fn set_view(&mut self, view: impl Into<Option<View3D>>) {
        self.view = view.into().map(|mut view| {
            view.camera = view.camera.sanitized();
            view
        });
    }

    /// Lines that only this renderer draws, such as an editor's grid. They stay until they are
    /// cleared.
    pub fn lines_mut(&mut self) -> &mut DebugLines3D {
        &mut self.lines
    }

    /// A layer that draws `staged`, a world that is about to be swapped in, with the resources of
    /// the world that it is given. Drawing it on a frame that is never shown uploads the scene's
    /// meshes and images and compiles its pipelines, also for what is out of view, hidden or
    /// inactive. The scene's first frame then does none of that.
    pub fn rehearsal<'a>(&'a mut self, staged: &'a mut World) -> impl Layer + 'a {
        propagate(staged);
        Rehearsal { renderer: self, staged }
    }

    fn render(
        &mut self,
        stage: &Stage<'_>,
        frame: &mut LayerFrame<'_>,
        is_rehearsal: bool,
    ) -> Result<(), GpuError> {
        let settings = stage.resources.resource::<Settings3D>().copied().unwrap_or_default();
        let settings = &settings.sanitized();
        let view = &self.view.clone().unwrap_or_else(|| stage.view());
        let kept = &mut self.kept;
        if view.position.distance(kept.origin) > ORIGIN_LEASH {
            kept.origin = view.position.round();
        }
        let origin = kept.origin;

        let changes = kept.instances.sync(stage, origin);
        if let Some(passes) = kept.passes.as_mut().filter(|_| changes.assets) {
            passes.geometry.sweep(stage);
        }
        let worlds_lines = stage.resources.resource().map_or(&[][..], DebugLines3D::lines);
        let lines = [worlds_lines, self.lines.lines()];
        let post =
            &PostPlan::of(stage.world, &view.camera, settings, Particles3D::need_depth(stage));
        let is_blank = kept.instances.is_empty()
            && lines.iter().all(|lines| lines.is_empty())
            && !(post.changes_background()
                || Environment3D::has_background(stage)
                || Particles3D::are_on(stage));
        if is_blank && !(is_rehearsal && kept.instances.has_unseen()) {
            if view.entity.is_some() || self.view.is_some() {
                post::fill(frame, view.camera.clear_color, settings);
            }
            kept.idle_frames += u32::from(kept.passes.is_some());
            if kept.idle_frames == IDLE_FRAMES {
                *kept = Kept::default();
            }
            return Ok(());
        }
        let was_idle = std::mem::take(&mut kept.idle_frames) > 0;

        kept.lights.gather(stage, view, aspect(frame.size), settings.shadows);
        let setting = Setting { stage, view, origin, instances: &kept.instances };
        kept.shadows.plan(&kept.lights, &setting, frame.gpu.max_texture_size());
        let work = Work {
            stage,
            settings,
            post,
            instances: &mut kept.instances,
            changes: if was_idle { Changes::ALL } else { changes },
            shadows: &kept.shadows,
            has_shadows: kept.lights.any_casts,
            is_rehearsal,
        };
        let shot = Shot {
            view,
            origin,
            request: post.request,
            fog: Fog::of(stage.world),
            lights: kept.lights.pack(origin),
            shadows: &kept.shadows.data,
            lines,
        };
        kept.passes.get_or_insert_with(|| Passes::new(frame)).run(frame, &shot, work);

        // The commands of a failed frame never run, so nothing that the passes kept can be trusted.
        frame.gpu.check().inspect_err(|_| *kept = Kept::default())
    }
}

impl Layer for Renderer3D {
    fn name(&self) -> &str {
        "3D"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.render(&Stage::new(world, world, frame.tick_fraction), frame, false)
    }
}

struct Rehearsal<'a> {
    renderer: &'a mut Renderer3D,
    staged: &'a World,
}

impl Layer for Rehearsal<'_> {
    fn name(&self) -> &str {
        "3D rehearsal"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        let kept = &mut self.renderer.kept;
        kept.instances.forget_world();
        kept.passes.iter_mut().for_each(|passes| passes.shadow.forget(frame));
        let outcome = self.renderer.render(&Stage::new(self.staged, world, 1.0), frame, true);
        self.renderer.kept.instances.forget_world();
        outcome
    }
}

impl fmt::Debug for Renderer3D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer3D").field("view", &self.view).finish_non_exhaustive()
    }
}
