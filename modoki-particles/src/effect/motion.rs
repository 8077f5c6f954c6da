//! What acts on a particle in flight.

use glam::Vec3;
use modoki_ecs::{FieldValue, Setters};

/// A smooth field of swirls that pushes particles about, and gathers them nowhere.
#[derive(FieldValue, Setters, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// The greatest push along each axis, in units a second squared.
    pub strength: f32,
    /// Radians of the pattern to a unit. Higher gives smaller swirls.
    pub frequency: f32,
    /// Radians that the pattern moves on in a second.
    pub scroll_speed: f32,
}

impl Default for Noise {
    fn default() -> Self {
        Self { strength: 1.0, frequency: 1.0, scroll_speed: 1.0 }
    }
}

/// A steady push.
#[derive(FieldValue, Clone, Copy, Debug, PartialEq, Setters)]
#[non_exhaustive]
pub struct Force {
    /// What `vector` is.
    #[field(name = "type")]
    pub kind: ForceKind,
    /// A direction, or a point.
    #[field(parts(x = "x", y = "y", z = "z"))]
    pub vector: Vec3,
    /// In units a second squared.
    pub strength: f32,
}

/// A kind of [`Force`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForceKind {
    /// The vector times the strength, everywhere.
    #[default]
    Directional,
    /// Towards a point, however far away. A negative strength pushes away.
    Point,
}

impl Default for Force {
    fn default() -> Self {
        Self::directional(Vec3::ZERO)
    }
}

impl Force {
    /// The same acceleration everywhere, as of a wind.
    pub fn directional(acceleration: Vec3) -> Self {
        Self { kind: ForceKind::Directional, vector: acceleration, strength: 1.0 }
    }

    /// A pull towards `point`.
    pub fn point(point: Vec3, strength: f32) -> Self {
        Self { kind: ForceKind::Point, vector: point, strength }
    }
}

/// A solid that particles bounce off or die on. It has nothing to do with physics.
#[derive(FieldValue, Setters, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// What becomes of a particle that enters it.
    pub mode: ObstacleResponse,
    /// The share of its speed into the surface that a particle bounces back with.
    #[field(range = 0.0..=1.0)]
    pub bounce: f32,
    /// Its shape.
    pub shape: ObstacleShape,
    /// Makes it a container: all that is outside it is solid.
    pub invert: bool,
    /// Points out of a plane.
    pub plane_normal: Vec3,
    /// A point on a plane.
    pub plane_point: Option<Vec3>,
    /// The height of a plane that has no `planePoint`.
    pub plane_y: f32,
    /// The middle of any other shape.
    pub center: Vec3,
    /// Of a sphere or a cylinder.
    pub radius: f32,
    /// The full size of a box. The height is also a cylinder's.
    #[field(parts(x = "width", y = "height", z = "depth"))]
    pub size: Vec3,
    /// Of a cylinder.
    pub axis: Vec3,
}

/// What an [`Obstacle`] does to a particle.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleResponse {
    /// Nothing.
    #[default]
    None,
    /// The particle dies.
    Kill,
    /// The particle is turned back.
    Bounce,
}

/// The shape of an [`Obstacle`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleShape {
    /// All that is behind a plane.
    #[default]
    Plane,
    /// A ball.
    Sphere,
    /// An upright box.
    Box,
    /// A cylinder with flat ends.
    Cylinder,
}

impl Default for Obstacle {
    fn default() -> Self {
        Self {
            mode: ObstacleResponse::None,
            bounce: 0.5,
            shape: ObstacleShape::Plane,
            invert: false,
            plane_normal: Vec3::Y,
            plane_point: None,
            plane_y: 0.0,
            center: Vec3::ZERO,
            radius: 1.0,
            size: Vec3::ONE,
            axis: Vec3::Y,
        }
    }
}

impl Obstacle {
    /// Level ground at this height, which particles bounce off.
    pub fn floor(plane_y: f32) -> Self {
        Self { mode: ObstacleResponse::Bounce, plane_y, ..Self::default() }
    }
}
