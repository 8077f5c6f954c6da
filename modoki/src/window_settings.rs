use modoki_ecs::{FieldValue, Setters};

/// What the game asks of its window, as a resource. It starts from the config, and the host applies
/// each change. The size that the window really has is in the [`Viewport`](modoki_frame::Viewport).
#[derive(Setters, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowSettings {
    /// The text in its title bar.
    pub title: String,
    /// In logical pixels, from 1 to 16,384.
    pub width: u32,
    /// In logical pixels, from 1 to 16,384.
    pub height: u32,
    /// Whether it covers its monitor, without a border.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// What happens to the cursor while the window has focus.
    pub cursor_grab: CursorGrab,
}

/// How a window holds on to the cursor.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CursorGrab {
    /// It comes and goes. This is the default.
    #[default]
    Free,
    /// It stays inside the window.
    Confined,
    /// It is hidden and held, for looking around with [`Input::motion`](modoki_input::Input::motion).
    Locked,
}

/// No picture may have more pixels a side.
pub(crate) const LARGEST_SIDE: u32 = 16_384;

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: "Modoki".into(),
            width: 1280,
            height: 720,
            fullscreen: false,
            vsync: true,
            cursor_grab: CursorGrab::Free,
        }
    }
}

impl WindowSettings {
    pub(crate) fn size(&self) -> [f64; 2] {
        [self.width, self.height].map(|side| side.clamp(1, LARGEST_SIDE).into())
    }
}
