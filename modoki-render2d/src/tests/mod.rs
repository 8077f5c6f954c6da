mod camera;
mod changes;
mod images;
mod overlay;
#[cfg(feature = "particles")]
mod particles;
mod paths;
mod shapes;
mod text;

use std::sync::LazyLock;

use glam::dvec2;
use modoki_assets::{Assets, MemorySource};
use modoki_ecs::{Bundle, Color, Entity, World};
use modoki_frame::App;
use modoki_gpu::{Compositor, FrameStats, Gpu, Image, testing};
use modoki_paint::{PaintPlugin, Renderable2D, Sprite};
use modoki_tasks::Pool;
use modoki_transform::Transform;

use crate::Renderer2D;

const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xffffff;
const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;
const BLUE: u32 = 0x0000ff;

const ODD_NUMBERS: [f64; 8] = [0.0, -7.0, 1e-40, 1e9, 1e30, 1e300, f64::INFINITY, f64::NAN];

static GPU: LazyLock<Gpu> = LazyLock::new(testing::gpu);

/// An app and a renderer that follows it from frame to frame.
struct Stage {
    app: App,
    files: MemorySource,
    renderer: Renderer2D,
    compositor: Compositor,
    size: (u32, u32),
    scale: f64,
}

impl Stage {
    fn kept(&mut self) -> &mut crate::kept::Kept {
        self.renderer.kept(&GPU)
    }

    fn new(width: u32, height: u32) -> Self {
        let (renderer, compositor) = (Renderer2D::new(), Compositor::new(&GPU));
        let (mut app, files) = (App::new(), MemorySource::new());
        let assets = Assets::new(files.clone(), Pool::inline());
        app.insert_resource(assets.new_owner()).insert_resource(assets).add_plugin(PaintPlugin);
        Self { app, files, renderer, compositor, size: (width, height), scale: 1.0 }
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn add(&mut self, drawn: impl Bundle, x: f64, y: f64) -> Entity {
        self.world().spawn((drawn, Transform::from_xyz(x, y, 0.0)))
    }

    fn frame(&mut self) -> Image {
        self.app.tick();
        self.draw()
    }

    fn draw(&mut self) -> Image {
        self.compositor.begin_frame(self.size, self.scale).unwrap();
        self.compositor.draw(&mut self.renderer, self.app.world()).unwrap();
        self.compositor.read_back().unwrap()
    }

    fn stats_of_next_frame(&mut self) -> FrameStats {
        self.frame();
        self.compositor.stats()
    }
}

fn shape(sprite: Sprite, color: u32, half_width: f64, half_height: f64) -> Renderable2D {
    let shape = Renderable2D::new(sprite).with_color(Color::rgb(color));
    shape.with_half_size(dvec2(half_width, half_height))
}

fn square(color: u32, half_size: f64) -> Renderable2D {
    shape(Sprite::Square, color, half_size, half_size)
}

/// Allows each channel to be off by one, since drivers round differently.
#[track_caller]
fn assert_pixels(image: &Image, expected: &[(u32, u32, u32)]) {
    for &(x, y, color) in expected {
        let (actual, wanted) = (image.pixel(x, y), (color << 8 | 0xff).to_be_bytes());
        let close = actual.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(close, "pixel ({x}, {y}) is {actual:02x?}, not {wanted:02x?}");
    }
}

/// How many pixels' worth of red there is.
fn red_area(image: &Image) -> f64 {
    image.pixels().iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
}

#[track_caller]
fn assert_golden(image: &Image, name: &str) {
    testing::assert_matches_golden(
        image,
        format!("{}/goldens/{name}.png", env!("CARGO_MANIFEST_DIR")),
    );
}
