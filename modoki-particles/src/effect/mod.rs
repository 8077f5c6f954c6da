//! What a `.particle.json` file describes.

mod loader;
mod look;
mod motion;
mod repair;
mod shape;
mod values;

use glam::Vec3;
pub(crate) use loader::EffectLoader;
pub use look::{
    ParticleAnchor, ParticleBlend, ParticleLook, ParticleMesh, ParticleMode, SheetMode, Trail,
};
use modoki_ecs::{AssetKind, AssetRef, FieldValue, Setters};
pub use motion::{Force, ForceKind, Noise, Obstacle, ObstacleResponse, ObstacleShape};
pub use shape::{ParticleShape, ShapeKind};
pub use values::{AlphaStop, Between, ColorStop, Curve, CurvePoint, Gradient, LinearColor};

/// How particles are born, move and look. The default is a small orange fountain.
///
/// Lengths are the emitter's own units, or the world's if [`world_space`](field@Self::world_space) is set.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleEffect {
    /// The seconds in one cycle.
    #[field(range = 0.0..)]
    pub duration: f64,
    /// Whether a new cycle follows each.
    pub looping: bool,
    /// Whether it starts as it would be after one cycle.
    pub prewarm: bool,
    /// The most that are alive at once. No more are born meanwhile.
    #[field(range = 1..=1_000_000)]
    pub max_particles: u32,
    /// Whether particles stay behind when the emitter moves.
    pub world_space: bool,
    /// Which layer draws it when its emitter is under no canvas.
    pub space: ParticleSpace,
    /// When particles are born.
    pub emission: Emission,
    /// Where they are born, and which way they go.
    pub shape: ParticleShape,
    /// In seconds.
    #[field(group = "At birth")]
    pub start_lifetime: Between,
    /// In units a second.
    #[field(group = "At birth")]
    pub start_speed: Between,
    /// The height of a particle.
    #[field(group = "At birth")]
    pub start_size: Between,
    /// In degrees.
    #[field(group = "At birth")]
    pub start_rotation: Between,
    /// In degrees a second.
    #[field(group = "At birth")]
    pub rotation_speed: Between,
    /// Multiplies the texture. Above 1 it glows under bloom.
    #[field(group = "At birth")]
    pub start_color: LinearColor,
    /// From 0, which is invisible, to 1.
    #[field(range = 0.0..=1.0, group = "At birth")]
    pub start_opacity: f32,
    /// In units a second squared. In 2D, +Y is down.
    #[field(group = "Motion")]
    pub gravity: Vec3,
    /// The share of its speed that a particle loses in a second.
    #[field(range = 0.0.., group = "Motion")]
    pub drag: f32,
    /// Swirls.
    #[field(group = "Motion")]
    pub noise: Option<Noise>,
    /// Winds and attractors.
    #[field(group = "Motion")]
    pub forces: Vec<Force>,
    /// Something that particles bounce off or die on.
    #[field(group = "Motion")]
    pub collision: Option<Obstacle>,
    /// Multiplies the size.
    #[field(group = "Over life")]
    pub size_over_life: Curve,
    /// Multiplies the opacity.
    #[field(group = "Over life")]
    pub opacity_over_life: Curve,
    /// Multiplies the colour and the opacity.
    #[field(group = "Over life")]
    pub color_over_life: Option<Gradient>,
    /// A ribbon behind each particle.
    pub trail: Option<Trail>,
    /// Other effects that the birth or the death of a particle sets off.
    pub sub_emitters: Vec<SubEmitter>,
    /// How particles are drawn.
    pub render: ParticleLook,
}

impl AssetKind for ParticleEffect {
    const NAME: &str = "particle";
}

impl Default for ParticleEffect {
    fn default() -> Self {
        Self {
            duration: 5.0,
            looping: true,
            prewarm: false,
            max_particles: 1000,
            world_space: false,
            space: ParticleSpace::ThreeD,
            emission: Emission::default(),
            shape: ParticleShape::default(),
            start_lifetime: (1.5..2.5).into(),
            start_speed: (3.0..5.0).into(),
            start_size: (0.3..0.6).into(),
            start_rotation: Between::default(),
            rotation_speed: Between::default(),
            start_color: LinearColor::new(1.0, 0.6, 0.2),
            start_opacity: 1.0,
            gravity: Vec3::new(0.0, -2.0, 0.0),
            drag: 0.0,
            noise: None,
            forces: Vec::new(),
            collision: None,
            size_over_life: Curve::through([(0.0, 1.0), (1.0, 0.0)]),
            opacity_over_life: Curve::through([(0.0, 1.0), (0.8, 1.0), (1.0, 0.0)]),
            color_over_life: None,
            trail: None,
            sub_emitters: Vec::new(),
            render: ParticleLook::default(),
        }
    }
}

/// The layer that draws an effect.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ParticleSpace {
    /// The 3D layer.
    #[default]
    #[field(name = "3d")]
    ThreeD,
    /// The 2D layer, where lengths are pixels.
    #[field(name = "2d")]
    TwoD,
}

/// When particles are born.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emission {
    /// How many are born in a second.
    #[field(range = 0.0..)]
    pub rate_over_time: f64,
    /// Those that are born together, in each cycle.
    pub bursts: Vec<Burst>,
    /// Keeps `maxParticles` alive, in place of the rate and the bursts.
    pub fill_pool: bool,
}

impl Default for Emission {
    fn default() -> Self {
        Self::rate(50.0)
    }
}

impl Emission {
    /// A steady stream of so many a second.
    pub fn rate(rate_over_time: f64) -> Self {
        Self { rate_over_time, bursts: Vec::new(), fill_pool: false }
    }

    /// So many at the start of each cycle, and no others.
    pub fn burst(count: u32) -> Self {
        Self::rate(0.0).with_bursts([Burst::new(0.0, count)])
    }
}

/// Particles that are born together.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Setters)]
#[non_exhaustive]
pub struct Burst {
    /// Seconds into the cycle.
    pub time: f64,
    /// How many.
    pub count: u32,
}

impl Burst {
    /// `count` particles, `time` seconds into each cycle.
    pub fn new(time: f64, count: u32) -> Self {
        Self { time, count }
    }
}

/// Particles of another effect, born where one of this effect's is born or dies.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SubEmitter {
    /// What sets it off.
    pub trigger: Trigger,
    /// Its own emission and sub-emitters are not used.
    pub effect: AssetRef<ParticleEffect>,
    /// How many are born each time.
    pub count: u32,
    /// The chance that it goes off.
    #[field(range = 0.0..=1.0)]
    pub probability: f32,
    /// The share of the parent's velocity that they are given.
    #[field(range = 0.0..=1.0)]
    pub inherit_velocity: f32,
}

impl Default for SubEmitter {
    fn default() -> Self {
        Self::new(Trigger::default(), AssetRef::NONE)
    }
}

impl SubEmitter {
    /// Eight particles of `effect` at each `trigger`.
    pub fn new(trigger: Trigger, effect: impl Into<AssetRef<ParticleEffect>>) -> Self {
        Self { trigger, effect: effect.into(), count: 8, probability: 1.0, inherit_velocity: 0.0 }
    }
}

/// What sets off a [`SubEmitter`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// A particle is born.
    Birth,
    /// A particle's life ends, or an obstacle kills it.
    #[default]
    Death,
}
