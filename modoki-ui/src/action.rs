//! What a node does when it is clicked, changed or submitted.

use std::collections::BTreeMap;

use modoki_ecs::{Component, EntityRef, FieldValue, Setters, Value};

/// Gives a UI node things to do. A node that has one for `click` is a button.
///
/// ```
/// use modoki_ui::{Reaction, UiAction, UiEvent};
///
/// let play = UiAction::new([Reaction::call("engine.loadScene").with_payload("level1")]);
/// let volume = UiAction::new([Reaction::call("options.save").with_event(UiEvent::Submit)]);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Setters)]
#[component(name = "UIAction", category = "UI")]
#[non_exhaustive]
pub struct UiAction {
    /// Those for an event are carried out in this order.
    #[field(name = "bindings")]
    pub reactions: Vec<Reaction>,
}

impl UiAction {
    /// Does these things.
    pub fn new(reactions: impl IntoIterator<Item = Reaction>) -> Self {
        Self { reactions: reactions.into_iter().collect() }
    }

    /// A button that raises one action.
    pub fn on_click(action: impl Into<String>) -> Self {
        Self::new([Reaction::call(action)])
    }

    pub(crate) fn reactions_to(&self, event: UiEvent) -> impl Iterator<Item = &Reaction> {
        self.reactions.iter().filter(move |reaction| reaction.event == event)
    }
}

/// One thing that a [`UiAction`] does.
///
/// As the value or a param, `"$value"` stands for the control's value. In a list's row, `"$index"`
/// and `"$item"` stand for the row's.
#[derive(FieldValue, Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// When it happens.
    pub event: UiEvent,
    /// Whether it writes a field or raises an action.
    pub kind: ReactionKind,
    /// The entity to write to, or that the action is about. Empty means this one.
    pub target: EntityRef,
    /// The component that `set` writes to. The target must have it.
    pub component: String,
    /// The field that `set` writes.
    pub property: String,
    /// What `set` writes.
    pub value: Value,
    /// The action that `call` raises.
    pub action: String,
    /// The action's parameters. `payload` is its payload, unless the event has a value.
    pub params: BTreeMap<String, Value>,
}

impl Reaction {
    /// Raises an action, on a click.
    pub fn call(action: impl Into<String>) -> Self {
        Self { kind: ReactionKind::Call, action: action.into(), ..Self::default() }
    }

    /// Writes a field, on a click. The names are those in files.
    pub fn set(component: &str, property: &str, value: impl Into<Value>) -> Self {
        let (component, property, value) = (component.into(), property.into(), value.into());
        Self { kind: ReactionKind::Set, component, property, value, ..Self::default() }
    }

    /// Returns it with one more parameter.
    #[must_use]
    pub fn with_param(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.params.insert(key.into(), value.into());
        self
    }

    /// Returns it with the parameter `payload`.
    #[must_use]
    pub fn with_payload(self, payload: impl Into<Value>) -> Self {
        self.with_param("payload", payload)
    }
}

/// What the player did to a node.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiEvent {
    /// Pressed it and let go on it, or confirmed while it had the focus.
    #[default]
    Click,
    /// Edited a text field or moved a slider.
    Change,
    /// Pressed Enter in a text field, or let go of a slider.
    Submit,
}

/// What a [`Reaction`] does.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReactionKind {
    /// Writes one field of a component.
    Set,
    /// Raises an action.
    #[default]
    Call,
}
