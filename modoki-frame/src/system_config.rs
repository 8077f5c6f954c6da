use std::any::type_name;
use std::borrow::Cow;

use modoki_ecs::{IntoSystem, System};

use crate::ActionSpec;
use crate::action_spec::{ActionConfig, BuildSystem};

/// A system with its name, and its place among the systems of its priority.
#[must_use = "pass it to `App::add_system`"]
pub struct SystemConfig {
    pub(crate) name: Cow<'static, str>,
    /// Closures of one function share a type name, and must not replace each other.
    pub(crate) is_anonymous: bool,
    pub(crate) before: Vec<Cow<'static, str>>,
    pub(crate) after: Vec<Cow<'static, str>>,
    pub(crate) actions: Vec<ActionConfig>,
    pub(crate) build: BuildSystem,
}

/// No other crate can name it, and so none can implement the traits here.
pub struct Seal;

/// A system function, or one that has been given a name or an order.
///
/// ```
/// # use modoki_frame::{App, IntoSystemConfig, Priority};
/// fn aim() {}
/// fn shoot() {}
///
/// App::new()
///     .add_system(Priority::GAME, shoot.named("turret.shoot").after(aim))
///     .add_system(Priority::GAME, aim);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "each parameter must be a `Query`, `Res`, `ResMut`, `Commands`, `Local`, `EventReader`, \
            `EventWriter`, `Removed`, `Reparented`, `Switched`, `&Hierarchy` or `&Warnings`; \
            or take only `&mut World`",
    note = "a resource is asked for as `Res<Time>`, not `&Time`, and a component as `Query<&Transform>`",
    note = "a system returns `()` or `Result<(), E>`"
)]
pub trait IntoSystemConfig<Marker>: Sized {
    #[doc(hidden)]
    fn into_config(self, _: Seal) -> SystemConfig;

    /// Names the system, which otherwise goes by its function's path, as in `my_game::turret::aim`.
    /// Adding one with a name that is in use replaces the other.
    fn named(self, name: impl Into<Cow<'static, str>>) -> SystemConfig {
        SystemConfig { name: name.into(), is_anonymous: false, ..self.into_config(Seal) }
    }

    /// Runs it before `other`. If their priorities say the opposite, adding it is an error.
    fn before<M>(self, other: impl SystemName<M>) -> SystemConfig {
        let mut config = self.into_config(Seal);
        config.before.push(other.system_name(Seal));
        config
    }

    /// Runs it after `other`. If their priorities say the opposite, adding it is an error.
    fn after<M>(self, other: impl SystemName<M>) -> SystemConfig {
        let mut config = self.into_config(Seal);
        config.after.push(other.system_name(Seal));
        config
    }

    /// Gives it an action, which is there for as long as the system is.
    fn action<M>(self, spec: impl Into<ActionSpec>, handler: impl IntoSystem<M>) -> SystemConfig {
        let mut config = self.into_config(Seal);
        config.actions.push(ActionConfig::new(spec.into(), handler));
        config
    }
}

impl IntoSystemConfig<()> for SystemConfig {
    fn into_config(self, _: Seal) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<M, F: IntoSystem<M>> IntoSystemConfig<(M,)> for F {
    fn into_config(self, _: Seal) -> SystemConfig {
        let name = type_name::<F>();
        SystemConfig {
            name: name.into(),
            is_anonymous: name.contains("{{closure}}") || name.contains("fn("),
            before: Vec::new(),
            after: Vec::new(),
            actions: Vec::new(),
            build: Box::new(|world| System::new(world, self)),
        }
    }
}

/// What refers to a system: its name, or its function if it was not given one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name a system",
    note = "give the system's function, or the name that `named` gave it"
)]
pub trait SystemName<Marker> {
    #[doc(hidden)]
    fn system_name(self, _: Seal) -> Cow<'static, str>;
}

impl SystemName<()> for &str {
    fn system_name(self, _: Seal) -> Cow<'static, str> {
        self.to_owned().into()
    }
}

impl SystemName<()> for String {
    fn system_name(self, _: Seal) -> Cow<'static, str> {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<M, F: IntoSystem<M>> SystemName<(M,)> for F {
    fn system_name(self, _: Seal) -> Cow<'static, str> {
        type_name::<F>().into()
    }
}

impl std::fmt::Debug for SystemConfig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SystemConfig").field("name", &self.name).finish_non_exhaustive()
    }
}
