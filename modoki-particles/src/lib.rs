//! Particle effects. They are simulated on the CPU, with or without a window, and repeat exactly.
//!
//! A [`ParticleEmitter`] plays a [`ParticleEffect`], which comes from a `.particle.json` file or
//! from code. The renderers draw its particles; this crate knows no GPU.
//!
//! ```
//! use modoki_frame::App;
//! use modoki_particles::{Emission, ParticleEffect, ParticleEmitter, ParticleShape, ParticlesPlugin};
//! use modoki_transform::Transform;
//!
//! let sparks = ParticleEffect::default()
//!     .with_emission(Emission::burst(40))
//!     .with_shape(ParticleShape::sphere(0.1))
//!     .with_start_lifetime(0.2..0.5);
//!
//! let mut app = App::new();
//! app.add_plugin(ParticlesPlugin);
//! let hit = app.world_mut().spawn((Transform::default(), ParticleEmitter::once(sparks)));
//! app.tick();
//! assert_eq!(app.world().get::<ParticleEmitter>(hit).map(ParticleEmitter::count), Some(40));
//!
//! (0..60).for_each(|_| app.tick());
//! assert!(!app.world().contains(hit));
//! ```

#![forbid(unsafe_code)]

mod binding;
mod cloud;
mod effect;
mod emitter;
mod field;
mod launch;
mod plugin;
mod pool;
mod run;
#[cfg(test)]
mod tests;

pub use effect::{
    AlphaStop, Between, Burst, ColorStop, Curve, CurvePoint, Emission, Force, ForceKind, Gradient,
    LinearColor, Noise, Obstacle, ObstacleResponse, ObstacleShape, ParticleAnchor, ParticleBlend,
    ParticleEffect, ParticleLook, ParticleMesh, ParticleMode, ParticleShape, ParticleSpace,
    ShapeKind, SheetMode, SubEmitter, Trail, Trigger,
};
pub use emitter::{EffectSource, ParticleEmitter};
pub use plugin::ParticlesPlugin;

/// For Modoki's renderers. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::cloud::{Cloud, Particle, Shown, Stamp, Streak, shown};
    pub use crate::pool::size_scale;
}
