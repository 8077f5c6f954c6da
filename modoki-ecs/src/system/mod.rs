//! Functions that run on a world.

mod access;
mod notices;
mod param;

use std::any::TypeId;
use std::error::Error;
use std::fmt;

pub use access::AccessConflict;
pub(crate) use access::{Access, QueryAccess};
pub use notices::{Removed, Reparented, Switched};
pub use param::{Local, SystemParam, SystemState};

use crate::World;
use crate::text::short_type_name;

/// What a system that can fail returns. `?` works on any error, and on strings.
pub type SystemResult = Result<(), Box<dyn Error>>;

/// A function that is ready to run on one world, with what it remembers between runs.
///
/// ```
/// use modoki_ecs::{System, prelude::*};
///
/// #[derive(Component)]
/// struct Health(u32);
///
/// fn bury(dying: Query<(Entity, &Health), Changed<Health>>, mut commands: Commands) {
///     for (entity, _) in dying.iter().filter(|(_, health)| health.0 == 0) {
///         commands.despawn(entity);
///     }
/// }
///
/// let mut world = World::new();
/// let mut system = System::new(&mut world, bury)?;
/// let ghost = world.spawn(Health(0));
/// system.run(&mut world)?;
/// world.apply_commands();
/// assert!(!world.contains(ghost));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct System {
    run: Box<Run>,
    resources: Box<[TypeId]>,
}

type Run = dyn FnMut(&mut World) -> Result<(), SystemError>;

impl System {
    /// Prepares `function` for `world`, unless its parameters conflict.
    pub fn new<M>(world: &mut World, function: impl IntoSystem<M>) -> Result<Self, AccessConflict> {
        function.into_system(world, Seal)
    }

    /// Runs it once. Its commands stay queued until [`World::apply_commands`].
    #[inline]
    pub fn run(&mut self, world: &mut World) -> Result<(), SystemError> {
        (self.run)(world)
    }
}

/// The types of the resources among a system's parameters. An exclusive system declares none.
pub fn resources_of(system: &System) -> &[TypeId] {
    &system.resources
}

/// A function that can be a [`System`]: it takes up to 16 [parameters](SystemParam), or only
/// `&mut World`, and returns nothing or a `Result<(), E>`.
///
/// `Marker` tells the signatures apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "each parameter must be a `Query`, `Res`, `ResMut`, `Commands`, `Local`, `EventReader`, \
            `EventWriter`, `Removed`, `Reparented`, `Switched`, `&Hierarchy` or `&Warnings`; \
            or take only `&mut World`",
    note = "a resource is asked for as `Res<Time>`, not `&Time`, and a component as `Query<&Transform>`",
    note = "a system returns `()` or `Result<(), E>`"
)]
pub trait IntoSystem<Marker>: 'static {
    #[doc(hidden)]
    fn into_system(self, world: &mut World, _: Seal) -> Result<System, AccessConflict>;
}

/// No other crate can name it, and so none can implement [`IntoSystem`]. A sealed supertrait would
/// add its own error to that of a wrong signature.
pub struct Seal;

/// What a system may return: `()`, or `Result<(), E>` for an error or a string `E`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be returned from a system or a callback",
    note = "return `()`, or a `Result<(), E>` such as `SystemResult`"
)]
pub trait SystemOutput: Sealed {
    #[doc(hidden)]
    fn into_result(self) -> SystemResult;
}

pub trait Sealed {}
impl Sealed for () {}
impl<E> Sealed for Result<(), E> {}

impl SystemOutput for () {
    #[inline]
    fn into_result(self) -> SystemResult {
        Ok(())
    }
}

impl<E: Into<Box<dyn Error>>> SystemOutput for Result<(), E> {
    #[inline]
    fn into_result(self) -> SystemResult {
        self.map_err(Into::into)
    }
}

pub struct Exclusive;

#[diagnostic::do_not_recommend]
impl<Function, Out> IntoSystem<(Exclusive, Out)> for Function
where
    Function: FnMut(&mut World) -> Out + 'static,
    Out: SystemOutput,
{
    fn into_system(mut self, _: &mut World, _: Seal) -> Result<System, AccessConflict> {
        let run = move |world: &mut World| self(world).into_result().map_err(SystemError::failed);
        Ok(System { run: Box::new(run), resources: Box::default() })
    }
}

macro_rules! function_system {
    ($($P:ident $i:tt),*) => {
        #[diagnostic::do_not_recommend]
        #[allow(unused_variables, reason = "the empty tuple")]
        impl<Function, Out, $($P),*> IntoSystem<fn($($P),*) -> Out> for Function
        where
            // The first bound names the parameters, and the second lets them borrow for one run.
            Function: FnMut($($P),*) -> Out + FnMut($($P::Item<'_>),*) -> Out + 'static,
            Out: SystemOutput,
            $($P: SystemParam + 'static,)*
        {
            fn into_system(mut self, world: &mut World, _: Seal) -> Result<System, AccessConflict> {
                // Naming one bound settles which of the two a call goes through.
                #[inline(always)]
                fn call<Out, $($P),*>(mut function: impl FnMut($($P),*) -> Out, with: ($($P,)*)) -> Out {
                    function($(with.$i),*)
                }
                let mut access = Access::default();
                let mut state = SystemState::<($($P,)*)>::declaring(world, &mut access)?;
                let run = move |world: &mut World| {
                    let output = call::<Out, $($P::Item<'_>),*>(&mut self, state.get(world)?);
                    output.into_result().map_err(SystemError::failed)
                };
                Ok(System { run: Box::new(run), resources: access.resources() })
            }
        }
    };
}

for_tuples!(function_system);

/// Why a system did not run, or did not finish.
#[derive(Debug)]
#[non_exhaustive]
pub enum SystemError {
    /// Its parameters cannot all be held at once.
    Conflict(AccessConflict),
    /// The world has no resource of the type with this name.
    MissingResource(&'static str),
    /// It was prepared for another world.
    OtherWorld,
    /// It returned an error with this message.
    Failed(String),
}

impl SystemError {
    /// Only the text is kept, so that this error can cross threads whatever the system returned.
    #[cold]
    fn failed(error: Box<dyn Error>) -> Self {
        Self::Failed(error.to_string())
    }
}

impl fmt::Display for SystemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::MissingResource(name) => write!(
                f,
                "there is no resource `{}`; add it with `insert_resource`, or take an `Option` of it",
                short_type_name(name)
            ),
            Self::OtherWorld => f.write_str("the system was prepared for another world"),
            Self::Failed(message) => f.write_str(message),
        }
    }
}

impl Error for SystemError {}

impl From<AccessConflict> for SystemError {
    fn from(conflict: AccessConflict) -> Self {
        Self::Conflict(conflict)
    }
}
