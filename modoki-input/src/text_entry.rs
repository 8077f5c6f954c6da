use glam::DVec2;

/// Whether the player is typing, as a resource that the game writes and the host reads.
///
/// Input methods are on only while it is active, since they would swallow the keys of a game.
/// Plain keys give [text](crate::Input::text) either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, modoki_ecs::Setters)]
#[non_exhaustive]
pub struct TextEntry {
    /// Whether input methods are on.
    pub is_active: bool,
    /// The top left corner of what their pop-ups must not cover, in logical viewport pixels.
    pub position: DVec2,
    /// The size of that area.
    pub size: DVec2,
}

/// A command on text. Its keys differ with the platform and the layout, so the host names it.
#[derive(modoki_ecs::FieldValue, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditCommand {
    /// Selects all of the text.
    #[field(name = "selectAll")]
    SelectAll,
    /// Puts the selection on the clipboard.
    Copy,
    /// Moves the selection to the clipboard.
    Cut,
}
