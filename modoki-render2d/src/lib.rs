//! Draws 2D entities, and the boxes, images and text that a UI paints, as one [`Layer`](modoki_gpu::Layer).
//!
//! ```
//! use modoki_ecs::Color;
//! use modoki_frame::App;
//! use modoki_gpu::{Compositor, Gpu};
//! use modoki_paint::{Renderable2D, Sprite};
//! use modoki_render2d::Renderer2D;
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! let ball = Renderable2D::new(Sprite::Circle).with_color(Color::rgb(0xff8000));
//! app.world_mut().spawn((ball, Transform::from_xyz(32.0, 32.0, 0.0)));
//! app.tick();
//!
//! let gpu = Gpu::headless()?;
//! let mut renderer = Renderer2D::new();
//! let mut compositor = Compositor::new(&gpu);
//! compositor.begin_frame((64, 64), 1.0)?;
//! compositor.draw(&mut renderer, app.world())?;
//! assert_eq!(compositor.read_back()?.pixel(32, 32), [255, 128, 0, 255]);
//! # Ok::<(), modoki_gpu::GpuError>(())
//! ```
//!
//! Sprites are instanced and culled, and a frame in which nothing changed uploads nothing.

#![forbid(unsafe_code)]
#![allow(
    clippy::disallowed_methods,
    reason = "nothing that is drawn feeds back into the simulation"
)]

mod atlas;
mod bound_texture;
mod buffer;
mod debug_lines;
mod images;
mod kept;
mod overlay;
mod pipelines;
mod pixels;
mod plan;
mod renderer;
mod scene;
#[cfg(test)]
mod tests;

pub use renderer::Renderer2D;
