//! How particles are drawn.

use glam::{Vec2, Vec4};
use modoki_assets::Texture;
use modoki_ecs::{AssetRef, FieldValue, Setters};

/// How an effect's particles are drawn.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleLook {
    /// How they mix with what is behind them.
    pub blend: ParticleBlend,
    /// Whether they are flat or solid. In 2D they are always flat.
    pub mode: ParticleMode,
    /// The picture on a billboard. With none, it is a soft dot.
    pub texture: AssetRef<Texture>,
    /// A billboard's width, over its height.
    #[field(range = 0.0..)]
    pub aspect: f32,
    /// The point of a billboard that is at the particle's position, and that it turns about.
    pub anchor: ParticleAnchor,
    /// Moves a billboard from there, in particle sizes.
    pub offset: Vec2,
    /// The shape of a solid particle.
    #[field(group = "Mesh")]
    pub mesh_primitive: ParticleMesh,
    /// Whether the scene's lights shade it.
    #[field(group = "Mesh")]
    pub mesh_lit: bool,
    /// Frames across the texture.
    #[field(range = 1.., group = "Sheet")]
    pub tiles_x: u32,
    /// Frames down the texture.
    #[field(range = 1.., group = "Sheet")]
    pub tiles_y: u32,
    /// The order that frames play in.
    #[field(group = "Sheet")]
    pub sprite_mode: SheetMode,
    /// How often they play in a life.
    #[field(range = 0.0.., group = "Sheet")]
    pub sprite_cycles: f32,
    /// Whether each particle starts on a random frame.
    #[field(group = "Sheet")]
    pub sprite_random_start: bool,
    /// Whether billboards fade where they come near a surface. 3D only.
    pub soft_particles: bool,
    /// Whether a particle's +X turns the way it is going. 2D only.
    pub align_to_velocity: bool,
    /// Higher is drawn later. In 2D it is the `orderInLayer`.
    pub render_order: i32,
}

/// How particles mix with what is behind them.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleBlend {
    /// They cover it.
    Normal,
    /// They add light to it.
    #[default]
    #[field(name = "additive")]
    Add,
    /// They darken it. In 3D this is `normal`.
    Multiply,
    /// They lighten it. In 3D this is `normal`.
    Screen,
}

/// What a particle is in 3D.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleMode {
    /// A picture that faces the camera.
    #[default]
    Billboard,
    /// A solid that tumbles as it turns.
    Mesh,
}

/// A point of a billboard.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleAnchor {
    /// Its middle.
    #[default]
    Center,
    /// The middle of its lower edge.
    Bottom,
}

/// The shape of a solid particle.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleMesh {
    /// A cube.
    #[default]
    Box,
    /// A ball.
    Sphere,
    /// A cone.
    Cone,
    /// A tetrahedron.
    Tetra,
    /// A ring.
    Torus,
}

/// The order that a sheet's frames play in.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetMode {
    /// To the last, which stays.
    #[default]
    Once,
    /// To the last, and from the first again.
    Loop,
    /// To the last and back.
    #[field(name = "pingpong")]
    PingPong,
}

/// A ribbon along the way that a particle has come.
#[derive(FieldValue, Setters, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trail {
    /// Whether it is drawn.
    pub enabled: bool,
    /// How many steps of the simulation it reaches back.
    #[field(range = 1..=64)]
    pub segments: u32,
}

impl Default for Trail {
    fn default() -> Self {
        Self { enabled: true, segments: 8 }
    }
}

impl Default for ParticleLook {
    fn default() -> Self {
        Self {
            blend: ParticleBlend::Add,
            mode: ParticleMode::Billboard,
            texture: AssetRef::NONE,
            aspect: 1.0,
            anchor: ParticleAnchor::Center,
            offset: Vec2::ZERO,
            mesh_primitive: ParticleMesh::Box,
            mesh_lit: false,
            tiles_x: 1,
            tiles_y: 1,
            sprite_mode: SheetMode::Once,
            sprite_cycles: 1.0,
            sprite_random_start: false,
            soft_particles: false,
            align_to_velocity: false,
            render_order: 0,
        }
    }
}

impl ParticleLook {
    /// The part of the texture that shows at the share `life` of a particle's life: left, top,
    /// right and bottom, from 0 to 1. `variation`, below 1, is the particle's own random number.
    #[inline]
    pub(crate) fn area(&self, life: f32, variation: f32) -> Vec4 {
        let frames = self.tiles_x * self.tiles_y;
        if frames == 1 {
            return Vec4::new(0.0, 0.0, 1.0, 1.0);
        }
        let period = if self.sprite_mode == SheetMode::PingPong { 2 * frames - 2 } else { frames };
        let mut step = (life * self.sprite_cycles * period as f32) as u32;
        if self.sprite_mode == SheetMode::Once {
            step = step.min(frames - 1);
        }
        let first = if self.sprite_random_start { (variation * frames as f32) as u32 } else { 0 };
        let step = (step % period + first) % period;
        let frame = if step < frames { step } else { period - step };
        let corner = Vec2::new((frame % self.tiles_x) as f32, (frame / self.tiles_x) as f32);
        let tiles = Vec2::new(self.tiles_x as f32, self.tiles_y as f32);
        Vec4::from((corner / tiles, (corner + 1.0) / tiles))
    }
}
