use glam::{Vec2, Vec3};
use modoki_ecs::{FieldValue, Setters};

/// Where particles are born, and which way they go. Each kind reads only some of the fields.
#[derive(FieldValue, Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleShape {
    /// Which shape.
    #[field(name = "type")]
    pub kind: ShapeKind,
    /// Half the opening of a cone, in degrees.
    #[field(range = 0.0..=180.0)]
    pub angle: f32,
    /// Of a cone's base, a sphere, a circle or a cylinder.
    #[field(range = 0.0..)]
    pub radius: f32,
    /// The radius of a hollow inside it.
    pub radius_start: Option<f32>,
    /// Takes the place of `radius`.
    pub radius_end: Option<f32>,
    /// Whether particles are born only on the rim or the surface.
    pub from_shell: bool,
    /// Half the size of a box.
    pub size: Vec3,
    /// Half the size of a hollow inside it.
    pub size_start: Option<Vec3>,
    /// Takes the place of `size`.
    pub size_end: Option<Vec3>,
    /// Of a cylinder.
    #[field(range = 0.0..)]
    pub length: f32,
    /// Which way a cone, a cylinder or a polyline launches.
    pub axis: Vec3,
    /// The corners of a polyline.
    pub points: Vec<Vec2>,
}

/// A kind of [`ParticleShape`].
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeKind {
    /// At the emitter, going along +Y.
    Point,
    /// On a disc, going within an angle of the axis.
    #[default]
    Cone,
    /// In a ball, going outward.
    Sphere,
    /// In a box, going along +Y.
    Box,
    /// On a disc in XZ, going along +Y.
    Circle,
    /// In a cylinder, going along its axis.
    Cylinder,
    /// Evenly along a line in XY, going along the axis.
    Polyline,
}

impl Default for ParticleShape {
    fn default() -> Self {
        Self {
            kind: ShapeKind::Cone,
            angle: 20.0,
            radius: 0.3,
            radius_start: None,
            radius_end: None,
            from_shell: false,
            size: Vec3::ONE,
            size_start: None,
            size_end: None,
            length: 1.0,
            axis: Vec3::Y,
            points: Vec::new(),
        }
    }
}

impl ParticleShape {
    /// A shape of this kind, with the default sizes.
    pub fn new(kind: ShapeKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// A cone along +Y. `angle` is half its opening, in degrees.
    pub fn cone(angle: f32, radius: f32) -> Self {
        Self { angle, radius, ..Self::default() }
    }

    /// A ball, from which particles fly in all directions.
    pub fn sphere(radius: f32) -> Self {
        Self { radius, ..Self::new(ShapeKind::Sphere) }
    }
}
