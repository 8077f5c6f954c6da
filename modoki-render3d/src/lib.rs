//! Draws the 3D layer: instanced meshes, lights, shadows and tone mapping.
//!
//! [`Renderer3D`] is a [`Layer`](modoki_gpu::Layer). It owns no components: what it draws is
//! described by those of `modoki-model`.
//!
//! ```
//! use modoki_ecs::Color;
//! use modoki_frame::App;
//! use modoki_gpu::{Compositor, Gpu};
//! use modoki_model::{Light, ModelPlugin, Renderable3DPrimitive, Shape};
//! use modoki_render3d::Renderer3D;
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(ModelPlugin);
//! let ball = Renderable3DPrimitive::new(Shape::Sphere).with_color(Color::rgb(0xff0000));
//! app.world_mut().spawn((Transform::default(), ball.with_size(4.0)));
//! app.world_mut().spawn((Light::ambient(2.0),));
//! app.tick();
//!
//! let mut compositor = Compositor::new(&Gpu::headless()?);
//! let mut renderer = Renderer3D::new();
//! compositor.begin_frame((64, 64), 1.0)?;
//! compositor.draw(&mut renderer, app.world())?;
//! let [red, green, ..] = compositor.read_back()?.pixel(32, 32);
//! assert!(red > 200 && green < 100);
//! # Ok::<(), modoki_gpu::GpuError>(())
//! ```

#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods, reason = "nothing here feeds the simulation")]

mod atlas;
mod bindings;
mod bounds;
mod culling;
mod environment;
mod geometry;
mod identity;
mod instances;
mod lights;
mod lines;
mod materials;
mod meshes;
#[cfg_attr(not(feature = "particles"), path = "no_particles.rs")]
mod particles;
mod passes;
mod post;
mod reflectance;
mod renderer;
mod resources;
mod scene_pass;
mod shaders;
mod shadow_pass;
mod shadows;
mod stage;
mod stream;
mod targets;
#[cfg(test)]
mod tests;
mod textures;
mod view_data;

pub use renderer::Renderer3D;
