//! What colliders and zones have in common when two entities meet or part.

use modoki_ecs::{Component, Entity, FieldValue, Guid, Value, ValueError, World};

use crate::action::with_origin;
use crate::{Action, Actions};

/// Whether two entities have met or parted.
#[derive(FieldValue, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// They have met.
    Enter,
    /// They have parted, or one of them is gone.
    Exit,
}

/// The params of an action that a collider or a zone raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// The entity that names the action. The params call it `self`.
    pub this: Entity,
    /// The entity that it has met or left, which is also the action's target.
    pub other: Entity,
    /// Which of the two.
    pub phase: Phase,
}

impl Crossing {
    /// Reads the params of `action`.
    pub fn of(action: &Action) -> Result<Self, ValueError> {
        fn param<T: FieldValue>(action: &Action, key: &str) -> Result<T, ValueError> {
            let value = action.params.get(key).unwrap_or(&Value::Null);
            T::from_value(value)
                .map_err(|_| ValueError::new(format_args!("a crossing's param `{key}`"), value))
        }
        Ok(Self {
            this: param(action, "self")?,
            other: param(action, "other")?,
            phase: param(action, "phase")?,
        })
    }
}

/// A component that names an action for each phase. The empty name is none.
pub trait CrossingActions: Component {
    /// The component's name.
    const COMPONENT: &str;

    /// The name for `phase`.
    fn action(&self, phase: Phase) -> &str;
}

/// One side of a meeting, with all that its exit needs once the entity is gone.
#[derive(Clone, Debug)]
pub struct Party {
    /// It may be dead.
    pub entity: Entity,
    guid: Option<Guid>,
    on_exit: Option<Box<Action>>,
}

impl Party {
    /// One that raises no action.
    pub fn silent(world: &World, entity: Entity) -> Self {
        Self { entity, guid: world.guid(entity), on_exit: None }
    }

    /// One whose `C`, if it has one, names its actions.
    pub fn new<C: CrossingActions>(world: &World, entity: Entity) -> Self {
        let on_exit = named_action::<C>(world, entity, Phase::Exit).map(Box::new);
        Self { on_exit, ..Self::silent(world, entity) }
    }

    /// How the journal names it: by GUID, or else by numeric id.
    pub fn label(&self) -> Value {
        self.guid.map_or(self.entity.id().into(), |guid| guid.to_string().into())
    }

    /// Raises its action for `phase`, if it names one.
    pub fn raise<C: CrossingActions>(&self, world: &mut World, other: Entity, phase: Phase) {
        let named = match phase {
            Phase::Exit if !world.has::<C>(self.entity) => self.on_exit.as_deref().cloned(),
            _ => named_action::<C>(world, self.entity, phase),
        };
        if let Some(action) = named {
            let action = action
                .with_target(other)
                .with_param("self", self.entity.to_value())
                .with_param("other", other.to_value())
                .with_param("phase", phase.to_value());
            world.resource_or_default::<Actions>().raise(action);
        }
    }
}

fn named_action<C: CrossingActions>(world: &World, entity: Entity, phase: Phase) -> Option<Action> {
    let name = Some(world.get::<C>(entity)?.action(phase)).filter(|name| !name.is_empty())?;
    let field = if phase == Phase::Enter { "onEnter" } else { "onExit" };
    let origin = format_args!("{}: {}.{field}", world.describe(entity), C::COMPONENT);
    Some(with_origin(Action::new(name.to_owned()), origin))
}
