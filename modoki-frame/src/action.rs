use std::borrow::Cow;
use std::fmt;

use modoki_ecs::{Entity, FieldValue, Record, Setters, Value, ValueError};

/// A request by name, such as a button, a zone or a test makes. Its handler takes `Res<Action>`.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_frame::{Action, App};
///
/// struct Gold(u32);
///
/// fn earn(action: Res<Action>, mut gold: ResMut<Gold>) -> SystemResult {
///     gold.0 += action.payload_as::<u32>()?;
///     Ok(())
/// }
///
/// let mut app = App::new();
/// app.insert_resource(Gold(0)).add_action("shop.earn", earn);
/// app.dispatch(Action::new("shop.earn").with_payload(5))?;
/// assert!(app.world().resource::<Gold>().is_some_and(|gold| gold.0 == 5));
/// # Ok::<(), modoki_frame::ActionError>(())
/// ```
#[derive(Setters, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// Which handler it is for.
    pub name: Cow<'static, str>,
    /// Its one main value, such as a slider's.
    pub payload: Value,
    /// Further values, by name.
    pub params: Record,
    /// The entity that it is about.
    pub target: Option<Entity>,
    /// The entity and the field whose data names it. Its handler does not see that.
    origin: Option<Box<str>>,
}

/// Makes a warning about `action` start with `origin`: the entity and the field that name it.
pub fn with_origin(action: Action, origin: impl fmt::Display) -> Action {
    Action { origin: Some(format!("{origin}: ").into()), ..action }
}

impl Action {
    /// An action with nothing but a name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Returns it with one more parameter.
    #[must_use]
    pub fn with_param(
        mut self,
        key: impl Into<Cow<'static, str>>,
        value: impl Into<Value>,
    ) -> Self {
        self.params.insert(key, value);
        self
    }

    /// What a warning about it starts with.
    pub(crate) fn take_origin(&mut self) -> Box<str> {
        self.origin.take().unwrap_or_default()
    }

    /// The payload as a `T`.
    pub fn payload_as<T: FieldValue>(&self) -> Result<T, ValueError> {
        T::from_value(&self.payload)
    }

    /// The parameters as a struct. Those that are left out keep its defaults.
    pub fn params_as<T: FieldValue>(&self) -> Result<T, ValueError> {
        T::from_value(&self.params.clone().into())
    }
}

impl From<&'static str> for Action {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Action {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

/// Raises actions, as a resource. Their handlers run as soon as the raising system returns, in
/// order, each followed by those that it raises.
#[derive(Debug, Default)]
pub struct Actions(pub(crate) Vec<Action>);

impl Actions {
    /// Raises an action. Unless the app is playing, it is ignored.
    pub fn raise(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }
}

/// Why an action was not carried out. Each message names the action and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionError {
    /// The app is paused or stopped, or takes its actions from a recording.
    NotPlaying,
    /// No handler has its name.
    Unknown(String),
    /// Its payload or its parameters are not what its [`ActionSpec`](crate::ActionSpec) asks for.
    Invalid(String),
    /// Its handler returned an error or panicked.
    Failed(String),
    /// Actions went on raising each other, and were stopped.
    Endless(String),
}

impl fmt::Display for ActionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPlaying => f.write_str("actions are ignored unless the game is being played"),
            Self::Unknown(message)
            | Self::Invalid(message)
            | Self::Failed(message)
            | Self::Endless(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for ActionError {}
