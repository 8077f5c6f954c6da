use glam::DVec2;
use modoki_ecs::World;
use modoki_gpu::{Gpu, GpuError, Layer, LayerFrame};
use modoki_paint::__private::viewport_rect;
use modoki_paint::Rect;

use crate::kept::Kept;
use crate::pixels::Screen;

pub(crate) const NAME: &str = "2D";

/// The layer that draws 2D entities and, over them, whatever the UI painted.
///
/// It remembers what it has drawn, so use one renderer for one world on one [`Gpu`].
#[derive(Default)]
pub struct Renderer2D {
    view: Option<Rect>,
    kept: Option<Kept>,
}

impl Renderer2D {
    /// A renderer that has drawn nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows `view`, a part of the viewport's plane in logical pixels, as an editor does, or with
    /// `None` the viewport again. Its width is fitted to the frame's, from its top left corner.
    ///
    /// It may reach beyond the viewport. 2D entities show there too, since no canvas is clipped,
    /// while the UI stays inside. A view that is empty or not finite counts as `None`.
    pub fn set_view(&mut self, view: impl Into<Option<Rect>>) {
        self.view = view.into().filter(|view| !view.is_empty() && view.max().is_finite());
    }

    fn screen(&self, world: &World, frame: &LayerFrame<'_>) -> Screen {
        let fitted = |view: Rect| f64::from(frame.size.width) / view.width;
        Screen {
            size: frame.size,
            scale: self.view.map_or(frame.scale_factor, fitted),
            corner: self.view.map_or(DVec2::ZERO, Rect::min),
            viewport: self.view.map(|_| viewport_rect(world)),
        }
    }

    pub(crate) fn kept(&mut self, gpu: &Gpu) -> &mut Kept {
        self.kept.get_or_insert_with(|| Kept::new(gpu))
    }
}

impl Layer for Renderer2D {
    fn name(&self) -> &str {
        NAME
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        let screen = self.screen(world, frame);
        self.kept(frame.gpu).draw(world, screen, frame)
    }
}

impl std::fmt::Debug for Renderer2D {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer2D").finish_non_exhaustive()
    }
}
