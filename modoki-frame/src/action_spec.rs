use std::borrow::Cow;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{
    AccessConflict, FieldInfo, FieldType, FieldValue, IntoSystem, System, Value, ValueError,
    Warnings, World,
};

use crate::{Action, ActionError, SetupError};

/// An action's name, and what it takes. A plain name will do where nothing is to be checked.
///
/// An action that does not fit is refused with a warning, and its handler does not run.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_frame::{Action, ActionSpec, App};
///
/// #[derive(FieldValue, Default)]
/// struct Purchase {
///     item: String,
///     #[field(range = 1..=99)]
///     count: u32,
/// }
///
/// fn buy(action: Res<Action>) -> SystemResult {
///     let Purchase { item, count } = action.params_as()?;
///     Ok(())
/// }
///
/// let mut app = App::new();
/// app.add_action(ActionSpec::new("shop.buy").with_params::<Purchase>(), buy);
/// assert!(app.dispatch(Action::new("shop.buy").with_param("count", "many")).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct ActionSpec {
    pub(crate) name: Cow<'static, str>,
    payload: Option<Schema>,
    params: Option<Schema>,
}

#[derive(Clone, Debug)]
struct Schema {
    field_type: FieldType,
    check: fn(&Value) -> Result<(), ValueError>,
}

impl Schema {
    fn of<T: FieldValue>() -> Self {
        Self { field_type: T::field_type(), check: |value| T::from_value(value).map(drop) }
    }
}

impl ActionSpec {
    /// An action that takes anything.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), payload: None, params: None }
    }

    /// Requires the payload to be a `T`.
    #[must_use]
    pub fn with_payload<T: FieldValue>(self) -> Self {
        Self { payload: Some(Schema::of::<T>()), ..self }
    }

    /// Requires the parameters to be fields of the struct `T`.
    #[must_use]
    pub fn with_params<T: FieldValue>(self) -> Self {
        Self { params: Some(Schema::of::<T>()), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type of its payload, if it declares one.
    pub fn payload(&self) -> Option<&FieldType> {
        self.payload.as_ref().map(|schema| &schema.field_type)
    }

    /// The parameters that it declares.
    pub fn params(&self) -> &[FieldInfo] {
        match &self.params {
            Some(Schema { field_type: FieldType::Record(fields), .. }) => fields,
            _ => &[],
        }
    }

    pub(crate) fn check(
        &self,
        action: &Action,
        origin: &str,
        warnings: &Warnings,
    ) -> Result<(), ActionError> {
        let name = &self.name;
        let invalid =
            |part, error| ActionError::Invalid(format!("{origin}action `{name}`, {part}: {error}"));
        if let Some(Schema { check, .. }) = self.payload {
            check(&action.payload).map_err(|error| invalid("payload", error))?;
        }
        if let Some(Schema { field_type, check }) = &self.params {
            let params = Value::from(action.params.clone());
            check(&params).map_err(|error| invalid("params", error))?;
            for key in field_type.unknown_keys(&params) {
                let hint = did_you_mean(nearest(&key, self.params().iter().map(|it| it.name)));
                warnings.warn(format!("{origin}action `{name}` has no parameter `{key}`{hint}"));
            }
        }
        Ok(())
    }
}

impl From<&'static str> for ActionSpec {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl From<String> for ActionSpec {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

pub(crate) type BuildSystem = Box<dyn FnOnce(&mut World) -> Result<System, AccessConflict>>;

/// An action and its handler, before the handler has met a world.
pub(crate) struct ActionConfig {
    spec: ActionSpec,
    build: BuildSystem,
}

pub(crate) struct Handler {
    pub(crate) spec: ActionSpec,
    pub(crate) system: System,
}

impl ActionConfig {
    pub(crate) fn new<M>(spec: ActionSpec, handler: impl IntoSystem<M>) -> Self {
        Self { spec, build: Box::new(|world| System::new(world, handler)) }
    }

    pub(crate) fn build(self, world: &mut World) -> Result<Handler, SetupError> {
        match (self.build)(world) {
            Ok(system) => Ok(Handler { spec: self.spec, system }),
            Err(conflict) => Err(SetupError::Conflict { system: self.spec.name.into(), conflict }),
        }
    }

    pub(crate) fn build_all(
        configs: Vec<Self>,
        world: &mut World,
    ) -> Result<Vec<Handler>, SetupError> {
        configs.into_iter().map(|config| config.build(world)).collect()
    }
}
