//! Draws the shown world.

use modoki::gpu::{Compositor, Gpu, GpuError, Image, PixelSize};
use modoki::model::View;
use modoki_render2d::Renderer2D;
use modoki_render3d::Renderer3D;

use crate::stage::Stage;

/// One picture, and the renderers that keep it up to date.
pub(crate) struct Painter {
    gpu: Gpu,
    compositor: Compositor,
    /// The number of the stage that they serve.
    layers: Option<(u64, Renderer3D, Renderer2D)>,
}

/// What a picture shows.
pub(crate) enum Sight {
    /// All layers, as a player sees them.
    Game,
    /// The 3D layer, from elsewhere.
    Space(View),
}

impl Painter {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), compositor: Compositor::new(gpu), layers: None }
    }

    pub(crate) fn paint(
        &mut self,
        stage: &Stage,
        sight: &Sight,
        size: PixelSize,
        scale_factor: f64,
    ) -> Result<(), GpuError> {
        self.layers.take_if(|(number, ..)| *number != stage.number);
        let new = || (stage.number, Renderer3D::new(), Renderer2D::new(&self.gpu));
        let ((_, solid, flat), compositor) =
            (self.layers.get_or_insert_with(new), &mut self.compositor);
        compositor.set_tick_fraction(stage.tick_fraction());
        compositor.begin_frame(size, scale_factor)?;
        let is_game = matches!(sight, Sight::Game);
        solid.set_view(match sight {
            Sight::Game => None,
            Sight::Space(view) => Some(view.clone()),
        });
        compositor.draw(solid, stage.world())?;
        if is_game {
            compositor.draw(flat, stage.world())?;
            if let Some(mut layer) = stage.game.ui_layer() {
                compositor.draw(&mut layer, stage.world())?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "gui")]
    pub(crate) fn texture(&self) -> Option<&wgpu::TextureView> {
        self.compositor.texture()
    }

    pub(crate) fn read_back(&self) -> Result<Image, GpuError> {
        self.compositor.read_back()
    }
}
