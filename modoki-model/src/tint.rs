use modoki_ecs::{Color, Component, Setters};

use crate::repair::{Fixer, Repair};

/// Replaces the base colour of this entity's mesh, primitive or skinned model. Textures still
/// multiply it, and the material is left as it is.
#[derive(Component, Setters, Clone, Copy, Debug, PartialEq)]
#[component(category = "3D")]
#[non_exhaustive]
pub struct Tint {
    /// The base colour.
    pub color: Color,
    /// The share of its true colour that the entity keeps under NPRPostFX.
    #[field(range = 0.0..=1.0)]
    pub amount: f64,
}

impl Default for Tint {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

impl Tint {
    /// A tint of `color`.
    pub fn new(color: Color) -> Self {
        Self { color, amount: 0.5 }
    }

    /// The tint as it is drawn: numbers that make no sense are replaced.
    pub fn sanitized(&self) -> Self {
        self.repair_quietly()
    }
}

impl Repair for Tint {
    const NAME: &str = "Tint";

    fn repair(&self, fix: &mut Fixer<'_>) -> Self {
        Self { amount: fix.clamp("amount", self.amount, 0.0..=1.0, 0.5), ..*self }
    }
}
