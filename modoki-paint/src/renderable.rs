use glam::DVec2;
use modoki_ecs::{AssetKind, AssetRef, Color, Component, FieldValue, Setters};

use crate::Sprite;

/// Draws a shape or an image at the entity's `Transform`, in its nearest [`Canvas2D`](crate::Canvas2D) ancestor.
///
/// Under no canvas, it is drawn in logical window pixels, below the UI.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "2D")]
#[non_exhaustive]
pub struct Renderable2D {
    /// What to draw.
    pub sprite: Sprite,
    /// A custom shader. No effect yet.
    pub material: AssetRef<Shader2D>,
    /// Fills a shape, or tints an image.
    pub color: Color,
    /// Children do not inherit it.
    #[field(range = 0.0..=1.0)]
    pub opacity: f64,
    /// Half of the width and of the height, before the transform's scale.
    #[field(parts(x = "width", y = "height"))]
    pub half_size: DVec2,
    /// The point that sits at the entity's position, from 0 (left, top) to 1 (right, bottom).
    #[field(parts(x = "pivotX", y = "pivotY"))]
    pub pivot: DVec2,
    /// Scales an image evenly so that it fits the size.
    pub keep_aspect: bool,
    /// Above 0, an image repeats to fill the size, and a pixel of it is about this long. The border
    /// that its sidecar gives it stays at the edges.
    #[field(range = 0.0..)]
    pub tile_scale: f64,
    /// Mirrors left and right about the pivot. Children are not mirrored.
    pub flip_x: bool,
    /// Mirrors top and bottom about the pivot. Children are not mirrored.
    pub flip_y: bool,
    /// False hides this entity, but not its children.
    #[field(name = "isVisible")]
    pub visible: bool,
    /// How the colour combines with what is behind it.
    pub blend_mode: BlendMode,
    /// Higher paints on top, whatever the hierarchy.
    pub order_in_layer: i32,
}

impl Default for Renderable2D {
    fn default() -> Self {
        Self {
            sprite: Sprite::default(),
            material: AssetRef::NONE,
            color: Color::WHITE,
            opacity: 1.0,
            half_size: DVec2::splat(20.0),
            pivot: DVec2::splat(0.5),
            keep_aspect: false,
            tile_scale: 0.0,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend_mode: BlendMode::default(),
            order_in_layer: 0,
        }
    }
}

impl Renderable2D {
    /// A white `sprite` of the default size.
    pub fn new(sprite: Sprite) -> Self {
        Self { sprite, ..Self::default() }
    }
}

/// How a colour combines with what is behind it. Blending works on sRGB values.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers it.
    #[default]
    Normal,
    /// Adds to it, as light does.
    Add,
    /// Darkens it, as a filter does.
    Multiply,
    /// Lightens it, without reaching white as soon as `Add`.
    Screen,
}

/// The kind of asset that holds a shader for 2D entities.
#[derive(Debug)]
pub struct Shader2D(());

impl AssetKind for Shader2D {
    const NAME: &str = "shader";
}
