//! The 3D renderer, as the screen and the swap hook share it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use modoki_ecs::World;
use modoki_gpu::{Compositor, Gpu, GpuError, Layer, LayerFrame};
use modoki_render3d::Renderer3D;
use modoki_scene::Scenes;

#[derive(Clone, Default)]
pub(super) struct Layer3D(Arc<Mutex<Renderer3D>>);

impl Layer3D {
    /// A layer that readies each of the world's scenes on `gpu` before it is swapped in.
    pub(super) fn new(world: &mut World, gpu: &Gpu) -> Self {
        let this = Self::default();
        let (layer, gpu) = (this.clone(), gpu.clone());
        let rehearse = move |world: &mut World, staged: &mut World| {
            let mut unseen = Compositor::new(&gpu);
            unseen.begin_frame(super::screen::viewport_size(world), 1.0)?;
            unseen.draw(&mut layer.renderer().rehearsal(staged), world)
        };
        if let Some(mut scenes) = world.resource_mut::<Scenes>() {
            scenes.before_swap("engine.render3d", rehearse);
        }
        this
    }

    fn renderer(&self) -> MutexGuard<'_, Renderer3D> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Layer for Layer3D {
    fn name(&self) -> &str {
        "3D"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.renderer().draw(world, frame)
    }
}
