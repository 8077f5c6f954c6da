use std::sync::OnceLock;

use modoki_ecs::{AssetRef, Color, Component, FieldValue, Setters};

use crate::mesh::shapes;
use crate::repair::{Fixer, HUGE, Repair};
use crate::{LayerMask, Material, Mesh};

/// Draws a built-in shape in one colour, or with a material.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Renderable3DPrimitive {
    /// The shape, centred on the entity.
    pub mesh: Shape,
    /// Its colour, unless it has a material.
    pub color: Color,
    /// Scales the shape, but not the entity's children.
    pub size: f64,
    /// What it is drawn with, in place of `color`.
    pub material: AssetRef<Material>,
    /// Whether it is drawn. The entity's children are not affected.
    #[field(name = "isVisible")]
    pub visible: bool,
    /// It is lit by the lights that share a bit with this mask.
    pub rendering_layer_mask: LayerMask,
    /// Whether it casts shadows.
    #[field(group = "Shadow")]
    pub cast_shadow: CastShadow,
    /// Whether shadows fall on it.
    #[field(group = "Shadow")]
    pub receive_shadow: bool,
}

impl Default for Renderable3DPrimitive {
    fn default() -> Self {
        Self::new(Shape::Cube)
    }
}

impl Renderable3DPrimitive {
    /// A white `shape` of size 1.
    pub fn new(shape: Shape) -> Self {
        Self {
            mesh: shape,
            color: Color::WHITE,
            size: 1.0,
            material: AssetRef::NONE,
            visible: true,
            rendering_layer_mask: LayerMask::default(),
            cast_shadow: CastShadow::Auto,
            receive_shadow: true,
        }
    }

    /// The primitive as it is drawn: numbers that make no sense are replaced.
    #[inline]
    pub fn sanitized(&self) -> Self {
        self.repair_quietly()
    }
}

impl Repair for Renderable3DPrimitive {
    const NAME: &str = "Renderable3DPrimitive";

    #[inline]
    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        Self { size: fix.or_default("size", self.size, 0.0..=HUGE, 1.0), ..self.clone() }
    }
}

/// A built-in mesh. The measures are for size 1.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Edges of 1. Files may also call it `box`.
    #[default]
    #[field(former = "box")]
    Cube,
    /// Diameter 1.
    Sphere,
    /// Diameter 1 and height 1, along Y.
    Cylinder,
    /// Diameter 1 and height 1, with its tip at +Y.
    Cone,
    /// 1 by 1 in the XY plane, seen only from +Z.
    Plane,
    /// A ring of radius 1/2 in the XY plane, with a tube of radius 1/6.
    Torus,
    /// Diameter 1/2 and height 1, along Y.
    Capsule,
}

impl Shape {
    /// Builds the shape's triangles.
    pub fn mesh(self) -> Mesh {
        match self {
            Self::Cube => shapes::cube(),
            Self::Sphere => shapes::sphere(),
            Self::Cylinder => shapes::cylinder(),
            Self::Cone => shapes::cone(),
            Self::Plane => shapes::plane(),
            Self::Torus => shapes::torus(),
            Self::Capsule => shapes::capsule(),
        }
    }

    pub(crate) fn shared_mesh(self) -> &'static Mesh {
        const SHAPES: usize = Shape::Capsule as usize + 1;
        static MESHES: [OnceLock<Mesh>; SHAPES] = [const { OnceLock::new() }; SHAPES];
        MESHES[self as usize].get_or_init(|| self.mesh())
    }
}

/// Whether something casts shadows.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastShadow {
    /// If it is opaque.
    #[default]
    Auto,
    /// Always.
    On,
    /// Never.
    Off,
}
