use std::fmt;

use glam::DVec3;
use modoki_ecs::World;
use modoki_gpu::{GpuError, Layer, LayerFrame};
use modoki_model::{Settings3D, View};
use modoki_transform::WorldPoses;

use crate::instances::Instances;
use crate::lights::Lights;
use crate::passes::Passes;
use crate::scene_pass::{Shot, aspect};
use crate::shadows::{Shadows, Stage};
use crate::tone_pass;

/// How far the camera may go from the floating origin before the origin moves to it.
const ORIGIN_LEASH: f64 = 1000.0;
/// GPU memory is given back after this many frames with no mesh. A mesh that blinks keeps it.
pub(crate) const IDLE_FRAMES: u32 = 300;

/// The 3D layer. It covers the whole frame, so it is drawn first.
///
/// A renderer follows one world, through any number of scene swaps, on one GPU. It takes no GPU
/// memory and compiles no shader until there is a mesh to draw.
#[derive(Default)]
pub struct Renderer3D {
    /// Subtracted from every position before it is narrowed to `f32`.
    origin: DVec3,
    instances: Instances,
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

    fn draw_background(&mut self, frame: &mut LayerFrame<'_>, view: &View, settings: &Settings3D) {
        if view.entity.is_some() {
            tone_pass::fill(frame, view.camera.clear_color, settings);
        }
        self.idle_frames += u32::from(self.passes.is_some());
        if self.idle_frames == IDLE_FRAMES {
            *self = Self::new();
        }
    }
}

impl Layer for Renderer3D {
    fn name(&self) -> &str {
        "3D"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        let Some(poses) = world.resource::<WorldPoses>() else { return Ok(()) };
        let settings = world.resource::<Settings3D>().copied().unwrap_or_default().sanitized();
        let view = View::of(world);
        if view.position.distance(self.origin) > ORIGIN_LEASH {
            self.origin = view.position.round();
        }
        let origin = self.origin;

        let changed = self.instances.sync(world, poses, origin);
        if self.instances.is_empty() {
            self.draw_background(frame, &view, &settings);
            return Ok(());
        }
        self.idle_frames = 0;

        self.lights.gather(world, poses, &view, aspect(frame.size), settings.shadows);
        let mut stage = Stage { world, poses, view: &view, origin, instances: &mut self.instances };
        self.shadows.plan(&self.lights, &mut stage, frame.gpu.max_texture_size());
        let shot = Shot {
            view: &view,
            origin,
            antialias: settings.antialias,
            lights: self.lights.pack(origin),
            shadows: &self.shadows.data,
        };
        let passes = self.passes.get_or_insert_with(|| Passes::new(frame.gpu));
        let changed = changed.then(|| self.instances.batches_mut());
        passes.run(frame, changed, &self.shadows, &shot, &settings);

        // The commands of a failed frame never run, so nothing that the passes kept can be trusted.
        frame.gpu.check().inspect_err(|_| *self = Self::new())
    }
}

impl fmt::Debug for Renderer3D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer3D").field("origin", &self.origin).finish_non_exhaustive()
    }
}
