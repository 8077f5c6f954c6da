//! Draws the shown world.

use modoki::ecs::World;
use modoki::gpu::{Compositor, Gpu, GpuError, Image, PixelSize};
use modoki::paint::Rect;
use modoki_render2d::Renderer2D;
use modoki_render3d::Renderer3D;

use crate::grid;
use crate::scene_view::Orbit;
use crate::stage::Stage;

/// One picture, and the renderers that keep it up to date.
pub(crate) struct Painter {
    compositor: Compositor,
    /// The number of the stage that they serve.
    layers: Option<(u64, Renderer3D, Renderer2D)>,
}

/// What a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sight {
    /// All layers, as a player sees them.
    Game,
    /// The 3D layer, through the editor's camera.
    Orbit { orbit: Orbit, has_grid: bool },
    /// The 2D layer and the UI, in this part of the viewport's plane.
    Plane(Rect),
}

impl Painter {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { compositor: Compositor::new(gpu), layers: None }
    }

    pub(crate) fn paint(
        &mut self,
        stage: &Stage,
        sight: &Sight,
        size: PixelSize,
        scale_factor: f64,
    ) -> Result<(), GpuError> {
        self.layers.take_if(|(number, ..)| *number != stage.number);
        let new = || (stage.number, Renderer3D::new(), Renderer2D::new());
        let ((_, solid, flat), compositor) =
            (self.layers.get_or_insert_with(new), &mut self.compositor);
        // The scene view's handles are where the last tick left things, so its picture is too.
        compositor.set_tick_fraction(if *sight == Sight::Game {
            stage.tick_fraction()
        } else {
            1.0
        });
        compositor.begin_frame(size, scale_factor)?;
        solid.lines_mut().clear();
        match *sight {
            Sight::Game => {
                solid.set_view(None);
                flat.set_view(None);
                compositor.draw(solid, stage.world())?;
                compositor.draw(flat, stage.world())?;
                if let Some(mut layer) = stage.game.ui_layer() {
                    compositor.draw(&mut layer, stage.world())?;
                }
            }
            Sight::Orbit { orbit, has_grid } => {
                solid.set_view(orbit.view());
                if has_grid {
                    grid::draw(solid.lines_mut(), orbit);
                }
                compositor.draw(solid, stage.world())?;
            }
            Sight::Plane(shown) => {
                // With no world to draw, the 3D layer gives the backdrop that it has in 3D.
                let mut backdrop = Renderer3D::new();
                backdrop.set_view(Orbit::default().view());
                compositor.draw(&mut backdrop, &World::new())?;
                flat.set_view(shown);
                compositor.draw(flat, stage.world())?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "gui")]
    pub(crate) fn texture(&self) -> Option<&wgpu::TextureView> {
        modoki::gpu::__private::picture_of(&self.compositor)
    }

    pub(crate) fn read_back(&self) -> Result<Image, GpuError> {
        self.compositor.read_back()
    }
}
