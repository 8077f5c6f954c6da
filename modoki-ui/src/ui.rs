use glam::DVec2;
use modoki_ecs::Entity;

use crate::dispatch::Happening;
use crate::editor::Editor;
use crate::focus::Focus;
use crate::input::{Keyboard, Pointers};

/// The resource through which code moves the focus and scrolls, and learns what the pointer is over.
///
/// A request is carried out after the next layout, so it may name a node that was just spawned.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_ui::{Ui, UiFocusable};
///
/// fn focus_new_buttons(new: Query<Entity, Added<UiFocusable>>, mut ui: ResMut<Ui>) {
///     if let Some(button) = new.iter().next() {
///         ui.focus(button);
///     }
/// }
/// # let _ = focus_new_buttons;
/// ```
#[derive(Default)]
pub struct Ui {
    pub(crate) focus: Focus,
    pub(crate) editor: Option<Editor>,
    pub(crate) pointers: Pointers,
    pub(crate) keyboard: Keyboard,
    pub(crate) happenings: Vec<Happening>,
    pub(crate) scroll_requests: Vec<(Entity, ScrollRequest)>,
    pub(crate) copied: Option<String>,
}

pub(crate) enum ScrollRequest {
    To(DVec2),
    IntoView,
}

impl Ui {
    /// The node that has the focus, as of the last tick.
    pub fn focused(&self) -> Option<Entity> {
        self.focus.holder
    }

    /// Gives the focus to a [focusable](crate::UiFocusable) node or a text field, and scrolls to it.
    pub fn focus(&mut self, entity: Entity) {
        self.focus.wanted = Some(entity);
    }

    /// Whether a text field is taking the keyboard.
    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
    }

    /// Gives the keyboard back to the game.
    pub fn stop_editing(&mut self) {
        self.editor = None;
    }

    /// The scope that the focus is kept in. It starts empty.
    pub fn scope(&self) -> &str {
        self.focus.scope()
    }

    /// Keeps the focus among the nodes of a scope, such as a dialog's, until it is popped.
    pub fn push_scope(&mut self, scope: impl Into<String>) {
        self.focus.push(scope.into());
    }

    /// Returns to the scope and the focus before the last push. `cancel` does so too.
    pub fn pop_scope(&mut self) {
        self.focus.pop();
    }

    /// Scrolls a box to this many pixels right and down, or as far as it goes.
    pub fn scroll_to(&mut self, scroll_box: Entity, offset: DVec2) {
        self.scroll_requests.push((scroll_box, ScrollRequest::To(offset)));
    }

    /// Scrolls the boxes around a node as little as will show it.
    pub fn scroll_into_view(&mut self, entity: Entity) {
        self.scroll_requests.push((entity, ScrollRequest::IntoView));
    }

    /// The button or control under the cursor, as of the last tick.
    pub fn hovered(&self) -> Option<Entity> {
        self.pointers.hovered
    }

    /// Whether a press at the cursor would be kept from the game.
    pub fn blocks_pointer(&self) -> bool {
        self.pointers.is_blocked
    }
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ui").field("focused", &self.focused()).finish_non_exhaustive()
    }
}
