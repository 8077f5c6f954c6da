//! On-screen controls, which a game reads like any other input.

use modoki_ecs::{Component, Setters};

/// Makes a UI node hold a named button, or push a named axis, while it is pressed.
///
/// A finger can slide from one such node to another.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(name = "UITouchButton", category = "UI")]
#[non_exhaustive]
pub struct UiTouchButton {
    /// The button to hold, such as `jump`, if any.
    pub button: String,
    /// The axis to push, such as `moveX`, if any.
    pub axis: String,
    /// How far it pushes the axis.
    #[field(range = -1.0..=1.0)]
    pub value: f64,
}

impl Default for UiTouchButton {
    fn default() -> Self {
        Self { button: String::new(), axis: String::new(), value: 1.0 }
    }
}

/// Makes a UI node a thumb stick. Its children are the knob; with none, it draws a disc in its text
/// colour.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(name = "UITouchStick", category = "UI")]
#[non_exhaustive]
pub struct UiTouchStick {
    /// The axis that is 1 at the right, if any.
    pub x_axis: String,
    /// The axis that is 1 at the top, if any.
    pub y_axis: String,
    /// The share of the knob's travel that pushes nothing.
    #[field(range = 0.0..=0.95)]
    pub dead_zone: f64,
}

impl Default for UiTouchStick {
    fn default() -> Self {
        Self { x_axis: "moveX".into(), y_axis: "moveY".into(), dead_zone: 0.1 }
    }
}
