//! Draws what a harness's game would show in 2D.

use std::sync::LazyLock;

use modoki::Harness;
use modoki::frame::Viewport;
use modoki_gpu::{Compositor, Gpu, Image, testing};
use modoki_render2d::Renderer2D;

static GPU: LazyLock<Gpu> = LazyLock::new(testing::gpu);

pub(crate) struct Camera(Compositor, Renderer2D);

impl Camera {
    pub(crate) fn new() -> Self {
        Self(Compositor::new(&GPU), Renderer2D::new())
    }

    pub(crate) fn picture(&mut self, test: &Harness) -> Image {
        let Viewport { width, height, scale_factor, .. } = *test.resource().unwrap();
        let size = [width, height].map(|side| (side * scale_factor).round() as u32);
        self.0.begin_frame((size[0], size[1]), scale_factor).unwrap();
        self.0.draw(&mut self.1, test.world()).unwrap();
        self.0.read_back().unwrap()
    }
}
