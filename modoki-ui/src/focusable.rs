use modoki_ecs::{Color, Component, EntityRef, Setters};

use crate::painter::ACCENT;

/// Lets a keyboard or a gamepad reach a UI node.
///
/// While any such node shows, one has the focus, and the UI takes the presses that move it.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(name = "UIFocusable", category = "UI")]
#[non_exhaustive]
pub struct UiFocusable {
    /// False makes the focus pass it by.
    pub focusable: bool,
    /// Low comes first: for Tab, for the first focus, and between nodes that are equally near.
    pub focus_order: i32,
    /// Where `navUp` leads. Empty picks the nearest node that way.
    pub nav_up: EntityRef,
    /// Where `navDown` leads.
    pub nav_down: EntityRef,
    /// Where `navLeft` leads.
    pub nav_left: EntityRef,
    /// Where `navRight` leads.
    pub nav_right: EntityRef,
    /// It can be reached only while this is the [scope](crate::Ui::scope).
    pub focus_scope: String,
    /// Whether it is preferred when nothing has the focus.
    pub auto_focus: bool,
    /// The colour of the ring that marks it while it has the focus.
    pub ring_color: Color,
}

impl Default for UiFocusable {
    fn default() -> Self {
        Self {
            focusable: true,
            focus_order: 0,
            nav_up: EntityRef::default(),
            nav_down: EntityRef::default(),
            nav_left: EntityRef::default(),
            nav_right: EntityRef::default(),
            focus_scope: String::new(),
            auto_focus: false,
            ring_color: ACCENT,
        }
    }
}
